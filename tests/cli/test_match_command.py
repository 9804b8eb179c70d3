"""`tictactoe match`."""

import json
import subprocess
from pathlib import Path

import pytest

from engine_helpers import assert_no_engine_is_left, fake_spec
from helpers import (
    CASES,
    SCRIPT,
    assert_refused,
    posix_only,
    terminal,
    tictactoe,
    wait_for,
)
from tictactoe_rs import Game


def test_match_alternates_sides_and_repeats_from_a_seed():
    arguments = ["match", "tricky", "random", "--games", 101, "--seed", 1, "--json"]
    result = json.loads(tictactoe(*arguments).stdout)
    assert result == json.loads(tictactoe(*arguments).stdout)
    assert list(result)[:3] == ["games", "as_x", "as_o"]
    assert [sum(result[side].values()) for side in ("as_x", "as_o")] == [51, 50]
    assert result["as_x"]["loss"] == result["as_o"]["loss"] == 0
    assert result["as_o"]["win"] > 35


@posix_only
def test_match_shows_progress_on_a_terminal_only():
    assert "Playing" in terminal("match", "easy", "rules").read()
    assert tictactoe("match", "easy", "rules").stderr == ""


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
    def test_numbering_is_never_silent(self, text, flags, first, is_noted):
        Path("o.txt").write_text(text)
        Path("peek.py").write_text("def bot(board): return board.notation")
        status, out, err = tictactoe("match", "peek:bot", "random", "--openings", "o.txt", *flags)
        assert status == 0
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
            ("1,1", "only spaces"),
            ("0,0, 1,-1, 1", "offsets come in pairs"),
            ("0,0, 2,1", "2,1, as an offset from the centre, is off the 3x3 board"),
            ("0,0, -1,1, 0,0", "b2 is played twice"),
            ("a1 4", "is no opening"),
            ("# none", "holds no opening"),
            ("1 " * 9000, "too long"),
        ],
    )
    def test_a_bad_opening_is_named(self, text, cause):
        Path("o.txt").write_text(text)
        assert_refused(tictactoe("match", "random", "random", "--openings", "o.txt"), cause)

    @pytest.mark.parametrize(
        ("spec", "size", "cause"),
        [
            ("pbrain:./missing", "8", "cannot run ./missing"),
            ("pbrain:", "8", "is empty"),
            ('pbrain:"open', "8", "quotation"),
            (fake_spec("fussy"), "8", "does not play 8x8"),
            (fake_spec("plain"), "3", "five in a row"),
        ],
    )
    def test_an_engine_that_cannot_play_is_bad_input(self, spec, size, cause):
        assert_refused(tictactoe("match", "random", spec, "--size", size), cause)

    @pytest.mark.parametrize("form", ["json", "sgf", "psq"])
    def test_games_are_saved_and_never_overwritten(self, form):
        Path("o.txt").write_text("h8i9")
        arguments = ["match", "random", "random", "--size", "15", "--openings", "o.txt"]
        arguments += ["--save", "games", "--save-as", form]
        assert tictactoe(*arguments).returncode == 0
        assert_refused(tictactoe(*arguments), "already holds games")
        for game in (Game.load(f"games/game-{number}.{form}") for number in (1, 2)):
            assert (game.moves[:2], game.board.is_over) == ((112, 128), True)

    @pytest.mark.parametrize(
        "retyped",
        [
            str,
            lambda text: text.replace(" ", ""),
            lambda text: text.replace(", ", " "),
            lambda text: text.replace(",", ";").replace("\n", ";;\r\n;;\r\n"),
            lambda text: text.replace(",", "\t").replace("-", "\N{MINUS SIGN}"),
            lambda text: "".join(f'"{line}"\n' for line in text.splitlines()),
        ],
    )
    def test_offsets_count_from_the_centre_and_are_marked_as_the_opening(self, retyped):
        Path("o.txt").write_bytes(retyped((CASES / "offset-openings.txt").read_text()).encode())
        flags = ["--size", 20, "--openings", "o.txt", "--save", "games"]
        assert tictactoe("match", "random", "random", *flags).stderr == ""
        games = map(Game.load, sorted(Path("games").iterdir()))
        openings = [" ".join(game.move_string.split()[: game.opening]) for game in games]
        assert openings == ["m8 n10 j9"] * 2 + ["f15 g17 h14 e13 i16"] * 2

    def test_ctrl_c_prints_the_result_so_far(self, monkeypatch):
        def interrupt(*arguments):
            raise KeyboardInterrupt

        monkeypatch.setattr(Game, "save", interrupt)
        status, out, _ = tictactoe("match", "random", "random", "--save", "games", "--json")
        assert status == 130
        assert json.loads(out)["games"] == 1

    def test_a_match_that_cannot_save_prints_its_score(self):
        Path("a.py").write_text(
            "import os\ndef bot(board):\n"
            "    os.makedirs('games/game-003.json', exist_ok=True)\n"
            "    return board.legal_moves[0]"
        )
        status, out, err = tictactoe("match", "a.py:bot", "random", "--save", "games", "--json")
        assert (status, json.loads(out)["games"]) == (2, 3)
        assert "game-003.json" in err

    @posix_only
    def test_a_match_that_is_ended_prints_its_score(self):
        arguments = ["match", "random", "random", "--games", "99999999", "--save", "g", "--json"]
        with subprocess.Popen([SCRIPT, *arguments], stdout=subprocess.PIPE) as command:
            wait_for(Path("g/game-00000002.json").exists)
            command.terminate()
            result = json.load(command.stdout)
        assert command.returncode == 143
        assert result["games"] == sum([*result["as_x"].values(), *result["as_o"].values()]) >= 2

    def test_play_takes_an_engine(self):
        engine = fake_spec("plain")
        status, out, _ = tictactoe(
            "play", "--x", engine, "--o", "random", "--size", "8", "--seed", "1"
        )
        assert status == 0
        assert "X plays a1." in out

    def test_verbose_gives_the_running_score(self):
        done = tictactoe("match", "perfect", "perfect", "--games", "2", "--verbose")
        assert "2/2  +0 =2 -0  50.0%  draw after 9 moves" in done.stderr

    @pytest.mark.parametrize(
        "signal", [pytest.param(2, marks=posix_only), 15, pytest.param(9, marks=posix_only)]
    )
    def test_no_engine_outlives_an_interrupted_command(self, signal):
        engine = fake_spec("hang")
        with subprocess.Popen([SCRIPT, "match", engine, "random", "--size", "8"]) as command:
            wait_for(Path("hanging").exists)
            command.send_signal(signal)
        assert_no_engine_is_left()
