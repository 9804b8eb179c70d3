"""A batch gets the answers of the single calls."""

import random
from collections import defaultdict

import numpy as np
import pytest

import tictactoe_rs as ttt
from helpers import cases, colours_swapped, sized
from tictactoe_rs import Board, batch
from training_helpers import SHAPES, SIGNS, planes_of, played_positions

BOARDS = [*ttt.positions(), *map(colours_swapped, ttt.positions())]
CELLS, TURNS = batch.to_array(BOARDS)
FUNCTIONS = [batch.best_move, batch.solve, batch.winner, batch.move_values]
EXACT = [batch.best_move, batch.solve, batch.move_values]


def expected(board):
    values = {move.move: move.value for move in ttt.analyze(board)}
    return (
        -1 if board.is_over else ttt.best_move(board),
        ttt.solve(board),
        {"X": 1, "O": -1, None: 0}[board.winner],
        [values.get(cell, batch.UNPLAYABLE) for cell in range(9)],
    )


def answers(cells, **turn):
    results = [function(cells, **turn) for function in FUNCTIONS]
    assert {result.dtype for result in results} == {np.dtype(np.int8)}
    return list(zip(*(result.tolist() for result in results), strict=True))


def assert_agrees_with_the_single_calls(boards, threads):
    cells, turn = batch.to_array(boards)
    moves, values, by_move = (f(cells, turn=turn, k=boards[0].k, threads=threads) for f in EXACT)
    assert (moves.dtype, values.dtype, by_move.dtype) == (np.int16, np.int8, np.int8)
    for row, board in enumerate(boards):
        assert moves[row] == (-1 if board.is_over else ttt.best_move(board))
        assert values[row] == ttt.solve(board)
        scores = {move.move: move.value for move in ttt.analyze(board)}
        assert by_move[row].tolist() == [scores.get(c, batch.UNPLAYABLE) for c in range(len(board))]


def test_agrees_with_the_single_calls_on_every_position():
    assert answers(CELLS, turn=TURNS) == list(map(expected, BOARDS))
    assert answers(CELLS) == [expected(Board(row)) for row in CELLS]
    for side, sign in [("X", 1), ("O", -1)]:
        wanted = [expected(board) for board in BOARDS if board.turn == side]
        assert (
            answers(CELLS[sign == TURNS], turn=side)
            == answers(CELLS[sign == TURNS], turn=sign)
            == wanted
        )


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("shape", [(4, 4, 3), (4, 4, 4), (5, 3, 4), (3, 6, 3), (5, 4, 4)])
def test_rows_that_share_a_table_agree_with_the_single_calls(shape, threads):
    boards = played_positions(*shape, games=sized(8, 25))
    random.Random(threads).shuffle(boards)
    assert_agrees_with_the_single_calls(boards, threads)


def test_endgames_past_64_cells_agree_with_the_single_calls():
    boards = played_positions(10, 7, 7, games=12)
    boards = [board for board in boards if len(board.legal_moves) < 9]
    assert {ttt.solve(board) for board in boards} == {-1, 0, 1}
    assert_agrees_with_the_single_calls(boards, threads=2)


def test_values_are_those_found_by_brute_force():
    by_shape = defaultdict(list)
    for case in cases("endgames.csv"):
        board = Board(case["board"], k=int(case["k"]))
        by_shape[board.width, board.height, board.k].append((board, int(case["value"])))
    for (_, _, k), known in by_shape.items():
        cells, turn = batch.to_array(board for board, _ in known)
        assert batch.solve(cells, turn=turn, k=k).tolist() == [value for _, value in known]


@pytest.mark.parametrize("shape", [*SHAPES, (26, 26, 3)])
def test_cells_winners_and_planes_agree_with_the_board(shape):
    k, boards = shape[2], played_positions(*shape, games=sized(2, 4))
    cells, turn = batch.to_array(boards)
    assert cells.reshape(len(boards), -1).tolist() == [[SIGNS[m] for m in b] for b in boards]
    assert turn.tolist() == [SIGNS[board.turn] for board in boards]
    winners = batch.winner(cells.astype(float), turn=turn, k=k, threads=2)
    assert winners.tolist() == [SIGNS[board.winner] for board in boards]
    assert batch.to_planes(cells, turn, k=k).tolist() == [planes_of(b, b.turn) for b in boards]


@pytest.mark.parametrize("shape", [(3, 3, 3), (5, 4, 4), (10, 9, 5)])
def test_search_gives_what_the_single_call_does_on_any_threads(shape):
    boards = played_positions(*shape, games=2)[-25:]
    cells, turn = batch.to_array(boards)
    results = [b.is_over or ttt.search(b, nodes=500, time_limit=None) for b in boards]
    for threads in (1, 2):
        moves, scores = batch.search(cells, turn=turn, k=shape[2], nodes=500, threads=threads)
        assert moves.dtype == (np.int8 if shape[0] == 3 else np.int16)
        for board, result, move, score in zip(boards, results, moves, scores, strict=True):
            wanted = (-1, ttt.solve(board)) if board.is_over else (result.move, result.score)
            assert (move, score) == pytest.approx(wanted)
