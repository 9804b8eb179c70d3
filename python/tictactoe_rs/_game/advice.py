"""Advice for a player, within a time limit: hints, move values and the losing move."""

from collections import defaultdict
from contextlib import suppress
from typing import NamedTuple

from .._deadline import Deadline, Stop
from .._native import Board, SearchTimeout, _winning_cells, analyze, best_moves, rank, search, solve
from .explain import effect_of
from .game import Game
from .moves import Numbering, is_classic
from .sides import other

_RANKED_MOVES = 12
_BY_VALUE = {
    1: "forces a win",
    0: "keeps the draw",
    -1: "holds out longest in a lost game",
    None: "looks strongest",
}


class Hint(NamedTuple):
    moves: tuple[int, ...]
    text: str


class Worth(NamedTuple):
    """What a move leads to, for the side that plays it. `value` is None unless it is proven."""

    value: int | None
    plies: int | None
    score: float


class _GoodMoves(NamedTuple):
    moves: tuple[int, ...]
    value: int | None
    are_best: bool


def _good_moves(board: Board, deadline: Deadline) -> _GoodMoves:
    """The best moves and the value; or, short of time, one good move and the value if proven."""
    exact, stop = deadline.for_exact_answers(board), deadline.stop
    with suppress(SearchTimeout):
        value = solve(board, time_limit=exact.left, stop=stop)
        return _GoodMoves(best_moves(board, time_limit=exact.left, stop=stop), value, True)
    result = search(board, time_limit=deadline.left, stop=stop)
    return _GoodMoves((result.move,), result.value, False)


def hint(board: Board, numbering: Numbering, time_limit: float, stop: Stop | None = None) -> Hint:
    moves, value, are_best = _good_moves(board, Deadline(time_limit, stop))
    if value == -1:
        blocks = _winning_cells(board, other(board.turn))
        moves = tuple(move for move in moves if move in blocks) or moves
    by_reason: dict[str, list[int]] = defaultdict(list)
    for move in moves:
        by_reason[_reason(board, move, value, are_best)].append(move)
    if not is_classic(board):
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


def _reason(board: Board, move: int, value: int | None, is_best: bool) -> str:
    kind, _, phrase = effect_of(board, move)
    if kind == "block" and value == -1:
        return f"{phrase}, though the game is lost against perfect play"
    if kind in ("win", "block") or (kind == "fork" and value != -1):
        return phrase
    worth = "is a fair try in a lost game" if value == -1 and not is_best else _BY_VALUE[value]
    # On 3x3 the value is the reason, and a longer list of reasons would only split the moves.
    if phrase and not is_classic(board):
        return f"{phrase}, and {worth}"
    return worth


def worths(board: Board, time_limit: float, stop: Stop | None = None) -> dict[int, Worth]:
    """Every move's exact value; or, short of time, a score for the most promising moves."""
    deadline = Deadline(time_limit, stop)
    with suppress(SearchTimeout):
        scores = analyze(board, time_limit=deadline.for_exact_answers(board).left, stop=stop)
        return {each.move: Worth(each.value, each.plies, each.value) for each in scores}
    ranked = rank(board, count=_RANKED_MOVES, time_limit=deadline.left, stop=stop)
    return {each.move: Worth(each.value, None, each.score) for each in ranked}


def turning_point(game: Game, loser: str, numbering: Numbering, time_limit: float) -> str:
    """Walks back to the last position that the loser could have held."""
    deadline = Deadline(time_limit)
    own = [each for each in zip(game.boards, game.moves, strict=False) if each[0].turn == loser]
    for number, (board, move) in reversed(list(enumerate(own, 1))):
        holds, value, _ = _good_moves(board, deadline)
        suffix = {1: "st", 2: "nd", 3: "rd"}.get(
            0 if 11 <= number % 100 <= 13 else number % 10, "th"
        )
        played = f"{loser}'s {number}{suffix} move, at {numbering.name(move, board)}"
        if value is None:
            return f"The game was lost by {played}, or sooner: time ran out to prove more."
        if value >= 0:
            outcome = "won" if value else "held the draw"
            return (
                f"{played}, lost the game: {some_of(holds, board, numbering)} would have {outcome}."
            )
    if any(game.start):
        return f"No move would have saved {loser}: the game was lost from its start."
    return f"No move would have saved {loser}: on this board the first player can force a win."
