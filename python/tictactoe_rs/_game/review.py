"""What a review says of a game, and of each move."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from typing import Any, Literal, Self

from .._native import Board


@dataclass(frozen=True)
class MoveReview:
    """What a review says of one move. The last three fields take no part in equality.

    Attributes:
        move: the cell played.
        verdict: its grade: "best", "slow" or "mistake".
        better: a better move, or None for a best one.
        proven: if False, the grade is estimated, and "best" means that no fault was found.
        score: the estimate for the mover after the move, from -1 to 1. None if time ran out.
        refutation: the play that punishes a mistake.
        label: the grade to show people, which may also be "opening", "forced" or "already lost".

    >>> ttt.Game(moves="b2 b1").review()[1]
    MoveReview(move=1, verdict='mistake', better=0, proven=True)
    """

    __module__ = "tictactoe_rs"

    move: int
    verdict: Literal["best", "slow", "mistake"]
    better: int | None
    proven: bool
    score: float | None = field(default=None, compare=False, repr=False)
    refutation: tuple[int, ...] = field(default=(), compare=False, repr=False)
    label: str = field(default="", compare=False, repr=False)

    def __post_init__(self) -> None:
        vars(self)["label"] = self.label or self.verdict

    def __setstate__(self, state: dict[str, Any]) -> None:
        # Earlier releases stored no label.
        vars(self).update(state)
        self.__post_init__()

    def to_dict(self) -> dict[str, Any]:
        """The fields, as plain JSON types.

        >>> ttt.Game(moves="b2 b1").review()[1].to_dict()["verdict"]
        'mistake'
        """
        return asdict(self) | {"refutation": list(self.refutation)}


class Review(tuple[MoveReview, ...]):
    """What `Game.review` returns: a tuple with a MoveReview for each move. It prints a line each.

    `turning_point` is the index of the loser's move that decided the game, or None.

    >>> review = ttt.Game(moves="b2 b1 a1 c3 a3 a2 c1").review()
    >>> review.turning_point, review[review.turning_point].verdict
    (1, 'mistake')
    >>> print(ttt.Game(moves="b2 b1").review())
      1. b2  +0.00  best
      2. b1  -1.00  a mistake: the turning point; better was a1
    """

    __module__ = "tictactoe_rs"

    turning_point: int | None
    # It names the cells. A Review that no game made prints their numbers.
    _start: Board | None = None

    def __new__(cls, moves: Iterable[MoveReview] = (), turning_point: int | None = None) -> Self:
        review = super().__new__(cls, moves)
        review.turning_point = turning_point
        return review

    def __str__(self) -> str:
        name = str if self._start is None else self._start.cell_name
        return "\n".join(
            f"{ply + 1:>3}. {name(step.move):<4}{score_of(step):>5}  "
            + label_of(step, ply == self.turning_point)
            + ("" if step.better is None else f"; better was {name(step.better)}")
            for ply, step in enumerate(self)
        )

    def to_dict(self) -> dict[str, Any]:
        """The turning point and each move's fields, as plain JSON types.

        >>> list(ttt.Game(moves="b2 b1").review().to_dict())
        ['turning_point', 'moves']
        """
        return {"turning_point": self.turning_point, "moves": [each.to_dict() for each in self]}


def fault(review: MoveReview) -> str:
    what = "a mistake" if review.verdict == "mistake" else "slow"
    return what if review.proven else f"probably {what}"


def label_of(review: MoveReview, is_turning_point: bool = False) -> str:
    if is_turning_point:
        return f"{label_of(review)}: the turning point"
    # Only a proven loss has an estimate of exactly -1.
    if review.label == "already lost" and not (review.proven and review.score == -1):
        return "probably lost already"
    if review.label != review.verdict:
        return review.label
    if review.verdict != "best":
        return fault(review)
    if review.proven:
        return "best"
    return "no time to look" if review.score is None else "no fault found"


def score_of(review: MoveReview) -> str:
    return "" if review.score is None else f"{review.score:+z.2f}"
