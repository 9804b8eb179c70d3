"""Trying a bot on every position, and against every opponent."""

import sys
from operator import index

from .._game.sides import other
from .._native import Board, GameOverError, _survey
from .._players.answers import AnyBot, asker
from .._players.registry import ensure_bot_plays, named
from .._players.sampling import Sample, SampleEach, Sampler
from .exploration import Exploration, Progress
from .report import AuditReport, BotError, Chances, Mistake, SideReport

_EMPTY = Board()

# Each unfinished position, by number of marks, with its optimal and its best moves.
Survey = list[tuple[Board, tuple[int, ...], tuple[int, ...]]]


def audit(
    bot: AnyBot | str,
    *,
    start: Board = _EMPTY,
    max_positions: int = 1_000_000,
    progress: Progress | None = None,
    sample_time: float = 1.0,
) -> AuditReport:
    """An AuditReport, which says whether `bot` can lose, and how.

    It tries the bot in every unfinished position from `start`, and against every opponent.

    The bot may be a bundled one's name. It may answer with a move, a set of equally likely cells,
    a mapping of cells to chances, or a NumPy array with a chance for each cell. Its `policy` method
    is used if it has one. An illegal answer or an exception is recorded, and forfeits the games
    that reach it.

    To notice randomness, it asks again in the positions that the bot can reach, up to 1,000 times,
    for about `sample_time` seconds or as long as the first pass took, whichever is longer.

    Raises ValueError, before the bot is called, if there are more than `max_positions` positions.
    `progress(done, total)` is called as the audit goes.

    >>> report = ttt.audit(lambda board: board.legal_moves[0], sample_time=0)
    >>> report.unbeatable, report.losing_game().move_string
    (False, 'a1 b1 a2 c1 a3')
    """
    if not sample_time >= 0:
        raise ValueError(f"sample_time is a number of seconds, 0 or more, not {sample_time!r}")
    start = Board(start)
    ensure_bot_plays(bot, start)
    sampler = Sampler(*asker(named(bot, start) if isinstance(bot, str) else bot))
    return judge(sampler.sample_each, surveyed(start, max_positions), sample_time, progress)


def surveyed(start: Board, max_positions: int) -> Survey:
    if start.is_over:
        raise GameOverError(f"the game is over, so there is nothing to audit in {start.notation}")
    survey = _survey(start, min(max(index(max_positions), 0), sys.maxsize))
    if survey is None:
        raise ValueError(
            f"more than {max_positions:,} positions can follow {start.notation}; "
            "judge a sample of games with gauge, start later in the game, or raise max_positions"
        )
    return survey


def judge(
    sample_each: SampleEach, survey: Survey, sample_time: float, progress: Progress | None
) -> AuditReport:
    """The audit of whichever bot answers `sample_each`, in this process or in others."""
    boards = [board for board, _, _ in survey]
    exploration = Exploration(sample_each, boards, progress)
    exploration.run(sample_time)
    samples = exploration.samples

    mistakes, errors, optimal_count, best_count = [], [], 0, 0
    for (board, optimal, best), (chances, fault, *_) in zip(survey, samples.values(), strict=True):
        wrong = chances.keys() - optimal
        if wrong:
            mistakes.append(Mistake(board, tuple(sorted(wrong)), optimal))
        if fault:
            errors.append(BotError(board, fault, optimal))
        elif chances and not wrong:
            optimal_count += 1
            best_count += not chances.keys() - best

    as_x, as_o = (_play_out(samples, boards[0], side) for side in "XO")
    unbeatable = None
    if as_x.shortest_loss is not None or as_o.shortest_loss is not None:
        unbeatable = False
    elif exploration.proves_safety:
        unbeatable = True
    return AuditReport(
        unbeatable=unbeatable,
        exact=exploration.is_exact,
        as_x=as_x,
        as_o=as_o,
        positions=len(survey),
        optimal=optimal_count,
        best=best_count,
        mistakes=tuple(mistakes),
        errors=tuple(errors),
        _start=boards[0],
        _basis=exploration.basis(),
        asks=exploration.asks,
    )


def _play_out(samples: dict[Board, Sample], start: Board, side: str) -> SideReport:
    """Follows every game that the bot allows, with its chance against random play.

    `samples` runs by number of marks, so a position's chance is complete when it is reached, and
    the first loss found is a shortest one.
    """
    reached = {start: 1.0}
    routes: dict[Board, tuple[int, ...]] = {start: ()}
    by_winner = {side: 0.0, None: 0.0, other(side): 0.0}
    shortest_loss = None
    for board, (chances, fault, *_) in samples.items():
        if (reach := reached.get(board)) is None:
            continue
        if board.turn != side:
            legal = board.legal_moves
            chances = dict.fromkeys(legal, 1 / len(legal))
        elif fault or not chances:
            by_winner[other(side)] += reach * (1 - sum(chances.values()))
            if fault and shortest_loss is None:
                shortest_loss = routes[board]
        for cell, chance in chances.items():
            child = board.play(cell)
            if child in reached:
                reached[child] += reach * chance
            elif not child.is_over:
                reached[child], routes[child] = reach * chance, (*routes[board], cell)
            else:
                by_winner[child.winner] += reach * chance
                if child.winner == other(side) and shortest_loss is None:
                    shortest_loss = (*routes[board], cell)
    return SideReport(shortest_loss, Chances(*by_winner.values()))
