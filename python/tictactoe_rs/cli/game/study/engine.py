"""The engine's opinion of each position, which deepens in another thread."""

from threading import Event, Lock
from typing import Literal

from ...._native import Board, SearchResult, SearchTimeout, forced_win
from ...._searcher import Searcher

WinKind = Literal["fours", "threats"]

LINES = 3
# Someone who holds an arrow key down wants no search of the positions on the way.
_SECONDS_TO_SETTLE = 0.05
_SECONDS_FOR_A_WIN = 10


class LiveEngine:
    def __init__(self) -> None:
        self._searcher, self._one_at_a_time = Searcher(), Lock()
        self._lines: dict[Board, tuple[SearchResult, ...]] = {}

    def lines(self, board: Board) -> tuple[SearchResult, ...]:
        """The best moves found so far, on this visit or an earlier one. It never waits."""
        return self._lines.get(board, ())

    def think(self, board: Board, stop: Event) -> None:
        """Runs until `stop` is set, or there is nothing more to learn."""
        if stop.wait(_SECONDS_TO_SETTLE):
            return
        with self._one_at_a_time:
            for lines in self._searcher.stream(board, LINES, stop=stop):
                if not stop.is_set() and _certainty(lines) >= _certainty(self.lines(board)):
                    self._lines[board] = lines


def _certainty(lines: tuple[SearchResult, ...]) -> tuple[int, int]:
    return sum(line.value is not None for line in lines), lines[0].depth if lines else 0


def find_win(board: Board, kinds: tuple[WinKind, ...], stop: Event) -> tuple[str, tuple[int, ...]]:
    """A sentence, and the line of the first kind of forced win that there is, if any."""
    for by in kinds:
        try:
            line = forced_win(board, by, time_limit=_SECONDS_FOR_A_WIN, stop=stop)
        except SearchTimeout:
            return f"Time ran out: it is not known whether {board.turn} wins by {by}.", ()
        if line:
            return f"{board.turn} wins by {by}.", line
    return f"{board.turn} has no win by {' or by '.join(kinds)}.", ()
