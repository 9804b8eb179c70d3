"""The examples that train a bot do learn."""

import re
import runpy
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_q_learning_becomes_unbeatable():
    assert "Unbeatable." in subprocess.check_output(
        [sys.executable, ROOT / "examples/q_learning.py"], text=True
    )


def test_the_example_s_share_of_optimal_moves_rises(capsys):
    train = runpy.run_path(ROOT / "examples/self_play.py")["train"]
    # A game that it learns in a second or two.
    train.__globals__.update(SIZE=4, K=3)
    train(rounds=2)
    shares = [float(share) for share in re.findall(r"([\d.]+)% \+/-", capsys.readouterr().out)]
    assert len(shares) == 3
    assert shares[-1] > shares[0] + 15
