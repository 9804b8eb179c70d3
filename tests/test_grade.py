"""`tictactoe grade`."""

import csv
import json

import pytest

from helpers import assert_refused, linux_only, posix_only, python, terminal, tictactoe

ROWS = [
    ["model", "board", "move"],
    ["a", "XX.OO....", "3"],
    ["a", "X  X O O ", "b1"],
    ["b", "X . .\n. . .\n. . .", "1,2"],
    ["b", "---XO----", "5.0"],
    ["é", "XX.......", "3"],
]
TOTAL = {"rows": 5, "best": 1, "slow": 1, "mistake": 1, "illegal": 1, "unreadable": 1}
OBJECTS = [dict(zip(ROWS[0], row, strict=True)) for row in ROWS[1:]]
pytestmark = pytest.mark.usefixtures("in_tmp")


def as_csv(rows=ROWS, separator=",", end="\n"):
    def field(text):
        return f'"{text}"' if separator.strip(" ") in text or "\n" in text else text

    return "".join(separator.join(map(field, row)) + end for row in rows)


def grade(data, *options):
    return tictactoe("grade", "-", *options, stdin=data)


def counts(data, *options):
    done = grade(data, "--json", *options)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


SAVED_FORMS = {
    "clean": as_csv(),
    **{
        name: as_csv().encode(name)
        for name in ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"]
    },
    "crlf": as_csv(end="\r\n"),
    "cr": as_csv(end="\r"),
    "no last newline": as_csv().rstrip("\n"),
    "semicolons": "sep=;\n" + as_csv(separator=";"),
    "tabs": as_csv(separator="\t"),
    "spaces after commas": as_csv(separator=", "),
    "header case": as_csv([[" Model", " Board State ", "ANSWER "], *ROWS[1:]]),
    "blank rows": as_csv(end="\n\n,,\n"),
    "title": 'Results, "final"\n[draft]\n\n' + as_csv(),
    "empty columns": as_csv([["", *row, ""] for row in ROWS]),
    "separate accents": as_csv().replace("é", "e\u0301"),
    "fenced csv": f"```csv\n{as_csv()}```\n",
    "fenced json": f"```json\n{json.dumps(OBJECTS)}\n```",
    "commented json": f"// exported\n{json.dumps(OBJECTS)}",
    "json lines": "\n\n".join(map(json.dumps, OBJECTS)),
    "json array": json.dumps(OBJECTS, indent=2).encode("utf-16"),
}


@pytest.mark.parametrize("form", SAVED_FORMS)
def test_a_file_as_people_save_it_gives_the_same_result(form):
    result = counts(SAVED_FORMS[form], "--by", "model")
    groups = result.pop("groups")
    assert result == TOTAL
    assert {name: group["rows"] for name, group in groups.items()} == {"a": 2, "b": 2, "é": 1}
    assert groups["b"] == {**dict.fromkeys(TOTAL, 0), "rows": 2, "mistake": 1, "illegal": 1}


def test_the_summary_shows_bad_rows_with_their_line_numbers():
    text = grade(as_csv()).stdout
    assert "line 4: mistake: '1,2' in X../.../...; best is 5" in text
    assert "line 7: illegal: '5.0' in .../XO./...; the cell is taken" in text
    assert "line 8: unreadable: X has 2 marks" in text
    assert "line 22: unreadable" in grade(json.dumps(OBJECTS, indent=2)).stdout


def test_turn_and_k_columns_and_named_columns():
    text = "pos,pick,turn,k\nXX.OO....,6,o,\nXX.OO....,3,,3.0\n"
    text += "XX../O.../O.../....,3,X,3\nXX.OO....,3,Z,\n"
    result = counts(text, "--board-column", "pos", "--move-column", "pick")
    assert (result["best"], result["unreadable"]) == (3, 1)


