"""`tictactoe grade`."""

import json

import pytest

from grade_helpers import counts, grade
from helpers import (
    assert_refused,
    linux_only,
    posix_only,
    python,
    script,
    sized,
    terminal,
    tictactoe,
)
from tictactoe_rs._movefile import read_json

ROWS = [
    ["model", "board", "move"],
    ["a", "XX.OO....", "3"],
    ["a", "X  X O O ", "b1"],
    ["b", "X . .\n. . .\n. . .", "1,2"],
    ["b", "---XO----", "5.0"],
    ["é", "XX.......", "3"],
]
TOTAL = {
    "rows": 5,
    "best": 1,
    "slow": 1,
    "mistake": 1,
    "illegal": 1,
    "unreadable": 1,
    "timeouts": 0,
    "not_best": 0,
}
OBJECTS = [dict(zip(ROWS[0], row, strict=True)) for row in ROWS[1:]]
pytestmark = pytest.mark.usefixtures("in_tmp")


def as_csv(rows=ROWS, separator=",", end="\n"):
    def field(text):
        return f'"{text}"' if separator.strip(" ") in text or "\n" in text else text

    return "".join(separator.join(map(field, row)) + end for row in rows)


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


def test_it_reads_a_pipe():
    done = script("grade", "-", "--json", stdin=as_csv().encode("utf-16"))
    assert json.loads(done.stdout).items() >= TOTAL.items()


def test_the_table_has_percentages_and_the_rate_of_random_play():
    lines = grade("board,move\nXX.OO....,3\nXX.OO....,1\nX........,2\nX........,x\n").stdout
    assert " ".join(lines.splitlines()[1].split()) == (
        "all 4 1 (25.0%) 0 (0.0%) 1 (25.0%) 1 (25.0%) 1 (25.0%) 16.2%"
    )


def test_a_repeated_by_counts_each_combination():
    text = 'model,prompt,board,move\na,x,XX.OO....,3\na,y,XX.OO....,7\n"a, y",,XX.OO....,3\n'
    groups = counts(text, "--by", "model", "--by", "Prompt")["groups"]
    assert {name: group["best"] for name, group in groups.items()} == {
        "a, x": 1,
        "a, y": 0,
        '"a, y", ': 1,
    }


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


def test_a_row_that_takes_too_long_is_reported():
    done = grade(f"board,move\n{'.' * 64},1\nXX.OO....,3\n", "--time-limit", 0.01, "--json")
    result = json.loads(done.stdout)
    assert (done.returncode, result["best"], result["timeouts"]) == (3, 1, 1)
    assert result["unreadable"] == 0
    assert "raise --time-limit" in done.stderr
    assert "line 2: timeout: no exact answer" in done.stderr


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
        ('{\n"rows": []\n}', [], "no board column was found among 'rows'"),
        ("[true]\n", [], "no board column"),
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


def test_a_json_array_may_have_64_mib_and_no_more(monkeypatch):
    scale = sized(32, 1)
    monkeypatch.setattr(read_json, "MAX_DOCUMENT_BYTES", read_json.MAX_DOCUMENT_BYTES // scale)
    assert counts("[]".ljust(64 * 2**20 // scale))["rows"] == 0
    assert_refused(grade("[]".ljust(64 * 2**20 // scale + 1)), "over 64 MiB")


@pytest.mark.parametrize("source", ["clean", "json lines", "json array"])
@pytest.mark.parametrize("name", ["out.csv", "out.tsv", "out.jsonl", "out.json", "out"])
def test_out_holds_every_row_and_grades_the_same_again(in_tmp, source, name):
    assert counts(SAVED_FORMS[source], "--out", name) == TOTAL
    assert counts((in_tmp / name).read_bytes()) == TOTAL
    assert [path.name for path in in_tmp.iterdir()] == [name]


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

    assert peak_kib(sized(40_000, 300_000)) < peak_kib(3000) + 2048


@posix_only
def test_it_shows_progress_on_a_terminal(in_tmp):
    (in_tmp / "moves.csv").write_text(as_csv(), encoding="utf-8")
    assert "Grading" in terminal("grade", "moves.csv").read()
