import csv
import inspect
import io
import os
import random
import runpy
import shutil
import subprocess
import sys
import sysconfig
import time
from contextlib import contextmanager, nullcontext
from functools import reduce
from pathlib import Path
from tempfile import TemporaryFile
from textwrap import dedent
from typing import NamedTuple
from unittest.mock import patch

import pytest

import tictactoe_rs as ttt
from tictactoe_rs.cli import main

CASES = Path(__file__).parent / "cases"
COMMANDS = [
    "",
    "play",
    "study",
    "review",
    "puzzle",
    "best",
    "analyze",
    "solve",
    "verify",
    "search",
    "forced-win",
    "match",
    "audit",
    "gauge",
    "grade",
]
SCRIPT = shutil.which("tictactoe", path=sysconfig.get_path("scripts"))
TEXTBOOK = runpy.run_path(Path(__file__).parents[1] / "examples/textbook_bot.py")
posix_only = pytest.mark.skipif(
    os.name != "posix", reason="needs POSIX signals, fork, a pty, sh or file modes"
)
linux_only = pytest.mark.skipif(
    sys.platform != "linux" or "UNDER_QEMU" in os.environ,
    reason="measures memory as Linux does, and would count an emulator's",
)


def sized(quick, full):
    """How much of a long sweep to run: all of it under `make test-slow`, and otherwise a part."""
    return full if "SLOW_TESTS" in os.environ else quick


def cases(name):
    with (CASES / name).open(newline="") as file:
        return list(csv.DictReader(file))


def cells(text):
    return tuple(map(int, text.split()))


def rows(board):
    return ["".join(mark or "." for mark in row) for row in board.to_rows()]


def colours_swapped(board):
    swap = str.maketrans("XO", "OX")
    return ttt.Board(
        "/".join(rows(board)).translate(swap), turn=board.turn.translate(swap), k=board.k
    )


def played(board, moves):
    return reduce(ttt.Board.play, moves.split() if isinstance(moves, str) else moves, board)


def random_position(start, marks, rng):
    """A random game after `marks` moves, or as near as it gets without ending."""
    board = start
    for _ in range(marks):
        children = [child for child in map(board.play, board.legal_moves) if not child.is_over]
        board = rng.choice(children or [board])
    return board


class Done(NamedTuple):
    returncode: int
    stdout: str
    stderr: str


def _bytes(text):
    return text.encode() if isinstance(text, str) else text


def _done(status, *outputs):
    done = Done(status, *(output.decode().replace("\r\n", "\n") for output in outputs))
    assert "Traceback" not in done.stderr
    return done


@contextmanager
def _redirected(name, descriptor, file):
    """The descriptor goes to `file` too, so that what a bot's process prints is caught."""
    saved = os.dup(descriptor)
    os.dup2(file.fileno(), descriptor)
    try:
        with (
            open(descriptor, "w", buffering=1, encoding="utf-8", closefd=False) as stream,
            patch.object(sys, name, stream),
        ):
            yield
    finally:
        os.dup2(saved, descriptor)
        os.close(saved)


def tictactoe(*arguments, stdin="", **environment):
    """Runs the command in this process."""
    typed = io.TextIOWrapper(io.BufferedReader(io.BytesIO(_bytes(stdin))), "utf-8")
    with TemporaryFile() as out, TemporaryFile() as err:
        with (
            patch.dict(os.environ, environment) if environment else nullcontext(),
            patch.object(sys, "stdin", typed),
            _redirected("stdout", 1, out),
            _redirected("stderr", 2, err),
        ):
            try:
                status = main([str(argument) for argument in arguments])
            except SystemExit as leaving:
                status = leaving.code
        out.seek(0)
        err.seek(0)
        return _done(status, out.read(), err.read())


def script(*arguments, stdin="", **environment):
    """Runs the installed script, for a test whose subject is the process or its pipes."""
    done = subprocess.run(
        [SCRIPT, *map(str, arguments)],
        input=_bytes(stdin),
        capture_output=True,
        env={**os.environ, "PYTHONIOENCODING": "utf-8", **environment},
        timeout=120,
    )
    return _done(done.returncode, done.stdout, done.stderr)


def assert_refused(done, cause):
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.count("\n") == 1
    assert cause in done.stderr


def python(code):
    """What `code` prints in a new process."""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def python_with_kib(code):
    """The same, where `kib("VmRSS")` reads a figure of the process's memory."""
    kib = 'lambda field: int(open("/proc/self/status").read().split(field + ":")[1].split()[0])'
    return python(f"kib = {kib}\n{dedent(code)}")


def terminal(*arguments, **environment):
    """The installed script in a real pseudo-terminal."""
    import pexpect

    inherited = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
    environment = {**inherited, "TERM": "xterm", "PYTHONIOENCODING": "utf-8", **environment}
    return pexpect.spawn(SCRIPT, list(arguments), env=environment, encoding="utf-8", timeout=60)


def textbook_bot(board):
    row, column = TEXTBOOK["choose"](board.to_rows())
    return 3 * row + column


def drawn_out(side, free):
    """A game that has filled all but the top row's first `free` cells, and has no line over two."""
    marks = ["XO"[(column // 2 + row) % 2] for row in range(side) for column in range(side)]
    return "." * free + "".join(marks[free:])


def sampled(name, step):
    return [
        (ttt.Board(row["board"], k=int(row["k"])), int(row["value"])) for row in cases(name)[::step]
    ]


def crowded(free, seed):
    """A 9x9 game with no winner, whose live cells fit the small prover."""
    rng, board = random.Random(seed), ttt.Board.empty(9, k=5)
    while len(board.legal_moves) > free:
        children = (board.play(move) for move in rng.sample(board.legal_moves, free))
        quiet = (c for c in children if not any(c.play(m).winner for m in c.legal_moves))
        board = next(quiet, ttt.Board.empty(9, k=5))
    return board


def first_free(board):
    return board.legal_moves[0]


def last_free(board):
    return board.legal_moves[-1]


def public_objects(modules):
    """Each public name of the modules and of their classes, with its value."""
    for module in modules:
        for name in module.__all__:
            path, value = f"{module.__name__}.{name}", getattr(module, name)
            yield path, value
            if inspect.isclass(value):
                ours = [
                    base for base in value.__mro__ if base.__module__.startswith("tictactoe_rs")
                ]
                for member in sorted(
                    {name for base in ours for name in vars(base) if name[0] != "_"}
                ):
                    yield f"{path}.{member}", getattr(value, member)


def wait_for(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)
