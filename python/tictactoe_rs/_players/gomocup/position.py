"""The stones that a manager has set, which are the engine's own or its opponent's, as a Board."""

import re
from dataclasses import dataclass, field, replace
from typing import Self

from ..._io import InputError, quoted
from ..._native import Board, BoardError

K, LARGEST_SIDE = 5, 26
OWN, OPPONENT = 1, 2


@dataclass(frozen=True)
class Position:
    """`stones` says who holds each cell that is taken, in the order given. Raises InputError."""

    width: int
    height: int
    stones: dict[int, int] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if not all(K <= side <= LARGEST_SIDE for side in (self.width, self.height)):
            raise InputError(
                f"sides run from {K} to {LARGEST_SIDE}, not {self.width}x{self.height}"
            )

    def cell(self, point: str) -> int:
        x, y = numbers(point, "x,y")
        if not (0 <= x < self.width and 0 <= y < self.height):
            raise InputError(f"{x},{y} is off the board")
        return y * self.width + x

    def xy(self, cell: int) -> tuple[int, int]:
        return cell % self.width, cell // self.width

    def points(self, *cells: int) -> str:
        return " ".join(f"{x},{y}" for x, y in map(self.xy, cells))

    def emptied(self) -> Self:
        return replace(self, stones={})

    def with_stone(self, cell: int, owner: int) -> Self:
        if cell in self.stones:
            raise InputError(f"{self.points(cell)} is taken")
        return replace(self, stones={**self.stones, cell: owner})

    def without(self, cell: int) -> Self:
        if cell not in self.stones:
            raise InputError(f"{self.points(cell)} is empty")
        return replace(self, stones={at: owner for at, owner in self.stones.items() if at != cell})

    def listed(self, lines: list[str]) -> Self:
        """With only the stones in BOARD's lines."""
        position = self.emptied()
        for line in lines:
            x, y, owner = numbers(line, "x,y,field")
            if owner not in (OWN, OPPONENT):
                raise InputError(f"the field in {x},{y},{owner} must be 1 or 2")
            position = position.with_stone(self.cell(f"{x},{y}"), owner)
        return position

    def in_turns(self, cells: list[int], first: int) -> Self:
        """With only `cells`, which the two sides take in turn."""
        position = self.emptied()
        for number, cell in enumerate(cells):
            position = position.with_stone(cell, _other(first) if number % 2 else first)
        return position

    def board(self, rule: str, mover: int = OWN) -> Board | None:
        """None if the game is over. X is the side that started, which renju limits."""
        own = list(self.stones.values()).count(mover)
        others = len(self.stones) - own
        if others not in (own, own + 1):
            raise InputError(f"it is not my turn with {own} stones against {others}")
        turn, waiting = ("X", "O") if others == own else ("O", "X")
        symbols = {None: ".", mover: turn, _other(mover): waiting}
        marks = "".join(symbols[self.stones.get(cell)] for cell in range(self.width * self.height))
        rows = [marks[first : first + self.width] for first in range(0, len(marks), self.width)]
        try:
            board = Board("/".join(rows), turn=turn, k=K, rule=rule)
        except BoardError:
            # With the counts right, what remains is a line that should have ended the game.
            return None
        return None if board.is_over else board

    def forbidden(self, rule: str) -> tuple[int, ...]:
        """Where the side to move would foul, be that the engine or its opponent."""
        owners = list(self.stones.values())
        if not owners or owners.count(OWN) != owners.count(OPPONENT):
            return ()
        board = self.board(rule, _other(owners[-1]))
        return () if board is None else board.forbidden


def _other(owner: int) -> int:
    return OPPONENT if owner == OWN else OWN


def numbers(text: str, form: str) -> list[int]:
    """The numbers in `text`, which must be as many as `form` shows."""
    parts = text.split(",")
    if len(parts) != len(form.split(",")) or not all(
        re.fullmatch(r"\s*-?[0-9]{1,9}\s*", part) for part in parts
    ):
        raise InputError(f"expected {form}, not {quoted(text)}")
    return [int(part) for part in parts]
