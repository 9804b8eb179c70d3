"""What a move does on the board. Nothing here searches, so nothing here is an estimate."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from .._native import Board, _Effect, _foul, _wins
from .moves import Numbering, is_3x3
from .records.record import Move
from .sides import other

_AS_STORED = Numbering()


@dataclass(frozen=True)
class Explanation:
    """What a move does: its `kind`, the `cells` that make the point, and a sentence as `text`.

    >>> explanation = ttt.explain("XX./.O./...", "c1")
    >>> explanation.kind, explanation.text
    ('block', 'c1 blocks the top row.')
    """

    __module__ = "tictactoe_rs"

    kind: Literal["win", "loss", "block", "fork", "block_fork", "threat", "quiet"]
    cells: tuple[int, ...]
    text: str

    def to_dict(self) -> dict[str, Any]:
        """The fields, as plain JSON types.

        >>> ttt.explain("XX./OO./...", "c1").to_dict()
        {'kind': 'win', 'cells': [0, 1, 2], 'text': 'c1 wins.'}
        """
        return {"kind": self.kind, "cells": list(self.cells), "text": self.text}

    def __str__(self) -> str:
        return self.text


def explain(
    board: Board | str,
    move: Move,
    *,
    turn: str | None = None,
    k: int | None = None,
    rule: str | None = None,
) -> Explanation:
    """An Explanation of what `move` does, whether or not it is good.

    It makes no search, so it is quick on any board. Its `kind` is the first that holds of "win",
    "block", "fork", "block_fork", "threat" and "quiet". In misère a move that completes a line is
    a "loss", and any other is "quiet". Raises IllegalMoveError, or GameOverError in a finished
    game.

    >>> print(ttt.explain("XX./OO./...", "c2"))
    c2 blocks the middle row, but misses the win at c1.
    """
    board = Board(board, turn=turn, k=k, rule=rule)
    board.play(move)  # Its error names the move as it was given.
    cell = board.cell(move)
    effect = _Effect(board, cell)
    text = f"{board.cell_name(cell)} {phrase_of(board, cell) or 'is a quiet move'}"
    text += faults_of(board, cell, board.cell_name)
    return Explanation(effect.kind, effect.cells, f"{text}.")


def phrase_of(board: Board, cell: int, numbering: Numbering = _AS_STORED) -> str:
    """Follows the name of the move, however that is written. Empty if there is nothing to say."""
    effect = _Effect(board, cell)
    line = _line_name(board, cell, effect.along, numbering)
    return {
        "win": "wins",
        "loss": "completes a line, and loses",
        "block": f"blocks {line}{' and makes two threats' * effect.forks}",
        "fork": "makes two threats",
        "block_fork": f"stops {other(board.turn)} making two threats there",
        "threat": f"threatens to complete {line}{_foul_to_block(board, cell, effect)}",
        "quiet": "prepares two threats at once" if effect.cells else "",
    }[effect.kind]


def _foul_to_block(board: Board, cell: int, effect: _Effect) -> str:
    foul = effect.kind == "threat" and _foul(board.play(cell), effect.cells[0])
    return f", where X's block would be a foul ({foul})" if foul else ""


def faults_of(board: Board, cell: int, name: Callable[[int], str]) -> str:
    """Follows the phrase, if the move misses a win in one or allows one."""
    after, faults = board.play(cell), []
    if (wins := _wins(board)) and cell not in wins:
        faults.append(f"misses the win at {name(wins[0])}")
    if losses := _wins(after):
        faults.append(f"{after.turn} can win at {name(losses[0])}")
    return f", but {', and '.join(faults)}" if faults else ""


def _line_name(board: Board, cell: int, along: tuple[int, int] | None, numbering: Numbering) -> str:
    row, column = divmod(cell, board.width)
    if along == (1, 0):
        names = ["top", "middle", "bottom"]
        return f"the {names[row]} row" if is_3x3(board) else f"row {numbering.row(row, board)}"
    if along == (0, 1):
        names, letter = ["left", "middle", "right"], board.cell_name(cell)[0]
        return f"the {names[column]} column" if is_3x3(board) else f"column {letter}"
    return "the diagonal"
