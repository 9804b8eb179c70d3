"""A review in words: only what is proven sounds certain."""

import pickle

import pytest

from tictactoe_rs import Game, MoveReview, Review
from tictactoe_rs._game.review import label_of


@pytest.mark.parametrize(
    ("grade", "proven", "estimate", "label", "words"),
    [
        ("best", True, -1.0, "already lost", "already lost"),
        ("best", False, -0.93, "already lost", "probably lost already"),
        ("best", False, -1.0, "already lost", "probably lost already"),
        ("mistake", True, -1.0, "", "a mistake"),
        ("mistake", False, -0.6, "", "probably a mistake"),
    ],
)
def test_an_estimate_says_probably(grade, proven, estimate, label, words):
    assert label_of(MoveReview(0, grade, None, proven, estimate, (), label)) == words


def test_a_review_prints_a_line_a_move_and_is_still_a_tuple():
    review = Game(moves="a1 b1 a2 c1 a3").review()
    lines = str(review).splitlines()
    assert len(lines) == 5
    assert lines[1] == "  2. b1  -1.00  a mistake: the turning point; better was b2"
    assert (review, repr(review)) == (tuple(review), repr(tuple(review)))
    assert str(pickle.loads(pickle.dumps(review))) == str(review)
    assert str(Review(review)).splitlines()[1].endswith("better was 4")
