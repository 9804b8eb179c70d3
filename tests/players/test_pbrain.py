"""`pbrain-tictactoe`, the engine for Gomocup managers."""

import random
import re
import subprocess
import sys
import threading
from unittest.mock import Mock

import pytest

from tictactoe_rs import Board, Engine, Searcher, bots, match
from tictactoe_rs._players.gomocup import brain
from tictactoe_rs._players.gomocup.limits import Limits

COMMAND = [sys.executable, "-c", "from tictactoe_rs.cli.pbrain import main; exit(main())"]
# The opponent has four in row 7, and only 11,7 stops five.
FOUR = ["9,7,2", "0,0,1", "7,7,2", "10,7,2", "6,7,1", "8,7,2", "0,14,1"]

# Each move is forced, so the answers do not depend on how far a search gets.
EXCHANGE = [
    (["START 20"], "OK"),
    (["INFO timeout_turn 50", "INFO timeout_match 180000", "INFO max_memory 83886080"], None),
    (["INFO game_type 1", "INFO rule 0", r"INFO folder C:\Program Files\é"], None),
    (["INFO time_left 180000", "BOARD", *FOUR, "DONE"], "11,7"),
    (["TAKEBACK 11,7"], "OK"),
    (["takeback 10,7"], "OK"),
    (["", "INFO time_left -12", "TURN 10,7"], "11,7"),
    (["YXBLOCKRESET"], "UNKNOWN command 'YXBLOCKRESET'"),
    (["RECTSTART 26,6"], "OK"),
    (["BOARD", *(f"25,{y},1" for y in range(4)), *(f"0,{y},2" for y in range(4)), "DONE"], "25,4"),
    (["RESTART"], "OK"),
    (["PLAY 25,4"], "25,4"),
    (["END", "ABOUT"], None),
]


def answers(*lines):
    engine = brain.Brain(threads=1, stop=threading.Event())
    return list(engine.answers(iter(["INFO timeout_turn 0", *lines])))


def without_messages(output):
    return [line for line in output.decode().splitlines() if not line.startswith("MESSAGE ")]


@pytest.fixture
def searches(monkeypatch):
    """The searcher, the board and the keywords of each search for a move."""
    calls, search = [], Searcher.search

    def spy(searcher, board, **keywords):
        calls.append((searcher, board, keywords))
        return search(searcher, board, **keywords)

    monkeypatch.setattr(Searcher, "search", spy)
    return calls


def limits(**info):
    told = Limits()
    for key, value in info.items():
        told.read(f"{key} {value}")
    return told


@pytest.mark.parametrize("ending", ["\r\n", "\n", "\r"])
def test_a_recorded_exchange(ending):
    sent = "".join(line + ending for lines, _ in EXCHANGE for line in lines)
    done = subprocess.run(COMMAND, input=sent.encode("cp1252"), capture_output=True, timeout=60)
    assert without_messages(done.stdout) == [answer for _, answer in EXCHANGE if answer]
    assert (done.returncode, done.stderr) == (0, b"")


def test_it_plays_a_match_through_our_own_manager():
    with Engine(COMMAND, 0.03, move_time=30) as engine:
        result = match(engine, bots.Random(), start=Board.empty(15), openings=["", "h8i9"], seed=1)
    assert (result.total, result.forfeits) == ((4, 0, 0), {})


@pytest.mark.parametrize("rule", ["standard", "renju", "caro"])
def test_it_plays_swap2_through_our_own_manager(rule):
    with Engine(COMMAND, 0.02, move_time=30) as engine:
        result = match(engine, bots.Level(2), 2, Board.empty(7, rule=rule), opening="swap2")
    assert (result.forfeits, result.games[0].board.is_over) == ({}, True)


