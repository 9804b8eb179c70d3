"""Running `fake_engine.py`, and seeing that it has gone."""

import sys
from pathlib import Path

from helpers import wait_for


def fake(quirk):
    return [sys.executable, "-S", str(Path(__file__).parent / "players/fake_engine.py"), quirk]


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().split()[2] != "Z"
    except OSError:
        return False


def assert_no_engine_is_left():
    pids = Path("pids.txt").read_text().split()
    assert pids
    wait_for(lambda: not any(map(is_running, pids)))
