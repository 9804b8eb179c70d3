"""The largest proofs, and how promptly and in how much memory an endless one stops.

The release takes about ten minutes over 8x8, and as long over the openings.
"""

import subprocess
import sys

import tictactoe_rs as ttt

from . import released
from .measure import faster, fastest, row, shown
from .solver import empty, proving, solving

ENDLESS = """
import time, tictactoe_rs as ttt
def peak(): return int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0]) / 1024
before, started = peak(), time.perf_counter()
try:
    ttt.solve(ttt.Board.empty(16, 4, k=4), time_limit=60)
except ttt.SearchTimeout:
    print(time.perf_counter() - started - 60, peak() - before)
else:
    raise SystemExit("the board was solved in time: choose a harder one")
"""
WORST_OPENING = """
import time, tictactoe_rs as ttt
{setup}
def seconds(cell):
    started = time.perf_counter()
    ttt.best_move(board.play(cell))
    return time.perf_counter() - started
times = {{cell: seconds(cell) for cell in board.legal_moves}}
# The worst of many single runs is mostly the machine's noise, so short ones run again.
for _ in range(4):
    times = {{cell: min(t, seconds(cell)) if t < 0.5 else t for cell, t in times.items()}}
print(max(times.values()))
"""


def run():
    for side, k in [(7, 4), (8, 4), (7, 5)]:
        ours, theirs = released.printed_seconds(WORST_OPENING.format(setup=empty(side, side, k)), 1)
        name = f"`best_move` after one mark on {side}x{side}, k={k}: the worst"
        faster(name, ours, released.NAME, theirs, 10)

    name, ours, theirs = solving(8, 8, 5, 0, repeats=1, rounds=1)
    faster(name, ours, released.NAME, theirs, 5)
    one, two = (
        fastest(lambda n=n: ttt.Solver(4 << 30, n).solve(ttt.Board.empty(8)), (0).__eq__, 1)
        for n in (1, 2)
    )
    faster(f"{name}, two threads and 4 GiB", two, released.NAME, theirs, 11)
    faster(f"{name}, two threads and 4 GiB", two, "one thread", one, 1.7)
    proving(8, 8, 5, ttt.Solver(4 << 30, 2))

    if sys.platform == "linux":
        late, mib = map(float, subprocess.check_output([sys.executable, "-c", ENDLESS]).split())
        row("16x4, k=4 stopped at 60 s: delay", shown(late), "", "", "≤ 200 ms", late <= 0.2)
        row("16x4, k=4 stopped at 60 s: memory", f"{mib:.0f} MiB", "", "", "≤ 256 MiB", mib <= 256)
