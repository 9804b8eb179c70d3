"""`tictactoe gauge`."""

import json

import tictactoe_rs as ttt
from helpers import first_free
from tictactoe_rs import Board, cli


def test_the_command(in_tmp, capsys):
    (in_tmp / "mine.py").write_text("def bot(board):\n    return board.legal_moves[0]\n")
    assert (
        cli.main(["gauge", "mine.py:bot", "--size", "5x3", "-k", "4", "--games=9", "--json"]) == 1
    )
    report = ttt.gauge(first_free, start=Board.empty(5, 3, k=4), games=9)
    assert json.loads(capsys.readouterr().out) == report.to_dict(first_cell=1)
    assert cli.main(["gauge", "perfect", "--size", "3", "--opponent", "level2"]) == 0
    assert capsys.readouterr().out.startswith("Not proven")
    assert cli.main(["gauge", "rules"]) == 2
    assert "3x3 only" in capsys.readouterr().err
