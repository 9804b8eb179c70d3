"""The errors that Python code raises with the same fields as the native module's."""

from typing import Literal

from ._native import BoardError

Kind = Literal["unreadable", "size", "impossible", "conflict", "turn", "rule"]


def bad_board(kind: Kind | None, message: str, row: int | None = None) -> BoardError:
    error = BoardError(message)
    error.kind, error.row = kind, row
    return error
