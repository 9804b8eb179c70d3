"""Telling the formats apart, by what the file holds and not by its name."""

import json
import re
from collections.abc import Iterator
from functools import partial
from itertools import chain
from typing import TextIO

from . import read_csv, read_json
from .advice import MoveFileError
from .records import MAX_RECORD_BYTES, MoveFile, size_in_bytes
from .values import Options

# Enough for a title, a header and some rows.
_HEAD_LINES = 200
_JSON_START = re.compile(r"\{|\[\s*([{\[\]\"]|null\b|-?\d+\s*,|$)")
# Such as `[0, 1, 0, ...];4`.
_CSV_ROW = re.compile(r"\[[^{]{0,4096}?\] ?[;\t|][^\]]*$")


def open_table(stream: TextIO, options: Options) -> MoveFile:
    # A line is cut off just past the limit, so that none can fill the memory.
    lines = _unwrapped(iter(partial(stream.readline, MAX_RECORD_BYTES + 3), ""))
    head, size = [], 0
    for line in lines:
        head.append(line)
        size += len(line)
        if len(head) == _HEAD_LINES or size > 2 * MAX_RECORD_BYTES:
            break
    filled = [line.strip() for line in head if line.strip()]
    if not filled:
        raise MoveFileError(
            "the file is empty"
            if len(head) < _HEAD_LINES
            else "the file starts with nothing but blank lines"
        )
    whole = chain(head, lines)
    if not _JSON_START.match("".join(filled[:2])) or _CSV_ROW.match(filled[0][:8192]):
        try:
            return read_csv.read(head, lines, options)
        except MoveFileError:
            # It may be JSON Lines whose first line is broken.
            if not any(line.startswith('{"') for line in head):
                raise
    elif not _is_json_lines(filled):
        return read_json.read(read_json.document_values(whole), "json", options)
    return read_json.read(read_json.line_values(whole), "jsonl", options)


def _is_json_lines(lines: list[str]) -> bool:
    """Whether the first line is a whole value, or a broken one among lines that are."""
    if _is_json(lines[0]):
        is_short = size_in_bytes(lines[0]) <= MAX_RECORD_BYTES
        return is_short and (len(lines) > 1 or lines[0].startswith("{"))
    if lines[0].startswith("["):
        return False
    # In a document, a line that is a whole object is the last before a closing bracket.
    whole = [place for place, line in enumerate(lines[:9]) if line[0] == "{" and _is_json(line)]
    return any("".join(lines[place + 1 : place + 2])[:1] in ("{", "") for place in whole)


def _is_json(line: str) -> bool:
    try:
        json.loads(line)
    except (ValueError, RecursionError):
        return False
    return True


def _unwrapped(lines: Iterator[str]) -> Iterator[str]:
    """Blanks an opening comment, or a Markdown fence around the whole. Line numbers stay."""
    first = next(lines, "")
    if re.fullmatch(r"```\w*\s*", first):
        return chain(["\n"], ("\n" if line.strip() == "```" else line for line in lines))
    is_comment = first.startswith("//") and first.endswith("\n")
    return chain(["\n" if is_comment else first], lines)
