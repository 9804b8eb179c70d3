"""Game: its history, how it ends, and being stored."""

import copy
import json
import pickle
import random

import pytest

import tictactoe_rs as ttt
from tictactoe_rs import Board, Game


def test_a_move_is_a_cell_a_place_or_a_name():
    games = [
        Game(Board.empty(15), moves)
        for moves in ([112, (8, 8), "j10"], "h8i9 j10", "1. H8, I9\n2. J10", iter([112, 128, 144]))
    ]
    assert {game.moves for game in games} == {(112, 128, 144)}
    assert games[0].move_string == "h8 i9 j10"
    assert games[0].boards[:2] == (Board.empty(15), Board.empty(15).play("h8"))
    assert games[0].boards[-1] == games[0].board


@pytest.mark.parametrize(
    ("moves", "result"),
    [("", None), ("a1a2b1b2c1", "X"), ("a1a2b1b2c3c2", "O"), ("b2a1c1a3a2c2b1b3c3", "draw")],
)
def test_the_result(moves, result):
    game = Game(moves=moves)
    assert (game.result, game.reason) == (result, None)


@pytest.mark.parametrize(
    ("moves", "error", "cause"),
    [
        ("b2 b2", ttt.IllegalMoveError, "move 2: .*taken"),
        ("b2 d1", ttt.IllegalMoveError, "move 2: .*d1"),
        ("b2 5", ttt.IllegalMoveError, "move 2: '5' is not a move"),
        ("a1a2b1b2c1c2", ttt.GameOverError, "move 6"),
        ({1, 2}, TypeError, "sequence"),
        (b"\x01\x02", TypeError, "sequence"),
    ],
)
def test_bad_moves_are_named(moves, error, cause):
    with pytest.raises(error, match=cause):
        Game(moves=moves)


def test_undo_and_redo_agree_with_a_list_of_boards():
    rng, game = random.Random(1), Game(Board.empty(4, k=3))
    past, future = [game.start], []
    for _ in range(2000):
        step = rng.choice(["play", "play", "undo", "redo"])
        if step == "play" and not game.result:
            move = rng.choice(game.board.legal_moves)
            past, future = [*past, past[-1].play(move)], []
            game.play(move)
        elif step == "undo" and past[1:]:
            future.append(past.pop())
            assert past[-1].play(game.undo()) == future[-1]
        elif step == "redo" and future:
            past.append(future.pop())
            assert past[-2].play(game.redo()) == past[-1]
        assert (game.boards, game.board, len(game.undone)) == (tuple(past), past[-1], len(future))


def test_what_is_refused_changes_nothing():
    game = Game(moves="b2 a1")
    game.undo()
    with pytest.raises(ttt.IllegalMoveError):
        game.play("b2")
    assert game.redo() == 0
    with pytest.raises(IndexError, match="redo"):
        game.redo()
    with pytest.raises(IndexError, match="undo"):
        Game().undo()
    with pytest.raises(TypeError, match="name"):
        game.x = 7
    assert game == Game(moves="b2 a1")


def test_a_resignation_ends_the_game_until_it_is_undone():
    game = Game(moves="b2")
    game.resign()
    assert (game.result, game.reason) == ("X", "resignation")
    for refused in (game.resign, lambda: game.play(0)):
        with pytest.raises(ttt.GameOverError):
            refused()
    assert game.undo() is None
    assert (game.result, game.moves) == (None, (4,))


def test_a_pickle_or_a_copy_keeps_the_names_the_ending_and_the_redo():
    game = Game(Board.empty(26, 5, k=4, turn="O"), "z5 a1 b2", x="Ann", o="007")
    game.undo()
    game.end("draw", "agreement")
    for twin in (pickle.loads(pickle.dumps(game)), copy.copy(game), copy.deepcopy(game)):
        assert twin == game
        twin.undo()
        assert twin.redo() == 27
        assert twin != game
    assert game.undone == (27,)


def test_version_1_of_the_format():
    stored = {
        "format": "tictactoe-rs game",
        "version": 1,
        "start": ".../.../... turn=O",
        "moves": [4, 0],
        "x": "Ann",
        "o": None,
        "result": "X",
        "reason": "resignation",
    }
    game = Game(Board(turn="O"), "b2 a1", x="Ann")
    game.resign()
    assert json.loads(json.dumps(game.to_dict())) == game.to_dict() == stored
    assert Game.from_dict(stored) == Game.from_dict({**stored, "moves": ["b2", [0, 0]]}) == game


def test_an_opening_is_not_blamed_and_ends_where_play_leaves_it():
    game = Game(moves="a1 b1 a2")
    assert game.review()[1].verdict == "mistake"
    game.opening = 2
    assert game.review()[1].label == "opening"
    assert pickle.loads(pickle.dumps(game)).opening == 2
    with pytest.raises(ValueError, match="from 0 to 3"):
        game.opening = 4
    game.undo(), game.undo(), game.redo()
    assert game.opening == 2
    game.undo(), game.play("b2")
    assert game.opening == 1
