"""Results, messages and progress. rich is loaded only when something is drawn."""

import atexit
import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from typing import TYPE_CHECKING, TextIO

if TYPE_CHECKING:
    from rich.console import Console

CAN_LOSE, BAD_INPUT, UNPROVEN = 1, 2, 3
OUT_OF_TIME = "no exact answer within the time limit; raise --time-limit"


class InputError(Exception):
    """Bad input. The message is one line that names the cause."""


def harmless(text: str) -> str:
    """`text` on one line, with every control character spelled out."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def quoted(value: object) -> str:
    text = str(value)
    return f"'{harmless(text[:40])}{'...' if len(text) > 40 else ''}'"


def tell(message: str) -> None:
    with suppress(OSError):
        print(harmless(message), file=sys.stderr, flush=True)


def print_json(data: object) -> None:
    print(json.dumps(data))


def is_plain(stream: TextIO) -> bool:
    is_unicode = (stream.encoding or "").lower().startswith("utf")
    is_asked = bool(os.environ.get("NO_COLOR")) or os.environ.get("TERM") == "dumb"
    return is_asked or not (is_unicode and stream.isatty())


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


@contextmanager
def progress(label: str, unit: str) -> Iterator[Callable[[int, int | None], None]]:
    """Yields `update(done, total)`, which draws a bar if standard error is a terminal."""
    if not sys.stderr.isatty():
        yield lambda done, total: None
        return
    from rich.progress import BarColumn, Progress, TimeElapsedColumn

    columns = (label, BarColumn(), f"{{task.completed:,.0f}} {unit}", TimeElapsedColumn())
    with Progress(
        *columns,
        console=console(sys.stderr),
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    ) as bar:
        task = bar.add_task(label, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


@contextmanager
def prints_diverted() -> Iterator[None]:
    """Sends what a user's bot prints, even from C or a child process, to standard error."""
    saved = os.dup(1)
    _divert()
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        sys.stdout.flush()
        os.dup2(saved, 1)
        os.close(saved)
        # This runs before any exit handler that the bot registered.
        atexit.register(_divert)


def _divert() -> None:
    with suppress(OSError, ValueError):
        sys.stdout.flush()
        os.dup2(2, 1)
