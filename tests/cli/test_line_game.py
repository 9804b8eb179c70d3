"""The line game, over a pipe and in a pseudo-terminal."""

import os
import re
from queue import Queue

import pytest

from helpers import assert_refused, posix_only, script, terminal, tictactoe
from tictactoe_rs import Board, Game
from tictactoe_rs._players.player import Player
from tictactoe_rs.cli.game import line_game, prompt, unfinished

TWO_PEOPLE = ["play", "--x", "human", "--o", "human"]


def typed(*arguments, lines, **environment):
    done = tictactoe(*arguments, stdin="".join(f"{line}\n" for line in lines), **environment)
    assert done.returncode == 0
    return done.stdout


def test_a_win_is_drawn_without_colour_and_the_loser_is_told_why():
    text = typed(*TWO_PEOPLE, lines=["1", " A 2", "1,2", "(2, 2)", "3"])
    assert text.isascii()
    assert "\x1b" not in text
    assert "   X |(X)| 3\n" in text
    assert "  [X]|[X]|[X]\n" in text
    assert text.endswith("O's 1st move, at 4, lost the game: 5 would have held the draw.\nX wins\n")


@pytest.mark.parametrize("opponent", ["perfect", "tricky", "timed"])
def test_taking_the_first_free_cell_loses_to_an_exact_bot(opponent):
    assert typed("play", "--o", opponent, "--seed", 1, lines=range(1, 10)).endswith("O wins\n")


def test_the_rule_based_bot_names_its_rules():
    text = typed("play", "--o", "rules", lines=[1, 2])
    assert re.findall(r"O plays (\d) \(rule: (.*)\)", text) == [
        ("5", "take the centre"),
        ("3", "block a threat"),
    ]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("5", "taken"),
        ("0", "off the board"),
        ("d1", "off the board"),
        ("9" * 5000, "not a move"),
        ("", "Type a cell"),
        ("[/red]", "'[/red]'"),
        ("\x1b[2J", r"'\x1b[2j'"),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_a_typo_gets_one_line_and_the_same_prompt(line, cause):
    lines = typed(*TWO_PEOPLE, lines=[5, line, 1]).splitlines()
    first, second = (index for index, line in enumerate(lines) if line.startswith("O to move:"))
    assert second == first + 2
    assert cause in lines[first + 1]
    assert "  (O)| 2 | 3" in lines


def test_undo_takes_back_a_move_and_the_reply():
    text = typed("play", "--o", "perfect", "--first", "O", "--seed", 1, lines=["undo", 5, "undo"])
    boards = re.findall(r"(?:^ .*\|.*\n(?:.*\+.*\n)?){3}", text, re.MULTILINE)
    assert "no move to undo" in text
    assert boards[0] == boards[2] != boards[1]


def test_numpad_puts_7_at_the_top_left():
    for arguments in ([*TWO_PEOPLE, "--numpad"], ["--numpad", *TWO_PEOPLE]):
        assert "  (X)| 8 | 9\n" in typed(*arguments, lines=[7])


def test_a_seed_repeats_a_game():
    games = [
        typed("play", "--x", "easy", "--o", "random", "--seed", seed, lines=[])
        for seed in (1, 1, 2)
    ]
    assert games[0] == games[1] != games[2]
    assert re.search(r"\n(X wins|O wins|Draw)\n$", games[0])


def test_a_larger_board_has_labels_and_says_that_it_is_timed():
    moves = [f"{column}{row}" for row in (1, 7, 2, 6, 3, 4, 5) for column in "agbfced"]
    done = tictactoe(
        "play",
        "--o",
        "perfect",
        "--size",
        "7x7",
        "-k",
        4,
        "--time-limit",
        0.05,
        stdin="\n".join(["hint", *moves]),
    )
    assert "timed search" in done.stderr
    assert re.search(r"a +b +c +d +e +f +g\n.*\n +1 \| \(X\)", done.stdout)
    assert done.stdout.endswith("O wins\n")


def test_the_menu_s_defaults_are_one_player_against_medium():
    assert "X: human   O: medium" in typed(lines=["", "", ""])


def test_a_rematch_swaps_the_starter_and_keeps_the_score():
    game = [1, 4, 2, 5, 3]
    text = typed(
        lines=[2, "", *game, "", *game, "settings", 0, "perfect", "o", "quit", "never read"]
    )
    assert re.findall(r"Score: (.*)", text) == [
        "X 1, O 0, draws 0",
        "X 1, O 1, draws 0",
        "X 0, O 0, draws 1",
    ]
    assert "never read" not in text


def test_wargames():
    assert "X won 0, O won 0, 100 draws" in typed(lines=["WarGames"])


@pytest.mark.parametrize("before", [[], [1], [1, ""], [1, "", ""], [0, "", ""]])
def test_help_and_quit_work_at_every_prompt(before):
    lines = typed(lines=[*before, "HELP", "quit", 5]).splitlines()
    asked = lines.index(lines[-1].removesuffix("quit") + "HELP")
    assert asked < len(lines) - 2
    assert "not a" not in lines[asked + 1]


def test_bytes_that_are_not_text_are_a_typo():
    done = script(*TWO_PEOPLE, stdin=b"\xff\xfe\xe2\x9d\x8c\n5\n", PYTHONIOENCODING="ascii")
    assert "is not a move" in done.stdout
    assert "(X)" in done.stdout


