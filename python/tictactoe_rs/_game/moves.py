"""Moves as people write them: `5`, `b2` or `2,2`."""

import re
from collections.abc import Iterable
from functools import lru_cache
from string import ascii_lowercase
from typing import NamedTuple

from .._native import Board

OFF_BOARD = -1
_NUMBER = re.compile(r"([-+]?\d+)(?:\.0*)?")
_LETTER_AND_ROW = re.compile(r"([a-z])\s*(\d+)")
_ROW_AND_COLUMN = re.compile(r"[(\[]?\s*(-?\d+)(?:\s*,\s*|\s+)(-?\d+)\s*[)\]]?")
_LONGEST = 100


class Numbering(NamedTuple):
    first_cell: int = 1
    numpad: bool = False

    def read(self, text: str, board: Board) -> int | None:
        """The cell, which may be `OFF_BOARD`, or None if the text is no move."""
        return _read(self, text, board.width, board.height) if len(text) <= _LONGEST else None

    def number(self, cell: int) -> int:
        return self.flipped(cell) + self.first_cell

    def flipped(self, cell: int) -> int:
        """A numeric keypad has its rows the other way up."""
        return (2 - cell // 3) * 3 + cell % 3 if self.numpad else cell

    def name(self, cell: int, board: Board) -> str:
        """A cell as the game names it: by number on 3x3, and otherwise like `b2`."""
        return str(self.number(cell)) if is_classic(board) else lettered(cell, board)

    def names(self, cells: Iterable[int], board: Board) -> str:
        *others, last = (self.name(cell, board) for cell in sorted(cells, key=self.number))
        return f"{', '.join(others)} or {last}" if others else last


def lettered(cell: int, board: Board) -> str:
    row, column = divmod(cell, board.width)
    return f"{ascii_lowercase[column]}{row + 1}"


def cell_at(row: int, column: int, width: int, height: int) -> int:
    return row * width + column if 0 <= row < height and 0 <= column < width else OFF_BOARD


def is_classic(board: Board) -> bool:
    return len(board) == 9


@lru_cache(maxsize=1024)
def _read(numbering: Numbering, text: str, width: int, height: int) -> int | None:
    text, base = text.strip().lower(), numbering.first_cell
    if match := _NUMBER.fullmatch(text):
        cell = int(match[1]) - base
        return numbering.flipped(cell) if 0 <= cell < width * height else OFF_BOARD
    if match := _LETTER_AND_ROW.fullmatch(text):
        row, column = int(match[2]) - 1, ascii_lowercase.index(match[1])
    elif match := _ROW_AND_COLUMN.fullmatch(text):
        row, column = int(match[1]) - base, int(match[2]) - base
    else:
        return None
    return cell_at(row, column, width, height)
