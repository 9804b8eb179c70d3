"""Writes docs/reference/values.md: every empty board of up to 64 cells, for k from 3 to 6.

python docs/make_values.py [SECONDS for each board] [THREADS]
"""

import sys
from pathlib import Path

import tictactoe_rs as ttt

KS = (3, 4, 5, 6)
PROOFS = Path(__file__).parents[1] / "proofs"
PAGE = """# The values of empty boards

Every board of up to 64 cells. **W** is a win for the first player and D a draw.
A blank is a k that does not fit. Each value comes from a search of that very board, or from
its proof in `proofs/`. [Proofs](proofs.md) shows how to check one.{open}
`python docs/make_values.py {seconds:g} {count}` writes this page.

| Board | {head} |
|---|{rule}
{rows}
"""


def entry(solver, width, height, k, seconds):
    if k > width:
        return ""
    board, path = ttt.Board.empty(width, height, k=k), PROOFS / f"{width}x{height}-k{k}.proof"
    try:
        if path.exists() and (proof := ttt.Proof.load(path)).board == board:
            value = proof.value
        else:
            value = solver.solve(board, time_limit=seconds)
    except ttt.SearchTimeout:
        return "?"
    return {1: "**W**", 0: "D"}[value]


def main(seconds="60", threads="2"):
    solver, rows = ttt.Solver(4 << 30, int(threads)), []
    for height in range(3, 9):
        for width in range(height, 64 // height + 1):
            entries = [entry(solver, width, height, k, float(seconds)) for k in KS]
            rows.append(f"| {width}x{height} | {' | '.join(entries)} |")
            print(rows[-1], flush=True)
    page = PAGE.format(
        seconds=float(seconds),
        count=threads,
        open=" A `?` was not proven in time." * any("?" in row for row in rows),
        head=" | ".join(f"k={k}" for k in KS),
        rule="---|" * len(KS),
        rows="\n".join(rows),
    )
    (Path(__file__).parent / "reference/values.md").write_text(page, "utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