def test_end_stops_a_long_search_in_silence():
    with subprocess.Popen(COMMAND, 0, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as engine:
        engine.stdin.write(b"INFO timeout_turn 600000\r\nSTART 20\r\nTURN 9,9\r\n")
        engine.stdin.flush()
        assert engine.stdout.readline().strip() == b"OK"
        with pytest.raises(subprocess.TimeoutExpired):
            engine.wait(0.5)
        assert without_messages(engine.communicate(b"END\r\n", timeout=60)[0]) == []


@pytest.mark.parametrize(
    ("limit", "tables"),
    [
        (0, 256 << 20),
        (80 << 20, 48 << 20),
        ((32 << 20) + 1, 1 << 20),
        (10**17, 10**17 - (32 << 20)),
    ],
)
def test_the_memory_limit_reaches_the_search(searches, limit, tables):
    lines = ["START 15", f"INFO max_memory {limit}", f"INFO timeout_turn {10**17}"]
    win = [*(f"{x},0,1" for x in range(4)), *(f"{x},9,2" for x in range(4))]
    assert answers(*lines, "BOARD", *win, "DONE") == ["OK", "4,0"]
    assert searches[0][0].memory == tables


def test_one_table_serves_every_move_until_the_memory_changes(searches):
    answers("START 15", "BEGIN", "START 15", "BEGIN", "INFO hash_size 4096", "TURN 0,0")
    first, second, third = (searcher for searcher, _, _ in searches)
    assert (second is first, third is first, third.memory) == (True, False, 4 << 20)


@pytest.mark.parametrize(
    ("info", "aim", "most"),
    [
        ("", None, 0.955),
        ("timeout_turn 5000,timeout_match 0", None, 4.835),
        ("timeout_turn 5000,time_left 2147483647", None, 4.835),
        ("timeout_turn 30000,timeout_match 16000", 0.955, 2.865),
        ("timeout_turn 2000,timeout_match 16000", 0.955, 1.925),
        ("timeout_match 16000", 0.955, 2.865),
    ],
)
def test_a_move_aims_at_a_share_of_a_clock_and_else_takes_its_turn(searches, info, aim, most):
    lines = ["START 15", *(f"INFO {each}" for each in info.split(",")), "BOARD", *FOUR, "DONE"]
    list(brain.Brain(1, threading.Event()).answers(iter(lines)))
    keywords = searches[0][2]
    assert (keywords["aim"], keywords["time_limit"]) == pytest.approx((aim, most))


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (["START 4"], "from 5 to 26"),
        (["RECTSTART 30,20"], "from 5 to 26"),
        (["START"], "expected size"),
        (["TURN 7"], "expected x,y"),
        (["TURN 15,0"], "off the board"),
        (["TURN 9,7"], "9,7 is taken"),
        (["TAKEBACK 1,1"], "1,1 is empty"),
        (["BOARD", "1,1,1", "1,1,2", "DONE"], "1,1 is taken"),
        (["BOARD", "1,1,3", "DONE"], "1 or 2"),
        (["BOARD", "what", "1,1,2", "DONE"], "expected x,y,field"),
        (["BOARD", "1,1,1", "DONE"], "not my turn"),
        (["BOARD", *FOUR, "3,3,1", "11,7,2", "DONE"], "the game is over"),
        (["SWAP2BOARD", "1,1", "DONE"], "0, 3 or 5"),
        (["INFO rule 2", "TURN 1,1", "INFO rule 0"], "a continuous game"),
        (["INFO rule 12", "BOARD", "DONE", "INFO rule 0"], "0 freestyle, 1 standard, 4 renju"),
        (["INFO max_memory 1000", "TURN 1,1", "INFO max_memory 0"], "max_memory"),
    ],
)
def test_an_error_names_its_cause_and_changes_nothing(lines, cause):
    before = ["START 15", "BOARD", *FOUR, "DONE", "TAKEBACK 11,7", "TAKEBACK 10,7"]
    error, move = answers(*before, *lines, "TURN 10,7")[4:]
    assert (error[:6], cause in error, move) == ("ERROR ", True, "11,7")


def test_a_move_before_start_is_an_error():
    assert set(answers("BEGIN", "TURN 1,1", "RESTART")) == {"ERROR START must come first"}


def test_any_lines_get_only_the_protocol_s_answers():
    rng = random.Random(1)
    commands = "START RECTSTART RESTART BEGIN TURN BOARD DONE DONE PLAY TAKEBACK SWAP2BOARD INFO"
    commands += " YXBOARD YXNBEST YXSHOWFORBID YXSTOP"
    arguments = [
        "",
        "9",
        "9,7",
        "1,2",
        "3,3",
        "-1,0",
        "1,1,2",
        "9" * 5000,
        "²,³",
        "\0\x1b",
        "rule x",
    ]
    lines = [
        f"{rng.choice([*commands.split(), ''])} {rng.choice(arguments)}".strip() or "DONE"
        for _ in range(20_000)
    ]
    replies = answers(*lines)
    assert len(replies) > 1000
    for reply in replies:
        assert re.fullmatch(r"OK|SWAP|FORBID \.|(\d+,\d+ ?)+|(ERROR|UNKNOWN) [^\x00-\x1f]+", reply)


def board_command(own, opponent):
    fields = [(own, 1), (opponent, 2)]
    return ["BOARD", *(f"{p},{field}" for points, field in fields for p in points.split()), "DONE"]


# Row 7 makes six at 5,7, and row 9 makes five at 6,9 between two of the opponent's stones.
SIX, ENCLOSED = "2,7 3,7 4,7 6,7 7,7", "2,9 3,9 4,9 5,9 12,12"
# The opponent's four, which only 4,0 blocks.
THREAT = "0,0 1,0 2,0 3,0"


