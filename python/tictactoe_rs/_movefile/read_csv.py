"""CSV and TSV, as spreadsheets and people save them."""

import csv
import re
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain, islice

from .advice import MissingColumn, MoveFileError
from .columns import Layout, find_layout, find_unnamed, unused_columns
from .names import distinct
from .records import MAX_RECORD_BYTES, MoveFile, Record, size_in_bytes, too_long
from .sample import Sample
from .values import Options

_DELIMITERS = ",;\t|"
# Nine spaces are an empty board, so a row that holds them is not a blank row.
_SHORTEST_BOARD = 9
# How far down the header may stand, below a title.
_TITLE_LINES = 50
_SAMPLE = 50
# The line under a Markdown table's header.
_RULE = re.compile(r"[\s|:]*-[-\s|:]*")

_Row = tuple[int, list[str], str | None]


def read(head: list[str], rest: Iterator[str], options: Options) -> MoveFile:
    """The header is the first row of `head` with the columns. Any lines above it are a title."""
    csv.field_size_limit(max(csv.field_size_limit(), 2 * MAX_RECORD_BYTES))
    widest: tuple[int, MoveFileError] = (0, MoveFileError("the file has no header row"))

    def table(names: list[str], layout: Layout, end: int, spaced: bool) -> MoveFile:
        rows = _rows(chain(head[end:], rest), end + 1, delimiter, spaced)
        remarks = [*unused_columns(names, sample, layout)]
        records = _records(rows, names, layout)
        return MoveFile(records, "csv", remarks, layout.used(names), names, delimiter)

    for delimiters in (_DELIMITERS, " "):
        for start, line in enumerate(head[:_TITLE_LINES]):
            if size_in_bytes(line.rstrip("\r\n")) > MAX_RECORD_BYTES:
                raise too_long(start + 1)
            for delimiter in _present(delimiters, line):
                names, end = _header(head, start, delimiter)
                # Spaces may be a board's blanks, so they are skipped only to reach a quoted field.
                spaced = f"{delimiter} " in line and any(f'{delimiter} "' in row for row in head)
                spaced |= delimiter == " "
                sample = Sample(_first_rows(head[end:], delimiter, spaced), options)
                try:
                    layout = find_layout(names, sample)
                except MissingColumn as error:
                    if delimiter != " " and len({*names} - {""}) > widest[0]:
                        widest = (len({*names} - {""}), error)
                    continue
                cells = tuple(names[place] for place in layout.board)
                if len(cells) > 1 and sample.are_cells(cells, 1) and options.is_board(cells):
                    continue
                end += bool(delimiter == "|" and _RULE.fullmatch("".join(head[end : end + 1])))
                return table(names, layout, end, spaced)
        # With no header, the first row must be data. Else it is a header that we do not know.
        for delimiter in _present(delimiters, next(filter(str.strip, head))):
            sample = Sample(_first_rows(head, delimiter, delimiter == " "), options)
            if sample.rows and not _is_header(*sample.rows):
                with suppress(MissingColumn):
                    return table(*find_unnamed(sample), 0, delimiter == " ")
    raise widest[1]


def _present(delimiters: str, line: str) -> str:
    """Those in the line. With none, it is one column under any of them."""
    present = "".join(delimiter for delimiter in delimiters if delimiter in line.strip(" \r\n"))
    return present or (delimiters[0] if line.strip() and delimiters != " " else "")


def _header(head: list[str], start: int, delimiter: str) -> tuple[list[str], int]:
    """The names in the row at `start`, and where it ends. A quoted name may have line breaks."""
    rows = csv.reader(head[start:], delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        names, lines = next(rows), rows.line_num
    except csv.Error:
        line = head[start].rstrip("\r\n")
        names, lines = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True)), 1
    return [name.strip() for name in names], start + lines


def _first_rows(lines: list[str], delimiter: str, spaced: bool) -> list[list[str]]:
    rows = []
    # A record that is too long is refused later, with its own line number.
    with suppress(MoveFileError):
        for _, row, problem in islice(_rows(iter(lines), 1, delimiter, spaced), _SAMPLE):
            if not problem and any(map(str.strip, row)):
                rows.append(row)
    return rows


def _is_header(first: Sequence[str], *others: Sequence[str]) -> bool:
    """Whether the first row has a word over a number or a board."""
    return any(
        _is_word(name) and not any(_is_word(row[place]) for row in others if place < len(row))
        for place, name in enumerate(first)
        if len(others) > 2 or place < 2
    ) and bool(others)


def _is_word(cell: str) -> bool:
    return bool(re.search(r"[^\W\d_xobe].?[^\W\d]|[^\W\d].?[^\W\d_xobe]", cell, re.IGNORECASE))


def _rows(lines: Iterator[str], number: int, delimiter: str, spaced: bool) -> Iterator[_Row]:
    """Each row with its first line's number. A stray quote spoils its own line and no others."""
    taken: list[str] = []
    waiting: deque[str] = deque()

    def feed() -> Iterator[str]:
        size = 0
        while line := waiting.popleft() if waiting else next(lines, ""):
            size = size_in_bytes(line) + (size if taken else 0)
            if size - len(line) + len(line.rstrip("\r\n")) > MAX_RECORD_BYTES:
                raise too_long(number, "; is a quotation mark never closed?" if taken else "")
            taken.append(line)
            yield line

    reader = partial(csv.reader, delimiter=delimiter, skipinitialspace=spaced)
    strict = reader(feed(), strict=True)
    for line in lines:
        if '"' not in line and len(line) < MAX_RECORD_BYTES // 4 and not spaced:
            # The usual line, with no quote to follow.
            yield number, line.rstrip("\r\n").split(delimiter), None
            number += 1
            continue
        waiting.append(line)
        while waiting:
            taken.clear()
            try:
                yield number, next(strict), None
                number += len(taken)
            except csv.Error:
                first, *others = taken
                # Text after a closing quote leaves no doubt about where the row ends.
                problem = "a quotation mark is never closed" if first.count('"') % 2 else None
                yield number, next(reader([first.rstrip("\r\n")])), problem
                number += 1
                waiting.extendleft(reversed(others))
                strict = reader(feed(), strict=True)


def _records(rows: Iterator[_Row], names: list[str], layout: Layout) -> Iterator[Record]:
    fields, width = layout.reader(distinct(names)), len(names)
    move, board = layout.move[0], (layout.board or layout.move)[0]
    for number, row, problem in rows:
        if len(row) < width:
            row += [""] * (width - len(row))
        if not row[move].strip() and not "".join(row).strip() and len(row[board]) < _SHORTEST_BOARD:
            continue
        if len(row) > width and "".join(row[width:]).strip():
            problem = f"{len(row)} fields under {width} names; quote any that holds the separator"
        yield number, row, fields([*row, None]), problem
