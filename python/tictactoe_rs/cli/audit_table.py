"""The audits of several bots, as a table on the screen or a CSV file."""

import codecs
import csv
import io
from pathlib import Path
from typing import Any, NamedTuple

from .._evaluate.report import AuditReport, rule_field, shortened, under
from .._io import FileKind, defused, harmless, save_file
from .._native import Board
from .output import BAD_INPUT, CAN_LOSE, FAILED, UNPROVEN

_VERDICTS = {True: "unbeatable", False: "can lose", None: "not proven"}
_STATUSES = {True: 0, False: CAN_LOSE, None: UNPROVEN}
_WORST_LAST = [0, UNPROVEN, CAN_LOSE, BAD_INPUT, FAILED]
_COLUMNS = [
    *["bot", "verdict", "exact", "asks", "positions", "optimal", "best", "mistakes", "errors"],
    *[
        f"{side}_{figure}"
        for side in ("as_x", "as_o")
        for figure in ("win", "draw", "loss", "shortest_loss")
    ],
    "problem",
]


class Entry(NamedTuple):
    """A bot's report, or else the `problem` that prevented one and its exit `status`."""

    bot: str
    report: AuditReport | None
    problem: str | None = None
    status: int = 0

    def to_dict(self, first_cell: int) -> dict[str, Any]:
        found = {} if self.report is None else self.report.to_dict(first_cell=first_cell)
        return {"bot": self.bot, "problem": self.problem, "unbeatable": None, **found}


def status_of(entries: list[Entry]) -> int:
    return max(
        (
            status if report is None else _STATUSES[report.unbeatable]
            for _, report, _, status in entries
        ),
        key=_WORST_LAST.index,
    )


def _row(entry: Entry, first_cell: int) -> dict[str, Any]:
    report = entry.report
    if report is None:
        return {
            "bot": entry.bot,
            "verdict": "not audited",
            "problem": shortened(entry.problem or ""),
        }
    row = {
        "bot": entry.bot,
        "verdict": _VERDICTS[report.unbeatable],
        "exact": report.exact,
        "asks": report.asks,
        "positions": report.positions,
        "optimal": report.optimal,
        "best": report.best,
        "mistakes": len(report.mistakes),
        "errors": len(report.errors),
    }
    for side, (cells, chances) in {"as_x": report.as_x, "as_o": report.as_o}.items():
        row |= {f"{side}_{end}": round(chance, 6) for end, chance in chances._asdict().items()}
        if cells is not None:
            moves = " ".join(str(cell + first_cell) for cell in cells)
            row[f"{side}_shortest_loss"] = moves or "at once"
    if report.errors:
        board, error, _ = report.errors[0]
        row["problem"] = f"{shortened(error)} in {board.notation}"
    return row


def _is_audit_csv(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(64).removeprefix(codecs.BOM_UTF8).startswith(b"bot,verdict,")


AUDIT_CSV = FileKind("a table of audits", _is_audit_csv)


def write_csv(path: Path, entries: list[Entry], start: Board, first_cell: int) -> None:
    writer = csv.DictWriter(out := io.StringIO(), [*_COLUMNS, *rule_field(start)])
    writer.writeheader()
    for entry in entries:
        row = _row(entry, first_cell) | rule_field(start)
        writer.writerow({name: defused(harmless(str(value))) for name, value in row.items()})
    save_file(path, [out.getvalue().encode()])


def print_table(entries: list[Entry], start: Board, first_cell: int) -> None:
    lines = [[f"Bot{under(start)}", "Verdict", "Optimal", "Errors", "Detail"]]
    for row in (_row(entry, first_cell) for entry in entries):
        losses = [
            f"as {side} {moves}"
            for side in "XO"
            if (moves := row.get(f"as_{side.lower()}_shortest_loss"))
        ]
        detail = row.get("problem") or (f"loses {', '.join(losses)}" if losses else "")
        counts = [f"{row[name]:,}" if name in row else "" for name in ("optimal", "errors")]
        lines.append([harmless(row["bot"]), row["verdict"], *counts, harmless(detail)])
    width = max(len(bot) for bot, *_ in lines)
    for bot, verdict, optimal, errors, detail in lines:
        print(f"{bot:<{width}}  {verdict:<11}  {optimal:>7}  {errors:>6}  {detail}".rstrip())
