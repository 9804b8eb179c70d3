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
from functools import cache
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
    last_sent = 0.0

    def send(kind: str, value: object = None) -> None:
        nonlocal last_sent
        print(json.dumps([kind, value]), file=answers, flush=True)
        last_sent = time.monotonic()

    def adapted(board: Board) -> object:
        if time.monotonic() - last_sent > HEARTBEAT_SECONDS:
            send("working")
        answer = ask(given := _FORMS[board_as](board))
        if type(given) is list and given != _FORMS[board_as](board):
            send_once("changed_argument")
        return answer

    send_once = cache(send)
    source, expression, board_as, seed = json.loads(requests.readline())
    if seed is not None:
        # Users' own bots mostly draw from the global generator.
        random.seed(seed)
    try:
        ask, has_policy = load(source, expression)
        sampler = Sampler(adapted, has_policy)
        send("ready")
        for notations, times, watch in map(json.loads, requests):
            for notation in notations:
                chances, fault, *rest = next(sampler.sample_each([Board(notation)], times, watch))
                send("sample", [list(chances.items()), fault and fault[:10_000], *rest])
    except InputError as error:
        send("refused", str(error))
    except MemoryError:
        send("out_of_memory")


def _take_pipes() -> tuple[TextIO, TextIO]:
    """Leaves the bot an empty input, and sends what it prints, even from C, to standard error."""
    nowhere = os.open(os.devnull, os.O_RDWR)
    pipes = os.fdopen(os.dup(0), encoding="utf-8"), os.fdopen(os.dup(1), "w", encoding="utf-8")
    os.dup2(nowhere, 0)
    os.dup2(2 if sys.stderr else nowhere, 1)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(line_buffering=True, errors="backslashreplace")
    return pipes
