"""Drawing a board. The last move is in (round) brackets and a winning line in [square] ones."""

import sys
from collections.abc import Mapping, Sequence
from functools import cache
from string import ascii_lowercase

from rich.style import Style
from rich.text import Text

from .._game.moves import Numbering, is_3x3
from .._native import Board
from .output import console, is_plain

STYLES = {"X": "bold red", "O": "bold cyan"}
# The club look has its own background, on which both a black and a white stone show.
WOOD = Style(color="#5c4318", bgcolor="#d2a85e")
_STONES = {
    "X": ("#f4f4f4", "#101010", "#ff7066", "#3c3c3c"),
    "O": ("#101010", "#f4f4f4", "#d01818", "#cfcfcf"),
}
_SCREEN_WIDTH = 80
_MOST_SPACED_COLUMNS = 9


def show(*parts: str | tuple[str, str] | Text) -> None:
    """Prints one line, made of plain strings and (text, style) pairs."""
    console(sys.stdout).print(Text.assemble(*parts))


def mark(side: str) -> tuple[str, str]:
    return side, STYLES[side]


def show_sentence(sentence: str) -> None:
    """Prints it with each side's mark in its colour."""
    text = Text(sentence)
    text.highlight_regex(r"\b[XO]\b", STYLES.get)
    show(text)


@cache
def stone_style(side: str, *, is_lit: bool = False, is_shaded: bool = False) -> Style:
    """X is black. The last move and a line are lit. A shade parts two stones that touch."""
    ink, stone, lit, shade = _STONES[side]
    color, bgcolor = lit if is_lit else ink, shade if is_shaded else stone
    return Style(color=color, bgcolor=bgcolor, bold=is_lit, underline=is_lit)


def show_board(
    board: Board,
    numbering: Numbering,
    *,
    last: int | None = None,
    labels: Mapping[int, Text] | None = None,
    moves: Sequence[int] = (),
) -> None:
    """Free cells show their `labels`, or else a number on 3x3 and a dot on a larger board.

    In the club look, where there is colour, `moves` gives the stones their numbers.
    """
    winning = board.winning_line
    cells = [
        (labels or {}).get(cell) or _cell(board, cell, numbering, last, winning)
        for cell in range(len(board))
    ]
    if numbering.club and not (labels or is_plain(sys.stdout)):
        cells = _as_stones(board, cells, moves, (last, *winning))
    width = max(map(len, cells))
    for cell in cells:
        cell.align("center", width)
    rows = [cells[start : start + board.width] for start in range(0, len(board), board.width)]
    show()
    numbers = [numbering.row(row, board) for row in range(board.height)]
    for line in _ruled(rows, width) if is_3x3(board) else _labelled(rows, width, numbers):
        if not any(span.style == WOOD for span in line.spans):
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


def _as_stones(
    board: Board, cells: list[Text], moves: Sequence[int], lit: tuple[int | None, ...]
) -> list[Text]:
    numbers = {cell: number for number, cell in enumerate(moves, 1)}
    stones = [Text(text.plain, WOOD) for text in cells]
    for cell, side in enumerate(board):
        if side:
            number = f"{numbers.get(cell, ''):>2}"
            style = stone_style(side, is_lit=cell in lit)
            stones[cell] = Text.assemble((number, style), (" " * (3 - len(number)), WOOD))
    return stones


def _ruled(rows: list[list[Text]], width: int) -> list[Text]:
    upright, level, cross = "|-+" if is_plain(sys.stdout) else "│─┼"
    top, middle, bottom = (Text(upright).join(row) for row in rows)
    rule = Text(cross.join([level * width] * 3))
    return [Text.assemble("  ", line) for line in (top, rule, middle, rule, bottom)]


def _labelled(rows: list[list[Text]], width: int, numbers: list[int]) -> list[Text]:
    """A wide board gives up the gaps between its cells, and the widest its frame too."""
    upright, level, corner = "|-+" if is_plain(sys.stdout) else "│─┌"
    columns, margin = len(rows[0]), f"  {{:>2}} {upright} "
    indent = len(margin.format(""))
    is_spaced = columns <= _MOST_SPACED_COLUMNS and indent + columns * (width + 1) <= _SCREEN_WIDTH
    has_wood = any(cell.style == WOOD for row in rows for cell in row)
    gap = Text(" " if is_spaced and not has_wood else "")
    letters = gap.join(Text(letter.center(width)) for letter in ascii_lowercase[:columns])
    if width > len("(X)") or indent + len(letters) <= _SCREEN_WIDTH:
        frame = [Text(f"{corner:>{indent - 1}}{level * (len(letters) + 1)}")]
    else:
        margin, indent, frame = "{:>2}", 2, []
    return [
        Text.assemble(" " * indent, letters),
        *frame,
        *(
            Text.assemble(margin.format(n), gap.join(row))
            for n, row in zip(numbers, rows, strict=True)
        ),
    ]
