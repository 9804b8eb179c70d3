"""Try a bot on every position, and against every opponent on both sides.

Several bots get a row each. 'class/*.py:function' names one in each file that matches.
Exit status: 0 unbeatable, 1 can lose, 3 not proven, 2 bad input; for several bots, the worst.
"""

import glob
import os
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path

from ..._evaluate.audit import Survey, judge, surveyed
from ..._evaluate.report import AuditReport
from ..._io import check_writable
from ..._native import Board
from ..._players.answers import asker
from ..._players.own_bot.pool import Pool
from ..._players.own_bot.remote import MOVE_TIME, RemoteBot, split_spec
from ..._players.player import is_own_bot
from ..._players.registry import named
from ..._players.sampling import SampleEach, Sampler
from .. import options
from ..audit_table import AUDIT_CSV, Entry, print_table, status_of, write_csv
from ..output import BAD_INPUT, FAILED, InputError, harmless, print_json, progress, tell
from ..players import add_move_time, check_symbols, form_hint, print_lines

EXAMPLE = "tictactoe audit tictactoe.py:minimax --board-as rows"

_MOST_JOBS = 8


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "specs",
        metavar="SPEC",
        nargs="+",
        help="file.py:function, module:function, or a bundled bot such as rules",
    )
    options.add_board_as(parser)
    parser.add_argument(
        "--start", metavar="BOARD", help="the position to start from (default: empty)"
    )
    options.add_size(parser)
    options.add_reading(parser)
    parser.add_argument(
        "--max-positions",
        type=options.count,
        default=1_000_000,
        metavar="N",
        help="refuse a larger audit (default: 1000000)",
    )
    add_move_time(parser, f"the bot forfeits a position (default: {MOVE_TIME:g})")
    parser.add_argument(
        "--sample-time",
        type=options.seconds,
        default=1.0,
        metavar="S",
        help="seconds to spend asking again, to notice randomness (default: 1)",
    )
    parser.add_argument(
        "--jobs",
        type=options.count,
        default=min(os.cpu_count() or 1, _MOST_JOBS),
        metavar="N",
        help=f"processes for a slow bot (default: one a core, at most {_MOST_JOBS})",
    )
    parser.add_argument("--out", type=Path, metavar="FILE", help="write a CSV, with a row a bot")
    options.add_json(parser)


def run(arguments: Namespace) -> int:
    check_symbols(arguments)
    start = options.given_or_empty_board(arguments.start, arguments)
    try:
        survey = surveyed(start, arguments.max_positions)
    except ValueError as error:
        raise InputError(str(error).replace("max_positions", "--max-positions")) from None
    if arguments.out and arguments.out.suffix == ".py":
        raise InputError(f"--out writes a CSV, so it will not replace {arguments.out}")
    if arguments.out:
        check_writable(arguments.out, AUDIT_CSV)
    specs = [each for spec in arguments.specs for each in _matching(spec)]
    is_one_bot = len(specs) == 1 and specs == arguments.specs
    first_cell = options.first_cell(arguments)

    if is_one_bot:
        entries = [Entry(specs[0], _audit(specs[0], survey, arguments))]
    else:
        entries = [_entry(spec, survey, arguments) for spec in specs]
    if arguments.out:
        write_csv(arguments.out, entries, start, first_cell)

    if is_one_bot and (report := entries[0].report) is not None:
        if arguments.json:
            print_json(report.to_dict(first_cell=first_cell))
        else:
            print_lines(report.summary(first_cell=first_cell))
    elif arguments.json:
        print_json([entry.to_dict(first_cell) for entry in entries])
    else:
        print_table(entries, start, first_cell)
    return status_of(entries)


def _matching(spec: str) -> list[str]:
    """A shell leaves `*.py:function` as it is, since no file's name ends that way."""
    source, expression = split_spec(spec) or ("", "")
    if not source.endswith(".py") or source == glob.escape(source) or Path(source).exists():
        return [spec]
    files = sorted(glob.glob(os.path.expanduser(source), recursive=True))  # noqa: PTH111, PTH207
    if not files:
        raise InputError(f"no file matches {source}")
    return [f"{file}:{expression}" for file in files]


def _entry(spec: str, survey: Survey, arguments: Namespace) -> Entry:
    """One bot that cannot be audited does not stop the rest."""
    try:
        return Entry(spec, _audit(spec, survey, arguments))
    except InputError as error:
        return Entry(spec, None, str(error).removeprefix(f"cannot load {spec}: "), BAD_INPUT)
    except MemoryError:
        return Entry(spec, None, "it ran out of memory, or was killed", FAILED)


def _audit(spec: str, survey: Survey, arguments: Namespace) -> AuditReport:
    with (
        _sampling(spec, survey[0][0], arguments) as sample_each,
        progress(f"Auditing {harmless(spec)}", "positions") as update,
    ):
        report = judge(
            sample_each,
            survey,
            arguments.sample_time,
            lambda done, total: update(done, total, ", asking again" if done == total else ""),
        )
    if len(report.errors) == report.positions:
        tell(f"{spec} failed in every position. {form_hint(arguments.board_as)}")
    return report


@contextmanager
def _sampling(spec: str, start: Board, arguments: Namespace) -> Iterator[SampleEach]:
    if spec.startswith("pbrain:"):
        raise InputError("an outside engine cannot be audited; try it in a match")
    if not is_own_bot(spec):
        yield Sampler(*asker(named(spec.lower(), start))).sample_each
        return
    warn_once = cache(tell)
    copies = [
        RemoteBot(spec, arguments.board_as, warn_once, move_time=arguments.move_time)
        for _ in range(min(arguments.jobs, 256))
    ]
    copies[0].start()
    pool = Pool(copies, lambda board, fault: tell(f"{spec} {fault} in {board.notation}"))
    with closing(pool):
        yield pool.sample_each
