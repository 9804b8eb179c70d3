"""The analysis screen, and the command that opens it."""

import random
import threading
from contextlib import suppress
from functools import partialmethod
from itertools import pairwise
from pathlib import Path

import pyte
import pytest

from helpers import assert_refused, posix_only, terminal, tictactoe
from screen_helpers import played, studied
from tictactoe_rs import Board, Game, Searcher
from tictactoe_rs._game.tree import Tree
from tictactoe_rs._io import InputError
from tictactoe_rs.cli.game.study import controller, engine, graph
from tictactoe_rs.cli.game.study.position import Position

SGF = (
    "(;GM[4]SZ[15]PB[Ann]PW[[b\\]Bo]RE[B+R]XY[kept];B[hh]C[Centre\n[/red\\] \x1b]"
    "(;W[ii];B[gh])(;W[hi]C[Direct];B[ig]))"
)
TWO_TWOS = "h8 a1 i8 o1 g9 a15 g10 o15"


@pytest.fixture(autouse=True)
def quick(monkeypatch, in_tmp):
    monkeypatch.setattr(controller, "_REVIEW_TIME_LIMITS", (0.1,))
    # The pilot waits for an idle process after each key.
    monkeypatch.setattr(Searcher, "stream", partialmethod(Searcher.stream, nodes=3000))


def from_sgf():
    Path("club.sgf").write_text(SGF)
    return Game.load("club.sgf")


def lost_3x3():
    return Game(Board(), "a1 b1 a2 c1 a3")


def five(moves="", size=15, **rule):
    return lambda: Game(Board.empty(size, **rule), moves)


@studied(lost_3x3)
async def test_the_turning_point_and_the_engine_s_lines(you):
    await you.sees("turning point, move 2")
    await you.press("ctrl+t")
    await you.sees(r"Best for X, proven(?s:.*)win (?s:.*)O at 2 was a mistake. The turning point")
    await you.press("left")
    await you.sees(r"Best for O, proven.*\n.*draw 5")
    await you.press("enter")
    await you.sees(r"2\. 5 \+(?s:.*)Variation. Move 2: O at 5")
    await you.press("escape")
    await you.sees(r"2\. 2 \?\+(?s:.*)Next: 2 5(?s:.*)Move 1: X at 1")


@studied(lost_3x3)
async def test_the_graph_the_moves_and_the_lines_take_clicks(you):
    await you.clicks("▲")
    await you.sees("Move 5")
    await you.clicks("1. 1")
    await you.clicks("draw 5 ")
    await you.clicks("  3. ")
    await you.sees("Move 3")
    rows = you.screen.split("\n")
    y = next(y for y, row in enumerate(rows) if row.lstrip().startswith("X "))
    await you.pilot.click(offset=(rows[y].index("X") + 6, y + 1))
    await you.sees("Move 2: O at 2")


@studied(from_sgf)
async def test_variations_and_comments_load_are_edited_and_save_into_the_file(you):
    await you.sees(r"X Ann +O \[b\]Bo(?s:.*)X wins, by resignation")
    await you.press("home", "right")
    await you.sees(r"Next: i9 h9(?s:.*)Centre(?s:.*)\[/red\] \\x1b")
    await you.press("right", "down")
    await you.sees("Direct(?s:.*)Variation. Move 2: O at h9")
    await you.press(
        "ctrl+k", "ctrl+u", *"a]", "ctrl+j", "b", "enter", "escape", "end", *"a1", "enter"
    )
    await you.sees("Variation. Move 4: O at a1")
    await you.press("ctrl+s", "enter")
    await you.sees("Saved as club.sgf")
    game = Game.load("club.sgf")
    _, first, _, last = Tree(game).main_line()
    assert (game.move_string, game.reason) == ("h8 i9 g8", "resignation")
    assert [child.comment for child in first.children] == ["", "a]\nb"]
    assert [child.move for child in last.children] == [0]
    assert "XY[kept]" in Path("club.sgf").read_text()
    assert [path.name for path in Path().iterdir()] == ["club.sgf"]


@studied(five("h8"))
async def test_saving_loses_no_other_file_and_no_variation(you):
    Game(Board.empty(15), "a1").save("other.sgf")
    Path("notes.sgf").write_text("my notes")
    await you.press(*"i9", "enter", *"save x.json", "enter")
    await you.sees("only .sgf holds variations")
    await you.press("ctrl+u", *"notes.sgf", "enter")
    await you.sees("is not a saved game")
    await you.press("ctrl+u", *"other.sgf", "enter")
    await you.sees("That file exists")
    await you.press("enter")
    assert [Game.load(f"other{n}.sgf").move_string for n in ("", ".1")] == ["h8", "a1"]


@studied(from_sgf)
async def test_nothing_is_deleted_or_left_unsaved_without_a_warning(you):
    await you.press("delete")
    await you.sees("Only a move of a variation")
    await you.press("left", "down", "delete")
    await you.sees("Del again")
    await you.press("delete", "ctrl+q")
    await you.sees("unsaved changes")
    assert "h9" not in you.screen.partition("Moves")[2]
    assert you.pilot.app.return_code is None
    await you.press("ctrl+q")
    assert you.pilot.app.return_code == 0


