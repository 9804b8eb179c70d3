"""Running `tictactoe grade` on some text or bytes."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

from helpers import tictactoe

VERDICTS = ("best", "slow", "mistake", "illegal", "unreadable")


def grade(data, *options):
    with TemporaryDirectory() as folder:
        path = Path(folder, "moves")
        path.write_bytes(data.encode() if isinstance(data, str) else data)
        return tictactoe("grade", path, *options)


def counts(data, *options):
    """The JSON, without the rates of random play."""
    done = grade(data, "--json", *options)
    assert done.returncode == 0, done.stderr
    return json.loads(
        done.stdout, object_hook=lambda each: {k: v for k, v in each.items() if k != "random"}
    )


def verdicts(data, *options):
    """The counts that are not 0."""
    result = counts(data, *options)
    return {verdict: result[verdict] for verdict in VERDICTS if result[verdict]}
