"""The player against itself: its proofs, its levels, a second thread, and earlier releases.

`python -m benchmarks.player levels` runs one part. PLAYER_GAMES changes the length of each match,
and PLAYER_SECONDS the time a move in `threads` and `release`.
"""

import csv
import os
import sys
import threading
import time
from functools import reduce
from pathlib import Path

import tictactoe_rs as ttt
from tictactoe_rs import Board, bots

from . import released
from .five import openings
from .measure import row, shown

GAMES = int(os.environ.get("PLAYER_GAMES", "200"))
SECONDS = float(os.environ.get("PLAYER_SECONDS", "0.1"))
EMPTY = Board.empty(15)
WINS = Path(__file__).parents[1] / "tests/cases/five-wins.csv"


def wins():
    with WINS.open(newline="") as file:
        cases = list(csv.DictReader(file))
    for name, most_plies, target in [("of up to 15 plies", 15, 1), ("of any length", 225, 0.85)]:
        chosen = [case["moves"].split() for case in cases if int(case["plies"]) <= most_plies]
        boards = [reduce(Board.play, map(int, moves), EMPTY) for moves in chosen]
        proven = sum(ttt.search(board, time_limit=1).value == 1 for board in boards)
        counts, met = f"{proven} of {len(boards)} proven", proven >= target * len(boards)
        row(f"15x15 wins {name}, 1 s each", counts, "", "", f"≥ {target:.0%}", met)


def stopping():
    def delay(function, **keywords):
        stop, times = threading.Event(), []
        timer = threading.Timer(0.3, lambda: (times.append(time.perf_counter()), stop.set()))
        timer.start()
        try:
            function(EMPTY.play("h8").play("h9"), stop=stop, time_limit=60, **keywords)
        except ttt.SearchTimeout:
            assert function is ttt.best_move
        return time.perf_counter() - times[0]

    calls = [(ttt.search, {}), (ttt.search, {"threads": 2}), (ttt.rank, {}), (ttt.best_move, {})]
    worst = max(delay(function, **keywords) for function, keywords in calls * 5)
    row("`stop=`, the slowest of 20", shown(worst), "", "", "≤ 50 ms", worst <= 0.05)


def report(work, peer, result, least, most=1):
    (win, draw, loss), (low, high) = result.total, result.elo_range
    score = f"{result.score:.1%}, Elo {result.elo:+.0f} ({low:+.0f} to {high:+.0f})"
    counts = f"{win} won, {draw} drawn, {loss} lost"
    target = f"≥ {least:.0%}" if most == 1 else f"{least:.0%} to {most:.0%}"
    row(work, counts, peer, score, target, least <= result.score <= most)


def levels():
    for level in range(2, 7):
        pair = [bots.Level(each, seed=each, time_limit=0.1) for each in (level, level - 1)]
        result = ttt.match(*pair, GAMES, EMPTY, openings=openings(15))
        report(f"level {level} on 15x15", f"level {level - 1}", result, 0.7)


def same_levels():
    """People have chosen their level, so each must keep about the strength that it had."""
    for level in range(1, 6):
        with released.bot(f"ttt.bots.Level({level}, seed=2)", released.LATEST) as old:
            result = ttt.match(bots.Level(level, seed=1), old, GAMES, EMPTY, openings=openings(15))
        report(f"level {level} on 15x15", f"the same in {released.LATEST}", result, 0.4, 0.6)


def threads():
    pair = [bots.Timed(SECONDS, seed=2, threads=2), bots.Timed(1.6 * SECONDS, seed=1)]
    result = ttt.match(*pair, GAMES, EMPTY, openings=openings(15))
    report("two threads on 15x15", "one, with 1.6 times the time", result, 0.5)


def release():
    with released.bot(f"ttt.bots.Timed({SECONDS}, seed=2)", released.LATEST) as old:
        result = ttt.match(bots.Timed(SECONDS, seed=1), old, GAMES, EMPTY, openings=openings(15))
    # These are 200 and 250 Elo.
    least = 0.76 if SECONDS < 1 else 0.81
    report(f"`Timed({SECONDS:g})` on 15x15", f"release {released.LATEST}", result, least)


def small_board():
    # Good play draws from most starts, so O's first mark is a poor one, on the edge.
    edge = [cell for cell in range(64) if {*divmod(cell, 8)} & {0, 7}]
    starts = [[first, reply] for first in (27, 19, 18, 26) for reply in edge]
    with released.bot("lambda board: ttt.search(board, time_limit=0.1).move") as old:
        result = ttt.match(bots.Timed(0.1), old, GAMES, Board.empty(8), openings=starts)
    report("`Timed(0.1)` on 8x8, k=5", released.NAME, result, 0.5)


PARTS = {
    part.__name__: part
    for part in (wins, stopping, levels, same_levels, threads, release, small_board)
}


def run(names=PARTS):
    for name in names:
        PARTS[name]()


if __name__ == "__main__":
    run(sys.argv[1:] or PARTS)
