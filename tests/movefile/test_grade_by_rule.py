"""Grading under a rule other than freestyle."""

import io

import tictactoe_rs as ttt
from grade_helpers import grade, verdicts
from helpers import assert_refused


def test_misere_turns_the_verdicts_round():
    rows = "board,move\n.........,5\n.........,1\nXX.OO....,3\n"
    assert verdicts(rows) == {"best": 3}
    assert verdicts(rows, "--rule", "misere") == {"best": 1, "mistake": 2}
    after = "board,move\n....X....,5\nX........,1\n"
    assert verdicts(after, "--rule", "misere", "--after-move") == {"best": 1, "mistake": 1}


def test_a_foul_is_illegal_by_name():
    board = ttt.Game(ttt.Board.empty(15), "g8 a1 i8 a3 h7 a5 h9 a7").board
    for position in (board.notation, "g8 a1 i8 a3 h7 a5 h9 a7"):
        file = io.StringIO(f"position,move\n{position},h8\n")
        report = ttt.grade_file(file, size=(15, 15), rule="renju")
        assert report.illegal == 1
        assert report.bad_rows[0].endswith("it is a foul in renju (double three)")


def test_a_board_that_cannot_have_the_rule_is_refused():
    assert_refused(grade("board,move\nX........,5\n", "--rule", "renju"), "k=5 only")


def test_a_rule_column_that_disagrees_gets_a_remark():
    rows = "Rule,board,move\nMisere,X........,5\n"
    assert "names misere; grade the rows of each rule apart, with --rule" in grade(rows).stderr
    assert "rule" not in grade(rows, "--rule", "misere").stderr


@pytest.mark.parametrize(
    ("moves", "flags", "cause"),
    [
        ("a1 a2 b1 b2 c1 c2 d1 e5", ["--size", 5, "-k", 4], "5x5 with k=4: the game is over"),
        ("g8 a1 i8 a3 h7 a5 h9 a7 h8", ["--size", 15, "--rule", "renju"], "renju (double three)"),
        ("a1 a2 e5 e4", [], "give its size with --size"),
        ("a1 a2 f6 e4", ["--size", 5], "do not fit a 5x5 board"),
    ],
)
def test_a_bad_list_of_moves_names_its_cause(moves, flags, cause):
    assert_refused(grade(f"{moves},c3,1\n" * 3, *flags), cause)