def test_save_redo_and_resign(in_tmp):
    Game().save("Old.json")
    lines = [
        5,
        "undo",
        "redo",
        "save",
        "save Old.json",
        "",
        "save My Game.sgf",
        "save a.b",
        "resign",
    ]
    text = typed(*TWO_PEOPLE, lines=lines)
    assert (
        Game.load("game-1.json") == Game.load("My Game.sgf") == Game(Board(), [4], "human", "human")
    )
    assert Game.load("Old.json") == Game()
    assert "must end in .json" in text
    assert text.endswith("O resigns.\nX wins\n")


def test_a_game_saved_as_it_goes_is_continued_against_the_same_bot(in_tmp):
    typed("play", "--o", "rules", "--moves", "a1 b2", "--save", "a.psq", lines=[2])
    assert Game.load("a.psq").move_string == "a1 b2 b1 c1"
    text = typed("play", "--load", "a.psq", "--save", "a.psq", lines=[9])
    assert "X: human   O: rules" in text
    assert Game.load("a.psq").result == "O"


def test_a_name_in_a_record_never_loads_code(in_tmp):
    (in_tmp / "bot.py").write_text("open('ran', 'w')\nchoose = min")
    Game(x="Ann", o="bot.py:choose").save("a.json")
    assert "X: Ann   O: medium" in typed("play", "--load", "a.json", lines=[])
    assert not (in_tmp / "ran").exists()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--load missing.sgf", "missing.sgf: No such file"),
        ("--save nowhere/a.json", f"nowhere{os.sep}a.json: cannot write"),
        ("--size 7 -k 4 --o random --save a.sgf", "cannot hold 4 in a row"),
        ("--moves b2b2", "taken"),
        ("--game 2", "needs --load"),
    ],
)
def test_a_game_that_could_not_be_kept_is_not_begun(arguments, cause, in_tmp):
    assert_refused(tictactoe("play", *arguments.split()), cause)


def test_a_game_over_a_pipe_leaves_the_unfinished_one_alone():
    unfinished.remember(Game(moves="a1"))
    assert "continue" not in typed(lines=[2, "", 5])
    assert unfinished.recall() == Game(moves="a1")


@posix_only
class TestInATerminal:
    def play(self, *flags, **environment):
        screen, seen = terminal(*TWO_PEOPLE, *flags, **environment), ""
        for move in "14253":
            screen.expect("to move: ")
            seen += screen.before
            screen.sendline(move)
        seen += screen.read()
        assert screen.wait() == 0
        return seen

    def test_marks_are_coloured_and_numbers_dim(self):
        seen = self.play("--plain")
        for part in ["\x1b[1;31m(X)", "\x1b[1;36m(O)", "\x1b[2m 8 ", "\x1b[1;7;31m[X]", "─┼─"]:
            assert part in seen

    @pytest.mark.parametrize(
        "environment", [{"NO_COLOR": "1"}, {"PYTHONIOENCODING": "ascii"}, {"TERM": "dumb"}]
    )
    def test_plain_where_it_must_be(self, environment):
        seen = self.play(**environment)
        assert seen.isascii()
        assert not re.search(r"\x1b\[[\d;]*m", seen)
        assert seen.endswith("X wins\r\n")

    @pytest.mark.parametrize(("key", "status"), [("sendintr", 130), ("sendeof", 0)])
    def test_ctrl_c_and_ctrl_d_leave_quietly(self, key, status):
        screen = terminal("--plain")
        screen.expect(r"\[1\]: ")
        screen.sendline("1")
        screen.expect(r"\[medium\]: ")
        screen.waitnoecho(1)
        getattr(screen, key)()
        assert "Traceback" not in screen.read()
        assert screen.wait() == status

    def test_the_menu_continues_a_game_that_was_quit(self):
        for arguments, lines in [([*TWO_PEOPLE], [1, 4, 2, 5]), ([], ["continue", 3])]:
            screen = terminal("--plain", *arguments)
            for line in [*lines, "quit"]:
                screen.expect(r"(to move|\]): ")
                screen.sendline(str(line))
            assert screen.wait() == 0
        assert "Score: X 1, O 0" in screen.before
        assert unfinished.recall() is None

    def test_a_folder_that_cannot_be_written_does_not_stop_the_game(self, tmp_path):
        (tmp_path / "file").touch()
        seen = self.play("--plain", TICTACTOE_STATE_DIR=str(tmp_path / "file"))
        assert seen.count("Quitting will lose this game") == 1


def test_at_a_terminal_the_bot_thinks_until_the_person_answers(monkeypatch):
    started, ended, answers = Queue(), [], iter(["h8", "quit"])

    def ponder(_, board, stop):
        started.put(stop)
        ended.append((board.turn, sum(map(bool, board)), stop.wait(60)))

    def answer(_):
        assert not started.get(timeout=60).is_set()
        return next(answers)

    monkeypatch.setattr(Player, "ponder", ponder)
    game = ["play", "--size", 15, "--o", "level1"]
    assert "O plays" in typed(*game, lines=["h8", "quit"])
    assert ended == [], "over a pipe there is no time to fill"

    monkeypatch.setattr(line_game, "is_at_terminal", lambda: True)
    monkeypatch.setattr(prompt, "_line", answer)
    assert "O plays" in typed(*game, lines=[])
    assert ended == [("X", 0, True), ("X", 2, True)]
