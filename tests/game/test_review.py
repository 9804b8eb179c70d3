"""Reviews and advice: exact where they say so, and marked as estimates elsewhere."""

import random
import threading

import pytest

import tictactoe_rs as ttt
from tictactoe_rs import Board, Game, MoveReview
from tictactoe_rs._game.advice import hint, move_values, turning_point
from tictactoe_rs._game.moves import Numbering

# O leaves X's open three alone.
OPEN_THREE = Game(Board.empty(15), "h8 h9 i8 g10 j8 a1 k8 l8 g8")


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