@pytest.mark.parametrize(
    ("rule", "six_as_first", "six_as_second", "enclosed"),
    [
        (0, "5,7", "5,7", "6,9"),
        (1, "4,0", "4,0", "6,9"),
        (4, "4,0", "5,7", "6,9"),
        (8, "5,7", "5,7", "4,0"),
        (9, "4,0", "4,0", "4,0"),
    ],
)
def test_it_wins_only_by_the_rule_and_else_blocks(rule, six_as_first, six_as_second, enclosed):
    assert answers(
        "START 15",
        f"INFO rule {rule}",
        *board_command(SIX, f"{THREAT} 14,14"),
        *board_command(SIX, f"{THREAT} 14,14 14,11"),
        *board_command(ENCLOSED, f"{THREAT} 1,9 7,9"),
    ) == ["OK", six_as_first, six_as_second, enclosed]


def test_rule_2_is_renju_for_yixin_s_programs():
    position = board_command(SIX, f"{THREAT} 14,14")
    assert answers("yxshowinfo", "START 15", "INFO rule 2", *position)[-1] == "4,0"


def test_it_loses_rather_than_block_with_a_foul():
    position = board_command("5,7 6,7 7,5 7,6 12,12", "8,8 9,9 10,10 11,11 0,14")
    assert answers("START 15", "INFO rule 0", *position)[-1] == "7,7"
    assert re.fullmatch(r"(?!7,7)\d+,\d+", answers("START 15", "INFO rule 4", *position)[-1])


@pytest.mark.parametrize(
    ("points", "decision", "answer", "own"),
    [
        ("", (None, (0, 1, 2)), "0,0 1,0 2,0", [0, 2]),
        ("0,0 1,0 2,0", ("two", (3, 4)), "3,0 4,0", [0, 2, 4]),
        ("0,0 1,0 2,0", ("X", ()), "SWAP", [0, 2]),
    ],
)
def test_after_swap2_a_turn_finds_it_on_the_first_side(
    monkeypatch, searches, points, decision, answer, own
):
    monkeypatch.setattr(brain, "decide", Mock(return_value=decision))
    assert answers("START 15", "SWAP2BOARD", *points.split(), "DONE", "TURN 9,9")[1] == answer
    _, board, _ = searches[-1]
    assert [cell for cell, mark in enumerate(board) if mark == board.turn == "X"] == own


def test_swap2():
    def choice(points):
        lines = ["START 15", "INFO timeout_turn 50", "SWAP2BOARD", *points.split(), "DONE"]
        return answers(*lines)[1]

    assert len(set(choice("").split())) == 3
    assert choice("7,7 0,0 8,7 14,0 7,8") == "SWAP"
    assert re.fullmatch(r"\d+,\d+", choice("0,0 7,7 14,0 8,7 0,14"))


@pytest.mark.parametrize(
    ("info", "least", "most"),
    [
        ({}, 0.9, 1),
        ({"time_left": 2**31 - 1}, 0.9, 1),
        ({"timeout_turn": 0}, 0, 0),
        ({"timeout_turn": 100}, 0.08, 0.09),
        ({"timeout_turn": 30_000, "timeout_match": 0, "time_left": 0}, 29, 30),
        ({"timeout_turn": 30_000, "timeout_match": 180_000}, 10, 11),
        ({"timeout_turn": 30_000, "timeout_match": 180_000, "time_left": 2000}, 0.1, 0.11),
        ({"timeout_turn": 30_000, "time_left": -5}, 0, 0),
        ({"timeout_match": 180_000}, 10, 11),
    ],
)
def test_the_time_for_a_move(info, least, most):
    assert least <= limits(**info).seconds() <= most


def test_its_own_clock_lasts_the_longest_game():
    told = limits(timeout_turn=5000, timeout_match=10_000)
    for _ in range(200):
        told.spend(told.most_seconds() + 0.001)
    assert 0 < told.time_left < 500
    told.start_game()
    assert told.time_left == 10_000


@pytest.mark.parametrize(
    ("lines", "time_left"),
    [
        (["INFO time_left 2000", "START 15"], 2000),
        (["INFO time_left 2000", "INFO timeout_match 9000", "START 15"], 2000),
        (["START 15", "BEGIN", "INFO timeout_match 9000", "INFO time_left 2000", "RESTART"], 2000),
        (["INFO timeout_match 9000", "INFO time_left 2000", "START 15", "BEGIN", "RESTART"], 9000),
        (["INFO timeout_match 9000", "START 15", "BEGIN", "RESTART", "INFO timeout_match 50"], 50),
    ],
)
def test_the_clock_is_the_same_whether_info_comes_before_start_or_after(lines, time_left):
    engine = brain.Brain(threads=1, stop=threading.Event())
    list(engine.answers(iter(["INFO timeout_turn 0", *lines])))
    assert engine._limits.time_left == time_left
