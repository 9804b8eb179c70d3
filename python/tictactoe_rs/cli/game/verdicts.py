"""A review's verdicts in words, for the screen and for `tictactoe review`."""

from ..._game.explain import phrase_of
from ..._game.moves import Numbering
from ..._game.review import MoveReview
from ..._native import Board

SIGNS = {"best": "", "slow": "?!", "mistake": "?"}


def fault(review: MoveReview) -> str:
    what = "a mistake" if review.verdict == "mistake" else "slow"
    return what if review.proven else f"{what} (an estimate)"


def better_was(board: Board, move: int, numbering: Numbering) -> str:
    phrase = phrase_of(board, move)
    return f"Better was {numbering.name(move, board)}{f', which {phrase}' if phrase else ''}."
