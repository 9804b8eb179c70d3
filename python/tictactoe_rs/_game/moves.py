"""Moves as people write them: `5`, `b2` or `2,2`."""

from collections.abc import Iterable
from typing import NamedTuple

from .._native import OFF_BOARD as OFF_BOARD
from .._native import Board, _move_form, _read_move


class Numbering(NamedTuple):
    """How cells are typed and shown. In the `club` look, rows count from the bottom."""

    first_cell: int = 1
    numpad: bool = False
    club: bool = False

    def read(self, text: str, board: Board) -> int | None:
        """The cell, which may be `OFF_BOARD`, or None if the text is no move."""
        cell = _read_move(text, board, self.first_cell, self.numpad)
        # On 3x3 a cell's number is drawn in it, and is the same in either look.
        if cell is None or cell == OFF_BOARD or (is_3x3(board) and _move_form(text) == "number"):
            return cell
        return self._mirrored(cell, board)

    def row(self, row: int, board: Board) -> int:
        """The number shown for a row that counts from 0 at the top."""
        return board.height - row if self.club else row + 1

    def _mirrored(self, cell: int, board: Board) -> int:
        row, column = divmod(cell, board.width)
        return (self.row(row, board) - 1) * board.width + column

    def number(self, cell: int) -> int:
        return self.flipped(cell) + self.first_cell

    def flipped(self, cell: int) -> int:
        """A numeric keypad has its rows the other way up."""
        return (2 - cell // 3) * 3 + cell % 3 if self.numpad else cell

    def name(self, cell: int, board: Board) -> str:
        """A cell as the game names it: by number on 3x3, and otherwise like `b2`."""
        if is_3x3(board):
            return str(self.number(cell))
        return board.cell_name(self._mirrored(cell, board))

    def names(self, cells: Iterable[int], board: Board) -> str:
        *others, last = (self.name(cell, board) for cell in sorted(cells, key=self.number))
        return f"{', '.join(others)} or {last}" if others else last


def cell_at(row: int, column: int, width: int, height: int) -> int:
    return row * width + column if 0 <= row < height and 0 <= column < width else OFF_BOARD


def is_3x3(board: Board) -> bool:
    """Under any rule. It says how to name and draw the cells, and not how to play."""
    return len(board) == 9
