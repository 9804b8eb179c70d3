"""Running `fake_engine.py`, and seeing that it has gone."""

import shlex
import subprocess
import sys
from pathlib import Path

import psutil

from helpers import wait_for


def fake(quirk):
    return [sys.executable, "-S", str(Path(__file__).parent / "players/fake_engine.py"), quirk]


def fake_spec(quirk):
    """The same as a bot's name, quoted as a user of this system would."""
    join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    return f"pbrain:{join(fake(quirk))}"


def is_running(pid):
    try:
        return psutil.Process(int(pid)).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def assert_no_engine_is_left():
    pids = Path("pids.txt").read_text().split()
    assert pids
    wait_for(lambda: not any(map(is_running, pids)))
