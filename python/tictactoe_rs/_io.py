"""Reading text as people's tools save it, showing it safely, and saving without loss."""

import codecs
import errno
import io
import json
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TextIO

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


@contextmanager
def written_whole(path: str | os.PathLike[str], encoding: str = "utf-8") -> Iterator[TextIO]:
    """Yields a stream whose text replaces `path` at the end. An error leaves `path` as it was.

    Line endings are written as given. A link is followed, and an old file's permissions are kept.
    """
    target = Path(os.path.realpath(path))
    try:
        if target.exists() and not target.is_file():
            raise OSError(errno.EINVAL, "it is not a plain file")
        scratch = TemporaryDirectory(prefix=".tictactoe-", dir=target.parent)
    except OSError as error:
        # The error would otherwise name the scratch folder.
        raise OSError(error.errno, f"cannot write it: {error.strerror}", os.fspath(path)) from None
    with scratch:
        draft = Path(scratch.name, "draft")
        with draft.open("w", encoding=encoding, errors="backslashreplace", newline="") as out:
            yield out
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
