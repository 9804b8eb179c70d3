"""Matches: the counts, the Elo figures, openings, and outside engines."""

import json
import math
import random
import shlex
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest

from helpers import SCRIPT, linux_only
from tictactoe_rs import Board, Engine, Game, GameOverError, best_move, bots, match
from tictactoe_rs._players.player import load_players
from tictactoe_rs.cli import main

EIGHT = Board.empty(8)


def first_free(board):
    return board.legal_moves[0]


def last_free(board):
    return board.legal_moves[-1]


def fake(quirk):
    return [sys.executable, "-S", str(Path(__file__).parents[1] / "players/fake_engine.py"), quirk]


def wait_for(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().split()[2] != "Z"
    except OSError:
        return False


def assert_no_engine_is_left():
    pids = Path("pids.txt").read_text().split()
    assert pids
    wait_for(lambda: not any(map(is_running, pids)))


def test_the_counts_agree_with_the_games():
    result = match(bots.Fallible(0.5), bots.Random(), 51, seed=1)
    assert [(game.x, game.o) for game in result.games[:2]] == [
        ("Fallible", "Random"),
        ("Random", "Fallible"),
    ]
    for counts, games, order in [
        (result.as_x, result.games[::2], ["X", "draw", "O"]),
        (result.as_o, result.games[1::2], ["O", "draw", "X"]),
    ]:
        assert list(counts) == [sum(game.result == end for game in games) for end in order]
    assert result.score == (result.total.win + result.total.draw / 2) / 51
    assert 1 / (1 + 10 ** (-result.elo / 400)) == pytest.approx(result.score)


def test_a_seed_repeats_a_match_whether_it_is_the_match_s_or_the_bots():
    def moves(result):
        return [game.moves for game in result.games]

    for play in [
        lambda seed: match(bots.Random(), bots.Random(), 5, seed=seed),
        lambda seed: match(bots.Random(seed=seed), bots.Random(seed=9), 5),
    ]:
        assert moves(play(1)) == moves(play(1)) != moves(play(2))


@pytest.mark.parametrize(("chance", "games"), [(0.5, 20), (0.7, 100), (0.95, 40)])
def test_the_elo_range_covers_the_true_difference_95_times_in_100(chance, games):
    rng, true_elo = random.Random(1), 400 * math.log10(chance / (1 - chance))
    # With one move left, whoever is X wins by playing it, or forfeits.
    start = Board("XOX/OXO/OX.")

    def winning(chance):
        return lambda board: 8 if rng.random() < chance else None

    ranges = [
        match(winning(chance), winning(1 - chance), games, start).elo_range for _ in range(300)
    ]
    assert 0.92 < sum(low < true_elo < high for low, high in ranges) / 300 <= 1
    assert sum(low < true_elo - 300 for low, _ in ranges) < 60


def test_a_one_sided_match_gives_a_bound_and_valid_json():
    result = match(best_move, lambda board: None, 20)
    assert (result.elo, result.elo_error, len(result.forfeits)) == (math.inf, math.inf, 20)
    assert "Elo difference at least +201" in str(result)
    data = json.loads(json.dumps(result.to_dict(), allow_nan=False))
    assert (data["elo"], data["elo_range"][1]) == (None, None)
    assert (result.games[0].result, result.games[0].reason) == ("X", "forfeit")
    assert match(best_move, best_move, 2).elo_error > 100


def test_each_opening_is_played_with_both_colours():
    seen = []
    result = match(
        first_free, last_free, openings=[[4], [1, 2]], progress=lambda r: seen.append(len(r.games))
    )
    assert [(game.x, game.moves[:2]) for game in result.games] == [
        ("first_free", (4, 8)),
        ("last_free", (4, 0)),
        ("first_free", (1, 2)),
        ("last_free", (1, 2)),
    ]
    assert seen == [1, 2, 3, 4]


def test_a_match_that_cannot_be_played_is_refused():
    with pytest.raises(ValueError, match="1 game or more"):
        match(first_free, first_free, 0)
    with pytest.raises(GameOverError, match=r"openings\[1\]"):
        match(first_free, first_free, openings=[[0], [0, 3, 1, 4, 2]])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_of_openings(tmp_path, encoding):
    text = "# even\r\nd4e5 A1\r\n\r\n27\t36 0  # the same\r\nd4, e5, a1"
    (tmp_path / "o.txt").write_bytes(text.encode(encoding))
    result = match(first_free, last_free, start=EIGHT, openings=tmp_path / "o.txt")
    assert [game.moves[:3] for game in result.games] == [(27, 36, 0)] * 6


def test_past_3x3_easy_and_medium_are_levels_and_the_time_limit_reaches_the_rest():
    names = ["easy", "Medium", "level6", "timed", "perfect"]
    easy, medium, *timed = (each.bot for each in load_players(names, EIGHT, time_limit=0.25))
    assert (easy.level, medium.level) == (1, 3)
    assert [bot.time_limit for bot in timed] == [0.25] * 3
    assert load_players(["easy"], Board())[0].bot.slip == 0.6


@pytest.mark.parametrize("name", ["random", "easy", "level2", "level6", "timed", "perfect"])
def test_the_seed_reaches_every_bundled_bot(name):
    board = Board.empty(15).play("h8")

    def replies():
        players = (load_players([name], board, seed=seed, time_limit=0)[0] for seed in range(12))
        return [player.move(board) for player in players]

    assert replies() == replies()
    assert len(set(replies())) > 1


def test_stop_ends_a_bundled_bot_s_search():
    board, stop = Board.empty(15).play("h8"), threading.Event()
    (player,) = load_players(["level6"], board, time_limit=math.inf)
    threading.Timer(0.05, stop.set).start()
    assert player.move(board, stop) in board.legal_moves


@pytest.mark.usefixtures("in_tmp")
class TestCommand:
    @pytest.mark.parametrize(
        ("text", "flags", "first", "is_noted"),
        [
            ("4 1", [], 4, True),
            ("4 1", ["--zero-based"], 4, False),
            ("4 1", ["--one-based"], 3, False),
            ("b2a1", [], 4, False),
        ],
    )
    def test_numbering_is_never_silent(self, capsys, text, flags, first, is_noted):
        Path("o.txt").write_text(text)
        Path("peek.py").write_text("def bot(board): return board.notation")
        assert main(["match", "peek:bot", "random", "--openings", "o.txt", *flags]) == 0
        out, err = capsys.readouterr()
        assert "2 games" in out
        assert err.split()[-1].replace("/", "").index("X") == first
        assert ("count from 0" in err) == is_noted

    @pytest.mark.parametrize(
        ("text", "cause"),
        [
            ("a1\n9", "line 2: '9' is off the 3x3 board, whose cells run from 0 to 8"),
            ("d1", "from a1 to c3"),
            ("a1 a1", "a1 is played twice"),
            ("0 3 1 4 2", "2 ends the game"),
            ("1,1 2,2", "only spaces"),
            ("a1 4", "is no opening"),
            ("# none", "holds no opening"),
            ("1 " * 9000, "too long"),
        ],
    )
    def test_a_bad_opening_is_named(self, capsys, text, cause):
        Path("o.txt").write_text(text)
        assert main(["match", "random", "random", "--openings", "o.txt"]) == 2
        assert cause in capsys.readouterr().err

    @pytest.mark.parametrize(
        ("spec", "size", "cause"),
        [
            ("pbrain:./missing", "8", "cannot run ./missing"),
            ("pbrain:", "8", "is empty"),
            ("pbrain:'open", "8", "quotation"),
            (f"pbrain:{shlex.join(fake('fussy'))}", "8", "does not play 8x8"),
            (f"pbrain:{shlex.join(fake('plain'))}", "3", "five in a row"),
        ],
    )
    def test_an_engine_that_cannot_play_is_bad_input(self, capsys, spec, size, cause):
        assert main(["match", "random", spec, "--size", size]) == 2
        assert cause in capsys.readouterr().err

    @pytest.mark.parametrize("form", ["json", "sgf", "psq"])
    def test_games_are_saved_and_never_overwritten(self, capsys, form):
        Path("o.txt").write_text("h8i9")
        arguments = ["match", "random", "random", "--size", "15", "--openings", "o.txt"]
        arguments += ["--save", "games", "--save-as", form]
        assert [main(arguments), main(arguments)] == [0, 2]
        assert "already holds games" in capsys.readouterr().err
        for game in (Game.load(f"games/game-{number}.{form}") for number in (1, 2)):
            assert (game.moves[:2], game.board.is_over) == ((112, 128), True)

    def test_ctrl_c_prints_the_result_so_far(self, capsys, monkeypatch):
        def interrupt(*arguments):
            raise KeyboardInterrupt

        monkeypatch.setattr(Game, "save", interrupt)
        assert main(["match", "random", "random", "--save", "games", "--json"]) == 130
        assert json.loads(capsys.readouterr().out)["games"] == 1

    def test_play_takes_an_engine(self, capsys):
        engine = f"pbrain:{shlex.join(fake('plain'))}"
        assert main(["play", "--x", engine, "--o", "random", "--size", "8", "--seed", "1"]) == 0
        assert "X plays a1." in capsys.readouterr().out

    def test_verbose_gives_the_running_score(self, capsys):
        main(["match", "perfect", "perfect", "--games", "2", "--verbose"])
        assert "2/2  +0 =2 -0  50.0%  draw after 9 moves" in capsys.readouterr().err

    @linux_only
    @pytest.mark.parametrize("signal", [2, 15, 9])
    def test_no_engine_outlives_an_interrupted_command(self, signal):
        engine = f"pbrain:{shlex.join(fake('hang'))}"
        with subprocess.Popen([SCRIPT, "match", engine, "random", "--size", "8"]) as command:
            wait_for(Path("thinking").exists)
            command.send_signal(signal)
        assert_no_engine_is_left()


@pytest.mark.usefixtures("in_tmp")
class TestEngines:
    @pytest.mark.parametrize("quirk", ["plain", "drop", "minimal", "suggest"])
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

    @linux_only
    @pytest.mark.parametrize(
        ("quirk", "cause"),
        [
            ("crash", "exited with status 7"),
            ("hang", "gave no answer within 0.4 s"),
            ("flood", "gave no answer within 0.4 s"),
            ("repeat", "answered 0,0, which is taken"),
            ("outside", "answered 8,0, which is off the board"),
            ("error", "answered 'ERROR no'"),
        ],
    )
    def test_a_faulty_engine_forfeits_and_leaves_no_process(self, quirk, cause):
        engine = Engine(fake(quirk), move_time=0.4 if "within" in cause else 30)
        result = match(engine, last_free, 2, EIGHT)
        assert result.total == (0, 0, 2)
        assert all(cause in forfeit for forfeit in result.forfeits.values())
        assert_no_engine_is_left()
