"""Which positions an audit puts to a bot, how often, and what the answers can prove."""

import time
from collections.abc import Callable, Sequence

from .._native import Board
from .._players.sampling import Sample, SampleEach, merged

# How many times a position is asked: at first; to estimate the figures; and to prove a verdict.
_FIRST_ASKS, _ASKS_TO_ESTIMATE, _ASKS_TO_PROVE = 2, 20, 1000
# Watching the generators takes two asks in a row.
_FEWEST_MORE = 2
_GROWTH = 50
_NOT_ASKED = Sample({}, asks=0)

Progress = Callable[[int, int], object]


class Exploration:
    """Where the bot plays at random it is taken to be capable of any legal move.

    So a bot that cannot lose even then is safe, whatever its chances are.
    """

    def __init__(
        self, sample_each: SampleEach, boards: list[Board], progress: Progress | None
    ) -> None:
        """`boards` begins with the start."""
        self._sample_each, self._progress = sample_each, progress
        # A position that was never asked has neither chances nor a fault.
        self.samples = dict.fromkeys(boards, _NOT_ASKED)
        self._start = boards[0]
        self._done = 0
        self._reachable: list[Board] = []
        self._may_lose = self._is_cut_short = False
        self.asks = _FIRST_ASKS

    def run(self, sample_time: float) -> None:
        started, boards = time.monotonic(), list(self.samples)
        # The positions that decide the verdict come first, in case the bot has to be abandoned.
        self._follow_games(watch=False)
        self._ask(boards, self.asks, watch=False)
        if self._is_stated:
            self.asks = 1
        self._repeat_reachable(max(sample_time, time.monotonic() - started))
        if self._is_random and self._may_lose:
            self._done = sum(sample.asks >= _ASKS_TO_ESTIMATE for sample in self.samples.values())
            self._ask(boards, _ASKS_TO_ESTIMATE, watch=True)
            self.asks = max(self.asks, _ASKS_TO_ESTIMATE)

    def _repeat_reachable(self, seconds: float) -> None:
        """Asks in ever longer rounds, so that all positions have had as many when time is up."""
        deadline, more = time.monotonic() + seconds, _FEWEST_MORE
        while more >= _FEWEST_MORE and self.asks < self._asks_wanted() and not self._is_cut_short:
            started = time.monotonic()
            self.asks += more
            self._follow_games(watch=True)
            now = time.monotonic()
            affordable = more * (deadline - now) / max(now - started, 1e-3)
            more = int(min(affordable, self._asks_wanted() - self.asks, _GROWTH * self.asks))

    def _asks_wanted(self) -> int:
        reachable = [self.samples[board] for board in self._reachable]
        has_lost = self._may_lose and not any(sample.is_random for sample in reachable)
        if all(sample.is_stated for sample in reachable):
            return 1 if has_lost else 1 + _FEWEST_MORE
        return _ASKS_TO_ESTIMATE if has_lost else _ASKS_TO_PROVE

    def _follow_games(self, *, watch: bool) -> None:
        """Asks along every game that the bot allows, a move at a time."""
        self._reachable, self._may_lose = [], False
        games = [(self._start, side) for side in "XO"]
        while games:
            to_ask = [board for board, side in games if board.turn == side]
            self._ask(to_ask, self.asks, watch=watch)
            self._reachable += to_ask
            following: dict[tuple[Board, str], None] = {}
            for board, side in games:
                for child in map(board.play, self._possible_moves(board, side)):
                    if not child.is_over:
                        following[child, side] = None
                    elif child.winner not in (None, side):
                        self._may_lose = True
            games = list(following)
        self._may_lose |= any(self.samples[board].fault for board in self._reachable)

    def _possible_moves(self, board: Board, side: str) -> Sequence[int]:
        sample = self.samples[board]
        is_free = board.turn != side or sample.is_random
        return board.legal_moves if is_free else list(sample.chances)

    def _ask(self, boards: list[Board], asks: int, *, watch: bool) -> None:
        """Brings each position up to `asks` asks."""
        by_shortfall: dict[int, list[Board]] = {}
        for board in boards:
            sample = self.samples[board]
            if sample.asks < asks and (watch or not sample.asks):
                by_shortfall.setdefault(max(asks - sample.asks, _FEWEST_MORE), []).append(board)
        for times, group in by_shortfall.items():
            for board, new in zip(group, self._sample_each(group, times, watch), strict=True):
                old = self.samples[board]
                if new is None:
                    self._is_cut_short = True
                else:
                    self.samples[board] = merged([old, new]) if old.asks else new
                self._done += 1
                if self._progress and self._done <= len(self.samples):
                    self._progress(self._done, len(self.samples))

    @property
    def proves_safety(self) -> bool:
        return not (self._may_lose or self._is_cut_short)

    @property
    def is_exact(self) -> bool:
        return not (self._is_random or self._is_cut_short)

    @property
    def _is_random(self) -> bool:
        return any(sample.is_random for sample in self.samples.values())

    @property
    def _is_stated(self) -> bool:
        return all(self.samples[board].is_stated for board in self._reachable)

    def basis(self) -> str:
        """What the verdict rests on."""
        asked = f"{self.asks:,} times in each position that it can reach"
        if self._is_cut_short:
            skipped = sum(not sample.asks for sample in self.samples.values())
            return (
                "It hung or crashed too often for the audit to finish. "
                f"The figures count the {skipped:,} positions never asked as forfeits."
            )
        if self._is_random and self._may_lose:
            return f"It plays at random, so the figures are estimates, sampled {asked}."
        if self._is_random:
            return (
                "It plays at random only where no legal move can make it lose. "
                f"The figures are estimates, sampled {asked}."
            )
        if self._is_stated or any(len(each.chances) > 1 for each in self.samples.values()):
            return "This assumes that the bot plays by the chances that it states."
        return (
            f"This assumes that the bot is deterministic: asked {asked}, "
            "it always agreed, and was not seen to draw random numbers."
        )
