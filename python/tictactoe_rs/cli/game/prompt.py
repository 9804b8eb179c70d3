"""Asking the player something. `help` and `quit` work at every prompt."""

import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import TypeVar

from ..draw import show
from ..output import InputError, harmless, quoted

_T = TypeVar("_T")


class Quit(Exception):
    """The player typed `quit`, or the input ended."""


def _line(question: str) -> str:
    if sys.stdin.isatty() and sys.stdout.isatty():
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
            answer = _line(question).replace("\ufeff", "").strip().lower()
        except EOFError:
            print()
            raise Quit from None
        if answer in ("quit", "q", "exit"):
            raise Quit
        if answer in ("help", "?"):
            show(help)
            continue
        try:
            return read(answer)
        except InputError as error:
            show((str(error), "yellow"))


def choose(
    question: str, choices: Mapping[str, _T], help: str, synonyms: Mapping[str, _T] | None = None
) -> _T:
    """One of `choices`, by its name or the start of it. Enter takes the one in [brackets]."""
    default = question[question.index("[") + 1 : question.index("]")]

    def read(answer: str) -> _T:
        if synonyms and answer in synonyms:
            return synonyms[answer]
        names = [name for name in choices if name.lower().startswith(answer or default.lower())]
        if len(names) != 1:
            raise InputError(
                f"{quoted(answer)} is not a choice. Type {', '.join(choices)}, help or quit."
            )
        return choices[names[0]]

    return ask(question, read, help)
