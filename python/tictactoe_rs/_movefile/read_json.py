"""JSON Lines, which streams, and JSON documents, which are read whole."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any, NamedTuple

from .advice import MoveFileError
from .nested import Found, RecordFinder
from .records import MAX_RECORD_BYTES, NO_FIELDS, MoveFile, Record, size_in_bytes, too_long
from .values import Options

MAX_DOCUMENT_BYTES = 64 << 20
# Python reads deeper values than it can print, so there has to be a limit well short of its own.
_DEEPEST = 100
_TOO_DEEP = f"the JSON is nested over {_DEEPEST} deep"
# If none of this many values holds a record, the file is wrong and not the rows.
_VALUES_TO_FIND_RECORDS = 1000
_LOOK_AHEAD = 50
_NOT_SPACE = re.compile(r"\S|\Z")


class _Value(NamedTuple):
    """With a `problem`, `value` is the text that it came from."""

    line: int
    value: Any
    problem: str | None = None
    is_long: bool = False


def _reason(error: Exception) -> str:
    if isinstance(error, json.JSONDecodeError):
        return f"not valid JSON ({error.msg.lower()})"
    return _TOO_DEEP if isinstance(error, RecursionError) else "a number is too long"


def _checked(line: int, value: Any, text: str) -> _Value:
    level = [value] if len(text) > 2 * _DEEPEST and isinstance(value, dict | list) else []
    for _ in range(_DEEPEST + 1):
        if not level:
            return _Value(line, value, None, size_in_bytes(text) > MAX_RECORD_BYTES)
        inside = (each.values() if isinstance(each, dict) else each for each in level)
        level = [inner for values in inside for inner in values if isinstance(inner, dict | list)]
    return _Value(line, text, _TOO_DEEP)


def line_values(lines: Iterable[str]) -> Iterator[_Value]:
    for number, line in enumerate(lines, 1):
        if size_in_bytes(line := line.rstrip("\r\n")) > MAX_RECORD_BYTES:
            raise too_long(number)
        if text := line.lstrip("\ufeff").strip().removesuffix(","):
            try:
                yield _checked(number, json.loads(text), line)
            except (ValueError, RecursionError) as error:
                yield _Value(number, line, _reason(error))


def document_values(pieces: Iterable[str]) -> Iterator[_Value]:
    """Each value at the top, but for an array each element, so as to know its line."""
    kept, size = [], 0
    for piece in pieces:
        kept.append(piece)
        if (size := size + size_in_bytes(piece)) > MAX_DOCUMENT_BYTES:
            raise MoveFileError(
                "the JSON is over 64 MiB, which is the most; use JSON Lines, which streams"
            )
    text, kept = "".join(kept), []
    decoder, line, start, end = json.JSONDecoder(), 1, 0, 0
    is_in_array = follows_value = False
    while (token := _NOT_SPACE.search(text, end)) and (token[0] or is_in_array):
        line += text.count("\n", start, token.start())
        start, end = token.span()
        if token[0] == ("]" if is_in_array else "["):
            is_in_array, follows_value = not is_in_array, False
        elif follows_value and token[0] == ",":
            follows_value = False
        elif follows_value and is_in_array:
            raise MoveFileError(f"line {line}: not valid JSON (expecting ',' or ']')")
        else:
            try:
                value, end = decoder.raw_decode(text, start)
            except (ValueError, RecursionError) as error:
                line = getattr(error, "lineno", line)
                raise MoveFileError(f"line {line}: {_reason(error)}") from None
            follows_value = True
            yield _checked(line, value, text[start:end])


def read(values: Iterator[_Value], kind: str, options: Options) -> MoveFile:
    finder = RecordFinder(options)
    first = list(islice(values, _VALUES_TO_FIND_RECORDS))
    if first and all(map(_is_row, first)):
        return MoveFile(_rows(first, values, finder), kind, finder.remarks, finder.columns)
    # Looking ahead also settles what each column holds.
    hits = (True for each in first if finder.records(each.value, {}))
    if first and not list(islice(hits, _LOOK_AHEAD)):
        line, _, problem, _ = first[0]
        raise finder.complaint() or MoveFileError(
            f"line {line}: {problem or 'no record was found'}; "
            "give one object a line, or an array of objects"
        )
    return MoveFile(_records(chain(first, values), finder), kind, finder.remarks, finder.columns)


def _is_row(each: _Value) -> bool:
    return isinstance(each.value, list) and not any(isinstance(cell, dict) for cell in each.value)


def _rows(first: list[_Value], rest: Iterator[_Value], finder: RecordFinder) -> Iterator[Record]:
    """Values that are lists, as the rows of a table."""
    has_header, read = finder.table([each.value for each in first])
    for line, value, problem, _ in chain(first[has_header:], rest):
        if isinstance(value, list):
            yield line, *read(value)
        else:
            yield line, value, NO_FIELDS, problem or "the row is not a list, as the others are"


def _records(values: Iterator[_Value], finder: RecordFinder) -> Iterator[Record]:
    for line, value, problem, is_long in values:
        found: list[Found] = [(value, NO_FIELDS, problem)] if problem else finder.records(value, {})
        if len(found) > 1:
            for number, each in enumerate(found, 1):
                yield f"record {number}" + (f" from line {line}" if line > 1 else ""), *each
        elif is_long:
            raise too_long(line)
        else:
            yield line, *(found[0] if found else finder.stray(value, {}))
