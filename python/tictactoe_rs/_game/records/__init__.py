"""Games in files. The content says what format a file is in, and the suffix what to write."""

import io
import os
import re
from contextlib import suppress
from pathlib import Path

from ..._io import InputError, decoded, harmless, written_whole
from ..._native import Board
from . import move_string, own, psq, sgf
from .record import Record, empty_board
from .record import RecordError as RecordError
from .sgf_syntax import GAME_START

LARGEST_FILE = 1 << 20
_FORMATS = {".json": own, ".sgf": sgf, ".psq": psq}
_SGF_CHARSET = re.compile(rb"CA\[(?!utf|UTF)([-\w]{1,20})\]")


def load(path: str | os.PathLike[str], start: Board | None, number: int | None) -> Record:
    with Path(path).open("rb") as file:
        data = file.read(LARGEST_FILE + 1)
    try:
        if len(data) > LARGEST_FILE:
            raise RecordError(f"it is over {LARGEST_FILE >> 20} MiB, the limit for a record")
        record = _read(_text(data), Path(path).suffix.lower(), start, number)
        if start is not None and record.start != start:
            board = record.start
            raise RecordError(
                f"it states its own start, on {board.width}x{board.height} with k={board.k}, "
                "and the one given differs"
            )
    except InputError as error:
        raise RecordError(harmless(f"{os.fspath(path)}: {error}")) from None
    return record


def _text(data: bytes) -> str:
    if data.lstrip().startswith(b"(") and (charset := _SGF_CHARSET.search(data)):
        with suppress(LookupError, ValueError):
            return data.decode(charset[1].decode())
    return decoded(io.BytesIO(data)).read()


def _read(text: str, suffix: str, start: Board | None, number: int | None) -> Record:
    opening = text.lstrip()[:9].lower()
    if not opening:
        raise RecordError("it is empty")
    if opening.startswith("{"):
        suffix = ".json"
    elif opening == "piskvorky":
        suffix = ".psq"
    elif GAME_START.search(text):
        suffix = ".sgf"
    if suffix == ".sgf":
        return sgf.read(text, number)
    if number not in (None, 1):
        raise RecordError(f"it holds one game, so it has no game {number}")
    if suffix == ".json":
        return own.read(text)
    return psq.read(text) if suffix == ".psq" else move_string.read(text, start)


def save(record: Record, path: str | os.PathLike[str]) -> None:
    suffix, name = Path(path).suffix.lower(), harmless(os.fspath(path))
    if suffix not in _FORMATS:
        raise RecordError(f"{name}: a game's file must end in .json, .sgf or .psq")
    text = _FORMATS[suffix].write(record)
    if lost := _what_is_lost(record, text, suffix):
        raise RecordError(f"{name}: {suffix} cannot hold {lost}; save the game as .json")
    with written_whole(path) as file:
        file.write(text)


def _what_is_lost(record: Record, text: str, suffix: str) -> str | None:
    """Reads the text back, so that no format can drop a part of a game in silence."""
    data = text.encode(errors="replace")
    if len(data) > LARGEST_FILE:
        raise RecordError(f"the names take the record over {LARGEST_FILE >> 20} MiB, the limit")
    start = record.start
    if suffix != ".json" and start.k != empty_board(start.width, start.height).k:
        return f"{start.k} in a row on {start.width}x{start.height}"
    if suffix == ".psq" and any(start):
        return "a start with marks on the board"
    try:
        kept = _FORMATS[suffix].read(data.decode())
    except RecordError:
        return "these names"
    if (kept.moves, kept.x or "", kept.o or "") != (record.moves, record.x or "", record.o or ""):
        return "these names"
    return "this result" if kept.result != record.result else None
