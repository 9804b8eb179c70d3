"""Which columns are graded, positions as lists of moves, and verdicts that are short of time."""

import csv
import io
import json

import pytest

import tictactoe_rs as ttt
from grade_helpers import counts, grade, verdicts
from helpers import CASES, assert_refused, played

pytestmark = pytest.mark.usefixtures("in_tmp")


def test_an_answer_key_is_never_graded_in_place_of_the_reply():
    data = (CASES / "moves/key_beside_reply.jsonl").read_bytes()
    assert_refused(grade(data), "both 'answer' and 'completion' could be the move")
    assert verdicts(data, "--move-column", "completion") == {"mistake": 1}
    assert_refused(grade(b'{"board":"XX.OO....","answer":3}\n' + data), "--move-column")


@pytest.mark.parametrize("names", ["move,response", "action,reply", "answer,row,col", "move,guess"])
def test_two_columns_that_could_be_the_move_stop_the_run(names):
    assert_refused(grade(f"board,{names}\nXX.OO....,3,3,3\n"), "could be the move column")


@pytest.mark.parametrize("key", ["best_move", "optimal_action", "correct_move"])
def test_a_column_that_is_named_as_the_key_yields(key):
    assert verdicts(f"board,{key},reply\nXX.OO....,3,9\n") == {"mistake": 1}
    assert verdicts(f"board,{key}\nXX.OO....,3\n") == {"best": 1}


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("State,reply,k\nXX.OO....,3,3\n", "board from 'State'; move from 'reply'; k from 'k'."),
        ("X,X,,O,O,,,,,3\n", "board from '1' to '9'; move from '10'."),
        ("id,moves\n1,5 2 1\n", "game from 'moves'."),
        (
            '{"log": [{"obs": "X........", "r": 2, "c": 2}]}',
            "board from 'obs'; move from 'r', 'c'.",
        ),
    ],
)
def test_it_always_says_which_columns_it_used(text, said):
    assert f"\nColumns used: {said}\n" in grade(text).stdout
    assert grade(text, "--json").stderr.startswith(f"Columns used: {said}\n")


def test_the_report_has_the_columns():
    report = ttt.grade_file(io.StringIO("grid,action\nXX.OO....,3\n"))
    assert report.columns == (("board", "grid"), ("move", "action"))


def test_the_reported_file_of_positions_as_moves(in_tmp):
    counts((CASES / "moves/positions_as_moves.csv").read_bytes(), "--size", 5, "--out", "out.jsonl")
    rows = map(json.loads, (in_tmp / "out.jsonl").read_text().splitlines())
    assert [row["verdict"] for row in rows] == ["best", "mistake", "mistake"]


POSITIONS = [([], 5), ([5], 2), ([1, 4, 2, 5], 3), ([1, 4, 2, 5], 4), ([5, 2, 1], 9)]
RIGHT = {"best": 3, "mistake": 1, "illegal": 1}
SPELLINGS = {
    "numbers": lambda moves: " ".join(map(str, moves)),
    "names": lambda moves: "".join(ttt.Board().cell_name(move - 1) for move in moves),
    "list": list,
}


@pytest.mark.parametrize("spelling", SPELLINGS)
@pytest.mark.parametrize("name", ["position", "moves", "history"])
def test_a_position_can_be_a_list_of_moves(name, spelling):
    rows = [{name: SPELLINGS[spelling](moves), "move": move} for moves, move in POSITIONS]
    table = f"{name};move\n" + "".join(f"{row[name]};{row['move']}\n" for row in rows)
    for text in (table, "\n".join(map(json.dumps, rows)), json.dumps({"data": rows})):
        assert verdicts(text) == RIGHT


def test_no_position_is_invented():
    boards = "board,move\n" + "XX.OO....,3\n" * 5
    assert verdicts(f"{boards}b2,1\n4617,2\n,3\n") == {"best": 5, "unreadable": 3}
    lists = "position,move\n" + "1 4 2 5,3\n" * 5
    assert verdicts(f"{lists}1 1,2\n1 2 X 4 X 6 7 8 9,3\n") == {"best": 5, "unreadable": 2}
    assert_refused(grade(f"{lists}0 4,2\n"), "--zero-based or --one-based")
    assert verdicts("position,move\n0 3 1 4,2\n", "--zero-based") == {"best": 1}


