"""Users' bots in the command, each in a process of its own."""

import csv
import json
import os
import time
from pathlib import Path
from textwrap import dedent
from types import SimpleNamespace

import pytest

from helpers import posix_only, tictactoe
from tictactoe_rs import Board
from tictactoe_rs._players.own_bot import remote
from tictactoe_rs._players.player import load_players
from tictactoe_rs._players.process import Process

pytestmark = pytest.mark.usefixtures("in_tmp")
# A draw with best play, and quick to audit.
START = "X../.O./..X"
QUICKLY = ["--start", START, "--sample-time", "0"]
PERFECT = "bot = ttt.best_move"


def write(name, code):
    """The code begins on line 2."""
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(f"import os, time, tictactoe_rs as ttt\n{dedent(code).lstrip()}")


def test_two_bots_each_get_their_own_util():
    for folder, pick in [("a", "ttt.best_move"), ("b", "lambda board: board.legal_moves[0]")]:
        write(f"{folder}/util.py", f"pick = {pick}")
        write(f"{folder}/bot.py", "from util import pick")
    _, out, _ = tictactoe("match", "b/bot.py:pick", "a/bot.py:pick", "--games", "2", "--json")
    assert (json.loads(out)["score"], json.loads(out)["forfeits"]) == (0, 0)


def test_a_bot_may_use_a_process_pool_under_spawn():
    write(
        "pooled.py",
        """
        import functools, multiprocessing
        @functools.cache
        def pool(): return multiprocessing.get_context("spawn").Pool(1)
        def work(board): return ttt.best_move(board)
        def bot(board): return pool().apply(work, [board])
        """,
    )
    _, out, _ = tictactoe("match", "pooled.py:bot", "perfect", "--games", "2", "--json")
    assert json.loads(out)["score"] == 0.5


def test_a_seed_reaches_a_bot_s_global_generator():
    write(
        "a.py", "import random\ndef bot(board): print(random.random()); return ttt.best_move(board)"
    )
    first, again, other = (
        tictactoe("match", "a.py:bot", "random", "--games", "1", "--seed", seed) for seed in "112"
    )
    assert first == again != other


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("os._exit(0)", "exited with status 0"),
        ("open('hanging', 'w').close() or time.sleep(60)", "gave no answer within 0.1 s"),
    ],
)
def test_a_crash_or_a_hang_is_a_forfeit_that_names_the_position(body, cause, only_a_hang_times_out):
    code = f"def bot(board): return {body} if board.notation == {START!r} else ttt.best_move(board)"
    write("a.py", code)
    status, out, err = tictactoe(
        "audit", "a.py:bot", *QUICKLY, "--move-time", 0.1, "--jobs", 1, "--json"
    )
    (error,) = json.loads(out)["errors"]
    assert (status, error["board"], cause in error["error"]) == (1, START, True)
    assert cause in err
    assert START in err


def test_a_bot_that_keeps_crashing_is_abandoned_and_never_passes():
    write("always.py", "def bot(board): os._exit(0)")
    status, out, _ = tictactoe("audit", "always.py:bot", *QUICKLY)
    assert (status, "never asked" in out) == (1, True)
    # It crashes only after a move that it would not play.
    write(
        "astray.py",
        "def bot(b): return os._exit(0) if b.turn == b[2] == 'O' != b[1] else ttt.best_move(b)",
    )
    assert tictactoe("audit", "astray.py:bot", *QUICKLY)[0] == 3


def test_a_crash_forfeits_one_game_of_a_match():
    write("a.py", "def bot(board): return ttt.best_move(board) if any(board) else os._exit(0)")
    result = json.loads(tictactoe("match", "a.py:bot", "perfect", "--games", "2", "--json")[1])
    assert (result["as_x"]["loss"], result["as_o"]["draw"], result["forfeits"]) == (1, 1, 1)


def test_the_move_time_is_for_each_ask(monkeypatch):
    """Each line from the bot seems to take 40 s of its 60, and each ask must send one."""
    read, now, lines = Process.read, time.monotonic, []

    def read_slowly(*arguments):
        lines.append(None)
        return read(*arguments)

    monkeypatch.setattr(Process, "read", read_slowly)
    monkeypatch.setattr(time, "monotonic", lambda: now() + 40 * len(lines))
    write(
        "slow.py",
        """
        def bot(board):
            print("asked")
            time.sleep(0.03)
            return ttt.best_move(board)
        """,
    )
    arguments = ["--start", "XOX/OXO/O..", "--sample-time", 0, "--move-time", 60, "--jobs", 1]
    _, out, err = tictactoe("audit", "slow.py:bot", *arguments, "--json")
    assert json.loads(out)["errors"] == []
    assert len(lines) > err.count("asked") > json.loads(out)["positions"]


