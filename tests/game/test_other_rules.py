"""A board's rule: how it is given, stored and refused, and what it makes of a line."""

import pickle

import pytest

import tictactoe_rs as ttt
from helpers import assert_refused, tictactoe
from tictactoe_rs import Board, Game

RULES = ["freestyle", "standard", "renju", "caro", "caro-long", "misere"]


def test_the_rule_is_part_of_a_board():
    boards = [Board.empty(9, 6, rule=rule, turn="O").play(3) for rule in RULES]
    assert [board.rule for board in boards] == RULES
    assert len(set(boards)) == len(RULES)
    for board in boards:
        forms = [board.notation, str(board), repr(board)]
        assert {*map(Board, forms), pickle.loads(pickle.dumps(board))} == {board}
        assert board.canonical().rule == board.rule
    assert Board("X../.../... rule=misere").notation == "X../.../... rule=misere"
    assert Board("X........", rule="freestyle").notation == "X../.../..."
    assert Board.empty(4, k=3, rule="caro", turn="O").notation.endswith(" k=3 rule=caro turn=O")


@pytest.mark.parametrize(
    ("name", "rule"), [("Renju", "renju"), ("caro_long", "caro-long"), ("Misère", "misere")]
)
def test_a_name_may_be_spelled_as_people_do(name, rule):
    assert Board.empty(5, rule=name).rule == rule


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Board(rule="go"), f"no rule is named 'go'; the rules are {', '.join(RULES)}"),
        (lambda: Board(".../.../... rule=go"), "no rule is named 'go'"),
        (lambda: Board.empty(9, k=4, rule="renju"), "k=5 only"),
        (lambda: Board(rule="renju"), "give a larger size"),
        (lambda: Board(".../.../... rule=misere", rule="caro"), "conflicts"),
        (lambda: ttt.best_move(Board(), rule="misere"), "conflicts"),
        (lambda: Board("XXX/OO./OO.", rule="misere"), "O moved after X had lost"),
    ],
)
def test_a_bad_rule_is_refused(call, cause):
    with pytest.raises(ttt.BoardError, match=cause):
        call()


@pytest.mark.parametrize(
    ("row", "winners"),
    [
        (".XXXXX...", "XXXXXO"),
        (".XXXXXX..", "X---XO"),
        ("OXXXXXO..", "XXX--O"),
        ("XXXXXO...", "XXXXXO"),
        ("OXXXXXXO.", "X---XO"),
    ],
)
def test_what_each_rule_makes_of_a_run(row, winners):
    spare = row.count("X") - row.count("O") - 1
    rows = [row, "." * 9, ("O." * spare).ljust(10, ".")[:9]]
    assert "".join(Board(rows, k=5, rule=rule).winner or "-" for rule in RULES) == winners


def test_in_misere_the_centre_alone_holds_the_draw():
    assert ttt.best_moves(".........", rule="misere") == (4,)
    assert ttt.solve(Board(rule="misere")) == ttt.search(".........", rule="misere").value == 0
    lost = Board("XX./OO./...", rule="misere")
    assert ttt.explain(lost, 2).kind == "loss"
    assert (lost.play(2).winner, ttt.solve(lost.play(2))) == ("O", 1)
    assert ttt.analyze(lost)[0] == ttt.MoveScore(2, -1, 1)
    assert tictactoe("best", ".........", "--rule", "misere").stdout == "5\n"


def test_in_caro_a_four_can_be_stopped_at_its_far_end():
    board = Game(Board.empty(15, rule="caro"), "e8 d8 f8 a1 g8 c1 h8").board
    assert {ttt.explain(board, move).kind for move in ("i8", "j8")} == {"block"}
    assert board.cell_name(ttt.search(board, time_limit=0).move) in ("i8", "j8")
    assert board.play("j8").play("i8").winner is None


@pytest.mark.parametrize("in_parts", [False, True])
def test_proofs_are_for_freestyle_alone(in_parts, tmp_path):
    with pytest.raises(ttt.BoardError, match="freestyle rule only, not misere"):
        ttt.prove(".........", rule="misere", folder=tmp_path / "parts" if in_parts else None)
    assert not list(tmp_path.iterdir())
    with pytest.raises(ValueError, match="not 3x3 with k=3 and the misere rule"):
        ttt.prove(Board()).move(Board(rule="misere"))


def test_explain_takes_the_rule_of_a_board_that_is_text():
    assert ttt.explain("XX.OO....", 2, rule="misere").kind == "loss"


def test_a_solver_keeps_the_rules_apart():
    solver, text = ttt.Solver(), "..../..../..../.... k=3"
    assert [solver.solve(text, rule=rule) for rule in (None, "misere", None)] == [1, -1, 1]


def test_the_command_lists_the_rules():
    assert_refused(tictactoe("solve", "--rule", "go"), "the rules are freestyle, standard")
