"""`pbrain-tictactoe`: the timed player as an engine for Gomocup managers, such as Piskvork."""

from argparse import ArgumentParser
from collections.abc import Sequence
from functools import partial

from .._native import MOST_THREADS, __version__
from .._players.gomocup.brain import Brain
from .._players.gomocup.commands import Commands
from . import guarded, options


def main(argv: Sequence[str] | None = None) -> int:
    """Answers commands on standard input until END, and returns the exit status."""
    return guarded(lambda: _serve(argv))


def _serve(argv: Sequence[str] | None) -> None:
    parser = ArgumentParser(
        prog="pbrain-tictactoe",
        description="Plays gomoku, renju and caro by the Gomocup protocol, on standard input.",
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    parser.add_argument(
        "--threads", type=options.count, default=1, metavar="N", help="to search on (default: 1)"
    )
    threads = parser.parse_args(argv).threads
    if threads > MOST_THREADS:
        parser.error(f"--threads is at most {MOST_THREADS}")
    commands = Commands()
    say = partial(print, flush=True)
    for answer in Brain(threads, commands, say).answers(iter(commands)):
        if commands.has_ended:
            return
        say(answer)
