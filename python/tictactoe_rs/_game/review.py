"""Judging each move of a game within one time limit: exactly where it can, and else by estimate."""

import math
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any, Literal, NamedTuple, TypeAlias, cast

from .._deadline import Deadline, Stop
from .._native import Board, SearchTimeout, _winning_cells, best_move, grade, search
from .sides import other

Verdict: TypeAlias = Literal["best", "slow", "mistake"]

# The fall in a score, which runs from -1 to 1, that is taken for a mistake.
_MISTAKE = 0.5
# From this score down, a move that provably loses is taken only to have lost sooner.
_HOPELESS = -0.98


@dataclass(frozen=True)
class MoveReview:
    """A `move` and its `verdict`, as `grade` gives it. `better` is None for a best move.

    If `proven` is False the verdict is an estimate, and "best" means that no fault was found.
    """

    move: int
    verdict: Verdict
    better: int | None
    proven: bool

    def to_dict(self) -> dict[str, Any]:
        """The fields, as plain JSON types."""
        return asdict(self)


class _Outlook(NamedTuple):
    """How a position looks to the side to move."""

    move: int | None
    score: float
    is_proven: bool

    @property
    def is_won(self) -> bool:
        return self.is_proven and self.score > 0


# With no time to look, the score is NaN, so that no fall can be measured from it.
_UNSEEN = _Outlook(None, math.nan, False)


def review(
    boards: Sequence[Board], moves: Sequence[int], time_limit: float | None, stop: Stop | None
) -> tuple[MoveReview, ...]:
    """`boards` has the position before each move, and the last one."""
    deadline = Deadline(math.inf if time_limit is None else time_limit, stop)
    played = dict(enumerate(zip(boards, moves, strict=False)))
    reviews = {ply: forced for ply in played if (forced := _forced(*played[ply]))}

    def grade_from_the_end(within: Deadline | None) -> None:
        """Positions get harder toward the start, so the first that is too hard ends this."""
        try:
            for ply in reversed(played):
                if not (ply in reviews and reviews[ply].proven):
                    reviews[ply] = _graded(*played[ply], within, stop)
        except SearchTimeout:
            if within is None and deadline.left:
                raise

    grade_from_the_end(None if time_limit is None else deadline.for_exact_answers(boards[0]))
    reviews |= _estimates(boards, moves, [ply for ply in played if ply not in reviews], deadline)
    grade_from_the_end(deadline)
    return tuple(reviews[ply] for ply in played)


def _forced(board: Board, move: int) -> MoveReview | None:
    """The moves that need no search: a win, and a block where there is no win."""
    wins, blocks = (_winning_cells(board, side) for side in (board.turn, other(board.turn)))
    return MoveReview(move, "best", None, True) if move in (wins or blocks) else None


def _graded(board: Board, move: int, within: Deadline | None, stop: Stop | None) -> MoveReview:
    verdict = cast(
        Verdict, grade(board, move, time_limit=within.left if within else None, stop=stop)
    )
    if verdict == "best":
        return MoveReview(move, verdict, None, True)
    better = best_move(board, time_limit=within.left if within else None, stop=stop)
    return MoveReview(move, verdict, better, True)


def _estimates(
    boards: Sequence[Board], moves: Sequence[int], plies: list[int], deadline: Deadline
) -> dict[int, MoveReview]:
    """Half of the time goes to a look at every position, and the rest to the doubtful moves."""
    glance, outlooks = Deadline(deadline.left / 2, deadline.stop), {}
    wanted = sorted({*plies, *(ply + 1 for ply in plies)})
    while wanted:
        seconds, ply = glance.left / len(wanted), wanted.pop()
        outlooks[ply] = _outlook(boards[ply], seconds, deadline)
    reviews = {
        ply: _compared(boards[ply], moves[ply], outlooks[ply], outlooks[ply + 1]) for ply in plies
    }
    doubtful = [ply for ply in plies if reviews[ply].verdict != "best" and not reviews[ply].proven]
    while doubtful and deadline.left:
        share, ply = Deadline(deadline.left / len(doubtful), deadline.stop), doubtful.pop()
        reviews[ply] = (
            _second_look(boards[ply], moves[ply], outlooks[ply + 1], share) or reviews[ply]
        )
    return reviews


def _outlook(board: Board, seconds: float, deadline: Deadline) -> _Outlook:
    if board.is_over:
        return _Outlook(None, -1.0 if board.winner else 0.0, True)
    if wins := _winning_cells(board, board.turn):
        return _Outlook(wins[0], 1.0, True)
    if not deadline.left:
        return _UNSEEN
    found = search(board, time_limit=seconds, stop=deadline.stop)
    return _Outlook(found.move, found.score, found.value is not None)


def _second_look(board: Board, move: int, after: _Outlook, share: Deadline) -> MoveReview | None:
    """Searches the rival move as deeply as the played one, since a score drifts with depth."""
    before = _outlook(board, share.left / 2, share)
    if before.move is not None and before.move != move:
        if not after.is_proven:
            after = _outlook(board.play(move), share.left / 2, share)
        if not before.is_proven:
            rival = _outlook(board.play(before.move), share.left, share)
            before = _Outlook(before.move, -rival.score, False)
    return None if math.isnan(before.score + after.score) else _compared(board, move, before, after)


def _compared(board: Board, move: int, before: _Outlook, after: _Outlook) -> MoveReview:
    # A win in one beats any other move, and so does the only block.
    wins, blocks = (_winning_cells(board, side) for side in (board.turn, other(board.turn)))
    urgent = wins[0] if wins else blocks[0] if len(blocks) == 1 else None
    better = before.move if urgent is None else urgent
    is_proven, fall = before.is_proven and after.is_proven, before.score + after.score
    if better not in (None, move):
        if fall > 0 if is_proven else fall >= _MISTAKE:
            return MoveReview(move, "mistake", better, is_proven)
        if after.is_won and not before.is_proven:
            return MoveReview(
                move, "slow" if before.score <= _HOPELESS else "mistake", better, False
            )
        if urgent is not None:
            return MoveReview(move, "slow", better, is_proven)
    # Every move that keeps a draw is best. A win or a loss would need its length proven too.
    return MoveReview(move, "best", None, is_proven and before.score == 0)
