"""Renju's fouls: known positions, an outside referee, and how a foul is told."""

import csv
import random
import re

import pytest

import tictactoe_rs as ttt
from helpers import CASES, assert_refused, sized, tictactoe
from tictactoe_rs import Board, Game

EMPTY = Board.empty(15, rule="renju")
FAR = ["a1", "c1", "e1", "g1", "i1", "k1", "m1", "o1"]


def with_marks(x, o=""):
    """X to move, with as many far-away marks of O's as that takes."""
    cells, x, o = ["."] * 225, x.split(), o.split()
    for names, mark in [(x, "X"), ([*o, *FAR][: len(x)], "O")]:
        for name in names:
            cells[EMPTY.cell(name)] = mark
    return Board(cells, rule="renju")


def test_the_known_positions():
    with (CASES / "fouls.csv").open(newline="") as file:
        cases = list(csv.DictReader(file))
    assert len(cases) == 400
    for case in cases:
        moves = re.findall(r"[a-z]\d+", case["moves"])
        board = with_marks(" ".join(moves[::2]), " ".join(moves[1::2]))
        assert set(map(board.cell_name, board.forbidden)) == set(case["forbidden"].split())
        free = [cell for cell, mark in enumerate(board) if not mark]
        assert sorted(board.legal_moves + board.forbidden) == free


def test_an_outside_referee_finds_the_same_fouls():
    referee, rng = pytest.importorskip("renju"), random.Random(1)
    names, seen = {1: "double three", 2: "double four", 3: "overline"}, set()
    for _ in range(sized(15, 300)):
        board = EMPTY
        while sum(map(bool, board)) < 110 or board.turn == "O":
            after = board.play(rng.choice(board.legal_moves))
            board = board if after.is_over else after
        grid = [[{None: 0, "X": 1, "O": 2}[mark] for mark in row] for row in board.to_rows()]
        free = [divmod(cell, 15) for cell, mark in enumerate(board) if not mark]
        fouls = {place: kind for place in free if (kind := referee.get_foul_type(grid, *place))}
        assert board.forbidden == tuple(map(board.cell, fouls))
        seen |= {names[kind] for kind in fouls.values()}
    assert len(seen) == 3


@pytest.mark.parametrize(
    ("marks", "foul"),
    [
        ("e8 f8 g8 i8 j8", "an overline"),
        ("e8 f8 g8 h9 h10 h11", "a double four"),
        ("e8 g8 i8 k8", "a double four"),
        ("f8 g8 h9 h10", "a double three"),
    ],
)
def test_a_foul_is_refused_by_name(marks, foul):
    board = with_marks(marks)
    with pytest.raises(ttt.IllegalMoveError, match=foul) as caught:
        board.play("h8")
    assert (caught.value.kind, caught.value.cell) == ("foul", 112)
    assert ttt.grade(board, "h8") == "illegal"
    assert 112 in board.forbidden


def test_a_five_wins_whatever_else_it_makes():
    assert with_marks("d8 e8 f8 g8 h9 h10 i9 j10").play("h8").winner == "X"


def test_o_has_no_fouls_and_wins_by_an_overline():
    board = with_marks("a15 c15 e15 g15 i15", "e8 f8 g8 i8 j8").play("k15")
    assert board.forbidden == ()
    assert board.play("h8").winner == "O"


def test_o_wins_by_a_four_whose_block_is_a_foul():
    board = with_marks("f8 g8 h9 h10 m3", "j6 k5 l4").play("a15")
    assert "block would be a foul (double three)" in ttt.explain(board, "i7").text
    assert (ttt.solve(board), board.cell_name(ttt.best_move(board))) == (1, "i7")
    assert ttt.search(board, time_limit=None, nodes=5000).value == 1
    assert Game(board, ttt.best_line(board)).result == "O"


def test_with_only_fouls_left_the_game_is_drawn():
    board = Board(
        "XXX.XXO/OOXOXOO/OXOXOOX/XOOXOXO",
        k=5,
        rule="renju",
        turn=None,
    )
    assert (board.turn, board.is_over, board.winner, board.legal_moves) == ("X", True, None, ())


def test_the_command_names_a_foul():
    moves = "f8 a1 g8 c1 h9 e1 h10 g1 h8"
    told = tictactoe("best", "--size", "15", "--rule", "renju", "--moves", moves)
    assert_refused(told, "move 9, 'h8', is a foul in renju (double three)")
