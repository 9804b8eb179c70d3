"""Boards and games that are spread over several columns, with or without a header."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from math import isqrt
from typing import Any

from .._io import quoted
from .advice import MoveFileError
from .games import is_whole_game
from .names import plain
from .records import is_blank
from .values import Options, whole_number

Rows = Sequence[Sequence[Any]]
Places = tuple[int, ...]

_CELL = re.compile(r"'?-|\D{1,2}|empty|blank", re.IGNORECASE)
_MOVE = re.compile(r"[a-z]\d\d?|[(\[]?\d+[, ]+\d+[)\]]?", re.IGNORECASE)
_MOVE_NUMBER = re.compile(r"(?:move|ply|action|turn|step|m)[\W_]*(\d{1,3})(?:[\W_].*)?", re.I)
_PLACE = re.compile(
    r"(t|top|upper|m|mid|middle|c|center|centre|b|bottom|lower)"
    r"(l|left|m|mid|middle|c|center|centre|r|right)?(?:square|cell)?"
)


def _column(rows: Rows, place: int) -> list[Any]:
    return [row[place] if place < len(row) else None for row in rows]


def _mostly(test: Callable[[Any], object], values: Iterable[Any]) -> bool:
    results = [bool(test(value)) for value in values]
    return sum(results) * 2 > len(results)


def is_cell(value: Any, settings: Options) -> bool:
    if is_blank(value):
        return True
    text = str(value).strip()
    is_symbol = text in map(str, settings.symbols or ())
    is_mark = bool(_CELL.fullmatch(text)) or whole_number(text) in (-1, 0, 1, 2)
    return is_mark or is_symbol


def _is_move(text: str) -> bool:
    whole = whole_number(text)
    return bool(_MOVE.fullmatch(text)) if whole is None else whole < 1000


def _is_side(value: Any) -> bool:
    return isinstance(value, str) and value.strip().upper() in ("X", "O")


def holds_sides(rows: Rows, place: int) -> bool:
    values = [value for value in _column(rows, place) if not is_blank(value)]
    return bool(values) and all(map(_is_side, values))


def numbered_moves(names: Sequence[str]) -> Places:
    """Columns such as MOVE1, MOVE2, ..., in order."""
    found = sorted(
        (int(match[1]), place)
        for place, name in enumerate(names)
        if (match := _MOVE_NUMBER.fullmatch(name))
    )
    is_run = len(found) > 1 and _counts_up([number for number, _ in found])
    return tuple(place for _, place in found) if is_run else ()


def _counts_up(numbers: list[int]) -> bool:
    return numbers in (list(range(len(numbers))), list(range(1, len(numbers) + 1)))


def cell_columns(names: Sequence[str], rows: Rows, taken: Places, settings: Options) -> Places:
    """The columns that together hold a board, in the order of its cells, or none."""
    families: dict[str, list[int]] = defaultdict(list)
    free = [place for place, name in enumerate(names) if name and place not in taken]
    for place in free:
        families[_family(names[place])].append(place)
    named = [
        _in_cell_order(names, places)
        for family, places in families.items()
        if family and len(places) > 2 and _hold_boards(rows, places, settings)
    ]
    if len(named) > 1:
        first, second = (quoted(names[places[0]]) for places in named[:2])
        raise MoveFileError(
            f"a board could start at column {first} or at {second}",
            "name its first and last column, as `board_column=` 'FIRST:LAST'",
        )
    if named:
        return named[0]
    for run in _runs(rows, free, settings):
        if len(run) == _cell_count(len(run), settings) and _hold_boards(rows, run, settings):
            return _in_cell_order(names, run)
    return ()


def _family(name: str) -> str:
    """What the names of one board's columns have in common: `cell_#` for `cell_4`."""
    if re.fullmatch(r"[a-z]\d\d?", name, re.IGNORECASE):
        return "a#"
    if _PLACE.fullmatch(plain(name)):
        return "place"
    return re.sub(r"\d+", "#", name) if re.search(r"\d", name) else ""


