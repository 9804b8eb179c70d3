"""A Searcher's kept table, and its stream of results."""

import pickle
import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import pytest

import tictactoe_rs as ttt
from tictactoe_rs import Board, Game, Searcher

OPEN = Game(Board.empty(15), "h8 h9 j10 i9").board
WON = Game(Board.empty(15), "h8 a1 i8 c1 h9 o15 i9 o13").board
BY_NODES = {"time_limit": None, "nodes": 20_000}


def test_a_fresh_or_cleared_one_agrees_with_the_functions():
    searcher = Searcher()
    assert searcher.search(OPEN, **BY_NODES) == ttt.search(OPEN, **BY_NODES)
    searcher.clear()
    assert searcher.rank(OPEN, 3, **BY_NODES) == ttt.rank(OPEN, 3, **BY_NODES)


def test_what_it_has_learnt_shortens_the_next_search():
    def nodes(searcher, board):
        return searcher.search(board, time_limit=None, depth=10).nodes

    searcher = Searcher()
    later = Game(OPEN, searcher.search(OPEN, time_limit=None, depth=12).line[:2]).board
    assert nodes(searcher, later) < nodes(Searcher(), later) * 0.8


def test_its_table_never_serves_another_rule_or_size():
    searcher = Searcher()
    for board in [OPEN, Board(OPEN.to_rows(), rule="caro"), Board(OPEN.to_rows()[:14])]:
        assert searcher.search(board, **BY_NODES) == ttt.search(board, **BY_NODES)


def test_threads_may_share_one_and_it_pickles():
    searcher = pickle.loads(pickle.dumps(Searcher(memory=8 << 20, threads=2)))
    assert repr(searcher) == "Searcher(memory=8388608, threads=2)"
    with ThreadPoolExecutor(3) as pool:
        results = pool.map(lambda _: searcher.search(WON, **BY_NODES), range(6))
    assert {result.value for result in results} == {1}


def test_progress_hears_of_each_depth_and_may_raise():
    depths = []
    result = Searcher().search(OPEN, time_limit=None, depth=6, progress=depths.append)
    assert [each.depth for each in depths] == [1, 2, 3, 4, 5, 6]
    assert depths[-1].move == result.move
    with pytest.raises(ZeroDivisionError):
        Searcher().search(OPEN, progress=lambda _: 1 / 0)


def test_an_aim_ends_a_search_that_has_no_other_limit():
    assert Searcher().search(OPEN, time_limit=None, aim=0.01).move in OPEN.legal_moves


def test_a_stream_gives_each_depth_with_the_best_move_first():
    for depth, lines in enumerate(islice(Searcher().stream(OPEN, count=4), 6), 1):
        assert [each.depth for each in lines] == [depth] * 4
        assert len({each.move for each in lines}) == 4
        assert list(lines) == sorted(lines, key=lambda each: -each.score)
        assert all(Game(OPEN, each.line).moves for each in lines)
    assert depth == 6


@pytest.mark.parametrize("board", ["XX.OO....", "X../.../... rule=misere", "X.../.O../..../...."])
def test_a_stream_ends_with_exact_values_where_those_are_in_reach(board):
    *_, last = Searcher().stream(board, count=99)
    assert {each.move: each.value for each in last} == {
        each.move: each.value for each in ttt.analyze(board)
    }


def test_a_stream_proves_a_win_on_a_large_board_and_ends():
    *_, (best,) = Searcher().stream(WON, count=1)
    assert (best.value, ttt.solve(WON.play(best.move))) == (1, -1)


def test_a_stream_ends_at_any_limit_but_always_gives_one_ranking():
    stop = threading.Event()
    stop.set()
    for limit in [{"stop": stop}, {"time_limit": 0}]:
        assert [len(lines) for lines in Searcher().stream(OPEN, **limit)] == [3]
    *_, last = Searcher().stream(OPEN, nodes=5000)
    assert 1000 < last[0].nodes <= 5000


def test_bad_arguments_are_refused_at_the_call():
    with pytest.raises(ttt.GameOverError):
        Searcher().stream("XXXOO....")
    with pytest.raises(ttt.ArgumentError, match="count"):
        Searcher().stream(OPEN, 0)
    with pytest.raises(ttt.ArgumentError, match="threads"):
        Searcher(threads=0)
