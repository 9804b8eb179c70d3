"""Moves as a string, such as `h8i9 j10`, `h8_i9_j10` or `1. h8 i9 2. j10 1-0`."""

from collections.abc import Iterator

from ..._io import quoted
from ..._native import Board, IllegalMoveError, _move_form, _split_moves
from .record import SCORE, RecordError, Transcript, Wanted, check_only_game, scored


def split(text: str) -> list[str]:
    words = _words(text)
    for number, word in enumerate(words, 1):
        if _move_form(word) != "name":
            error = IllegalMoveError(f"move {number}: {_not_a_move(word)}")
            error.kind = "unreadable"
            raise error
    return [word.lower() for word in words]


def _words(text: str) -> list[str]:
    return _split_moves(" ".join(text.split()))


def _not_a_move(word: str) -> str:
    return f"{quoted(word)} is not a move; write a column letter and a row, such as b2"


def words_and_score(text: str) -> tuple[list[str], str]:
    """The score, such as `1-0`, is the last word, or else ""."""
    *moves, last = text.rsplit(maxsplit=1) or [""]
    return (_words("".join(moves)), last) if SCORE.fullmatch(last) else (_words(text), "")


def names(words: list[str]) -> Iterator[tuple[None, str]]:
    for word in words:
        if _move_form(word) != "name":
            raise RecordError(_not_a_move(word))
        yield None, word.lower()


def stated_start(start: Board | None) -> Board:
    if start is None:
        raise RecordError(
            "a move string does not say how large the board is; "
            "give --size 15x15, or start=Board.empty(15) in Python"
        )
    return start


def read(text: str, wanted: Wanted) -> Transcript:
    start, number, _, rule = wanted
    check_only_game(number)
    words, score = words_and_score(text)
    if words and _move_form(words[0]) != "name":
        raise RecordError(
            f"it is not JSON, SGF or .psq, and as a move string, move 1: {_not_a_move(words[0])}"
        )
    return Transcript(
        stated_start(start), names(words), None, None, *scored(score), is_rule_assumed=not rule
    )
