"""No command destroys a user's work."""

import errno
import os
import signal
import subprocess
from pathlib import Path

import pytest
from sgfmill import sgf

from helpers import SCRIPT, assert_refused, posix_only, tictactoe
from tictactoe_rs import Board, Game, RecordError
from tictactoe_rs._game.moves import Numbering
from tictactoe_rs.cli.game import session, unfinished
from tictactoe_rs.cli.game.saving import Saver

PEOPLE = ["play", "--x", "human", "--o", "human"]
COMMANDS = {
    "play": [*PEOPLE, "--moves", "b2", "--save"],
    "solve": ["solve", "XX.OO....", "--proof"],
    "grade": ["grade", "-", "--out"],
    "audit": ["audit", "perfect", "--out"],
}
pytestmark = pytest.mark.usefixtures("in_tmp")


def run(command, name="out.json"):
    return tictactoe(
        *COMMANDS[command], name, stdin="board,move\nX........,5\n" * (command == "grade")
    )


def files():
    return sorted(
        path.name for path in Path().iterdir() if path.is_file() or "tictactoe" in path.name
    )


@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_replaces_only_its_own_kind_of_file(command):
    out = Path("out.json")
    others = [b'{"my": "thesis"}', b"PK\x03\x04", b"board,move,verdict\n"]
    for other in set(COMMANDS) - {command}:
        run(other)
        others.append(out.read_bytes())
        out.unlink()
    for content in others:
        out.write_bytes(content)
        assert_refused(run(command), "out.json: cannot write it: it exists, and is not")
        assert out.read_bytes() == content
    out.write_bytes(b"")
    assert [run(command).returncode, run(command).returncode] == [0, 0]
    assert out.stat().st_size


@pytest.mark.parametrize("name", ["out.csv", "out.tsv", "out.jsonl"])
def test_a_graded_file_of_any_format_may_be_replaced(name):
    assert [run("grade", name).returncode, run("grade", name).returncode] == [0, 0]


@pytest.mark.parametrize("command", COMMANDS)
def test_a_read_only_file_is_refused(command):
    run(command)
    Path("out.json").chmod(0o444)
    assert_refused(run(command), "out.json: cannot write it: it is read-only")


