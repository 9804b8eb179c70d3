"""The package under several threads, and across processes."""

import multiprocessing
from concurrent.futures import ThreadPoolExecutor
from textwrap import dedent

import pytest

import tictactoe_rs as ttt
from helpers import cases, python
from tictactoe_rs import Board, batch, bots
from tictactoe_rs._players.registry import BOTS, named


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
        for bot in [named(name, Board(), seed=1) for name in BOTS if name != "proven"]:
            assert pool.apply(bot, [Board()]) == bot(Board())
        for error, function, argument, cause in [
            (ttt.BoardError, Board, "X", "1 cell"),
            (ttt.IllegalMoveError, board.play, 0, "taken"),
            (ttt.GameOverError, ttt.best_move, "XXXOO....", "over"),
            (ttt.SearchTimeout, bots.Perfect(time_limit=0), Board.empty(8), "no exact answer"),
        ]:
            with pytest.raises(error, match=cause):
                pool.apply(function, [argument])
