"""Running `tictactoe grade` in this process."""

import io
import json
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from subprocess import CompletedProcess
from tempfile import TemporaryDirectory

from tictactoe_rs.cli import main

VERDICTS = ("best", "slow", "mistake", "illegal", "unreadable")


def grade(data, *options):
    printed, messages = io.StringIO(), io.StringIO()
    with TemporaryDirectory() as folder, redirect_stdout(printed), redirect_stderr(messages):
        path = Path(folder, "moves")
        path.write_bytes(data.encode() if isinstance(data, str) else data)
        status = main(["grade", str(path), *map(str, options)])
    return CompletedProcess(options, status, printed.getvalue(), messages.getvalue())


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
