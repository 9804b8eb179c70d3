"""Turning what the command is given for a bot, such as its name or a file, into a player."""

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
from .._proof.solver import Proof
from ..bots import Proven, Timed, _PolicyBot
from .answers import AnyBot, Forfeit, asker, reply_of, takes_stop
from .gomocup.engine import Engine
from .own_bot.remote import RemoteBot, split_spec
from .process import Stopped
from .registry import BOTS, SPEC_HELP, ensure_bot_plays, named
from .swap2 import Decision, Swap2

# So that a game left open does not keep a core busy.
_MOST_SECONDS_TO_PONDER = 60
_SECONDS_A_MOVE = 1.0


class Player:
    """A named bot in a game. `rng` draws its move from the chances that it states."""

    def __init__(self, name: str, bot: AnyBot, rng: random.Random) -> None:
        self.name, self.bot, self.rng = name, bot, rng
        self._ask, _ = asker(bot)
        self._takes_stop = takes_stop(self._ask)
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
        ask: Callable[..., object] = self._ask
        if isinstance(self.bot, Engine):
            ask = partial(ask, moves=moves)
        if self._takes_stop and stop is not None:
            ask = partial(ask, stop=stop)
        with self._one_at_a_time:
            try:
                reply = reply_of(ask, board)
            except Stopped:
                return board.legal_moves[0]
        if reply.fault:
            # An exact search that is stopped raises, and that is no fault of the bot's.
            if stop is not None and stop.is_set():
                return board.legal_moves[0]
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
    time_limit: float | Sequence[float] = _SECONDS_A_MOVE,
    board_as: str = "board",
    move_time: float | None = None,
    quiet: bool = False,
    warn: Callable[[str], object] = warnings.warn,
) -> list[Player]:
    """`time_limit` is for all, or one for each. `quiet` hides what the bots print."""
    rng = random.Random(seed)
    seeds = _own_seeds(None if seed is None else rng, len(specs))
    warn = cache(warn)
    players = []
    limits = time_limit if isinstance(time_limit, Sequence) else [time_limit] * len(specs)
    for spec, seconds, own_seed in zip(specs, limits, seeds, strict=True):
        bot: AnyBot
        if spec.startswith("pbrain:"):
            bot = Engine(spec.removeprefix("pbrain:"), seconds, move_time=move_time, quiet=quiet)
            bot.check(start)
        elif spec.lower().endswith(".proof"):
            bot = _proven(spec, start)
        elif is_own_bot(spec):
            bot = RemoteBot(spec, board_as, None if quiet else warn, move_time, own_seed)
            bot.start()
        else:
            bot = _bundled(spec, start, own_seed, seconds, warn)
        players.append(Player(spec, bot, rng))
    return players


def load_named(
    bots: Sequence[AnyBot | str],
    start: Board,
    rng: random.Random | None,
    seconds: float = _SECONDS_A_MOVE,
) -> list[AnyBot]:
    """`bots`, with each bundled bot's name made into the bot that the command would play.

    No other text is taken, so a name that comes from outside a program can never run code.
    """
    # Only a name needs a seed, so the other bots cost `rng` no draw.
    has_names = any(isinstance(bot, str) for bot in bots)
    notes: list[str] = []
    loaded = [
        _bundled(bot, start, seed, seconds, notes.append) if isinstance(bot, str) else bot
        for bot, seed in zip(bots, _own_seeds(rng if has_names else None, len(bots)), strict=True)
    ]
    for note in dict.fromkeys(notes):
        warnings.warn(note, stacklevel=3)
    return loaded


def _own_seeds(rng: random.Random | None, count: int) -> list[int | None]:
    if rng is None:
        return [None] * count
    first = int(rng.random() * 2**53)
    return [first + (seat << 53) for seat in range(count)]


def _bundled(
    name: str, start: Board, seed: int | None, seconds: float, warn: Callable[[str], object]
) -> AnyBot:
    if name.lower() == "perfect" and not is_3x3(start):
        warn(
            f"Past 3x3, {name} plays through a timed search ({seconds:g} s a move), "
            "so it is not exact and a seed may not repeat it."
        )
        return Timed(seconds, seed=seed)
    bot: AnyBot = named(name, start, seed)
    if isinstance(bot, Timed):
        bot.time_limit = seconds
    return bot


def _proven(path: str, start: Board) -> Proven:
    try:
        bot = Proven(Proof.load(path))
    except ValueError as error:
        raise InputError(f"{path}: {error}") from None
    ensure_bot_plays(bot, start)
    return bot


def is_own_bot(spec: str) -> bool:
    """False for a bundled bot's name, in any case. Raises InputError if it is neither."""
    if spec.endswith(".py"):
        raise InputError(f"name the function too, as in {spec}:function")
    if spec.lower() not in BOTS and not split_spec(spec):
        raise InputError(f"no bot is named {quoted(spec)}; choose {SPEC_HELP}")
    return spec.lower() not in BOTS
