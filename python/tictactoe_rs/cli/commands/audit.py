"""Try a bot on every position, and against every opponent on both sides.

Exit status: 0 unbeatable, 1 can lose, 3 not proven, 2 bad input.
"""

from argparse import ArgumentParser, Namespace

from ..._audit import audit
from .. import options
from ..output import (
    CAN_LOSE,
    UNPROVEN,
    InputError,
    harmless,
    print_json,
    prints_diverted,
    progress,
    tell,
)
from ..players import load_bot

EXAMPLE = "tictactoe audit tictactoe.py:minimax --board-as rows"


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("spec", metavar="SPEC", help=options.SPEC_HELP)
    options.add_board_as(parser)
    parser.add_argument(
        "--start", metavar="BOARD", help="the position to start from (default: empty)"
    )
    options.add_size(parser)
    options.add_reading(parser)
    parser.add_argument(
        "--max-positions",
        type=options.count,
        default=1_000_000,
        metavar="N",
        help="refuse a larger audit (default: 1000000)",
    )
    options.add_json(parser)


def run(arguments: Namespace) -> int:
    start = options.given_or_empty_board(arguments.start, arguments)
    with prints_diverted():
        bot = load_bot(arguments.spec, start, arguments.board_as)
        with progress("Auditing", "positions") as update:
            try:
                report = audit(
                    bot, start=start, max_positions=arguments.max_positions, progress=update
                )
            except ValueError as error:
                raise InputError(str(error).replace("max_positions", "--max-positions")) from None
    if len(report.errors) == report.positions and arguments.board_as == "board":
        tell("The bot failed in every position. If it expects text or lists, give --board-as.")
    first_cell = options.first_cell(arguments)
    if arguments.json:
        print_json(report.to_dict(first_cell=first_cell))
    else:
        print("\n".join(map(harmless, report.summary(first_cell=first_cell).split("\n"))))
    return {True: 0, False: CAN_LOSE, None: UNPROVEN}[report.unbeatable]
