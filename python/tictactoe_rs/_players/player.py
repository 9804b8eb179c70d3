"""Turning a bot's name, `file.py:function`, `module:function` or `pbrain:COMMAND` into a player."""

import random
import threading
from functools import cache, partial

from .. import bots
from .._deadline import Stop
from .._game.moves import is_classic
from .._native import Board
from ..cli.output import InputError, quoted, tell
from .answers import AnyBot, asker, reply_of
from .answers import Forfeit as Forfeit
from .gomocup.engine import Engine
from .own_bot.remote import RemoteBot, split_spec
from .process import Stopped

_Stoppable = bots.Timed | Engine | RemoteBot


class Player:
    """A named bot in a game. `rng` draws its move from the chances that it states."""

    def __init__(self, name: str, bot: AnyBot, rng: random.Random) -> None:
        self.name, self.bot, self.rng = name, bot, rng
        self._ask, _ = asker(bot)
        # An interrupted move may still be winding down in another thread.
        self._one_at_a_time = threading.Lock()

    def move(self, board: Board, stop: Stop | None = None) -> int:
        """Raises Forfeit if the bot gives no legal move. Once `stop` is set, any move will do."""
        bot = self.bot
        ask = partial(bot, stop=stop) if isinstance(bot, _Stoppable) else self._ask
        with self._one_at_a_time:
            try:
                reply = reply_of(ask, board)
            except Stopped:
                return board.legal_moves[0]
        if reply.fault:
            raise Forfeit(f"{self.name} {reply.fault} in {board.notation}")
        return reply.draw(self.rng)

    def close(self) -> None:
        """Ends the bot's process, if it has one. Dropping the player does so too."""
        if isinstance(self.bot, Engine | RemoteBot):
            self.bot.close()


def load_players(
    specs: list[str],
    start: Board,
    *,
    seed: int | None = None,
    time_limit: float = 1.0,
    board_as: str = "board",
    move_time: float | None = None,
    quiet: bool = False,
) -> list[Player]:
    """`quiet` hides what the bots print, for a game that has the whole screen."""
    rng = random.Random(seed)
    first_seed = None if seed is None else int(rng.random() * 2**53)
    remark_once = cache(tell)
    players = []
    for seat, spec in enumerate(specs):
        own_seed = None if first_seed is None else first_seed + (seat << 53)
        bot: AnyBot | None
        if spec.startswith("pbrain:"):
            command = spec.removeprefix("pbrain:")
            bot = Engine(command, time_limit, move_time=move_time, quiet=quiet)
            bot.check(start)
        elif (bot := bundled_bot(spec, start, own_seed, time_limit)) is None:
            remark = None if quiet else remark_once
            bot = RemoteBot(spec, board_as, remark, move_time=move_time, seed=own_seed)
            bot.start()
        elif isinstance(bot, bots.Perfect) and not is_classic(start):
            remark_once(
                f"Past 3x3, {spec} plays through a timed search ({time_limit:g} s a move), "
                "so it is not exact and a seed may not repeat it."
            )
            bot = bots.Timed(time_limit, seed=own_seed)
        players.append(Player(spec, bot, rng))
    return players


def bundled_bot(
    spec: str, start: Board, seed: int | None = None, time_limit: float = 1.0
) -> AnyBot | None:
    """None if `spec` names a bot of the user's own. Raises InputError if it names nothing."""
    name = spec.lower()
    if name == "proven":
        bots._ensure_proven_plays(start, start.first)
    if name in bots._NAMED:
        bot = bots._NAMED[name if is_classic(start) else bots._PAST_CLASSIC.get(name, name)](
            seed=seed
        )
        if isinstance(bot, bots.RuleBased | bots.Tricky) and not is_classic(start):
            raise InputError(
                f"{spec} plays 3x3 only; choose timed for {start.width}x{start.height}"
            )
        if isinstance(bot, bots.Timed):
            bot.time_limit = time_limit
        return bot
    if spec.endswith(".py"):
        raise InputError(f"name the function too, as in {spec}:function")
    if not split_spec(spec):
        raise InputError(
            f"no bot is named {quoted(spec)}; choose {', '.join(bots._NAMED)}, "
            "file.py:function, module:function or pbrain:COMMAND"
        )
    return None
