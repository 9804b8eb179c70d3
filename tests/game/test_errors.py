"""Errors carry a kind and a place, so that no caller has to read their messages."""

import pickle

import numpy as np
import pytest

import tictactoe_rs as ttt
from helpers import tictactoe
from tictactoe_rs import Board, batch
from tictactoe_rs.cli.commands import search


def raised(call, kind):
    with pytest.raises(kind) as caught:
        call()
    return pickle.loads(pickle.dumps(caught.value))


@pytest.mark.parametrize(
    ("call", "kind", "row"),
    [
        (lambda: Board("XQ......."), "unreadable", None),
        (lambda: Board.empty(27), "size", None),
        (lambda: Board("XXX......"), "impossible", None),
        (lambda: Board("X........", turn="X"), "conflict", None),
        (lambda: Board(turn="Z"), "turn", None),
        (lambda: batch.solve(np.array([[0] * 9, [1] * 9], np.int8)), "impossible", 1),
        (lambda: batch.to_array([".........", "XQ......."]), "unreadable", 1),
        (lambda: batch.solve(np.array([[0] * 9, [0.5] * 9])), "unreadable", 1),
        (lambda: batch.solve(np.zeros((2, 8))), "size", None),
        (lambda: batch.solve(np.zeros((2, 9)), turn=2), "turn", None),
        (lambda: ttt.bots.RuleBased()(Board.empty(4)), "size", None),
        (lambda: ttt.bots.Proven()(Board.empty(15, rule="renju")), "rule", None),
        (lambda: ttt.bots.Proven()(Board.empty(15).play("h8")), "turn", None),
    ],
)
def test_a_bad_board(call, kind, row):
    error = raised(call, ttt.BoardError)
    assert (error.kind, error.row) == (kind, row)


@pytest.mark.parametrize(
    ("board", "move", "kind", "cell"),
    [
        ("....X....", "b2", "taken", 4),
        ("....X....", 9, "off_board", None),
        ("....X....", "middle", "unreadable", None),
        ("XXXOO....", 8, "game_over", None),
    ],
)
def test_a_bad_move(board, move, kind, cell):
    error = raised(lambda: Board(board).play(move), ttt.IllegalMoveError)
    assert (error.kind, error.cell) == (kind, cell)


@pytest.mark.parametrize("argument", ["threads", "nodes", "memory", "time_limit"])
def test_a_limit_out_of_range(argument):
    error = raised(lambda: ttt.search(Board(), **{argument: -1}), ttt.ArgumentError)
    assert error.argument == argument


def test_the_command_tells_bad_input_from_a_fault_of_its_own(monkeypatch):
    assert tictactoe("search", "X........", "--threads", "257").returncode == 2
    monkeypatch.setattr(search, "search", lambda *_, **__: int("a fault"))
    status, _, told = tictactoe("search", "X........")
    assert status == 4
    assert "internal error" in told


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: ttt.Board.empty(15, rule="Gomoku"), ttt.BoardError, "freestyle.* or standard"),
        (lambda: ttt.Board().play(None), TypeError, "number, a name .*row, column.*not NoneType"),
        (lambda: ttt.Game().play({}), TypeError, "number, a name .*row, column.*not dict"),
        (lambda: ttt.Board.empty("15"), TypeError, "size must be an integer, not str"),
        (lambda: ttt.Board.empty("15", 15), TypeError, "width must be an integer, not str"),
    ],
)
def test_an_error_says_what_would_do(call, error, words):
    with pytest.raises(error, match=words):
        call()


def test_a_move_string_that_names_no_cell_is_unreadable():
    with pytest.raises(ttt.IllegalMoveError) as caught:
        ttt.Game(moves="zz")
    assert caught.value.kind == "unreadable"
