"""The full-screen game, through Textual's pilot and once through a real pseudo-terminal."""

import asyncio
import re
import signal
import threading

import pyte
import pytest
from textual import events

from helpers import posix_only, terminal, wait_for
from screen_helpers import played
from tictactoe_rs import Board, Game
from tictactoe_rs._game.moves import Numbering
from tictactoe_rs._players.player import Player
from tictactoe_rs.cli.game import session, unfinished
from tictactoe_rs.cli.game.screen import board_view, controller


@pytest.fixture(autouse=True)
def quick_and_at_a_terminal(monkeypatch, in_tmp):
    monkeypatch.setattr(controller, "_PACE", {1: 0, 2: 0})
    monkeypatch.setattr(session, "is_at_terminal", lambda: True)


@played(Board(), O="perfect")
async def test_a_lost_game_is_reviewed_and_played_again_from_the_mistake(you):
    for key, reply in [("1", "O plays 5"), ("2", "O plays 3"), ("9", "found 1 mistake")]:
        await you.press(key)
        await you.sees(reply)
    await you.sees(r"O perfect +1(?s:.*)5\. 9 \?")
    await you.press("up")
    await you.sees("★ better(?s:.*)X at 9 was a mistake.\\s+Better was 7, which blocks")
    await you.press("enter", "enter")
    await you.sees("O perfect +0(?s:.*)O plays 4")
    assert you.game.move_string == "a1 b2 b1 c1 a3 a2"


@played(Board.empty(15))
async def test_arrows_clicks_and_typing_all_move_on_15x15_at_80x24(you):
    await you.press("up", "left", "enter", *"a15", "enter")
    await you.sees(r" 7 .* X  · (?s:.*)15 \[O\]")
    line = next(y for y, line in enumerate(you.screen.split("\n")) if " 1  ·" in line)
    await you.pilot.click(offset=(you.screen.split("\n")[line].rindex("·"), line))
    await you.press("down", *"o1", "enter")
    await you.sees(r"\[X\](?s:.*)o1 is taken(?s:.*)\^Q quit")
    await you.press("left", *"[/x]", "enter")
    await you.sees(r"\(X\)(?s:.*)'\[/x\]' is not a move")
    assert you.game.move_string == "g7 a15 o1"


@played(Board.empty(15))
async def test_keys_that_arrive_together_keep_their_order(you):
    names = {"\r": "enter", "\b": "backspace"}
    for char in "h8\ri9x\b\rj10\r":
        you.pilot.app.post_message(events.Key(names.get(char, char), char))
    await you.sees(r"3\. j10")
    assert you.game.move_string == "h8 i9 j10"


@played(Board(), "a1 a2 b1 b2")
async def test_the_hint_and_the_overlay(you):
    await you.clicks("hint")
    await you.sees("★(?s:.*)Hint: 3 wins")
    await you.press("tab")
    await you.sees("win in 1(?s:.*)draw(?s:.*)loss in 2(?s:.*)Exact values for X")
    await you.press("tab")
    assert "loss in 2" not in you.screen


@played(Board.empty(15), "h8 i9")
async def test_on_a_large_board_they_are_called_estimates(you):
    await you.press("question_mark")
    await you.sees(r"Hint \(an estimate\)")
    await you.press("tab")
    await you.sees(r"[-+]\d(?s:.*)Estimates for X")


@played(Board(), "a1 a2 b1 b2 c1")
async def test_undo_redo_resign_and_rematch_keep_the_score(you):
    for key, x, o in [("ctrl+z", 0, 0), ("ctrl+y", 1, 0), ("ctrl+n", 1, 0), ("ctrl+r", 2, 0)]:
        await you.press(key)
        await you.sees(f"player X +{x}(?s:.*)player O +{o}")
    await you.sees("X wins, by resignation")
    assert you.game.start.turn == "O"


@played(Board(), "b2")
async def test_saving_asks_before_it_replaces_a_file(you):
    Game().save("mine.sgf")
    await you.press("ctrl+s", "enter")
    await you.sees("Saved as game-1.json")
    await you.press(*"save mine.sgf", "enter")
    await you.sees("That file exists")
    assert Game.load("mine.sgf") == Game()
    await you.press("enter")
    assert Game.load("mine.sgf") == Game.load("game-1.json") == you.game


