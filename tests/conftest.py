import os
import signal
import time
from uuid import uuid4

import pytest
from hypothesis import settings

import tictactoe_rs as ttt
from tictactoe_rs._players.process import Process

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")
# A shell's background job ignores Ctrl-C, and so would the commands that it starts.
signal.signal(signal.SIGINT, signal.default_int_handler)
# The tests fill the cores already, and NumPy's threads would spin while they wait for one.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")


@pytest.fixture(scope="session")
def unfinished():
    return [board for board in ttt.positions() if not board.is_over]


@pytest.fixture
def in_tmp(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture(autouse=True)
def own_state_folder(tmp_path_factory, monkeypatch):
    """No test may read or replace the user's unfinished game. The folder is made when needed."""
    monkeypatch.setenv("TICTACTOE_STATE_DIR", str(tmp_path_factory.getbasetemp() / uuid4().hex))


@pytest.fixture
def only_a_hang_times_out(in_tmp, monkeypatch):
    """However busy the machine, a limit ends only a program that has made the file `hanging`."""
    read, sign = Process.read, in_tmp / "hanging"

    def read_patiently(process, deadline, stop=None):
        while True:
            try:
                return read(process, deadline, stop)
            except TimeoutError:
                if sign.exists():
                    sign.unlink()
                    raise
                deadline = time.monotonic() + 0.05

    monkeypatch.setattr(Process, "read", read_patiently)
