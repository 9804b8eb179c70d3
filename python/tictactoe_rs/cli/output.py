"""Results, messages and progress. rich is loaded only when something is drawn."""

import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Timer
from typing import TYPE_CHECKING, Protocol, TextIO

from .._io import InputError as InputError
from .._io import harmless as harmless
from .._io import quoted as quoted

if TYPE_CHECKING:
    from rich.console import Console

CAN_LOSE, BAD_INPUT, UNPROVEN, FAILED = 1, 2, 3, 4
OUT_OF_TIME = "no exact answer within the time limit; raise --time-limit"
_SECONDS_BEFORE_OFFER = 3.0


def tell(message: str) -> None:
    with suppress(OSError):
        print(harmless(message), file=sys.stderr, flush=True)


def print_json(data: object) -> None:
    print(json.dumps(data))


def is_plain(stream: TextIO) -> bool:
    is_unicode = (stream.encoding or "").lower().startswith("utf")
    is_asked = bool(os.environ.get("NO_COLOR")) or os.environ.get("TERM") == "dumb"
    return is_asked or not (is_unicode and stream.isatty())


def is_at_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def can_fill_screen() -> bool:
    return is_at_terminal() and not is_plain(sys.stdout)


def console(stream: TextIO) -> "Console":
    from rich.console import Console

    class PassingConsole(Console):
        def on_broken_pipe(self) -> None:
            raise BrokenPipeError

    return PassingConsole(
        file=stream,
        color_system=None if is_plain(stream) else "auto",
        force_terminal=stream.isatty(),
        markup=False,
        emoji=False,
        highlight=False,
        soft_wrap=True,
    )


class Update(Protocol):
    def __call__(self, done: int, total: int | None, note: str = "", /) -> None: ...


@contextmanager
def progress(label: str, unit: str, *, hidden: bool = False) -> Iterator[Update]:
    """Yields a function that draws a bar if standard error is a terminal."""
    if hidden or not sys.stderr.isatty():
        yield lambda done, total, note="": None
        return
    from rich.progress import BarColumn, Progress, TimeElapsedColumn

    done_so_far = f"{{task.completed:,.0f}} {unit}{{task.fields[note]}}"
    columns = (label, BarColumn(), done_so_far, TimeElapsedColumn())
    with Progress(
        *columns,
        console=console(sys.stderr),
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    ) as bar:
        task = bar.add_task(label, total=None, note="")
        yield lambda done, total, note="": bar.update(task, completed=done, total=total, note=note)


@contextmanager
def estimate_offered() -> Iterator[None]:
    """Says so once, if the block runs for long. A search leaves the timer's thread free to."""
    message = "Still searching. For a quick estimate, give `tictactoe search` the same board."
    timer = Timer(_SECONDS_BEFORE_OFFER, tell, [message])
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
