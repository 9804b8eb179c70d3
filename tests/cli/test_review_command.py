"""`tictactoe review`."""

import json

from helpers import assert_refused, tictactoe
from tictactoe_rs import Board, Game

# O leaves X's open three alone.
OPEN_THREE = Game(Board.empty(15), "h8 h9 i8 g10 j8 a1 k8 l8 g8")


def test_the_command_names_each_fault(in_tmp):
    Game(moves="a1 b1 a2 c1 a3", x="[red]Ann\x1b").save("a.json")
    shown = tictactoe("review", "a.json").stdout
    assert shown.startswith("X: [red]Ann\\x1b   O: unnamed")
    assert "  2. O 2   a mistake. Better was 5.\n" in shown
    assert "  4. O 3   slow. Better was 7, which blocks the left column.\n" in shown
    assert shown.endswith("X wins. Mistakes: X 0, O 1.\n")
    data = json.loads(tictactoe("review", "a.json", "--json", "--zero-based").stdout)
    assert (data["result"], len(data["moves"])) == ("X", 5)
    mistake = {"turn": "O", "move": 1, "verdict": "mistake", "better": 4, "proven": True}
    assert data["moves"][1] == mistake


def test_the_command_reads_a_move_string_and_counts_its_estimates(in_tmp):
    (in_tmp / "moves").write_text(OPEN_THREE.move_string)
    assert_refused(tictactoe("review", "moves"), "--size")
    shown = tictactoe("review", "moves", "--size", 15, "--time-limit", 0.1).stdout
    assert "  1. X h8  no fault found\n" in shown
    assert "of 9 verdicts" in shown
