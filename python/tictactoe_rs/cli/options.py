"""The options that several commands share."""

import math
import re
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace

from .._native import Board
from .output import InputError, quoted
from .text import decoded

# Longer than any board, so that input without end is refused and not held in memory.
LONGEST_BOARD = 8192
BOARD_HELP = "such as XX.OO.... or X../.O./..."
SPEC_HELP = (
    "random, easy, medium, rules, perfect, tricky, timed, file.py:function or module:function"
)


def seconds(text: str) -> float:
    try:
        if not math.isnan(limit := float(text)) and limit >= 0:
            return limit
    except ValueError:
        pass
    raise ArgumentTypeError(f"{quoted(text)} is not a number of seconds, 0 or more")


def count(text: str) -> int:
    if re.fullmatch(r"\d{1,18}", text) and int(text):
        return int(text)
    raise ArgumentTypeError(f"{quoted(text)} is not a whole number, 1 or more")


def _size(text: str) -> tuple[int, int]:
    if match := re.fullmatch(r"\s*(\d{1,9})\s*(?:[xX×]\s*(\d{1,9})\s*)?", text):
        return int(match[1]), int(match[2] or match[1])
    raise ArgumentTypeError(f"{quoted(text)} is not a size; write width x height, such as 5x4")


def add_side(parser: ArgumentParser, flag: str, help: str) -> None:
    parser.add_argument(flag, type=str.upper, choices=["X", "O"], help=help)


def add_k(parser: ArgumentParser) -> None:
    parser.add_argument(
        "-k", type=count, help="how many in a row win (default: the shorter side, at most 5)"
    )


def add_size(parser: ArgumentParser) -> None:
    parser.add_argument("--size", type=_size, metavar="WxH", help="an empty board of this size")


def add_zero_based(parser: ArgumentParser) -> None:
    parser.add_argument("--zero-based", action="store_true", help="count cells from 0, not 1")


def add_reading(parser: ArgumentParser) -> None:
    """The options for any command that is given boards."""
    add_side(parser, "--turn", "the side to move, where either could be")
    add_k(parser)
    add_zero_based(parser)


def add_time_limit(parser: ArgumentParser, help: str, default: float | None = None) -> None:
    parser.add_argument("--time-limit", type=seconds, default=default, metavar="S", help=help)


def add_proof_limit(parser: ArgumentParser) -> None:
    add_time_limit(parser, "give up after this many seconds, with exit status 3")


def add_json(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def add_board_as(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--board-as",
        choices=["board", "string", "list", "rows"],
        default="board",
        help="the form in which your own bot is given the position (default: board)",
    )


def add_game(parser: ArgumentParser) -> None:
    """The options for any command in which bots play."""
    add_size(parser)
    add_k(parser)
    parser.add_argument("--seed", type=int, metavar="N", help="repeat the bots' random choices")
    add_time_limit(parser, "seconds that a timed search may think (default: 1)", 1.0)
    add_board_as(parser)


def first_cell(arguments: Namespace) -> int:
    return 0 if arguments.zero_based else 1


def empty_board(arguments: Namespace, turn: str | None = None) -> Board:
    width, height = arguments.size or (3, 3)
    return Board.empty(width, height, k=arguments.k, turn=turn or "X")


def given_board(text: str, arguments: Namespace) -> Board:
    if text == "-":
        text = decoded(sys.stdin.buffer).read(LONGEST_BOARD)
    return Board(text, turn=arguments.turn, k=arguments.k)


def given_or_empty_board(text: str | None, arguments: Namespace) -> Board:
    if text is None:
        return empty_board(arguments, arguments.turn)
    board = given_board(text, arguments)
    if arguments.size not in (None, (board.width, board.height)):
        raise InputError(f"the board is {board.width}x{board.height}, which conflicts with --size")
    return board
