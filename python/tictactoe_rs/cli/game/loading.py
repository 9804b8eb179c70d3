"""The saved game that a command line names."""

from argparse import ArgumentParser, Namespace

from ..._game.game import Game
from .. import options


def add_loading(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--game", type=options.count, metavar="N", help="which game, in an SGF file of several"
    )
    parser.add_argument(
        "--until", type=options.count, metavar="N", help="load only the first N moves"
    )


def loaded(path: str, arguments: Namespace) -> Game:
    """A move string needs --size. Any other record must agree with the flags, if any are given."""
    is_stated = arguments.size or arguments.k or arguments.first
    start = options.empty_board(arguments, arguments.first) if is_stated else None
    return Game.load(path, start=start, number=arguments.game, until=arguments.until)
