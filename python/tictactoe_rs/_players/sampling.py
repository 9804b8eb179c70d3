"""Asking a bot the same question several times, to see whether chance plays a part."""

import gc
import pickle
import random
import sys
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from .._native import Board
from .answers import Ask, failure, read_answer, states_chances

# Reading a generator's state takes microseconds, and is done twice for each position.
_MOST_WATCHED = 8


class Sample(NamedTuple):
    """The mean Reply over some `asks` in one position.

    `is_stated` means that a `policy` gave the chances itself. `is_random` means that the answers
    varied, or that the bot drew random numbers.
    """

    chances: dict[int, float]
    fault: str | None = None
    asks: int = 1
    is_stated: bool = False
    is_random: bool = False


# Takes boards, how many times to ask in each, and whether to watch the random number generators.
# It yields a Sample for each board in turn, or None once it has given up on the bot.
SampleEach = Callable[[Sequence[Board], int, bool], Iterable[Sample | None]]


def merged(samples: Sequence[Sample]) -> Sample:
    asks = sum(sample.asks for sample in samples)
    chances = samples[0].chances
    varies = any(sample.chances != chances for sample in samples)
    if varies:
        mean: defaultdict[int, float] = defaultdict(float)
        for sample in samples:
            for cell, chance in sample.chances.items():
                mean[cell] += chance * sample.asks / asks
        chances = dict(mean)
    return Sample(
        chances,
        next((sample.fault for sample in samples if sample.fault), None),
        asks,
        all(sample.is_stated for sample in samples),
        varies or any(sample.is_random for sample in samples),
    )


class Sampler:
    """Samples a bot that is in this process."""

    def __init__(self, ask: Ask, has_policy: bool) -> None:
        self._ask, self._has_policy = ask, has_policy

    @cached_property
    def _generators(self) -> list[Any]:
        """Found late, when the bot has made any that it makes on first use."""
        return _live_generators()

    def sample_each(self, boards: Sequence[Board], times: int, watch: bool) -> Iterator[Sample]:
        watched = self._generators if watch else None
        if watched and len(watched) > _MOST_WATCHED:
            return iter(self._sample_together(boards, times))
        return (self._sample(board, times, watched) for board in boards)

    def _sample_together(self, boards: Sequence[Board], times: int) -> list[Sample]:
        """Reads the states around all the positions, and around each only for those that moved."""
        before = _states(self._generators)
        samples = [self._sample(board, times, []) for board in boards]
        states = zip(self._generators, before, _states(self._generators), strict=True)
        if used := [generator for generator, old, new in states if old != new]:
            again = [self._sample(board, 2, used) for board in boards]
            return [merged(pair) for pair in zip(samples, again, strict=True)]
        return samples

    def _sample(self, board: Board, times: int, watched: list[Any] | None) -> Sample:
        ask, answer = self._ask, None
        try:
            reply = read_answer(board, answer := ask(board))
        except (Exception, SystemExit) as error:
            reply = failure(error)
        is_stated = self._has_policy and (answer is None or states_chances(answer))
        if is_stated and watched is None:
            return Sample(*reply, 1, is_stated)

        # Read after the first ask, so that a bot which seeds itself at each call is not random.
        before = _states(watched) if watched else None
        cell = answer if type(answer) is int else None
        others = []
        for _ in range(times - 1):
            try:
                answer = ask(board)
                if type(answer) is not int or answer != cell:
                    others.append(read_answer(board, answer))
            except (Exception, SystemExit) as error:
                others.append(failure(error))
        has_drawn = bool(watched and _states(watched) != before)
        differing = [Sample(*other) for other in others if other.chances != reply.chances]
        sample = Sample(*reply, times - len(differing), is_stated, has_drawn)
        return merged([sample, *differing]) if differing else sample


def _live_generators() -> list[Any]:
    """The generators of `random` and of NumPy: the global ones, and any that a bot has made."""
    kinds: tuple[type, ...] = (random.Random,)
    if numpy_random := sys.modules.get("numpy.random"):
        kinds += (numpy_random.BitGenerator,)
    # `isinstance` would wake lazy proxies. The system's own source has no state to read.
    found = [each for each in gc.get_objects() if issubclass(type(each), kinds)]
    return [each for each in found if not isinstance(each, random.SystemRandom)]


def _states(generators: list[Any]) -> list[object]:
    return [
        random.Random.getstate(each)
        if isinstance(each, random.Random)
        else pickle.dumps(each.state)
        for each in generators
    ]
