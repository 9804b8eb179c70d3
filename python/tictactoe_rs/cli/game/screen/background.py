"""Thinking, off the screen's thread."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import AbstractContextManager, suppress
from typing import TypeVar

from textual.message_pump import MessagePump

_T = TypeVar("_T")
_SECONDS_TO_WIND_UP = 0.3


class Background:
    """Textual's own thread workers are waited for at exit, where a looping bot would hang it."""

    def __init__(
        self, owner: MessagePump, around: Callable[[], AbstractContextManager[None]]
    ) -> None:
        self._owner, self._around = owner, around
        self._jobs: dict[str, threading.Event] = {}
        self._threads: list[threading.Thread] = []

    def is_busy(self, job: str) -> bool:
        return job in self._jobs

    def start(
        self, job: str, work: Callable[[threading.Event], _T], done: Callable[[_T], object]
    ) -> None:
        """Runs `work(stop)` in a thread. Unless cancelled, `done` follows within `around`."""
        self.cancel(job)
        stop = self._jobs[job] = threading.Event()
        loop = asyncio.get_running_loop()
        outcome: Future[_T] = Future()

        def deliver() -> None:
            if not stop.is_set():
                del self._jobs[job]
                with self._around():
                    done(outcome.result())

        def run() -> None:
            try:
                outcome.set_result(work(stop))
            except Exception as error:
                outcome.set_exception(error)
            # The loop is closed if the player has quit.
            with suppress(RuntimeError):
                loop.call_soon_threadsafe(self._owner.call_later, deliver)

        thread = threading.Thread(target=run, name=job, daemon=True)
        self._threads = [*filter(threading.Thread.is_alive, self._threads), thread]
        thread.start()

    def cancel(self, *jobs: str) -> None:
        """Stops these jobs, or all of them."""
        for job in jobs or list(self._jobs):
            if stop := self._jobs.pop(job, None):
                stop.set()

    def close(self) -> None:
        """Lets stopped searches leave the native module before Python shuts down."""
        self.cancel()
        for thread in self._threads:
            thread.join(_SECONDS_TO_WIND_UP / len(self._threads))
