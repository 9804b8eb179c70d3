"""The rules and the classic negamax in plain Python, for reading and for checking the Rust engine.

It shares no code with that engine. A board is rows of `X`, `O` and `.`: a list of strings, or one
string with `/` between the rows. A square board needs no `/`. The search looks at every position
that can follow, so it suits boards with a dozen free cells or fewer.
"""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from math import isqrt
from typing import NamedTuple

__all__ = ["best_move", "best_moves", "forbidden", "scores", "winner"]

_Rows = str | Sequence[str]
_Step = tuple[int, int]
_RULES = ("freestyle", "standard", "renju", "caro", "caro-long", "misere")
_OTHER = {"X": "O", "O": "X"}
_STEPS = ((0, 1), (1, 0), (1, 1), (1, -1))


def winner(
    board: _Rows, *, turn: str | None = None, k: int | None = None, rule: str | None = None
) -> str | None:
    """The side that has won, "X" or "O", or None.

    >>> ttt.reference.winner("XXX/OO./...")
    'X'
    """
    game, cells, turn = _read(board, turn, k, rule)
    if not game.has_line(cells, _OTHER[turn]):
        return None
    return turn if game.rule == "misere" else _OTHER[turn]


def forbidden(
    board: _Rows, *, turn: str | None = None, k: int | None = None, rule: str | None = None
) -> dict[int, str]:
    """Each cell where the side to move would foul, with the foul's name.

    >>> ttt.reference.forbidden("XXX.XX/....../O.O.O./....../O.O.../......", rule="renju")
    {3: 'overline'}
    """
    game, cells, turn = _read(board, turn, k, rule)
    if game.has_line(cells, _OTHER[turn]):
        return {}
    return {cell: foul for cell in _free(cells) if (foul := game.foul(cells, cell, turn))}


def scores(
    board: _Rows, *, turn: str | None = None, k: int | None = None, rule: str | None = None
) -> dict[int, float]:
    """Each legal move's negamax number: 128 for a win at once, halved for each further ply.

    A loss is negative, and a draw is 0.

    >>> ttt.reference.scores("XX./OO./...")
    {2: 128.0, 5: 0.0, 6: -64.0, 7: -64.0, 8: -64.0}
    """
    game, cells, turn = _read(board, turn, k, rule)

    @cache
    def negamax(cells: str, turn: str) -> float:
        # Halving prefers a quick win and a slow loss. It is exact: 676 halvings fit in a float.
        return max(move_scores(cells, turn).values(), default=0.0) / 2

    def score(after: str, cell: int) -> float:
        if game.is_in_line(after, cell):
            return -128.0 if game.rule == "misere" else 128.0
        return 0.0 - negamax(after, _OTHER[after[cell]])

    def move_scores(cells: str, turn: str) -> dict[int, float]:
        legal = (cell for cell in _free(cells) if not game.foul(cells, cell, turn))
        return {cell: score(_put(cells, cell, turn), cell) for cell in legal}

    return {} if game.has_line(cells, _OTHER[turn]) else move_scores(cells, turn)


def best_moves(
    board: _Rows, *, turn: str | None = None, k: int | None = None, rule: str | None = None
) -> tuple[int, ...]:
    """Every move with the highest negamax number, or () in a finished game.

    >>> ttt.reference.best_moves("X../.O./..X")
    (1, 3, 5, 7)
    """
    by_move = scores(board, turn=turn, k=k, rule=rule)
    return tuple(move for move, score in by_move.items() if score == max(by_move.values()))


def best_move(
    board: _Rows, *, turn: str | None = None, k: int | None = None, rule: str | None = None
) -> int:
    """The first of `best_moves`. Raises ValueError in a finished game.

    >>> ttt.reference.best_move("XX./OO./...")
    2
    """
    moves = best_moves(board, turn=turn, k=k, rule=rule)
    if not moves:
        raise ValueError("the game is over")
    return moves[0]


