"""Grading under a rule other than freestyle."""

import io
import json

import pytest

import tictactoe_rs as ttt
from grade_helpers import grade, verdicts
from helpers import assert_refused


def test_misere_turns_the_verdicts_round():
    rows = "board,move\n.........,5\n.........,1\nXX.OO....,3\n"
    assert verdicts(rows) == {"best": 3}
    assert verdicts(rows, "--rule", "misere") == {"best": 1, "mistake": 2}
    after = "board,move\n....X....,5\nX........,1\n"
    assert verdicts(after, "--rule", "misere", "--after-move") == {"best": 1, "mistake": 1}


def test_a_foul_is_illegal_by_name():
    board = ttt.Game(ttt.Board.empty(15), "g8 a1 i8 a3 h7 a5 h9 a7").board
    for position in (board.notation, "g8 a1 i8 a3 h7 a5 h9 a7"):
        file = io.StringIO(f"position,move\n{position},h8\n")
        report = ttt.grade_file(file, size=(15, 15), rule="renju")
        assert report.illegal == 1
        assert report.bad_rows[0].endswith("it is a foul in renju (double three)")


def test_a_board_that_cannot_have_the_rule_is_refused():
    assert_refused(grade("board,move\nX........,5\n", "--rule", "renju"), "k=5 only")


@pytest.mark.parametrize(
    "rows",
    [
        "board,move,rule\nXX.OO....,3,misere\nXX.OO....,3,freestyle\nXX.OO....,3,\n",
        "Variant;board;move\n Misère ;XX.OO....;3\nstandard;XX.OO....;3\nNA;XX.OO....;3\n",
        "history,move,rule\n1 4 2 5,3,misere\n1 4 2 5,3,caro_long\n1 4 2 5,3,\n",
        "".join(
            json.dumps({"board": "XX.OO....", "move": 3, "rule": rule}) + "\n"
            for rule in (None, "misere", "freestyle")
        ),
    ],
)
def test_each_row_is_graded_by_its_own_rule(rows):
    assert verdicts(rows) == {"best": 2, "mistake": 1}
    assert verdicts(rows, "--rule-column", "") == {"best": 3}
    assert_refused(grade(rows, "--rule", "caro"), "rule is misere, and the one given is caro")


def test_a_whole_game_is_graded_by_its_own_rule():
    own = verdicts("moves,rule\n1 5 2 4,misere\n")
    assert own == verdicts("moves\n1 5 2 4\n", "--rule", "misere") != verdicts("moves\n1 5 2 4\n")


def test_a_column_that_names_no_rule_is_not_obeyed_and_one_that_names_some_stops():
    rows = "board,move,variant\nXX.OO....,3,zero-shot\n"
    assert verdicts(rows) == {"best": 1}
    assert "'rule' is not used" in grade(rows.replace("variant", "rule")).stderr
    assert_refused(grade(rows + "XX.OO....,3,misere\n"), "'zero-shot' is none of the rules")
    late = rows + "XX.OO....,3,zero-shot\n" * 60 + "XX.OO....,3,misere\n"
    assert_refused(grade(late), "column 'variant' names misere")


@pytest.mark.parametrize("suffix", ["csv", "jsonl"])
@pytest.mark.parametrize(
    "rows",
    [
        "board,move\nXX.OO....,3\n",
        "board,move,rule\nXX.OO....,3,win if you can\n",
        "board,rule,move\nXX.OO....,misere,3\nXX.OO....,,3\n",
        '{"board": "XX.OO....", "move": 3}',
        "moves\n1 5 2 4\n",
    ],
)
def test_a_graded_file_keeps_its_rule(rows, suffix, tmp_path):
    out = tmp_path / f"out.{suffix}"
    first = verdicts(rows, "--rule", "misere", "--out", out)
    assert verdicts(out.read_bytes()) == first != verdicts(rows, "--rule-column", "")
    grade("board,move\nX........,5\n", "--rule", "freestyle", "--out", out)
    assert "rule" not in out.read_text()


@pytest.mark.parametrize(
    ("moves", "flags", "cause"),
    [
        ("a1 a2 b1 b2 c1 c2 d1 e5", ["--size", 5, "-k", 4], "5x5 with k=4: the game is over"),
        ("g8 a1 i8 a3 h7 a5 h9 a7 h8", ["--size", 15, "--rule", "renju"], "renju (double three)"),
        ("a1 a2 e5 e4", [], "give its size with --size"),
        ("a1 a2 f6 e4", ["--size", 5], "do not fit a 5x5 board"),
    ],
)
def test_a_bad_list_of_moves_names_its_cause(moves, flags, cause):
    assert_refused(grade(f"{moves},c3,1\n" * 3, *flags), cause)