def _in_cell_order(names: Sequence[str], places: Sequence[int]) -> Places:
    """Columns may have been sorted by name, which puts 10 before 2 and bottom before top."""
    family, *others = {_family(names[place]) for place in places}
    if others or not family:
        return tuple(places)

    def position(place: int) -> list[int]:
        name = names[place]
        if match := _PLACE.fullmatch(plain(name)):
            row, column = match[1], match[2] or "m"
            return [(row[0] in "bl") - (row[0] in "tu"), (column[0] == "r") - (column[0] == "l")]
        return [int(number) for number in re.findall(r"\d{1,9}", name)]

    ordered = tuple(sorted(places, key=position))
    letters = [names[place][0].lower() for place in places]
    if family == "a#" and len(set(letters)) > 1 and ordered != tuple(places):
        raise MoveFileError(
            f"the letter in column {quoted(names[places[0]])} could be a row or a column",
            "list the columns row by row, as `board_column=` 'a1,b1,c1,...' or 'FIRST:LAST'",
        )
    return ordered


def _runs(rows: Rows, places: Iterable[int], settings: Options) -> list[list[int]]:
    """Each stretch of neighbouring columns that hold nothing but cells."""

    def holds_cells(place: int) -> bool:
        cells = [is_cell(value, settings) for value in _column(rows, place)]
        return sum(cells) >= 0.9 * len(cells)

    return [list(run) for is_cells, run in groupby(places, holds_cells) if is_cells]


def _cell_count(columns: int, settings: Options) -> int:
    width, height = settings.size or (max(isqrt(columns), 3),) * 2
    return width * height


def _hold_boards(rows: Rows, places: Sequence[int], settings: Options) -> bool:
    boards = list(zip(*(_column(rows, place) for place in places), strict=True))
    if len(places) == _cell_count(len(places), settings):
        cells = [cell for board in boards for cell in board]
        if sum(is_cell(cell, settings) for cell in cells) >= 0.9 * len(cells):
            return True
    return _mostly(settings.is_board, boards)


def unnamed_board(rows: Rows, width: int, taken: Places, settings: Options) -> Places:
    """Without a header: the first cells in a row, or else the one column of boards."""
    # A spreadsheet may save blank columns after the last.
    while width and all(map(is_blank, _column(rows, width - 1))):
        width -= 1
    free = [place for place in range(width) if place not in taken and not _is_index(rows, place)]
    for run in _runs(rows, free, settings):
        cells = run[: _cell_count(len(run), settings)]
        if len(cells) == _cell_count(len(run), settings):
            return tuple(cells)
    whole = [place for place in free if _mostly(settings.is_board, _column(rows, place))]
    return tuple(whole) if len(whole) == 1 else ()


def unnamed_moves(rows: Rows, width: int, taken: Places) -> Places:
    """Without a header: each column that could hold the moves."""

    def could_be(place: int) -> bool:
        values = [str(value).strip() for value in _column(rows, place)]
        is_result = len(values) > 9 and set(map(whole_number, values)) <= {-1, 0, 1, 2}
        return _mostly(_is_move, values) and not is_result

    places = [place for place in range(width) if place not in taken and could_be(place)]
    # A few moves may count up by chance.
    is_sure = len(rows) > 9 or len(places) > 1
    return tuple(place for place in places if not (is_sure and _is_index(rows, place)))


def _is_index(rows: Rows, place: int) -> bool:
    values = [str(value).strip() for value in _column(rows, place)]
    are_numbers = len(values) > 2 and all(value.isdecimal() and len(value) < 9 for value in values)
    return are_numbers and _counts_up([int(value) for value in values])


def unnamed_games(rows: Rows, width: int, settings: Options) -> Places:
    """Without a header: the one column of games, or all columns if each row is a game."""
    whole = [
        place
        for place in range(width)
        if _mostly(lambda moves: is_whole_game(moves, settings), _column(rows, place))
    ]
    if len(whole) == 1:
        return tuple(whole)
    is_each = _mostly(lambda row: is_whole_game(tuple(row), settings), rows)
    return tuple(range(width)) if is_each else ()
