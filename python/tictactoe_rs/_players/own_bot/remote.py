"""A user's bot as the command sees it: a process that may crash or hang, and is started anew."""

import json
import re
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from copy import copy
from typing import Any, Self

from ..._io import InputError
from ..._limits import Stop
from ..._native import Board
from ..answers import Forfeit
from ..process import Ended, Process
from ..sampling import Sample
from .host import HEARTBEAT_SECONDS
from .loading import MAIN_HINT

MOVE_TIME = 60.0
_LEAST_SECONDS_TO_LOAD = 10.0
# How the system ends a process when memory runs out.
_KILLED = -9
# Each start takes the next seed.
_SEEDS_FOR_A_COPY = 8
_SPEC = re.compile(r"(.+?\.py|[\w.-]+):(.+)", re.DOTALL)
_BOOT = f"import sys; sys.path[:] = sys.argv[1:]; from {__package__}.host import serve; serve()"


def split_spec(spec: str) -> tuple[str, str] | None:
    """The file or module, and the expression that names the bot in it."""
    match = _SPEC.fullmatch(spec)
    return (match[1], match[2]) if match else None


class RemoteBot:
    """`warn` is told what the bot's author should hear. Without it, the bot is silenced too."""

    def __init__(
        self,
        spec: str,
        board_as: str,
        warn: Callable[[str], object] | None,
        move_time: float | None = None,
        seed: int | None = None,
    ) -> None:
        self._spec, self._board_as, self._warn = spec, board_as, warn
        self._seed = seed
        self._move_time = MOVE_TIME if move_time is None else move_time
        self._process: Process | None = None

    def start(self, stop: Stop | None = None) -> Process:
        """Loads the bot, unless it is running. Raises InputError with the cause."""
        if self._process:
            return self._process
        source, expression = split_spec(self._spec) or ("", "")
        seconds = max(self._move_time, _LEAST_SECONDS_TO_LOAD)
        command = [sys.executable, "-c", _BOOT, *map(str, sys.path)]
        process = Process(command, quiet=not self._warn)
        process.send(json.dumps([source, expression, self._board_as, self._seed]))
        if self._seed is not None:
            # A bot that crashed by chance should not do the same again.
            self._seed += 1
        try:
            kind, cause = self._receive(process, seconds, stop)
        except TimeoutError:
            kind, cause = "refused", f"it ran for {seconds:g} s; {MAIN_HINT}, or raise --move-time"
        except Ended as ended:
            kind, cause = "refused", f"it {ended}; {MAIN_HINT}"
        if kind != "ready":
            process.kill()
            raise InputError(f"cannot load {self._spec}: {cause}")
        self._process = process
        return process

    def close(self) -> None:
        if self._process:
            self._process.close()
        self._process = None

    def reseeded(self) -> Self:
        """A copy that is not running, and whose seed no earlier copy has had."""
        if self._seed is not None:
            self._seed += _SEEDS_FOR_A_COPY
        return copy(self)

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_process": None}

    def __call__(self, board: Board, stop: Stop | None = None) -> dict[int, float]:
        try:
            (sample,) = self.sample_each([board], 1, False, stop)
        except InputError as error:
            raise Forfeit(f"could not be started again ({error})") from None
        except MemoryError:
            raise Forfeit("ran out of memory, or was killed") from None
        if sample.fault:
            raise Forfeit(sample.fault)
        return sample.chances

    def sample_each(
        self, boards: Sequence[Board], times: int, watch: bool, stop: Stop | None = None
    ) -> Iterator[Sample]:
        """Raises Forfeit at the position in which the bot hangs or crashes."""
        process = self.start(stop)
        process.send(json.dumps([[board.notation for board in boards], times, watch]))
        seconds = self._move_time + HEARTBEAT_SECONDS
        for _ in boards:
            try:
                _, (chances, *rest) = self._receive(process, seconds, stop)
            except TimeoutError:
                raise Forfeit(
                    f"gave no answer within {self._move_time:g} s (--move-time)"
                ) from None
            except Ended as ended:
                raise Forfeit(str(ended)) from None
            yield Sample(dict(chances), *rest)

    def _receive(self, process: Process, seconds: float, stop: Stop | None) -> tuple[str, Any]:
        """The next answer that ends a wait. The process is killed if none comes."""
        try:
            while True:
                kind, value = _parsed(process.read(time.monotonic() + seconds, stop))
                if kind == "out_of_memory":
                    raise MemoryError
                if kind == "changed_argument" and self._warn:
                    self._warn(
                        f"{self._spec} changes the board that it is given. "
                        "It gets a fresh copy each time here, but may not in your own program."
                    )
                if kind in ("ready", "refused", "sample"):
                    return kind, value
        except BaseException as error:
            process.kill()
            self._process = None
            if isinstance(error, Ended) and error.status == _KILLED:
                raise MemoryError from None
            raise


def _parsed(line: str) -> tuple[str, Any]:
    """Anything that Python's start-up printed counts as a heartbeat."""
    with suppress(ValueError, TypeError):
        kind, value = json.loads(line)
        return kind, value
    return "working", None
