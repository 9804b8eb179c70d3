"""The levels, from 1 to 6."""

import pytest

import tictactoe_rs as ttt
from helpers import rows, sized
from tictactoe_rs import Board, bots

EMPTY = Board.empty(15)


def game(x, o, board=EMPTY):
    while not board.is_over:
        board = board.play((x if board.turn == "X" else o)(board))
    return board


@pytest.mark.parametrize("level", sized([1, 3], range(1, 6)))
def test_a_seed_repeats_a_level_s_game(level):
    first, again, other = (
        game(*[bots.Level(level, seed=seed)] * 2, Board.empty(10)) for seed in (1, 1, 2)
    )
    assert rows(first) == rows(again) != rows(other)


@pytest.mark.parametrize("level", range(2, 6))
def test_each_level_beats_the_one_below_even_moving_second(level):
    pairs = [(bots.Level(level - 1, seed=seed), bots.Level(level, seed=seed)) for seed in range(8)]
    assert sum(game(*pair).winner == "O" for pair in pairs) > 4


def test_level_1_can_be_beaten_by_one_straight_line():
    def straight(board):
        return next((cell for cell in range(105, 120) if board[cell] is None), board.legal_moves[0])

    winners = {game(straight, bots.Level(1, seed=seed)).winner for seed in range(40)}
    assert winners == {"X", "O"}


def test_the_top_level_is_unbeatable_on_3x3():
    assert ttt.audit(bots.Level(6, seed=3), start=sized("X../.O./...", ".../.../...")).unbeatable


@pytest.mark.parametrize(("level", "error"), [(0, ValueError), (7, ValueError), ("3", TypeError)])
def test_a_bad_level_is_refused_at_once(level, error):
    with pytest.raises(error, match="level must be"):
        bots.Level(level)
