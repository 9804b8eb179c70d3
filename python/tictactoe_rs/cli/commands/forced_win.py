"""Find a win in which every move is a threat. Exit status 3 means that time ran out."""

from argparse import ArgumentParser, Namespace

from ..._game.moves import Numbering
from ..._native import forced_win
from .. import options
from ..output import print_json

EXAMPLE = 'tictactoe forced-win --size 15x15 --moves "h8 a1 i8 o1 g9 a15 g10 o15" --by threats'


def configure(parser: ArgumentParser) -> None:
    options.add_position(parser)
    parser.add_argument(
        "--by",
        type=str.lower,
        choices=["fours", "threats"],
        default="fours",
        help="fours (VCF, the default) threaten to win at once; threats (VCT) also in two moves",
    )
    options.add_time_limit(parser, "give up after this many seconds (default: 5)", 5.0)
    options.add_json(parser)


def run(arguments: Namespace) -> None:
    board, by = options.given_board(arguments), arguments.by
    numbering = Numbering(options.first_cell(arguments))
    line = forced_win(board, by, time_limit=arguments.time_limit)
    if arguments.json:
        cells = line and [numbering.number(cell) for cell in line]
        print_json({"board": board.notation, "turn": board.turn, "by": by, "line": cells})
    elif line:
        print(f"{board.turn} wins by {by}:", *(numbering.name(cell, board) for cell in line))
    elif board.rule == "misere":
        print(f"{board.turn} has no win by {by}: misere has no threats. Try `tictactoe solve`.")
    else:
        further = " --by threats looks further." if by == "fours" else ""
        print(f"{board.turn} has no win by {by}.{further}")
