"""What `Solver` and `Searcher` share."""

from typing import Self

from ._native import _Searcher, _Solver


class TableKeeper:
    """It keeps a table between calls. A copy or a pickle has its settings, and an empty table."""

    __slots__ = ("_native",)
    _native: _Searcher | _Solver

    @property
    def memory(self) -> int:
        """The bytes that its tables may take. A Solver may get fewer than were asked for."""
        return self._native.memory

    @property
    def threads(self) -> int:
        """How many threads a search may use."""
        return self._native.threads

    def __reduce__(self) -> tuple[type[Self], tuple[int, int]]:
        return type(self), (self.memory, self.threads)

    def __repr__(self) -> str:
        return f"{type(self).__name__}(memory={self.memory}, threads={self.threads})"
