"""`tictactoe best` and `tictactoe analyze`, and what all commands share."""

import json
import subprocess
import sys

import pytest

import tictactoe_rs as ttt
from helpers import COMMANDS, SCRIPT, assert_refused, tictactoe


@pytest.mark.parametrize(
    ("arguments", "cell"),
    [
        (["XX.OO...."], 3),
        (["XX.OO....", "--zero-based"], 2),
        (["XX.OO....", "--turn", "o"], 6),
        (["---XO----"], 1),
        (["--zero-based", "-X-OX----"], 7),
        (["--XOO--X- turn=O"], 6),
        (["-1,0,0,0,0,0,0,0,0"], 5),
        (["-1,-1,0,1,1,0,0,0,0", "--symbols", "-1,1,0"], 3),
        (["XX../O.../O...", "-k", "3"], 3),
        (["X . O\n. X .\n. . O"], 6),
    ],
)
def test_best_prints_just_the_cell(arguments, cell):
    done = tictactoe("best", *arguments)
    assert (done.returncode, done.stdout, done.stderr) == (0, f"{cell}\n", "")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_best_reads_one_board_a_line(encoding):
    text = "XX.OO....\r\n\r\n  \n         \n........X"
    assert tictactoe("best", "-", stdin=text.encode(encoding)).stdout == "3\n1\n5\n"


def test_best_stops_at_a_bad_line_and_names_it():
    done = tictactoe("best", "-", stdin="XX.OO....\nXXXOO....\n.........\n")
    assert (done.returncode, done.stdout) == (2, "3\n")
    assert "line 2: the game is over" in done.stderr


def test_best_streams_and_leaves_quietly_when_the_pipe_closes():
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([SCRIPT, "best", "-"], bufsize=0, **pipes) as process:
        process.stdin.write(b"XX.OO....\n")
        assert process.stdout.readline().strip() == b"3"
        process.stdout.close()
        process.stdin.write(b"XX.OO....\n")
        assert (process.stderr.read(), process.wait()) == (b"", 141)


def test_analyze_as_json():
    assert json.loads(tictactoe("analyze", "XOX/OX./O..", "--json").stdout) == {
        "board": "XOX/OX./O..",
        "turn": "X",
        "winner": None,
        "value": 1,
        "best": [9],
        "moves": [
            {"move": 6, "value": 0, "plies": None},
            {"move": 8, "value": 0, "plies": None},
            {"move": 9, "value": 1, "plies": 1},
        ],
    }
    over = json.loads(tictactoe("analyze", "XXXOO....", "--json").stdout)
    assert (over["winner"], over["value"], over["best"], over["moves"]) == ("X", -1, [], [])


def test_analyze_marks_each_free_cell():
    text = tictactoe("analyze", "XX.OO....").stdout
    assert text.isascii()
    for part in ["3: win in 1", "6: draw", "7: loss in 2", "Best: 3."]:
        assert part in text


@pytest.mark.parametrize("size", ["0", "-1", "wide"])
def test_a_senseless_terminal_size_is_ignored(size):
    assert "3: win in 1" in tictactoe("analyze", "XX.OO....", COLUMNS=size, LINES=size).stdout


def test_a_drawn_grid_can_come_from_standard_input():
    assert "win in 1" in tictactoe("analyze", "-", stdin="X X .\nO O .\n. . .\n").stdout


@pytest.mark.parametrize("command", ["solve", "best", "analyze"])
def test_running_out_of_time_exits_with_3(command):
    done = tictactoe(command, "." * 64, "--time-limit", 0.05)
    assert (done.returncode, done.stdout) == (3, "")
    assert "time limit" in done.stderr


@pytest.mark.parametrize("command", COMMANDS)
def test_every_help_shows_an_example(command):
    assert f"example:\n  tictactoe {command}" in tictactoe(*command.split(), "--help").stdout


def test_version_through_python_m():
    printed = subprocess.check_output(
        [sys.executable, "-m", "tictactoe_rs", "--version"], text=True
    )
    assert printed == f"tictactoe {ttt.__version__}\n"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["best"], "BOARD"),
        (["best", "XX......."], "X has 2 marks"),
        (["best", "XXXOO...."], "the game is over"),
        (["best", "X........", "--turn", "X"], "contradicts"),
        (["best", ".........", "-k", "9" * 30], "-k"),
        (["best", ".........", "--colour"], "--colour"),
        (["best", ".........", "\x1b[2J\n"], r"\x1b[2J\n"),
        (["solve", "--size", "27x9"], "26"),
        (["solve", "--size", "big"], "'big' is not a size"),
        (["solve", ".........", "--size", "4x4"], "4x4 needs 16"),
        (["solve", "--time-limit", "-1"], "'-1' is not a number of seconds"),
        (["solve", "--time-limit", "nan"], "'nan'"),
        (["match", "easy", "[bold]x[/]"], "'[bold]x[/]'"),
        (["match", "easy", "easy", "--games", "0"], "--games"),
        (["play", "--o", "rules", "--size", "4x4"], "3x3 only"),
        (["play", "--numpad", "--size", "4"], "--numpad"),
        (["audit", "perfect", "--size", "5x5", "--max-positions", "100"], "more than 100"),
        (["dance"], "dance"),
        (["--seed", "3"], "tictactoe play --seed"),
        (["analyze", "X", ".", "O"], "in quotes"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(arguments, cause):
    assert_refused(tictactoe(*arguments), cause)
