"""Reviews and advice: exact where they say so, and marked as estimates elsewhere."""

import json
import pickle
import random
import threading

import pytest

import tictactoe_rs as ttt
from tictactoe_rs import Board, Game, MoveReview
from tictactoe_rs._game.advice import hint, move_values, turning_point
from tictactoe_rs._game.moves import Numbering

# O leaves X's open three alone. O was well ahead, so no depth of search blames another move.
OPEN_THREE = Game(Board.empty(15), "c1 h8 d1 i8 e1 o15 f1 g1 b1")


def random_games(start, count):
    rng = random.Random(len(start))
    for game in (Game(start) for _ in range(count)):
        while not game.result:
            game.play(rng.choice(game.board.legal_moves))
        yield game


@pytest.mark.parametrize(("start", "limit"), [(Board(), 0), (Board.empty(4, 3), None)])
def test_a_proven_review_is_what_grade_says(start, limit):
    for game in random_games(start, 20):
        for board, review, move in zip(
            game.boards[:-1], game.review(limit), game.moves, strict=True
        ):
            verdict = ttt.grade(board, move)
            better = None if verdict == "best" else ttt.best_move(board)
            assert review == MoveReview(move, verdict, better, proven=True)


def test_on_a_large_board_it_finds_the_losing_move_and_owns_up_to_estimates():
    reviews = OPEN_THREE.review(1.5)
    assert reviews[5].verdict == "mistake"
    assert ttt.explain(OPEN_THREE.boards[5], reviews[5].better).kind == "block_fork"
    assert not reviews[0].proven
    assert reviews[-1] == MoveReview(OPEN_THREE.moves[-1], "best", None, True)


def test_the_turning_point_is_refuted_and_what_follows_is_already_lost():
    review = OPEN_THREE.review(1.5)
    assert review.turning_point == 5
    assert (review[5].score, review[8].score) == (-1, 1)
    assert Game(OPEN_THREE.boards[6], review[5].refutation).result == "X"
    assert [each.label for each in review[5:]] == ["mistake", "best", "forced", "best"]
    assert all(bool(each.refutation) == (each.verdict == "mistake") for each in review)


@pytest.mark.parametrize("rule", ["freestyle", "misere"])
def test_on_3x3_scores_are_values_and_the_turning_point_is_the_last_mistake(rule):
    labels = set()
    for game in random_games(Board(rule=rule), 40):
        review = pickle.loads(pickle.dumps(game.review()))
        assert [each.score for each in review] == [-ttt.solve(board) for board in game.boards[1:]]
        losing = [
            ply
            for ply, each in enumerate(review)
            if each.verdict == "mistake" and game.result == ("O" if ply % 2 == 0 else "X")
        ]
        assert review.turning_point == max(losing, default=None)
        for board, each in zip(game.boards, review, strict=False):
            assert each.label in ("already lost", "forced") or ttt.solve(board) >= 0
            labels.add(each.label)
        assert json.loads(json.dumps(review.to_dict()))["turning_point"] == review.turning_point
    assert {"best", "mistake", "already lost"} <= labels


def test_a_game_that_just_stops_has_a_turning_point_only_if_it_is_decided():
    assert Game(Board(), "b2 b1").review().turning_point == 1
    assert Game(Board(), "b2 a1").review().turning_point is None


def test_a_stopped_review_still_has_every_move():
    stop = threading.Event()
    stop.set()
    for limit in (3600, None):
        assert [each.move for each in OPEN_THREE.review(limit, stop=stop)] == [*OPEN_THREE.moves]


@pytest.mark.parametrize("limit", [-1, float("nan"), "1", True])
def test_a_bad_time_limit_is_refused(limit):
    with pytest.raises((TypeError, ValueError), match="time_limit"):
        Game().review(limit)


@pytest.mark.parametrize(
    ("board", "advice"),
    [
        ("XX./OO./...", "Hint: 3 wins."),
        ("XX./.O./...", "Hint: 3 blocks the top row."),
        ("XO./.X./..O", "Hint: 4 or 7 makes two threats."),
        ("X.O/.O./..X", "Hint: 7 blocks the diagonal and makes two threats."),
        ("X../.../...", "Hint: 5 keeps the draw."),
        ("XO./.../...", "Hint: 4, 5 or 7 forces a win."),
        (
            "XO./X../...",
            "Hint: 7 blocks the left column, though the game is lost against perfect play.",
        ),
        ("X..O/X..O/X.../....", "Hint: a4 blocks column a."),
    ],
)
def test_hints_say_why(board, advice):
    assert hint(Board(board), Numbering(), 10).text == advice


@pytest.mark.parametrize("side", [8, 26])
def test_advice_that_is_not_proven_says_so(side):
    board = Board.empty(side).play("d4")
    assert "(an estimate)" in hint(board, Numbering(), 0.02).text
    assert {worth.value for worth in move_values(board, 0.05).values()} == {None}


def test_a_game_that_was_lost_at_its_start_blames_no_move():
    game = Game("XO./X../...", "a3 b2 c2 c3")
    assert "lost from its start" in turning_point(game, "O", Numbering(), 1)
