"""Moves as a string, such as `h8i9 j10` or `1. h8 i9 2. j10`."""

from collections.abc import Iterator

from ..._io import quoted
from ..._native import Board, IllegalMoveError, _move_form, _split_moves
from .record import RecordError, Transcript


def split(text: str) -> list[str]:
    words = _split_moves(" ".join(text.split()))
    for number, word in enumerate(words, 1):
        if _move_form(word) != "name":
            raise IllegalMoveError(f"move {number}: {_not_a_move(word)}")
    return [word.lower() for word in words]


def _not_a_move(word: str) -> str:
    return f"{quoted(word)} is not a move; write a column letter and a row, such as b2"


def _names(words: list[str]) -> Iterator[tuple[None, str]]:
    for word in words:
        if _move_form(word) != "name":
            raise RecordError(_not_a_move(word))
        yield None, word.lower()


def read(text: str, start: Board | None) -> Transcript:
    words = _split_moves(" ".join(text.split()))
    if words and _move_form(words[0]) != "name":
        raise RecordError(
            f"it is not JSON, SGF or .psq, and as a move string, move 1: {_not_a_move(words[0])}"
        )
    if start is None:
        raise RecordError(
            "a move string does not say how large the board is; "
            "give --size 15x15, or start=Board.empty(15) in Python"
        )
    return Transcript(start, _names(words))
