"""`tictactoe audit`."""

import errno
import json
import sys

import pytest

import tictactoe_rs as ttt
from helpers import assert_refused, posix_only, terminal, tictactoe
from tictactoe_rs import bots
from tictactoe_rs.cli.commands import audit as audit_command


def test_the_command_prints_to_dict_counted_from_1():
    report = ttt.audit(bots.RuleBased())
    assert list(report.to_dict()) == [
        "unbeatable",
        "exact",
        "as_x",
        "as_o",
        "positions",
        "optimal",
        "best",
        "mistakes",
        "errors",
    ]
    assert (
        json.loads(tictactoe("audit", "rules", "--json", "--zero-based").stdout) == report.to_dict()
    )
    printed = json.loads(tictactoe("audit", "rules", "--json").stdout)
    assert printed["as_o"]["shortest_loss"] == [cell + 1 for cell in report.as_o.shortest_loss]
    assert printed["mistakes"][0]["right"] == [cell + 1 for cell in report.mistakes[0].right]


QUICKLY = ["--start", "X../.O./..X", "--sample-time", 0]
BOTS = """
import atexit, os, random, tictactoe_rs as ttt
atexit.register(print, "bye")
print("loading")
def minimax(rows):
    print("thinking")
    assert len(rows) == 3 and set(sum(rows, [])) <= {"X", "O", None}
    return divmod(ttt.best_move(rows), 3)
def first_free(text): return text.index(".")
def listed(cells): os.write(1, b"raw"); return cells.index(None)
def moody(board): return random.choice(ttt.best_moves(board))
def broken(board): raise RuntimeError("\\x1b[2J")
"""


@pytest.fixture
def my_bots(in_tmp):
    (in_tmp / "mine.py").write_text(BOTS)
    (in_tmp / "bad.py").write_text("def oops(:")


@pytest.mark.usefixtures("my_bots")
class TestUsersBots:
    @pytest.mark.parametrize(
        ("spec", "form", "status"),
        [
            ("perfect", "board", 0),
            ("mine.py:minimax", "rows", 0),
            ("mine:first_free", "string", 1),
            ("mine.py:listed", "list", 1),
            ("mine.py:moody", "board", 3),
        ],
    )
    def test_exit_status_and_clean_json(self, spec, form, status):
        done = tictactoe("audit", spec, "--board-as", form, *QUICKLY, "--json")
        assert (done.returncode, json.loads(done.stdout)["errors"]) == (status, [])

    @pytest.mark.parametrize(
        ("spec", "cause"),
        [
            ("nobody", "no bot is named"),
            ("gone.py:f", "gone.py"),
            ("bad.py:oops", "SyntaxError"),
            ("os:nothing", "nothing"),
            ("os:sep", "callable"),
        ],
    )
    def test_a_bad_spec(self, spec, cause):
        assert_refused(tictactoe("audit", spec), cause)

    def test_match_and_play_take_the_same_spec(self):
        done = tictactoe(
            "match", "mine.py:minimax", "perfect", "--board-as", "rows", "--games", 4, "--json"
        )
        assert json.loads(done.stdout)["as_o"] == {"win": 0, "draw": 2, "loss": 0}
        assert "\nDraw\n" in tictactoe("play", "--x", "mine:moody", "--o", "perfect").stdout

    def test_a_bot_that_always_fails_is_pointed_to_board_as(self):
        done = tictactoe("audit", "mine.py:first_free", *QUICKLY)
        assert "never gave a legal move" in done.stdout
        assert "--board-as" in done.stderr

    def test_a_broken_bot_forfeits_and_cannot_clear_the_screen(self):
        for command in (["audit", *QUICKLY], ["match", "random"], ["play", "--o", "random", "--x"]):
            done = tictactoe(*command, "mine:broken")
            assert r"RuntimeError: \x1b[2J" in done.stdout + done.stderr


@posix_only
def test_it_shows_progress_on_a_terminal():
    assert "Auditing" in terminal("audit", "perfect", "--start", "X../.O./..X").read()


@pytest.mark.parametrize("error", [MemoryError, KeyError, BaseException])
def test_a_crash_of_ours_gets_one_line_and_no_verdict(monkeypatch, error):
    def crash(*arguments):
        raise error

    monkeypatch.setattr(audit_command, "surveyed", crash)
    status, out, err = tictactoe("audit", "perfect")
    assert (status, out, err.count("\n")) == (4, "", 1)


@pytest.mark.parametrize(
    ("platform", "file", "status"), [("win32", None, 141), ("win32", "a?", 2), ("linux", None, 2)]
)
def test_windows_has_another_error_for_a_closed_pipe(monkeypatch, platform, file, status):
    def write_to_closed_pipe(*arguments):
        monkeypatch.setattr(sys, "platform", platform)
        raise OSError(errno.EINVAL, "Invalid argument", file)

    monkeypatch.setattr(audit_command, "surveyed", write_to_closed_pipe)
    assert tictactoe("audit", "perfect")[0] == status
