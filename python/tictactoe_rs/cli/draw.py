"""Drawing a board. The last move is in (round) brackets and a winning line in [square] ones."""

import sys
from collections.abc import Mapping
from string import ascii_lowercase

from rich.text import Text

from .._game.moves import Numbering, is_3x3
from .._native import Board
from .output import console, is_plain

STYLES = {"X": "bold red", "O": "bold cyan"}
_SCREEN_WIDTH = 80
_MOST_SPACED_COLUMNS = 9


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
    labels: Mapping[int, Text] | None = None,
) -> None:
    """Free cells show their `labels`, or else a number on 3x3 and a dot on a larger board."""
    winning = board.winning_line
    cells = [
        (labels or {}).get(cell) or _cell(board, cell, numbering, last, winning)
        for cell in range(len(board))
    ]
    width = max(map(len, cells))
    for cell in cells:
        cell.align("center", width)
    rows = [cells[start : start + board.width] for start in range(0, len(board), board.width)]
    show()
    for line in _ruled(rows, width) if is_3x3(board) else _labelled(rows, width):
        line.rstrip()
        show(line)
    # What the marks cannot tell, so that a pasted drawing is the same board.
    if settings := board.notation.partition(" ")[2]:
        show("  ", (settings, "dim"))
    show()


def _cell(
    board: Board, cell: int, numbering: Numbering, last: int | None, winning: tuple[int, ...]
) -> Text:
    side = board[cell]
    if side is None:
        return Text.assemble((f"{numbering.number(cell):>2} " if is_3x3(board) else " . ", "dim"))
    if cell in winning:
        return Text.assemble((f"[{side}]", f"{STYLES[side]} reverse"))
    return Text.assemble((f"({side})" if cell == last else f" {side} ", STYLES[side]))


def _ruled(rows: list[list[Text]], width: int) -> list[Text]:
    upright, level, cross = "|-+" if is_plain(sys.stdout) else "│─┼"
    top, middle, bottom = (Text(upright).join(row) for row in rows)
    rule = Text(cross.join([level * width] * 3))
    return [Text.assemble("  ", line) for line in (top, rule, middle, rule, bottom)]


def _labelled(rows: list[list[Text]], width: int) -> list[Text]:
    """A wide board gives up the gaps between its cells, and the widest its frame too."""
    upright, level, corner = "|-+" if is_plain(sys.stdout) else "│─┌"
    columns, margin = len(rows[0]), f"  {{:>2}} {upright} "
    indent = len(margin.format(""))
    is_spaced = columns <= _MOST_SPACED_COLUMNS and indent + columns * (width + 1) <= _SCREEN_WIDTH
    gap = Text(" " if is_spaced else "")
    letters = gap.join(Text(letter.center(width)) for letter in ascii_lowercase[:columns])
    if width > len("(X)") or indent + len(letters) <= _SCREEN_WIDTH:
        frame = [Text(f"{corner:>{indent - 1}}{level * (len(letters) + 1)}")]
    else:
        margin, indent, frame = "{:>2}", 2, []
    return [
        Text.assemble(" " * indent, letters),
        *frame,
        *(Text.assemble(margin.format(n), gap.join(row)) for n, row in enumerate(rows, 1)),
    ]
