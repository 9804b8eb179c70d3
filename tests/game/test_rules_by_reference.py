"""Each rule's Board against the plain Python of `reference`, on seeded random games."""

import random
from collections import Counter

import pytest

from helpers import sized
from rule_helpers import DOUBLE_THREE, RULES, by_reference, long_game
from tictactoe_rs import Board, IllegalMoveError, _native, reference

SHAPES = [(3, 3, 3), (5, 4, 3), (3, 9, 4), (7, 7, 4), (6, 6, 5), (8, 8, 5), (9, 8, 5), (26, 3, 5)]


def test_the_reference_knows_every_rule():
    assert list(_native.RULES) == list(reference._RULES) == RULES


@pytest.mark.parametrize("rule", RULES)
def test_random_games_agree_with_the_reference(rule):
    rng, seen = random.Random(rule), Counter()
    shapes = [shape for shape in SHAPES if shape[2] == 5 or rule != "renju"]
    for width, height, k in shapes * sized(3, 40):
        start = Board.empty(width, height, k=k, rule=rule, turn=rng.choice("XXO"))
        for board in long_game(start, rng):
            winner, fouls = by_reference("winner", board), by_reference("forbidden", board)
            legal = tuple(n for n, mark in enumerate(board) if not (mark or winner or n in fouls))
            assert (board.winner, board.legal_moves, board.is_over) == (winner, legal, not legal)
            assert Board(board.notation) == board
            if legal:
                assert {cell: _native._foul(board, cell) for cell in board.forbidden} == fouls
            seen.update([winner, *fouls.values()])
    named = {"overline", "double four", "double three"} if rule == "renju" else set()
    assert set(seen) == {"X", "O", None, *named}


@pytest.mark.parametrize(
    ("row", "winners"),
    [
        (".XXXX.", ["X", None, None, "X"]),
        ("OXXXO.", ["X", "X", None, None]),
        ("OXXX..", ["X", "X", "X", "X"]),
        ("XXXO..", ["X", "X", "X", "X"]),
        ("OXXXXO", ["X", None, None, "X"]),
    ],
)
def test_what_a_run_is_worth_in_the_reference(row, winners):
    missing = row.count("X") - row.count("O") - 1
    board = [row, "......", ("O." * missing).ljust(6, ".")]
    rules = ["freestyle", "standard", "caro", "caro-long", "misere"]
    assert [reference.winner(board, k=3, rule=rule) for rule in rules] == [*winners, "O"]


def test_the_reference_names_a_foul():
    assert by_reference("forbidden", DOUBLE_THREE) == {112: "double three"}
    with pytest.raises(IllegalMoveError, match="double three"):
        DOUBLE_THREE.play(112)


@pytest.mark.parametrize(("rule", "cause"), [("pente", "freestyle, standard"), ("renju", "k=5")])
def test_the_reference_refuses_a_rule_that_it_cannot_play(rule, cause):
    with pytest.raises(ValueError, match=cause):
        reference.scores(".........", rule=rule)
