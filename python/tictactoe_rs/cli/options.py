"""The options that several commands share."""

import math
import re
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace

from .._game.moves import OFF_BOARD, Numbering
from .._io import InputError, decoded, quoted
from .._native import RULES, Board, BoardError, IllegalMoveError, _foul, _split_moves

# Longer than any board, so that input without end is refused and not held in memory.
LONGEST_BOARD = 1 << 17
BOARD_HELP = "such as XX.OO.... or X../.O./..."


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


def _symbols(text: str) -> tuple[str, ...]:
    if len(symbols := tuple(text.split(","))) == 3:
        return symbols
    raise ArgumentTypeError(f"{quoted(text)} is not three symbols; write X,O,EMPTY, such as 1,2,0")


def _rule(text: str) -> str:
    try:
        return Board.empty(5, rule=text).rule
    except BoardError as error:
        raise ArgumentTypeError(str(error)) from None


def add_side(parser: ArgumentParser, flag: str, help: str) -> None:
    parser.add_argument(flag, type=str.upper, choices=["X", "O"], help=help)


def add_k(parser: ArgumentParser) -> None:
    """How a game is won: `-k` and `--rule`."""
    parser.add_argument(
        "-k", type=count, help="how many in a row win (default: the shorter side, at most 5)"
    )
    parser.add_argument("--rule", type=_rule, help=f"{', '.join(RULES)} (default: {RULES[0]})")


def add_size(parser: ArgumentParser, help: str = "the board's size, up to 26x26") -> None:
    parser.add_argument("--size", type=_size, metavar="WxH", help=help)


def add_symbols(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--symbols",
        type=_symbols,
        metavar="X,O,EMPTY",
        help="what stands for X, for O and for an empty cell, such as 1,2,0",
    )


def add_moves(parser: ArgumentParser) -> None:
    parser.add_argument("--moves", metavar="MOVES", help='moves to play first, such as "h8 i9"')


def add_position(parser: ArgumentParser, help: str = BOARD_HELP) -> None:
    """A board, and every option that says what it is."""
    parser.add_argument("board", metavar="BOARD", nargs="?", help=help)
    add_size(parser, "the size of BOARD, or without one, an empty board of this size")
    add_reading(parser)


def add_zero_based(parser: ArgumentParser) -> None:
    parser.add_argument("--zero-based", action="store_true", help="count cells from 0, not 1")


def add_reading(parser: ArgumentParser) -> None:
    """The options for any command that is given boards."""
    add_side(parser, "--turn", "the side to move, where either could be")
    add_k(parser)
    add_symbols(parser)
    add_moves(parser)
    add_zero_based(parser)


def add_time_limit(parser: ArgumentParser, help: str, default: float | None = None) -> None:
    parser.add_argument("--time-limit", type=seconds, default=default, metavar="S", help=help)


def add_proof_limit(parser: ArgumentParser) -> None:
    add_time_limit(
        parser, "give up after this many seconds, with exit status 3 (default: 10 past 64 cells)"
    )


def add_json(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def add_board_as(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--board-as",
        choices=["board", "string", "list", "rows"],
        default="board",
        help="the form in which your own bot is given the position (default: board); "
        "an empty cell is '.' in a string, and None in a list or rows",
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
    return Board.empty(width, height, k=arguments.k, rule=arguments.rule, turn=turn or "X")


def given_moves(
    board: Board,
    arguments: Namespace,
    numbering: Numbering | None = None,
    *,
    may_end_in_foul: bool = False,
) -> list[int]:
    """The cells of `--moves`, which must be legal from `board`."""
    numbering = numbering or Numbering(first_cell(arguments))
    text, cells = arguments.moves or "", list[int]()
    if re.fullmatch(r"\s*\d+(,\d+)+\s*", text):
        raise InputError(
            f"--moves {quoted(text)} could be cells, or rows and columns; "
            "put spaces between cells, or brackets round each (row,column)"
        )
    moves = _split_moves(text)
    for number, move in enumerate(moves, 1):
        cell = numbering.read(move, board)
        what = f"--moves: move {number}, {quoted(move)},"
        if cell is None:
            raise InputError(f"{what} is not a move; write h8, a cell's number or (row,column)")
        if cell == OFF_BOARD:
            raise InputError(f"{what} is off the {board.width}x{board.height} board")
        try:
            board = board.play(cell)
        except IllegalMoveError as error:
            if may_end_in_foul and error.kind == "foul" and number == len(moves):
                return [*cells, cell]
            why = {
                "taken": "is on a taken cell",
                "foul": f"is a foul in renju ({_foul(board, cell)})",
            }.get(error.kind or "", "comes after the end of the game")
            raise InputError(f"{what} {why}") from None
        cells.append(cell)
    return cells


def read_board(text: str | None, arguments: Namespace) -> Board:
    """The board that `text` and the options describe, after `--moves`. No text is empty."""
    if text is None:
        board = empty_board(arguments, arguments.turn)
    else:
        board = Board(
            text,
            turn=arguments.turn,
            k=arguments.k,
            rule=arguments.rule,
            size=arguments.size,
            symbols=arguments.symbols,
        )
    for cell in given_moves(board, arguments):
        board = board.play(cell)
    return board


def given_or_empty_board(text: str | None, arguments: Namespace) -> Board:
    """`read_board`, where `-` is standard input."""
    return read_board(
        decoded(sys.stdin.buffer).read(LONGEST_BOARD) if text == "-" else text, arguments
    )


def given_board(arguments: Namespace) -> Board:
    """The position from `add_position`, for a command that must be given one."""
    if (arguments.board, arguments.size, arguments.moves) == (None, None, None):
        raise InputError("give a BOARD, such as XX.OO...., or --size and --moves")
    return given_or_empty_board(arguments.board, arguments)
