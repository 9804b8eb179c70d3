"""The swap2 opening: who acts next, and how a bot does.

The opener places X, O and X. The other player takes a side, or places two more marks and lets the
opener take one. Until then the opener is called X, and the other player O.
"""

import random
from typing import Literal, NamedTuple, Protocol, runtime_checkable

from .._game.game import Game
from .._game.sides import Side
from .._io import InputError
from .._limits import Stop
from .._native import TOP_LEVEL, Board, _even_moves, _swap2_choice
from ..bots import Proven, Timed
from .answers import AnyBot

Choice = Literal["X", "O", "two"]

# For a bot with no clock of its own.
_SECONDS_TO_DECIDE = 0.1


class Decision(NamedTuple):
    """A bot's `choice`, if it had one to make, and the `cells` that it then plays."""

    choice: Choice | None = None
    cells: tuple[int, ...] = ()


@runtime_checkable
class _DecidesForItself(Protocol):
    def _swap2(self, game: Game, stop: Stop | None) -> Decision: ...


def ensure_opens(start: Board, *bots: AnyBot) -> None:
    """Raises InputError unless these bots can open by swap2 from `start`."""
    if any(start) or start.turn != "X":
        raise InputError("swap2 starts from an empty board, with X to move")
    if start.k < 4:
        raise InputError("swap2 needs k of 4 or more, or its marks could end the game")
    if any(isinstance(bot, Proven) for bot in bots):
        raise InputError("proven plays from the empty board only, so it cannot open by swap2")


class Swap2:
    """The opening of a new `game`. A person's marks are placed with `game.play`.

    Once `is_done`, the players exchange sides if `is_swapped`. The game's names already have.
    """

    def __init__(self, game: Game) -> None:
        ensure_opens(game.board)
        self.game = game
        self.is_done = self.is_swapped = False
        self._marks = 3

    @property
    def to_place(self) -> int:
        """How many marks `actor` has still to place. With none, it has `choices`."""
        return 0 if self.is_done else self._marks - len(self.game.moves)

    @property
    def choices(self) -> tuple[Choice, ...]:
        if self.is_done or self.to_place:
            return ()
        return ("X", "O", "two") if self._marks == 3 else ("X", "O")

    @property
    def actor(self) -> Side:
        """Who places or chooses now: X for the opener, and O for the other player."""
        is_placing = self.to_place > 0
        return "X" if is_placing == (self._marks == 3) else "O"

    def choose(self, choice: Choice) -> None:
        if choice not in self.choices:
            raise ValueError(f"the choices now are {self.choices}, not {choice!r}")
        if choice == "two":
            self._marks = 5
            return
        self.is_done, self.is_swapped = True, choice != self.actor
        if self.is_swapped:
            self.game.x, self.game.o = self.game.o, self.game.x

    def ask(self, bot: AnyBot, rng: random.Random, stop: Stop | None = None) -> Decision:
        """What `bot` does as `actor`. It changes nothing, and raises as a call of an Engine does.

        An engine decides for itself. The search decides for any other bot.
        """
        if isinstance(bot, _DecidesForItself):
            return bot._swap2(self.game, stop)
        seconds = _SECONDS_TO_DECIDE
        if isinstance(bot, Timed) and getattr(bot, "level", TOP_LEVEL) == TOP_LEVEL:
            seconds = seconds if bot.time_limit is None else bot.time_limit
        return decide(self.game.board, seconds, rng.getrandbits(63), stop)

    def apply(self, decision: Decision) -> None:
        if decision.choice:
            self.choose(decision.choice)
        for cell in decision.cells:
            self.game.play(cell)


def decide(board: Board, seconds: float, seed: int, stop: Stop | None) -> Decision:
    """The search's decision with 0, 3 or 5 marks on the board."""
    if not any(board):
        return Decision(None, tuple(_even_moves(board, 3, seconds, seed, stop)))
    choice = _swap2_choice(board, seconds / 2, stop)
    cells = _even_moves(board, 2, seconds / 2, seed, stop) if choice == "two" else ()
    return Decision(choice, tuple(cells))