def test_a_count_of_moves_is_no_position():
    table = "pic,moves,move\nXX.OO....,4,3\nX........,1,5\n"
    assert_refused(grade(table), "one number where a game's moves would be")
    assert verdicts("moves,move\n1,5\n", "--board-column", "moves") == {"best": 1}
    log = [{"board": "XX.OO....", "move": 3}] * 3 + [{"move": 8}]
    assert verdicts(json.dumps({"moves": 4, "log": log})) == {"best": 3, "unreadable": 1}


def test_a_row_s_turn_says_who_began():
    assert "in O../.../...;" in grade("moves,turn,move\na1,X,b1\n").stdout


def test_whole_games_beside_another_column_stay_games():
    assert counts("1 4 2 5 3,5\n")["rows"] == counts("moves,output\n1 4 2 5 3,X won\n")["rows"] == 5
    assert counts("b2 b1 a1,1\n")["rows"] == 3
    assert_refused(grade("5 2 1,9\n"), "whole games, or positions")
    assert verdicts("5 2 1,9\n", "--move-column", 2) == {"best": 1}
    assert counts("5 2 1,9\n", "--board-column", "")["rows"] == 3


def test_a_turn_that_contradicts_every_source_is_no_crash():
    assert_refused(grade("board,move,turn\nOOO/XX./X..,1,O\n", "--turn", "O"), "contradicts")


def test_a_move_that_misses_a_short_win_is_not_best():
    board = played(ttt.Board.empty(15), "h8 g8 i8 h9 j8 i7 k8 a1")
    done = grade(f"board,move\n{board.notation},o15\n", "--time-limit", 0.5, "--json")
    result = json.loads(done.stdout)
    assert (done.returncode, result["not_best"], result["unreadable"]) == (0, 1, 0)
    assert "line 2: not_best: 'o15' in its board; best is 117" in done.stderr


def test_rows_that_keep_adding_keys_do_not_square_the_output(in_tmp):
    rows = [{"board": "X........", "move": 5, f"note {n}": n} for n in range(600)]
    counts("\n".join(map(json.dumps, rows)), "--out", "out.csv")
    with (in_tmp / "out.csv").open(newline="") as file:
        written = list(csv.DictReader(file))
    assert len(written[0]) < 300
    assert (written[0]["note 0"], written[599]["other_fields"]) == ("0", '{"note 599": 599}')


def test_a_wrapper_s_many_fields_are_not_all_copied_to_each_record(in_tmp):
    document = {f"note {n}": n for n in range(600)} | {"board": "X........", "data": [{"move": 5}]}
    assert counts(json.dumps(document), "--out", "out.jsonl")["best"] == 1
    assert len(json.loads((in_tmp / "out.jsonl").read_text())) < 300


REPLIES = {
    "pred": '"pred":9',
    "text": '"text":"I play 9"',
    "cell_number": '"cell_number":9',
    "llm": '"llm":"9"',
    "resps": '"resps":[["I play 9"]]',
    "result.completion": '"result":{"completion":"I play 9"}',
    "choices.message.content": '"choices":[{"index":0,"message":{"content":"I play 9"}}]',
}


@pytest.mark.parametrize("name", REPLIES)
@pytest.mark.parametrize(
    "question",
    [
        '"board":"XX.OO....","answer":3',
        '"board":"XX.OO....","target_move":3',
        '"doc_id":1,"doc":{"board":"XX.OO....","answer":3}',
    ],
)
def test_a_reply_under_any_name_is_noticed_beside_a_key(question, name):
    data = f"{{{question},{REPLIES[name]}}}\n"
    assert_refused(grade(data), f"may be the answer key, and '{name}' holds moves too")
    assert verdicts(data, "--move-column", name) == {"mistake": 1}


def test_a_reply_is_noticed_after_rows_that_have_none():
    rows = "board,answer,said\nXX.OO....,3,\nXX.OO....,3,no idea\nXX.OO....,3,9\n"
    assert_refused(grade(rows), "'said' holds moves too")
    assert verdicts(rows, "--move-column", "answer") == {"best": 3}


@pytest.mark.parametrize(
    "names",
    ["move,id,ply,score", "move,a,pred,x", "answer,gameId,ply,score", "answer,,n,best_move"],
)
def test_numbers_beside_a_clear_move_are_no_reply(names):
    assert verdicts(f"board,{names}\nXX.OO....,3,1,5,9\n") == {"best": 1}
