"""Ending a search with `stop=`."""

import asyncio
import os
import threading
from pathlib import Path

import pytest

import tictactoe_rs as ttt
from helpers import played
from tictactoe_rs import Board, bots

EMPTY = Board.empty(15)
OPENING = played(EMPTY, ["b2", "h8", "n3"])


class StopSoon:
    """Is set from its third look on."""

    looks = 0

    def is_set(self):
        self.looks += 1
        return self.looks > 2


@pytest.mark.parametrize("board", [Board.empty(9, 7), OPENING], ids=["small", "large"])
def test_stop_acts_as_the_time_running_out(board):
    endless = {"time_limit": float("inf")}
    for function in (ttt.solve, ttt.best_move, ttt.best_moves, ttt.analyze):
        with pytest.raises(ttt.SearchTimeout, match="stopped"):
            function(board, stop=StopSoon(), **endless)
    with pytest.raises(ttt.SearchTimeout, match="stopped"):
        ttt.grade(board, 0, stop=StopSoon(), **endless)
    assert ttt.search(board, stop=StopSoon(), threads=2, **endless).value is None
    assert len(ttt.rank(board, stop=StopSoon(), **endless)) == 5
    assert bots.Level(6, time_limit=None)(board, StopSoon()) in board.legal_moves


def test_asyncio_can_stop_a_search_in_another_thread():
    async def main():
        stop = asyncio.Event()
        asyncio.get_running_loop().call_later(0.05, stop.set)
        return await asyncio.to_thread(ttt.search, OPENING, time_limit=None, stop=stop)

    assert asyncio.run(main()).move in OPENING.legal_moves


def test_a_stop_that_is_already_set_leaves_3x3_exact():
    stop = threading.Event()
    stop.set()
    assert ttt.best_move("XX.OO....", stop=stop) == 2
    assert ttt.search("X........", stop=stop).move == 4
    assert ttt.search(OPENING, stop=stop, time_limit=None).nodes < 200


def test_an_error_in_stop_reaches_the_caller():
    class Broken(StopSoon):
        def is_set(self):
            return super().is_set() and 1 / 0

    with pytest.raises(ZeroDivisionError):
        ttt.search(OPENING, time_limit=None, stop=Broken())


@pytest.mark.skipif(not Path("/proc/self/task").exists(), reason="it counts threads as Linux does")
def test_no_more_threads_run_than_there_are_cores():
    class Counter:
        def is_set(self):
            counts.append(len(list(Path("/proc/self/task").iterdir())))
            return len(counts) > 10

    counts = []
    ttt.search(Board.empty(15).play("h8"), time_limit=None, threads=256, stop=Counter())
    assert max(counts) <= counts[0] + 2 * os.cpu_count()
