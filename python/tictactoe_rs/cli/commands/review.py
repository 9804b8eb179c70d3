"""Go through a saved game, and name each mistake and a better move."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence

from ..._game.game import Game
from ..._game.moves import Numbering
from ..._game.review import MoveReview
from ..._io import harmless
from .. import options
from ..game.loading import add_loading, loaded
from ..game.verdicts import better_was, fault
from ..output import print_json

EXAMPLE = "tictactoe review game.sgf"


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="JSON, SGF, .psq, or moves such as h8 i9")
    add_loading(parser)
    options.add_size(parser)
    options.add_k(parser)
    options.add_side(parser, "--first", "the side that starts a move string (default: X)")
    options.add_time_limit(parser, "seconds for the whole game (default: 5)", 5.0)
    options.add_zero_based(parser)
    options.add_json(parser)


def run(arguments: Namespace) -> None:
    game, numbering = loaded(arguments.file, arguments), Numbering(options.first_cell(arguments))
    reviews = game.review(arguments.time_limit)
    if not arguments.json:
        return _show(game, reviews, numbering)
    print_json(
        {
            "start": game.start.notation,
            "board": game.board.notation,
            "x": game.x,
            "o": game.o,
            "result": game.result,
            "reason": game.reason,
            "moves": [
                {
                    "turn": board.turn,
                    **review.to_dict(),
                    "move": numbering.number(review.move),
                    "better": None if review.better is None else numbering.number(review.better),
                }
                for board, review in zip(game.boards, reviews, strict=False)
            ],
        }
    )


def _show(game: Game, reviews: Sequence[MoveReview], numbering: Numbering) -> None:
    from ..draw import mark, show, show_board

    x, o = (harmless(name or "unnamed") for name in (game.x, game.o))
    show(mark("X"), f": {x}   ", mark("O"), f": {o}   {game.start.k} in a row wins.")
    show_board(game.board, numbering, last=game.moves[-1] if game.moves else None)
    mistakes = {"X": 0, "O": 0}
    for number, (board, review) in enumerate(zip(game.boards, reviews, strict=False), 1):
        mistakes[board.turn] += review.verdict == "mistake"
        if review.better is None:
            verdict = ("best" if review.proven else "no fault found", "dim")
        else:
            style = "bold magenta" if review.verdict == "mistake" else "yellow"
            verdict = (f"{fault(review)}. {better_was(board, review.better, numbering)}", style)
        show(
            f"{number:>3}. ", mark(board.turn), f" {numbering.name(review.move, board):<4}", verdict
        )
    result = {None: "Unfinished", "draw": "Draw"}.get(game.result, f"{game.result} wins")
    how = f" by {harmless(game.reason)}" if game.reason else ""
    show(f"\n{result}{how}. Mistakes: X {mistakes['X']}, O {mistakes['O']}.")
    if estimates := sum(not review.proven for review in reviews):
        show(f"Estimates: {estimates} of {len(reviews)} verdicts. More --time-limit refines them.")
