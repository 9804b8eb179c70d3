"""What a review says of a move."""

from dataclasses import asdict, dataclass
from typing import Any, Literal


@dataclass(frozen=True)
class MoveReview:
    """A `move` and its `verdict`, as `grade` gives it. `better` is None for a best move.

    If `proven` is False the verdict is an estimate, and "best" means that no fault was found.
    """

    __module__ = "tictactoe_rs"

    move: int
    verdict: Literal["best", "slow", "mistake"]
    better: int | None
    proven: bool

    def to_dict(self) -> dict[str, Any]:
        """The fields, as plain JSON types."""
        return asdict(self)
