"""The board as rows of text, as large as the room allows.

Shape carries every signal as well as colour: the last move has a double frame or (brackets), the
cursor a heavy frame or [brackets], and a winning line is in reverse video.
"""

import math
from collections.abc import Mapping
from functools import cache
from itertools import groupby
from operator import itemgetter
from string import ascii_lowercase
from typing import NamedTuple

from rich.style import Style
from rich.text import Text

from ...._game.moves import Numbering, is_3x3
from ...._native import Board
from .palette import FAINT, SIDES, STRONG

_MARGIN = 3
_PLAIN, _REVERSE = Style(), Style(reverse=True)


class CellLabel(NamedTuple):
    """What a free cell says, in several wordings from the longest to the shortest."""

    wordings: tuple[str, ...]
    style: Style


class _Frame(NamedTuple):
    corners: str
    level: str
    upright: str
    brackets: str


_LAST, _CURSOR = _Frame("╔╗╚╝", "═", "║", "()"), _Frame("┏┓┗┛", "━", "┃", "[]")


class Scale(NamedTuple):
    """The room inside one cell, and whether lines are ruled between the cells."""

    width: int
    height: int
    is_ruled: bool

    def size(self, board: Board) -> tuple[int, int]:
        """The columns and rows that the whole drawing takes."""
        left, top = self.corner(board.height, board.width)
        return left + (self.width == 2), top

    def corner(self, row: int, column: int) -> tuple[int, int]:
        """The top left of a cell's inside."""
        rule = int(self.is_ruled)
        return _MARGIN + rule + column * (self.width + rule), 1 + rule + row * (self.height + rule)

    def cell_at(self, board: Board, x: int, y: int) -> int | None:
        left, top = self.corner(0, 0)
        column = (x - left) // (self.width + self.is_ruled)
        row = (y - top) // (self.height + self.is_ruled)
        is_inside = 0 <= row < board.height and 0 <= column < board.width
        return row * board.width + column if is_inside else None


SMALLEST = Scale(2, 1, False)
_SCALES = [
    *(Scale(2 * rows + 2, rows, True) for rows in range(9, 1, -1)),
    Scale(3, 1, True),
    Scale(3, 1, False),
    SMALLEST,
]


def largest_scale(board: Board, columns: int, rows: int) -> Scale | None:
    sizes = ((scale, *scale.size(board)) for scale in _SCALES)
    return next((scale for scale, wide, tall in sizes if wide <= columns and tall <= rows), None)


def drawn(
    board: Board,
    scale: Scale,
    numbering: Numbering,
    *,
    last: int | None,
    cursor: int | None,
    labels: Mapping[int, CellLabel],
) -> Text:
    canvas, winning = _Canvas(board, scale), board.winning_line
    if scale.is_ruled:
        canvas.rule()
    if not is_3x3(board):
        canvas.label(last if cursor is None else cursor)
    for cell, side in enumerate(board):
        if side:
            style = SIDES[side] + (_REVERSE if cell in winning else _PLAIN)
            canvas.fill(cell, _mark(side, scale.height, is_winning=cell in winning), style)
        elif cell in labels:
            wordings, style = labels[cell]
            canvas.fill(cell, (next(w for w in wordings if len(w) <= scale.width),), style)
        elif is_3x3(board):
            canvas.fill(cell, (str(numbering.number(cell)),), FAINT)
        elif not scale.is_ruled:
            canvas.fill(cell, ("·",), FAINT)
    if last is not None and (side := board[last]):
        is_filled = last in winning and not scale.is_ruled
        canvas.frame(last, _LAST, SIDES[side] + (_REVERSE if is_filled else _PLAIN))
    if cursor is not None:
        if cursor in labels and not scale.is_ruled:
            # Brackets would hide the label.
            canvas.reverse(cursor)
        else:
            canvas.frame(cursor, _CURSOR, STRONG)
    return canvas.text()


