"""The ways to write a move, and the moves that are refused."""

import pickle
import re

import numpy as np
import pytest

import tictactoe_rs as ttt
from tictactoe_rs import Board
from tictactoe_rs._game.moves import OFF_BOARD, Numbering

EMPTY = Board.empty(15)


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
        ("112", ttt.IllegalMoveError, "could count from 0 or from 1"),
        ((1, 2, 3), TypeError, r"\(row, column\)"),
        ((True, 0), TypeError, "not bool"),
        ([7], TypeError, r"a list must be \(row, column\)"),
        ([7, 7, 7], TypeError, "with two items"),
        ([7.0, 7], TypeError, "a row must be an integer, not float"),
        ([7, 15], ttt.IllegalMoveError, r"\(7, 15\) is off the board"),
    ],
)
def test_bad_moves_name_their_cause(move, error, cause):
    for method in (EMPTY.play, EMPTY.cell, EMPTY.cell_name):
        with pytest.raises(error, match=cause):
            method(move)


def test_a_list_is_a_row_and_a_column_wherever_a_move_is_taken():
    board = Board("XX../OO../....", k=3)
    assert (board.cell([1, 2]), board.cell_name([1, 2])) == (6, "c2")
    assert board.play([1, 2]) == board.play(6)
    assert ttt.grade(board, [0, 2]) == "best"
    assert ttt.explain(board, [0, 2]).kind == "win"
    assert board.to_svg([[1, 2]]) == board.to_svg([6])
    game = ttt.Game(board, [[2, 3]])
    game.play([1, 2])
    assert game.moves == (11, 6)


def test_playing_leaves_the_board_as_it_was():
    board = Board()
    assert board.play(np.int8(4)) == Board("....X....")
    assert board == Board(".........")
    with pytest.raises(AttributeError):
        board.turn = "O"


@pytest.mark.parametrize(
    ("move", "error", "cause"),
    [
        (0, ttt.IllegalMoveError, "cell 0 is taken by X"),
        (-1, ttt.IllegalMoveError, "cell -1 is off the board"),
        (9, ttt.IllegalMoveError, "cell 9 is off the board; cells run from 0 to 8"),
        (64, ttt.IllegalMoveError, "cell 64 is off"),
        (2**70, ttt.IllegalMoveError, str(2**70)),
        pytest.param(10**5000, ttt.IllegalMoveError, "huge", id="huge"),
        (True, TypeError, "not bool"),
        (np.True_, TypeError, "not bool"),
        (None, TypeError, "not NoneType"),
        (4.0, TypeError, "not float"),
        ("4", TypeError, "not str"),
    ],
)
def test_bad_moves(move, error, cause):
    with pytest.raises(error, match=cause):
        Board("X........").play(move)


RENJU = ttt.Game(Board.empty(15, rule="renju"), "f8 a1 g8 c1 h9 e1 h10 g1").board
WAYS_TO_PLAY = pytest.mark.parametrize(
    "play",
    [
        RENJU.play,
        lambda move: ttt.Game(RENJU).play(move),
        lambda move: ttt.Game(RENJU, [move]),
        lambda move: ttt.explain(RENJU, move),
        ttt.Puzzle(RENJU, (1,)).refutation,
    ],
    ids=["Board.play", "Game.play", "Game", "explain", "refutation"],
)


@WAYS_TO_PLAY
@pytest.mark.parametrize(
    ("move", "message", "kind", "cell"),
    [
        ("h8", "cell h8 is a foul", "foul", 112),
        ((7, 7), "cell (7, 7) is a foul", "foul", 112),
        (112, "cell 112 is a foul", "foul", 112),
        (" C1 ", "cell C1 is taken by O", "taken", 2),
        ([0, np.int8(2)], "cell (0, 2) is taken by O", "taken", 2),
        (np.int8(2), "cell 2 is taken by O", "taken", 2),
        ("p1", "cell p1 is off the board", "off_board", None),
        ("5", "'5' names no cell", "unreadable", None),
    ],
)
def test_an_error_names_the_move_as_it_was_given(play, move, message, kind, cell):
    with pytest.raises(ttt.IllegalMoveError, match=re.escape(message)) as caught:
        play(move)
    for error in (caught.value, pickle.loads(pickle.dumps(caught.value))):
        assert (error.kind, error.cell) == (kind, cell)


def test_a_picture_names_a_free_cell_as_it_was_given():
    with pytest.raises(ValueError, match="cell h8, which is free"):
        RENJU.to_svg(moves=["f8", "h8"])


def test_a_game_that_ended_off_the_board_says_that_it_is_over():
    game = ttt.Game()
    game.resign()
    with pytest.raises(ttt.GameOverError) as caught:
        game.play("b2")
    assert caught.value.kind == "game_over"


def test_no_move_follows_the_end():
    with pytest.raises(ttt.GameOverError, match="X has won"):
        Board("XXXOO....").play(8)


@pytest.mark.parametrize(
    ("text", "cell"),
    [
        ("7", 6),
        ("7.0", 6),
        ("B 2", 6),
        ("2 ,2", 6),
        ("2 2", 6),
        ("[3, 5]", 14),
        ("16", OFF_BOARD),
        ("1,6", OFF_BOARD),
        ("a4", OFF_BOARD),
        ("-1", OFF_BOARD),
        ("7.5", None),
        ("b", None),
    ],
)
def test_ways_to_write_a_move(text, cell):
    assert Numbering().read(text, Board.empty(5, 3)) == cell
