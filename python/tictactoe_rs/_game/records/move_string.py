"""Moves as a string, such as `h8i9 j10` or `1. h8 i9 2. j10`."""

from ..._io import quoted
from ..._native import Board, IllegalMoveError, _move_form, _split_moves
from ..sides import result_of
from .record import Record, RecordError, replayed


def split(text: str) -> list[str]:
    moves = _split_moves(" ".join(text.split()))
    for number, move in enumerate(moves, 1):
        if _move_form(move) != "name":
            raise IllegalMoveError(
                f"move {number}: {quoted(move)} is not a move; "
                "write a column letter and a row, such as b2"
            )
    return [move.lower() for move in moves]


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