class _Game(NamedTuple):
    """A size and a rule. Its methods take the board's cells as one string."""

    width: int
    height: int
    k: int
    rule: str

    def run(self, cells: str, cell: int, step: _Step) -> tuple[set[int], list[int]]:
        """The run of like marks through `cell`, and the cells on the board just past its ends."""
        run, ends = {cell}, []
        for ray in _rays(self.width, self.height, cell, step):
            for next_cell in ray:
                if cells[next_cell] != cells[cell]:
                    ends.append(next_cell)
                    break
                run.add(next_cell)
        return run, ends

    def is_in_line(self, cells: str, cell: int) -> bool:
        """Whether the mark in `cell` is in a run that ends the game."""
        side = cells[cell]
        overline_counts = self.rule in ("freestyle", "caro-long", "misere") or (
            self.rule == "renju" and side == "O"
        )
        for step in _STEPS:
            run, ends = self.run(cells, cell, step)
            if len(run) > self.k and overline_counts:
                return True
            if len(run) == self.k:
                is_closed = [cells[end] for end in ends] == [_OTHER[side]] * 2
                if not (is_closed and self.rule in ("caro", "caro-long")):
                    return True
        return False

    def has_line(self, cells: str, side: str) -> bool:
        return any(mark == side and self.is_in_line(cells, cell) for cell, mark in enumerate(cells))

    def foul(self, cells: str, cell: int, side: str) -> str | None:
        """The foul that `side` would make in the free `cell`, if any."""
        if (self.rule, side) != ("renju", "X"):
            return None
        cells = _put(cells, cell, "X")
        if self.is_in_line(cells, cell):
            return None
        if any(len(self.run(cells, cell, step)[0]) > 5 for step in _STEPS):
            return "overline"
        # An open four is there twice, with the same marks, and counts once.
        if len({four for step in _STEPS for four in self.fours(cells, cell, step)}) > 1:
            return "double four"
        if sum(self.has_true_three(cells, cell, step) for step in _STEPS) > 1:
            return "double three"
        return None

    def extensions(self, cells: str, cell: int, step: _Step) -> Iterator[tuple[int, str]]:
        """Each free cell that would lengthen the run through `cell`, and the cells with X there."""
        ends = self.run(cells, cell, step)[1]
        return ((end, _put(cells, end, "X")) for end in ends if cells[end] == ".")

    def fours(self, cells: str, cell: int, step: _Step) -> list[frozenset[int]]:
        """For each way to make exactly five through `cell`, the four marks that are there now."""
        return [
            frozenset(run - {added})
            for added, after in self.extensions(cells, cell, step)
            if len(run := self.run(after, cell, step)[0]) == 5
        ]

    def has_true_three(self, cells: str, cell: int, step: _Step) -> bool:
        """Whether a legal mark that makes no five would make an open four through `cell`."""
        for added, after in self.extensions(cells, cell, step):
            fours = self.fours(after, cell, step)
            is_open = len(fours) == 2 and fours[0] == fours[1]
            if is_open and not self.is_in_line(after, added) and not self.foul(cells, added, "X"):
                return True
        return False


@lru_cache(maxsize=4 * 26 * 26)
def _rays(width: int, height: int, cell: int, step: _Step) -> list[list[int]]:
    """The cells from beside `cell` to the edge, along `step` and against it."""
    (row, column), (down, across) = divmod(cell, width), step
    return [
        [
            (row + n * down) * width + column + n * across
            for n in distances
            if 0 <= row + n * down < height and 0 <= column + n * across < width
        ]
        for distances in (range(1, 26), range(-1, -26, -1))
    ]


def _put(cells: str, cell: int, mark: str) -> str:
    return cells[:cell] + mark + cells[cell + 1 :]


def _free(cells: str) -> list[int]:
    return [cell for cell, mark in enumerate(cells) if mark == "."]


def _read(
    board: _Rows, turn: str | None, k: int | None, rule: str | None
) -> tuple[_Game, str, str]:
    """The game, its cells, and the side to move."""
    rows = board.split("/") if isinstance(board, str) else board
    if not isinstance(rows, Sequence) or not all(isinstance(row, str) for row in rows):
        raise TypeError("the reference takes rows of X, O and '.', as strings")
    if turn not in (None, "X", "O"):
        raise ValueError(f"turn must be 'X' or 'O', not {turn!r}")
    if rule not in (None, *_RULES):
        raise ValueError(f"rule must be one of {', '.join(_RULES)}, not {rule!r}")
    cells = "".join(rows)
    height = len(rows) if len(rows) > 1 else isqrt(len(cells))
    width = len(rows[0]) if len(rows) > 1 else height
    is_ragged = len(cells) != width * height or len(set(map(len, rows))) > 1
    if is_ragged or min(width, height) < 3 or set(cells) - set("XO."):
        raise ValueError(
            f"a board is three or more equal rows of X, O and '.', not {board!r}; "
            "give turn, k and rule as keywords"
        )
    if max(width, height) > 26:
        raise ValueError(f"the board is {width}x{height}; each side must be at most 26")
    k = min(width, height, 5) if k is None else k
    if not 3 <= k <= max(width, height):
        raise ValueError(f"k must be from 3 to {max(width, height)}, not {k!r}")
    if rule == "renju" and k != 5:
        raise ValueError(f"renju is played with k=5, not k={k}")
    game = _Game(width, height, k, rule or "freestyle")

    def can_move(side: str) -> bool:
        last = _OTHER[side]
        if cells.count(last) - cells.count(side) not in (0, 1) or game.has_line(cells, side):
            return False
        # The last move must have made every line that there is.
        in_lines = [n for n, mark in enumerate(cells) if mark == last and game.is_in_line(cells, n)]
        return not in_lines or not all(game.has_line(_put(cells, n, "."), last) for n in in_lines)

    movers = [side for side in "XO" if turn in (None, side) and can_move(side)]
    if not movers:
        raise ValueError(f"no game reaches {board!r} with turn={turn!r}")
    return game, cells, movers[0]
