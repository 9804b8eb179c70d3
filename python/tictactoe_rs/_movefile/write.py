"""Writing each row back with its verdict, to a file that appears only when it is whole."""

import csv
import json
import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any

from .._io import defused, written_whole
from .advice import MoveFileError
from .names import as_dict, distinct
from .records import MoveFile
from .source import Source

_ADDED = ("verdict", "best_moves", "problem")
_KINDS = {".csv": "csv", ".tsv": "csv", ".jsonl": "jsonl", ".ndjson": "jsonl", ".json": "json"}
_NOT_JSON = {"NaN": None, "Infinity": "Infinity", "-Infinity": "-Infinity"}

# A row as it was read, and the values of the added columns.
GradedRow = tuple[Any, tuple[str, tuple[int, ...], str | None]]


def write(path: Path, rows: Iterable[GradedRow], table: MoveFile, source: Source) -> None:
    """A known suffix chooses the format; else it is the input's."""
    suffix = path.suffix.lower()
    if suffix in (".xlsx", ".xls", ".ods", ".parquet", ".gz", ".zip"):
        raise MoveFileError(f"cannot write {suffix}", f"give `out=` one of {', '.join(_KINDS)}")
    if str(path) == "-" or (path.exists() and not path.is_file()):
        raise MoveFileError(f"{path} is not a file", "give `out=` the name of one")
    if source.is_at(path):
        raise MoveFileError(f"{path} is the input file", "give `out=` another name")
    kind, delimiter = _KINDS.get(suffix, table.kind), table.delimiter
    if suffix == ".tsv":
        delimiter = "\t"
    elif delimiter == " " or (suffix == ".csv" and delimiter == "\t"):
        delimiter = ","
    with written_whole(path) as out:
        if kind != "csv":
            return _write_json(out, rows, table.header, is_array=kind == "json")
        with TemporaryFile("w+", encoding="utf-8", errors="backslashreplace", newline="") as body:
            lines = _keyed_lines(rows) if table.header is None else _lines(rows, table.header)
            csv.writer(body, delimiter=delimiter).writerows(map(_cell, line) for line in lines)
            # Excel takes a file without a byte order mark for a legacy encoding. Whether the input
            # was in one is known only now.
            out.write("" if source.is_plain_utf8 else "\ufeff")
            body.seek(0)
            shutil.copyfileobj(body, out)


def _json(value: Any) -> str:
    """Python reads and writes NaN and the infinities, but JSON has neither."""
    try:
        return json.dumps(value, ensure_ascii=False, allow_nan=False)
    except ValueError:
        return _json(json.loads(json.dumps(value), parse_constant=_NOT_JSON.get))


def _write_json(
    out: IO[str], rows: Iterable[GradedRow], header: list[str] | None, *, is_array: bool
) -> None:
    names = header and distinct(header)
    out.write("[" if is_array else "")
    for number, (row, added) in enumerate(rows):
        fields = as_dict(row, names)
        text = _json(fields | dict(zip(distinct(_ADDED, fields), added, strict=True)))
        out.write(f"{',' * bool(number)}\n{text}" if is_array else f"{text}\n")
    out.write("\n]\n" if is_array else "")


def _cell(value: Any) -> str:
    if isinstance(value, str):
        return defused(value)
    return "" if value is None else defused(json.dumps(value, ensure_ascii=False))


def _lines(rows: Iterable[GradedRow], header: list[str]) -> Iterator[list[Any]]:
    yield [*header, *distinct(_ADDED, header)]
    width = len(header)
    for row, (verdict, best, problem) in rows:
        yield [*row[:width], verdict, " ".join(map(str, best)), problem, *row[width:]]


def _keyed_lines(rows: Iterable[GradedRow]) -> Iterator[list[Any]]:
    """The header needs every row's keys, so the rows wait on disk until the end."""
    names: dict[str, None] = {}
    with TemporaryFile("w+", encoding="ascii") as waiting:
        for row, added in rows:
            names.update(dict.fromkeys(fields := as_dict(row, None)))
            print(json.dumps([fields, added]), file=waiting)
        waiting.seek(0)
        kept = ((list(map(fields.get, names)), added) for fields, added in map(json.loads, waiting))
        yield from _lines(kept, list(names))
