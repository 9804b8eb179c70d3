"""Judge a bot by a sample of its games, on a board that is too large to audit.

It reports the share of optimal moves, with its error, and any loss found. It proves nothing of
games that it did not play. Exit status: 0 no loss found, 1 can lose, 2 bad input.
"""

from argparse import ArgumentParser, Namespace

from ..._evaluate.gauge import gauge
from ..._players.own_bot.remote import MOVE_TIME
from ..._players.registry import SPEC_HELP
from .. import options
from ..output import CAN_LOSE, print_json, progress, tell
from ..players import add_move_time, check_symbols, form_hint, loaded, print_lines

EXAMPLE = "tictactoe gauge my_bot.py:choose --size 5 -k 4 --games 500"


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("spec", metavar="SPEC", help=SPEC_HELP)
    options.add_board_as(parser)
    parser.add_argument(
        "--start", metavar="BOARD", help="the position to start from (default: empty)"
    )
    options.add_size(parser, "the board's size, up to 26x26 (default: 4x4)")
    options.add_reading(parser)
    parser.add_argument(
        "--games", type=options.count, default=200, metavar="N", help="how many (default: 200)"
    )
    parser.add_argument(
        "--seed", type=int, default=0, metavar="N", help="chooses the sample (default: 0)"
    )
    parser.add_argument(
        "--opponent",
        metavar="SPEC",
        help="who plays until the bot blunders (default: random moves, but it wins and blocks)",
    )
    options.add_time_limit(
        parser, "seconds for each exact answer, and each timed move (default: 0.1)", 0.1
    )
    add_move_time(parser, f"your own bot or an engine forfeits (default: {MOVE_TIME:g})", MOVE_TIME)
    options.add_json(parser)


def run(arguments: Namespace) -> int:
    check_symbols(arguments)
    if arguments.start is None and arguments.size is None:
        arguments.size = (4, 4)
    start = options.given_or_empty_board(arguments.start, arguments)
    specs = [arguments.spec, *filter(None, [arguments.opponent])]
    with loaded(specs, start, arguments) as (a, *others), progress("Playing", "games") as update:
        report = gauge(
            a.bot,
            start=start,
            games=arguments.games,
            seed=arguments.seed,
            opponent=others[0].bot if others else None,
            time_limit=arguments.time_limit,
            progress=update,
        )
    if report.judged == len(report.forfeits) == arguments.games:
        tell(f"{arguments.spec} failed in every game. {form_hint(arguments.board_as)}")
    if arguments.json:
        print_json(report.to_dict(first_cell=options.first_cell(arguments)))
    else:
        print_lines(report)
    return 0 if report.losing_game() is None else CAN_LOSE
