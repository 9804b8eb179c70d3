"""Two bots against each other."""

import os
import random
import warnings
from collections.abc import Callable, Generator, Iterable, Sequence, Sized
from concurrent.futures import Executor
from contextlib import closing
from operator import index
from typing import Any, Literal

from .._executors import check_executor
from .._game.game import Game
from .._native import Board, GameOverError, _checked_count
from .._players.answers import AnyBot, asker
from .._players.gomocup.engine import Engine
from .._players.player import load_named
from .._players.registry import ensure_bot_plays, ensure_plays
from .._players.swap2 import ensure_opens
from ..bots import Proven
from .match_result import MatchResult, Opening
from .openings import read_openings
from .referee import Referee
from .side_by_side import side_by_side
from .sprt import checked_hypotheses

_CLASSIC = Board()
_GAMES, _MOST_SPRT_GAMES = 100, 20_000
_MOST_JOBS = 4096

_Openings = str | os.PathLike[str] | Iterable[Iterable[Any]]


def match(
    bot_a: AnyBot | str,
    bot_b: AnyBot | str,
    games: int | None = None,
    start: Board = _CLASSIC,
    *,
    openings: _Openings | None = None,
    opening: Literal["swap2"] | None = None,
    names: tuple[str, str] | None = None,
    seed: int | random.Random | None = None,
    progress: Callable[[MatchResult], object] | None = None,
    sprt: tuple[float, float] | None = None,
    jobs: int = 1,
    executor: Executor | None = None,
) -> MatchResult:
    """Plays `games` games between two bots from `start`, and returns a MatchResult.

    The bots take turns to be X, `bot_a` first. A bot may be a bundled one's name, such as
    "level3". It then plays as it does in the `tictactoe` command.

    `openings` is a file's path, or the moves of each opening. Each is played twice in a row, with
    the sides swapped. `games` defaults to two for each opening, or else 100. `bots.Proven` plays
    only the side that starts, so it keeps that side.

    With `opening="swap2"` the bots take turns to open, and sides are chosen as swap2 has it. An
    Engine decides for itself, and a short search decides for any other bot.

    A bot that raises or answers illegally forfeits that game, and a RuntimeWarning says so. `seed`
    repeats the bots given by name, and the draws from the chances that bots state. `progress` is
    called after each game, with the result so far.

    `sprt=(0, 20)` ends the match once a sequential test tells which of the two Elo differences
    fits; `games` is then the most, by default 20,000. `jobs` plays so many games at once on
    threads, and `executor` on its own workers. Each pair is then played by copies of the bots.

    >>> print(ttt.match("perfect", "random", 20, seed=1))
    perfect against random, 20 games
             wins    draws   losses
    as X       10        0        0
    as O        9        1        0
    Score 97.5%. Elo difference +636, and at least +180, at 95% confidence.
    """
    rng = seed if seed is None or isinstance(seed, random.Random) else random.Random(seed)
    a, b = load_named((bot_a, bot_b), Board(start), rng)
    results = running_results(
        (a, b),
        games,
        start,
        openings=openings,
        opening=opening,
        names=names or (_name(bot_a), _name(bot_b)),
        seed=rng,
        sprt=sprt,
        jobs=jobs,
        executor=executor,
    )
    with closing(results):
        for result in results:
            if progress:
                progress(result)
    if result.forfeits:
        warnings.warn(forfeit_warning(result), RuntimeWarning, stacklevel=2)
    return result


def forfeit_warning(result: MatchResult) -> str:
    first = next(iter(result.forfeits.values()))
    return f"{len(result.forfeits):,} of the games ended in a forfeit. In the first, {first}"


def running_results(
    bots: tuple[AnyBot, AnyBot],
    games: int | None,
    start: Board,
    *,
    openings: _Openings | None = None,
    opening: str | None = None,
    names: tuple[str, str] | None = None,
    seed: int | random.Random | None = None,
    sprt: Sequence[float] | None = None,
    jobs: int = 1,
    executor: Executor | None = None,
) -> Generator[MatchResult, None, None]:
    """Plays a match, and yields its one result after each game. Closing it ends the match."""
    start = Board(start)
    _check_opening(opening, openings, start, bots)
    lines = _opening_lines(openings, start)
    if games is None:
        games = default_games(None if openings is None else lines, is_sprt=sprt is not None)
    if index(games) < 1:
        raise ValueError(f"a match needs 1 game or more, not {games}")
    _check_workers(jobs, executor)
    result = MatchResult(names or (_name(bots[0]), _name(bots[1])))
    result._opening = opening
    result._hypotheses = None if sprt is None else checked_hypotheses(sprt)
    for bot in bots:
        _check_bot(bot, start)

    rng = seed if isinstance(seed, random.Random) else random.Random(seed)
    referee = Referee(start, result.names, is_swap2=bool(opening), is_seeded=seed is not None)
    schedule = (lines[number // 2 % len(lines)] for number in range(games))
    if jobs == 1 and executor is None:
        played = referee.games(bots, schedule, rng)
    else:
        played = side_by_side(referee, bots, schedule, rng, jobs, executor)
    with closing(played):
        for game in played:
            result._add(game)
            yield result
            if len(result.games) % 2 == 0 and result.accepted:
                return


def default_games(openings: Sized | None, *, is_sprt: bool) -> int:
    if is_sprt:
        return _MOST_SPRT_GAMES
    return _GAMES if openings is None else 2 * len(openings)


def _check_opening(
    opening: str | None, openings: _Openings | None, start: Board, bots: Sequence[AnyBot]
) -> None:
    if opening not in (None, "swap2"):
        raise ValueError(f"opening must be 'swap2' or None, not {opening!r}; moves go in openings")
    if opening and openings is not None:
        raise ValueError("swap2 makes its own openings, so give opening or openings, not both")
    if opening:
        ensure_opens(start, *bots)


def _check_workers(jobs: int, executor: Executor | None) -> None:
    _checked_count("jobs", jobs, _MOST_JOBS)
    check_executor(executor)


def _check_bot(bot: AnyBot, start: Board) -> None:
    asker(bot)
    if isinstance(bot, Engine):
        bot.check(start)
    if isinstance(bot, Proven):
        ensure_plays(bot, "proven", start, start.first)
    ensure_bot_plays(bot, start)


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


def _name(bot: AnyBot | str) -> str:
    return bot if isinstance(bot, str) else getattr(bot, "__name__", type(bot).__name__)
