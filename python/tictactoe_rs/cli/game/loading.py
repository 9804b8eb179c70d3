"""The saved game that a command line names."""

import sys
from argparse import ArgumentParser, Namespace

from ..._game.game import Game
from ..._game.records import Wanted
from .. import options


def add_loading(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--game",
        type=options.count,
        metavar="N",
        help="which of several games: from 1, or its RIF id",
    )
    parser.add_argument(
        "--until", type=options.count, metavar="N", help="load only the first N moves"
    )


def loaded(path: str, arguments: Namespace) -> Game:
    """`-` is standard input. A move string needs --size; other records must agree with it."""
    is_stated = arguments.size or arguments.k or arguments.first
    start = options.empty_board(arguments, arguments.first) if is_stated else None
    wanted = Wanted(start, arguments.game, arguments.until, arguments.rule)
    if path == "-":
        return Game._read(sys.stdin.buffer, None, wanted)
    return Game.load(path, **wanted._asdict())
