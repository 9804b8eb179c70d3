"""What a person who studies a game waits for: forced wins, puzzles and live analysis."""

import csv
import statistics
import threading
import time

import tictactoe_rs as ttt
from tictactoe_rs import Board, Game

from .measure import fastest, row, shown
from .player import EMPTY, WINS


def at_most(work, seconds, target):
    row(work, shown(seconds), "", "", f"≤ {shown(target)}", seconds <= target)


def run():
    with WINS.open(newline="") as file:
        games = [Game(EMPTY, map(int, case["moves"].split())) for case in csv.DictReader(file)]
    forced_wins([board for game in games for board in game.boards[-10:]])
    for start in (Board.empty(6, k=4), EMPTY):
        work = f"ten puzzles of five plies, {start.width}x{start.height}, the slowest of 5 seeds"
        at_most(work, max(puzzles(start, seed) for seed in range(5)), 10)
    waits = [stream(game.boards[8]) for game in games[:20]]
    for work, seconds in zip(
        ["the first results", "`stop=`"], zip(*waits, strict=True), strict=True
    ):
        at_most(f"`stream`: {work}, the slowest of 20", max(seconds), 0.05)


def forced_wins(boards):
    def seconds(board):
        def wins(line):
            return line is None or Game(board, line).result == board.turn

        return fastest(lambda: ttt.forced_win(board), wins, repeats=1)

    times = [seconds(board) for board in boards]
    work = f"`forced_win` by fours, {len(times):,} positions of 15x15"
    at_most(f"{work}: the median", statistics.median(times), 0.001)
    row("the same: the slowest", shown(max(times)), "", "")


def puzzles(start, seed):
    return fastest(lambda: ttt.puzzles(start, 5, 10, seed), lambda found: len(found) == 10, 1)


def stream(board):
    """The seconds to the first results, and from `stop` to the end."""
    stop, times = threading.Event(), [time.perf_counter()]
    results = ttt.Searcher().stream(board, stop=stop)
    assert next(results)
    first = time.perf_counter() - times[0]
    timer = threading.Timer(0.3, lambda: (times.append(time.perf_counter()), stop.set()))
    timer.start()
    list(results)
    ended = time.perf_counter()
    timer.join()
    return first, max(ended - times[1], 0)
