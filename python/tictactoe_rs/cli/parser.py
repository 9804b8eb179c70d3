"""The command line: the top-level options, and each command's parser."""

import re
from argparse import SUPPRESS, ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Sequence
from importlib import import_module
from typing import Any, NoReturn

from .._native import __version__
from .output import InputError, can_fill_screen

_COMMANDS = {
    "play": "play one game, with no questions first",
    "study": "explore a game or a position, while the engine runs",
    "review": "find the mistakes in a saved game",
    "puzzle": "solve puzzles, new or from your own games",
    "best": "print the best move",
    "analyze": "show what every move leads to",
    "solve": "prove who wins",
    "verify": "check a proof",
    "search": "find a strong move on any board",
    "forced-win": "find a win by fours (VCF) or by threats (VCT)",
    "match": "play two bots against each other",
    "audit": "find out whether a bot can ever lose",
    "gauge": "judge a bot on a larger board, by a sample of games",
    "grade": "grade a file of moves",
}

# Begins with a dash, is no number, and has no letters but those of marks and blanks.
_DASHED_BOARD = re.compile(
    r"-(?![\d.]*(e\d+)?$)[^acdf-np-wyz=]{3,}(\s(turn|k)=.*)?", re.IGNORECASE | re.DOTALL
)


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        if re.match(r"unrecognized arguments: \S( |$)", message):
            message += "; put a board that has spaces in quotes"
        raise InputError(f"{message} (see {self.prog} --help)")

    def _parse_optional(self, word: str) -> Any:
        """None means a value. argparse has no public way to say that `-X-O-----` is no option."""
        return None if _DASHED_BOARD.fullmatch(word) else super()._parse_optional(word)


def _run_menu(arguments: Namespace) -> int:
    """Each game is loaded only if it is played, and Textual with it."""
    from .._game.moves import Numbering
    from .game import preferences

    numbering = Numbering(numpad=arguments.numpad, club=preferences.is_club(arguments))
    if can_fill_screen() and not arguments.plain:
        from .game import app

        return app.run(numbering)
    from .game import menu

    menu.run(numbering)
    return 0


def parse(argv: Sequence[str]) -> Namespace:
    """The arguments, with the function to call on them as `.run`."""
    if argv and argv[0] == "help":
        argv = [*argv[1:2], "--help"]
    if argv and argv[0].partition("=")[0] in ("--x", "--o", "--first", "--size", "--seed"):
        raise InputError(f"{argv[0]} belongs after a command, as in: tictactoe play {argv[0]} ...")
    parser = _Parser(
        prog="tictactoe",
        description="Play tic-tac-toe, or ask an exact engine about it.\n"
        "With no command, it asks who plays and starts a game.",
        epilog="example:\n  tictactoe best XX.OO....",
        formatter_class=RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"tictactoe {__version__}")
    parser.add_argument("--numpad", action="store_true", help="in the game, put 7 at the top left")
    parser.add_argument("--plain", action="store_true", help="play line by line, not full screen")
    parser.add_argument(
        "--look", choices=["classic", "club"], default=SUPPRESS, help="club has numbered stones"
    )
    parser.set_defaults(run=_run_menu)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name, summary in _COMMANDS.items():
        command = commands.add_parser(
            name, help=summary, formatter_class=RawDescriptionHelpFormatter, allow_abbrev=False
        )
        # Only the command in use is loaded, which keeps `best` quick to start.
        if name in argv:
            module = import_module(f".commands.{name.replace('-', '_')}", __package__)
            command.description, command.epilog = module.__doc__, f"example:\n  {module.EXAMPLE}"
            module.configure(command)
            command.set_defaults(run=module.run)
    return parser.parse_args(argv)
