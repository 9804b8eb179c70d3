"""Finding a model's reply in the object that its API returned."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from .replies import MOVE_KEY

_DEEPEST = 12
_MOVE = re.compile(rf"{MOVE_KEY}|row|col|column", re.IGNORECASE)
_TEXT = re.compile(
    r"content|(\w+_)?text|reply|response|completion|message|output|result|parts|arguments"
)
_NOT_THE_REPLY = re.compile(
    r"error|logprobs|usage|prompt|request|annotations|(reasoning|thinking)\w*"
)


def reply_texts(value: Any) -> dict[str, str] | None:
    """Each text that could be the reply, by its path, such as `.choices[0].message.content`.

    None unless the value is an object, or the JSON of one, that has no field for the move itself.
    """
    if isinstance(value, str) and value.lstrip().startswith(("{", "[")):
        with suppress(ValueError, RecursionError):
            value = json.loads(value)
    if not isinstance(value[0] if isinstance(value, list) and value else value, dict):
        return None
    fields = list(_fields(value, "", "", _DEEPEST))
    if any(_MOVE.fullmatch(key) for _, key, _ in fields):
        return None
    return {
        path: field
        for path, key, field in fields
        if isinstance(field, str) and field.strip() and _TEXT.fullmatch(key)
    }


def _fields(value: Any, path: str, key: str, depth: int) -> Iterator[tuple[str, str, Any]]:
    """Every path, with its last key and its value, but for the prompt and the model's thoughts."""
    yield path, key, value
    if depth and isinstance(value, list):
        for index, item in enumerate(value):
            yield from _fields(item, f"{path}[{index}]", key, depth - 1)
    elif depth and isinstance(value, dict):
        is_thought = value.get("thought") is True or value.get("type") in ("thinking", "reasoning")
        if value.get("role") in (None, "assistant", "model") and not is_thought:
            for name, field in value.items():
                if not _NOT_THE_REPLY.fullmatch(name):
                    yield from _fields(field, f"{path}.{name}", name, depth - 1)
