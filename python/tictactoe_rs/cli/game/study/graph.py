"""Who was ahead after each move: bars that rise for X, and fall for O."""

from collections.abc import Sequence

from rich.style import Style
from rich.text import Text

from ..screen.drawing import row_of
from ..screen.palette import BAD, FAINT, SIDES, STRONG, THIN, on_click

ROWS = 4
_EIGHTHS = " ▁▂▃▄▅▆▇█"
_MARGIN, _WIDEST_BAR = 3, 4
_REVERSE = Style(reverse=True)


def drawn(
    scores: Sequence[float | None], shown: int, turning: int | None, width: int
) -> list[Text]:
    """`scores` are for X, from -1 to 1. `shown` and `turning` count moves from 1, as a click does.

    Where the moves outnumber the columns, a column shows the last of its moves.
    """
    count, half = len(scores), ROWS // 2
    columns = min(width - _MARGIN, count * _WIDEST_BAR)
    if count <= columns:
        columns -= columns % count
    margins = ["X", *" " * (ROWS - 2), "O"]
    rows = [[(char, SIDES.get(side, FAINT)) for char in f" {side} "] for side in margins]
    before = 0
    for column in range(columns):
        ply = -(-(column + 1) * count // columns)
        plies, before = range(before + 1, ply + 1), ply
        ply = next((each for each in (turning, shown) if each in plies), ply) or ply
        score = scores[ply - 1] or 0.0
        cells = _bar(score, half)
        # The marks go on the side that the bar leaves free.
        near, far = (half, ROWS - 1) if score >= 0 else (half - 1, 0)
        if turning in plies:
            cells[far] = "?", BAD
        if shown in plies:
            cells[near] = "▲" if score >= 0 else "▼", STRONG
        click = on_click(f"game({ply})")
        for row, (char, style) in zip(rows, cells, strict=True):
            row.append((char, style + click))
    return [row_of(row) for row in rows]


def _bar(score: float, half: int) -> list[tuple[str, Style]]:
    """A column's characters, from the top. Only reverse video can hang a bar from the axis."""
    height = round(abs(score) * 8 * half)
    fills = [min(max(height - 8 * row, 0), 8) for row in range(half)]
    blank = [(" ", FAINT)] * half
    if not height:
        return [*blank[1:], ("▁", FAINT), *blank]
    if score > 0:
        return [(_EIGHTHS[fill], THIN["X"]) for fill in reversed(fills)] + blank
    return blank + [
        (_EIGHTHS[8 - fill], THIN["O"] + _REVERSE) if fill else blank[0] for fill in fills
    ]
