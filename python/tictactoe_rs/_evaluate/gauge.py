"""Judging a bot by a sample of its games, where there are too many positions to audit."""

import math
import random
from collections.abc import Callable
from functools import cache, partial
from operator import index

from .._io import InputError
from .._native import Board, SearchTimeout, _blocks, _check_time_limit, _wins, best_move, solve
from .._players.answers import AnyBot, asker, reply_of
from .._players.gomocup.engine import Engine
from .._players.player import load_named
from .._players.registry import ensure_bot_plays
from .gauge_report import NAMES, Blunder, GaugeReport, side_in
from .match import running_results
from .match_result import Z_95, MatchResult

_FOUR = Board.empty(4)
_WIN, _LOSS = 1, -1


def gauge(
    bot: AnyBot | str,
    *,
    start: Board = _FOUR,
    games: int = 200,
    seed: int | None = 0,
    opponent: AnyBot | str | None = None,
    time_limit: float = 0.1,
    progress: Callable[[int, int], object] | None = None,
) -> GaugeReport:
    """A GaugeReport, which says how often `bot` keeps the value in a sample of games.

    It is for boards that are too large to audit. The bot plays `games` games from `start`, on
    each side in turn. By default its `opponent` takes a win in one, avoids a loss in one, and
    otherwise plays at random. Once a mistake leaves the bot lost, a proven win is played out
    instead. Either may be a bundled bot's name.

    Each exact answer may take `time_limit` seconds, as may each move of a timed bot given by name.
    `seed` repeats the opponent's moves, the bots given by name, and the draws from the chances that
    bots state. `progress(done, total)` is called after each game. Raises ValueError if the
    opponent forfeits.

    >>> report = ttt.gauge("random", start=ttt.Board.empty(4, k=3), games=10)
    >>> report.losing_game() is not None
    True
    """
    start = Board(start)
    _check_time_limit(time_limit)
    seed = None if seed is None else index(seed)
    given = bot, _win_block_or_any if opponent is None else opponent
    seeds = None if seed is None else random.Random(seed)
    bot, opponent = load_named(given, start, seeds, time_limit)
    ensure_bot_plays(opponent, start)
    rng = random.Random(seed)
    judge = _Judge(start, time_limit, opponent, rng)
    for result in running_results((bot, judge.reply), games, start, names=NAMES, seed=rng):
        judge.end_game(result)
        if progress:
            progress(len(result.games), games)
    return GaugeReport(
        games=tuple(result.games),
        as_x=result.as_x,
        as_o=result.as_o,
        judged=sum(judged for _, judged in judge.by_game),
        optimal=sum(optimal for optimal, _ in judge.by_game),
        hopeless=judge.hopeless,
        unjudged=judge.unjudged,
        interval=_interval(judge.by_game[: games - result.replays]),
        blunders=tuple(judge.blunders),
        forfeits=result.forfeits,
    )


def _win_block_or_any(board: Board) -> set[int]:
    if board.rule == "misere":
        safe = {cell for cell in board.legal_moves if not board.play(cell).winner}
        return safe or set(board.legal_moves)
    return set(_wins(board) or _blocks(board) or board.legal_moves)


def _in_time(question: Callable[..., int], board: Board, time_limit: float) -> int | None:
    try:
        return question(board, time_limit=time_limit)
    except SearchTimeout:
        return None


class _Judge:
    """Plays against the bot, and keeps count of how good its moves are."""

    def __init__(
        self, start: Board, time_limit: float, opponent: AnyBot, rng: random.Random
    ) -> None:
        self._start, self._time_limit, self._rng = start, time_limit, rng
        self._ask, _ = asker(opponent)
        # This game's moves so far. An outside engine is told their order, which renju needs.
        self._moves: list[int] = []
        if isinstance(opponent, Engine):
            self._ask = partial(opponent, moves=self._moves)
        self._value = cache(lambda board: _in_time(solve, board, time_limit))
        # The position that the bot was last given, and whether it has thrown this game away.
        self._given, self._is_punishing = start, False
        # The optimal and the judged moves of each game.
        self.by_game: list[tuple[int, int]] = []
        self.blunders: list[Blunder] = []
        self.hopeless = self.unjudged = 0

    def reply(self, board: Board) -> int:
        self._moves += [cell for cell, mark in enumerate(board) if mark != self._given[cell]]
        if board != self._start and self._value(self._given) not in (None, _LOSS):
            self._is_punishing = self._value(board) == _WIN
        move = _in_time(best_move, board, self._time_limit) if self._is_punishing else None
        if move is None:
            move = reply_of(self._ask, board).draw(self._rng)
        self._given = board.play(move)
        self._moves.append(move)
        return move

    def end_game(self, result: MatchResult) -> None:
        number, game = len(self.by_game), result.games[-1]
        side, has_forfeit = side_in(game), number in result.forfeits
        if has_forfeit and game.result == side:
            raise InputError(f"the bot cannot be gauged, as {result.forfeits[number]}")
        optimal, judged = 0, int(has_forfeit)
        for board, move in zip(game.boards, game.moves, strict=False):
            if board.turn != side:
                continue
            if (before := self._value(board)) == _LOSS:
                self.hopeless += 1
            elif before is None or (after := self._value(board.play(move))) is None:
                self.unjudged += 1
            elif before == -after:
                optimal, judged = optimal + 1, judged + 1
            else:
                judged += 1
                self.blunders.append(Blunder(number, board, move))
        self.by_game.append((optimal, judged))
        self._given, self._is_punishing = self._start, False
        self._moves.clear()


def _interval(by_game: list[tuple[int, int]]) -> tuple[float, float] | None:
    """Wilson's interval, for as many independent moves as would vary as much as these do.

    The moves of one game are not independent. Where the games show no spread to measure that by,
    each counts as one move.
    """
    by_game = [(optimal, judged) for optimal, judged in by_game if judged]
    if not by_game:
        return None
    games, moves = len(by_game), sum(judged for _, judged in by_game)
    share = sum(optimal for optimal, _ in by_game) / moves
    variance = sum((optimal - share * judged) ** 2 for optimal, judged in by_game) / moves**2
    count: float = games
    if variance > 1e-18:
        count = min(moves, share * (1 - share) / variance * (games - 1) / games)
    pull = Z_95**2 / count
    margin = math.sqrt(pull * share * (1 - share) + pull**2 / 4)
    low, high = ((share + pull / 2 + way * margin) / (1 + pull) for way in (-1, 1))
    return max(min(low, share), 0.0), min(max(high, share), 1.0)