def test_a_slow_bot_gets_two_processes():
    write(
        "slow.py",
        """
        def bot(board):
            if not any(name.endswith(".pid") for name in os.listdir()):
                time.sleep(0.35)
            open(f"{os.getpid()}.pid", "w").close()
            return ttt.best_move(board)
        """,
    )
    _, out, _ = tictactoe("audit", "slow.py:bot", *QUICKLY, "--jobs", 2, "--json")
    assert json.loads(out)["errors"] == []
    assert len(list(Path().glob("*.pid"))) == 2


def test_stop_interrupts_a_bot_which_then_plays_on():
    write(
        "a.py",
        """
        def bot(board):
            if not any(board):
                open("thinking", "w").close()
                time.sleep(600)
            return ttt.best_move(board)
        """,
    )
    (player,) = load_players(["a.py:bot"], Board())
    stop = SimpleNamespace(is_set=Path("thinking").exists)
    assert player.move(Board(), stop) in range(9)
    assert player.move(Board("XX.OO....")) == 2
    player.close()


CLASS = """
class Player:
    def __init__(self, depth=1): self.depth = depth
    def move(self, board): return ttt.best_move(board) if self.depth == 9 else None
"""


def test_an_instance_s_method_loads():
    write("random.py", CLASS)
    assert tictactoe("audit", "random.py:Player(depth=9).move", *QUICKLY)[0] == 0


@pytest.mark.parametrize(
    ("code", "name", "cause"),
    [
        (CLASS, "Player.move", "such as Player().move"),
        (CLASS, "max", "nothing named max; it defines Player"),
        ("def bot(board, depth): pass", "bot", "bot takes (board, depth)"),
        ("import json\njson.loads('')", "bot", "(a.py, line 3)"),
        ("while True: input()", "bot", "__main__"),
        ("os._exit(0)", "bot", "__main__"),
        ("raise SystemExit", "bot", "__main__"),
        ("time.sleep(60)", "bot", "__main__"),
    ],
)
def test_a_bot_that_cannot_be_loaded_is_bad_input(monkeypatch, code, name, cause):
    if "sleep" in code:
        monkeypatch.setattr(remote, "_LEAST_SECONDS_TO_LOAD", 0)
    write("a.py", code)
    status, out, err = tictactoe("audit", f"a.py:{name}", *QUICKLY, "--move-time", "0.2")
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


def test_a_bot_that_changes_its_argument_gets_one_remark():
    write("a.py", "def bot(cells): cells[cell := ttt.best_move(cells)] = 'X'; return cell")
    status, _, err = tictactoe("audit", "a.py:bot", *QUICKLY, "--board-as", "list")
    assert (status, err.count("changes the board")) == (0, 1)


def test_a_class_is_graded_with_one_command():
    write("class/=ada.py", PERFECT)
    write("class/bob.py", "def bot(board): return board.legal_moves[-1]")
    write("class/cy.py", "def bot(board): return 1 / 0")
    write("class/di.py", "def bot(:")
    os.chdir("class")
    status, out, _ = tictactoe("audit", "*.py:bot", "perfect", *QUICKLY, "--out", "marks.csv")
    with Path("marks.csv").open(newline="") as file:
        rows = list(csv.DictReader(file))
    assert [(row["bot"], row["verdict"]) for row in rows] == [
        ("'=ada.py:bot", "unbeatable"),
        ("bob.py:bot", "can lose"),
        ("cy.py:bot", "can lose"),
        ("di.py:bot", "not audited"),
        ("perfect", "unbeatable"),
    ]
    assert rows[1]["as_o_shortest_loss"].startswith("8 ")
    assert "(cy.py, line 2)" in rows[2]["problem"]
    assert (status, len(out.splitlines())) == (2, 6)
    status, out, _ = tictactoe("audit", "perfect", "random", *QUICKLY, "--json")
    assert (status, [each["unbeatable"] for each in json.loads(out)]) == (1, [True, False])


@pytest.mark.parametrize(
    "body", ["bytearray(1 << 60)", pytest.param("os.kill(os.getpid(), 9)", marks=posix_only)]
)
def test_a_bot_that_runs_out_of_memory_gets_no_verdict(body):
    write("a.py", f"def bot(board): {body}")
    assert tictactoe("audit", "a.py:bot", *QUICKLY) == (4, "", "tictactoe: out of memory\n")
