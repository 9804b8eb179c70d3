"""Replies that stand inside the object that an API returned."""

import csv
import io
import json

import pytest

import tictactoe_rs as ttt
from grade_helpers import grade, verdicts
from helpers import assert_refused

REPLY = "My move is 4. Wait, no.\nI'll play 3."


def chat(*texts):
    choices = [{"index": 0, "message": {"role": "assistant", "content": text}} for text in texts]
    return {"id": "c1", "choices": choices, "usage": {"total_tokens": 5}}


def row(response):
    return json.dumps({"board": "XX..O....", "response": response})


@pytest.mark.parametrize(
    "response",
    [
        chat(REPLY),
        json.dumps(chat(REPLY)),
        {"choices": [{"text": REPLY}]},
        {"content": [{"type": "thinking", "thinking": "4"}, {"type": "text", "text": REPLY}]},
        {"candidates": [{"content": {"parts": [{"text": "4", "thought": True}, {"text": REPLY}]}}]},
        [{"role": "user", "content": "Answer: 4"}, {"role": "assistant", "content": REPLY}],
        {"message": {"content": None, "tool_calls": [{"function": {"arguments": '{"move": 3}'}}]}},
        {"text": "4 loses", "result": {"move": 3}},
    ],
)
def test_the_one_text_is_read(response):
    assert verdicts(row(response)) == {"best": 1}


def test_so_it_is_in_a_csv():
    text = io.StringIO()
    rows = [["XX..O....", json.dumps(each)] for each in (chat(REPLY), chat("3", "4"))]
    csv.writer(text).writerows([["board", "response"], *rows])
    assert verdicts(text.getvalue()) == {"best": 1, "unreadable": 1}


@pytest.mark.parametrize("response", [chat(None), {"error": {"message": "Answer: 3"}}])
def test_an_object_with_no_reply_is_unreadable(response):
    assert verdicts(row(response)) == {"unreadable": 1}


def test_several_replies_stop_the_run_and_name_a_column_that_works():
    data, column = row(chat("3", "4")), "response.choices[0].message.content"
    assert_refused(grade(data), column)
    assert verdicts(data, "--move-column", column) == {"best": 1}
    assert verdicts(data, "--move-column", column.replace("0", "1")) == {"mistake": 1}


@pytest.mark.parametrize("index", ["", "[0]", "[-1]"])
def test_a_path_may_have_an_index(index):
    column = f"response.choices{index}.message.content"
    assert verdicts(row(chat(REPLY)), "--move-column", column) == {"best": 1}


@pytest.mark.parametrize("text", ["board,b\nXX..O....,3\n", row(3)])
def test_a_missing_column_raises_the_public_error(text):
    with pytest.raises(ttt.MoveFileError) as caught:
        ttt.grade_file(io.StringIO(text), move_column="none[0]")
    assert caught.type is ttt.MoveFileError
