"""Files of openings: one a line, as cell names such as `h8i9` or as cell numbers."""

import os
from pathlib import Path
from typing import NamedTuple

from .._game.moves import OFF_BOARD, Numbering
from .._io import InputError, decoded, quoted
from .._native import Board, _foul, _move_form, _split_moves

_LONGEST_LINE = 10_000


class Openings(NamedTuple):
    """The cells of each opening, and whether any were written as numbers."""

    moves: list[tuple[int, ...]]
    has_numbers: bool


def read_openings(path: str | os.PathLike[str], start: Board, first_cell: int = 0) -> Openings:
    """Skips blank lines and whatever follows a `#`. Raises InputError, naming the line."""
    openings, has_numbers = [], False
    with Path(path).open("rb") as file:
        text = decoded(file)
        for number, line in enumerate(iter(lambda: text.readline(_LONGEST_LINE), ""), 1):
            try:
                if len(line) == _LONGEST_LINE:
                    raise InputError("it is too long for an opening")
                if words := _words(line.partition("#")[0].strip()):
                    openings.append(_cells(words, start, Numbering(first_cell)))
                    has_numbers |= words[0].isdigit()
            except InputError as error:
                raise InputError(f"{path}, line {number}: {error}") from None
    if not openings:
        raise InputError(f"{path} holds no opening")
    return Openings(openings, has_numbers)


def _words(line: str) -> list[str]:
    words = _split_moves(line)
    forms = set(map(_move_form, words))
    # Numbers take no commas, since `7,7` could be two cells, or a row and a column either way.
    if forms <= {"name"} or (forms == {"number"} and all(map(str.isdigit, line.split()))):
        return words
    raise InputError(
        f"{quoted(line)} is no opening; write cell names as in h8i9, "
        "or cell numbers with only spaces between them"
    )


def _cells(words: list[str], board: Board, numbering: Numbering) -> tuple[int, ...]:
    cells = []
    for word in words:
        cell = numbering.read(word, board)
        if cell is None or cell == OFF_BOARD:
            first, last = numbering.first_cell, len(board) - 1
            span = (
                f"{first} to {last + first}" if word.isdigit() else f"a1 to {board.cell_name(last)}"
            )
            raise InputError(
                f"{quoted(word)} is off the {board.width}x{board.height} board, "
                f"whose cells run from {span}"
            )
        if board[cell]:
            raise InputError(f"{word} is played twice")
        if foul := _foul(board, cell):
            raise InputError(f"{word} is a foul ({foul})")
        board = board.play(cell)
        if board.is_over:
            raise InputError(f"{word} ends the game")
        cells.append(cell)
    return tuple(cells)
