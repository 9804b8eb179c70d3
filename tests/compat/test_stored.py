"""What a release stored opens whole. Each file in `cases/` was written by the commit it names."""

import base64
import json
import pickle

import pytest

from helpers import CASES, rows
from tictactoe_rs import Board

RELEASES = [json.loads(path.read_text()) for path in sorted(CASES.glob("stored-*.json"))]


def each_stored(kind):
    cases = [case for release in RELEASES for case in release[kind]]
    assert cases
    return pytest.mark.parametrize("case", cases, ids=range(len(cases)))


def opened(case):
    return pickle.loads(base64.b64decode(case["pickle"]))


def assert_has_its_fields(value, case):
    assert type(value).__name__ == case["type"]
    assert {name: getattr(value, name) for name in case["fields"]} == case["fields"]


@each_stored("boards")
def test_boards(case):
    for board in (Board(case["notation"]), opened(case)):
        assert rows(board) == case["rows"]
        for name in ("k", "turn", "winner", "notation"):
            assert getattr(board, name) == case[name]


@each_stored("results")
def test_results(case):
    result = opened(case)
    assert_has_its_fields(result, case)
    assert pickle.loads(pickle.dumps(result)) == result


@each_stored("reports")
def test_reports(case):
    report = opened(case)
    assert report.to_dict().items() >= case["fields"].items()
    assert "against random play" in str(report)


@each_stored("bots")
def test_bots_keep_their_settings_and_their_random_state(case):
    bot = opened(case)
    assert_has_its_fields(bot, case)
    assert [[board, bot(Board(board))] for board, _ in case["moves"]] == case["moves"]
