"""Moves as a string, such as `h8i9 j10` or `1. h8 i9 2. j10`."""

import re

from ..._io import quoted
from ..._native import Board, IllegalMoveError
from ..sides import result_of
from .record import Record, RecordError, replayed

_PIECE = re.compile(
    r"(?P<move>[a-z]\d{1,3}(?!\d))|[\s,;]+|\d+\.(?!\d)|(?P<stray>[^\s,;]+)",
    re.IGNORECASE | re.ASCII,
)


def split(text: str) -> list[str]:
    moves: list[str] = []
    for piece in _PIECE.finditer(" ".join(text.split())):
        if piece["stray"]:
            raise IllegalMoveError(
                f"move {len(moves) + 1}: {quoted(piece[0])} is not a move; "
                "write a column letter and a row, such as b2"
            )
        if piece["move"]:
            moves.append(piece[0].lower())
    return moves


def read(text: str, start: Board | None) -> Record:
    try:
        moves = split(text)
    except IllegalMoveError as error:
        raise RecordError(f"it is not JSON, SGF or .psq, and as a move string, {error}") from None
    if start is None:
        raise RecordError(
            "a move string does not say how large the board is; "
            "give --size 15x15, or start=Board.empty(15) in Python"
        )
    cells, board = replayed(start, ((f"move {n}", move) for n, move in enumerate(moves, 1)))
    return Record(start, cells, result=result_of(board))
