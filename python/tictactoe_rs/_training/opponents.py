"""An environment's opponent, in the fastest form that it can take. Each form steps the games."""

import pickle
import random
from typing import Any, Protocol, Self

import numpy as np
from numpy.typing import NDArray

from .. import _native, bots
from .._game.sides import other
from .._native import Board, BoardError, IllegalMoveError
from .._players.answers import AnyBot, Ask, Reply, asker, read_answer
from .arrays import Int8

Flags = NDArray[np.bool_]
# The planes, masks, rewards, endings and illegal moves.
Stepped = tuple[Int8, Int8, NDArray[np.float64], Flags, Flags]
_CLASSIC = Board()


class Opponent(Protocol):
    """The games' state is flat. The last place of each game has its lowest bit set at the end."""

    def ended_games(self, count: int, empty: Board) -> NDArray[Any]:
        """Games that the next step starts."""

    def prepare(self, start: Board, side: str | None) -> None:
        """Gets ready for games from `start`, with the agent on `side`, or with None on either."""

    def step(
        self, start: Board, side: str | None, seed: int, state: Any, actions: NDArray[np.int64]
    ) -> Stepped: ...


def opponent_for(opponent: str | AnyBot, empty: Board, side: str | None, threads: int) -> Opponent:
    is_classic = empty == _CLASSIC
    if isinstance(opponent, str):
        if opponent not in bots._NAMED:
            raise ValueError(f"no bot is named {opponent!r}; choose from {', '.join(bots._NAMED)}")
        name = opponent if is_classic else bots._PAST_CLASSIC.get(opponent, opponent)
        opponent = bots._NAMED[name]()
    if isinstance(opponent, bots.RuleBased | bots.Tricky) and not is_classic:
        raise BoardError(
            f"{type(opponent).__name__} plays 3x3 only, not {empty.width}x{empty.height}; "
            "choose a level, such as 'level3'"
        )
    if isinstance(opponent, bots.Proven):
        bots._ensure_proven_plays(empty, None if side is None else other(side))
    bundled = _bundled(opponent, threads)
    # The lower levels play by chance but state no policy, so a table would freeze them.
    if bundled and not (is_classic and bundled[0] in (0, bots._TOP_LEVEL)):
        return _Live(bundled)
    ask, _ = asker(opponent)
    return _Tabulated(ask, side) if is_classic else _Live(ask)


def _bundled(bot: Any, threads: int) -> "_native._Bundled | None":
    """What Rust needs to play as `bot`. A subclass may play otherwise, so it does not count."""
    match type(bot):
        case bots.Random:
            return 0, 1.0, None, 1
        case bots.Perfect | bots.Fallible:
            return 0, getattr(bot, "slip", 0.0), bot.time_limit, threads
        case bots.Timed | bots.Level:
            return getattr(bot, "level", bots._TOP_LEVEL), 0.0, bot.time_limit, threads
    return None


def _reply(ask: Ask, board: Board) -> Reply:
    reply = read_answer(board, ask(board))
    if reply.fault:
        raise IllegalMoveError(f"in {board.notation} the opponent {reply.fault}")
    return reply


class _Live:
    """A bundled bot that plays in Rust, or any other, which is asked at each move."""

    def __init__(self, bot: "Ask | _native._Bundled") -> None:
        self._bot = bot

    def ended_games(self, count: int, empty: Board) -> Int8:
        return np.ones(count * (len(empty) + 2), np.int8)

    def prepare(self, start: Board, side: str | None) -> None:
        pass

    def step(
        self, start: Board, side: str | None, seed: int, state: Int8, actions: NDArray[np.int64]
    ) -> Stepped:
        bot = self._bot
        if isinstance(bot, tuple):
            return _native._step_live(bot, start, side, seed, state, actions)
        rng = random.Random(seed)
        return _native._step_live(
            lambda board: _reply(bot, board).draw(rng), start, side, seed, state, actions
        )


class _Tabulated:
    """A 3x3 bot, which is asked once for each position that it can meet."""

    def __init__(self, ask: Ask, side: str | None) -> None:
        self._bot = _Carried(ask)
        self._odds = np.zeros(3**9 * 9, np.uint32)
        self._covered: dict[str, set[Board]] = {"X": set(), "O": set()}
        self.prepare(_CLASSIC, side)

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
        self,
        start: Board,
        side: str | None,
        seed: int,
        state: NDArray[np.uint16],
        actions: NDArray[np.int64],
    ) -> Stepped:
        return _native._step(self._odds, start, side, seed, state, actions)


class _Carried:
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
