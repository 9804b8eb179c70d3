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


def ensure_covered(board: Board, side: str | None, proof: "Proof | None" = None) -> None:
    """Raises BoardError unless the proof is of this board's game, and `side` is its winner.

    None stands for the bundled proof, which takes a while to load.
    """
    covered, given = _size(proof.board if proof else Board.empty(15)), _size(board)
    if given != covered:
        raise bad_board("size", f"Proven plays {covered} only, not {given}")
    if side != board.first:
        raise bad_board(
            "turn", f"Proven plays only the side that starts, which is {board.first} here"
        )


def _size(board: Board) -> str:
    return f"{board.width}x{board.height} with k={board.k}"
