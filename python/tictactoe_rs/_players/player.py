"""Turning a bot's name, `file.py:function`, `module:function` or `pbrain:COMMAND` into a player."""

import random
import threading
import warnings
from collections.abc import Callable, Sequence
from copy import copy
from functools import cache, partial

from .._game.moves import is_3x3
from .._io import InputError, quoted
from .._limits import Stop
from .._native import TOP_LEVEL, Board
from ..bots import Timed, _PolicyBot
from .answers import AnyBot, Forfeit, asker, reply_of
from .gomocup.engine import Engine
from .own_bot.remote import RemoteBot, split_spec
from .process import Stopped
from .registry import BOTS, SPEC_HELP, named
from .swap2 import Decision, Swap2

# So that a game left open does not keep a core busy.
_MOST_SECONDS_TO_PONDER = 60


class Player:
    """A named bot in a game. `rng` draws its move from the chances that it states."""

    def __init__(self, name: str, bot: AnyBot, rng: random.Random) -> None:
        self.name, self.bot, self.rng = name, bot, rng
        self._ask, _ = asker(bot)
        # An interrupted move may still be winding down in another thread.
        self._one_at_a_time = threading.Lock()

    @property
    def has_clock(self) -> bool:
        """Whether a time limit changes its play."""
        is_timed = isinstance(self.bot, Engine | Timed)
        return is_timed and getattr(self.bot, "level", TOP_LEVEL) == TOP_LEVEL

    def move(self, board: Board, stop: Stop | None = None, *, moves: Sequence[int] = ()) -> int:
        """Raises Forfeit if the bot gives no legal move. Once `stop` is set, any move will do.

        `moves` led to `board`. An outside engine is told their order.
        """
        bot, ask = self.bot, self._ask
        if isinstance(bot, Engine):
            ask = partial(bot, stop=stop, moves=moves)
        elif isinstance(bot, Timed | RemoteBot) and stop is not None:
            ask = partial(bot, stop=stop)
        with self._one_at_a_time:
            try:
                reply = reply_of(ask, board)
            except Stopped:
                return board.legal_moves[0]
        if reply.fault:
            raise Forfeit(f"{self.name} {reply.fault} in {board.notation}")
        return reply.draw(self.rng)

    def ponder(self, board: Board, stop: Stop) -> None:
        """Thinks on the opponent's time until `stop` is set, if the bot can. `move` waits."""
        if isinstance(self.bot, Timed):
            with self._one_at_a_time:
                self.bot.ponder(board, stop, time_limit=_MOST_SECONDS_TO_PONDER)

    def swap2(self, opening: Swap2, stop: Stop | None = None) -> Decision:
        """Its next step in `opening`. Raises Forfeit. Once `stop` is set, it may decide nothing."""
        with self._one_at_a_time:
            try:
                return opening.ask(self.bot, self.rng, stop)
            except Stopped:
                return Decision()
            except Forfeit as forfeit:
                raise Forfeit(f"{self.name} {forfeit} in the swap2 opening") from None

    def close(self) -> None:
        """Ends the bot's process, if it has one. Dropping the player does so too."""
        close(self.bot)


def close(bot: AnyBot) -> None:
    if isinstance(bot, Engine | RemoteBot):
        bot.close()


def reseeded(bot: AnyBot) -> AnyBot:
    """A copy with random choices of its own, which the bot's seed repeats. Else the bot itself."""
    if isinstance(bot, RemoteBot):
        return bot.reseeded()
    if isinstance(bot, _PolicyBot | Timed):
        bot, seed = copy(bot), bot._random.getrandbits(64)
        bot._random = random.Random(seed)
    return bot


def load_players(
    specs: list[str],
    start: Board,
    *,
    seed: int | None = None,
    time_limit: float | Sequence[float] = 1.0,
    board_as: str = "board",
    move_time: float | None = None,
    quiet: bool = False,
    warn: Callable[[str], object] = warnings.warn,
) -> list[Player]:
    """`time_limit` is for all, or one for each. `quiet` hides what the bots print."""
    rng = random.Random(seed)
    first_seed = None if seed is None else int(rng.random() * 2**53)
    warn = cache(warn)
    players = []
    limits = time_limit if isinstance(time_limit, Sequence) else [time_limit] * len(specs)
    for seat, (spec, seconds) in enumerate(zip(specs, limits, strict=True)):
        own_seed = None if first_seed is None else first_seed + (seat << 53)
        bot: AnyBot
        if spec.startswith("pbrain:"):
            bot = Engine(spec.removeprefix("pbrain:"), seconds, move_time=move_time, quiet=quiet)
            bot.check(start)
        elif is_own_bot(spec):
            bot = RemoteBot(spec, board_as, None if quiet else warn, move_time, own_seed)
            bot.start()
        elif spec.lower() == "perfect" and not is_3x3(start):
            warn(
                f"Past 3x3, {spec} plays through a timed search ({seconds:g} s a move), "
                "so it is not exact and a seed may not repeat it."
            )
            bot = Timed(seconds, seed=own_seed)
        elif isinstance(bot := named(spec.lower(), start, own_seed), Timed):
            bot.time_limit = seconds
        players.append(Player(spec, bot, rng))
    return players


def is_own_bot(spec: str) -> bool:
    """False for a bundled bot's name, in any case. Raises InputError if it is neither."""
    if spec.endswith(".py"):
        raise InputError(f"name the function too, as in {spec}:function")
    if spec.lower() not in BOTS and not split_spec(spec):
        raise InputError(f"no bot is named {quoted(spec)}; choose {SPEC_HELP}")
    return spec.lower() not in BOTS
