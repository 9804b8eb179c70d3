"""Reading text as people's tools save it, showing it safely, and saving without loss."""

import codecs
import errno
import io
import json
import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

_NOT_TEXT = {
    b"PK\x03\x04": "a workbook or a zip file; save it as CSV",
    b"\xd0\xcf\x11\xe0": "an Excel workbook; save it as CSV",
    b"\x1f\x8b": "compressed with gzip; unpack it, or pipe it from zcat",
    b"PAR1": "a Parquet file; save it as CSV",
}
_FORMULA = re.compile(r"[\t\r]|\s*[-+=@]")
# With a decimal point or comma, separators of thousands, an exponent or a percent sign.
_NUMBER = re.compile(r" *[-+](\d+([.,]\d+)*[.,]?|[.,]\d+)([eE][-+]?\d+)?%? *")


class InputError(ValueError):
    """Bad input. The message is one line that names the cause."""


def harmless(text: str) -> str:
    """`text` on one line, with every control character spelled out."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def quoted(value: object) -> str:
    text = str(value)
    return f"'{harmless(text[:40])}{'...' if len(text) > 40 else ''}'"


def defused(cell: str) -> str:
    """An apostrophe makes a spreadsheet show the text and not run it. A number needs none."""
    return f"'{cell}" if _FORMULA.match(cell) and not _NUMBER.fullmatch(cell) else cell


def undefused(cell: str) -> str:
    is_defused = cell.startswith("'") and not cell.endswith("'") and _FORMULA.match(cell, 1)
    return cell[1:] if is_defused else cell


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    """Excel's plain CSV is in this encoding. It cannot turn a byte into a mark or a digit."""
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("tictactoe_rs.cp1252", _as_windows_1252)


def readable(text: str) -> str:
    """Text that was read with "surrogateescape", as `decoded` would have given it."""
    return text.encode(errors="surrogateescape").decode(errors="tictactoe_rs.cp1252")


def decoded(stream: Any) -> io.TextIOWrapper:
    """A binary stream as text, with its line endings as they are."""
    buffered = stream if hasattr(stream, "peek") else io.BufferedReader(stream)
    start = buffered.peek(4)[:4]
    for magic, what in _NOT_TEXT.items():
        if start.startswith(magic):
            raise InputError(f"the input is {what}")
    encoding = json.detect_encoding(start)
    errors = "tictactoe_rs.cp1252" if encoding.startswith("utf-8") else "replace"
    return io.TextIOWrapper(buffered, encoding, errors, newline="")


class FileKind(NamedTuple):
    """What a command writes, such as "a proof", and how to tell a file that holds one."""

    name: str
    is_in: Callable[[Path], bool]


def check_writable(path: str | os.PathLike[str], kind: FileKind) -> None:
    """Before the work: refuses a file that is read-only or of another kind. An empty one passes."""
    with write_errors(path):
        target = _plain_file(path)
        if target.exists():
            # The superuser may write to any file, so the mode counts too.
            if not (target.stat().st_mode & 0o222 and os.access(target, os.W_OK)):
                raise OSError(errno.EACCES, "it is read-only")
            if target.stat().st_size and not kind.is_in(target):
                raise OSError(errno.EEXIST, f"it exists, and is not {kind.name}; choose a new name")
        _probe(target.parent)


def check_folder(path: Path) -> None:
    """Before the work: makes the folder, and refuses one in which no file can be made."""
    with write_errors(path):
        if path.is_file():
            raise OSError(errno.ENOTDIR, "it is not a folder")
        path.mkdir(parents=True, exist_ok=True)
        _probe(path)


def save_file(
    path: str | os.PathLike[str], chunks: Iterable[bytes], like: Path | None = None
) -> None:
    """After the work: replaces `path` in one step, or else leaves it as it was.

    A link is followed. The file keeps its permissions, or takes those of `like`.
    """
    with write_errors(path), _scratch((target := _plain_file(path)).parent) as scratch:
        with scratch.open("xb") as file:
            if (like or target).exists():
                # A FAT drive has no permissions to set.
                with suppress(PermissionError):
                    scratch.chmod((like or target).stat().st_mode)
            file.writelines(chunks)
            file.flush()
            os.fsync(file.fileno())
        scratch.replace(target)


@contextmanager
def write_errors(path: str | os.PathLike[str]) -> Iterator[None]:
    """Makes an error name the user's file, where it would name a scratch file or none."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, f"cannot write it: {error.strerror}", os.fspath(path)) from None


def _plain_file(path: str | os.PathLike[str]) -> Path:
    target = Path(os.path.realpath(path))
    if target.exists() and not target.is_file():
        raise OSError(errno.EINVAL, "it is not a plain file")
    return target


def _probe(folder: Path) -> None:
    with _scratch(folder) as scratch:
        scratch.touch(exist_ok=False)


@contextmanager
def _scratch(folder: Path) -> Iterator[Path]:
    """Not from `tempfile`: its files are private, and on Windows it retries a locked folder."""
    path = folder / f".tictactoe-{os.urandom(8).hex()}.tmp"
    try:
        yield path
    finally:
        with suppress(OSError):
            path.unlink()
