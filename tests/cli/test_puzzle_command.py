"""`tictactoe puzzle`."""

import json

import pytest

from helpers import assert_refused, tictactoe
from rule_helpers import DOUBLE_THREE, RULES, small
from tictactoe_rs import Board, Game, best_moves, puzzles


@pytest.fixture
def missed(in_tmp):
    """X plays a3, and not c1."""
    Game(moves="a1 a2 b1 b2 a3").save("a.json")
    return "a.json"


def listed(*arguments):
    return json.loads(tictactoe("puzzle", *arguments, "--json").stdout)["puzzles"]


def test_json_lists_puzzles_that_a_seed_repeats():
    found = listed("--seed", 1, "--count", 3)
    assert len(found) == 3
    assert found == listed("--seed", 1, "--count", 3) != listed("--seed", 2, "--count", 3)
    for puzzle in found:
        assert best_moves(puzzle["board"]) == (puzzle["move"] - 1,)
        game = Game(puzzle["board"], [cell - 1 for cell in puzzle["line"]])
        assert (len(game.moves), game.result) == (5, puzzle["turn"])
    assert listed("--seed", 1, "--zero-based")[0]["move"] == found[0]["move"] - 1


def test_a_wrong_try_is_refuted_and_the_right_one_played_out(missed):
    shown = tictactoe("puzzle", missed, "--plies", 1, stdin="7\n3\n").stdout
    assert "Puzzle 1 of 1 (a.json, move 5)\n" in shown
    assert "X plays and wins at once." in shown
    assert "No: 7 does not win at once.\nO answers 6, which wins.\n" in shown
    assert "  [O]|[O]| O2\n" in shown
    assert "  1. X 3, which wins\nRight! Only 3 wins at once.\n" in shown
    assert shown.endswith("Solved 1 of 1, 0 at the first try.\n")


def test_a_slip_of_the_keys_is_no_try(missed):
    shown = tictactoe("puzzle", missed, "--plies", 1, stdin="zz\n1\n10\nhelp\n\nC1\n").stdout
    for message in ["'zz' is not a move", "Cell 1 is taken", "off the 3x3 board", "give up"]:
        assert message in shown
    assert shown.endswith("Solved 1 of 1, 1 at the first try.\n")


def test_hints_solutions_and_leaving(missed):
    shown = tictactoe("puzzle", missed, "--plies", 1, stdin="hint\nsolution\n").stdout
    assert "Look in the right column." in shown
    assert shown.endswith("\nOnly 3 wins at once.\n\nSolved 0 of 1, 0 at the first try.\n")
    done = tictactoe("puzzle", stdin="skip\nquit\n")
    assert (done.returncode, done.stdout.count("Puzzle ")) == (0, 2)


@pytest.mark.parametrize("rule", RULES)
def test_every_try_gets_its_answer_under_every_rule(rule):
    start = Board.empty(3, rule=rule) if rule == "misere" else small(rule)
    plies = 4 if rule == "misere" else 3
    (puzzle,) = puzzles(start, plies, 1, seed=1)
    wrong = [cell for cell in puzzle.board.legal_moves if cell != puzzle.move][:6]
    tries = "".join(f"{start.cell_name(cell)}\n" for cell in [*wrong, puzzle.move])
    board = ["--size", start.width, "-k", start.k, "--rule", rule]
    done = tictactoe("puzzle", *board, "--plies", plies, "--count", 1, "--seed", 1, stdin=tries)
    assert "plays and wins in 2 moves" in done.stdout
    assert (done.stdout.count("No: "), done.stdout.count("Right!")) == (len(wrong), 1)


def test_misere_has_an_even_default():
    assert len(listed("--rule", "misere", "--count", 1)[0]["line"]) == 4


def test_a_foul_is_named(in_tmp):
    game = Game(DOUBLE_THREE, "a13 a3 b13 c3 c13 e3 d13 o3 o9")
    (in_tmp / "a.json").write_text(json.dumps(game.to_dict()))
    shown = tictactoe("puzzle", "a.json", "--plies", 1, stdin="h8\n").stdout
    assert "Cell h8 is a foul (" in shown


def test_finding_none_says_so(in_tmp):
    Game(moves="b2").save("a.json")
    assert "No missed win" in tictactoe("puzzle", "a.json").stdout
    assert listed("a.json") == []
    assert "No puzzle of 9 plies" in tictactoe("puzzle", "--plies", 9).stdout


def test_bad_input_and_too_little_time(in_tmp):
    assert_refused(tictactoe("puzzle", "--plies", 4), "odd")
    assert_refused(tictactoe("puzzle", "none.sgf"), "none.sgf")
    done = tictactoe("puzzle", "--size", 15, "--time-limit", 0)
    assert (done.returncode, done.stdout) == (3, "")
