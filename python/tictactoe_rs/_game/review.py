"""What a review says of a game, and of each move."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from typing import Any, Literal, Self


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
    """What `Game.review` returns: a tuple with a MoveReview for each move.

    `turning_point` is the index of the loser's move that decided the game, or None.

    >>> review = ttt.Game(moves="b2 b1 a1 c3 a3 a2 c1").review()
    >>> review.turning_point, review[review.turning_point].verdict
    (1, 'mistake')
    """

    __module__ = "tictactoe_rs"

    turning_point: int | None

    def __new__(cls, moves: Iterable[MoveReview] = (), turning_point: int | None = None) -> Self:
        review = super().__new__(cls, moves)
        review.turning_point = turning_point
        return review

    def to_dict(self) -> dict[str, Any]:
        """The turning point and each move's fields, as plain JSON types.

        >>> list(ttt.Game(moves="b2 b1").review().to_dict())
        ['turning_point', 'moves']
        """
        return {"turning_point": self.turning_point, "moves": [each.to_dict() for each in self]}
