"""An environment's opponent, in the fastest form that it can take. Each form steps the games.

The games' state is flat. The last place of each game has its lowest bit set at the end.
"""

import pickle
import random
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from .. import _native, bots
from .._game.sides import other
from .._native import TOP_LEVEL, Board, IllegalMoveError
from .._players.answers import AnyBot, Ask, Reply, asker, read_answer
from .._players.registry import ensure_plays, named
from .arrays import Int8

Flags = NDArray[np.bool_]
# The planes, masks, rewards, endings and illegal moves.
Stepped = tuple[Int8, Int8, NDArray[np.float64], Flags, Flags]
_CLASSIC = Board()


class BotSettings(NamedTuple):
    """What Rust needs to play as a bundled bot. Level 0 is `Fallible`."""

    level: int = 0
    slip: float = 0.0
    time_limit: float | None = None
    threads: int = 1


def opponent_for(
    opponent: str | AnyBot, empty: Board, side: str | None, threads: int
) -> "_Live | _Tabulated":
    bot = named(opponent, empty) if isinstance(opponent, str) else opponent
    ensure_plays(bot, type(bot).__name__, empty, side and other(side))
    bundled = _bundled(bot, threads)
    # The lower levels play by chance but state no policy, so a table would freeze them.
    if bundled and not (empty == _CLASSIC and bundled.level in (0, TOP_LEVEL)):
        return _Live(bundled)
    ask, _ = asker(bot)
    if empty != _CLASSIC:
        return _Live(ask)
    table = _Tabulated(ask, np.zeros(3**9 * 9, np.uint32))
    table.prepare(empty, side)
    return table


def _bundled(bot: Any, threads: int) -> BotSettings | None:
    """A subclass may play otherwise, so it does not count."""
    match type(bot):
        case bots.Random:
            return BotSettings(slip=1.0)
        case bots.Perfect | bots.Fallible:
            return BotSettings(0, getattr(bot, "slip", 0.0), bot.time_limit, threads)
        case bots.Timed | bots.Level:
            return BotSettings(getattr(bot, "level", TOP_LEVEL), 0.0, bot.time_limit, threads)
    return None


def upgraded(odds: NDArray[np.uint32], games: Any) -> tuple["_Tabulated", Any]:
    """The first release's opponent and games. Those lack the flag, 2, that says the agent is O."""
    if games is not None:
        planes = (games.reshape(-1, 1, 3)[..., :2] >> np.arange(9)[:, None] & 1).astype(np.int8)
        cells, _ = _native._from_planes(_CLASSIC, planes.ravel())
        games[2::3][(cells.reshape(-1, 9) != planes[..., 0] - planes[..., 1]).any(axis=1)] |= 2
    return _Tabulated(None, odds), games


def _reply(ask: Ask, board: Board) -> Reply:
    reply = read_answer(board, ask(board))
    if reply.fault:
        raise IllegalMoveError(f"in {board.notation} the opponent {reply.fault}")
    return reply


class _Live:
    """A bundled bot that plays in Rust, or any other, which is asked at each move."""

    def __init__(self, bot: Ask | BotSettings) -> None:
        self._bot = bot

    def ended_games(self, count: int, empty: Board) -> Int8:
        """Games that the next step starts."""
        return np.ones(count * (len(empty) + 2), np.int8)

    def prepare(self, start: Board, side: str | None) -> None:
        """Nothing is worked out ahead."""

    def step(
        self, start: Board, side: str | None, seed: int, state: Any, actions: NDArray[np.int64]
    ) -> Stepped:
        bot = self._bot
        # An earlier release's pickle holds a bare tuple.
        if isinstance(bot, tuple):
            return _native._step_live(BotSettings(*bot), start, side, seed, state, actions)
        rng = random.Random(seed)
        return _native._step_live(
            lambda board: _reply(bot, board).draw(rng), start, side, seed, state, actions
        )


class _Tabulated:
    """A bot on freestyle 3x3, which is asked once for each position that it can meet."""

    def __init__(self, ask: Ask | None, odds: NDArray[np.uint32]) -> None:
        self._bot, self._odds = _OptionallyPickled(ask), odds
        self._covered: dict[str, set[Board]] = {"X": set(), "O": set()}

    def prepare(self, start: Board, side: str | None) -> None:
        """Asks about the positions that can follow `start`, and are not yet in the table."""
        for agent in side or "XO":
            if start in (covered := self._covered[agent]):
                continue
            boards, found, policy = [start], set(), []
            while boards:
                found.update(boards)
                children: dict[Board, None] = {}
                for board in boards:
                    moves = board.legal_moves
                    if board.turn != agent:
                        chances = _reply(self._bot, board).chances
                        policy.append((board, chances))
                        moves = tuple(chances)
                    children |= dict.fromkeys(map(board.play, moves))
                boards = [each for each in children if not each.is_over and each not in covered]
            _native._tabulate(self._odds, policy)
            covered |= found

    def ended_games(self, count: int, empty: Board) -> NDArray[np.uint16]:
        return np.ones(count * 3, np.uint16)

    def step(
        self, start: Board, side: str | None, seed: int, state: Any, actions: NDArray[np.int64]
    ) -> Stepped:
        return _native._step(self._odds, start, side, seed, state, actions)


class _OptionallyPickled:
    """A tabulated bot is needed only for a new start, so it must not stop a copy or a pickle."""

    def __init__(self, bot: Ask | bytes | None) -> None:
        self._bot = bot

    def __call__(self, board: Board) -> object:
        if isinstance(self._bot, bytes):
            self._bot = pickle.loads(self._bot)
        if not callable(self._bot):
            raise ValueError(
                "the opponent could not be pickled with this environment, so it cannot be asked "
                f"about {board.notation}; make the environment again"
            )
        return self._bot(board)

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> tuple[type[Self], tuple[bytes | None]]:
        try:
            return type(self), (pickle.dumps(self._bot) if callable(self._bot) else self._bot,)
        except Exception:
            return type(self), (None,)
