"""`tictactoe review`."""

import json
import random
from itertools import pairwise

import pytest

from helpers import assert_refused, tictactoe
from rule_helpers import RULES, long_game, small
from tictactoe_rs import Board, Game

# O leaves X's open three alone.
OPEN_THREE = Game(Board.empty(15), "h8 h9 i8 i9 j8 a1 k8 l8 g8")
LOST = "1 2 4 3 7"


def as_json(*arguments, **keywords):
    return json.loads(tictactoe("review", *arguments, "--json", **keywords).stdout)


def test_the_command_names_each_fault(in_tmp):
    Game(moves="a1 b1 a2 c1 a3", x="[red]Ann\x1b").save("a.json")
    shown = tictactoe("review", "a.json").stdout
    assert shown.startswith("X: [red]Ann\\x1b   O: unnamed")
    assert (
        "  2. O 2   -1.00  a mistake: the turning point\n"
        "                  Better was 5.\n"
        "                  Refutation: 4 7 5 3 6.\n"
        "  3. X 4   +1.00  best\n"
        "  4. O 3   -1.00  already lost\n"
        "                  Better was 7, which blocks the left column.\n"
    ) in shown
    assert shown.endswith("X wins. Mistakes: X 0, O 1.\nTurning point: move 2, O at 2.\n")


@pytest.mark.parametrize(("flags", "first"), [([], 1), (["--zero-based"], 0)])
def test_json_counts_every_cell_alike(in_tmp, flags, first):
    Game(moves="a1 b1 a2 c1 a3").save("a.json")
    data = as_json("a.json", *flags)
    assert (data["result"], len(data["moves"]), data["turning_point"]) == ("X", 5, 1)
    assert data["moves"][1] == {
        "turn": "O",
        "move": 1 + first,
        "verdict": "mistake",
        "better": 4 + first,
        "proven": True,
        "score": -1,
        "refutation": [cell + first for cell in (3, 6, 4, 2, 5)],
        "label": "mistake",
    }


def test_the_command_reads_a_move_string_and_counts_its_estimates(in_tmp):
    (in_tmp / "moves").write_text(OPEN_THREE.move_string)
    assert_refused(tictactoe("review", "moves"), "--size")
    shown = tictactoe("review", "moves", "--size", 15, "--time-limit", 0).stdout
    assert "  1. X h8         no time to look\n" in shown
    assert "of 9 verdicts" in shown


def test_moves_may_be_given_on_the_command_line(in_tmp):
    Game(Board.empty(3, turn="O"), "a1 b1 a2").save("a.json")
    assert as_json("--moves", LOST, "--first", "O", "--until", 3) == as_json("a.json")
    assert_refused(tictactoe("review", "a.json", "--moves", LOST), "not both")
    assert_refused(tictactoe("review", "--moves", "1 1"), "move 2")


def test_standard_input_is_read(in_tmp):
    Game(moves="a1 b1 a2", x="Ann").save("a.sgf")
    text = (in_tmp / "a.sgf").read_text()
    assert as_json("-", stdin=text) == as_json(stdin=text) == as_json("a.sgf")
    assert_refused(tictactoe("review"), "standard input")


def test_a_preset_opening_is_never_blamed(in_tmp):
    game = Game(moves="a1 b1 a2 c1 a3")
    game.opening = 2
    game.save("a.json")
    data = as_json("a.json")
    assert data == as_json("--moves", LOST, "--opening", 2)
    assert [step["label"] for step in data["moves"]][:3] == ["opening", "opening", "best"]
    assert data["turning_point"] is None
    assert "Mistakes: X 0, O 0.\nNo turning point" in tictactoe("review", "a.json").stdout
    assert as_json("a.json", "--opening", 0)["turning_point"] == 1
    for count in (-1, 6):
        assert_refused(tictactoe("review", "a.json", "--opening", count), "--opening")


def test_a_game_lost_by_a_foul_says_so():
    record = "(;GM[4]RU[Renju];B[fh];W[aa];B[gh];W[ca];B[hf];W[ea];B[hg];W[oo];B[hh])"
    shown = tictactoe("review", "--time-limit", 0, stdin=record).stdout
    assert shown.endswith(
        "O wins by double three. Mistakes: X 0, O 0.\nThe foul lost it: move 9, X at h8.\n"
    )


def test_in_misere_a_line_loses():
    shown = tictactoe("review", "--rule", "misere", "--moves", "1 5 2 4 7 9 3").stdout
    assert "3 in a row loses." in shown
    assert shown.endswith("O wins. Mistakes: X 3, O 2.\nTurning point: move 7, X at 3.\n")


@pytest.mark.parametrize("rule", RULES)
def test_every_refutation_can_be_played(rule):
    boards = long_game(start := small(rule), random.Random(1))
    moves = [
        next(cell for cell in range(len(start)) if before[cell] != after[cell])
        for before, after in pairwise(boards)
    ]
    board = ["--size", start.width, "-k", start.k, "--rule", rule, "--zero-based"]
    data = as_json(*board, "--moves", " ".join(map(str, moves)), "--time-limit", 0.2)
    assert Board(data["board"]) == boards[-1]
    for after, step in zip(boards[1:], data["moves"], strict=True):
        line = Game(after, step["refutation"]).moves
        assert not line or step["verdict"] == "mistake"
    assert any(step["refutation"] for step in data["moves"])


@pytest.mark.parametrize("score", ["", " 0-1"])
def test_given_moves_may_end_in_a_foul_as_those_in_a_file_do(score):
    flags = ["--size", 15, "--rule", "renju", "--time-limit", 0.05]
    data = as_json(*flags, "--moves", f"f8 a1 g8 c1 h9 e1 h10 g1 h8{score}")
    assert (data["result"], data["reason"], len(data["moves"])) == ("O", "double three", 8)
    assert_refused(tictactoe("review", *flags, "--moves", "h8 h8"), "--moves: move 2: h8 is taken")


@pytest.mark.parametrize(
    ("moves", "numbering"),
    [
        ("111 1 112 3 128 5 143 7 113", []),
        ("110 0 111 2 127 4 142 6 112 0-1", ["--zero-based"]),
        ("f8 1 g8 3 h9 5 h10 7 (8,8)", []),
    ],
)
def test_moves_given_by_number_may_end_in_a_foul_too(moves, numbering):
    flags = ["--size", 15, "--rule", "renju", "--time-limit", 0.05, *numbering]
    data = as_json(*flags, "--moves", moves)
    assert (data["result"], data["reason"], len(data["moves"])) == ("O", "double three", 8)
    going_on = f"{moves.removesuffix(' 0-1')} 200"
    assert_refused(tictactoe("review", *flags, "--moves", going_on), "is a foul in renju")
