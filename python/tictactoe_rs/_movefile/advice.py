"""Errors and remarks, which keep the cause apart from what to do about it."""

from typing import Self

from .._io import InputError


class Advice(str):
    """A message. Only `remedy` names keywords, as `zero_based=True`, and it never quotes the file.

    So the command can put its flags in their place.
    """

    cause: str
    remedy: str

    def __new__(cls, cause: str, remedy: str = "") -> Self:
        advice = super().__new__(cls, f"{cause}; {remedy}" if remedy else cause)
        advice.cause, advice.remedy = cause, remedy
        return advice


class MoveFileError(InputError):
    """A file of moves cannot be graded, or its totals would mislead.

    >>> from io import StringIO
    >>> ttt.grade_file(StringIO(""))
    Traceback (most recent call last):
    tictactoe_rs.MoveFileError: the file is empty
    """

    __module__ = "tictactoe_rs"

    def __init__(self, cause: str, remedy: str = "") -> None:
        super().__init__(cause, remedy)

    def __str__(self) -> str:
        return str(Advice(*self.args))


class MissingColumn(MoveFileError):
    """These names lack a column that is needed."""