def test_a_column_that_may_have_been_meant_is_pointed_out():
    text = "board,move,cell,player,turn\nXX.OO....,6,1,O,5\n"
    assert "'cell' is not used" in grade(text).stderr
    assert "--turn-column ''" in grade(text).stdout
    assert "'player' is not used" in grade(text.replace("turn", "ply")).stderr
    assert counts(text, "--turn-column", "")["mistake"] == 1
    assert counts(text, "--turn-column", "player")["best"] == 1


def test_json_values_need_not_be_text():
    board = [["X", "X", None], ["O", "O", None], [None] * 3]
    moves = [3, 3.0, [1, 3], "c1", True, None, 2.5]
    result = counts(json.dumps([{"board": board, "move": move} for move in moves]))
    assert (result["best"], result["unreadable"]) == (4, 3)


@pytest.mark.parametrize(
    "bad",
    [
        '"XX.OO....,3',
        "XX.OO....,2,2",
        "XX.OO....",
        ",3",
        "XX.OO....,top",
        "XX.OO....,\0",
        "board,move",
    ],
)
def test_a_bad_csv_row_is_counted_and_spoils_no_other(bad):
    result = counts(f'board,move\nXX.OO....,3\n{bad}\nXX.OO....,3\n"XX.OO....",3\n')
    assert (result["rows"], result["best"], result["unreadable"]) == (4, 3, 1)


@pytest.mark.parametrize(
    "bad",
    ['{"board":', "[1]", "{}", '{"board": 5, "move": 1}', '{"a":' * 9999, "9" * 9999],
    ids=lambda bad: bad[:12],
)
def test_a_bad_json_line_is_counted_and_spoils_no_other(bad):
    good = '{"board": "XX.OO....", "move": 3}'
    result = counts(f"{good}\n{bad}\n{good}\n")
    assert (result["rows"], result["best"], result["unreadable"]) == (3, 2, 1)


def test_moves_that_look_zero_based_stop_the_run():
    def file(zeros, nines=0):
        return (
            "board,move\n"
            + ".........,0\n" * zeros
            + ".........,9\n" * nines
            + ".........,4\n" * (100 - zeros - nines)
        )

    assert_refused(grade(file(21, 4)), "--zero-based or --one-based")
    assert [counts(text)["illegal"] for text in (file(20), file(21, 5))] == [20, 21]
    assert [counts(file(21), flag)["illegal"] for flag in ("--zero-based", "--one-based")] == [
        0,
        21,
    ]


def test_a_row_that_takes_too_long_is_reported():
    done = grade(f"board,move\n{'.' * 64},1\nXX.OO....,3\n", "--time-limit", 0.01, "--json")
    assert (done.returncode, json.loads(done.stdout)["best"]) == (3, 1)
    assert "line 2: unreadable: no exact answer" in done.stderr


@pytest.mark.parametrize(
    ("data", "options", "cause"),
    [
        ("", [], "empty"),
        ("a,b\n1,2\n", [], "--board-column"),
        ("board,b\n1,2\n", [], "--move-column"),
        ("board,answer,cell\n", [], "both 'answer' and 'cell'"),
        ("board,move\n", ["--by", "model"], "no column is named 'model'"),
        ('{"board": "", "move": 1}', ["--by", "model"], "no column is named 'model'"),
        ('[{"board": "", "move": 1},\n{"board"]', [], "line 2: not valid JSON"),
        ('{\n"rows": []\n}', [], "one object a line"),
        (b"PK\x03\x04", [], "workbook"),
        ("board,move\n", ["--zero-based", "--one-based"], "not both"),
        ("board,answer,model_answer\n", [], "--move-column"),
        ("board,move\n", ["--out", "out.xlsx"], "cannot write .xlsx"),
        ("board,move\n", ["--out", "no/such.csv"], "cannot write"),
    ],
)
def test_a_file_that_cannot_be_graded(data, options, cause):
    assert_refused(grade(data, *options), cause)


def test_a_missing_file():
    assert_refused(tictactoe("grade", "gone.csv"), "gone.csv")


