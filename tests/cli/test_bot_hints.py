"""What the commands tell the author of a bot that expects another kind of board."""

from pathlib import Path

import pytest

from helpers import assert_refused, tictactoe

pytestmark = pytest.mark.usefixtures("bots")
QUICKLY = {
    "audit": ["--start", "X../.O./..X", "--sample-time", 0, "--jobs", 1],
    "gauge": ["--games", 2],
}


@pytest.fixture
def bots(in_tmp):
    Path("mine.py").write_text(
        "def get_move(cells, player): return cells.index(' ')\n"
        "def spaces(cells): return next((n for n, c in enumerate(cells) if c == ' '), None)\n"
        "def wrapped(board): return get_move([c or ' ' for c in board.to_list()], board.turn)\n"
    )


def test_a_bot_that_takes_the_side_is_told_how_to_wrap_it():
    assert_refused(tictactoe("audit", "mine.py:get_move"), "get_move(board.to_list(), board.turn)")
    assert "Errors" not in tictactoe("audit", "mine.py:wrapped", *QUICKLY["audit"]).stdout


@pytest.mark.parametrize("command", QUICKLY)
@pytest.mark.parametrize(("form", "empty"), [("list", "None"), ("string", "'.'")])
def test_a_bot_that_always_fails_is_told_what_an_empty_cell_is(command, form, empty):
    done = tictactoe(command, "mine.py:spaces", "--board-as", form, *QUICKLY[command])
    assert f"{empty} for an empty one" in done.stderr


@pytest.mark.parametrize("command", QUICKLY)
def test_symbols_are_not_silently_ignored(command):
    quickly = ["--sample-time", 0] if command == "audit" else ["--size", 3, "--games", 2]
    done = tictactoe(command, "perfect", "--symbols", "X,O, ", *quickly)
    assert done.returncode == 0
    assert "only says how --start is written" in done.stderr


def test_symbols_still_read_the_start():
    start = ["--start", "110220000", "--symbols", "1,2,0"]
    done = tictactoe("audit", "perfect", *start, "--board-as", "list")
    assert "Optimal in" in done.stdout
    assert "does not change what a bot is given" in done.stderr
