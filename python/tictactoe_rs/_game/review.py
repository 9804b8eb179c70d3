"""What a review says of a game, and of each move."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from typing import Any, Literal, Self


@dataclass(frozen=True)
class MoveReview:
    """A `move` and its `verdict`, as `grade` gives it. `better` is None for a best move.

    If `proven` is False the verdict is an estimate, and "best" means that no fault was found.
    `score` is for the mover after the move, from -1 to 1, or None if there was no time to look.
    `refutation` is the play that punishes a mistake. `label` is the verdict for people, which may
    also be "opening", "forced" or "already lost". Those three fields take no part in equality.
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
        """The fields, as plain JSON types."""
        return asdict(self) | {"refutation": list(self.refutation)}


class Review(tuple[MoveReview, ...]):
    """A MoveReview for each move of a game.

    `turning_point` is the index of the loser's move that decided the game, or None.
    """

    __module__ = "tictactoe_rs"

    turning_point: int | None

    def __new__(cls, moves: Iterable[MoveReview] = (), turning_point: int | None = None) -> Self:
        review = super().__new__(cls, moves)
        review.turning_point = turning_point
        return review

    def to_dict(self) -> dict[str, Any]:
        """The turning point and each move's fields, as plain JSON types."""
        return {"turning_point": self.turning_point, "moves": [each.to_dict() for each in self]}