@pytest.mark.parametrize(
    ("before", "start", "end", "after"),
    [
        ("board,move,note\n", "XX.OO....,3,", "", "\n"),
        ("board,move,note\n", 'XX.OO....,3,"\n', '"', "\r\n"),
        ("", '{"board": "XX.OO....", "move": 3, "note": "', '"}', "\n"),
        ("[", '{"board": "XX.OO....", "move": 3, "note": "', '"}', "]"),
    ],
)
def test_a_record_may_have_1_mib_and_no_more(before, start, end, after):
    room = 2**20 - len(start + end)
    assert counts(before + start + "x" * room + end + after)["best"] == 1
    assert_refused(grade(before + start + "x" * (room - 1) + "é" + end + after), "over 1 MiB")


def test_a_json_array_may_have_64_mib_and_no_more():
    assert counts("[]".ljust(64 * 2**20))["rows"] == 0
    assert_refused(grade("[]".ljust(64 * 2**20 + 1)), "over 64 MiB")


@pytest.mark.parametrize("source", ["clean", "json lines", "json array"])
@pytest.mark.parametrize("name", ["out.csv", "out.tsv", "out.jsonl", "out.json", "out"])
def test_out_holds_every_row_and_grades_the_same_again(in_tmp, source, name):
    assert counts(SAVED_FORMS[source], "--out", name) == TOTAL
    assert counts((in_tmp / name).read_bytes()) == TOTAL
    assert [path.name for path in in_tmp.iterdir()] == [name]


def test_out_adds_the_verdict_and_overwrites_none_of_the_user_s_fields(in_tmp):
    grade('{"board": "X...O....", "move": 2, "verdict": "mine"}', "--out", "out.jsonl")
    assert json.loads((in_tmp / "out.jsonl").read_text()) == {
        "board": "X...O....",
        "move": 2,
        "verdict": "mine",
        "verdict_2": "best",
        "best_moves": [2, 3, 4, 6, 7, 8, 9],
        "problem": None,
    }


def test_no_cell_of_out_becomes_a_formula(in_tmp):
    grade("board,move,=a,b,c,d\n---XO----,1,+1+1, @x,-1,-1-1\n", "--out", "out.csv")
    with (in_tmp / "out.csv").open(newline="") as file:
        assert list(csv.reader(file)) == [
            ["board", "move", "'=a", "b", "c", "d", "verdict", "best_moves", "problem"],
            ["'---XO----", "1", "'+1+1", "' @x", "-1", "'-1-1", "best", "1 2 3 7 8 9", ""],
        ]


def test_out_is_never_the_input_and_never_half_written(in_tmp):
    source, out = in_tmp / "in.csv", in_tmp / "out.csv"
    text = "board,move\n" + "XX.OO....,3\n" * 2000 + "x" * 2**21
    source.write_text(text)
    out.write_text("earlier")
    assert_refused(tictactoe("grade", "in.csv", "--out", source), "is the input file")
    assert_refused(tictactoe("grade", "in.csv", "--out", out), "line 2002")
    assert (source.read_text(), out.read_text(), len(list(in_tmp.iterdir()))) == (
        text,
        "earlier",
        2,
    )


@linux_only
@pytest.mark.parametrize(
    ("header", "row"), [("board,move\n", "XX.OO....,3\n"), ("", '{"board":"XX.OO....","move":3}\n')]
)
def test_memory_does_not_grow_with_the_rows(in_tmp, header, row):
    def peak_kib(rows):
        (in_tmp / "big").write_text(header + row * rows)
        code = "from tictactoe_rs.cli import main; main(['grade', 'big']); "
        code += "print(open('/proc/self/status').read())"
        return int(python(code).split("VmHWM:")[1].split()[0])

    assert peak_kib(300_000) < peak_kib(3000) + 2048


@posix_only
def test_it_shows_progress_on_a_terminal(in_tmp):
    (in_tmp / "moves.csv").write_text(as_csv(), encoding="utf-8")
    assert "Grading" in terminal("grade", "moves.csv").read()
