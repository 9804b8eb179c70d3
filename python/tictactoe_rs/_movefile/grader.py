"""Grading the records of a move file, and counting the verdicts."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from time import monotonic
from typing import Any, NamedTuple

from .._game.moves import OFF_BOARD, is_3x3
from .._io import quoted
from .._native import Board, SearchTimeout, analyze, best_moves, grade
from .advice import Advice
from .groups import label
from .records import Fields, Record, located
from .report import GradeCounts, RandomRates
from .responses import reply_texts
from .values import GAME_OVER, Options, Unreadable, move_text, read_move, why_illegal
from .write import GradedRow

# Each verdict, and the name of its count.
VERDICTS = {
    **{name: name for name in ("best", "slow", "mistake", "illegal", "unreadable", "not_best")},
    "timeout": "timeouts",
}
_EXAMPLES_EACH = 3
_LARGEST_SHOWN = 64
# Most rows of a long file repeat earlier ones. Every move on 3x3 fits, but no long reply.
_ROWS_KEPT, _SHORT_ROW = 1 << 16, 100
# The seconds for a side note: the rate of random play, or the best moves after a timeout.
_BRIEFLY = 2.0
_SECONDS_PER_UPDATE = 0.1

# How many of a board's legal moves are best, slow, and a mistake.
Split = tuple[int, int, int]


class _Grade(NamedTuple):
    """`best` has the best moves and `move` the one that was read, as the file numbers them."""

    verdict: str
    problem: str | None
    board: Board | None = None
    best: tuple[int, ...] = ()
    split: Split | None = None
    move: int | None = None


class Grader:
    """Keeps the outcomes of each group, and the first few bad rows of each kind."""

    def __init__(self, options: Options, time_limit: float | None, is_written: bool) -> None:
        self.bad_rows: list[str] = []
        self._options, self._time_limit, self._is_written = options, time_limit, is_written
        self._brief_limit = _BRIEFLY if time_limit is None else min(time_limit, _BRIEFLY)
        self._gave_up_analyzing, self._moves_after_the_end = False, 0
        self._outcomes: dict[tuple[Hashable, str, Split | None], int] = defaultdict(int)
        self._examples_left = dict.fromkeys(VERDICTS, _EXAMPLES_EACH) | {"best": 0, "slow": 0}
        self._grades: dict[Fields, _Grade] = {}
        self._cached_analysis = lru_cache(1 << 14)(self._analysis)
        self._cached_best_moves = lru_cache(1024)(self._best_moves)
        self._cached_verdict = lru_cache(1024)(self._verdict)

    def graded(
        self,
        records: Iterable[Record],
        group_of: Callable[[Any], Hashable],
        progress: Callable[[int], object],
    ) -> Iterator[tuple[GradedRow, Board | None]]:
        """Counts each record, and yields it with its board if it is to be written."""
        rows, due, outcomes, examples_left = 0, 0.0, self._outcomes, self._examples_left
        for rows, (where, row, fields, problem) in enumerate(records, 1):
            try:
                known = _Grade("unreadable", problem) if problem else self._grades.get(fields)
            except TypeError:
                # Fields with a list in them cannot be remembered.
                known = None
            verdict, problem, board, best, split, move = found = known or self._remember(fields)
            outcomes[group_of(row), verdict, split] += 1
            self._moves_after_the_end += problem is GAME_OVER
            if examples_left[verdict]:
                examples_left[verdict] -= 1
                self.bad_rows.append(_described(where, found, fields[1]))
            if self._is_written:
                yield (row, (verdict, best, problem, move)), board
            # A known row takes a microsecond, and a new one may take ten seconds.
            if not (known and rows % 1024) and monotonic() >= due:
                due = monotonic() + _SECONDS_PER_UPDATE
                progress(rows)
        if rows:
            progress(rows)

    def _remember(self, fields: Fields) -> _Grade:
        found, (cells, move, *settings) = self._grade(fields), fields
        is_short = type(cells) is type(move) is str and len(cells + move) < _SHORT_ROW
        if is_short and all(isinstance(each, Hashable) for each in settings):
            if len(self._grades) == _ROWS_KEPT:
                self._grades.clear()
            self._grades[fields] = found
        return found

    def _grade(self, fields: Fields) -> _Grade:
        (cells, move, turn, k, rule), board = fields, None
        try:
            options = self._options.under(rule)
            if options.after_move:
                board, cell = options.before_move(cells, move, turn, k)
            else:
                board = options.board(cells, turn, k)
                cell = read_move(move, board.width, board.height, options.first_cell)
        except Unreadable as error:
            return _Grade("unreadable", str(error), None, *self._without_move(board))
        found = self._grade_move(board, cell)
        return found if cell == OFF_BOARD else found._replace(move=cell + options.first_cell)

    def _without_move(self, board: Board | None) -> tuple[tuple[int, ...], Split | None]:
        """For a row with no legal move. Past 3x3 a search takes time, so it is only for `out`."""
        if board is None or board.is_over:
            return (), None
        if is_3x3(board):
            return self._cached_analysis(board)
        return self._cached_best_moves(board, self._brief_limit) if self._is_written else (), None

    def _grade_move(self, board: Board, cell: int) -> _Grade:
        if board.is_over:
            return _Grade("illegal", GAME_OVER, board)
        if cell not in board.legal_moves:
            return _Grade("illegal", why_illegal(board, cell), board, *self._without_move(board))
        if verdict := self._cached_verdict(board, cell):
            return _Grade(verdict, None, board, *self._cached_analysis(board))
        # A short win is soon proven, where the value of a move that misses it may never be.
        if best := self._cached_best_moves(board, self._brief_limit):
            is_best = cell + self._options.first_cell in best
            # The rates of random play would leave this board out, and so mislead.
            self._gave_up_analyzing = True
            return _Grade("best" if is_best else "not_best", None, board, best)
        return _Grade("timeout", "no exact answer within the time limit")

    def _verdict(self, board: Board, cell: int) -> str | None:
        with suppress(SearchTimeout):
            return grade(board, cell, time_limit=self._time_limit)
        return None

    def _analysis(self, board: Board) -> tuple[tuple[int, ...], Split | None]:
        """The best moves and the split. What does not come in time is left out."""
        first_cell = self._options.first_cell
        try:
            if not self._gave_up_analyzing:
                scores = analyze(board, time_limit=self._brief_limit)
                top = max(scores, key=lambda each: each.score)
                best = tuple(each.move + first_cell for each in scores if each.score == top.score)
                mistakes = sum(each.value < top.value for each in scores)
                return best, (len(best), len(scores) - len(best) - mistakes, mistakes)
        except SearchTimeout:
            self._gave_up_analyzing = True
        is_wanted = self._is_written or self._examples_left["mistake"]
        return self._cached_best_moves(board, self._time_limit) if is_wanted else (), None

    def _best_moves(self, board: Board, time_limit: float | None) -> tuple[int, ...]:
        with suppress(SearchTimeout):
            cells = best_moves(board, time_limit=time_limit)
            return tuple(cell + self._options.first_cell for cell in cells)
        return ()

    def counts(self) -> tuple[GradeCounts, dict[str, GradeCounts]]:
        """Those of the whole file, and those of each group."""
        total: Counter[tuple[str, Split | None]] = Counter()
        groups: dict[str, Counter[tuple[str, Split | None]]] = defaultdict(Counter)
        for (key, verdict, split), rows in self._outcomes.items():
            # Rates from only the easier boards would mislead.
            kind = verdict, None if self._gave_up_analyzing else split
            total[kind] += rows
            groups[label(key)][kind] += rows
        return _counts(total), {name: _counts(groups[name]) for name in sorted(groups)}

    def remarks(self, total: GradeCounts) -> Iterator[Advice]:
        unreadable = total.unreadable
        if unreadable * 5 > total.rows and unreadable > 1:
            yield Advice(
                f"{unreadable:,} of the {total.rows:,} rows are unreadable, "
                "so the rates may mislead",
                "`out=` writes the reason for each.",
            )
        if over := self._moves_after_the_end:
            yield Advice(f"{over:,} of the illegal moves are in games that were already over.")
        if total.timeouts:
            yield Advice(
                f"{total.timeouts:,} of the rows timed out, with no verdict",
                "raise `time_limit=`.",
            )
        if self._gave_up_analyzing:
            yield Advice("Random play has no rate, as a board took too long to analyze in full.")


def _counts(kinds: Counter[tuple[str, Split | None]]) -> GradeCounts:
    counts = dict.fromkeys(VERDICTS.values(), 0)
    splits: Counter[Split] = Counter()
    for (verdict, split), rows in kinds.items():
        counts[VERDICTS[verdict]] += rows
        if split:
            splits[split] += rows
    boards = splits.total()
    sums = (sum(rows * split[n] / sum(split) for split, rows in splits.items()) for n in range(3))
    random = RandomRates(boards, *(round(each / boards, 6) for each in sums)) if boards else None
    return GradeCounts(rows=kinds.total(), **counts, random=random)


def _described(where: int | str, found: _Grade, move: Any) -> str:
    parts = []
    if board := found.board:
        shown = board.notation if len(board) <= _LARGEST_SHOWN else "its board"
        text = next(iter((reply_texts(move) or {}).values()), move_text(move))
        parts.append(f"{quoted(text)} in {shown}")
    if found.problem or found.best:
        parts.append(found.problem or f"best is {', '.join(map(str, found.best))}")
    return f"{located(where)}: {found.verdict}: {'; '.join(parts)}"
