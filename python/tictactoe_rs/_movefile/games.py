"""Whole games, replayed into a record for each move."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

from .._io import quoted
from .._native import Board
from .names import as_dict, distinct, may_be_turn, rank
from .records import NO_FIELDS, MoveFile, MoveList, Record, is_blank, located
from .values import Options, Unreadable, read_k, read_move

_BARE_PAIRS = re.compile(r"\d+([,-])\d+(?:(?:(?!\1)[\s;,|/>])+\d+\1\d+)+")
_TOKEN = re.compile(
    r"[(\[]\s*-?\d+[\s,]+-?\d+\s*[)\]]|[a-z]\d+|(?<![\d)])-\d+|\d+(?:\.0+\b)?|[^\W\d]+|\?"
)
_PADDING = {"?", "-", "--", "---", "_", "-1", "-1.0"}
_RESULTS = {"win", "wins", "won", "loss", "lose", "draw", "tie", "x", "o"}


def split_moves(moves: Any, options: Options) -> list[Any]:
    """The moves of a game, given as text, as a list or in columns, without what pads its end."""
    if isinstance(moves, list | tuple):
        items = list(moves)
    else:
        items = [] if is_blank(moves) else _tokens(str(moves).strip().lower(), options)
    while items and (is_blank(items[-1]) or str(items[-1]).strip().lower() in _PADDING | _RESULTS):
        items.pop()
    return items


def _tokens(text: str, options: Options) -> list[str]:
    width, height = options.size or (3, 3)
    if text.isdigit() and width * height == 9:
        return list(text)
    if re.fullmatch(r"\[.*\]|\([^()]*\)", text, re.DOTALL) and not re.match(
        r"\[[^\[]*\]\W*\[", text
    ):
        text = text[1:-1].strip()
    # Move numbers, and the side before a move. On a wide board, `o4` is a cell.
    side = r"\b[xo]\s?[:=@]\s?|\b[xo]\s?(?=[(\[])|\b[xo] " + (
        r"|\b[xo](?=\d)" if width < 15 else ""
    )
    text = re.sub(rf"\b\d+\.\s|->|{side}", " ", text).strip()
    if _BARE_PAIRS.fullmatch(text):
        return re.findall(r"\d+[,-]\d+", text)
    return _TOKEN.findall(text)


def is_whole_game(moves: Any, options: Options) -> bool:
    """Whether this is plainly a game: three or more moves, all in different cells."""
    width, height = options.size or (3, 3)
    items = split_moves(moves, options)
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
    return marks == len(split_moves(moves, options)) > 2 or (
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
            yield from _moves(where, as_dict(row, header), fields[1], fields[3], options)
        else:
            yield where, row if header is None else as_dict(row, header), fields, problem


def _moves(
    where: int | str, row: dict[str, Any], game: MoveList, k: Any, options: Options
) -> Iterator[Record]:
    moves = split_moves(game.moves, options)
    shared = {name: value for name, value in row.items() if name not in game.columns}
    sides = [_side(move) for move in moves]
    try:
        board = start(k, next(iter(sides), None), options)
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
        yield f"{located(where)}, move {ply}", fields, (known, move, None, None), problem
        if known and not known.is_over:
            cell = cell_or_none(move, known, options.first_cell)
            if cell in known.legal_moves:
                board = known.play(cell)
            elif sides[ply : ply + 1] != [known.turn]:
                # Only if the same side tries again is the board known.
                stuck = f"it follows move {ply}, {quoted(move)}, which cannot be played"


def start(k: Any, first_side: str | None, options: Options) -> Board:
    own_k = read_k(k)
    try:
        return Board.empty(
            *options.size or (3, 3),
            k=options.k if own_k is None else own_k,
            turn=first_side or options.turn or "X",
        )
    except ValueError as error:
        raise Unreadable("setting" if own_k is None else "k", error) from None


def cell_or_none(move: Any, board: Board, first_cell: int) -> int | None:
    try:
        return read_move(move, board.width, board.height, first_cell)
    except Unreadable:
        return None


def _side(move: Any) -> str | None:
    """X or O, if a move that is an object says whose it is."""
    for name, value in move.items() if isinstance(move, dict) else ():
        is_turn = may_be_turn(name) or rank(name, "turn") is not None
        if is_turn and isinstance(value, str) and value.upper() in ("X", "O"):
            return value.upper()
    return None
