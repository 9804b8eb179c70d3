"""`Solver`: its table, its threads and its memory."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import tictactoe_rs as ttt
from helpers import crowded, linux_only, played, python_with_kib, sampled
from tictactoe_rs import Board, Solver

HARD = Board.empty(9, 7, k=5)


@linux_only
def test_a_small_search_does_not_pay_for_a_large_table():
    code = """
        import tictactoe_rs as ttt
        before = kib("VmHWM")
        ttt.solve(ttt.Board.empty(5, k=4))
        print(kib("VmHWM") - before)
    """
    assert int(python_with_kib(code)) < 2048


@linux_only
def test_a_search_that_cannot_grow_its_table_is_still_right():
    code = """
        import resource, tictactoe_rs as ttt
        cap = (kib("VmSize") + 6000) * 1024
        resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
        print(ttt.solve(ttt.Board.empty(8, 4, k=4)))
    """
    assert python_with_kib(code) == "0"


@pytest.mark.parametrize(("memory", "threads"), [(1 << 20, 1), (1 << 62, 3)])
def test_a_solver_answers_as_the_functions_do(memory, threads):
    solver = Solver(memory, threads)
    opened = [played(Board.empty(6, 5, k=4), "c3 d3"), played(Board.empty(7, 4, k=4), "d2 d3 c3")]
    for board in [*opened, Board(), crowded(30, 1)]:
        for name in ("solve", "best_move", "best_moves", "analyze", "best_line"):
            assert getattr(solver, name)(board) == getattr(ttt, name)(board)


def test_a_solver_keeps_its_table():
    solver, board, stopped = Solver(), Board.empty(7, k=5), threading.Event()
    stopped.set()
    with pytest.raises(ttt.SearchTimeout):
        solver.solve(board, stop=stopped)
    assert solver.solve(board) == 0 == solver.solve(board, stop=stopped)


def test_threads_that_are_stopped_leave_the_answer_right():
    solver, board = Solver(threads=2), played(Board.empty(9, 4, k=4), "e2 e3 a1 d2")
    for limit in (0, 0.002, 0.01):
        with pytest.raises(ttt.SearchTimeout):
            solver.solve(Board.empty(9, 4, k=4), time_limit=limit)
    stop, reports = threading.Event(), []

    def progress(nodes, share):
        reports.append((nodes, share))
        stop.set()

    with pytest.raises(ttt.SearchTimeout, match="stopped"):
        solver.solve(Board.empty(9, 4, k=4), stop=stop, progress=progress)
    assert reports[0][0] > 0
    assert 0 <= reports[0][1] < 1
    assert solver.solve(board) == ttt.solve(board)


def test_calls_from_several_threads_may_share_a_solver():
    boards, values = zip(*sampled("openings.csv", 3), strict=True)
    with ThreadPoolExecutor(3) as pool:
        assert tuple(pool.map(Solver().solve, boards)) == values


def test_a_solver_refuses_bad_settings():
    for settings in ({"memory": 5}, {"threads": 0}, {"threads": 10**6}):
        with pytest.raises(ValueError, match=next(iter(settings))):
            Solver(**settings)
    with pytest.raises(TypeError, match="'limit'"):
        Solver().solve(HARD, limit=1)
    with pytest.raises(TypeError, match="progress"):
        Solver().solve(HARD, progress=1)
