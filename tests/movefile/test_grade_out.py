"""The file that `grade --out` writes."""

import codecs
import csv
import json

import pytest

from grade_helpers import counts, grade, verdicts
from helpers import assert_refused, tictactoe

pytestmark = pytest.mark.usefixtures("in_tmp")


def written(path, **options):
    with path.open(newline="", encoding="utf-8-sig") as file:
        return list(csv.reader(file, **options))


def test_out_adds_the_verdict_and_overwrites_none_of_the_user_s_fields(in_tmp):
    grade('{"board": "X...O....", "move": 2, "verdict": "mine"}', "--out", "out.jsonl")
    assert json.loads((in_tmp / "out.jsonl").read_text()) == {
        "board": "X...O....",
        "move": 2,
        "verdict": "mine",
        "verdict_2": "best",
        "best_moves": [2, 3, 4, 6, 7, 8, 9],
        "problem": None,
        "move_read": 2,
    }


def test_no_cell_of_out_becomes_a_formula(in_tmp):
    grade("board,move,=a,b,c,d\n---XO----,1,+1+1, @x,-1,-1-1\n", "--out", "out.csv")
    with (in_tmp / "out.csv").open(newline="") as file:
        assert list(csv.reader(file)) == [
            [
                "board",
                "move",
                "'=a",
                "b",
                "c",
                "d",
                "verdict",
                "best_moves",
                "problem",
                "move_read",
            ],
            ["'---XO----", "1", "'+1+1", "' @x", "-1", "'-1-1", "best", "1 2 3 7 8 9", "", "1"],
        ]


def test_out_is_never_the_input_and_never_half_written(in_tmp):
    source, out = in_tmp / "in.csv", in_tmp / "out.csv"
    text = "board,move\n" + "XX.OO....,3\n" * 2000 + "x" * 2**21
    source.write_text(text)
    out.write_text(earlier := "verdict,best_moves,problem\n")
    assert_refused(tictactoe("grade", "in.csv", "--out", source), "is the input file")
    assert_refused(tictactoe("grade", "in.csv", "--out", out), "line 2002")
    assert (source.read_text(), out.read_text(), len(list(in_tmp.iterdir()))) == (
        text,
        earlier,
        2,
    )


@pytest.mark.parametrize(
    "number", ["-1.2e-05", "-.5", "-0,25", "-1E+3", "+2", "-3.", "-1.234,5", "-5%"]
)
def test_a_number_stays_a_number(in_tmp, number):
    counts(f"board;move;score\nXX.OO....;3;{number}\n", "--out", "out.csv")
    assert written(in_tmp / "out.csv", delimiter=";")[1][2] == number


def test_json_has_no_nan_or_infinity(in_tmp):
    record = '{"board": "XX.OO....", "move": 3, "a": NaN, "b": [-Infinity, 1e999], "c": "\\ud800"}'
    counts(record, "--out", "out.json")
    (row,) = json.loads((in_tmp / "out.json").read_bytes(), parse_constant=pytest.fail)
    assert (row["a"], row["b"], row["c"]) == (None, ["-Infinity", "Infinity"], "\ud800")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_excel_is_told_the_encoding_if_the_input_may_be_its_own(in_tmp, encoding):
    text = "board;move;name\r\n" + "XX.OO....;3;a\r\n" * 3000 + "XX.OO....;3;Zoë\r\n"
    counts(text.encode(encoding), "--out", "out.csv")
    assert (in_tmp / "out.csv").read_bytes().startswith(codecs.BOM_UTF8) == (encoding != "utf-8")
    assert written(in_tmp / "out.csv", delimiter=";")[-1][:4] == ["XX.OO....", "3", "Zoë", "best"]


def test_blank_columns_each_keep_their_value(in_tmp):
    blanks = 20_000
    counts(f"board,move,_3{',' * blanks}\nXX.OO....,3,mine{',x' * blanks}\n", "--out", "out.jsonl")
    row = json.loads((in_tmp / "out.jsonl").read_text())
    assert (row["_3"], list(row.values()).count("x")) == ("mine", blanks)


