"""The `tictactoe` command. `main` is its one public name."""

import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress

from .._native import BoardError, IllegalMoveError, SearchTimeout
from .output import BAD_INPUT, OUT_OF_TIME, UNPROVEN, InputError, tell
from .parser import parse

__all__ = ["main"]

# What a shell reports for a program that SIGINT or SIGPIPE ended.
_INTERRUPTED, _PIPE_CLOSED = 130, 141


def main(argv: Sequence[str] | None = None) -> int:
    """Runs the command with these arguments, and returns its exit status."""
    _prepare_streams()
    try:
        try:
            arguments = parse(sys.argv[1:] if argv is None else argv)
            return int(arguments.run(arguments) or 0)
        finally:
            sys.stdout.flush()
    except (InputError, BoardError, IllegalMoveError) as error:
        tell(f"tictactoe: {error}")
        return BAD_INPUT
    except SearchTimeout:
        tell(f"tictactoe: {OUT_OF_TIME}")
        return UNPROVEN
    except KeyboardInterrupt:
        tell("")
        return _INTERRUPTED
    except OSError as error:
        # Python flushes once more as it exits, which would fail again, and loudly.
        with suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return _PIPE_CLOSED
        tell(
            f"tictactoe: {f'{error.filename}: ' if error.filename else ''}{error.strerror or error}"
        )
        return BAD_INPUT


def _prepare_streams() -> None:
    """Neither a closed stream nor a character outside its encoding may cause a traceback."""
    for name, mode, errors in [
        ("stdin", "r", "replace"),
        ("stdout", "w", "backslashreplace"),
        ("stderr", "w", "backslashreplace"),
    ]:
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: PTH123, SIM115
        elif isinstance(stream, io.TextIOWrapper) and stream.errors != errors:
            stream.reconfigure(errors=errors)
