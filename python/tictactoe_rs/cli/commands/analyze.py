"""Show each free cell as a win, a draw or a loss, and in how many moves."""

from argparse import ArgumentParser, Namespace

from ..._game.moves import Numbering
from ..._native import Board, MoveScore, analyze, solve
from .. import options
from ..output import estimate_offered, print_json
from .solve import verdict

EXAMPLE = "tictactoe analyze XO......."

_OUTCOMES = {1: ("win", "green"), 0: ("draw", "yellow"), -1: ("loss", "magenta")}


def configure(parser: ArgumentParser) -> None:
    options.add_position(parser)
    options.add_proof_limit(parser)
    options.add_json(parser)


def run(arguments: Namespace) -> None:
    board = options.given_board(arguments)
    numbering = Numbering(options.first_cell(arguments))
    with estimate_offered():
        moves = analyze(board, time_limit=arguments.time_limit)
    value = max(move.value for move in moves) if moves else solve(board)
    top = max((move.score for move in moves), default=None)
    best = [numbering.number(move.move) for move in moves if move.score == top]
    if not arguments.json:
        return _show(board, moves, value, best, numbering)
    print_json(
        {
            "board": board.notation,
            "turn": board.turn,
            "winner": board.winner,
            "value": value,
            "best": best,
            "moves": [move.to_dict() | {"move": numbering.number(move.move)} for move in moves],
        }
    )


def _show(
    board: Board, moves: tuple[MoveScore, ...], value: int, best: list[int], numbering: Numbering
) -> None:
    from rich.text import Text

    from ..draw import show, show_board

    def note(move: MoveScore) -> Text:
        word, colour = _OUTCOMES[move.value]
        if board.width > 5:
            return Text.assemble((f"{word} {move.plies or ''}".strip(), colour))
        distance = f" in {move.plies}" if move.plies else ""
        return Text.assemble(
            (f" {numbering.number(move.move)}: ", "dim"), (f"{word}{distance} ", colour)
        )

    show_board(board, numbering, labels={move.move: note(move) for move in moves})
    show(verdict(board, value), f" Best: {', '.join(map(str, best))}." if best else "")
    if any(move.plies for move in moves):
        show(("Distances count the moves of both sides, this one included.", "dim"))
