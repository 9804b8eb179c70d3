"""Games in files. The content says what format a file is in, and the suffix what to write."""

import io
import os
import re
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple

from ..._io import InputError, decoded, harmless
from ..._native import Board
from . import move_string, own, playok, psq, rif, sgf
from .record import Record, Transcript, empty_board, replayed
from .record import RecordError as RecordError
from .sgf_merge import SgfGame
from .sgf_syntax import GAME_START, sections

LARGEST_FILE = 1 << 20
LARGEST_DATABASE = 256 << 20
_FENCE = re.compile(r"(?<![^\r\n])[ \t]*+```[^\r\n]*")
_FORMATS = {".json": own, ".sgf": sgf, ".psq": psq}


class Wanted(NamedTuple):
    """What the user says of a record: `Game.load`'s keywords."""

    start: Board | None = None
    number: int | None = None
    until: int | None = None
    rule: str | None = None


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
            kept = data if _format(text) == ".sgf" else None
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
            if _format(text := _text(_bytes(path))) in _FORMATS:
                return bool(_read(text, "", Wanted(number=1, rule=rule)))
    return False


def merges_into(path: str | os.PathLike[str]) -> bool:
    """Whether a game that came from this file is saved into it, and not over it."""
    with suppress(InputError, FileNotFoundError):
        return Path(path).suffix.lower() == _format(_text(_bytes(path))) == ".sgf"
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


def _format(text: str) -> str | None:
    opening = text.lstrip()[:9].lower()
    if opening.startswith("{"):
        return ".json"
    return ".psq" if opening == "piskvorky" else ".sgf" if GAME_START.search(text) else None


def _unfenced(text: str) -> str:
    """The inside of a Markdown code block, with its lines where they were."""
    before, *parts = _FENCE.split(text)
    if len(parts) > 2:
        raise RecordError("it has several Markdown code blocks; keep only the game's")
    return "\n" * before.count("\n") + parts[0] if parts else text


def _read(text: str, suffix: str, wanted: Wanted) -> Transcript:
    start, number, _, rule = wanted
    text = text if _format(text) else _unfenced(text)
    if not text.strip():
        raise RecordError("it is empty")
    if not (stated := _format(text)) and playok.TAG.search(text):
        return playok.read(text, start, number, rule)
    if (suffix := stated or suffix) == ".sgf":
        return sgf.read(text, number, rule)
    if number not in (None, 1):
        raise RecordError(f"it holds one game, so it has no game {number}")
    if suffix == ".json":
        return own.read(text, rule)
    return psq.read(text, rule) if suffix == ".psq" else move_string.read(text, start, rule)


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
        kept = replayed(_read(_text(data), suffix, Wanted(number=number)))
    except RecordError:
        return "these names"
    if (kept[:2], kept.x or "", kept.o or "") != (record[:2], record.x or "", record.o or ""):
        return "these names"
    return "this result" if kept.result != record.result else None
