"""Asking the player something. `help` and `quit` work at every prompt."""

import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TypeVar

from ..._io import InputError, harmless, quoted
from ..draw import show
from ..output import is_at_terminal

_T = TypeVar("_T")


class Quit(Exception):
    """The player typed `quit`, or the input ended."""


def _line(question: str) -> str:
    if is_at_terminal():
        with suppress(ImportError):
            # Loading it gives `input` the arrow keys.
            import readline  # noqa: F401
        return input(question)
    print(question, end="", flush=True)
    line = sys.stdin.readline()
    if not line:
        raise EOFError
    # No terminal echoes the answer here, and a transcript should read like the screen.
    print(harmless(line.strip()[:40]))
    return line


def ask(question: str, read: Callable[[str], _T], help: str) -> _T:
    """Asks until `read` accepts the answer. Its `InputError` is shown as one line."""
    while True:
        try:
            answer = _line(question).replace("\ufeff", "").strip()
        except EOFError:
            print()
            raise Quit from None
        if answer.lower() in ("quit", "q", "exit"):
            raise Quit
        if answer.lower() in ("help", "?"):
            show(help)
            continue
        try:
            return read(answer)
        except InputError as error:
            show((str(error), "yellow"))


def choose(topic: str, choices: Sequence[str], *, default: str, help: str, **synonyms: str) -> str:
    """One of `choices`, by its name, the start of it, or a synonym. Enter takes the default."""

    def read(answer: str) -> str:
        answer = (answer or default).lower().replace("è", "e")
        for name, words in synonyms.items():
            if answer in words.split():
                return name
        names = [name for name in choices if name.lower().startswith(answer)]
        names = [name for name in names if name.lower() == answer] or names
        if len(names) != 1:
            listed = ", ".join(name for name in choices if name != "quit")
            raise InputError(f"{quoted(answer)} is not a choice. Type {listed}, help or quit.")
        return names[0]

    listed = ", ".join(choices) if len(choices) < 10 else f"{choices[0]} to {choices[-1]}"
    return ask(f"{topic} ({listed}) [{default}]: ", read, help)
