"""A match's games on an executor. Each task is a pair, played by copies of the two bots."""

import random
from collections import deque
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, suppress
from copy import deepcopy
from itertools import islice

from .._executors import SharedStop
from .._players.answers import AnyBot
from .._players.player import close, reseeded
from .._players.process import Stopped
from .match_result import Opening, Played
from .referee import Referee

# Handed over beyond those that run, so that a long game leaves no worker idle.
_PAIRS_AHEAD = 64
# Windows does not deliver Ctrl-C during an endless wait.
_POLL_SECONDS = 0.1


def side_by_side(
    referee: Referee,
    bots: Sequence[AnyBot],
    openings: Iterator[Opening],
    rng: random.Random,
    jobs: int,
    executor: Executor | None,
) -> Generator[Played, None, None]:
    """As `referee.games`, on `executor` or else on `jobs` threads. Closing it ends the work.

    Games come in the match's order. Taken as they end, short ones would bias a stopped match.
    """
    stop = SharedStop()
    pending: deque[Future[list[Played]]] = deque()
    with ExitStack() as stack:
        executor = executor or stack.enter_context(ThreadPoolExecutor(jobs))
        try:
            while True:
                while len(pending) < jobs + _PAIRS_AHEAD and (pair := list(islice(openings, 2))):
                    task = referee, list(map(reseeded, bots)), pair, rng.getrandbits(64), stop
                    pending.append(executor.submit(_play_pair, *task))
                if not pending:
                    return
                while not pending[0].done():
                    wait([pending[0]], _POLL_SECONDS)
                yield from pending.popleft().result()
        finally:
            stop.set()
            for future in pending:
                future.cancel()


def _play_pair(
    referee: Referee, bots: list[AnyBot], openings: list[Opening], seed: int, stop: SharedStop
) -> list[Played]:
    with ExitStack() as stack, suppress(Stopped):
        # Threads would otherwise share them.
        bots = list(map(deepcopy, bots))
        for bot in bots:
            stack.callback(close, bot)
        return list(referee.games(bots, openings, random.Random(seed), stop))
    return []