@pytest.mark.parametrize("name", ["out.csv", "out.json"])
@pytest.mark.parametrize("field", ["note", "move", "board", "turn", "model"])
def test_no_depth_of_nesting_crashes_it(name, field):
    good = {"board": "XX.OO....", "move": 3, "model": "a"}
    depths = [99, 100, *range(900, 1000, 17), 5000]
    deep = [json.dumps(good)[:-1] + f', "{field}": {"[" * n}{"]" * n}}}' for n in depths]
    text = "\n".join([json.dumps(good)] * 20 + deep)
    result = counts(text, "--out", name, "--by", "model", "--turn-column", "")
    assert result["rows"] == 20 + len(depths)
    assert result["best"] == 20 + (field in ("note", "model", "turn"))


def test_a_game_is_written_a_move_a_row_and_grades_the_same_again(in_tmp):
    result = counts("id,moves\n7,b2 b1\n", "--out", "out.csv")
    assert written(in_tmp / "out.csv") == [
        ["id", "ply", "side", "board", "move", "verdict", "best_moves", "problem", "move_read"],
        ["7", "1", "X", ".../.../...", "b2", "best", "1 2 3 4 5 6 7 8 9", "", "5"],
        ["7", "2", "O", ".../.X./...", "b1", "mistake", "1 3 7 9", "", "2"],
    ]
    assert counts((in_tmp / "out.csv").read_bytes()) == result


FOUR = "XX../OO../..../...."


@pytest.mark.parametrize("suffix", ["csv", "jsonl"])
@pytest.mark.parametrize(
    ("rows", "flags"),
    [
        (f"board,move\n{FOUR},c1\n{FOUR},d4\n{FOUR},a1\n", ["-k", 3]),
        (f"board,k,move\n{FOUR},4,d4\n{FOUR},,d4\n{FOUR}\n", ["-k", 3]),
        (f'{{"board": "{FOUR}", "move": "d4"}}', ["-k", 3]),
        (
            f'{{"input": {{"board": "{FOUR}", "k": 4}}, "move": "d4"}}\n'
            f'{{"input": {{"board": "{FOUR}"}}, "move": "d4"}}',
            ["-k", 3],
        ),
        ("board,move\nXX.OO....,c2\n", ["--turn", "O"]),
        ("board,move,turn\nXX.OO....,c2,X\nXX.OO....,c2,\n", ["--turn", "O"]),
        (f"board,move\n{FOUR},c2\n{FOUR},d4\n", ["--turn", "O", "-k", 3]),
    ],
)
def test_a_graded_file_keeps_its_k_and_turn(rows, flags, suffix, tmp_path):
    out = tmp_path / f"out.{suffix}"
    first = verdicts(rows, *flags, "--out", out)
    assert verdicts(out.read_bytes()) == first != verdicts(rows)


@pytest.mark.parametrize("rows", ["moves\na1 a2 b1 b2 c1\n", "history,move\na1 a2 b1,c1\n"])
def test_the_turn_that_is_written_beside_moves_is_the_side_to_move(rows, tmp_path):
    out = tmp_path / "out.csv"
    first = verdicts(rows, "--turn", "O", "--out", out)
    assert verdicts(out.read_bytes()) == first
    assert ",X," in out.read_text()


def test_out_has_the_move_that_was_read_and_the_best_moves_of_any_readable_board(in_tmp):
    rows = [f"XX..O....,{reply}" for reply in ("I take the top right", "a1", "pass", "d4")]
    text = "\n".join(["board,answer", *rows, "XXX./OOO./..../....,pass", "XX?,3"])
    first = counts(text, "--out", "out.csv")
    assert [(row[2], row[3], row[5]) for row in written(in_tmp / "out.csv")[1:]] == [
        ("best", "3", "3"),
        ("illegal", "3", "1"),
        ("unreadable", "3", ""),
        ("illegal", "3", ""),
        ("unreadable", "4", ""),
        ("unreadable", "", ""),
    ]
    assert counts((in_tmp / "out.csv").read_bytes()) == first
