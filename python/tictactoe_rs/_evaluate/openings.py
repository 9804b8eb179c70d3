"""Files of openings: one a line, as cell names such as `h8i9`, cell numbers or offsets."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from .._game.moves import OFF_BOARD, Numbering
from .._io import InputError, decoded, quoted
from .._native import Board, _foul, _move_form, _split_moves

_LONGEST_LINE = 10_000
_NUMBER = r"[-+]?[0-9]{1,9}"
_NUMBERS = re.compile(rf"{_NUMBER}([,;\s]+{_NUMBER})+")
_PISKVORK = re.compile(r"[0-9]+,[0-9]+(, [0-9]+,[0-9]+)+")


class Openings(NamedTuple):
    """The cells of each opening, and whether any were written as numbers."""

    moves: list[tuple[int, ...]]
    has_numbers: bool


def read_openings(path: str | os.PathLike[str], start: Board, first_cell: int = 0) -> Openings:
    """Skips blank lines and whatever follows a `#`. Raises InputError, naming the line."""
    lines = _lines(path)
    has_offsets = any(map(_shows_offsets, lines.values()))
    openings, has_numbers = [], False
    for number, line in lines.items():
        try:
            if has_offsets and _NUMBERS.fullmatch(line) and re.search("[-,;\t]", line):
                words = _names_of_offsets(line, start)
            else:
                words = _words(line)
            openings.append(_cells(words, start, Numbering(first_cell)))
            has_numbers |= any(map(str.isdigit, words))
        except InputError as error:
            raise InputError(f"{path}, line {number}: {error}") from None
    if not (openings := list(filter(None, openings))):
        raise InputError(f"{path} holds no opening")
    return Openings(openings, has_numbers)


def _lines(path: str | os.PathLike[str]) -> dict[int, str]:
    """By number, without comments, or the quotes and padding that a spreadsheet adds."""
    lines = {}
    with Path(path).open("rb") as file:
        text = decoded(file)
        for number, line in enumerate(iter(lambda: text.readline(_LONGEST_LINE), ""), 1):
            if len(line) == _LONGEST_LINE:
                raise InputError(f"{path}, line {number}: it is too long for an opening")
            line = line.partition("#")[0].replace('"', "").replace("\N{MINUS SIGN}", "-")
            if line := line.strip().strip(",;\t "):
                lines[number] = line
    return lines


def _shows_offsets(line: str) -> bool:
    """Without a minus sign, only Piskvork's own spacing tells offsets from cells' numbers."""
    return bool(_PISKVORK.fullmatch(line) or ("-" in line and _NUMBERS.fullmatch(line)))


def _names_of_offsets(line: str, board: Board) -> list[str]:
    numbers = [int(number) for number in re.findall(_NUMBER, line)]
    if len(numbers) % 2:
        raise InputError(f"offsets come in pairs, but {quoted(line)} has {len(numbers)} numbers")
    names = []
    for right, down in zip(numbers[::2], numbers[1::2], strict=True):
        row, column = board.height // 2 + down, board.width // 2 + right
        if not (0 <= row < board.height and 0 <= column < board.width):
            raise InputError(
                f"{right},{down}, as an offset from the centre, "
                f"is off the {board.width}x{board.height} board"
            )
        names.append(board.cell_name(row * board.width + column))
    return names


def _words(line: str) -> list[str]:
    words = _split_moves(line)
    forms = set(map(_move_form, words))
    # Numbers take no commas, since `7,7` could be two cells, or a row and a column either way.
    if forms <= {"name"} or (forms == {"number"} and all(map(str.isdigit, line.split()))):
        return words
    raise InputError(
        f"{quoted(line)} is no opening; write cell names as in h8i9, "
        "cell numbers with only spaces between them, or offsets from the centre as in 0,0, 1,-1"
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
