"""The two sides, and how a game can end for them."""

from typing import Literal, TypeAlias

from .._native import Board

Side: TypeAlias = Literal["X", "O"]
Result: TypeAlias = Literal["X", "O", "draw"]


def other(side: str) -> Side:
    return "O" if side == "X" else "X"


def result_of(board: Board) -> Result | None:
    return (board.winner or "draw") if board.is_over else None
