"""What the printed reports tell their reader to do, or to look at."""

import random

import pytest

import tictactoe_rs as ttt


def test_a_loss_names_the_move_that_lost():
    report = ttt.audit("rules")
    game = report.losing_game()
    ply = game.review().turning_point
    line = f"Move {ply + 1} lost it: the bot played {game.moves[ply] + 1}; right is "
    assert line in report.summary(first_cell=1)


def test_a_lost_start_blames_no_move():
    report = ttt.audit("perfect", start=ttt.Board(".O./.X./..."))
    assert "The start was already lost for O." in str(report)


def test_not_proven_says_what_would_prove_it():
    start = ttt.Board("X../.O./..X")
    sampled = ttt.audit(lambda b: random.choice(ttt.best_moves(b)), start=start, sample_time=0)
    stated = ttt.audit(lambda b: set(ttt.best_moves(b)), start=start, sample_time=0)
    assert (sampled.unbeatable, stated.unbeatable) == (None, True)
    assert ["the set of moves" in str(report) for report in (sampled, stated)] == [True, False]


@pytest.mark.parametrize("order", [1, -1])
def test_two_wins_are_too_few_for_an_elo_difference(order):
    result = ttt.match(*["perfect", lambda board: -1][::order], 2)
    assert "Too few games" in str(result)
    assert "Elo" not in str(result)
