"""Reading a manager's commands from standard input."""

import queue
import sys
import threading
import time
from collections.abc import Iterator
from typing import TextIO

_LONGEST_LINE = 4096
# An END that follows a request this closely was piped in with it, and waits its turn.
_SECONDS_APART = 0.05


class Commands:
    """The manager's lines up to END. They are read ahead, so END or YXSTOP can stop a search."""

    def __init__(self) -> None:
        self._lines: queue.Queue[str | None] = queue.Queue(maxsize=1000)
        self._ended_at: float | None = None
        self._asked_at = time.monotonic()
        # Each is counted by one thread alone.
        self._stops_read = self._stops_reached = 0
        threading.Thread(target=self._read, daemon=True).start()

    def __iter__(self) -> Iterator[str]:
        for line in iter(self._lines.get, None):
            self._asked_at = time.monotonic()
            self._stops_reached += line.upper() == "YXSTOP"
            yield line

    def is_set(self) -> bool:
        """Whether the search should stop: a YXSTOP is waiting, or the manager has ended."""
        return self._stops_read > self._stops_reached or self.has_ended

    @property
    def has_ended(self) -> bool:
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
                    self._stops_read += line.upper() == "YXSTOP"
                    self._lines.put(line)
        finally:
            self._lines.put(None)


def _clipped_lines(stream: TextIO) -> Iterator[str]:
    is_new_line = True
    while part := stream.readline(_LONGEST_LINE):
        if is_new_line:
            yield part.strip()
        is_new_line = part.endswith("\n")
