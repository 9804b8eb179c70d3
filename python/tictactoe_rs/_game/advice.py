"""Advice for a player, in words: hints, move values and the losing move."""

from collections import defaultdict
from typing import NamedTuple

from .._limits import Stop
from .._native import Board, _blocks, _Effect, _good_moves, _move_values, _turning_point
from .explain import phrase_of
from .game import Game
from .moves import Numbering, is_3x3

_BY_VALUE = {
    1: "forces a win",
    0: "keeps the draw",
    -1: "holds out longest in a lost game",
    None: "looks strongest",
}


class Hint(NamedTuple):
    moves: tuple[int, ...]
    text: str


class MoveValue(NamedTuple):
    """What a move leads to, for the side that plays it. `value` is None unless it is proven."""

    value: int | None
    plies: int | None
    score: float


def hint(board: Board, numbering: Numbering, time_limit: float, stop: Stop | None = None) -> Hint:
    good = _good_moves(board, time_limit, stop)
    moves, value = tuple(good.moves), good.value
    if value == -1:
        moves = tuple(move for move in moves if move in _blocks(board)) or moves
    by_reason: dict[str, list[int]] = defaultdict(list)
    for move in moves:
        by_reason[_reason(board, move, value, good.are_best, numbering)].append(move)
    if not is_3x3(board):
        # A larger board can have more reasons than anyone would read. The rarest says most.
        reason = min(by_reason, key=lambda reason: len(by_reason[reason]))
        moves = tuple(by_reason[reason])
        by_reason = {reason: by_reason[reason]}
    advice = "; ".join(
        f"{some_of(cells, board, numbering)} {reason}" for reason, cells in by_reason.items()
    )
    return Hint(moves, f"Hint{' (an estimate)' if value is None else ''}: {advice}.")


def some_of(cells: list[int] | tuple[int, ...], board: Board, numbering: Numbering) -> str:
    """On a large board, hundreds of moves can be equally good."""
    if len(cells) <= 9:
        return numbering.names(cells, board)
    named = ", ".join(numbering.name(cell, board) for cell in cells[:3])
    return f"{named} or any of {len(cells) - 3} others"


def _reason(board: Board, move: int, value: int | None, is_best: bool, numbering: Numbering) -> str:
    kind, phrase = _Effect(board, move).kind, phrase_of(board, move, numbering)
    if kind == "block" and value == -1:
        return f"{phrase}, though the game is lost against perfect play"
    if kind in ("win", "block") or (kind == "fork" and value != -1):
        return phrase
    worth = "is a fair try in a lost game" if value == -1 and not is_best else _BY_VALUE[value]
    # On 3x3 the value is the reason, and a longer list of reasons would only split the moves.
    if phrase and not is_3x3(board):
        return f"{phrase}, and {worth}"
    return worth


def move_values(board: Board, time_limit: float, stop: Stop | None = None) -> dict[int, MoveValue]:
    """Every move's exact value; or, short of time, a score for the most promising moves."""
    return {move: MoveValue(**fields) for move, fields in _move_values(board, time_limit, stop)}


def turning_point(game: Game, loser: str, numbering: Numbering, time_limit: float) -> str:
    """Tells of the last position that the loser could have held."""
    if found := _turning_point(game.start, game.moves, loser, time_limit):
        ply, good = found
        board, number = game.boards[ply], ply // 2 + 1
        suffix = {1: "st", 2: "nd", 3: "rd"}.get(
            0 if 11 <= number % 100 <= 13 else number % 10, "th"
        )
        played = f"{loser}'s {number}{suffix} move, at {numbering.name(game.moves[ply], board)}"
        if good.value is None:
            return f"The game was lost by {played}, or sooner: time ran out to prove more."
        outcome = "won" if good.value else "held the draw"
        instead = some_of(good.moves, board, numbering)
        return f"{played}, lost the game: {instead} would have {outcome}."
    if any(game.start):
        return f"No move would have saved {loser}: the game was lost from its start."
    winner = "second" if loser == game.start.turn else "first"
    return f"No move would have saved {loser}: on this board the {winner} player can force a win."
