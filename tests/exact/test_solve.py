"""The exact calls past 3x3, against known values and the reference."""

import random

import pytest

import tictactoe_rs as ttt
from helpers import (
    cases,
    cells,
    colours_swapped,
    drawn_out,
    played,
    random_position,
    rows,
    sampled,
)
from tictactoe_rs import Board, reference

EMPTY = Board.empty(15)
WINS = [
    (played(EMPTY, cells(case["moves"])), int(case["plies"])) for case in cases("five-wins.csv")
]
LARGE = [
    (played(EMPTY, "h8 a1 i8 a3 j8 o15 k8"), -1),
    (played(Board.empty(26), "m13 a1 n13 a3 o13 z26"), 1),
]


@pytest.mark.parametrize(
    ("width", "height", "k", "value"),
    [
        (4, 3, 3, 1),
        (4, 4, 4, 0),
        (5, 4, 4, 0),
        (5, 5, 4, 0),
        (6, 5, 4, 1),
        (6, 6, 5, 0),
        (7, 7, 5, 0),
        (8, 4, 4, 0),
    ],
)
def test_proves_the_known_values(width, height, k, value):
    assert ttt.solve(Board.empty(width, height, k=k)) == value
    assert ttt.solve(Board.empty(height, width, k=k, turn="O")) == value


@pytest.mark.parametrize(
    ("width", "height", "k", "plies"), [(4, 3, 3, 7), (4, 4, 3, 5), (6, 5, 4, 11), (6, 6, 4, 11)]
)
def test_finds_the_known_distances(width, height, k, plies):
    board = Board.empty(width, height, k=k)
    for _ in range(plies):
        board = board.play(ttt.best_move(board))
    assert board.winner == "X"


def test_agrees_with_the_brute_force_endgames():
    for case in cases("endgames.csv"):
        board = Board(case["board"], k=int(case["k"]))
        value, best, analysis = int(case["value"]), cells(case["best"]), ttt.analyze(board)
        assert (ttt.solve(board), ttt.best_moves(board), ttt.best_move(board)) == (
            value,
            best,
            best[0],
        )
        assert tuple(move.move for move in analysis if move.value == value) == cells(
            case["optimal"]
        )
        assert {move.plies for move in analysis if move.move in best} == {
            int(case["plies"]) if value else None
        }


def test_no_rotation_reflection_or_colour_changes_an_opening_s_value():
    for case in cases("openings.csv"):
        board = Board(case["board"], k=int(case["k"]))
        images = [rows(board), rows(board)[::-1], [row[::-1] for row in rows(board)]]
        images += [list(zip(*image, strict=True)) for image in images]
        boards = [colours_swapped(board), *(Board(image, k=board.k) for image in images)]
        assert {ttt.solve(image) for image in boards} == {int(case["value"])}, case


@pytest.mark.parametrize(
    ("width", "height", "k"), [(4, 3, 3), (4, 4, 4), (3, 6, 4), (5, 5, 4), (8, 8, 5), (21, 3, 5)]
)
def test_agrees_with_the_reference(width, height, k):
    rng = random.Random(k)
    for turn in "XO" * 4:
        board = random_position(Board.empty(width, height, k=k, turn=turn), width * height - 6, rng)
        assert len(board.legal_moves) <= 8
        scores = reference.scores(rows(board), turn=board.turn, k=k)
        assert {move.move: move.score for move in ttt.analyze(board)} == scores


def test_the_longest_game_is_played_to_its_end():
    last = Board(drawn_out(26, 4))
    assert {move.move: move.score for move in ttt.analyze(last)} == reference.scores(rows(last))
    assert played(last, last.legal_moves).is_over
    assert ttt.MoveScore(0, 1, 675).score == 2.0**-667 > 0


@pytest.mark.parametrize(("width", "height", "k"), [(9, 8, 5), (13, 5, 5), (3, 26, 4)])
def test_endgames_past_64_cells_agree_with_the_reference(width, height, k):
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


def test_the_best_line_is_the_best_move_each_time_and_as_long_as_the_distance():
    for board, value in [*sampled("endgames.csv", 8), (Board(), 0), *LARGE]:
        line = ttt.best_line(board)
        for ply, move in enumerate(line):
            assert move == ttt.best_move(played(board, line[:ply]))
        end = played(board, line)
        assert end.is_over
        assert value == (0 if end.winner is None else 1 if end.winner == board.turn else -1)
    assert len(ttt.best_line(Board.empty(6, 5, k=4))) == 11
    assert ttt.best_line("XXXOO....") == ()
