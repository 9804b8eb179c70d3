"""Games side by side, and a player's own time."""

import json
import multiprocessing
import subprocess
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path

import pytest

import tictactoe_rs as ttt
from engine_helpers import assert_no_engine_is_left, fake_spec
from helpers import SCRIPT, assert_refused, first_free, posix_only, tictactoe, wait_for
from tictactoe_rs import Board, Game, bots
from tictactoe_rs.cli.commands import match as command

SEVEN = Board.empty(7)


def levels(**keywords):
    return ttt.match(bots.Level(2, seed=1), bots.Random(), 9, SEVEN, seed=1, **keywords).games


def test_a_seed_gives_the_same_varied_games_on_any_workers():
    games = levels(jobs=2)
    assert len({game.moves for game in games}) == 9
    assert [game.x for game in games] == ["Level", "Random"] * 4 + ["Level"]
    assert levels(jobs=5) == games
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert levels(executor=pool) == games


def test_a_bot_s_own_seed_repeats_a_match_and_its_next_match_differs():
    def two_matches():
        pair = bots.Random(seed=1), bots.Level(1, seed=2)
        return [ttt.match(*pair, 6, SEVEN, jobs=2).games for _ in range(2)]

    first, second = two_matches()
    assert len({game.moves for game in first + second}) == 12
    assert two_matches() == [first, second]


def test_games_run_at_once_and_come_in_order():
    later_pair_ended = threading.Event()

    def bot(board):
        if board[0]:
            assert later_pair_ended.wait(60)
        return board.legal_moves[-1]

    class Watching(ThreadPoolExecutor):
        def submit(self, *task):
            future = super().submit(*task)
            future.add_done_callback(lambda _: later_pair_ended.set())
            return future

    with Watching(2) as pool:
        result = ttt.match(bot, bot, openings=[[0], [4]], executor=pool)
    assert ([game.moves[0] for game in result.games], result.forfeits) == ([0, 0, 4, 4], {})


def test_forfeits_keep_their_games_numbers():
    def bot(board):
        return 4 if board[4] == "X" and board.turn == "O" else first_free(board)

    with pytest.warns(RuntimeWarning, match="which counted from 0 is taken"):
        result = ttt.match(bot, first_free, openings=[[0], [4]], jobs=2)
    assert 3 in result.forfeits
    assert list(result.forfeits) == [n for n, game in enumerate(result.games) if game.reason]


def test_swap2_marks_its_opening():
    result = ttt.match(bots.Level(2), bots.Level(1), 4, SEVEN, opening="swap2", jobs=2)
    assert all(game.opening in (3, 5) and game.board.is_over for game in result.games)


def test_a_sequential_test_stops_the_rest():
    result = ttt.match(bots.Tricky(), bots.Random(), sprt=(0, 50), jobs=2)
    assert (result.accepted, len(result.games) < 200) == ("H1", True)


def test_an_error_in_progress_stops_a_search_that_has_no_limit():
    def fail(result):
        raise KeyError

    openings = ["a1 a9 b1 b9 c1 c9 d1 d9", "h8 i9 m3 c12"]
    threads, endless = threading.active_count(), bots.Timed(None)
    with pytest.raises(KeyError):
        ttt.match(endless, endless, 4, Board.empty(15), openings=openings, jobs=2, progress=fail)
    assert threading.active_count() <= threads


@pytest.mark.parametrize(
    ("keywords", "cause"), [({"jobs": 0}, "jobs"), ({"executor": 2}, "get_executor")]
)
def test_bad_workers_are_refused(keywords, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        ttt.match(first_free, first_free, **keywords)


@pytest.mark.usefixtures("in_tmp")
class TestCommand:
    def test_an_own_bot_s_games_vary_repeat_and_are_saved(self):
        Path("a.py").write_text("import random\nbot = lambda b: random.choice(b.legal_moves)")

        def saved(jobs):
            flags = ["--size", 7, "--games", 4, "--seed", 1, "--jobs", jobs, "--save", jobs]
            assert tictactoe("match", "a.py:bot", "a.py:bot", *flags).stderr == ""
            return [Game.load(f"{jobs}/game-{number}.json").moves for number in range(1, 5)]

        games = saved(2)
        assert (len(set(games)), saved(3)) == (4, games)

    @posix_only
    def test_a_match_that_is_ended_prints_its_score(self):
        flags = ["--games", "99999999", "--save", "g", "--json", "--jobs", "2"]
        with subprocess.Popen([SCRIPT, "match", "easy", "easy", *flags], stdout=-1) as match:
            wait_for(Path("g/game-00000002.json").exists)
            match.terminate()
            assert json.load(match.stdout)["games"] >= 2
        assert match.returncode == 143

    @posix_only
    @pytest.mark.parametrize("signal", [2, 15])
    def test_no_engine_outlives_an_interrupted_command(self, signal):
        flags = ["--size", "8", "--jobs", "2", "--move-time", "600"]
        engine = fake_spec("hang")
        with subprocess.Popen([SCRIPT, "match", engine, "random", *flags]) as match:
            wait_for(Path("hanging").exists)
            match.send_signal(signal)
            assert match.wait(60) == 128 + signal
        assert_no_engine_is_left()

    def test_a_player_s_own_time_is_used_and_shown(self, monkeypatch):
        limits, running = [], command.running_results

        def spy(pair, *arguments, **keywords):
            limits.extend(bot.time_limit for bot in pair)
            return running(pair, *arguments, **keywords)

        monkeypatch.setattr(command, "running_results", spy)
        flags = ["--games", 2, "--time-limit", 0.1, "--time-b", 0.4]
        out = tictactoe("match", "timed", "timed", *flags).stdout
        assert (limits, out.split(",")[0]) == ([0.1, 0.4], "timed against timed (0.4 s)")

    def test_a_time_for_a_bot_with_no_clock_is_refused(self):
        assert_refused(tictactoe("match", "level3", "timed", "--time-a", 1), "level3 has no clock")
