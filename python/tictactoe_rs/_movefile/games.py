"""Whole games, replayed into a record for each move."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

from .._io import quoted
from .move_lists import split_moves
from .names import as_dict, distinct, may_be_turn, rank
from .records import NO_FIELDS, Fields, MoveFile, MoveList, Record, located
from .values import Options, Unreadable, cell_or_none, read_move


def is_whole_game(moves: Any, options: Options) -> bool:
    """Whether this is plainly a game: three or more moves, all in different cells."""
    width, height = options.size or (3, 3)
    items = split_moves(moves, options.size)
    if not 3 <= len(items) <= width * height:
        return False
    for first_cell in (0, 1):
        try:
            cells = {read_move(item, width, height, first_cell) for item in items}
        except Unreadable:
            return False
        if len(cells) == len(items) and min(cells) >= 0:
            return True
    return False


def is_final_or_empty(options: Options, cells: Any, moves: Any) -> bool:
    """Whether a board beside a list of moves has a mark for each of them, or none."""
    try:
        board = options.board(cells, None, None)
    except Unreadable:
        return False
    marks = sum(mark is not None for mark in board)
    return marks == len(split_moves(moves, options.size)) > 2 or (
        marks == 0 and isinstance(moves, list) and all(isinstance(move, dict) for move in moves)
    )


def by_move(table: MoveFile, records: Iterator[Record], options: Options) -> MoveFile:
    """The table with a record for each move. Those of a game do not fit under its header."""
    first = list(islice(records, 1))
    records = chain(first, records)
    if table.header is not None and not (first and isinstance(first[0][2][1], MoveList)):
        return table._replace(records=records)
    header = table.header and distinct(table.header)
    return table._replace(records=_replayed(records, header, options), header=None)


def _replayed(
    records: Iterable[Record], header: list[str] | None, options: Options
) -> Iterator[Record]:
    for where, row, fields, problem in records:
        if isinstance(fields[1], MoveList) and problem is None:
            yield from _moves(where, as_dict(row, header), fields, options)
        else:
            yield where, row if header is None else as_dict(row, header), fields, problem


def _moves(
    where: int | str, row: dict[str, Any], stated: Fields, options: Options
) -> Iterator[Record]:
    _, game, _, k, rule = stated
    moves = split_moves(game.moves, options.size)
    shared = {name: value for name, value in row.items() if name not in game.columns}
    sides = [_side(move) for move in moves]
    try:
        board = options.under(rule).start(k, next(iter(sides), None))
    except Unreadable as error:
        yield where, row, NO_FIELDS, str(error)
        return
    if not moves:
        yield where, row, NO_FIELDS, "the game has no moves"
    stuck = None
    for ply, (move, side) in enumerate(zip(moves, sides, strict=True), 1):
        fields = {**shared, **move} if isinstance(move, dict) else shared
        problem = stuck
        if side and side != board.turn and not board.is_over:
            problem = stuck = stuck or f"move {ply} is {side}'s, but it is {board.turn}'s turn"
        known = None if problem else board
        added = {
            "ply": ply,
            "side": known.turn if known else side,
            "board": known.notation if known else None,
        }
        if not isinstance(move, dict):
            added["move"] = move
        fields = fields | dict(zip(distinct(added, fields), added.values(), strict=True))
        yield f"{located(where)}, move {ply}", fields, (known, move, None, None, None), problem
        if known and not known.is_over:
            cell = cell_or_none(move, known, options.first_cell)
            if cell in known.legal_moves:
                board = known.play(cell)
            elif sides[ply : ply + 1] != [known.turn]:
                # Only if the same side tries again is the board known.
                stuck = f"it follows move {ply}, {quoted(move)}, which cannot be played"


def _side(move: Any) -> str | None:
    """X or O, if a move that is an object says whose it is."""
    for name, value in move.items() if isinstance(move, dict) else ():
        is_turn = may_be_turn(name) or rank(name, "turn") is not None
        if is_turn and isinstance(value, str) and value.upper() in ("X", "O"):
            return value.upper()
    return None
