"""The largest proofs, and how promptly and in how much memory an endless one stops."""

import subprocess
import sys

from .easyai import yardstick
from .measure import row, shown, within
from .solver import solving

ENDLESS = """
import time, tictactoe_rs as ttt
def peak(): return int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0]) / 1024
before, started = peak(), time.perf_counter()
try:
    ttt.solve(ttt.Board.empty(8), time_limit=60)
except ttt.SearchTimeout:
    print(time.perf_counter() - started - 60, peak() - before)
"""


def run():
    within(*solving(8, 7, 5, 0, repeats=1), "E", yardstick(), 4)
    within(*solving(9, 4, 4, 1, repeats=1), "E", yardstick(), 20)
    if sys.platform == "linux":
        late, mib = map(float, subprocess.check_output([sys.executable, "-c", ENDLESS]).split())
        row("8x8, k=5 stopped at 60 s: delay", shown(late), "", "", "≤ 200 ms", late <= 0.2)
        row("8x8, k=5 stopped at 60 s: memory", f"{mib:.0f} MiB", "", "", "≤ 256 MiB", mib <= 256)
