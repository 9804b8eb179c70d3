"""Play one game. A move is 5, b2 or 2,2; hint, undo, help and quit work too."""

from argparse import SUPPRESS, ArgumentParser, Namespace
from contextlib import suppress

from .. import options
from ..game.prompt import Quit
from ..game.turns import Game
from ..moves import Numbering, is_classic
from ..output import InputError
from ..players import load_players

EXAMPLE = "tictactoe play --x human --o timed --size 7x7 -k 5"


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--x", default="human", metavar="WHO", help=f"human (the default), {options.SPEC_HELP}"
    )
    parser.add_argument(
        "--o", default="medium", metavar="WHO", help="the same choices (default: medium)"
    )
    options.add_side(parser, "--first", "the side that starts (default: X)")
    options.add_game(parser)
    # Suppressed, so that it does not undo a --numpad given before the command.
    parser.add_argument(
        "--numpad", action="store_true", default=SUPPRESS, help="put 7 at the top left"
    )
    options.add_zero_based(parser)


def run(arguments: Namespace) -> None:
    start = options.empty_board(arguments, arguments.first)
    if arguments.numpad and (arguments.zero_based or not is_classic(start)):
        raise InputError("--numpad is for a 3x3 board with cells from 1 to 9")
    specs = {
        side: spec
        for side, spec in [("X", arguments.x), ("O", arguments.o)]
        if spec.lower() != "human"
    }
    players = load_players(
        list(specs.values()),
        start,
        seed=arguments.seed,
        time_limit=arguments.time_limit,
        board_as=arguments.board_as,
    )
    numbering = Numbering(options.first_cell(arguments), arguments.numpad)
    with suppress(Quit):
        Game(start, dict(zip(specs, players, strict=True)), numbering, arguments.time_limit).play()
