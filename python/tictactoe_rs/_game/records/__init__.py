"""Games in files. The content says what format a file is in, and the suffix what to write."""

import io
import os
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple

from ..._io import InputError, decoded, harmless
from ..._native import Board
from . import move_string, own, playok, psq, rif, sgf
from .record import Record, Transcript, empty_board, replayed
from .record import RecordError as RecordError
from .record import Wanted as Wanted
from .sgf_merge import SgfGame
from .sgf_syntax import sections

LARGEST_FILE = 1 << 20
LARGEST_DATABASE = 256 << 20
_FENCE = re.compile(r"(?<![^\r\n])[ \t]*+```[^\r\n]*")


class _Format(NamedTuple):
    """One that is only read has no suffix and no `write`."""

    is_in: Callable[[str], bool]
    read: Callable[[str, Wanted], Transcript]
    suffix: str | None = None
    write: Callable[[Record], str] | None = None


# The first that fits the text reads it. Any other text is a move string.
_FORMATS = [
    _Format(own.is_in, own.read, ".json", own.write),
    _Format(psq.is_in, psq.read, ".psq", psq.write),
    _Format(sgf.is_in, sgf.read, ".sgf", sgf.write),
    _Format(playok.is_in, playok.read),
]
_WRITERS = {each.suffix: each.write for each in _FORMATS if each.suffix and each.write}


class Source(NamedTuple):
    """Where a game was loaded from. `sgf` is the whole file, if it is in that format."""

    path: str | None
    number: int
    sgf: bytes | None


def load(stream: BinaryIO, path: str | None, wanted: Wanted) -> tuple[Record, Source]:
    """With no `path`, the stream is standard input."""
    start, number, until, _ = wanted = _agreed(wanted)
    try:
        data, kept = stream.read(LARGEST_FILE + 1), None
        if rif.is_xml(data):
            data = _limited(data + stream.read(LARGEST_DATABASE), LARGEST_DATABASE, "a database")
            stated = rif.read(data, number, wanted.rule)
        else:
            text = _text(_limited(data))
            stated = _read(text, Path(path or "").suffix.lower(), wanted)
            kept = data if _suffix_for(text) == ".sgf" else None
        if start is not None and _position(board := stated.start) != _position(start):
            raise RecordError(
                f"it states its own start, on {board.width}x{board.height} with k={board.k}, "
                "and the one given differs"
            )
        return replayed(stated, until), Source(path and os.path.realpath(path), number or 1, kept)
    except InputError as error:
        raise RecordError(harmless(f"{path or 'standard input'}: {error}")) from None


def _agreed(wanted: Wanted) -> Wanted:
    """The start gets the rule, or gives it. A freestyle start says only where the game begins."""
    start, rule = wanted.start, wanted.rule
    if rule is not None:
        rule = Board.empty(5, rule=rule).rule
        start = None if start is None else Board(start.notation, rule=rule)
    elif start is not None and start.rule != "freestyle":
        rule = start.rule
    return wanted._replace(start=start, rule=rule)


def _position(board: Board) -> object:
    return board.to_rows(), board.turn, board.k


def is_record(path: Path) -> bool:
    """Whether the file holds a game in a format that is written here, legal or not."""
    # A game that loads only with a rule counts too.
    for rule in (None, "freestyle"):
        with suppress(InputError):
            if _suffix_for(text := _text(_bytes(path))):
                return bool(_read(text, "", Wanted(number=1, rule=rule)))
    return False


def merges_into(path: str | os.PathLike[str]) -> bool:
    """Whether a game that came from this file is saved into it, and not over it."""
    with suppress(InputError, FileNotFoundError):
        return Path(path).suffix.lower() == _suffix_for(_text(_bytes(path))) == ".sgf"
    return False


def _bytes(path: str | os.PathLike[str]) -> bytes:
    with Path(path).open("rb") as file:
        return _limited(file.read(LARGEST_FILE + 1))


def _limited(data: bytes, limit: int = LARGEST_FILE, what: str = "a record") -> bytes:
    if len(data) > limit:
        raise RecordError(f"it is over {limit >> 20} MiB, the limit for {what}")
    return data


def _text(data: bytes) -> str:
    return "".join(
        section.decode(charset) if charset else decoded(io.BytesIO(section)).read()
        for section, charset in sections(data)
    )


def _suffix_for(text: str) -> str | None:
    """That of the text's format, if it is one that is written here."""
    return next((each.suffix for each in _FORMATS if each.is_in(text)), None)


def _unfenced(text: str) -> str:
    """The inside of a Markdown code block, with its lines where they were."""
    before, *parts = _FENCE.split(text)
    if len(parts) > 2:
        raise RecordError("it has several Markdown code blocks; keep only the game's")
    return "\n" * before.count("\n") + parts[0] if parts else text


def _read(text: str, suffix: str, wanted: Wanted) -> Transcript:
    text = text if _suffix_for(text) else _unfenced(text)
    if not text.strip():
        raise RecordError("it is empty")
    by_content = (each for each in _FORMATS if each.is_in(text))
    by_suffix = (each for each in _FORMATS if each.suffix == suffix)
    found = next(by_content, None) or next(by_suffix, None)
    return found.read(text, wanted) if found else move_string.read(text, wanted)


def encoded(record: Record, path: str | os.PathLike[str], number: int | None) -> bytes:
    """What to write to `path`. `number` is the game's place there, if it was loaded from there."""
    suffix, name = Path(path).suffix.lower(), harmless(os.fspath(path))
    if suffix not in _WRITERS:
        *others, last = _WRITERS
        raise RecordError(f"{name}: a game's file must end in {', '.join(others)} or {last}")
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
    data = _WRITERS[suffix](record).encode(errors="replace")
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
        kept = replayed(_read(_text(data), suffix, Wanted(number=number)))
    except RecordError:
        return "these names"
    if (kept[:2], kept.x or "", kept.o or "") != (record[:2], record.x or "", record.o or ""):
        return "these names"
    return "this result" if kept.result != record.result else None
