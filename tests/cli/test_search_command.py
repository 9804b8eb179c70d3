"""`tictactoe search`, and positions given by `--moves`."""

import json
from unittest.mock import Mock

import pytest

from helpers import assert_refused, tictactoe
from tictactoe_rs.cli import output


def test_the_search_command_names_its_move_and_what_is_known():
    arguments = ["search", "--size", "15x15", "--moves", "g8a1 h8,c1 (8,9) 225"]
    assert tictactoe(*arguments).stdout.splitlines()[1] == "X to move: a win with perfect play."
    result = json.loads(tictactoe(*arguments, "--json").stdout)
    assert list(result) == ["board", "turn", "move", "value", "score", "line", "depth", "nodes"]
    assert (result["move"] in (111, 115), result["line"][0]) == (True, result["move"])
    estimate = tictactoe("search", "--size", 15, "--nodes", 500).stdout
    assert estimate.startswith("h8 (cell 113)\nX to move: an estimate of ")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["search"], "give a BOARD"),
        (["search", "--size", "27"], "at most 26"),
        (["search", "--size", "15", "--threads", "999"], "threads must be"),
        (["search", "XXXOO...."], "the game is over"),
        (["best", "--moves", "a1 a1"], "move 2, 'a1', is on a taken cell"),
        (["solve", "--moves", "a1 d1"], "move 2, 'd1', is off the 3x3 board"),
        (["analyze", "--moves", "centre"], "move 1, 'centre', is not a move"),
        (["best", "XX.OO....", "--moves", "3 6"], "after the end of the game"),
        (["best", "--moves", "1,2"], "could be cells, or rows and columns"),
        (["best", "120000000", "--symbols", "1,2"], "three symbols"),
    ],
)
def test_a_bad_position_gets_one_line(arguments, cause):
    assert_refused(tictactoe(*arguments), cause)


def test_a_long_exact_search_says_how_to_get_an_estimate(monkeypatch):
    def timer_with_no_wait(seconds, function, arguments):
        assert seconds == 3
        return Mock(start=lambda: function(*arguments))

    monkeypatch.setattr(output, "Timer", timer_with_no_wait)
    done = tictactoe("best", "--size", 15, "--time-limit", 0)
    assert (done.returncode, done.stdout) == (3, "")
    assert done.stderr.startswith("Still searching.")
    assert done.stderr.count("`tictactoe search`") == 2
