"""`grade_file`: read, check, replay, grade and write."""

import math
import os
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import chain, islice
from pathlib import Path
from typing import Any, BinaryIO, TextIO

from .advice import MissingColumn, MoveFileError
from .checks import SAMPLE, checked
from .games import by_move
from .grader import Grader
from .groups import grouper
from .read import open_table
from .report import GradeReport
from .source import Source
from .values import Columns, Options
from .write import with_settings, write


def grade_file(
    path: str | os.PathLike[str] | BinaryIO | TextIO,
    *,
    by: str | Sequence[str] | None = None,
    out: str | os.PathLike[str] | None = None,
    board_column: str | Sequence[str] | None = None,
    move_column: str | Sequence[str] | None = None,
    turn_column: str | None = None,
    k_column: str | None = None,
    rule_column: str | None = None,
    zero_based: bool | None = None,
    after_move: bool | None = None,
    turn: str | None = None,
    k: int | None = None,
    rule: str | None = None,
    size: tuple[int, int] | None = None,
    symbols: Sequence[Any] | None = None,
    time_limit: float | None = 10.0,
    progress: Callable[[int, int | None], object] | None = None,
) -> GradeReport:
    r"""Grades every move in a CSV, TSV, JSON Lines or JSON file, and returns a GradeReport.

    `path` may also be an open file. `by` names one or more columns whose values are counted
    apart. `out` is a file to write, with each row and its grade. Columns are found by their usual
    names, or by those given; "" means that there is no such column.

    Moves count from 1 unless `zero_based`, and each board stands before its move unless
    `after_move`. If either is left as None, the file is checked against that default. `turn`, `k`
    and `rule` are for the rows that state none, and `size` and `symbols` are as for Board. A row
    past 3x3 gets `time_limit` seconds. `progress(rows, estimated_total)` is called now and then.

    A bad row is counted as illegal or unreadable. Raises MoveFileError if the file cannot be
    graded, or if its totals would mislead.

    >>> from io import StringIO
    >>> report = ttt.grade_file(StringIO("board,move\nXX.OO....,c1\nXX.OO....,c3\n"))
    >>> report.rows, report.best, report.mistake
    (2, 1, 1)
    """
    by = (by,) if isinstance(by, str) else tuple(by or ())
    by = tuple(dict.fromkeys(filter(None, by)))
    if time_limit is not None and (math.isnan(time_limit) or time_limit < 0):
        raise ValueError(f"time_limit must be 0 or more, not {time_limit}")
    columns = Columns(board_column, move_column, turn_column, k_column, rule_column)
    options = Options(columns, zero_based, after_move, turn, k, size, symbols, rule)
    grader = Grader(options, time_limit, is_written=out is not None)
    with _public_errors(), ExitStack() as stack:
        source = Source(path, stack)
        table = open_table(source.text, options)
        first = list(islice(table.records, SAMPLE))
        group_of = grouper(by, by_move(table, iter(first), options))
        table = by_move(table, checked(table, chain(first, table.records), options), options)
        rows = grader.graded(
            table.records,
            group_of,
            lambda done: progress and progress(done, source.rows_in_all(max(done, SAMPLE))),
        )
        if out is None:
            deque(rows, maxlen=0)
        else:
            write(Path(out), *with_settings(rows, table, options), source)
    total, groups = grader.counts()
    return GradeReport(
        **vars(total),
        by=by,
        groups=groups if by else {},
        bad_rows=tuple(grader.bad_rows),
        remarks=(*table.remarks, *grader.remarks(total)),
        columns=tuple(table.columns),
    )


@contextmanager
def _public_errors() -> Iterator[None]:
    try:
        yield
    except MissingColumn as error:
        raise MoveFileError(*error.args) from None
