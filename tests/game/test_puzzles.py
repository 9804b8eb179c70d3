"""Puzzles: each has one proven best move, and each wrong try a refutation."""

import json
import pickle

import pytest

import tictactoe_rs as ttt
from tictactoe_rs import Board, Game


@pytest.mark.parametrize(
    ("start", "plies"),
    [
        (Board(), 1),
        (Board(), 5),
        (Board.empty(6, k=4), 5),
        (Board.empty(15), 5),
        (Board.empty(9, rule="renju"), 3),
        (Board.empty(9, rule="caro"), 3),
        (Board.empty(4, 3, rule="misere"), 4),
    ],
)
def test_each_has_one_best_move_and_no_two_are_reflections(start, plies):
    puzzles = ttt.puzzles(start, plies=plies, count=4, seed=1)
    assert len({each.board.canonical() for each in puzzles}) == 4
    assert puzzles == ttt.puzzles(start, plies, 4, 1) != ttt.puzzles(start, plies, 4, 2)
    for puzzle in puzzles:
        assert ttt.best_moves(puzzle.board) == (puzzle.move,)
        for board, move in zip(Game(puzzle.board, puzzle.line).boards, puzzle.line, strict=False):
            assert move in ttt.best_moves(board)
        assert (len(puzzle.line), Game(puzzle.board, puzzle.line).result) == (
            plies,
            puzzle.board.turn,
        )


@pytest.mark.parametrize(("start", "plies"), [(Board.empty(4, k=3), 3), (Board(rule="misere"), 4)])
def test_a_refutation_leaves_no_win_as_quick(start, plies):
    for puzzle in ttt.puzzles(start, plies, 3, seed=1):
        assert puzzle.refutation(puzzle.move) == ()
        for move in set(puzzle.board.legal_moves) - {puzzle.move}:
            after, line = puzzle.board.play(move), puzzle.refutation(move)
            assert bool(line) != after.is_over
            if line:
                (reply,) = (each for each in ttt.analyze(after) if each.move == line[0])
                assert reply.value >= 0 or reply.plies > plies - 1


def test_a_small_board_runs_out_of_puzzles():
    found = {each.board.canonical() for each in ttt.puzzles(Board(), 5, 1000, seed=1)}
    every = {
        board.canonical()
        for board in ttt.positions()
        if len(ttt.best_moves(board)) == ttt.solve(board) == 1 and len(ttt.best_line(board)) == 5
    }
    assert found == every


def test_games_give_the_wins_that_were_missed():
    game = Game(Board(), "a1 a2 b1 b2 c3 c1 c2 a3")
    mirrored = Game(Board(), "c1 c2 b1 b2 a3 a1 a2 c3")
    puzzles = ttt.puzzles([game, mirrored], plies=3)
    assert [(each.board, each.move) for each in puzzles] == [
        (game.boards[4], 2),
        (game.boards[5], 5),
    ]
    assert ttt.puzzles(game, count=1) == puzzles[:1]
    assert pickle.loads(pickle.dumps(puzzles)) == puzzles
    assert json.loads(json.dumps(puzzles[0].to_dict())) == {
        "board": "XX./OO./...",
        "move": 2,
        "line": [2],
    }


def test_bad_arguments_are_refused():
    with pytest.raises(ttt.ArgumentError, match="plies must be odd"):
        ttt.puzzles(Board(), 4)
    with pytest.raises(ttt.ArgumentError, match="even in misère"):
        ttt.puzzles(Board(rule="misere"), 3)
    with pytest.raises(TypeError, match="not int"):
        ttt.puzzles([1])
    with pytest.raises(ttt.SearchTimeout):
        ttt.puzzles(Board.empty(15), time_limit=0)
