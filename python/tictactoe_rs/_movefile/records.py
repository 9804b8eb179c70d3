"""What every reader of a move file yields, and the bound on its size."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

from .advice import Advice, MoveFileError

MAX_RECORD_BYTES = 1 << 20
_BLANKS = {"", "na", "n/a", "#n/a", "<na>", "nan", "null", "none"}


class MoveList(NamedTuple):
    """A whole game in place of a move, or a position in place of a board, from these `columns`."""

    moves: Any
    columns: tuple[str, ...]


# The board, the move, the turn, k and the rule, as they stand in the file.
Fields = tuple[Any, Any, Any, Any, Any]
# Its line number or a phrase that locates it, the row as read, its fields, and what is wrong with
# it if anything is. It is a plain tuple, as a named one would take a third of the time for a row.
Record = tuple[int | str, Any, Fields, str | None]
# Each role and a column that serves it, as an ordered set.
UsedColumns = dict[tuple[str, str], None]

NO_FIELDS: Fields = (None, None, None, None, None)


class MoveFile(NamedTuple):
    """An open move file. Its rows are lists under `header`, or without one, dictionaries.

    `remarks` and `columns` may grow as the records are read.
    """

    records: Iterator[Record]
    kind: str
    remarks: list[Advice]
    columns: UsedColumns
    header: list[str] | None = None
    delimiter: str = ","


def is_blank(value: object) -> bool:
    """Whether this is how a spreadsheet, R or pandas writes a missing value."""
    if isinstance(value, str):
        return value.strip().lower() in _BLANKS
    return value is None or (isinstance(value, float) and math.isnan(value))


def located(where: int | str) -> str:
    return f"line {where}" if isinstance(where, int) else where


def size_in_bytes(text: str) -> int:
    return len(text) if text.isascii() else len(text.encode(errors="replace"))


def too_long(line: int, hint: str = "") -> MoveFileError:
    return MoveFileError(f"the record at line {line} is over 1 MiB, which is the most{hint}")
