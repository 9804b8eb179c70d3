"""Five in a row in SGF, which is GM[4]. Black is X, and `aa` is the top left cell."""

import re
from collections.abc import Iterator
from itertools import count, cycle
from string import ascii_lowercase

from ..._native import Board, BoardError, __version__
from ..sides import Result, Side, other
from .record import (
    FOULS,
    GIVE_RULE,
    Record,
    RecordError,
    Transcript,
    Wanted,
    chosen_game,
    chosen_rule,
    empty_board,
    scored,
)
from .rule_names import named_rule
from .sgf_syntax import GAME_START, Node, Property, escaped, trees

_SIDES: dict[str, Side] = {"B": "X", "W": "O"}
_COLOURS = {side: colour for colour, side in _SIDES.items()}
SET_UP: dict[str, Side | None] = {"AB": "X", "AW": "O", "AE": None}
# Overlapping rectangles could make a small file take minutes.
_MOST_SET_UP_STONES = 10_000
_REASONS = {"R": "resignation", "T": "time", "F": "forfeit"}
# Gomocup's numbers, and Yixin's for renju.
_RULE_NUMBERS = {
    "0": "freestyle",
    "1": "standard",
    "2": "renju",
    "4": "renju",
    "8": "caro-long",
    "9": "caro",
}
# These leave the rule open: a swap binds only the opening.
_NO_RULE = {"gomoku", "swap", "swap1", "swap2"}


def is_in(text: str) -> bool:
    return bool(GAME_START.search(text))


def read(text: str, wanted: Wanted) -> Transcript:
    games = [root for root, _ in trees(text)]
    if not games:
        raise RecordError("it holds no SGF game, which starts with '(;'")
    return transcript(games[chosen_game(len(games), wanted.number)], wanted.rule)


def transcript(root: Node, rule: str | None) -> Transcript:
    properties = [each for node in root.main_line() for each in node.properties]
    first = {each.name: each for each in reversed(properties)}
    rule = _rule(first.get("GM"), first.get("RU"), rule)
    start = _start(properties, _empty(first.get("SZ"), rule))
    x, o = ((first[name].values[0] or None) if name in first else None for name in ("PB", "PW"))
    opening = first["PRESET"].value if "PRESET" in first else ""
    preset = int(opening) if re.fullmatch(r"\d{1,3}", opening) else 0
    result, reason = _result(first.get("RE"))
    return Transcript(start, moves(properties, start), x, o, result, reason, preset, not rule)


def _rule(game: Property | None, rules: Property | None, given: str | None) -> str | None:
    text = rules.value.lower() if rules else ""
    words = set(re.findall(r"[^\W_]+", text))
    named = named_rule(text)
    kind = game.value if game else "1"
    # Programs built on Go software leave GM at 1, and name the game in RU.
    if kind != "4" and not (given or named or "gomoku" in words):
        what = "a game of Go" if kind == "1" else "another game"
        raise RecordError(
            f"{game or 'a record with no GM'} is {what}; if it is five in a row, {GIVE_RULE}"
        )
    others = " ".join(sorted(words - _NO_RULE))
    stated = named or _RULE_NUMBERS.get(others)
    if others and not (stated or given):
        raise RecordError(f"{rules} is not a known rule, or not just one; {GIVE_RULE}")
    return chosen_rule(stated, given)


def _empty(size: Property | None, rule: str | None) -> Board:
    if size is None:
        return empty_board(15, 15, rule=rule)
    if not (sides := re.fullmatch(r"(\d{1,9})(?:\s*:\s*(\d{1,9}))?", size.value)):
        raise RecordError(f"{size} is not a size")
    return empty_board(int(sides[1]), int(sides[2] or sides[1]), rule=rule)


