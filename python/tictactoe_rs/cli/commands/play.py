"""Play one game. A move is 5, b2 or 2,2; hint, undo, save, help and quit work too."""

from argparse import SUPPRESS, ArgumentParser, Namespace
from contextlib import ExitStack, suppress

from ..._game.game import Game
from ..._game.moves import Numbering, is_3x3
from ..._io import InputError
from ..._players.registry import SPEC_HELP
from .. import options
from ..game import players, preferences
from ..game.line_game import LineGame
from ..game.loading import add_loading, loaded
from ..game.prompt import Quit
from ..game.session import Session
from ..output import can_fill_screen

EXAMPLE = "tictactoe play --size 15x15 --o level4 --save game.sgf"


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--x", metavar="WHO", help=f"human (the default), {SPEC_HELP}")
    parser.add_argument("--o", metavar="WHO", help="the same choices (default: medium)")
    options.add_side(parser, "--first", "the side that starts (default: X)")
    options.add_game(parser)
    options.add_moves(parser)
    parser.add_argument(
        "--opening", choices=["swap2"], help="X places three marks, and O picks a side"
    )
    parser.add_argument(
        "--move-time",
        type=options.seconds,
        metavar="S",
        help="seconds after which your own bot or an engine forfeits",
    )
    parser.add_argument("--load", metavar="FILE", help="go on with a saved game")
    add_loading(parser)
    parser.add_argument(
        "--save", metavar="FILE", help="save after every move, as .json, .sgf or .psq"
    )
    # Suppressed, so that they do not undo the same flags given before the command.
    parser.add_argument(
        "--numpad", action="store_true", default=SUPPRESS, help="put 7 at the top left"
    )
    parser.add_argument(
        "--plain", action="store_true", default=SUPPRESS, help="play line by line, not full screen"
    )
    preferences.add_look(parser)
    options.add_zero_based(parser)


def run(arguments: Namespace) -> int:
    numbering = Numbering(
        options.first_cell(arguments), arguments.numpad, preferences.is_club(arguments)
    )
    game = _game(arguments, numbering)
    specs = players.specs_for(game, arguments.x, arguments.o)
    fills_screen = len(specs) < 2 and can_fill_screen() and not arguments.plain
    bots = players.load_bots(
        specs,
        game.start,
        seed=arguments.seed,
        time_limit=arguments.time_limit,
        board_as=arguments.board_as,
        move_time=arguments.move_time,
        quiet=fills_screen,
    )
    with ExitStack() as stack, suppress(Quit):
        for bot in bots.values():
            stack.callback(bot.close)
        session = Session(
            game, bots, numbering, arguments.time_limit, swap2=bool(arguments.opening)
        )
        if arguments.save is not None:
            session.keep_saving(arguments.save)
        if fills_screen:
            from ..game import app

            status = app.run(numbering, session)
            # On the screen, the next move soon took the message's place.
            for backup in session.saver.backups:
                print(backup)
            return status
        LineGame(session).play()
    return 0


def _game(arguments: Namespace, numbering: Numbering) -> Game:
    if arguments.load is not None:
        game = loaded(arguments.load, arguments)
    elif arguments.game or arguments.until:
        raise InputError("--game or --until chooses what to take from a file, so it needs --load")
    else:
        game = Game(options.empty_board(arguments, arguments.first))
    if arguments.numpad and (arguments.zero_based or not is_3x3(game.start)):
        raise InputError("--numpad is for a 3x3 board with cells from 1 to 9")
    for cell in options.given_moves(game.board, arguments, numbering):
        game.play(cell)
    return game
