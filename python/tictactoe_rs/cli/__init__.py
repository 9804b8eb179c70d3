"""The `tictactoe` command. `main` is its one public name."""

import errno
import io
import os
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress

from .._native import ArgumentError, BoardError, IllegalMoveError, SearchTimeout
from .output import BAD_INPUT, FAILED, OUT_OF_TIME, UNPROVEN, InputError, tell
from .parser import parse

__all__ = ["main"]

# What a shell reports for a program that SIGINT or SIGPIPE ended.
_INTERRUPTED, _PIPE_CLOSED = 130, 141


def main(argv: Sequence[str] | None = None) -> int:
    """Runs the command with these arguments, and returns its exit status."""
    return guarded(lambda: _run(sys.argv[1:] if argv is None else argv))


def _run(argv: Sequence[str]) -> int | None:
    arguments = parse(argv)
    status: int | None = arguments.run(arguments)
    return status


def guarded(program: Callable[[], int | None]) -> int:
    """Runs a program, and turns whatever it raises into one line and an exit status."""
    _prepare_streams()
    _forget_empty_terminal_size()
    try:
        try:
            return program() or 0
        finally:
            sys.stdout.flush()
    except (InputError, ArgumentError, BoardError, IllegalMoveError) as error:
        tell(f"tictactoe: {error}")
        return BAD_INPUT
    except SearchTimeout:
        tell(f"tictactoe: {OUT_OF_TIME}, or use `tictactoe search` for an estimate")
        return UNPROVEN
    except KeyboardInterrupt:
        tell("")
        return _INTERRUPTED
    except OSError as error:
        return _report_os_error(error)
    except MemoryError:
        tell("tictactoe: out of memory")
        return FAILED
    except SystemExit:
        raise
    except BaseException as error:
        # A panic in Rust is no Exception. Python's own status, 1, would read as a verdict.
        if sys.flags.dev_mode:
            sys.excepthook(type(error), error, error.__traceback__)
        tell(f"tictactoe: internal error, please report it: {type(error).__name__}: {error}")
        return FAILED


def _report_os_error(error: OSError) -> int:
    # Python flushes once more as it exits, which would fail again, and loudly.
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    # On Windows, writing to a closed pipe can be EINVAL. So is a bad file name, but that is named.
    is_windows_pipe = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    if isinstance(error, BrokenPipeError) or is_windows_pipe:
        return _PIPE_CLOSED
    where = f"{error.filename}: " if error.filename else ""
    tell(f"tictactoe: {where}{error.strerror or error}")
    return FAILED if error.errno == errno.ENOMEM else BAD_INPUT


def _forget_empty_terminal_size() -> None:
    """Some shells and CI runners set COLUMNS=0 for "unknown". rich would draw nothing."""
    for name in ("COLUMNS", "LINES"):
        if not os.environ.get(name, "1").strip("0"):
            del os.environ[name]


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
