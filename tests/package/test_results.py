"""Every result turns into data for JSON."""

import json
import random

import pytest

import tictactoe_rs as ttt
from tictactoe_rs import Board


def data(result, **keywords):
    fields = result.to_dict(**keywords)
    assert json.loads(json.dumps(fields, allow_nan=False)) == fields
    return fields


def test_every_public_class_of_results_has_to_dict():
    classes = {name for name in ttt.__all__ if isinstance(getattr(ttt, name), type)}
    errors = {name for name in classes if issubclass(getattr(ttt, name), Exception)}
    without = {name for name in classes - errors if not hasattr(getattr(ttt, name), "to_dict")}
    assert without <= {"Board", "Engine", "Searcher", "Solver"}


def test_an_analysis_names_the_best_moves(unfinished):
    for board in [*random.Random(1).sample(unfinished, 200), Board("XO../..../....", k=3)]:
        analysis = ttt.analyze(board)
        moves = [each.to_dict() for each in analysis]
        assert data(analysis) == {"best": list(ttt.best_moves(board)), "moves": moves}
    assert data(ttt.Solver().analyze("XXX/OO./...")) == {"best": [], "moves": []}


def test_a_proof_gives_its_summary():
    fields = data(ttt.prove("XX.OO...."))
    assert (fields["board"], fields["value"], fields["depth"]) == ("XX./OO./...", 1, 1)


def test_changing_the_data_leaves_the_next_analysis_alone():
    ttt.analyze("XX.OO....").to_dict()["best"].clear()
    assert ttt.analyze("XX.OO....").to_dict()["best"] == [2]


def test_a_match_s_counts_are_still_tuples():
    total = ttt.match("perfect", "perfect", 4).total
    assert (total, data(total)) == ((0, 4, 0), {"win": 0, "draw": 4, "loss": 0})


@pytest.mark.parametrize("first_cell", [0, 1])
def test_the_parts_of_a_report_give_what_the_whole_holds(first_cell):
    report = ttt.audit(lambda board: 0 if board[8] else board.legal_moves[0], start="X...O....")
    whole = data(report, first_cell=first_cell)
    assert data(report.as_o, first_cell=first_cell) == whole["as_o"]
    assert data(report.as_o.vs_random) == whole["as_o"]["vs_random"]
    assert data(report.mistakes[0], first_cell=first_cell) == whole["mistakes"][0]
    assert data(report.errors[0], first_cell=first_cell) == whole["errors"][0]
    assert data(ttt.Blunder(3, Board(), 4), first_cell=first_cell) == {
        "game": 3,
        "board": ".../.../...",
        "move": 4 + first_cell,
    }
