"""What every format holds, and the check that it is a game under our rules."""

from collections.abc import Iterable
from typing import NamedTuple, SupportsIndex, TypeAlias

from ..._io import InputError
from ..._native import Board, BoardError, IllegalMoveError
from ..sides import Result, other, result_of

Move: TypeAlias = SupportsIndex | tuple[int, int] | str

OUR_RULES = "only freestyle is played here: five or more in a row win, and nothing is forbidden"


class RecordError(InputError):
    """A record is unreadable, illegal or under other rules, or a format cannot hold a game."""

    __module__ = "tictactoe_rs"


class Record(NamedTuple):
    start: Board
    moves: tuple[int, ...]
    x: str | None = None
    o: str | None = None
    result: Result | None = None
    # Set only if the game ended off the board.
    reason: str | None = None
    # How many of the first moves were set for the players.
    opening: int = 0


class Transcript(NamedTuple):
    """What a file states, unchecked. A `reason` with no `result` is why the side to move lost."""

    start: Board
    # Each move comes with its line, if the format has lines. A bad one may raise RecordError.
    moves: Iterable[tuple[int | None, Move]]
    x: str | None = None
    o: str | None = None
    result: Result | None = None
    reason: str | None = None
    opening: int = 0


def empty_board(width: int, height: int, turn: str = "X") -> Board:
    """Other programs' formats state no k. It is five, on any board with room for five."""
    try:
        return Board.empty(width, height, k=5 if max(width, height) >= 5 else None, turn=turn)
    except BoardError as error:
        raise RecordError(str(error)) from None


def replayed(stated: Transcript, until: int | None = None) -> Record:
    """The game, or its first `until` moves."""
    board, cells, is_whole = stated.start, list[int](), False
    try:
        for line, move in stated.moves:
            if len(cells) == until:
                break
            cells.append(_cell(board, move, line))
            board = board.play(cells[-1])
        else:
            is_whole = True
    except RecordError as error:
        if (count := len(cells)) != until:
            way = f"; to load the moves before it, give --until {count}, or until={count} in Python"
            joint = ", " if str(error).startswith("line") else ": "
            raise RecordError(f"move {count + 1}{joint}{error}{way if cells else ''}") from None
    ending = _ending(board, stated.result, stated.reason) if is_whole else (result_of(board), None)
    opening = min(stated.opening, len(cells))
    return Record(stated.start, tuple(cells), stated.x, stated.o, *ending, opening)


def _cell(board: Board, move: Move, line: int | None) -> int:
    where = f"line {line}: " if line else ""
    try:
        name = board.cell_name(cell := board.cell(move))
    except (IllegalMoveError, TypeError) as error:
        raise RecordError(f"{where}{error}") from None
    if board.winner:
        raise RecordError(
            f"{where}{name} comes after {board.winner} has {board.k} in a row, "
            "so the game has other rules, such as exactly five or renju"
        )
    if board[cell]:
        raise RecordError(f"{where}{name} is taken by {board[cell]}")
    return cell


def _ending(
    board: Board, stated: Result | None, reason: str | None
) -> tuple[Result | None, str | None]:
    """The result and its reason, from the last position and what the record says."""
    if not board.is_over:
        if stated and not reason:
            raise RecordError(
                "it has a result, but the moves do not end the game and it has no reason"
            )
        return (stated or other(board.turn), reason) if reason else (None, None)
    if stated not in (None, result_of(board)):
        said, shown = (
            "a draw" if result == "draw" else f"a win for {result}"
            for result in (stated, result_of(board))
        )
        raise RecordError(
            f"the result is given as {said}, but the moves end in {shown}; "
            "the game may have other rules, such as renju"
        )
    return result_of(board), None
