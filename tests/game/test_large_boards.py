"""Boards past 64 cells: the rules, moves by name, and the exact calls."""

import math
import pickle
import random
from xml.etree import ElementTree

import numpy as np
import pytest

import tictactoe_rs as ttt
from helpers import cases, cells, played, python, random_position, rows
from tictactoe_rs import Board, bots, reference

EMPTY = Board.empty(15)
SHAPES = [(9, 8, 5), (13, 5, 4), (15, 15, 5), (16, 16, 6), (26, 3, 3), (3, 26, 7), (26, 26, 5)]
WINS = [
    (played(EMPTY, cells(case["moves"])), int(case["plies"])) for case in cases("five-wins.csv")
]


def drawn_out(side, free):
    """A game that has filled all but the top row's first `free` cells, and has no line over two."""
    marks = ["XO"[(column // 2 + row) % 2] for row in range(side) for column in range(side)]
    return "." * free + "".join(marks[free:])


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
    count, lines = width * height, set(reference._lines(width, height, k))
    for stride in (1, width - 1, width, width + 1):
        for first in range(count - (k - 1) * stride):
            run = tuple(range(first, first + k * stride, stride))
            others = random.Random(first).sample(sorted({*range(count)} - {*run}), k - 1)
            turns = [cell for pair in zip(run, others, strict=False) for cell in pair]
            board = played(Board.empty(width, height, k=k), [*turns, run[-1]])
            assert board.winning_line == (run if run in lines else ())


def test_three_ways_to_write_a_move():
    assert EMPTY.play(112) == EMPTY.play((7, 7)) == EMPTY.play("h8") == EMPTY.play(" H8 ")
    assert EMPTY.play((np.int64(0), np.int8(14))) == EMPTY.play("o1")
    assert ttt.grade("XX./OO./...", "c1") == ttt.grade("XX./OO./...", (0, 2)) == "best"
    oblong = Board.empty(26, 4)
    names = [oblong.cell_name(cell) for cell in range(len(oblong))]
    assert (names[0], names[8], names[26], names[-1]) == ("a1", "i1", "a2", "z4")
    assert [oblong.cell(name) for name in names] == list(range(104))


@pytest.mark.parametrize(
    ("move", "error", "cause"),
    [
        ("p1", ttt.IllegalMoveError, "cell p1 is off the board; cells run from a1 to o15"),
        ("a0", ttt.IllegalMoveError, "a0 is off the board"),
        ("a" + "9" * 30, ttt.IllegalMoveError, "off the board"),
        ((0, 15), ttt.IllegalMoveError, r"\(0, 15\) is off the board; .* to \(14, 14\)"),
        ((-1, 0), ttt.IllegalMoveError, r"\(-1, 0\) is off"),
        (225, ttt.IllegalMoveError, "cells run from 0 to 224"),
        ("", ttt.IllegalMoveError, "names no cell"),
        ("é1", ttt.IllegalMoveError, "names no cell"),
        ("h8 i9", ttt.IllegalMoveError, "names no cell"),
        ("112", TypeError, "could count from 0 or from 1"),
        ((1, 2, 3), TypeError, r"\(row, column\)"),
        ((True, 0), TypeError, "not bool"),
        ([7, 7], TypeError, "not list"),
    ],
)
def test_bad_moves_name_their_cause(move, error, cause):
    for method in (EMPTY.play, EMPTY.cell, EMPTY.cell_name):
        with pytest.raises(error, match=cause):
            method(move)


def test_a_size_past_the_limit_is_refused_with_the_limit():
    for make in (lambda: Board.empty(27), lambda: Board("/".join(["." * 27] * 3))):
        with pytest.raises(ttt.BoardError, match="26"):
            make()


def test_the_largest_board_is_stored_turned_and_drawn():
    board = played(Board.empty(26, k=7, turn="O"), ["a1", "c2", "z1"])
    assert pickle.loads(pickle.dumps(board)) == board
    assert (
        board.canonical()
        == played(Board.empty(26, k=7, turn="O"), ["a26", "c25", "z26"]).canonical()
    )
    assert board.canonical().notation < board.notation
    assert len(ElementTree.fromstring(board._repr_svg_()).findall(".//{*}circle")) == 2


def test_the_longest_game_is_played_to_its_end():
    last = Board(drawn_out(26, 4))
    assert {move.move: move.score for move in ttt.analyze(last)} == reference.scores(rows(last))
    assert played(last, last.legal_moves).is_over
    assert ttt.MoveScore(0, 1, 675).score == 2.0**-667 > 0


@pytest.mark.parametrize(("width", "height", "k"), [(9, 8, 5), (13, 5, 5), (3, 26, 4)])
def test_endgames_agree_with_the_reference(width, height, k):
    rng = random.Random(k)
    boards = [
        random_position(Board.empty(width, height, k=k), width * height - 6, rng) for _ in range(6)
    ]
    endgames = [board for board in boards if len(board.legal_moves) <= 7]
    assert endgames
    for board in endgames:
        scores = reference.scores(rows(board), turn=board.turn, k=k)
        assert {move.move: move.score for move in ttt.analyze(board)} == scores


def test_short_wins_are_solved_and_played_out_exactly():
    short = [(board, plies) for board, plies in WINS if plies <= 7]
    assert len(short) == 6
    for board, plies in short:
        winner = board.turn
        assert ttt.solve(board) == 1
        for _ in range(plies):
            board = board if board.is_over else board.play(ttt.best_move(board))
        assert board.winner == winner


def test_an_open_three_wins_and_passing_it_up_is_told_apart():
    board = played(EMPTY, ["g8", "a1", "h8", "c1", "i8", "o15"])
    assert ttt.best_moves(board) == (board.cell("f8"), board.cell("j8"))
    assert ttt.solve(board.play("f8")) == -1
    race = played(EMPTY, ["g8", "g2", "h8", "h2", "i8", "i2"])
    assert [ttt.grade(race, move) for move in ("j8", "a15")] == ["best", "mistake"]


def test_a_board_with_too_few_lines_is_a_draw():
    assert ttt.solve(Board.empty(26, k=20)) == 0


@pytest.mark.parametrize("function", [ttt.solve, ttt.best_move, ttt.best_moves, ttt.analyze])
def test_an_exact_call_that_cannot_finish_points_to_search(function):
    with pytest.raises(ttt.SearchTimeout, match=r"within 0\.05 s.*search\(\)"):
        function(EMPTY, time_limit=0.05)
    assert function(Board(drawn_out(10, 4)), time_limit=math.inf) is not None


def test_past_64_cells_the_default_limit_is_ten_seconds():
    """Sleeping in `is_set` lets the time pass without the work."""
    code = """
import time, tictactoe_rs as ttt
class Slow:
    calls = 0
    def is_set(self):
        self.calls += 1
        time.sleep(10 * (self.calls == 2))
try:
    ttt.solve(ttt.Board.empty(15), stop=Slow())
except ttt.SearchTimeout as error:
    print(error)
"""
    assert python(code).startswith("no exact answer within 10 s")


def test_the_bots_and_the_audit_take_large_boards():
    board = played(EMPTY, ["g8", "a1", "h8", "c1", "i8", "o15"])
    assert board.cell_name(bots.Perfect(seed=1)(board)) in ("f8", "j8")
    assert bots.Fallible(0.5, seed=1)(board) in board.legal_moves
    assert len(bots.Random().policy(board)) == 219
    assert ttt.audit(bots.Perfect(), start=Board(drawn_out(12, 4))).unbeatable
    with pytest.raises(ValueError, match="more than 1,000 positions"):
        ttt.audit(bots.Random(), start=EMPTY, max_positions=1000)
