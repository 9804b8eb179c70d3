"""The characters of a board at one scale, in either look."""

import math
from functools import cache
from string import ascii_lowercase
from typing import NamedTuple

from rich.style import Style
from rich.text import Text

from ...._game.moves import Numbering
from ...._native import Board
from ...draw import WOOD, stone_style
from .drawing import row_of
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


_LAST, CURSOR = _Frame("╔╗╚╝", "═", "║", "()"), _Frame("┏┓┗┛", "━", "┃", "[]")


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


def _mark(side: str, rows: int, *, is_winning: bool) -> tuple[str, ...]:
    """A mark of so few pixels is a blot in reverse video, so its letter stands in."""
    if is_winning and rows < 4:
        return tuple(side if row == (rows - 1) // 2 else "" for row in range(rows))
    return big_mark(side, rows)


@cache
def big_mark(side: str, rows: int) -> tuple[str, ...]:
    """X, O or a stone, "●". A character holds two square pixels, one above the other."""
    if rows == 1:
        return (side,)
    pixels = 2 * rows
    radius = rows if rows < 4 else rows - 1

    def is_inked(x: int, y: int) -> bool:
        across, down = (abs(each - (pixels - 1) / 2) for each in (x, y))
        if side == "●":
            return math.hypot(across, down) < rows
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


class Canvas:
    faint, strong = FAINT, STRONG

    def __init__(self, board: Board, scale: Scale) -> None:
        self._board, self._scale = board, scale
        columns, rows = scale.size(board)
        self._rows = [[(" ", self.faint)] * columns for _ in range(rows)]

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
            self._put(_MARGIN, top - 1, f"{left}{level}{right}", self.faint)
            for y in range(top, top + scale.height) if row < board.height else ():
                self._put(_MARGIN, y, (" " * scale.width).join("│" * (board.width + 1)), self.faint)

    def label(self, lit: int | None, numbering: Numbering) -> None:
        """The letters and numbers on the edges. Those of the cell `lit` stand out."""
        lit_row, lit_column = (None, None) if lit is None else divmod(lit, self._board.width)
        for column, letter in enumerate(ascii_lowercase[: self._board.width]):
            style = self.strong if column == lit_column else self.faint
            self._put(self._scale.corner(0, column)[0], 0, self._centred(letter), style)
        for row in range(self._board.height):
            y = self._scale.corner(row, 0)[1] + (self._scale.height - 1) // 2
            style = self.strong if row == lit_row else self.faint
            self._put(0, y, f"{numbering.row(row, self._board):>2}", style)

    def fill(self, cell: int, lines: tuple[str, ...], style: Style) -> None:
        x, top = self._corner(cell)
        for y, line in enumerate(lines, top + (self._scale.height - len(lines)) // 2):
            self._put(x, y, self._centred(line), style)

    def dots(self) -> None:
        """Every cell as a free one, where there are no ruled lines to show it."""
        for row in range(self._board.height):
            self._put(
                *self._scale.corner(row, 0), self._centred("·") * self._board.width, self.faint
            )

    def mark(self, cell: int, side: str, number: int | None, *, is_winning: bool) -> None:
        style = SIDES[side] + (_REVERSE if is_winning else _PLAIN)
        self.fill(cell, _mark(side, self._scale.height, is_winning=is_winning), style)

    def last_move(self, cell: int, side: str, number: int | None, *, is_winning: bool) -> None:
        is_filled = is_winning and not self._scale.is_ruled
        self.frame(cell, _LAST, SIDES[side] + (_REVERSE if is_filled else _PLAIN))

    def note(self, cell: int, label: CellLabel) -> None:
        # With no ruled lines, three characters would run into the next cell's.
        room = self._scale.width if self._scale.is_ruled else 2
        wording = next(each for each in label.wordings if len(each) <= room)
        self.fill(cell, (wording,), label.style)

    def highlight(self, cell: int, *, is_taken: bool) -> None:
        self._restyle(cell, _REVERSE + Style(underline=True))

    def _restyle(self, cell: int, added: Style) -> None:
        x, y = self._corner(cell)
        for each in range(x, x + self._scale.width):
            char, style = self._rows[y][each]
            self._put(each, y, char, style + added)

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

    def rows(self) -> list[Text]:
        return [row_of(row) for row in self._rows]


class WoodenCanvas(Canvas):
    """The club look: black and white stones, each with the number of its move."""

    faint = WOOD
    strong = WOOD + Style(color="#000000", bold=True)

    def mark(self, cell: int, side: str, number: int | None, *, is_winning: bool) -> None:
        (x, y), (width, height, is_ruled) = self._corner(cell), self._scale
        is_shaded = width == 2 and sum(divmod(cell, self._board.width)) % 2 == 1
        style = stone_style(side, is_lit=is_winning, is_shaded=is_shaded)
        text = str(number or "")[-width:]
        if height > 1:
            self.fill(cell, big_mark("●", height), WOOD + Style(color=style.bgcolor))
            self._put(x + (width - len(text)) // 2, y + (height - 1) // 2, text, style)
        else:
            # Two characters make a square, and leave a gap before the next stone.
            self._put(x, y, self._centred(text) if is_ruled else text.rjust(2), style)

    def last_move(self, cell: int, side: str, number: int | None, *, is_winning: bool) -> None:
        self.mark(cell, side, number, is_winning=True)

    def note(self, cell: int, label: CellLabel) -> None:
        """A mid-tone cannot be read on wood, so it becomes the background."""
        style = Style(color="#ffffff", bgcolor=label.style.color, bold=True)
        super().note(cell, label._replace(style=style))

    def highlight(self, cell: int, *, is_taken: bool) -> None:
        """Reverse video would turn a black stone white."""
        self._restyle(cell, Style(color="#0090e0", bold=True) if is_taken else _REVERSE)
