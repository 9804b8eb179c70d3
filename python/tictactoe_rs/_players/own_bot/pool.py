"""One bot in as many processes as keep the cores busy, for an audit."""

import queue
import threading
import time
from collections import ChainMap
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import chain

from ..._native import Board
from ..answers import Forfeit
from ..sampling import Sample
from .remote import RemoteBot

_LARGEST_BATCH = 64
_BATCHES_FOR_EACH_PROCESS = 4
# A bot gets more processes once it has been slow for this long.
_SLOW_ASK, _SECONDS_BEFORE_SHARING = 1e-4, 0.3
# Each hang or crash costs a wait and a restart, and a bot may fail in thousands of positions.
_MOST_FAILURES, _MOST_SECONDS_LOST = 5, 60


class Pool:
    """`bots` are copies of one bot. The first is running, and the rest start when needed."""

    def __init__(self, bots: list[RemoteBot], on_failure: Callable[[Board, str], object]) -> None:
        self._bots, self._spare, self._on_failure = bots, bots[1:], on_failure
        self._idle: queue.SimpleQueue[RemoteBot] = queue.SimpleQueue()
        self._idle.put(bots[0])
        self._threads = ThreadPoolExecutor(len(bots))
        self._closing, self._lock = threading.Event(), threading.Lock()
        self._failed: dict[Board, Sample] = {}
        self._seconds_slow = self._seconds_lost = 0.0

    def close(self) -> None:
        self._closing.set()
        self._threads.shutdown(cancel_futures=True)
        for bot in self._bots:
            bot.close()

    def sample_each(
        self, boards: Sequence[Board], times: int, watch: bool
    ) -> Iterator[Sample | None]:
        size = min(len(boards) // (_BATCHES_FOR_EACH_PROCESS * len(self._bots)) + 1, _LARGEST_BATCH)
        batches = [boards[first : first + size] for first in range(0, len(boards), size)]
        return chain.from_iterable(
            self._threads.map(lambda batch: self._sample_batch(batch, times, watch), batches)
        )

    def _sample_batch(
        self, boards: Sequence[Board], times: int, watch: bool
    ) -> list[Sample | None]:
        # A position that hung or crashed the bot is never asked again.
        samples = ChainMap[Board, Sample]({}, self._failed)
        bot = self._idle.get()
        try:
            while (left := [b for b in boards if b not in samples]) and not self._has_given_up():
                bot.start(self._closing)
                answers = bot.sample_each(left, times, watch, self._closing)
                samples.update(self._until_failure(left, answers, times))
        finally:
            self._idle.put(bot)
        return [samples.get(board) for board in boards]

    def _until_failure(
        self, boards: list[Board], answers: Iterator[Sample], times: int
    ) -> Iterator[tuple[Board, Sample]]:
        for board in boards:
            started = time.monotonic()
            try:
                yield board, next(answers)
            except Forfeit as forfeit:
                self._failed[board] = Sample({}, str(forfeit))
                self._seconds_lost += time.monotonic() - started
                self._on_failure(board, str(forfeit))
                return
            self._share_if_slow(time.monotonic() - started, times)

    def _has_given_up(self) -> bool:
        return (
            len(self._failed) >= _MOST_FAILURES
            or self._seconds_lost >= _MOST_SECONDS_LOST
            or self._closing.is_set()
        )

    def _share_if_slow(self, seconds: float, asks: int) -> None:
        if seconds > _SLOW_ASK * asks:
            with self._lock:
                self._seconds_slow += seconds
                while self._spare and self._seconds_slow > _SECONDS_BEFORE_SHARING:
                    self._idle.put(self._spare.pop())
