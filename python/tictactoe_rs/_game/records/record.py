"""What every format holds, and the check that it is a game under our rules."""

from collections.abc import Iterable
from typing import NamedTuple, SupportsIndex, TypeAlias

from ..._io import InputError
from ..._native import Board, BoardError, IllegalMoveError
from ..sides import Result, result_of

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


def empty_board(width: int, height: int, turn: str = "X") -> Board:
    """Other programs' formats state no k. It is five, on any board with room for five."""
    try:
        return Board.empty(width, height, k=5 if max(width, height) >= 5 else None, turn=turn)
    except BoardError as error:
        raise RecordError(str(error)) from None


def replayed(start: Board, moves: Iterable[tuple[str, Move]]) -> tuple[tuple[int, ...], Board]:
    """The cells, and the last position. Each move comes with its place, such as "line 4"."""
    board, cells = start, []
    for place, move in moves:
        if board.winner:
            raise RecordError(
                f"{place}: play goes on after {board.winner} has {board.k} in a row, "
                "so the game has other rules, such as exactly five or renju"
            )
        try:
            cells.append(board.cell(move))
            board = board.play(cells[-1])
        except (IllegalMoveError, TypeError) as error:
            raise RecordError(f"{place}: {error}") from None
    return tuple(cells), board


def ending(board: Board, stated: Result | None, reason: str) -> tuple[Result | None, str | None]:
    """The result and its reason, from the last position and what the record says."""
    if not board.is_over:
        return stated, reason if stated else None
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
