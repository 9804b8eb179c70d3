"""Exact calls that run out of time, or are interrupted."""

import math
import signal
import threading

import pytest

import tictactoe_rs as ttt
from helpers import (
    drawn_out,
)
from tictactoe_rs import Board

EMPTY = Board.empty(15)
HARD = Board.empty(8)
EXACT = [ttt.solve, ttt.best_move, ttt.best_moves, ttt.analyze]


@pytest.mark.parametrize("function", [ttt.solve, ttt.best_move, ttt.best_moves, ttt.analyze])
def test_an_exact_call_that_cannot_finish_points_to_search(function):
    with pytest.raises(ttt.SearchTimeout, match=r"within 0\.05 s.*search\(\)"):
        function(EMPTY, time_limit=0.05)
    assert function(Board(drawn_out(10, 4)), time_limit=math.inf) is not None


@pytest.mark.parametrize("function", EXACT)
def test_a_timeout_gives_no_answer_and_spoils_no_later_one(function):
    with pytest.raises(ttt.SearchTimeout, match=r"0\.02 s"):
        function(HARD, time_limit=0.02)
    assert ttt.solve(Board.empty(6, 5, k=4), time_limit=float("inf")) == 1


@pytest.mark.parametrize("function", [*EXACT, ttt.search])
@pytest.mark.parametrize("limit", [-1, float("nan"), -(10**400)], ids=["negative", "nan", "huge"])
def test_a_bad_time_limit_is_refused_on_any_board(function, limit):
    for board in (".........", HARD):
        with pytest.raises(ValueError, match="time_limit"):
            function(board, time_limit=limit)


@pytest.mark.parametrize("function", [ttt.solve, ttt.search])
def test_ctrl_c_from_another_thread_stops_an_endless_search(function):
    def interrupted_search():
        # The timer's thread can run only if the search has released the GIL.
        threading.Timer(0.1, signal.raise_signal, [signal.SIGINT]).start()
        function(HARD, time_limit=60)

    with pytest.raises(KeyboardInterrupt):
        interrupted_search()
