"""The exact calls under each rule, against the reference's brute force."""

import random

import pytest

import tictactoe_rs as ttt
from helpers import rows, sized
from rule_helpers import RULES, by_reference
from tictactoe_rs import Board, BoardError, _native, bots

SHAPES = [(3, 3, 3), (5, 3, 3), (4, 4, 3), (6, 4, 4), (5, 5, 4), (7, 7, 5), (8, 8, 5), (9, 8, 5)]


def late_position(empty, free, rng):
    """Leaves `free` cells along two crossing lines, and fills the rest without a win in one."""
    row, column = rng.randrange(empty.height), rng.randrange(empty.width)
    cross = [n for n in range(len(empty)) if n // empty.width == row or n % empty.width == column]
    kept = set(rng.sample(cross, min(free, len(cross))))
    board = empty
    for _ in range(len(empty) - free):
        moves = [cell for cell in board.legal_moves if cell not in kept]
        children = (board.play(cell) for cell in rng.sample(moves, len(moves)))
        live = [child for child in children if not child.is_over]
        quiet = (child for child in live if not _native._blocks(child))
        if not live:
            return late_position(empty, free, rng)
        board = next(quiet, live[0])
    return board


def freestyle_analysis(board):
    try:
        return ttt.analyze(rows(board), turn=board.turn, k=board.k)
    except BoardError:
        return None


def assert_exact(board, scores):
    top = max(scores.values())
    value, best = (top > 0) - (top < 0), tuple(move for move in scores if scores[move] == top)
    assert {move.move: move.score for move in ttt.analyze(board)} == scores, board
    assert (ttt.solve(board), ttt.best_moves(board)) == (value, best), board
    assert (ttt.best_move(board), ttt.Solver(1 << 20).solve(board)) == (best[0], value), board
    assert set(bots.Perfect().policy(board)) <= set(best), board
    found = ttt.search(board, nodes=2000, time_limit=None)
    if found.value is not None:
        kept = scores[found.move]
        assert found.value == value == (kept > 0) - (kept < 0), board


@pytest.mark.parametrize("rule", RULES[1:])
def test_late_positions_agree_with_brute_force(rule):
    rng, special, deep = random.Random(rule), 0, 0
    shapes = [shape for shape in SHAPES if shape[2] == 5 or rule != "renju"]
    for number in range(sized(40, 800)):
        width, height, k = shapes[number % len(shapes)]
        empty = Board.empty(width, height, k=k, rule=rule, turn=rng.choice("XXO"))
        board = late_position(empty, rng.choice([6, 7]), rng)
        scores = by_reference("scores", board)
        assert_exact(board, scores)
        special += ttt.analyze(board) != freestyle_analysis(board)
        deep += any(0 < abs(score) <= 32 for score in scores.values())
    assert min(special, deep) >= 2


def test_every_position_of_3x3_misere_agrees_with_brute_force(unfinished):
    for position in unfinished[:: sized(9, 1)]:
        board = Board(rows(position), rule="misere")
        assert_exact(board, by_reference("scores", board))
    assert by_reference("best_moves", Board(rule="misere")) == (4,)
