"""What wins, and which positions no game reaches."""

import random
from itertools import pairwise

import pytest

import tictactoe_rs as ttt
from helpers import played, rows
from tictactoe_rs import Board, reference

SHAPES = [(9, 8, 5), (13, 5, 4), (15, 15, 5), (16, 16, 6), (26, 3, 3), (3, 26, 7), (26, 26, 5)]


@pytest.mark.parametrize(("width", "height", "k"), SHAPES)
def test_the_win_check_agrees_with_the_reference(width, height, k):
    rng = random.Random(width)
    for _ in range(6):
        board = before = Board.empty(width, height, k=k, turn=rng.choice("XO"))
        while not board.is_over:
            before, board = board, board.play(rng.choice(board.legal_moves))
        assert reference.winner(rows(before), k=k) is None
        assert reference.winner(rows(board), k=k) == board.winner == ttt.winner(board.notation)


@pytest.mark.parametrize(("width", "height", "k"), SHAPES)
def test_a_run_wins_only_if_it_does_not_wrap_round_an_edge(width, height, k):
    """Every run of cell numbers at a line's stride, across all edges and word boundaries."""
    count = width * height
    for stride in (1, width - 1, width, width + 1):
        for first in range(count - (k - 1) * stride):
            run = tuple(range(first, first + k * stride, stride))
            others = random.Random(first).sample(sorted({*range(count)} - {*run}), k - 1)
            turns = [cell for pair in zip(run, others, strict=False) for cell in pair]
            board = played(Board.empty(width, height, k=k), [*turns, run[-1]])
            steps = {b % width - a % width for a, b in pairwise(run)}
            assert board.winning_line == (run if steps in ({-1}, {0}, {1}) else ())


def test_the_winning_line_holds_every_completed_line():
    assert Board("XXX/XOO/XOO").winning_line == (0, 1, 2, 3, 6)
    assert Board("XXXXX/OO.OO/.....", k=3).winning_line == (0, 1, 2, 3, 4)


def test_a_line_does_not_wrap_round_the_edge():
    assert Board("..XX/X.OO/....").winner is None


@pytest.mark.parametrize(
    ("board", "keywords", "cause"),
    [
        ("XXXX.O...", {}, "X has 4 marks and O has 1"),
        ("XXXOOO...", {}, "one winner"),
        ("XXXOO.OO.", {}, "O moved after X had won"),
        ("XXXXXX/OO.OO./.O....", {}, "share no cell"),
        ("X........", {"turn": "X"}, "turn=X contradicts"),
        ("XXXOO.O..", {"turn": "X"}, "turn=X contradicts"),
        (".........", {"turn": "Z"}, "turn must be X or O, not 'Z'"),
        (".........", {"k": 4}, "k=4"),
        (".........", {"k": 2}, "k=2"),
        (".........", {"k": -3}, "k=-3"),
        (".........", {"k": 2**70}, f"k={2**70}"),
        ("......... turn=O", {"turn": "X"}, "conflicts"),
        ("..../..../.... k=4", {"k": 3}, "conflicts"),
        (Board(), {"turn": "O"}, "conflicts"),
        (Board.empty(4), {"k": 3}, "conflicts"),
    ],
)
@pytest.mark.parametrize("function", [Board, ttt.best_move, ttt.winner, ttt.analyze, ttt.search])
def test_impossible_boards(function, board, keywords, cause):
    with pytest.raises(ttt.BoardError, match=cause):
        function(board, **keywords)
