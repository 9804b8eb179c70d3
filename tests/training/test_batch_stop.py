"""A batch that runs out of time, is stopped, or meets a fork."""

import threading
from textwrap import dedent

import numpy as np
import pytest

import tictactoe_rs as ttt
from helpers import posix_only, python
from tictactoe_rs import batch

EXACT = [batch.best_move, batch.solve, batch.move_values]
HARD = np.zeros((4, 8, 8), np.int8)


@pytest.mark.parametrize("function", EXACT)
@pytest.mark.parametrize(("side", "threads"), [(8, 1), (8, 2), (15, 2)])
def test_a_time_limit_names_its_row(function, side, threads):
    cells = np.zeros((4, side, side))
    cells[:2, 0, :5], cells[:2, 1, :4] = 1, -1
    with pytest.raises(ttt.SearchTimeout, match=r"row 2: no exact answer within 0\.02 s"):
        function(cells, time_limit=0.02, threads=threads)


@pytest.mark.parametrize("threads", [1, 2])
def test_progress_rises_and_stop_ends_the_call(threads):
    stop, seen = threading.Event(), []

    def progress(done, total):
        seen.append((done, total, threading.current_thread()))
        if done >= 2:
            stop.set()

    cells = HARD.copy()
    cells[:2, 0, :5], cells[:2, 1, :4] = 1, -1
    with pytest.raises(ttt.SearchTimeout, match="row 2: stopped"):
        batch.solve(cells, threads=threads, stop=stop, progress=progress)
    assert seen[-1] == (2, 4, threading.current_thread())
    moves, _ = batch.search(cells, time_limit=1e6, threads=threads, stop=stop, progress=progress)
    assert (moves >= 0).tolist() == [False, False, True, True]
    assert seen[-1][:2] == (4, 4)


@pytest.mark.parametrize("call", ["solve(hard)", "search(hard, time_limit=1e6, threads=2)"])
def test_other_threads_run_and_ctrl_c_ends_the_call(call):
    code = f"""
        import signal, threading, numpy as np
        from tictactoe_rs import batch
        hard = np.zeros((9, 8, 8))
        signal.signal(signal.SIGINT, signal.default_int_handler)
        try:
            threading.Timer(0.1, signal.raise_signal, [signal.SIGINT]).start()
            batch.{call}
        except KeyboardInterrupt:
            print("interrupted")
    """
    assert python(dedent(code)) == "interrupted"


@posix_only
@pytest.mark.parametrize(
    "call",
    [
        "move_values(np.zeros((rows * 5000, 9), np.int8))",
        "search(np.zeros((rows, 15, 15), np.int8), nodes=300, threads=2)",
        "solve(np.zeros((rows * 50, 4, 4), np.int8), threads=2)",
    ],
)
def test_a_fork_during_the_first_call_or_after_it_does_not_hang_the_child(call):
    """With no timed switches, the fork comes as soon as the other thread lets go of the GIL."""
    code = f"""
        import os, signal, sys, threading, warnings, numpy as np
        from tictactoe_rs import _native, batch
        warnings.simplefilter("ignore")
        def call(rows):
            batch.{call}
        def fork():
            if not (child := os.fork()):
                signal.alarm(20)
                call(4)
                os._exit(0)
            return os.waitpid(child, 0)[1]
        def announced(native):
            return lambda *given, **named: has_begun.set() or native(*given, **named)
        has_begun = threading.Event()
        _native._batch = announced(_native._batch)
        _native._search_rows = announced(_native._search_rows)
        sys.setswitchinterval(100)
        thread = threading.Thread(target=call, args=[40])
        thread.start()
        has_begun.wait()
        during = fork()
        thread.join()
        print(during, fork())
    """
    assert python(dedent(code)) == "0 0"
