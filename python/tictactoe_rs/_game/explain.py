"""What a move does on the board. Nothing here searches, so nothing here is an estimate."""

from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache
from string import ascii_lowercase
from typing import Any, Literal, NamedTuple, TypeAlias

from .._native import Board, _lines, _winning_cells
from .moves import is_classic
from .records.record import Move
from .sides import other

Kind: TypeAlias = Literal["win", "block", "fork", "block_fork", "threat", "quiet"]
_Line: TypeAlias = tuple[int, ...]


@dataclass(frozen=True)
class Explanation:
    """What a move does: its `kind`, the `cells` that make the point, and a sentence as `text`."""

    kind: Kind
    cells: tuple[int, ...]
    text: str

    def to_dict(self) -> dict[str, Any]:
        """The fields, as plain JSON types."""
        return {"kind": self.kind, "cells": list(self.cells), "text": self.text}

    def __str__(self) -> str:
        return self.text


class Effect(NamedTuple):
    kind: Kind
    cells: tuple[int, ...]
    # Follows the name of the move, however that is written. Empty if there is nothing to say.
    phrase: str


def explain(board: Board | str, move: Move) -> Explanation:
    """What `move` does, whether or not it is good. It takes no search, on any size.

    The kind is the first that holds of "win", "block", "fork", "block_fork", "threat" and "quiet".
    Raises IllegalMoveError, or GameOverError in a finished game.
    """
    board = Board(board)
    cell = board.cell(move)
    kind, cells, phrase = effect_of(board, cell)
    text = f"{board.cell_name(cell)} {phrase or 'is a quiet move'}"
    if kind != "win":
        opponent = other(board.turn)
        if wins := _winning_cells(board, board.turn):
            text += f", but misses the win at {board.cell_name(wins[0])}"
        elif losses := _winning_cells(board.play(cell), opponent):
            text += f", but {opponent} can win at {board.cell_name(losses[0])}"
    return Explanation(kind, cells, f"{text}.")


def effect_of(board: Board, cell: int) -> Effect:
    after, side, opponent = board.play(cell), board.turn, other(board.turn)
    if after.winner:
        return Effect("win", after.winning_line, "wins")
    forked = _fork(board, cell, side)
    if blocked := _open_lines(board, cell, opponent, lacking=0):
        phrase = f"blocks {_line_name(next(iter(blocked)), board)}"
        cells = tuple(sorted({each for line in blocked for each in line}))
        return Effect("block", cells, f"{phrase} and makes two threats" if forked else phrase)
    if forked:
        return Effect("fork", forked, "makes two threats")
    if prevented := _fork(board, cell, opponent):
        return Effect("block_fork", prevented, f"stops {opponent} making two threats there")
    for line, gaps in _open_lines(board, cell, side, lacking=1).items():
        if gaps[0] not in _winning_cells(board, side):
            return Effect("threat", gaps, f"threatens to complete {_line_name(line, board)}")
    # With three in a row nearly every move prepares a fork, so that is no news.
    if board.k > 3 and (forks := _prepared_forks(board, after, cell)):
        return Effect("quiet", forks, "prepares two threats at once")
    return Effect("quiet", (), "")


def _fork(board: Board, cell: int, side: str) -> tuple[int, ...]:
    """Where `side` could win next, if a mark in `cell` adds to those cells and makes several."""
    before = set(_winning_cells(board, side))
    added = {gap for (gap,) in _open_lines(board, cell, side, lacking=1).values()} - before
    threats = (before | added) - {cell}
    return tuple(sorted(threats)) if added and len(threats) > 1 else ()


def _prepared_forks(board: Board, after: Board, cell: int) -> tuple[int, ...]:
    side = board.turn
    near = {gap for gaps in _open_lines(board, cell, side, lacking=2).values() for gap in gaps}
    return tuple(
        gap for gap in sorted(near) if _fork(after, gap, side) and not _fork(board, gap, side)
    )


def _open_lines(board: Board, cell: int, side: str, *, lacking: int) -> dict[_Line, _Line]:
    """The lines that would lack so many of `side`'s marks with one in `cell`, and their gaps."""
    found = {}
    for line in _lines_through(board.width, board.height, board.k)[cell]:
        gaps = tuple(each for each in line if each != cell and board[each] != side)
        if len(gaps) == lacking and not any(board[gap] for gap in gaps):
            found[line] = gaps
    return found


@lru_cache(maxsize=8)
def _lines_through(width: int, height: int, k: int) -> dict[int, list[_Line]]:
    through = defaultdict(list)
    for line in _lines(Board.empty(width, height, k=k)):
        for cell in line:
            through[cell].append(line)
    return through


def _line_name(line: _Line, board: Board) -> str:
    row, column = divmod(line[0], board.width)
    if line[1] - line[0] == 1:
        return (
            f"the {['top', 'middle', 'bottom'][row]} row" if is_classic(board) else f"row {row + 1}"
        )
    if line[1] - line[0] == board.width:
        return (
            f"the {['left', 'middle', 'right'][column]} column"
            if is_classic(board)
            else f"column {ascii_lowercase[column]}"
        )
    return "the diagonal"
