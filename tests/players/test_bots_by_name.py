"""The bundled bots, as their names and the command's settings make them."""

import math
import threading

import pytest

from tictactoe_rs import Board
from tictactoe_rs._players.player import load_players

pytestmark = pytest.mark.filterwarnings("ignore:Past 3x3")
EIGHT = Board.empty(8)


def test_past_3x3_easy_and_medium_are_levels_and_the_time_limit_reaches_the_rest():
    names = ["easy", "Medium", "level6", "timed", "perfect"]
    easy, medium, *timed = (each.bot for each in load_players(names, EIGHT, time_limit=0.25))
    assert (easy.level, medium.level) == (1, 3)
    assert [bot.time_limit for bot in timed] == [0.25] * 3
    assert load_players(["easy"], Board())[0].bot.slip == 0.6


@pytest.mark.parametrize("name", ["random", "easy", "level2", "level6", "timed", "perfect"])
def test_the_seed_reaches_every_bundled_bot(name):
    board = Board.empty(15).play("h8")

    def replies():
        players = (load_players([name], board, seed=seed, time_limit=0)[0] for seed in range(12))
        return [player.move(board) for player in players]

    assert replies() == replies()
    assert len(set(replies())) > 1


def test_stop_ends_a_bundled_bot_s_search():
    board, stop = Board.empty(15).play("h8"), threading.Event()
    (player,) = load_players(["level6"], board, time_limit=math.inf)
    threading.Timer(0.05, stop.set).start()
    assert player.move(board, stop) in board.legal_moves
