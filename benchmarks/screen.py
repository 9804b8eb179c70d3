"""How soon the analysis screen draws a key press, in a pseudo-terminal, while the engine runs."""

import statistics
import sys
import time
from contextlib import suppress
from tempfile import TemporaryDirectory

import pexpect

import tictactoe_rs as ttt

from .measure import row, shown

KEYS, RIGHT, HOME, CTRL_C = 40, "\x1b[C", "\x1b[H", "\x03"


def long_game():
    bot = ttt.bots.Level(4, seed=1)
    while True:
        game = ttt.Game(ttt.Board.empty(15), "a1 o15")
        while not game.result:
            game.play(bot(game.board))
        if len(game.moves) > KEYS:
            return game


def let_it_think(child, seconds):
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        with suppress(pexpect.TIMEOUT):
            child.read_nonblocking(1 << 16, timeout=0.01)


def key_presses(game, folder):
    """From sending each key until the terminal has the message, which is under the board."""
    environment = {"TERM": "xterm-256color", "PYTHONUTF8": "1", "TICTACTOE_STATE_DIR": folder}
    command = ["-m", "tictactoe_rs", "study", "--moves", game.move_string]
    with pexpect.spawn(sys.executable, command, env=environment, encoding="utf-8") as child:
        child.delaybeforesend = child.delayafterread = None
        child.expect_exact(f"Move {len(game.moves)}:")
        child.send(HOME)
        for ply in range(1, KEYS + 1):
            # Uneven waits, so that some keys meet the drawing of new results.
            let_it_think(child, 0.2 + ply % 7 * 0.03)
            started = time.perf_counter()
            child.send(RIGHT)
            child.expect_exact(f"Move {ply}:")
            yield time.perf_counter() - started
        child.send(CTRL_C)


def run():
    with TemporaryDirectory() as folder:
        times = list(key_presses(long_game(), folder))
    ours = f"median {shown(statistics.median(times))}, slowest {shown(max(times))}"
    row("a key in `study`, 15x15, while the engine runs", ours, "", "", "50 ms", max(times) <= 0.05)
