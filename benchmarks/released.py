"""Earlier releases, built from this clone's history, as peers."""

import os
import subprocess
import sys
import tarfile
from contextlib import contextmanager
from functools import cache
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

FIRST, LATEST = "12f6a43", "afa4825"
NAME = f"release {FIRST}"
ROOT = Path(__file__).parents[1]
TIMER = """
import time, tictactoe_rs as ttt
{setup}
def once():
    started = time.perf_counter()
    result = {expression}
    seconds = time.perf_counter() - started
    assert {check}, result
    return seconds
print(min(once() for _ in range({repeats})))
"""
BOT = """
import sys, tictactoe_rs as ttt
bot = {expression}
for line in sys.stdin:
    print(bot(ttt.Board(line)), flush=True)
"""
_OURS = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}


@cache
def _installed(commit):
    folder = ROOT / ".venv" / f"release-{commit}"
    if not (folder / "tictactoe_rs").exists():
        archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
        with TemporaryDirectory() as source, tarfile.open(fileobj=BytesIO(archive)) as files:
            files.extractall(source, filter="data")
            pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps"]
            subprocess.check_call([*pip, "--target", folder, source])
    return folder


def environment(commit=FIRST):
    """In this, Python imports the release."""
    return {**_OURS, "PYTHONPATH": str(_installed(commit))}


def printed_seconds(code, rounds, commit=FIRST):
    """The least number that `code` prints with today's package, and with the release.

    Each run is a new process. They take turns, which spreads the machine's noise over both.
    """
    environments = [_OURS, environment(commit)]
    command = [sys.executable, "-c", code]
    runs = [
        [float(subprocess.check_output(command, env=each)) for each in environments]
        for _ in range(rounds)
    ]
    return [min(times) for times in zip(*runs, strict=True)]


def beside(expression, check, *, setup="", repeats=5, rounds=5, commit=FIRST):
    """The seconds that `expression` takes today and in the release. `check` tests its `result`."""
    code = TIMER.format(setup=setup, expression=expression, check=check, repeats=repeats)
    return printed_seconds(code, rounds, commit)


@contextmanager
def bot(expression, commit=FIRST):
    """The bot that `expression` makes in the release, which runs in a process of its own."""
    command = [sys.executable, "-c", BOT.format(expression=expression)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=environment(commit), **pipes) as process:

        def move(board):
            print(board.notation, file=process.stdin, flush=True)
            return int(process.stdout.readline())

        yield move
