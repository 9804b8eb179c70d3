"""What grading a file gives."""

from dataclasses import asdict, dataclass, field, fields
from typing import Any


@dataclass(frozen=True)
class RandomRates:
    r"""The share of each grade, from 0 to 1, that random legal moves would get.

    `boards` is how many of the file's rows it covers.

    >>> from io import StringIO
    >>> ttt.grade_file(StringIO("board,move\nXX.OO....,c1\n")).random
    RandomRates(boards=1, best=0.2, slow=0.0, mistake=0.8)
    """

    __module__ = "tictactoe_rs"

    boards: int
    best: float
    slow: float
    mistake: float

    def to_dict(self) -> dict[str, Any]:
        """The fields, as plain JSON types.

        >>> ttt.RandomRates(boards=1, best=0.2, slow=0.0, mistake=0.8).to_dict()
        {'boards': 1, 'best': 0.2, 'slow': 0.0, 'mistake': 0.8}
        """
        return asdict(self)


@dataclass(frozen=True)
class GradeCounts:
    r"""How many moves got each grade. They add up to `rows`.

    A `not_best` move is slow or a mistake, but there was no time to prove which. For `timeouts`,
    nothing was proven in time. `random` has the RandomRates on the same boards. It is None if no
    board was unfinished, or if one took too long to analyze.

    >>> from io import StringIO
    >>> file = StringIO("model,board,move\nsmall,XX.OO....,c3\nlarge,XX.OO....,c1\n")
    >>> counts = ttt.grade_file(file, by="model").groups["small"]
    >>> counts.rows, counts.best, counts.mistake
    (1, 0, 1)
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
        r"""The counts as plain JSON types.

        >>> from io import StringIO
        >>> file = StringIO("model,board,move\nsmall,XX.OO....,c3\n")
        >>> ttt.grade_file(file, by="model").groups["small"].to_dict()["mistake"]
        1
        """
        counts = {each.name: getattr(self, each.name) for each in fields(GradeCounts)}
        return counts | {"random": self.random and self.random.to_dict()}


@dataclass(frozen=True)
class GradeReport(GradeCounts):
    r"""What `grade_file` found: the GradeCounts of the whole file, and these.

    Attributes:
        by: the columns whose values are counted apart.
        groups: the GradeCounts of each value in them. Values of several are joined by ", ".
        bad_rows: the first few bad rows of each kind, in words.
        remarks: anything else that the reader of the totals should know.
        columns: a (role, name) for each column that was used.

    >>> from io import StringIO
    >>> report = ttt.grade_file(StringIO("board,move\nXX.OO....,c1\nXX.OO....,c3\n"))
    >>> report.best, report.bad_rows
    (1, ("line 3: mistake: 'c3' in XX./OO./...; best is 3",))
    """

    __module__ = "tictactoe_rs"

    by: tuple[str, ...]
    groups: dict[str, GradeCounts]
    bad_rows: tuple[str, ...]
    remarks: tuple[str, ...]
    columns: tuple[tuple[str, str], ...] = ()

    def to_dict(self) -> dict[str, Any]:
        r"""The counts as plain JSON types, with `groups` if there is a `by`.

        >>> from io import StringIO
        >>> ttt.grade_file(StringIO("board,move\nXX.OO....,c1\n")).to_dict()["best"]
        1
        """
        groups = {name: counts.to_dict() for name, counts in self.groups.items()}
        return super().to_dict() | ({"groups": groups} if self.by else {})
