"""What a few rows show about their columns: boards spread over several, sides, moves and games."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from math import isqrt
from typing import Any, NamedTuple

from .._io import quoted
from .advice import MoveFileError
from .games import is_whole_game
from .names import Places, plain, rank
from .records import is_blank
from .values import Options, whole_number

_CELL = re.compile(r"'?-|\D{1,2}|empty|blank", re.IGNORECASE)
_MOVE = re.compile(r"[a-z]\d\d?|[(\[]?\d+[, ]+\d+[)\]]?", re.IGNORECASE)
_MOVE_NUMBER = re.compile(r"(?:move|ply|action|turn|step|m)[\W_]*(\d{1,3})(?:[\W_].*)?", re.I)
_PLACE = re.compile(
    r"(t|top|upper|m|mid|middle|c|center|centre|b|bottom|lower)"
    r"(l|left|m|mid|middle|c|center|centre|r|right)?(?:square|cell)?"
)


class Sample(NamedTuple):
    rows: Sequence[Sequence[Any]]
    options: Options

    def values(self, *places: int) -> list[Any]:
        """For each row, its value in one column, or the tuple of those in several."""
        picked = (tuple(row[n] if n < len(row) else None for n in places) for row in self.rows)
        return [values if len(places) > 1 else values[0] for values in picked]

    def mostly(self, test: Callable[..., bool], *columns: Places) -> bool:
        values = (self.values(*places) for places in columns)
        return sum(map(test, *values)) * 2 > len(self.rows)

    def are_cells(self, values: Iterable[Any], share: float = 0.9) -> bool:
        symbols = set(map(str, self.options.symbols or ()))
        cells = [_is_mark(value) or str(value).strip() in symbols for value in values]
        return sum(cells) >= share * len(cells)

    def holds_sides(self, place: int) -> bool:
        sides = {str(value).strip().upper() for value in self.values(place) if not is_blank(value)}
        return bool(sides) and sides <= {"X", "O"}

    def holds_games(self, places: Places) -> bool:
        return self.mostly(lambda moves: is_whole_game(moves, self.options), places)

    def holds_move_lists(self, name: str, place: int) -> bool:
        """Whether a board's column holds moves. Then a blank is the empty board, and 5 one move."""
        filled = [each for each in self.values(place) if not is_blank(each)]
        is_most = sum(map(self.options.is_move_list, filled)) * 2 > len(filled)
        return is_most or rank(name, "game") is not None

    def cell_columns(self, names: Sequence[str], taken: Places) -> Places:
        """The columns that together hold a board, in the order of its cells, or none."""
        families: dict[str, list[int]] = defaultdict(list)
        free = [place for place, name in enumerate(names) if name and place not in taken]
        for place in free:
            families[_family(names[place])].append(place)
        named = [
            _in_cell_order(names, places)
            for family, places in families.items()
            if family and len(places) > 2 and self._hold_boards(tuple(places))
        ]
        if len(named) > 1:
            first, second = (quoted(names[places[0]]) for places in named[:2])
            raise MoveFileError(
                f"a board could start at column {first} or at {second}",
                "name its first and last column, as `board_column=` 'FIRST:LAST'",
            )
        runs = (run for run in self._runs(free) if len(run) == self._cell_count(run))
        return named[0] if named else next((_in_cell_order(names, run) for run in runs), ())

    def _runs(self, places: Iterable[int]) -> list[Places]:
        """Each stretch of neighbouring columns that hold nothing but cells."""
        runs = groupby(places, lambda place: self.are_cells(self.values(place)))
        return [tuple(run) for are_cells, run in runs if are_cells]

    def _cell_count(self, places: Places) -> int:
        width, height = self.options.size or (max(isqrt(len(places)), 3),) * 2
        return width * height

    def _hold_boards(self, places: Places) -> bool:
        cells = (cell for board in self.values(*places) for cell in board)
        is_whole = len(places) == self._cell_count(places) and self.are_cells(cells)
        return is_whole or self.mostly(self.options.is_board, places)

    def unnamed_board(self, width: int, taken: Places) -> Places:
        """Without a header: the first cells in a row, or else the one column of boards."""
        # A spreadsheet may save blank columns after the last.
        while width and all(map(is_blank, self.values(width - 1))):
            width -= 1
        free = [place for place in range(width) if place not in taken and not self._is_index(place)]
        for run in self._runs(free):
            if len(run) >= self._cell_count(run):
                return run[: self._cell_count(run)]
        whole = [place for place in free if self.mostly(self.options.is_board, (place,))]
        return tuple(whole) if len(whole) == 1 else ()

    def unnamed_moves(self, width: int, taken: Places) -> Places:
        """Without a header: each column that could hold the moves."""

        def could_be(place: int) -> bool:
            numbers = set(map(whole_number, self.values(place)))
            is_result = len(self.rows) > 9 and numbers <= {-1, 0, 1, 2}
            return self.mostly(_is_move, (place,)) and not is_result

        places = [place for place in range(width) if place not in taken and could_be(place)]
        # A few moves may count up by chance.
        is_sure = len(self.rows) > 9 or len(places) > 1
        return tuple(place for place in places if not (is_sure and self._is_index(place)))

    def _is_index(self, place: int) -> bool:
        values = [str(value).strip() for value in self.values(place)]
        are_numbers = len(values) > 2 and all(n.isdecimal() and len(n) < 9 for n in values)
        return are_numbers and _counts_up([int(value) for value in values])

    def unnamed_games(self, width: int) -> Places:
        """Without a header: the one column of games, or all columns if each row is a game."""
        every = tuple(range(width))
        whole = tuple(place for place in every if self.holds_games((place,)))
        return whole if len(whole) == 1 else every if every and self.holds_games(every) else ()


def _is_mark(value: Any) -> bool:
    text = str(value).strip()
    return is_blank(value) or bool(_CELL.fullmatch(text)) or whole_number(text) in (-1, 0, 1, 2)


def _is_move(value: Any) -> bool:
    whole = whole_number(value)
    return bool(_MOVE.fullmatch(str(value).strip())) if whole is None else whole < 1000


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
