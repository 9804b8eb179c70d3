"""Sorting rows into groups by the values of some columns."""

import json
from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from operator import itemgetter
from typing import Any
from unicodedata import normalize

from .._io import quoted, undefused
from .advice import MoveFileError
from .names import listed, named
from .nested import flattened
from .records import MoveFile, is_blank


def grouper(by: Sequence[str], sample: MoveFile) -> Callable[[Any], Hashable]:
    """What gives a row's key: a string, or a tuple of them. It uses up the sample's records."""
    if not by:
        return lambda row: ""
    if sample.header is not None:
        return itemgetter(*(_place([sample.header], name) for name in by))
    is_nested = any("." in name for name in by)

    def fields(row: Any) -> dict[str, Any]:
        return (flattened(row) | row if is_nested else row) if isinstance(row, dict) else {}

    @lru_cache(maxsize=64)
    def keys(names: tuple[str, ...]) -> list[str | None]:
        return [next((names[place] for place in named(names, name)), None) for name in by]

    def key(row: Any) -> Hashable:
        values = fields(row)
        # A later row that lacks only its group is still graded.
        return tuple("" if name is None else _text(values[name]) for name in keys(tuple(values)))

    headers = list(dict.fromkeys(tuple(fields(row)) for _, row, _, _ in sample.records))
    for name in by if headers else ():
        _place(headers, name)
    return key


def _place(headers: Sequence[Sequence[str]], name: str) -> int:
    for names in headers:
        if places := named(names, name):
            return places[0]
    columns = listed(max(headers, key=len))
    raise MoveFileError(f"no column is named {quoted(name)}; the columns are {columns}")


def _text(value: Any) -> str:
    return value if isinstance(value, str) else "" if is_blank(value) else json.dumps(value)


def label(key: Any) -> str:
    """A group's name. Keys that differ only in outer spaces or in how an accent is stored agree."""
    values = [key] if isinstance(key, str) else key
    parts = [normalize("NFC", undefused(value.strip())) for value in values]
    if len(parts) == 1:
        return parts[0]
    return ", ".join(
        json.dumps(part, ensure_ascii=False) if {*part} & {*',"'} else part for part in parts
    )
