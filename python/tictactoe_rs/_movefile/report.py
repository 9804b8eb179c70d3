"""What grading a file gives."""

from dataclasses import asdict, dataclass, field, fields
from typing import Any


@dataclass(frozen=True)
class RandomRates:
    """The share of each verdict, from 0 to 1, that a random legal move would get on `boards`."""

    __module__ = "tictactoe_rs"

    boards: int
    best: float
    slow: float
    mistake: float

    def to_dict(self) -> dict[str, Any]:
        """The fields, as plain JSON types."""
        return asdict(self)


@dataclass(frozen=True)
class GradeCounts:
    """How many moves got each verdict. They add up to `rows`.

    A `not_best` move is slow or a mistake, but there was no time to prove which. For `timeouts`,
    nothing was proven in time.

    `random` is None if no board was unfinished, or if one took too long to analyze.
    """

    __module__ = "tictactoe_rs"

    rows: int
    best: int
    slow: int
    mistake: int
    illegal: int
    unreadable: int
    timeouts: int
    random: RandomRates | None
    not_best: int = field(default=0, kw_only=True)

    def to_dict(self) -> dict[str, Any]:
        """The counts as plain JSON types."""
        counts = {each.name: getattr(self, each.name) for each in fields(GradeCounts)}
        return counts | {"random": self.random and self.random.to_dict()}


@dataclass(frozen=True)
class GradeReport(GradeCounts):
    """The counts of a whole file, those of each group, the first bad rows, and any remarks.

    A group's name is its value in the `by` column, or its values in several, joined by ", ".
    `columns` has a (role, name) for each column that was used.
    """

    __module__ = "tictactoe_rs"

    by: tuple[str, ...]
    groups: dict[str, GradeCounts]
    bad_rows: tuple[str, ...]
    remarks: tuple[str, ...]
    columns: tuple[tuple[str, str], ...] = ()

    def to_dict(self) -> dict[str, Any]:
        """The counts as plain JSON types, with `groups` if there is a `by`."""
        groups = {name: counts.to_dict() for name, counts in self.groups.items()}
        return super().to_dict() | ({"groups": groups} if self.by else {})
