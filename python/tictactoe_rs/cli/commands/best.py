"""Print the best move: the fastest win, a draw, or the slowest loss."""

import sys
from argparse import ArgumentParser, Namespace
from contextlib import nullcontext

from ..._io import InputError, decoded
from ..._native import Board, BoardError, GameOverError, _is_classic, best_move
from .. import options
from ..output import estimate_offered

EXAMPLE = "tictactoe best XX.OO...."


def configure(parser: ArgumentParser) -> None:
    options.add_position(parser, f"{options.BOARD_HELP}; or - to read one a line")
    options.add_proof_limit(parser)


def run(arguments: Namespace) -> None:
    def answer(board: Board) -> None:
        # Ordinary 3x3 is a look-up, and a timer for each line of input would take far longer.
        with nullcontext() if _is_classic(board) else estimate_offered():
            move = best_move(board, time_limit=arguments.time_limit)
        print(move + options.first_cell(arguments), flush=True)

    if arguments.board != "-":
        return answer(options.given_board(arguments))
    lines = decoded(sys.stdin.buffer)
    for number, line in enumerate(iter(lambda: lines.readline(options.LONGEST_BOARD), ""), 1):
        try:
            # Nine spaces are an empty board, and fewer are a blank line.
            if line.strip() or line.count(" ") >= 9:
                answer(options.read_board(line, arguments))
        except (BoardError, GameOverError, InputError) as error:
            # Going on would put every later answer beside the wrong board.
            raise InputError(f"line {number}: {error}") from None
