"""`tictactoe solve` and `tictactoe verify`."""

import json
import os

from helpers import (
    assert_refused,
    posix_only,
    terminal,
    tictactoe,
)
from tictactoe_rs import Board, Game, prove
from tictactoe_rs.cli.commands.solve import _line_of


def test_the_commands_write_and_verify_a_proof(in_tmp):
    status, out, _ = tictactoe(
        "solve", "XX.OO....", "--line", "--proof", "p", "--memory=1.5g", "--json"
    )
    assert (status, json.loads(out)["plies"], json.loads(out)["line"]) == (0, 1, [3])
    status, out, _ = tictactoe("verify", "p", "--json")
    valid = {"valid": True, "board": Board("XX.OO....").notation, "value": 1}
    assert (status, json.loads(out)) == (0, valid)

    (in_tmp / "p").write_bytes((in_tmp / "p").read_bytes().replace(b"XX.", b"X.X"))
    status, out, err = tictactoe("verify", "p", "--json")
    assert (status, json.loads(out)["valid"], "checksum" in err) == (1, False, True)
    assert tictactoe("verify", "missing")[0] == tictactoe("solve", "--memory", "lots")[0] == 2
    assert tictactoe("solve", "--size", "9x7", "--proof", "no/such/folder")[0] == 2
    assert tictactoe("solve", "--size", "9x7", "--proof", "q", "--time-limit", "0")[0] == 3
    assert [path.name for path in in_tmp.iterdir()] == ["p"]


def test_a_line_is_given_where_the_shortest_is_out_of_reach():
    moves = "f8 h9 h8 f6 j8 i6 h7 j6 f5 j5 h4 e4 i4 f4 j4 g4 i3 j3"
    board = Game(Board.empty(15), moves).board
    status, out, _ = tictactoe("solve", board.notation, "--line", "--json", "--time-limit", "4")
    data = json.loads(out)
    assert (status, data["shortest"], data["plies"]) == (0, False, None)
    winner = Game(board, [cell - 1 for cell in data["line"]]).result
    assert data["value"] == (1 if winner == board.turn else -1)


def test_a_proof_gives_a_line_that_keeps_its_value():
    for text, result in [(".........", "draw"), ("XO.......", "X"), ("XO..X....", "X")]:
        assert Game(Board(text), _line_of(prove(text))).result == result


def test_the_command_resumes_and_reports(in_tmp):
    command = ["solve", "--size", "7x7", "-k", "5", "--folder", "parts"]
    stopped = tictactoe(*command, "--time-limit", "0")
    assert (stopped.returncode, "goes on from the finished parts" in stopped.stderr) == (3, True)
    assert "plies deep. This run took" in tictactoe(*command).stderr
    next((in_tmp / "parts").iterdir()).write_text("damaged")
    again = tictactoe(*command, "--proof", "7x7.proof")
    assert again.stdout == "X to move: a draw with perfect play.\n"
    assert again.stderr.startswith(f"tictactoe: parts{os.sep}7x7-")
    assert tictactoe("verify", "7x7.proof").returncode == 0
    assert_refused(tictactoe("solve", "--folder", "7x7.proof"), "it is not a folder")


def test_solve():
    done = tictactoe("solve", "--size", "4x3", "--turn", "O", "--json")
    assert json.loads(done.stdout) == {"board": "..../..../.... turn=O", "turn": "O", "value": 1}
    assert tictactoe("solve").stdout == "X to move: a draw with perfect play.\n"
    assert tictactoe("solve", "XXXOO....").stdout == "The game is over: X has won.\n"


@posix_only
def test_a_long_proof_shows_progress_and_ctrl_c_ends_it_quietly():
    screen = terminal("solve", "--size", "8x8")
    screen.expect(r"[1-9],\d\d\d positions")
    screen.sendintr()
    assert "Traceback" not in screen.read()
    assert screen.wait() == 130