@pytest.mark.parametrize("command", COMMANDS)
def test_a_full_disk_names_the_user_s_file_and_leaves_nothing(command, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    assert_refused(run(command), "out.json: cannot write it: No space left")
    assert files() == []


def test_a_proof_s_file_is_refused_before_the_search():
    Path("notes").write_text("mine")
    assert_refused(tictactoe("solve", "--size", 15, "--proof", "notes"), "is not a proof")


@posix_only
def test_a_killed_command_leaves_nothing_behind():
    with subprocess.Popen(
        [SCRIPT, "grade", "-", "--out", "out.csv"], stdin=subprocess.PIPE
    ) as child:
        # Far more than a pipe holds, so that the command is well into its work.
        child.stdin.write(b"board,move\n" + b"X........,5\n" * 50_000)
        child.stdin.flush()
        child.send_signal(signal.SIGKILL)
    assert files() == []


@posix_only
def test_a_new_file_has_the_usual_permissions_and_an_old_one_keeps_its_own():
    Path("usual").touch()
    Game().save("a.json")
    assert Path("a.json").stat().st_mode == Path("usual").stat().st_mode
    Path("a.json").chmod(0o400)
    Path("link.json").symlink_to("a.json")
    Game(moves="a1").save("link.json")
    assert (Path("a.json").stat().st_mode & 0o777, Game.load("a.json").moves) == (0o400, (0,))


def test_a_game_with_no_moves_replaces_nothing():
    Game(moves="a1 b2").save("a.json")
    assert "no move to save" in tictactoe(*PEOPLE, "--save", "a.json", stdin="save a.json\n").stdout
    assert (files(), Game.load("a.json")) == (["a.json"], Game(moves="a1 b2"))


def test_a_different_game_is_first_kept_under_a_number():
    Game(moves="a1").save("a.json")
    for number, moves in enumerate(["1\n2\nundo\n3\n", "9\n"], 1):
        text = tictactoe(*PEOPLE, "--save", "a.json", stdin=moves).stdout
        assert text.count(f"The game that was in a.json is kept as a.{number}.json.") == 1
    assert {name: Game.load(name).move_string for name in files()} == {
        "a.1.json": "a1",
        "a.2.json": "a1 c1",
        "a.json": "c3",
    }


@pytest.mark.parametrize(("typed", "kept"), [("9\n", []), ("undo\n9\n", ["a.1.psq"])])
def test_a_loaded_game_needs_a_backup_only_if_moves_of_it_would_go(typed, kept):
    Game(moves="a1 b2").save("a.psq")
    tictactoe(*PEOPLE, "--load", "a.psq", "--save", "a.psq", stdin=typed)
    assert (files(), Game.load("a.psq").moves[-1]) == ([*kept, "a.psq"], 8)
    assert all(Game.load(name).move_string == "a1 b2" for name in kept)


FIRST = "My games\r\n(;GM[4]CA[GB2312]PB[五子];B[aa])\r\n".encode("gbk")
SECOND = (
    b"(;GM[4]SZ[15]PB[Ann]PW[Bob]RE[B+R]DT[2024-05-01]C[root \xb0\xa1];B[hh]C[one\\]]"
    b"(;W[ii]TR[hh];C[between];B[jj]C[three])(;W[aa]C[aside]))"
)
THIRD = b"\n(;GM[4];B[cc])"


def sgf_lines(node):
    here = [node.get_raw(colour) for colour in "BW" if node.has_property(colour)]
    return [here + line for child in node for line in sgf_lines(child)] or [here]


@pytest.mark.parametrize("moves", ["h8 i9 j10 k11", "h8 i9", "h8 a1 b2", "h8 i9 c3", "g7", ""])
def test_saving_into_a_loaded_sgf_file_keeps_all_that_it_held(moves):
    path = Path("club.sgf")
    path.write_bytes(FIRST + SECOND + THIRD)
    game = Game.load(path, number=2)
    while game.moves:
        game.undo()
    for move in moves.split():
        game.play(move)
    game.o = "medium"
    game.save(path)
    data = path.read_bytes()
    game.save(path)
    assert (Game.load(path, number=2), path.read_bytes()) == (game, data)
    assert data.startswith(FIRST)
    assert data.endswith(THIRD)
    for part in b"DT[2024-05-01] \xb0\xa1 C[one\\]] TR[hh] C[between] C[three] C[aside]".split():
        assert data.count(part) == 1
    root = sgf.Sgf_game.from_bytes(data[len(FIRST) : -len(THIRD)]).get_root()
    assert root.get("C").endswith("Before: White Bob, result B+R.")
    for old in ([b"hh", b"ii", b"jj"], [b"hh", b"aa"]):
        assert any(line[: len(old)] == old for line in sgf_lines(root))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_the_command_saves_into_the_sgf_file_too(encoding):
    path = Path("club.sgf")
    path.write_text("(;GM[4]PB[Zoë];B[aa])(;GM[4];B[hh]C[é];W[ii];B[hh])", encoding)
    assert_refused(tictactoe("review", path, "--game", 2), "move 3, line 1: h8 is taken")
    flags = ["--load", path, "--game", 2, "--until", 2, "--save", path]
    tictactoe(*PEOPLE, *flags, stdin="undo\nundo\nredo\nredo\na1\n")
    assert (files(), Game.load(path, number=1).x) == (["club.sgf"], "Zoë")
    assert Game.load(path, number=2).move_string == "h8 i9 a1"
    assert "C[é];W[ii]\n(;B[aa])\n(;B[hh]))" in path.read_text(encoding)


def test_an_sgf_file_that_has_changed_under_a_game_is_left_alone():
    Path("a.sgf").write_text("(;GM[4];B[hh])")
    game = Game.load("a.sgf")
    Path("a.sgf").write_text("(;GM[4]SZ[19];B[aa])")
    with pytest.raises(RecordError, match="use another name"):
        game.save("a.sgf")
    Game(Board.empty(15), "b2").save("a.sgf")
    assert Game.load("a.sgf").move_string == "b2"


def test_looking_at_a_finished_game_leaves_the_one_behind_continue(monkeypatch):
    monkeypatch.setattr(session, "is_at_terminal", lambda: True)
    unfinished.remember(Game(moves="c3"))
    looking = session.Session(Game(moves="a1 a2 b1 b2 c1"), {}, Numbering())
    looking.go_back_to(3)
    looking.undo()
    looking.redo()
    assert unfinished.recall() == Game(moves="c3")
    looking.play(8)
    assert unfinished.recall() == looking.game


FOREIGN = {
    "a.psq": "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,9,0\n7,7,1200\nA.zip\nB.zip\n-1\n1,Fastgame\n",
    "a.json": '{"version": 1, "start": ".../.../...", "moves": [4], "event": "Club night"}',
    "b.psq": "(;GM[4]DT[2024-05-01];B[hh]C[SGF under another suffix])",
}


@pytest.mark.parametrize("name", FOREIGN)
def test_a_loaded_file_with_more_than_we_write_is_left_alone_or_kept(name):
    (path := Path(name)).write_text(FOREIGN[name])
    tictactoe(*PEOPLE, "--load", name, "--save", name, stdin="quit\n")
    assert (files(), path.read_text()) == ([name], FOREIGN[name])
    shown = tictactoe(*PEOPLE, "--load", name, "--save", name, stdin="a1\nb1\n").stdout
    backup = path.with_stem(f"{path.stem}.1")
    assert (files(), backup.read_text()) == ([backup.name, name], FOREIGN[name])
    assert f"is kept as {backup}" in shown
    assert Game.load(name).moves[-2:] == (0, 1)


def test_a_name_that_changes_needs_a_backup():
    Game(moves="a1", x="Ann", o="Bob").save("a.json")
    game = Game.load("a.json")
    game.o = "medium"
    Saver(game, []).save("a.json")
    assert [Game.load(name).o for name in files()] == ["Bob", "medium"]


def test_a_match_refuses_a_format_before_it_plays():
    board = ["--size", "5x5", "-k", 3]
    done = tictactoe("match", "random", "random", *board, "--save", "games", "--save-as", "psq")
    assert_refused(done, ".psq cannot hold 3 in a row on 5x5")
    assert (done.stdout, Path("games").exists()) == ("", False)
