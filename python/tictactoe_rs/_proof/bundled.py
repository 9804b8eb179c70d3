"""The proof of five in a row on 15x15 that comes with the package."""

from functools import cache
from typing import TYPE_CHECKING

from .._errors import bad_board
from .._native import Board

if TYPE_CHECKING:
    from .solver import Proof


@cache
def bundled_proof() -> "Proof":
    from importlib.resources import files

    from .solver import Proof

    return Proof((files(__package__) / "15x15.proof").read_bytes())


def ensure_covered(board: Board, side: str | None) -> None:
    """Raises BoardError unless the proof is of this board's game, and `side` is its winner."""
    if (board.width, board.height, board.k) != (15, 15, 5):
        size = f"{board.width}x{board.height} with k={board.k}"
        raise bad_board("size", f"Proven plays 15x15 with k=5 only, not {size}")
    if side != board.first:
        raise bad_board(
            "turn", f"Proven plays only the side that starts, which is {board.first} here"
        )
