"""A progress bar for work that knows only its time limit."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Thread
from time import monotonic

from .output import progress

_SECONDS_A_STEP = 0.1


@contextmanager
def timed_progress(label: str, time_limit: float) -> Iterator[None]:
    """The bar is full at the limit. A search leaves the bar's thread free to run."""
    started, is_done = monotonic(), Event()
    total = math.ceil(time_limit) if time_limit < math.inf else None
    with progress(label, f"of at most {time_limit:g} s") as update:

        def advance() -> None:
            while not is_done.wait(_SECONDS_A_STEP):
                update(int(monotonic() - started), total)

        (thread := Thread(target=advance, daemon=True)).start()
        try:
            yield
        finally:
            is_done.set()
            thread.join()