def _mark(side: str, rows: int, *, is_winning: bool) -> tuple[str, ...]:
    """A mark of so few pixels is a blot in reverse video, so its letter stands in."""
    if is_winning and rows < 4:
        return tuple(side if row == (rows - 1) // 2 else "" for row in range(rows))
    return big_mark(side, rows)


@cache
def big_mark(side: str, rows: int) -> tuple[str, ...]:
    """A character holds two square pixels, one above the other."""
    if rows == 1:
        return (side,)
    pixels = 2 * rows
    radius = rows if rows < 4 else rows - 1

    def is_inked(x: int, y: int) -> bool:
        across, down = (abs(each - (pixels - 1) / 2) for each in (x, y))
        if side == "X":
            return max(across, down) < radius and -(radius >= 6) <= across - down <= (radius >= 4)
        return (
            radius - (1 if radius < 4 else 1.4 if radius < 6 else 2)
            < math.hypot(across, down)
            < radius
        )

    return tuple(
        "".join(" ▀▄█"[is_inked(x, y) + 2 * is_inked(x, y + 1)] for x in range(pixels))
        for y in range(0, pixels, 2)
    )


class _Canvas:
    def __init__(self, board: Board, scale: Scale) -> None:
        self._board, self._scale = board, scale
        columns, rows = scale.size(board)
        self._rows = [[(" ", _PLAIN)] * columns for _ in range(rows)]

    def _put(self, x: int, y: int, text: str, style: Style) -> None:
        self._rows[y][x : x + len(text)] = [(char, style) for char in text]

    def _corner(self, cell: int) -> tuple[int, int]:
        return self._scale.corner(*divmod(cell, self._board.width))

    def _centred(self, text: str) -> str:
        width = self._scale.width
        return text.rjust(width) if width == 2 else f"{text:^{width}}"

    def rule(self) -> None:
        board, scale = self._board, self._scale
        for row in range(board.height + 1):
            left, middle, right = "╭┬╮" if row == 0 else "╰┴╯" if row == board.height else "├┼┤"
            top = scale.corner(row, 0)[1]
            level = middle.join(["─" * scale.width] * board.width)
            self._put(_MARGIN, top - 1, f"{left}{level}{right}", FAINT)
            for y in range(top, top + scale.height) if row < board.height else ():
                self._put(_MARGIN, y, (" " * scale.width).join("│" * (board.width + 1)), FAINT)

    def label(self, lit: int | None) -> None:
        """The letters and numbers on the edges. Those of the cell `lit` stand out."""
        lit_row, lit_column = (None, None) if lit is None else divmod(lit, self._board.width)
        for column, letter in enumerate(ascii_lowercase[: self._board.width]):
            style = STRONG if column == lit_column else FAINT
            self._put(self._scale.corner(0, column)[0], 0, self._centred(letter), style)
        for row in range(self._board.height):
            y = self._scale.corner(row, 0)[1] + (self._scale.height - 1) // 2
            self._put(0, y, f"{row + 1:>2}", STRONG if row == lit_row else FAINT)

    def fill(self, cell: int, lines: tuple[str, ...], style: Style) -> None:
        x, top = self._corner(cell)
        for y, line in enumerate(lines, top + (self._scale.height - len(lines)) // 2):
            self._put(x, y, self._centred(line), style)

    def reverse(self, cell: int) -> None:
        x, y = self._corner(cell)
        for each in range(x, x + self._scale.width):
            char, style = self._rows[y][each]
            self._put(each, y, char, style + _REVERSE)

    def frame(self, cell: int, frame: _Frame, style: Style) -> None:
        (x, y), (width, height, is_ruled) = self._corner(cell), self._scale
        if not is_ruled:
            self._put(x, y, frame.brackets[0], style)
            self._put(x + 2, y, frame.brackets[1], style)
            return
        self._put(x - 1, y - 1, (frame.level * width).join(frame.corners[:2]), style)
        self._put(x - 1, y + height, (frame.level * width).join(frame.corners[2:]), style)
        for row in range(y, y + height):
            self._put(x - 1, row, frame.upright, style)
            self._put(x + width, row, frame.upright, style)

    def text(self) -> Text:
        return Text("\n", no_wrap=True).join(
            Text.assemble(
                *(
                    ("".join(char for char, _ in run), style)
                    for style, run in groupby(row, key=itemgetter(1))
                )
            )
            for row in self._rows
        )