def _start(properties: list[Property], empty: Board) -> Board:
    """The position that the set-up stones make."""
    rows, turn, has_moved = empty.to_rows(), None, False
    changes = count(1)
    for each in properties:
        if each.name in SET_UP:
            if has_moved:
                raise RecordError(f"{each} sets up stones after the first move")
            for row, column in _area(each, empty):
                if next(changes) > _MOST_SET_UP_STONES:
                    raise RecordError(
                        f"{each} takes the set-up past {_MOST_SET_UP_STONES:,} stones"
                    )
                rows[row][column] = SET_UP[each.name]
        elif each.name in _SIDES and not has_moved:
            turn, has_moved = _SIDES[each.name], True
        elif each.name == "PL" and not has_moved:
            turn = _SIDES.get(each.value.upper())
    try:
        return Board(rows, turn=turn, k=empty.k, rule=empty.rule)
    except BoardError as error:
        raise RecordError(f"the set-up stones are no position of a game: {error}") from None


def _area(stones: Property, board: Board) -> Iterator[tuple[int, int]]:
    """Each value is a point, or two corners of a rectangle, as in `aa:bc`."""
    for value in filter(None, stones.values):
        rows, columns = zip(*(_point(end, stones, board) for end in value.split(":")), strict=True)
        for row in range(min(rows), max(rows) + 1):
            yield from ((row, column) for column in range(min(columns), max(columns) + 1))


def _point(text: str, source: Property, board: Board) -> tuple[int, int]:
    if re.fullmatch("[a-z]{2}", text := text.strip()):
        column, row = map(ascii_lowercase.index, text)
        if column < board.width and row < board.height:
            return row, column
    shown = source._replace(values=[text])
    raise RecordError(f"{shown} is not a point of the {board.width}x{board.height} board")


def moves(properties: list[Property], start: Board) -> Iterator[tuple[int, tuple[int, int]]]:
    stated = (each for each in properties if is_move(each))
    turns = cycle([start.turn, other(start.turn)])
    for move, turn in zip(stated, turns, strict=False):
        if len(move.values) > 1:
            raise RecordError(f"{move} has several points, and a move has one")
        if not move.value or (move.value == "tt" and max(start.width, start.height) <= 19):
            raise RecordError(f"{move} is a pass, which our rules do not have")
        if _SIDES[move.name] != turn:
            raise RecordError(f"{move} is out of turn: it is {_COLOURS[turn]}'s")
        yield move.line, _point(move.value, move, start)


def is_move(stated: Property) -> bool:
    return stated.name in _SIDES


def move_property(board: Board, cell: int) -> Property:
    return Property.of(_COLOURS[board.turn], _letters(board, cell))


def _letters(board: Board, cell: int) -> str:
    row, column = divmod(cell, board.width)
    return ascii_lowercase[column] + ascii_lowercase[row]


def _result(stated: Property | None) -> tuple[Result | None, str | None]:
    text = stated.value.upper() if stated else ""
    if text in ("0", "DRAW"):
        return "draw", "agreement"
    if text[:2] in ("B+", "W+"):
        return "X" if text[0] == "B" else "O", _REASONS.get(text[2:3], "decision")
    return scored(text)


def write(record: Record) -> str:
    start = record.start
    size = start.width if start.width == start.height else f"{start.width}:{start.height}"
    root = f"(;FF[4]GM[4]CA[UTF-8]AP[tictactoe-rs:{__version__}]SZ[{size}]"
    root += f"RU[{start.rule.capitalize()}]"
    for name, player in [("PB", record.x), ("PW", record.o)]:
        root += f"{name}[{escaped(player)}]" if player else ""
    if record.result:
        why = "forfeit" if record.reason in FOULS else record.reason
        how = next((code for code, reason in _REASONS.items() if reason == why), "")
        root += "RE[0]" if record.result == "draw" else f"RE[{_COLOURS[record.result]}+{how}]"
    for side, colour in _COLOURS.items():
        stones = "".join(
            f"[{_letters(start, cell)}]" for cell, mark in enumerate(start) if mark == side
        )
        root += f"A{colour}{stones}" if stones else ""
    if any(start) or start.turn == "O":
        root += f"PL[{_COLOURS[start.turn]}]"
    if record.opening:
        # A private property, which other programs pass over.
        root += f"PRESET[{record.opening}]"
    turns = cycle([start.turn, other(start.turn)])
    nodes = [f";{_COLOURS[next(turns)]}[{_letters(start, cell)}]" for cell in record.moves]
    lines = ["".join(nodes[first : first + 12]) for first in range(0, len(nodes), 12)]
    return "\n".join([root, *lines]) + ")\n"
