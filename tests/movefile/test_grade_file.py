"""`grade_file`, the library's side of `tictactoe grade`."""

import io
import json
import pickle
import random
from collections import Counter

import pytest

import tictactoe_rs as ttt
from grade_helpers import grade
from helpers import CASES, random_position
from tictactoe_rs import MoveFileError, grade_file

TEXT = "model,board,move\na,XX.OO....,3\nb,X........,2\n"


def test_it_takes_a_path_or_an_open_file_and_gives_the_command_s_counts(tmp_path):
    path = tmp_path / "moves.csv"
    path.write_text(TEXT)
    printed = json.loads(grade(TEXT, "--json", "--by", "model").stdout)
    with path.open("rb") as binary, path.open() as text:
        for source in (path, str(path), binary, text, io.BytesIO(TEXT.encode()), io.StringIO(TEXT)):
            assert grade_file(source, by="model").to_dict() == printed
        assert not binary.closed
        assert not text.closed


def test_the_report():
    updates = []
    report = grade_file(io.StringIO(TEXT), by=["model"], progress=lambda *n: updates.append(n[0]))
    assert (report.rows, report.best, report.groups["b"].mistake, updates[-1]) == (2, 1, 1, 2)
    assert report.bad_rows == ("line 3: mistake: '2' in X../.../...; best is 5",)
    assert pickle.loads(pickle.dumps(report)) == report


def test_the_rate_of_random_play_is_the_mean_over_each_board_s_moves(unfinished):
    rng = random.Random(3)
    boards = rng.choices(unfinished, k=300)
    boards += [random_position(ttt.Board.empty(4, k=3), 6, rng) for _ in range(10)]
    expected = Counter()
    for board in boards:
        for move in board.legal_moves:
            expected[ttt.grade(board, move)] += 1 / len(board.legal_moves) / len(boards)
    rows = [f"{board.notation},{board.legal_moves[0] + 1}" for board in boards]
    rates = grade_file(io.StringIO("\n".join(["board,move", *rows, "XXXOO....,9"]))).random
    assert vars(rates) == pytest.approx({"boards": len(boards), **expected}, abs=1e-6)


def test_there_is_no_rate_if_a_board_is_too_hard_to_analyze():
    board = ttt.Board.empty(15)
    for move in ["h8", "a1", "i8", "a3", "j8", "a5", "k8", "g8"]:
        board = board.play(move)
    report = grade_file(io.StringIO(f"{TEXT}c,{board.notation},l8\n"), time_limit=0.1)
    assert (report.best, report.timeouts, report.random) == (2, 0, None)
    assert "Random play has no rate" in report.remarks[0]


@pytest.mark.parametrize(
    ("name", "keyword"),
    [
        ("move_lists.csv", "zero_based=True"),
        ("board_after_move.csv", "after_move=True"),
        ("unrelated_k.csv", "k_column=''"),
        ("zero_based_with_finished_rows.csv", "move_column="),
    ],
)
def test_errors_name_keywords_and_no_flags(name, keyword):
    with pytest.raises(MoveFileError, match=keyword) as caught:
        grade_file(CASES / "moves" / name)
    assert "--" not in str(caught.value)
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


def test_the_command_takes_nothing_in_the_file_for_a_keyword():
    assert "'`k=`'" in grade("`k=`,b\n1,2\n").stderr


@pytest.mark.parametrize(
    "keywords", [{"k": 99}, {"turn": "Z"}, {"size": (2, 2)}, {"symbols": "XO"}, {"time_limit": -1}]
)
def test_a_setting_that_fits_no_board_is_refused(keywords):
    with pytest.raises((ValueError, TypeError)) as caught:
        grade_file(io.StringIO("board,move\n"), **keywords)
    assert not isinstance(caught.value, MoveFileError)
