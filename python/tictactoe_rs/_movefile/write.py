"""Writing each row back with its verdict, to a file that appears only when it is whole."""

import codecs
import csv
import errno
import json
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from io import TextIOWrapper
from itertools import chain
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any

from .._io import FileKind, InputError, check_writable, decoded, defused, save_file, write_errors
from .._native import Board
from .advice import MoveFileError
from .names import as_dict, distinct
from .records import MAX_RECORD_BYTES, MoveFile, is_blank
from .source import Source
from .values import Options

_ADDED = ("verdict", "best_moves", "problem", "move_read")
_KINDS = {".csv": "csv", ".tsv": "csv", ".jsonl": "jsonl", ".ndjson": "jsonl", ".json": "json"}
_SPARE_COLUMNS = 256
_NOT_JSON = {"NaN": None, "Infinity": "Infinity", "-Infinity": "-Infinity"}
# The added columns in a CSV header or in the first JSON record, or an array of no records.
_GRADED = re.compile(
    r'(?:"[^"]*+"|[^"\n])*?\bverdict(_\d+)?[,;\t|]best_moves(_\d+)?[,;\t|]problem'
    r'|\[?\s*\{.*"verdict(_\d+)?": "\w+", "best_moves|\[\s*\]\s*\Z'
)

# A row as it was read, and the values of the added columns.
GradedRow = tuple[Any, tuple[str, tuple[int, ...], str | None, int | None]]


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
    check_writable(path, FileKind("a graded file", _is_graded))
    with _spool(path) as body:
        if kind == "csv":
            lines = _keyed_lines(rows) if table.header is None else _lines(rows, table.header)
            csv.writer(body, delimiter=delimiter).writerows(map(_cell, line) for line in lines)
        else:
            _write_json(body, rows, table.header, is_array=kind == "json")
        body.seek(0)
        # Excel takes a file without a byte order mark for a legacy encoding. Whether the input
        # was in one is known only now.
        mark = codecs.BOM_UTF8 if kind == "csv" and not source.is_plain_utf8 else b""
        save_file(path, chain([mark], (line.encode() for line in body)))


def with_settings(
    rows: Iterable[tuple[GradedRow, Board | None]], table: MoveFile, options: Options
) -> tuple[Iterator[GradedRow], MoveFile]:
    """The rows, with each turn, k and rule that was given, so that they grade the same again.

    A setting fills the blanks of its own column, or else gets a new one.
    """
    rule = None if options.rule == "freestyle" else options.rule
    settings = {"turn": options.turn, "k": options.k, "rule": rule}
    given = {role: value for role, value in settings.items() if value}
    if not given:
        return (row for row, _ in rows), table

    def column(role: str, names: Collection[str]) -> str:
        own = (name for each, name in table.columns if each == role and name in names)
        return next(own, None) or distinct([role], names)[0]

    header = table.header or []
    columns = {role: column(role, header) for role in given}
    added_names = [name for name in columns.values() if name not in header]
    wider = header + added_names

    def stated(row: Any, board: Board | None) -> Any:
        if table.header is None:
            row = dict(as_dict(row, None))
        else:
            row = [*row[: len(header)], *[None] * len(added_names), *row[len(header) :]]
        for role, value in given.items():
            place = column(role, row) if table.header is None else wider.index(columns[role])
            if is_blank(row.get(place) if table.header is None else row[place]):
                row[place] = getattr(board, role, value)
        return row

    stated_rows = ((stated(row, board), added) for (row, added), board in rows)
    return stated_rows, table._replace(header=table.header and wider)


@contextmanager
def _spool(path: Path) -> Iterator[TextIOWrapper]:
    """A file with no name, which not even a kill leaves behind. A full disk is `path`'s error."""
    try:
        with TemporaryFile("w+", encoding="utf-8", errors="backslashreplace", newline="") as file:
            yield file
    except OSError as error:
        if error.filename or error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise
        with write_errors(path):
            raise


def _is_graded(path: Path) -> bool:
    with path.open("rb") as file, suppress(InputError):
        return bool(_GRADED.match(decoded(file).read(2 * MAX_RECORD_BYTES)))
    return False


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
    for row, (verdict, best, *others) in rows:
        yield [*row[:width], verdict, " ".join(map(str, best)), *others, *row[width:]]


def _keyed_lines(rows: Iterable[GradedRow]) -> Iterator[list[Any]]:
    """The header needs every row's keys, so the rows wait on disk until the end.

    If rows keep adding keys, a column for each would make the file grow as the square of the rows.
    Then the commonest get columns, and the rest share one, as JSON.
    """
    keys: Counter[str] = Counter()
    with TemporaryFile("w+", encoding="ascii") as waiting:
        count = 0
        for row, added in rows:
            count += 1
            keys.update((fields := as_dict(row, None)).keys())
            print(json.dumps([fields, added]), file=waiting)
        common = dict(keys.most_common(_SPARE_COLUMNS + 2 * keys.total() // max(count, 1)))
        names = [name for name in keys if name in common]
        others = distinct(["other_fields"], names) * (len(names) < len(keys))

        def cells(fields: dict[str, Any]) -> list[Any]:
            rest = {name: value for name, value in fields.items() if name not in common}
            return [*map(fields.get, names), *[rest or None] * len(others)]

        waiting.seek(0)
        kept = ((cells(fields), added) for fields, added in map(json.loads, waiting))
        yield from _lines(kept, names + others)
