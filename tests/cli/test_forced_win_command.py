"""`tictactoe forced-win`."""

import json

import pytest

from helpers import assert_refused, tictactoe
from tictactoe_rs import Game

# g8 makes two open threes, and X has no four.
TWO_TWOS = ["--size", 15, "--moves", "h8 a1 i8 o1 g9 a15 g10 o15"]


def test_a_win_by_threats_is_no_win_by_fours():
    done = tictactoe("forced-win", *TWO_TWOS)
    assert done == (0, "X has no win by fours. --by threats looks further.\n", "")
    assert json.loads(tictactoe("forced-win", *TWO_TWOS, "--json").stdout)["line"] is None
    shown = tictactoe("forced-win", *TWO_TWOS, "--by", "threats", "--time-limit", 60).stdout
    words, line = shown.split(": ")
    assert words == "X wins by threats"
    assert Game("/".join(["." * 15] * 15), f"{TWO_TWOS[-1]} {line}").result == "X"


@pytest.mark.parametrize(("flags", "cell"), [([], 3), (["--zero-based"], 2)])
def test_json(flags, cell):
    data = json.loads(tictactoe("forced-win", "XX.OO....", "--json", *flags).stdout)
    assert data == {"board": "XX./OO./...", "turn": "X", "by": "fours", "line": [cell]}


def test_the_rule_counts():
    overline = ["--size", 15, "--moves", "a8 a1 b8 o1 c8 a15 e8 o15 f8 g8"]
    assert tictactoe("forced-win", *overline).stdout == "X wins by fours: d8\n"
    assert "no win" in tictactoe("forced-win", *overline, "--rule", "standard").stdout
    assert "misere has no threats" in tictactoe("forced-win", *overline, "--rule", "misere").stdout


def test_running_out_of_time_is_not_taken_for_no_win():
    position = ["--size", 15, "--moves", "h8 i9 i7 g9 h9 h10 j8 g7"]
    done = tictactoe("forced-win", *position, "--by", "threats", "--time-limit", 0)
    assert (done.returncode, done.stdout) == (3, "")


def test_bad_input():
    assert_refused(tictactoe("forced-win"), "BOARD")
    assert_refused(tictactoe("forced-win", "XXXOO...."), "over")
    assert_refused(tictactoe("forced-win", "XX.OO....", "--by", "twos"), "fours")
