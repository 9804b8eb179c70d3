"""Outside engines, spoken to in the Gomocup protocol."""

import copy
import multiprocessing
import random
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from engine_helpers import assert_no_engine_is_left, fake
from helpers import first_free, last_free, posix_only, random_position
from rule_helpers import DOUBLE_THREE
from tictactoe_rs import Board, Engine, gauge, match
from tictactoe_rs._players.process import Process

EIGHT = Board.empty(8)
QUIRKS = (
    "plain drop minimal suggest no_info talk vary free_text+drop unknown late+unknown late+error"
)


@pytest.mark.usefixtures("in_tmp")
class TestEngines:
    @pytest.mark.parametrize(
        "quirk", [*QUIRKS.split(), "talk+drop+vary", "talk+silent", "talk+late+unknown"]
    )
    def test_an_engine_plays_the_moves_that_it_means(self, quirk):
        openings = [[], [2, 9, 20]]
        with Engine(fake(quirk)) as engine:
            played = match(engine, last_free, start=EIGHT, openings=openings)
        expected = match(first_free, last_free, start=EIGHT, openings=openings)
        assert played.forfeits == {}
        assert [game.moves for game in played.games] == [game.moves for game in expected.games]

    def test_what_an_engine_is_sent(self):
        with Engine(fake("plain"), 0.25) as engine:
            board = EIGHT.play(17).play(3).play(10)
            engine(board.play(engine(board)).play(62))
        heard = Path("heard.txt").read_bytes().decode().split("\r\n")
        assert [line for line in heard if line != "ABOUT"] == [
            "START 8",
            *["INFO timeout_turn 250", "INFO timeout_match 0", "INFO rule 0"],
            *["INFO time_left 2147483647", "BOARD", "2,1,2", "3,0,1", "1,2,2", "DONE"],
            *["INFO time_left 2147483647", "TURN 6,7", "END", ""],
        ]

    @pytest.mark.parametrize(
        ("quirk", "cause"),
        [
            ("crash", "exited with status 7"),
            ("hang", "gave no answer within 0.1 s"),
            ("flood", "gave no answer within 0.1 s"),
            ("repeat", "answered 0,0, which is taken"),
            ("outside", "answered 8,0, which is off the board"),
            ("error", "answered 'ERROR no'"),
            ("suggest_for_ever", "answered PLAY with SUGGEST 0,0"),
        ],
    )
    def test_a_faulty_engine_forfeits_and_leaves_no_process(
        self, quirk, cause, only_a_hang_times_out
    ):
        engine = Engine(fake(quirk), move_time=0.1 if "within" in cause else 30)
        with pytest.warns(RuntimeWarning, match="2 of the games ended in a forfeit"):
            result = match(engine, last_free, 2, EIGHT)
        assert result.total == (0, 0, 2)
        assert all(cause in forfeit for forfeit in result.forfeits.values())
        assert_no_engine_is_left()

    def test_the_limits_are_sent_again_for_each_game(self):
        with Engine(fake("plain"), 0.25) as engine:
            match(engine, last_free, 3, EIGHT)
        heard = [line for line in Path("heard.txt").read_text().splitlines() if line != "ABOUT"]
        starts = [number for number, line in enumerate(heard) if "START" in line]
        info = ["INFO timeout_turn 250", "INFO timeout_match 0", "INFO rule 0"]
        assert [heard[n : n + 4] for n in starts] == [
            [start, *info] for start in ("START 8", "RESTART", "RESTART")
        ]

    def test_each_rule_is_sent_and_a_new_one_restarts_the_game(self):
        with Engine(fake("plain"), move_time=60) as engine:
            for rule in ("standard", "renju", "caro", "caro-long", "freestyle"):
                engine(Board.empty(8, rule=rule))
        heard = Path("heard.txt").read_text().splitlines()
        assert [line[10:] for line in heard if line.startswith("INFO rule")] == list("14980")
        assert heard.count("RESTART") == 4

    def test_a_match_sends_the_stones_in_the_order_of_play(self):
        with Engine(fake("plain"), move_time=60) as engine:
            match(engine, last_free, 1, Board.empty(8, rule="renju"), openings=[[63, 40, 9, 10]])
        assert "BOARD\n7,7,1\n0,5,2\n1,1,1\n2,1,2\nDONE" in Path("heard.txt").read_text()

    def test_a_gauge_s_opponent_is_sent_the_order_of_play(self):
        with Engine(fake("plain"), move_time=60) as engine:

            def bot(board):
                # An engine that starts anew is sent the whole position.
                engine.close()
                return last_free(board)

            start = Board.empty(5, rule="renju")
            report = gauge(bot, start=start, games=2, opponent=engine, time_limit=0)
        sent = re.findall(r"BOARD\n(.*?)\nDONE", Path("heard.txt").read_text(), re.DOTALL)
        lines = [
            tuple(start.cell((int(y), int(x))) for x, y in re.findall(r"(\d),(\d),", marks))
            for marks in sent
        ]
        assert max(map(len, lines)) >= 5
        for line in lines:
            assert line in [game.moves[: len(line)] for game in report.games]

    def test_an_engine_s_foul_is_named(self):
        engine = Engine(fake("always 7,7"), move_time=60)
        with pytest.warns(RuntimeWarning, match=r"answered 7,7, which is a foul \(double three\)"):
            assert match(engine, last_free, 1, DOUBLE_THREE).games[0].result == "O"

    @pytest.mark.parametrize(
        ("board", "cause"),
        [
            (Board.empty(8, rule="misere"), "has no misere"),
            (Board.empty(8, rule="renju", turn="O"), "so X must"),
        ],
    )
    def test_a_game_outside_the_protocol_is_refused(self, board, cause):
        with pytest.raises(ValueError, match=cause):
            match(Engine(fake("plain")), last_free, 1, board)

    def test_a_program_that_does_not_read_holds_nothing_up(self):
        process = Process(fake("deaf"))
        process.send("BOARD" * 1_000_000)
        assert process.read(float("inf")) == "Fake 1.0, a banner"
        process.kill()

    def test_threads_that_share_an_engine_each_get_their_own_move(self):
        boards = [random_position(EIGHT, 20, random.Random(seed)) for seed in range(24)]
        with Engine(fake("plain"), move_time=60) as engine, ThreadPoolExecutor(4) as pool:
            assert list(pool.map(engine, boards)) == list(map(first_free, boards))
        assert len(Path("pids.txt").read_text().split()) == 1

    @posix_only
    @pytest.mark.filterwarnings("ignore:.*multi-threaded.*:DeprecationWarning")
    def test_a_fork_and_a_copy_each_run_their_own_program(self):
        def play_and_close(engine):
            with engine:
                assert engine(EIGHT.play(0)) == 1

        with Engine(fake("plain"), move_time=60) as engine:
            board = EIGHT.play(engine(EIGHT)).play(9)
            fork = multiprocessing.get_context("fork").Process(target=play_and_close, args=[engine])
            fork.start()
            fork.join()
            play_and_close(copy.copy(engine))
            assert (fork.exitcode, engine(board)) == (0, 1)
        assert len(Path("pids.txt").read_text().split()) == 3
        assert "TURN 1,1" in Path("heard.txt").read_text()


@pytest.mark.parametrize(
    ("platform", "command", "words"),
    [
        ("win32", r"C:\O'Neil\pbrain.exe -n #1", [r"C:\O'Neil\pbrain.exe", "-n", "#1"]),
        ("win32", r'"C:\My Games\a.exe" --in="\\b\c d"', [r"C:\My Games\a.exe", r"--in=\\b\c d"]),
        ("linux", r"./a\ b 'c d' #1", ["./a b", "c d", "#1"]),
    ],
)
def test_a_command_is_split_as_its_system_would(monkeypatch, platform, command, words):
    monkeypatch.setattr(sys, "platform", platform)
    assert Engine(command)._command == words
