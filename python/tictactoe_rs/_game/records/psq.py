"""Piskvork's and Gomocup's `.psq`: a header, a line for each move, two names and a code.

Gomocup adds a line with a result and the league's name. That result counts the players in an
order that the file does not state, so only the name is used, to tell the rules.
"""

import re
from itertools import takewhile

from ..._io import quoted
from ..._native import Board
from ..sides import other
from .record import OUR_RULES, Record, RecordError, empty_board, ending, replayed

_HEADER = re.compile(r"Piskvorky\s+(\d{1,9})x(\d{1,9})(?:,\s*\d+:\d+,\s*([01]))?", re.IGNORECASE)
_MOVE = re.compile(r"(-?\d{1,9})\s*,\s*(-?\d{1,9})(?:\s*,\s*-?\d+)?", re.ASCII)
_BROKEN_MOVE = re.compile(r"-?\d+\s*[,;]")
_CODE = re.compile(r"-?\d+")
_OTHER_LEAGUE = re.compile(r"\d,.*(renju|standard|caro)", re.IGNORECASE)
# How the side to move lost, in a game that Piskvork stopped.
_REASONS = {"15": "time", "-2": "forfeit"}
# What Piskvork calls a person.
_NAMELESS = ("homo-1", "homo-2")

_Line = tuple[int, str]


def read(text: str) -> Record:
    numbered = enumerate(map(str.strip, re.split(r"\r\n?|\n", text)), 1)
    (header_number, header), *body = [(number, line) for number, line in numbered if line]
    if not (size := _HEADER.fullmatch(header)):
        raise RecordError(
            f"line {header_number}: {quoted(header)} is not a header like 'Piskvorky 20x20, 0:0, 0'"
        )
    start = empty_board(int(size[1]), int(size[2]), "O" if size[3] == "1" else "X")
    move_lines = list(takewhile(lambda line: _MOVE.fullmatch(line[1]), body))
    x, o, code = _trailer(body[len(move_lines) :])
    cells, board = replayed(start, (_move(line, start) for line in move_lines))
    winner = other(board.turn) if code in _REASONS and not board.is_over else None
    return Record(start, cells, x, o, *ending(board, winner, _REASONS.get(code, "")))


def _move(line: _Line, board: Board) -> tuple[str, tuple[int, int]]:
    number, text = line
    column, row = map(int, text.split(",")[:2])
    if not (1 <= column <= board.width and 1 <= row <= board.height):
        raise RecordError(
            f"line {number}: {column},{row} is off the {board.width}x{board.height} board, "
            "whose columns and rows count from 1"
        )
    return f"line {number}", (row - 1, column - 1)


def _trailer(lines: list[_Line]) -> tuple[str | None, str | None, str]:
    """The two names and the code, from the lines after the moves."""
    texts = [text for _, text in lines]
    # A name may be a number too, so the code is looked for after the names first.
    is_named = (
        bool(_CODE.fullmatch(texts[2]))
        if len(texts) > 2
        else len(texts) == 2 and not _CODE.fullmatch(texts[0])
    )
    names, rest = (texts[:2], texts[2:]) if is_named else ([], texts)
    if (
        any(map(_BROKEN_MOVE.match, names))
        or any(map(_MOVE.fullmatch, rest))
        or (rest and not _CODE.fullmatch(rest[0]))
    ):
        raise RecordError(f"line {lines[0][0]}: {quoted(texts[0])} is not a move, as x,y,time")
    for number, text in lines:
        if league := _OTHER_LEAGUE.match(text):
            raise RecordError(
                f"line {number}: the game is under {league[1]} rules, and {OUR_RULES}"
            )
    x, o = (None if name in _NAMELESS else name for name in names or _NAMELESS)
    return x, o, rest[0] if rest else ""


def write(record: Record) -> str:
    start = record.start
    places = (divmod(cell, start.width) for cell in record.moves)
    lines = [
        f"Piskvorky {start.width}x{start.height}, 0:0, {'XO'.index(start.turn)}",
        *(f"{column + 1},{row + 1},0" for row, column in places),
        record.x or _NAMELESS[0],
        record.o or _NAMELESS[1],
        "-1" if record.reason is None else "15" if record.reason == "time" else "-2",
    ]
    return "\r\n".join(lines) + "\r\n"
