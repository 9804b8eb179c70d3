"""Saying what to install when an optional dependency is missing."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def needs(package: str, *, module: str, extra: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f"{module} needs {package}: run `pip install {package}`, "
            f"or install tictactoe-rs with its [{extra}] extra",
            name=error.name,
        ) from error
