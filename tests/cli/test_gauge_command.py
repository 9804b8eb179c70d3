"""`tictactoe gauge`."""

import json

import tictactoe_rs as ttt
from helpers import assert_refused, first_free, tictactoe
from tictactoe_rs import Board


def test_the_command(in_tmp):
    (in_tmp / "mine.py").write_text("def bot(board):\n    return board.legal_moves[0]\n")
    status, out, _ = tictactoe(
        "gauge", "mine.py:bot", "--size", "5x3", "-k", 4, "--games=9", "--json"
    )
    assert status == 1
    report = ttt.gauge(first_free, start=Board.empty(5, 3, k=4), games=9)
    assert json.loads(out) == report.to_dict(first_cell=1)
    status, out, _ = tictactoe("gauge", "perfect", "--size", 3, "--opponent", "level2")
    assert status == 0
    assert out.startswith("Not proven")
    assert_refused(tictactoe("gauge", "rules"), "3x3 only")
