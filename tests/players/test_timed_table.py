"""`Timed` keeps its table between moves, and fills it on the opponent's time."""

import copy
import pickle
import threading

import pytest

import tictactoe_rs as ttt
from helpers import played
from tictactoe_rs import Board, bots

QUIET = played(Board.empty(15), "h8 i9 m3 c12")
NEVER = threading.Event()


class After:
    """A `stop` that is set after so many looks, however busy the machine is."""

    def __init__(self, looks):
        self.looks = looks

    def is_set(self):
        self.looks -= 1
        return self.looks < 0


def nodes_to_depth(bot):
    return bot._searcher.search(QUIET, time_limit=None, depth=8).nodes


@pytest.mark.parametrize("work", ["__call__", "ponder"])
@pytest.mark.parametrize("make", [bots.Timed, lambda limit: bots.Level(6, time_limit=limit)])
def test_a_move_or_pondering_shortens_the_next_search_but_not_a_copy_s(make, work):
    bot, fresh = make(None), nodes_to_depth(make(None))
    getattr(bot, work)(QUIET, After(12))
    copies = [copy.copy(bot), copy.deepcopy(bot), pickle.loads(pickle.dumps(bot))]
    assert [nodes_to_depth(each) for each in copies] == [fresh] * 3
    assert nodes_to_depth(bot) < fresh


@pytest.mark.parametrize(
    ("bot", "board"),
    [(bots.Level(5), QUIET), (bots.Timed(), Board()), (bots.Timed(), Board("XXXX/OOO./..../...."))],
)
def test_pondering_returns_at_once_where_it_is_no_use(bot, board):
    stop = After(0)
    bot.ponder(board, stop)
    assert stop.looks == 0


def test_pondering_ends_by_itself_at_its_limit_or_with_a_proof():
    bot, won = bots.Timed(), played(Board.empty(4, k=3), "b2 a1")
    bot.ponder(QUIET, NEVER, time_limit=0.01)
    bot.ponder(won, NEVER)
    assert bot(won) in ttt.best_moves(won)


@pytest.mark.parametrize("seed", [None, 1])
def test_on_3x3_earlier_moves_change_nothing(seed):
    bot, boards = bots.Timed(seed=seed), [Board().play(cell) for cell in range(9)]
    assert [bot(board) for board in boards] == [bot(board) for board in boards[::-1]][::-1]
