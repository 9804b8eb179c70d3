"""Trying a bot on every position, and against every opponent."""

import sys
from collections.abc import Callable, Iterator
from operator import index

from ._answers import AnyBot, Ask, Reply, asker, reply_of
from ._native import Board, GameOverError, _survey
from ._report import AuditReport, BotError, Chances, Mistake, SideReport

# How often each position is put to a bot whose answers vary.
_SAMPLES = 20
_EMPTY = Board()

Progress = Callable[[int, int], object]


def audit(
    bot: AnyBot,
    *,
    start: Board = _EMPTY,
    max_positions: int = 1_000_000,
    progress: Progress | None = None,
) -> AuditReport:
    """Tries `bot` on every unfinished position from `start`, and against every opponent.

    The bot may answer with a cell, a (row, column) tuple, a set of equally likely cells, or a
    mapping of cells to chances. Its `policy` method is used if it has one. Otherwise it is asked
    twice for each position, and sampled if any answer varies. An illegal answer or an exception is
    recorded, and forfeits the games that reach it.

    Raises ValueError, before the bot is called, if there are more than `max_positions` positions.
    `progress(done, total)` is called as the audit goes.
    """
    start = Board(start)
    ask, has_policy = asker(bot)
    if start.is_over:
        raise GameOverError(f"the game is over, so there is nothing to audit in {start.notation}")
    survey = _survey(start, min(max(index(max_positions), 0), sys.maxsize))
    if survey is None:
        raise ValueError(
            f"more than {max_positions:,} positions can follow {start.notation}; "
            "start later in the game, or raise max_positions"
        )
    replies, exact, basis = _interview(ask, has_policy, [board for board, _, _ in survey], progress)

    mistakes, errors, optimal_count, best_count = [], [], 0, 0
    for (board, optimal, best), (chances, fault) in zip(survey, replies.values(), strict=True):
        wrong = chances.keys() - optimal
        if wrong:
            mistakes.append(Mistake(board, tuple(sorted(wrong)), optimal))
        if fault:
            errors.append(BotError(board, fault, optimal))
        elif not wrong:
            optimal_count += 1
            best_count += not chances.keys() - best

    as_x, as_o = (_play_out(replies, start, side) for side in "XO")
    can_lose = as_x.shortest_loss is not None or as_o.shortest_loss is not None
    return AuditReport(
        unbeatable=False if can_lose else exact or None,
        exact=exact,
        as_x=as_x,
        as_o=as_o,
        positions=len(survey),
        optimal=optimal_count,
        best=best_count,
        mistakes=tuple(mistakes),
        errors=tuple(errors),
        _start=start,
        _basis=basis,
    )


def _interview(
    ask: Ask, has_policy: bool, boards: list[Board], progress: Progress | None
) -> tuple[dict[Board, Reply], bool, str]:
    """The bot's reply in each position, whether those are exact, and what that rests on."""

    def each_board() -> Iterator[Board]:
        for done, board in enumerate(boards, 1):
            yield board
            if progress:
                progress(done, len(boards))

    stated = "This assumes that the bot plays by the chances that it states."
    if has_policy:
        return {board: reply_of(ask, board) for board in each_board()}, True, stated
    asked = {board: (reply_of(ask, board), reply_of(ask, board)) for board in each_board()}
    if all(first.chances == second.chances for first, second in asked.values()):
        replies = {board: first for board, (first, _) in asked.items()}
        is_mixed = any(len(reply.chances) > 1 for reply in replies.values())
        repeated = "This assumes that the bot is deterministic: asked twice, it always agreed."
        return replies, True, stated if is_mixed else repeated
    sampled = {
        board: _average([*asked[board], *(reply_of(ask, board) for _ in range(_SAMPLES - 2))])
        for board in each_board()
    }
    return (
        sampled,
        False,
        f"Its answers vary, so the figures are estimates, sampled {_SAMPLES} times a position.",
    )


def _average(replies: list[Reply]) -> Reply:
    chances: dict[int, float] = {}
    for reply in replies:
        for cell, chance in reply.chances.items():
            chances[cell] = chances.get(cell, 0.0) + chance / len(replies)
    return Reply(chances, next((reply.fault for reply in replies if reply.fault), None))


def _play_out(replies: dict[Board, Reply], start: Board, side: str) -> SideReport:
    """Follows every game that the bot allows, with its chance against random play.

    `replies` runs by number of marks, so a position's chance is complete when it is reached, and
    the first loss found is a shortest one.
    """
    reached = {start: 1.0}
    routes: dict[Board, tuple[int, ...]] = {start: ()}
    win = draw = loss = 0.0
    shortest_loss = None
    for board, (chances, fault) in replies.items():
        if (reach := reached.get(board)) is None:
            continue
        if board.turn != side:
            legal = board.legal_moves
            chances = dict.fromkeys(legal, 1 / len(legal))
        elif fault:
            loss += reach * (1 - sum(chances.values()))
            if shortest_loss is None:
                shortest_loss = routes[board]
        for cell, chance in chances.items():
            child = board.play(cell)
            if child in reached:
                reached[child] += reach * chance
            elif not child.is_over:
                reached[child], routes[child] = reach * chance, (*routes[board], cell)
            elif child.winner is None:
                draw += reach * chance
            elif child.winner == side:
                win += reach * chance
            else:
                loss += reach * chance
                if shortest_loss is None:
                    shortest_loss = (*routes[board], cell)
    return SideReport(shortest_loss, Chances(win, draw, loss))
