"""Where the totals would mislead, `grade` stops or remarks."""

import json
import random

import pytest

import tictactoe_rs as ttt
from grade_helpers import counts, grade, verdicts
from helpers import CASES, assert_refused, sized


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("zero_based_with_finished_rows.csv", ["--move-column", "best"], "--zero-based"),
        ("move_lists.csv", [], "--zero-based"),
        ("one_game_object.json", [], "--zero-based"),
        ("board_after_move.csv", [], "counted from 0, each board already holds its move"),
        ("board_after_move.csv", ["--zero-based"], "--after-move"),
        ("decimal_comma.csv", [], "decimal comma"),
        ("decimal_comma.csv", ["--zero-based"], "decimal comma"),
        ("unrelated_k.csv", [], "--k-column ''"),
    ],
)
def test_reported_files(name, options, cause):
    assert_refused(grade((CASES / "moves" / name).read_bytes(), *options), cause)


def file_of(rows, header="board,move"):
    return "".join(",".join(map(str, row)) + "\n" for row in [[header], *rows])


def test_moves_that_look_zero_based_stop_the_run():
    def file(zeros, nines=0):
        moves = [0] * zeros + [9] * nines + [4] * (100 - zeros - nines)
        return file_of((".........", move) for move in moves)

    for text in (file(21, 4), file(45, 15)):
        assert_refused(grade(text), "--zero-based or --one-based")
    assert [counts(text)["illegal"] for text in (file(20), file(21, 5))] == [20, 21]
    assert "give --zero-based" in grade(file(20)).stderr
    assert verdicts(file(21), "--zero-based") == {"best": 100}
    assert counts(file(21), "--one-based")["illegal"] == 21
    assert "give --one-based" in grade(file(0, 30), "--zero-based").stderr


def test_finished_boards_hide_no_numbering_however_many_come_first():
    text = file_of([("XXXOO....", -1)] * 2500 + [(".........", 0)] * 3)
    assert_refused(grade(text), "3 of the first 3 moves")
    assert "2,500 of the illegal moves are in games" in grade(text, "--zero-based").stderr


@pytest.mark.parametrize("first_cell", [0, 1])
def test_boards_after_their_move_stop_the_run_or_grade_as_those_before(unfinished, first_cell):
    rng = random.Random(1)
    moves = [(board, rng.choice(board.legal_moves)) for board in rng.sample(unfinished, 200)]
    before = file_of((board.notation, cell + first_cell) for board, cell in moves)
    rows = [(board.play(cell).notation, cell + first_cell, board.turn) for board, cell in moves]
    after, base = file_of(rows, "board,move,turn"), ["--zero-based", "--one-based"][first_cell]
    assert_refused(grade(after), f"counted from {first_cell}, each board already holds")
    assert counts(after, base, "--after-move") == counts(before, base)
    assert verdicts(after, base, "--before-move", "--turn-column", "") == {"illegal": 200}


def test_small_files_of_legal_moves_are_seldom_stopped(unfinished):
    rng = random.Random(2)
    stopped = 0
    for _ in range(sized(50, 200)):
        boards = rng.sample(unfinished, rng.randint(1, 6))
        rows = [(board.notation, rng.choice(board.legal_moves) + 1) for board in boards]
        stopped += grade(file_of(rows)).returncode != 0
    assert stopped <= 1


def test_a_row_and_column_is_no_decimal_comma():
    assert verdicts('board,move\nXO.XO....,"2,0"\n', "--zero-based") == {"best": 1}
    assert verdicts("board;move\nXO.XO....;2,0\nXX.OO....;0,2\n", "--zero-based") == {"best": 2}
    assert_refused(grade('board,move\nXX.OO....,"5,0"\n', "--zero-based"), "decimal comma")
    assert_refused(grade("board;move\n" + "X........;5\n" * 3 + "XX.OO....;3,0\n"), "decimal comma")


GOOD = ("XX.OO....", 3)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (file_of([("a.png", 1), ("b.png", 2), GOOD]), "board column cannot be read in 2 of"),
        (file_of([(10000, 1), (12, 5)]), "leading zeros"),
        (file_of([(*GOOD, ply) for ply in range(9)], "board,move,turn"), "--turn-column ''"),
        (file_of([(*GOOD, "gpt")], "board,move,turn"), "--turn-column ''"),
        (file_of([("X........", 5, "X")], "board,move,turn"), "contradicts"),
        (file_of([(*GOOD, k) for k in (3, 5)], "board,move,k"), "--k-column ''"),
        (file_of([(*GOOD, 0.5)], "board,move,k"), "--k-column ''"),
        (
            json.dumps({"X...O....": [2, 3, 4], "XO.......": [4, 5, 7], "X.O......": [4, 7]}),
            "lists",
        ),
    ],
)
def test_a_column_that_cannot_be_read_stops_the_run(text, cause):
    assert_refused(grade(text), cause)


@pytest.mark.parametrize("blank", ["NA", "NaN", "nan", "N/A", "#N/A", "<NA>", "null", "None"])
def test_a_missing_value_is_blank(blank):
    text = file_of([(*GOOD, blank, blank), (GOOD[0], blank, "X", 3)], "board,move,turn,k")
    assert verdicts(text) == {"best": 1, "unreadable": 1}
    assert "the row has no move" in grade(text).stdout
    assert verdicts('{"board": "XX.OO....", "move": 3, "k": NaN, "turn": NaN}') == {"best": 1}


def test_many_unreadable_moves_get_a_remark():
    assert "3 of the 4 rows are unreadable" in grade(file_of([GOOD, *[(GOOD[0], "hm")] * 3])).stderr
    assert grade(file_of([*[GOOD] * 9, (GOOD[0], "hm")])).stderr == ""


@pytest.mark.parametrize(
    ("name", "value"), [("player", "O"), ("Next Player", 2), ("is_x_turn", 0), ("who", "o")]
)
def test_an_unused_column_that_looks_like_a_turn_gets_a_remark(name, value):
    text = file_of([("XX.OO....", 6, value)], f"board,move,{name}")
    assert f"'{name}' is not used; to use it, give --turn-column" in grade(text).stderr
    assert grade(text, "--turn-column", "").stderr == ""


def test_moves_that_suit_the_other_side_get_a_remark(unfinished):
    even = [board for board in unfinished[::10] if board.turn == "X"]
    for side in "XO":
        rows = [(board.notation, ttt.best_move(board.to_list(), turn=side) + 1) for board in even]
        assert ("give --turn 'O'" in grade(file_of(rows)).stderr) == (side == "O")
        assert verdicts(file_of(rows), "--turn", side) == {"best": len(rows)}


def test_other_unused_columns():
    text = "board,move,best_move,player,winner,return\nXX.OO....,6,1,O,X,1\n"
    assert grade(text, "--turn-column", "player").stderr == (
        "Column 'best_move' is not used; to use it, give --move-column.\n"
    )
    assert (counts(text)["mistake"], counts(text, "--turn-column", "player")["best"]) == (1, 1)


def test_an_illegal_move_needs_no_search(tmp_path):
    board = ttt.Board.empty(8).play(0).notation
    text = file_of([(board, "a1"), (board, "z9")])
    result = counts(text, "--time-limit", "inf", "--out", tmp_path / "out.csv")
    assert (result["illegal"], result["timeouts"]) == (2, 0)
