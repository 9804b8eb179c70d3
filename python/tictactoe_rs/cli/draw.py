"""Drawing a board. The last move is in (round) brackets and a winning line in [square] ones."""

import sys
from collections.abc import Mapping
from string import ascii_lowercase

from rich.text import Text

from .._native import Board
from .moves import Numbering, is_classic
from .output import console, is_plain

STYLES = {"X": "bold red", "O": "bold cyan"}
_SCREEN_WIDTH = 80


def show(*parts: str | tuple[str, str] | Text) -> None:
    """Prints one line, made of plain strings and (text, style) pairs."""
    console(sys.stdout).print(Text.assemble(*parts))


def mark(side: str) -> tuple[str, str]:
    return side, STYLES[side]


def show_board(
    board: Board,
    numbering: Numbering,
    *,
    last: int | None = None,
    notes: Mapping[int, Text] | None = None,
) -> None:
    """Free cells show their `notes`, or else their numbers."""
    cells = [
        (notes or {}).get(cell) or _cell(board, cell, numbering, last) for cell in range(len(board))
    ]
    width = max(map(len, cells))
    for cell in cells:
        cell.align("center", width)
    rows = [cells[start : start + board.width] for start in range(0, len(board), board.width)]
    show()
    for line in _ruled(rows, width) if is_classic(board) else _labelled(rows, width):
        line.rstrip()
        show("  ", line)
    show()


def _cell(board: Board, cell: int, numbering: Numbering, last: int | None) -> Text:
    side = board[cell]
    if side is None and not is_classic(board) and is_plain(sys.stdout):
        # Undimmed, so many numbers would hide the marks.
        return Text(" . ")
    if side is None:
        return Text.assemble((f"{numbering.number(cell):>2} ", "dim"))
    if cell in board.winning_line:
        return Text.assemble((f"[{side}]", f"{STYLES[side]} reverse"))
    return Text.assemble((f"({side})" if cell == last else f" {side} ", STYLES[side]))


def _ruled(rows: list[list[Text]], width: int) -> list[Text]:
    upright, level, cross = "|-+" if is_plain(sys.stdout) else "│─┼"
    top, middle, bottom = (Text(upright).join(row) for row in rows)
    rule = Text(cross.join([level * width] * 3))
    return [top, rule, middle, rule, bottom]


def _labelled(rows: list[list[Text]], width: int) -> list[Text]:
    columns = len(rows[0])
    gap = Text(" " if columns * (width + 1) + 8 <= _SCREEN_WIDTH else "")
    upright, level, corner = "|-+" if is_plain(sys.stdout) else "│─┌"
    letters = gap.join(Text(letter.center(width)) for letter in ascii_lowercase[:columns])
    return [
        Text.assemble("     ", letters),
        Text(f"   {corner}{level * (len(letters) + 1)}"),
        *(
            Text.assemble(f"{number:>2} {upright} ", gap.join(row))
            for number, row in enumerate(rows, 1)
        ),
    ]
