"""What every format holds, and the check that it is a game under its rule."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple, SupportsIndex, TypeAlias

from ..._io import InputError
from ..._native import Board, BoardError, IllegalMoveError, _foul
from ..sides import Result, other, result_of

Move: TypeAlias = SupportsIndex | tuple[int, int] | list[int] | str

GIVE_RULE = "give its rule with --rule, or rule= in Python"
FOULS = "double three", "double four", "overline"
# X's share of the point comes first, as in 1-0, 0:1 and ½-½. A star is an unfinished game.
SCORE = re.compile(r"(1[-:–]0)|(0[-:–]1)|(1/2|½|0[.,]5)[-:–]\3|\*")


class RecordError(InputError):
    """A saved game is unreadable, illegal or under an unknown rule, or a format cannot hold it.

    >>> ttt.Game().save("game.doc")
    Traceback (most recent call last):
    tictactoe_rs.RecordError: game.doc: a game's file must end in .json, .psq or .sgf
    """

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


class Wanted(NamedTuple):
    """What the user says of a record: `Game.load`'s keywords."""

    start: Board | None = None
    number: int | None = None
    until: int | None = None
    rule: str | None = None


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
    # Whether freestyle is only a guess, so that the ending may be a foul under renju.
    is_rule_assumed: bool = False


def empty_board(width: int, height: int, turn: str = "X", rule: str | None = None) -> Board:
    """Other programs' formats state no k. It is five, on any board with room for five."""
    k = 5 if max(width, height) >= 5 else None
    try:
        return Board.empty(width, height, k=k, turn=turn, rule=rule)
    except BoardError as error:
        raise RecordError(str(error)) from None


def chosen_rule(stated: str | None, given: str | None) -> str | None:
    if stated and given and stated != given:
        raise RecordError(f"it states its own rule, {stated}, and the one given is {given}")
    return stated or given


def chosen_game(games: int, number: int | None) -> int:
    """The index of the game that is meant."""
    if (games > 1) if number is None else (number > games):
        raise RecordError(
            f"it holds {games} game{'s' * (games > 1)}; "
            "choose one, from 1, with --game, or number= in Python"
        )
    return (number or 1) - 1


def check_only_game(number: int | None) -> None:
    if number not in (None, 1):
        raise RecordError(f"it holds one game, so it has no game {number}")


def scored(text: str) -> tuple[Result | None, str | None]:
    """The result that a score states, and its reason if the moves do not show one."""
    if not (score := SCORE.fullmatch("".join(text.split()))) or not score.lastindex:
        return None, None
    return ("draw", "agreement") if score[3] else ("X" if score[1] else "O", "decision")


def replayed(stated: Transcript, until: int | None = None) -> Record:
    """The game, or its first `until` moves. A last move that is a foul is not played, and loses."""
    board, cells, is_whole, foul = stated.start, list[int](), False, None
    try:
        for line, move in stated.moves:
            if len(cells) == until:
                break
            if foul:
                raise RecordError(f"{foul[1]} is a foul in renju ({foul[0]}), but the game goes on")
            cell = _cell(board, move, where := f"line {line}: " if line else "")
            if kind := _foul(board, cell):
                foul = kind, where + board.cell_name(cell)
            else:
                cells.append(cell)
                board = board.play(cell)
        else:
            is_whole = True
    except RecordError as error:
        if (count := len(cells)) != until:
            way = f"; to load the moves before it, give --until {count}, or until={count} in Python"
            joint = ", " if str(error).startswith("line") else ": "
            raise RecordError(f"move {count + 1}{joint}{error}{way if cells else ''}") from None
    may_be_foul = is_whole and stated.is_rule_assumed and stated.reason
    if may_be_foul and stated.result in (None, "O") and ends_in_foul(stated.start, cells):
        raise RecordError(
            f"it states no rule, and ends in a foul under renju, X's {board.cell_name(cells[-1])}; "
            f"{GIVE_RULE}"
        )
    ending: tuple[Result | None, str | None] = result_of(board), None
    if is_whole and foul:
        _check_result(stated.result, "O", board)
        ending = "O", foul[0]
    elif is_whole:
        ending = _ending(board, stated.result, stated.reason)
    opening = min(stated.opening, len(cells))
    return Record(stated.start, tuple(cells), stated.x, stated.o, *ending, opening)


def ends_in_foul(start: Board, cells: Sequence[int]) -> bool:
    """Whether the last move, and no other, would be a foul if the game were renju."""
    with suppress(BoardError, IllegalMoveError):
        board = Board(start.to_rows(), turn=start.turn, k=start.k, rule="renju")
        for cell in cells[:-1]:
            board = board.play(cell)
        return bool(cells and _foul(board, cells[-1]))
    return False


def _cell(board: Board, move: Move, where: str) -> int:
    try:
        name = board.cell_name(cell := board.cell(move))
    except (IllegalMoveError, TypeError) as error:
        raise RecordError(f"{where}{error}") from None
    if board[cell]:
        raise RecordError(f"{where}{name} is taken by {board[cell]}")
    if board.is_over:
        raise RecordError(
            f"{where}{name} comes after {_described(result_of(board))}{_under_its_rule(board)}"
        )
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
    _check_result(stated, result_of(board), board)
    return result_of(board), None


def _check_result(stated: Result | None, shown: Result | None, board: Board) -> None:
    if stated not in (None, shown):
        raise RecordError(
            f"the result is given as {_described(stated)}, "
            f"but the moves end in {_described(shown)}{_under_its_rule(board)}"
        )


def _described(result: Result | None) -> str:
    return "a draw" if result == "draw" else f"a win for {result}"


def _under_its_rule(board: Board) -> str:
    return f" under {board.rule}; if the game was played otherwise, {GIVE_RULE}"
