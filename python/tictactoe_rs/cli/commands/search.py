"""Find a strong move on any board, within a time limit. It says whether that is proven."""

from argparse import ArgumentParser, Namespace

from ..._game.moves import Numbering, is_3x3
from ..._native import Board, SearchResult, search
from .. import options
from ..output import print_json
from .solve import verdict

EXAMPLE = 'tictactoe search --size 15x15 --moves "h8 i9 i7"'


def configure(parser: ArgumentParser) -> None:
    options.add_position(parser)
    options.add_time_limit(parser, "seconds to think (default: 1, or with --nodes no limit)")
    parser.add_argument(
        "--nodes", type=options.count, metavar="N", help="the most positions to look at"
    )
    parser.add_argument("--threads", type=options.count, default=1, metavar="N", help="default: 1")
    parser.add_argument("--seed", type=int, metavar="N", help="vary the choice among equal moves")
    options.add_json(parser)


def run(arguments: Namespace) -> None:
    board, limit = options.given_board(arguments), arguments.time_limit
    numbering = Numbering(options.first_cell(arguments))
    result = search(
        board,
        time_limit=1.0 if limit is None and arguments.nodes is None else limit,
        nodes=arguments.nodes,
        threads=arguments.threads,
        seed=arguments.seed,
    )
    if not arguments.json:
        return _show(board, result, numbering)
    line = [numbering.number(cell) for cell in result.line]
    fields = result.to_dict() | {"move": line[0], "line": line}
    print_json({"board": board.notation, "turn": board.turn, **fields})


def _show(board: Board, result: SearchResult, numbering: Numbering) -> None:
    move, *_ = line = [numbering.name(cell, board) for cell in result.line]
    print(move if is_3x3(board) else f"{move} (cell {numbering.number(result.move)})")
    if result.value is None:
        print(
            f"{board.turn} to move: an estimate of {result.score:+.2f}, "
            f"from {result.depth} plies and {result.nodes:,} positions."
        )
    else:
        print(verdict(board, result.value))
    if len(line) > 1:
        print("Expected play:", *line)