@studied(five(TWO_TWOS))
async def test_a_forced_win_is_shown_and_can_be_stepped_through(you):
    await you.press(*"fours", "enter")
    await you.sees("X has no win by fours")
    await you.press("ctrl+f")
    await you.sees("Forced win for X(?s:.*)X wins by threats")
    await you.press("enter")
    await you.sees("Variation. Move 9")
    await you.press("end")
    await you.sees(r"X at \w+ wins")


@studied(five(size=3))
async def test_a_position_is_set_up_and_then_analysed(you):
    await you.press("ctrl+e")
    await you.sees("changes it")
    await you.press("1", "2", "ctrl+e")
    await you.sees("Not a position yet: X has 2 marks and O has 0")
    await you.press("4", "4", "5", "5", "tab")
    await you.sees("O to move")
    await you.press("ctrl+e")
    await you.sees(r"Best for O, proven.*\n.*win 6")
    await you.press("escape")
    await you.sees("Best for X")


@studied(five("f8 a1 g8 c1 h9 e1 h10 g1", rule="renju"), club=True)
async def test_it_follows_the_rule_and_the_look(you):
    await you.press(*"h8", "enter")
    await you.sees(r"2\. a15(?s:.*)h8 is a foul \(double three\)")


@pytest.mark.parametrize(("side", "size"), [(15, (80, 24)), (20, (80, 24)), (26, (120, 40))])
def test_the_board_the_graph_and_the_keys_all_fit(side, size):
    @studied(five("h8 i9", side), size)
    async def test(you):
        await you.sees(rf"(?=(?s:.*)[▲▼])(?s:.*)depth \d(?s:.*)\n *{side} +·(?s:.*)Esc back")

    test()


def test_keys_do_not_wait_for_an_engine_that_is_stuck(monkeypatch):
    released = threading.Event()
    monkeypatch.setattr(engine.LiveEngine, "think", lambda *_: released.wait())

    @studied(five("h8 i9"))
    async def test(you):
        await you.press("left", *"a1", "enter")
        await you.sees("Variation. Move 2: O at a1")
        released.set()

    test()


@played(Board.empty(15), "h8 i9")
async def test_one_key_opens_it_from_a_game_which_it_leaves_as_it_was(you):
    await you.press("ctrl+a")
    await you.sees(r"Best for X, depth")
    await you.press(*"a1", "enter", "escape", "escape", "escape")
    await you.sees(r"X to move(?s:.*)\^A study")
    assert you.game.move_string == "h8 i9"


@pytest.mark.parametrize("moves", ["", "a1 b1 c1"])
def test_after_any_edits_the_line_is_a_path_and_the_game_is_what_is_saved(moves):
    rng, position = random.Random(1), Position(Tree(Game(Board.empty(4), moves)))
    edits = [
        lambda: position.play(position.node.board.legal_moves[: rng.randint(1, 3)][-1:]),
        lambda: position.go_to(position.ply + rng.randint(-2, 2)),
        lambda: position.switch(1),
        position.go_to_game,
        position.remove,
        position.promote,
    ]
    for edit in rng.choices(edits, [8, 5, 2, 1, 2, 1], k=500):
        before = list(position.game)
        with suppress(InputError):
            edit()
        assert all(b in a.children for a, b in pairwise(position.line))
        assert position.game == position.tree.main_line()
        assert position.game == before or not moves or edit == position.promote
    Path("game.sgf").write_bytes(position.tree.to_sgf())
    assert list(Game.load("game.sgf").moves) == [node.move for node in position.game[1:]]


@pytest.mark.parametrize("count", [1, 7, 45, 46, 200])
def test_the_graph_marks_any_move_of_a_game_of_any_length(count):
    for ply in range(1, count + 1):
        rows = [row.plain for row in graph.drawn([0.5] * count, ply, count, 48)]
        assert max(map(len, rows)) <= 48
        assert (rows[2].count("▲"), rows[3].count("?")) == (1, 1)


def test_the_graph_rises_for_x_and_falls_for_o():
    rows = [row.plain for row in graph.drawn([1, 0.25, 0, None, -0.25], 0, None, 8)]
    assert rows == [" X █    ", "   █▄▁▁ ", "       ▄", " O      "]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["missing.sgf"], "missing.sgf"),
        (["nonsense"], "is no file, and no board"),
        (["--moves", "h8 h8"], "move 2"),
        (["--until", 3], "needs one"),
        (["XX.OO...."], "needs a terminal"),
    ],
)
def test_the_command_names_what_is_wrong(arguments, cause):
    assert_refused(tictactoe("study", *arguments), cause)


@posix_only
def test_in_a_real_terminal_it_is_left_while_the_engine_runs():
    child, screen = terminal("study", "--moves", "h8 i9"), pyte.Screen(80, 24)
    stream = pyte.Stream(screen)
    while "depth" not in "".join(screen.display):
        stream.feed(child.read_nonblocking(65536, timeout=60))
    child.send("\x11")
    assert "Traceback" not in child.read()
    assert child.wait() == 0