@played(Board.empty(15), O="timed")
async def test_undo_stops_an_hour_s_thought(you):
    await you.press("enter")
    await you.sees("O is thinking")
    (thinker,) = [thread for thread in threading.enumerate() if thread.name == "bot"]
    await you.press("ctrl+z")
    await asyncio.to_thread(thinker.join, 30)
    await you.sees("Took back h8")
    assert (thinker.is_alive(), you.game.moves) == (False, ())


@played(Board(), O=lambda board: 1 / 0)
async def test_a_bot_that_raises_forfeits(you):
    await you.press("5")
    await you.sees("You win, by forfeit(?s:.*)ZeroDivisionError")


@played(Board.empty(26))
async def test_it_follows_a_resize_and_takes_no_move_unseen(you):
    await you.sees("too small: 80x24, and this needs 56x30")
    await you.press("enter", *"a1", "enter")
    for size, sign in [((56, 31), "26  · · ·"), ((140, 60), "╭───┬───")]:
        await you.pilot.resize_terminal(*size)
        await you.sees(sign)
    assert you.game.moves == ()


@played()
async def test_the_start_screen_sets_up_any_size_and_offers_to_continue(you):
    await you.clicks("Any size")
    await you.press("down", "right", "down", "left", "down", "left")
    await you.clicks("computer")
    await you.clicks(" 1  2  3 ")
    await you.press("enter")
    await you.sees("3 in a row, 8x6(?s:.*)O level2(?s:.*)O plays")
    await you.press(*"a1", "enter")
    await you.sees(r" 3\. ")
    game = you.game
    await you.press("escape")
    await you.sees("› Continue +3 in a row, 8x6 against level2, move 4")
    await you.press("enter")
    await you.sees("Your move")
    assert you.game == game
    await you.press("ctrl+r")
    assert unfinished.recall() is None


@played(Board(), X="perfect", O="perfect")
async def test_two_bots_play_to_the_end(you):
    await you.sees("A draw(?s:.*)no mistakes")
    assert unfinished.recall() is None


@pytest.mark.parametrize("room", [(53, 20), (60, 27), (120, 45), (250, 90)])
def test_every_mark_is_drawn_where_a_click_finds_it(room):
    for width, height in [(3, 3), (4, 4), (7, 3), (3, 9), (15, 15), (19, 19)]:
        board = Board.empty(width, height).play(width * height - 2)
        scale = board_view.largest_scale(board, *room)
        lines = board_view.drawn(board, scale, Numbering(), last=None, cursor=None, labels={})
        assert (len(lines[0]), len(lines)) == scale.size(board)
        inked = {
            scale.cell_at(board, x, y)
            for y, line in enumerate(lines)
            for x, char in enumerate(line.plain)
            if char in "X▀▄█"
        }
        assert inked == {width * height - 2}


@posix_only
@pytest.mark.parametrize(("leave", "status"), [("\x11", 0), ("\x03", 130), (signal.SIGTERM, 143)])
def test_in_a_real_terminal_even_an_endless_bot_is_left_at_once(leave, status, in_tmp):
    (in_tmp / "bot.py").write_text("import time\ndef slow(board): time.sleep(3600)")
    child, screen, sent = terminal("play", "--o", "bot.py:slow"), pyte.Screen(80, 24), ""
    stream = pyte.Stream(screen)
    for wanted, key in [("Your move", "5"), ("O is thinking", leave)]:
        while wanted not in "".join(screen.display):
            sent += (chunk := child.read_nonblocking(65536, timeout=60))
            stream.feed(chunk)
        child.send(key) if isinstance(key, str) else child.kill(key)
    sent += child.read()
    assert child.wait() == status
    # The alternate screen, the mouse and the cursor are as they were found.
    for mode, found in [(1049, "l"), (1003, "l"), (25, "h")]:
        assert re.findall(rf"\x1b\[\?{mode}([hl])", sent)[-1] == found
    assert "Run tictactoe to continue" in sent
    assert unfinished.recall().moves == (4,)


def test_the_bot_thinks_on_the_person_s_time_until_they_move(monkeypatch):
    pondered = []
    monkeypatch.setattr(
        Player, "ponder", lambda _, board, stop: pondered.append((board, stop)) or stop.wait()
    )

    @played(Board.empty(15), O="level1")
    async def test(you):
        await you.press("enter")
        await you.sees("O plays")
        await asyncio.to_thread(wait_for, lambda: len(pondered) == 2)
        assert [(board, stop.is_set()) for board, stop in pondered] == [
            (you.game.start, True),
            (you.game.board, False),
        ]

    test()
