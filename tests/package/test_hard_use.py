"""Threads, processes, leaks and memory caps."""

import multiprocessing
from concurrent.futures import ThreadPoolExecutor
from textwrap import dedent

import pytest

import tictactoe_rs as ttt
from helpers import cases, linux_only, python
from tictactoe_rs import Board, batch, bots

MEMORY = """
def kib(field):
    return int(open("/proc/self/status").read().split(field + ":")[1].split()[0])
"""


def test_eight_threads_get_the_single_threaded_answers(unfinished):
    larger = [Board(case["board"], k=int(case["k"])) for case in cases("openings.csv")[:30]]
    cells, _ = batch.to_array(unfinished)

    def work(_):
        return (
            list(map(ttt.analyze, unfinished)),
            list(map(ttt.best_moves, larger)),
            batch.move_values(cells).tolist(),
        )

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(work, range(8))) == [work(0)] * 8


def test_eight_threads_may_all_make_the_first_call():
    code = """
        from concurrent.futures import ThreadPoolExecutor
        from tictactoe_rs import batch
        boards = [[1, 1, 0, -1, -1, 0, 0, 0, 0]] * 5000
        answers = ThreadPoolExecutor(8).map(batch.best_move, [boards] * 8)
        print({int(cells[-1]) for cells in answers})
    """
    assert python(dedent(code)) == "{2}"


@pytest.mark.filterwarnings("ignore:.*multi-threaded.*:DeprecationWarning")
@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_everything_crosses_to_another_process_and_back(method):
    if method not in multiprocessing.get_all_start_methods():
        pytest.skip(f"no {method} here")
    board = Board("X.../.O../.... k=4 turn=O")
    with multiprocessing.get_context(method).Pool(1) as pool:
        for function, argument in [
            (Board, board),
            (ttt.analyze, board),
            (ttt.search, Board()),
            (ttt.audit, bots.RuleBased()),
        ]:
            assert pool.apply(function, [argument]) == function(argument)
        for bot in [make(seed=1) for make in bots._NAMED.values() if make is not bots.Proven]:
            assert pool.apply(bot, [Board()]) == bot(Board())
        for error, function, argument, cause in [
            (ttt.BoardError, Board, "X", "1 cell"),
            (ttt.IllegalMoveError, board.play, 0, "taken"),
            (ttt.GameOverError, ttt.best_move, "XXXOO....", "over"),
            (ttt.SearchTimeout, bots.Perfect(time_limit=0), Board.empty(8), "no exact answer"),
        ]:
            with pytest.raises(error, match=cause):
                pool.apply(function, [argument])


@linux_only
def test_a_million_calls_leak_nothing():
    code = """
        import sys, tictactoe_rs as ttt
        board, endgame = ttt.Board("X...O...."), ttt.Board("XOX./OXO./OXO.")
        calls = [
            lambda: ttt.best_move("XX.OO...."), lambda: ttt.analyze(board),
            lambda: ttt.solve(endgame), lambda: ttt.Board(board.to_rows()).notation,
            lambda: ttt.Board("x - o\\\\n- - -\\\\n- - -"),
            lambda: ttt.Board("XXXX....."), lambda: board.play(0), lambda: board.play(2**70),
            lambda: ttt.best_move(None), lambda: ttt.best_move("XXXOO...."),
        ]
        def run(rounds):
            failures = 0
            for _ in range(rounds):
                for call in calls:
                    try:
                        call()
                    except (ValueError, TypeError):
                        failures += 1
            assert failures == 5 * rounds
            return kib("VmRSS"), sys.getallocatedblocks(), sys.getrefcount(board)
        before, after = run(1000), run(100_000)
        print(*(a - b for a, b in zip(after, before)))
    """
    kib, blocks, references = map(int, python(MEMORY + dedent(code)).split())
    assert (kib < 512, blocks < 100, references) == (True, True, 0)


@linux_only
def test_a_small_search_does_not_pay_for_a_large_table():
    code = """
        import tictactoe_rs as ttt
        before = kib("VmHWM")
        ttt.solve(ttt.Board.empty(5, k=4))
        print(kib("VmHWM") - before)
    """
    assert int(python(MEMORY + dedent(code))) < 2048


@linux_only
def test_a_search_that_cannot_grow_its_table_is_still_right():
    code = """
        import resource, tictactoe_rs as ttt
        cap = (kib("VmSize") + 6000) * 1024
        resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
        print(ttt.solve(ttt.Board.empty(8, 4, k=4)))
    """
    assert python(MEMORY + dedent(code)) == "0"


@linux_only
def test_refusing_an_audit_takes_memory_for_max_positions_and_no_more():
    code = """
        from tictactoe_rs import Board, audit
        before = kib("VmHWM")
        try:
            audit(print, start=Board.empty(8), max_positions=100_000)
        except ValueError:
            print(kib("VmHWM") - before)
    """
    assert int(python(MEMORY + dedent(code))) < 40 * 1024
