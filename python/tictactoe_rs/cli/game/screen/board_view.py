"""The board as rows of text, as large as the room allows.

Shape carries every signal as well as colour: the last move has a double frame or (brackets), the
cursor a heavy frame or [brackets], and a winning line is in reverse video. In the club look,
the last move and a winning line have their numbers underlined.
"""

from collections.abc import Mapping, Sequence

from rich.text import Text

from ...._game.moves import Numbering, is_3x3
from ...._native import Board
from .canvas import CURSOR, Canvas, CellLabel, Scale, WoodenCanvas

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
    moves: Sequence[int] = (),
    marks: Sequence[str | None] = (),
) -> list[Text]:
    """`moves` numbers the stones. `marks` stands in for the board's, and need be no position."""
    canvas = (WoodenCanvas if numbering.club else Canvas)(board, scale)
    numbers = {cell: number for number, cell in enumerate(moves, 1)}
    winning, marks = board.winning_line, marks or board.to_list()
    if scale.is_ruled:
        canvas.rule()
    else:
        canvas.dots()
    if not (has_numbers := is_3x3(board)):
        canvas.label(last if cursor is None else cursor, numbering)
    for cell, side in enumerate(marks):
        if side:
            canvas.mark(cell, side, numbers.get(cell), is_winning=cell in winning)
        elif cell in labels:
            canvas.note(cell, labels[cell])
        elif has_numbers:
            canvas.fill(cell, (str(numbering.number(cell)),), canvas.faint)
    if last is not None and (side := marks[last]):
        canvas.last_move(last, side, numbers.get(last), is_winning=last in winning)
    if cursor is not None:
        if not scale.is_ruled and (cursor in labels or (numbering.club and marks[cursor])):
            # Brackets would hide what the cell says.
            canvas.highlight(cursor, is_taken=bool(marks[cursor]))
        else:
            canvas.frame(cursor, CURSOR, canvas.strong)
    return canvas.rows()
