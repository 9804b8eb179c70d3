"""Writing each row back with its verdict, to a file that appears only when it is whole."""

import csv
import json
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any, TextIO

from .._io import defused, written_whole
from .advice import MoveFileError
from .names import as_dict, distinct
from .records import MoveFile
from .source import Source

_ADDED = ("verdict", "best_moves", "problem")
_KINDS = {".csv": "csv", ".tsv": "csv", ".jsonl": "jsonl", ".ndjson": "jsonl", ".json": "json"}
_NOT_JSON = {"NaN": None, "Infinity": "Infinity", "-Infinity": "-Infinity"}

Added = tuple[str, list[int], str | None]
Write = Callable[[Any, Added], object]


@contextmanager
def writer(path: Path, table: MoveFile, source: Source) -> Iterator[Write]:
    """Yields `write(row, added)`. A known suffix chooses the format; else it is the input's."""
    suffix = path.suffix.lower()
    if suffix in (".xlsx", ".xls", ".ods", ".parquet", ".gz", ".zip"):
        raise MoveFileError(f"cannot write {suffix}", f"give `out=` one of {', '.join(_KINDS)}")
    if str(path) == "-" or (path.exists() and not path.is_file()):
        raise MoveFileError(f"{path} is not a file", "give `out=` the name of one")
    if path.exists() and source.is_file(path.stat()):
        raise MoveFileError(f"{path} is the input file", "give `out=` another name")
    kind = _KINDS.get(suffix, table.kind)
    delimiter = table.delimiter
    if suffix == ".tsv":
        delimiter = "\t"
    elif delimiter == " " or (suffix == ".csv" and delimiter == "\t"):
        delimiter = ","
    with written_whole(path) as out:
        if kind != "csv":
            yield from _to_json(out, table.header, is_array=kind == "json")
            return
        with TemporaryFile("w+", encoding="utf-8", errors="backslashreplace", newline="") as body:
            write_row = _csv_writer(body, delimiter)
            if table.header is not None:
                yield _csv_to_csv(write_row, table.header)
            else:
                yield from _json_to_csv(write_row)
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


def _to_json(out: TextIO, header: list[str] | None, *, is_array: bool) -> Iterator[Write]:
    names, before = header and distinct(header), "\n"

    def write(row: Any, added: Added) -> None:
        nonlocal before
        fields = as_dict(row, names)
        text = _json(fields | dict(zip(distinct(_ADDED, fields), added, strict=True)))
        out.write(before + text if is_array else text + "\n")
        before = ",\n"

    out.write("[" if is_array else "")
    yield write
    out.write("\n]\n" if is_array else "")


def _csv_writer(out: IO[str], delimiter: str) -> Callable[[list[Any]], object]:
    rows = csv.writer(out, delimiter=delimiter)

    def text(cell: Any) -> str:
        if isinstance(cell, str):
            return cell
        return "" if cell is None else json.dumps(cell, ensure_ascii=False)

    return lambda cells: rows.writerow([defused(text(cell)) for cell in cells])


def _csv_to_csv(write_row: Callable[[list[Any]], object], header: list[str]) -> Write:
    write_row([*header, *distinct(_ADDED, header)])
    width = len(header)

    def write(row: Any, added: Added) -> None:
        verdict, best, problem = added
        write_row([*row[:width], verdict, " ".join(map(str, best)), problem, *row[width:]])

    return write


def _json_to_csv(write_row: Callable[[list[Any]], object]) -> Iterator[Write]:
    """The header needs every row's keys, so the rows wait on disk until the end."""
    names: dict[str, None] = {}
    with TemporaryFile("w+", encoding="ascii") as waiting:

        def write(row: Any, added: Added) -> None:
            fields = as_dict(row, None)
            names.update(dict.fromkeys(fields))
            print(json.dumps([fields, added]), file=waiting)

        yield write
        write_in_order = _csv_to_csv(write_row, list(names))
        waiting.seek(0)
        for fields, added in map(json.loads, waiting):
            write_in_order([fields.get(name) for name in names], added)
