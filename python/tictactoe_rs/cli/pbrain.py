"""`pbrain-tictactoe`: the timed player as an engine for Gomocup managers, such as Piskvork."""

import queue
import sys
import threading
import time
from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from typing import TextIO

from .._native import __version__
from .._players.gomocup.brain import Brain
from ..bots import _MOST_THREADS
from . import guarded, options

_LONGEST_LINE = 4096
# An END that follows a request this closely was piped in with it, and waits its turn.
_SECONDS_APART = 0.05


def main(argv: Sequence[str] | None = None) -> int:
    """Answers commands on standard input until END, and returns the exit status."""
    return guarded(lambda: _serve(argv))


def _serve(argv: Sequence[str] | None) -> None:
    parser = ArgumentParser(
        prog="pbrain-tictactoe",
        description="Plays freestyle five in a row by the Gomocup protocol, on standard input.",
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    parser.add_argument(
        "--threads", type=options.count, default=1, metavar="N", help="to search on (default: 1)"
    )
    threads = parser.parse_args(argv).threads
    if threads > _MOST_THREADS:
        parser.error(f"--threads is at most {_MOST_THREADS}")
    commands = _Commands()
    for answer in Brain(threads, stop=commands).answers(iter(commands)):
        if commands.is_set():
            return
        print(answer, flush=True)


class _Commands:
    """The manager's lines up to END. They are read ahead, so that END can stop a search."""

    def __init__(self) -> None:
        self._lines: queue.Queue[str | None] = queue.Queue(maxsize=1000)
        self._ended_at: float | None = None
        self._asked_at = time.monotonic()
        threading.Thread(target=self._read, daemon=True).start()

    def __iter__(self) -> Iterator[str]:
        for line in iter(self._lines.get, None):
            self._asked_at = time.monotonic()
            yield line

    def is_set(self) -> bool:
        """Whether END has arrived since the work on the latest line began."""
        return self._ended_at is not None and self._ended_at > self._asked_at + _SECONDS_APART

    def _read(self) -> None:
        try:
            # Not `sys.stdin` itself: Python aborts at exit if a thread is still reading that.
            with open(
                sys.stdin.fileno(), encoding="utf-8-sig", errors="replace", closefd=False
            ) as stdin:
                for line in filter(None, _clipped_lines(stdin)):
                    if line.upper() == "END":
                        self._ended_at = time.monotonic()
                        break
                    self._lines.put(line)
        finally:
            self._lines.put(None)


def _clipped_lines(stream: TextIO) -> Iterator[str]:
    is_new_line = True
    while part := stream.readline(_LONGEST_LINE):
        if is_new_line:
            yield part.strip()
        is_new_line = part.endswith("\n")
