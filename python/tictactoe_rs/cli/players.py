"""What the commands that measure a bot share: its options, its loading, and the report."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from typing import Any

from .._io import harmless
from .._native import Board
from .._players.player import Player, load_players
from . import options
from .output import tell

_HOW_TO_CONVERT = "convert the board in a small function of your own, and name that one"


def form_hint(board_as: str) -> str:
    """For a bot that never gave a legal move."""
    if board_as == "board":
        return "If it expects text or lists, give --board-as."
    empty = "'.'" if board_as == "string" else "None"
    return (
        f"Its cells arrive as 'X', 'O', and {empty} for an empty one. "
        f"If it expects others, {_HOW_TO_CONVERT}."
    )


def check_symbols(arguments: Namespace) -> None:
    """`--symbols` looks as if it were for the bot, and is not."""
    if arguments.symbols is None:
        return
    problem = "--symbols only says how --start is written, and does not change what a bot is given"
    if arguments.start is None:
        tell(f"{problem}; {_HOW_TO_CONVERT}.")
    elif arguments.board_as != "board":
        tell(f"{problem}.")


def add_move_time(parser: ArgumentParser, what: str, default: float | None = None) -> None:
    help = f"seconds after which {what}"
    parser.add_argument(
        "--move-time", type=options.seconds, default=default, metavar="S", help=help
    )


@contextmanager
def loaded(
    specs: list[str], start: Board, arguments: Namespace, **instead: Any
) -> Iterator[list[Player]]:
    given = {
        name: getattr(arguments, name) for name in ("seed", "time_limit", "board_as", "move_time")
    }
    with ExitStack() as stack:
        players = load_players(specs, start, warn=tell, **given | instead)
        yield [stack.enter_context(closing(player)) for player in players]


def print_lines(report: object) -> None:
    """A report quotes the bot, whose words must not drive the terminal."""
    print("\n".join(map(harmless, str(report).split("\n"))))
