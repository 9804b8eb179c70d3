"""Two bots against each other."""

import os
import random
import time
import warnings
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from operator import index
from typing import Any, Literal

from .._game.game import Game
from .._game.sides import other
from .._native import Board, GameOverError
from .._players.answers import AnyBot, Ask, Forfeit, asker, reply_of
from .._players.gomocup.engine import Engine
from .._players.registry import BOTS, ensure_plays
from .._players.swap2 import Swap2, ensure_opens
from ..bots import Proven
from .match_result import MatchResult, Opening
from .openings import read_openings

_CLASSIC = Board()
_GAMES = 100

_Openings = str | os.PathLike[str] | Iterable[Iterable[Any]]


def match(
    bot_a: AnyBot,
    bot_b: AnyBot,
    games: int | None = None,
    start: Board = _CLASSIC,
    *,
    openings: _Openings | None = None,
    opening: Literal["swap2"] | None = None,
    names: tuple[str, str] | None = None,
    seed: int | random.Random | None = None,
    progress: Callable[[MatchResult], object] | None = None,
) -> MatchResult:
    """Plays `games` games from `start`. The bots take turns to be X, `bot_a` first.

    `openings` is a file's path, or the moves of each opening. Each is played twice in a row, with
    the sides swapped. `games` defaults to two for each opening, or else 100. `bots.Proven` plays
    only the side that starts, so it keeps that side.

    With `opening="swap2"` the bots take turns to open, and sides are chosen as swap2 has it. An
    Engine decides for itself, and a short search decides for any other bot.

    A bot that raises or answers illegally forfeits that game, and a RuntimeWarning says so. `seed`
    repeats the draws from the chances that bots state. `progress` is called after each game, with
    the result so far.
    """
    for result in running_results(bot_a, bot_b, games, start, openings, names, seed, opening):
        if progress:
            progress(result)
    if result.forfeits:
        warnings.warn(forfeit_warning(result), RuntimeWarning, stacklevel=2)
    return result


def forfeit_warning(result: MatchResult) -> str:
    first = next(iter(result.forfeits.values()))
    return f"{len(result.forfeits):,} of the games ended in a forfeit. In the first, {first}"


def running_results(
    bot_a: AnyBot,
    bot_b: AnyBot,
    games: int | None,
    start: Board,
    openings: _Openings | None = None,
    names: tuple[str, str] | None = None,
    seed: int | random.Random | None = None,
    opening: str | None = None,
) -> Iterator[MatchResult]:
    """Plays a match, and yields its one result after each game."""
    start, bots = Board(start), (bot_a, bot_b)
    if opening not in (None, "swap2"):
        raise ValueError(f"opening must be 'swap2' or None, not {opening!r}; moves go in openings")
    if opening and openings is not None:
        raise ValueError("swap2 makes its own openings, so give opening or openings, not both")
    if opening:
        ensure_opens(start, *bots)
    lines = _opening_lines(openings, start)
    if games is None:
        games = _GAMES if openings is None else 2 * len(lines)
    if index(games) < 1:
        raise ValueError(f"a match needs 1 game or more, not {games}")
    asks = [_asker(bot, start, is_seeded=seed is not None) for bot in bots]
    rng = seed if isinstance(seed, random.Random) else random.Random(seed)
    result = MatchResult(names or (_name(bot_a), _name(bot_b)))
    result._opening = opening
    proven = [seat for seat, bot in enumerate(bots) if isinstance(bot, Proven)]
    for number in range(games):
        side, seat = (start.first, proven[0]) if proven else ("X", number % 2)
        seats = {side: seat, other(side): 1 - seat}
        line = lines[number // 2 % len(lines)]
        game = Game(start, line, x=result.names[seats["X"]], o=result.names[seats["O"]])
        game.opening = len(line)
        if opening:
            swap2 = Swap2(game)
            if fault := _open(swap2, {side: bots[seat] for side, seat in seats.items()}, rng):
                result.forfeits[number] = f"{result.names[seats[swap2.actor]]} {fault}"
            if swap2.is_swapped:
                seats = {"X": seats["O"], "O": seats["X"]}
        while not game.result:
            board, started = game.board, time.perf_counter()
            seat = seats[board.turn]
            bot = bots[seat]
            ask = partial(bot, moves=game.moves) if isinstance(bot, Engine) else asks[seat]
            reply = reply_of(ask, board)
            result._seconds[seat] += time.perf_counter() - started
            result._moves[seat] += 1
            if reply.fault:
                result.forfeits[number] = f"{result.names[seat]} {reply.fault} in {board.notation}"
                game.end(other(board.turn), "forfeit")
            else:
                game.play(reply.draw(rng))
        result._add(game, "X" if seats["X"] == 0 else "O", line)
        yield result


def _open(swap2: Swap2, bots: dict[str, AnyBot], rng: random.Random) -> str | None:
    """Plays the opening, and returns the fault of a bot that forfeits in it."""
    try:
        while not swap2.is_done:
            swap2.apply(swap2.ask(bots[swap2.actor], rng))
    except Forfeit as forfeit:
        swap2.game.end(other(swap2.actor), "forfeit")
        return f"{forfeit} in the swap2 opening"
    return None


def _asker(bot: AnyBot, start: Board, *, is_seeded: bool) -> Ask:
    ask, _ = asker(bot)
    if isinstance(bot, Engine):
        bot.check(start)
    if isinstance(bot, Proven):
        ensure_plays(Proven, "proven", start, start.first)
    # With no seed for the match, a bundled bot draws its own move, so that its own seed counts.
    is_bundled = any(isinstance(bot, entry.kind) for entry in BOTS.values())
    return bot if is_bundled and not is_seeded and callable(bot) else ask


def _opening_lines(openings: _Openings | None, start: Board) -> list[Opening]:
    if start.is_over:
        raise GameOverError(f"the game is over, so there is nothing to play in {start.notation}")
    if openings is None:
        return [()]
    if isinstance(openings, str | os.PathLike):
        return read_openings(openings, start).moves
    games = [Game(start, moves) for moves in openings]
    if not games:
        raise ValueError("openings is empty")
    for number, game in enumerate(games):
        if game.result:
            raise GameOverError(f"openings[{number}] ends the game")
    return [game.moves for game in games]


def _name(bot: AnyBot) -> str:
    return getattr(bot, "__name__", type(bot).__name__)
