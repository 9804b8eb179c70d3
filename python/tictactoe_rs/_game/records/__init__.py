"""Games in files. The content says what format a file is in, and the suffix what to write."""

import io
import os
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple

from ..._io import InputError, decoded, harmless
from ..._native import Board
from . import move_string, own, psq, sgf
from .record import Record, Transcript, empty_board, replayed
from .record import RecordError as RecordError
from .sgf_merge import SgfGame
from .sgf_syntax import GAME_START, sections

LARGEST_FILE = 1 << 20
_FORMATS = {".json": own, ".sgf": sgf, ".psq": psq}


class Source(NamedTuple):
    """Where a game was loaded from. `sgf` is the whole file, if it is in that format."""

    path: str | None
    number: int
    sgf: bytes | None


def load(
    stream: BinaryIO, path: str | None, start: Board | None, number: int | None, until: int | None
) -> tuple[Record, Source]:
    """With no `path`, the stream is standard input."""
    try:
        text = _text(data := _limited(stream))
        stated = _read(text, Path(path or "").suffix.lower(), start, number)
        if start is not None and (board := stated.start) != start:
            raise RecordError(
                f"it states its own start, on {board.width}x{board.height} with k={board.k}, "
                "and the one given differs"
            )
        kept = data if _format(text) == ".sgf" else None
        return replayed(stated, until), Source(path and os.path.realpath(path), number or 1, kept)
    except InputError as error:
        raise RecordError(harmless(f"{path or 'standard input'}: {error}")) from None


def is_record(path: Path) -> bool:
    """Whether the file holds a game in a format that is written here, legal or not."""
    with suppress(InputError):
        return bool(_read(_text(_bytes(path)), "", None, 1))
    return False


def merges_into(path: str | os.PathLike[str]) -> bool:
    """Whether a game that came from this file is saved into it, and not over it."""
    with suppress(InputError, FileNotFoundError):
        return Path(path).suffix.lower() == _format(_text(_bytes(path))) == ".sgf"
    return False


def _bytes(path: str | os.PathLike[str]) -> bytes:
    with Path(path).open("rb") as file:
        return _limited(file)


def _limited(stream: BinaryIO) -> bytes:
    if len(data := stream.read(LARGEST_FILE + 1)) > LARGEST_FILE:
        raise RecordError(f"it is over {LARGEST_FILE >> 20} MiB, the limit for a record")
    return data


def _text(data: bytes) -> str:
    return "".join(
        section.decode(charset) if charset else decoded(io.BytesIO(section)).read()
        for section, charset in sections(data)
    )


def _format(text: str) -> str | None:
    opening = text.lstrip()[:9].lower()
    if opening.startswith("{"):
        return ".json"
    return ".psq" if opening == "piskvorky" else ".sgf" if GAME_START.search(text) else None


def _read(text: str, suffix: str, start: Board | None, number: int | None) -> Transcript:
    if not text.strip():
        raise RecordError("it is empty")
    suffix = _format(text) or suffix
    if suffix == ".sgf":
        return sgf.read(text, number)
    if number not in (None, 1):
        raise RecordError(f"it holds one game, so it has no game {number}")
    if suffix == ".json":
        return own.read(text)
    return psq.read(text) if suffix == ".psq" else move_string.read(text, start)


def encoded(record: Record, path: str | os.PathLike[str], number: int | None) -> bytes:
    """What to write to `path`. `number` is the game's place there, if it was loaded from there."""
    suffix, name = Path(path).suffix.lower(), harmless(os.fspath(path))
    if suffix not in _FORMATS:
        raise RecordError(f"{name}: a game's file must end in .json, .sgf or .psq")
    try:
        data = _written(record, suffix)
    except RecordError as error:
        raise RecordError(f"{name}: {error}") from None
    if not (number and merges_into(path)):
        return data
    with suppress(RecordError, UnicodeError):
        return merged(SgfGame(_bytes(path), number, record), record)
    raise RecordError(f"{name}: the game cannot be added to what this file holds; use another name")


def merged(game: SgfGame, record: Record) -> bytes:
    """The whole file of `game`, whose main line is `record`."""
    _written(record, ".sgf")
    if lost := _what_is_lost(record, data := game.encoded(record), ".sgf", game.number):
        raise RecordError(f"the SGF file cannot hold {lost}")
    return data


def _written(record: Record, suffix: str) -> bytes:
    data: bytes = _FORMATS[suffix].write(record).encode(errors="replace")
    if lost := _what_is_lost(record, data, suffix, None):
        raise RecordError(f"{suffix} cannot hold {lost}; save the game as .json")
    return data


def _what_is_lost(record: Record, data: bytes, suffix: str, number: int | None) -> str | None:
    """Reads the file back, so that no format can drop a part of a game in silence."""
    if len(data) > LARGEST_FILE:
        raise RecordError(
            f"the names and comments take the record over {LARGEST_FILE >> 20} MiB, the limit"
        )
    start = record.start
    if suffix != ".json" and start.k != empty_board(start.width, start.height).k:
        return f"{start.k} in a row on {start.width}x{start.height}"
    if suffix == ".psq" and any(start):
        return "a start with marks on the board"
    try:
        kept = replayed(_read(_text(data), suffix, None, number))
    except RecordError:
        return "these names"
    if (kept[:2], kept.x or "", kept.o or "") != (record[:2], record.x or "", record.o or ""):
        return "these names"
    return "this result" if kept.result != record.result else None
