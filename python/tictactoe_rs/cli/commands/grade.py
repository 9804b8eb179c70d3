"""Grade the moves in a CSV, TSV, JSON Lines or JSON file.

Each move is best, slow (keeps the result, but not by the best route), a mistake,
illegal or unreadable. A row holds a board and a move, or a whole game.
"""

import re
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..._movefile.advice import Advice, MoveFileError
from ..._movefile.grader import VERDICTS
from ..._movefile.grading import grade_file
from ..._movefile.report import GradeCounts, GradeReport
from .. import options
from ..output import UNPROVEN, InputError, harmless, print_json, progress, quoted, tell

EXAMPLE = "tictactoe grade moves.csv --by model --out graded.csv"

# The flags that are passed on as they are.
_COLUMNS = ("board_column", "move_column", "turn_column", "k_column", "rule_column")
_KEYWORDS = ("by", "out", *_COLUMNS, "turn", "k", "rule", "size", "symbols", "time_limit")
_FLAGS = {"zero_based=False": "--one-based", "after_move=False": "--before-move", "k=": "-k"}


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("file", metavar="FILE", help="the file, or - for standard input")
    add("--out", type=Path, metavar="FILE", help="write each row with its verdict and best moves")
    add(
        "--by",
        action="append",
        metavar="COLUMN",
        help="also count each value of this column; repeat it for combinations",
    )
    add("--board-column", metavar="NAME", help="or FIRST:LAST for its cells; '' for whole games")
    add("--move-column", metavar="NAME", help="or ROW,COLUMN for two columns")
    add("--turn-column", metavar="NAME", help="the side to move; '' for none")
    add("--k-column", metavar="NAME", help="how many in a row win; '' for none")
    add("--rule-column", metavar="NAME", help="each row's rule; '' for none")
    options.add_size(parser, "the size of every board")
    options.add_symbols(parser)
    options.add_side(parser, "--turn", "the side to move, in rows that do not say")
    options.add_k(parser)
    options.add_zero_based(parser)
    add("--one-based", action="store_true", help="count from 1, however many moves are illegal")
    add("--after-move", action="store_true", help="each board already holds its move")
    add("--before-move", action="store_true", help="no board does, however many seem to")
    options.add_time_limit(parser, "seconds for one row past 3x3 (default: 10)", 10.0)
    options.add_json(parser)


def run(arguments: Namespace) -> int:
    try:
        with progress("Grading", "rows") as update:
            report = grade_file(
                sys.stdin.buffer if arguments.file == "-" else arguments.file,
                **{name: getattr(arguments, name) for name in _KEYWORDS},
                zero_based=_either(arguments, "zero_based", "one_based"),
                after_move=_either(arguments, "after_move", "before_move"),
                progress=update,
            )
    except MoveFileError as error:
        raise InputError(_with_flags(Advice(*error.args))) from None
    if arguments.json:
        print_json(report.to_dict())
        for line in (*_columns(report), *report.bad_rows):
            tell(line)
    else:
        _print_table(report)
    sys.stdout.flush()
    for remark in report.remarks:
        tell(_with_flags(remark))
    return UNPROVEN if report.timeouts else 0


def _either(arguments: Namespace, yes: str, no: str) -> bool | None:
    is_yes, is_no = getattr(arguments, yes), getattr(arguments, no)
    if is_yes and is_no:
        raise InputError(f"give --{yes} or --{no}, not both".replace("_", "-"))
    return is_yes if is_yes or is_no else None


def _with_flags(advice: str) -> str:
    """The message, with a flag for each of the library's keywords."""

    def flag(match: re.Match[str]) -> str:
        keyword, _, value = match[1].partition("=")
        usual = f"--{keyword.replace('_', '-')} {value.replace('True', '')}".rstrip()
        return _FLAGS.get(match[1], usual)

    if not isinstance(advice, Advice):
        return advice
    return Advice(advice.cause, re.sub(r"`(.*?)`", flag, advice.remedy))


def _columns(report: GradeReport) -> list[str]:
    """A line that says which columns were used, if any were."""
    names: dict[str, list[str]] = {}
    for role, name in report.columns:
        names.setdefault(role, []).append(quoted(name))
    parts = (
        f"{role} from {', '.join(each) if len(each) < 4 else f'{each[0]} to {each[-1]}'}"
        for role, each in names.items()
    )
    return [f"Columns used: {'; '.join(parts)}."] if names else []


def _print_table(report: GradeReport) -> None:
    # Only boards past 3x3 get the last two.
    rare = ("not_best", "timeouts")
    headings = [name for name in VERDICTS.values() if name not in rare or getattr(report, name)]

    def cells(name: str, counts: GradeCounts) -> list[str]:
        numbers = [getattr(counts, heading) for heading in headings]
        shares = [f"{number:,} ({number / (counts.rows or 1):.1%})" for number in numbers]
        random = f"{counts.random.best:.1%}" if counts.random else "-"
        return [name, f"{counts.rows:,}", *shares, random]

    table = [["", "rows", *headings, "random best"]]
    table += [cells(harmless(name) or "(blank)", counts) for name, counts in report.groups.items()]
    table.append(cells("all", report))
    first, *widths = (max(map(len, column)) for column in zip(*table, strict=True))
    for name, *row in table:
        print(name.ljust(first), *map(str.rjust, row, widths), sep="  ")
    print("", *_columns(report), sep="\n")
    if random := report.random:
        print(
            f"On the same boards, random play gets {random.best:.1%} best, "
            f"{random.slow:.1%} slow and {random.mistake:.1%} mistakes."
        )
    if report.bad_rows:
        print("\nThe first bad rows:", *map(harmless, report.bad_rows), sep="\n  ")
