"""Print the best move: the fastest win, a draw, or the slowest loss."""

import sys
from argparse import ArgumentParser, Namespace

from ..._native import BoardError, GameOverError, best_move
from .. import options
from ..output import InputError
from ..text import decoded

EXAMPLE = "tictactoe best XX.OO...."


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "board", metavar="BOARD", help=f"{options.BOARD_HELP}; or - to read one a line"
    )
    options.add_reading(parser)
    options.add_proof_limit(parser)


def run(arguments: Namespace) -> None:
    def answer(text: str) -> None:
        move = best_move(text, turn=arguments.turn, k=arguments.k, time_limit=arguments.time_limit)
        print(move + options.first_cell(arguments), flush=True)

    if arguments.board != "-":
        return answer(arguments.board)
    lines = decoded(sys.stdin.buffer)
    for number, line in enumerate(iter(lambda: lines.readline(options.LONGEST_BOARD), ""), 1):
        try:
            # Nine spaces are an empty board, and fewer are a blank line.
            if line.strip() or line.count(" ") >= 9:
                answer(line)
        except (BoardError, GameOverError) as error:
            # Going on would put every later answer beside the wrong board.
            raise InputError(f"line {number}: {error}") from None
