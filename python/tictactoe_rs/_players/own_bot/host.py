"""What runs in a bot's process. It reads requests and writes answers as lines of JSON.

The first request loads the bot, and each later one samples it in some positions. Every answer is
a kind and a value: `ready`, `refused`, `sample`, `working`, `changed_argument` or `out_of_memory`.
"""

import io
import json
import os
import random
import sys
import time
from collections.abc import Callable
from typing import Any, TextIO

from ..._io import InputError
from ..._native import Board
from ..sampling import Sampler
from .loading import load

# A position may be asked many times, but the time limit is for each ask.
HEARTBEAT_SECONDS = 0.02

_FORMS: dict[str, Callable[[Board], Any]] = {
    "board": lambda board: board,
    "string": lambda board: "".join(mark or "." for mark in board),
    "list": Board.to_list,
    "rows": Board.to_rows,
}


def serve() -> None:
    requests, answers = _take_pipes()
    host = _Host(answers)
    try:
        sampler = host.load(**json.loads(requests.readline()))
        host.send("ready")
        for request in requests:
            notations, times, watch = json.loads(request)
            for notation in notations:
                (sample,) = sampler.sample_each([Board(notation)], times, watch)
                (chances, fault), *rest = sample
                host.send("sample", [list(chances.items()), fault and fault[:10_000], *rest])
    except InputError as error:
        host.send("refused", str(error))
    except MemoryError:
        host.send("out_of_memory")


class _Host:
    def __init__(self, answers: TextIO) -> None:
        self._answers, self._last_sent = answers, 0.0
        self._has_changed_argument = False

    def send(self, kind: str, value: object = None) -> None:
        print(json.dumps([kind, value]), file=self._answers, flush=True)
        self._last_sent = time.monotonic()

    def load(self, source: str, expression: str, board_as: str, seed: int | None) -> Sampler:
        if seed is not None:
            # Users' own bots mostly draw from the global generator.
            random.seed(seed)
        ask, has_policy = load(source, expression)
        form = _FORMS[board_as]

        def adapted(board: Board) -> object:
            if time.monotonic() - self._last_sent > HEARTBEAT_SECONDS:
                self.send("working")
            answer = ask(given := form(board))
            if type(given) is list and not self._has_changed_argument and given != form(board):
                self._has_changed_argument = True
                self.send("changed_argument")
            return answer

        return Sampler(adapted, has_policy)


def _take_pipes() -> tuple[TextIO, TextIO]:
    """Leaves the bot an empty input, and sends what it prints, even from C, to standard error."""
    nowhere = os.open(os.devnull, os.O_RDWR)
    pipes = os.fdopen(os.dup(0), encoding="utf-8"), os.fdopen(os.dup(1), "w", encoding="utf-8")
    os.dup2(nowhere, 0)
    os.dup2(2 if sys.stderr else nowhere, 1)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(line_buffering=True, errors="backslashreplace")
    return pipes
