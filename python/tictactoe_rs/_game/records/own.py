"""Our own format, which holds any game: a JSON object with a version."""

import json
from collections.abc import Mapping
from typing import Any

from ..._io import quoted
from ..._native import Board, BoardError
from .record import Record, RecordError, Transcript, Wanted, check_only_game

_FORMAT = "tictactoe-rs game"
# A release that knows only freestyle reads version 1, and so refuses a game that it would misjudge.
_FREESTYLE_VERSION, _VERSION = 1, 2
_TEXTS = "x", "o", "result", "reason"


def to_dict(record: Record) -> dict[str, Any]:
    return {
        "format": _FORMAT,
        "version": _FREESTYLE_VERSION if record.start.rule == "freestyle" else _VERSION,
        "start": record.start.notation,
        "moves": list(record.moves),
        **{name: getattr(record, name) for name in _TEXTS},
        **({"opening": record.opening} if record.opening else {}),
    }


def from_dict(data: object, rule: str | None = None) -> Transcript:
    if not isinstance(data, Mapping):
        raise RecordError(f"a saved game is a JSON object, not {type(data).__name__}")
    if data.get("format", _FORMAT) != _FORMAT:
        raise RecordError(f"its format is {quoted(data['format'])}, not '{_FORMAT}'")
    version = _field(data, "version", int, "a whole number")
    if version not in (_FREESTYLE_VERSION, _VERSION):
        raise RecordError(
            f"it is in version {quoted(version)} of the format, and this tictactoe-rs reads "
            f"up to version {_VERSION}; upgrade it"
        )
    try:
        start = Board(_field(data, "start", str, "a board's notation"), rule=rule)
    except BoardError as error:
        raise RecordError(f"start: {error}") from None
    moves = [
        (None, tuple(move) if isinstance(move, list) else move)
        for move in _field(data, "moves", list | tuple, "a list")
    ]
    x, o, result, reason = (_field(data, name, str | None, "text or null") for name in _TEXTS)
    if result not in ("X", "O", "draw", None):
        raise RecordError(f"result must be X, O, draw or null, not {quoted(result)}")
    opening = _field(data, "opening", int | None, "a whole number") or 0
    if not 0 <= opening <= len(moves):
        raise RecordError(f"opening must be from 0 to {len(moves)} moves, not {quoted(opening)}")
    return Transcript(start, moves, x, o, result, result and reason, opening)


def _field(data: Mapping[str, Any], name: str, kind: Any, described: str) -> Any:
    value = data.get(name)
    if isinstance(value, kind) and not isinstance(value, bool):
        return value
    if name not in data:
        raise RecordError(f"it has no {name}; a saved game has version, start and moves")
    raise RecordError(f"{name} must be {described}, not {type(value).__name__}")


def is_in(text: str) -> bool:
    return text.lstrip().startswith("{")


def read(text: str, wanted: Wanted) -> Transcript:
    check_only_game(wanted.number)
    try:
        data = json.loads(text)
    except json.JSONDecodeError as error:
        raise RecordError(f"line {error.lineno}: bad JSON: {error.msg}") from None
    except (RecursionError, ValueError):
        raise RecordError("the JSON is nested too deeply, or holds an enormous number") from None
    return from_dict(data, wanted.rule)


def write(record: Record) -> str:
    return json.dumps(to_dict(record)) + "\n"
