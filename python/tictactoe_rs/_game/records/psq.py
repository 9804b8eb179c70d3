"""Piskvork's and Gomocup's `.psq`: a header, a line for each move, two names and a code.

Gomocup adds a line with a result and the league's name. That result counts the players in an
order that the file does not state, so only the name is used, to tell the rule.
"""

import re
from collections.abc import Iterator
from itertools import takewhile

from ..._io import quoted
from ..._native import Board
from .record import (
    GIVE_RULE,
    Record,
    RecordError,
    Transcript,
    Wanted,
    check_only_game,
    chosen_rule,
    empty_board,
    ends_in_foul,
)
from .rule_names import mentions_rule, named_rule

_HEADER = re.compile(r"Piskvorky\s+(\d{1,9})x(\d{1,9})(?:,\s*\d+:\d+,\s*([01]))?", re.IGNORECASE)
_MOVE = re.compile(r"(-?\d{1,9})\s*,\s*(-?\d{1,9})(?:\s*,\s*-?\d+)?", re.ASCII)
_BROKEN_MOVE = re.compile(r"-?\d+\s*[,;]")
_CODE = re.compile(r"-?\d+")
_LEAGUE = re.compile(r"\d,(.*)")
# How the side to move lost, in a game that Piskvork stopped. Only a tournament gives time a code.
_REASONS = {"0": "time", "15": "time", "-2": "forfeit"}
# Piskvork takes a name for a program to start, unless it has this before it.
_PERSON = "homo-"
_PROGRAM = re.compile(r"pbrain|\.(exe|zip|jar)$", re.IGNORECASE)

_Line = tuple[int, str]


def is_in(text: str) -> bool:
    return text.lstrip()[:9].lower() == "piskvorky"


def read(text: str, wanted: Wanted) -> Transcript:
    check_only_game(wanted.number)
    numbered = enumerate(map(str.strip, re.split(r"\r\n?|\n", text)), 1)
    (header_number, header), *body = [(number, line) for number, line in numbered if line]
    if not (size := _HEADER.fullmatch(header)):
        raise RecordError(
            f"line {header_number}: {quoted(header)} is not a header like 'Piskvorky 20x20, 0:0, 0'"
        )
    count = len(list(takewhile(lambda line: _MOVE.fullmatch(line[1]), body)))
    is_cut = _is_cut_short([line for _, line in body], count, text[-1].isspace())
    count = min(count, len(body) - is_cut)
    trailer = None if is_cut else _trailer(body[count:])
    x, o, code = trailer or (None, None, "")
    rule = _rule(body[count:], wanted.rule)
    start = empty_board(int(size[1]), int(size[2]), "O" if size[3] == "1" else "X", rule)
    moves = _moves(body[:count], start, None if trailer else body[count])
    # Piskvork gives a foul the code 0 of a loss on time. The other codes leave no doubt.
    is_assumed = code == "0" and not rule
    return Transcript(
        start, moves, x, o, None, _REASONS.get(code), _opening(body[:count]), is_assumed
    )


def _rule(trailer: list[_Line], given: str | None) -> str | None:
    """A league such as Fastgame states none."""
    for number, line in trailer:
        if (league := _LEAGUE.match(line)) and mentions_rule(league[1]):
            if not ((stated := named_rule(league[1])) or given):
                raise RecordError(
                    f"line {number}: the league {quoted(league[1])} names no one rule; {GIVE_RULE}"
                )
            return chosen_rule(stated, given)
    return given


def _opening(moves: list[_Line]) -> int:
    """The leading moves that took no time were set, if any later move took some."""
    times = ("".join(text.split(",")[2:]) for _, text in moves)
    return next((index for index, time in enumerate(times) if re.search("[1-9]", time)), 0)


def _is_cut_short(lines: list[str], moves: int, has_last_break: bool) -> bool:
    """Whether the last line, with no time where one is due, may be the start of another move."""
    if moves < len(lines) - 1 or not (lines and re.fullmatch(r"\d+(,\d*)?", lines[-1])):
        return False
    is_time_due = lines[-2].count(",") == 2 if len(lines) > 1 else not has_last_break
    # A code is a whole line.
    return is_time_due and ("," in lines[-1] or not has_last_break)


def _moves(
    lines: list[_Line], board: Board, broken: _Line | None
) -> Iterator[tuple[int, tuple[int, int]]]:
    for number, text in lines:
        column, row = map(int, text.split(",")[:2])
        if not (1 <= column <= board.width and 1 <= row <= board.height):
            raise RecordError(
                f"line {number}: {column},{row} is off the {board.width}x{board.height} board, "
                "whose columns and rows count from 1"
            )
        yield number, (row - 1, column - 1)
    if broken:
        raise RecordError(f"line {broken[0]}: {quoted(broken[1])} is not a move, as x,y,time")


def _trailer(lines: list[_Line]) -> tuple[str | None, str | None, str] | None:
    """The two names and the code, from the lines after the moves. None if a move is broken."""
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
        return None
    x, o = map(_read_name, names or ["", ""])
    return x, o, rest[0] if rest else ""


def _read_name(line: str) -> str | None:
    """Piskvork itself calls people `homo-1` and `homo-2`."""
    name = line[len(_PERSON) :] if line.lower().startswith(_PERSON) else line
    return None if name != line and name in ("1", "2") else name or None


def _written_name(name: str) -> str:
    return name if _PROGRAM.search(name) or name in ("1", "2") else _PERSON + name


def write(record: Record) -> str:
    start = record.start
    places = (divmod(cell, start.width) for cell in record.moves)
    lines = [
        f"Piskvorky {start.width}x{start.height}, 0:0, {'XO'.index(start.turn)}",
        *(
            # A game keeps no times, so one millisecond tells a played move from a set one.
            f"{column + 1},{row + 1},{int(0 < record.opening <= index)}"
            for index, (row, column) in enumerate(places)
        ),
        _written_name(record.x) if record.x else f"{_PERSON}1",
        _written_name(record.o) if record.o else f"{_PERSON}2",
        "-1" if record.reason is None else "0" if record.reason == "time" else "-2",
    ]
    if start.rule != "freestyle" or (record.reason == "time" and ends_in_foul(start, record.moves)):
        winner = {"X": 1, "O": 2}.get(record.result or "", 0)
        lines.append(f"{winner},{start.rule.capitalize()}")
    return "\r\n".join(lines) + "\r\n"
