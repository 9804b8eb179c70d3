"""The commands that Yixin's board adds to the protocol, and the engine's messages."""

import re
import subprocess
import sys
import threading

import pytest

from helpers import CASES
from tictactoe_rs._native import MOST_THREADS
from tictactoe_rs._players.gomocup.brain import Brain
from tictactoe_rs._players.gomocup.limits import Limits

COMMAND = [sys.executable, "-c", "from tictactoe_rs.cli.pbrain import main; exit(main())"]
MESSAGE = re.compile(
    r"MESSAGE (?:\((?P<place>\d)\) )?depth (?P<depth>\d+) score (?P<score>[-+][01]\.\d\d|win|loss) "
    r"nodes (?P<nodes>\d+) time \d+ line (?P<move>\d+,\d+)( \d+,\d+)*"
)
QUIET = ["7,7,1", "8,8,2", "12,2,1", "2,11,2", "DONE"]
# The first side would make two threes at 9,12.
THREES = ["7,12", "0,0", "8,12", "0,2", "9,10", "0,4", "9,11", "0,14"]


def talk(*lines):
    """The answers, and the messages."""
    said = []
    brain = Brain(1, threading.Event(), said.append)
    answers = list(brain.answers(iter(["INFO timeout_turn 600000", *lines])))
    return answers, [MESSAGE.fullmatch(line) for line in said]


def in_turns(points, first):
    return [*(f"{point},{(first + n + 1) % 2 + 1}" for n, point in enumerate(points)), "DONE"]


def test_a_reported_exchange():
    sent = (CASES / "yixin-start-two-sizes.txt").read_bytes()
    done = subprocess.run(COMMAND, input=sent, capture_output=True, timeout=60)
    assert done.stdout.split() == [b"OK", b"9,9"]


def test_on_an_oblong_board_a_point_s_row_comes_first():
    answers, _ = talk("START 20 10", "PLAY 9,19", "PLAY 19,9")
    assert answers == ["OK", "9,19", "ERROR 19,9 is off the board"]


def test_each_depth_is_reported_up_to_max_depth():
    answers, messages = talk("START 15", "INFO max_depth 4", "INFO max_node -1", "BOARD", *QUIET)
    assert [int(message["depth"]) for message in messages] == [1, 2, 3, 4]
    assert answers == ["OK", messages[-1]["move"]]


@pytest.mark.parametrize("ask", ["BEGIN", "YXNBEST 2"])
def test_max_node_ends_a_search(ask):
    answers, messages = talk("START 15", "INFO max_node 5000", "YXBOARD", *QUIET, ask)
    assert len(answers) == 2
    assert 0 < int(messages[-1]["nodes"]) < 10_000


def test_a_proven_win_is_reported():
    stones = in_turns(["6,7", "0,0", "7,7", "0,14", "8,7", "14,0"], 1)
    answers, messages = talk("START 15", "BOARD", *stones)
    assert (messages[-1]["score"], messages[-1]["move"]) == ("win", answers[-1])


def test_yxnbest_reports_several_moves_and_plays_the_first():
    answers, messages = talk("START 15 15", "INFO max_depth 3", "YXBOARD", *QUIET, "YXNBEST 3")
    assert [(m["depth"], m["place"]) for m in messages] == [(d, p) for d in "123" for p in "123"]
    assert len({message["move"] for message in messages[-3:]}) == 3
    assert answers == ["OK", messages[-3]["move"]]
    assert "1 or more" in talk("START 15", "YXNBEST 0")[0][-1]


@pytest.mark.parametrize("first", [1, 2])
@pytest.mark.parametrize(
    ("rule", "points", "answer"),
    [(2, THREES, "FORBID 0912."), (2, THREES[:-1], "FORBID ."), (0, THREES, "FORBID .")],
)
def test_yxshowforbid_gives_the_fouls_of_the_side_to_move(first, rule, points, answer):
    lines = [f"INFO rule {rule}", "START 15 15", "YXBOARD", *in_turns(points, first)]
    assert talk(*lines, "yxshowforbid")[0] == ["OK", answer]


@pytest.mark.parametrize("sign", ["START 15 15", "INFO max_node -1", "YXSTOP"])
def test_any_extension_makes_rule_2_renju(sign):
    lines = ["START 15", sign, "INFO rule 2", "INFO timeout_turn 0", "BEGIN"]
    assert re.fullmatch(r"\d+,\d+", talk(*lines)[0][-1])


@pytest.mark.parametrize(("told", "used"), [(2, 2), (0, 1), (10**9, MOST_THREADS)])
def test_thread_num(told, used):
    limits = Limits()
    limits.read(f"thread_num {told}")
    assert limits.threads() == used


def test_yxhashclear_forgets_the_last_search():
    def nodes(*between):
        ask = ["BOARD", *QUIET]
        return int(talk("START 15", "INFO max_depth 5", *ask, *between, *ask)[1][-1]["nodes"])

    assert nodes() < nodes("YXHASHCLEAR")


@pytest.mark.parametrize("ask", ["BEGIN", "YXNBEST 2"])
def test_yxstop_ends_the_search_under_way_and_no_later_one(ask):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(COMMAND, **pipes) as engine:

        def send(*lines):
            print(*lines, sep="\n", file=engine.stdin, flush=True)

        send("INFO timeout_turn 600000", "START 15 15", "YXSTOP")
        for _ in range(2):
            send("YXBOARD", *QUIET, ask)
            assert "depth 4" in next(x for x in engine.stdout if "depth 4" in x or x[0].isdigit())
            send("yxstop")
            answer = next(line for line in engine.stdout if not line.startswith("MESSAGE"))
            assert re.fullmatch(r"\d+,\d+\n", answer)
        assert engine.communicate("END\n", timeout=60)[0] == ""
