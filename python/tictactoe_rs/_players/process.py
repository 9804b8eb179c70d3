"""Another program, spoken to in lines, which never outlives this one."""

import os
import queue
import signal
import subprocess
import threading
import time
import weakref
from collections.abc import Sequence
from contextlib import suppress
from typing import IO

from .._limits import Stop
from .process_group import ProcessGroup

_POLL_SECONDS = 0.02
_SECONDS_TO_LEAVE = 2
_LONGEST_LINE = 1 << 20
_MOST_UNREAD_LINES = 256

_Child = subprocess.Popen[bytes]
# Text for the program, and then None to end its input.
_Input = queue.SimpleQueue[str | None]


class Stopped(BaseException):
    """The caller no longer wants the answer. It is no Exception, so that no bot is blamed."""


class Ended(Exception):
    """The program is gone. The message says how, to follow its name."""

    def __init__(self, status: int | None) -> None:
        if status is None:
            how = "closed its output"
        elif status >= 0:
            how = f"exited with status {status}"
        else:
            how = f"was ended by signal {-status} ({signal.strsignal(-status)})"
        super().__init__(how)
        self.status = status


class Process:
    """Runs `command`, whose standard error is ours unless `quiet`. Raises OSError if it cannot.

    `close` sends it `exit_command`, or else ends its input, and soon kills it and all that it
    started. That also happens when this object is dropped, and when Python exits.
    """

    def __init__(
        self, command: Sequence[str], *, quiet: bool = False, exit_command: str = ""
    ) -> None:
        self._child = child = subprocess.Popen(
            command,
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL if quiet else None,
            start_new_session=True,
        )
        self._lines: queue.Queue[str | None] = queue.Queue(_MOST_UNREAD_LINES)
        self._input: _Input = queue.SimpleQueue()
        closed, self._group = threading.Event(), ProcessGroup(child.pid)
        self.close = weakref.finalize(
            self, _close, os.getpid(), child, self._group, self._input, exit_command, closed
        )
        threading.Thread(target=_write_lines, args=(child.stdin, self._input), daemon=True).start()
        threading.Thread(
            target=_read_lines, args=(child.stdout, self._lines, closed), daemon=True
        ).start()

    def send(self, *lines: str) -> None:
        """It never waits, even on a program that does not read. `read` notices one that is gone."""
        self._input.put("".join(f"{line}\r\n" for line in lines))

    def read(self, deadline: float, stop: Stop | None = None) -> str:
        """The next line that is not blank.

        Raises Ended, Stopped, or TimeoutError once `time.monotonic()` passes `deadline`.
        """
        has_exited = False
        while (left := deadline - time.monotonic()) > 0:
            if stop and stop.is_set():
                raise Stopped
            try:
                line = self._lines.get(timeout=min(left, _POLL_SECONDS))
            except queue.Empty:
                # Its own children may hold the pipe open. One more wait lets its last words in.
                if has_exited:
                    raise Ended(self._child.returncode) from None
                has_exited = self._child.poll() is not None
                continue
            if line is None:
                raise Ended(_status(self._child))
            return line
        raise TimeoutError

    def kill(self) -> None:
        """`close`, without the wait."""
        if self.close.alive:
            self._group.kill()
            self.close()


def _write_lines(pipe: IO[bytes], texts: _Input) -> None:
    with suppress(OSError), pipe:
        for text in iter(texts.get, None):
            pipe.write(text.encode())


def _status(child: _Child) -> int | None:
    with suppress(subprocess.TimeoutExpired):
        return child.wait(_SECONDS_TO_LEAVE)
    return None


def _read_lines(pipe: IO[bytes], lines: "queue.Queue[str | None]", closed: threading.Event) -> None:
    def put(line: str | None) -> None:
        while not closed.is_set():
            with suppress(queue.Full):
                return lines.put(line, timeout=_POLL_SECONDS)

    with open(pipe.fileno(), encoding="utf-8", errors="replace", closefd=False) as text, pipe:
        while not closed.is_set() and (line := text.readline(_LONGEST_LINE)):
            if line := line.strip():
                put(line)
    put(None)


def _close(
    owner: int,
    child: _Child,
    group: ProcessGroup,
    texts: _Input,
    exit_command: str,
    closed: threading.Event,
) -> None:
    if os.getpid() != owner:
        # A forked copy must not end its parent's program.
        return
    try:
        texts.put(f"{exit_command}\r\n" if exit_command else None)
        _status(child)
    finally:
        closed.set()
        texts.put(None)
        group.kill()
        child.kill()
        child.wait()
        group.close()
