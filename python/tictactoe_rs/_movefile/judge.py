"""Grading the records of a move file, and counting the verdicts."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable
from functools import lru_cache
from typing import Any, NamedTuple

from .._game.moves import OFF_BOARD, is_classic
from .._io import quoted
from .._native import Board, SearchTimeout, analyze, best_moves, grade
from .groups import label
from .records import Fields, Record, located
from .report import GradeCounts, RandomRates
from .values import Unreadable, Values, move_text, read_move
from .write import Write

_VERDICTS = ("best", "slow", "mistake", "illegal", "unreadable")
_CAUSES = {"timeout": "unreadable", "over": "illegal"}
_EXAMPLES_EACH = 3
_LARGEST_SHOWN = 64
# Most rows of a long file repeat earlier ones. Every move on 3x3 fits, but no long reply.
_ROWS_KEPT, _SHORT_ROW = 1 << 16, 100
_OUT_OF_TIME = "no exact answer within the time limit"
# The rate of random play needs every move's value. It is a side note, so it gets little time.
_SECONDS_TO_ANALYZE = 2.0

# How many of a board's legal moves are best, slow, and a mistake.
Split = tuple[int, int, int]
# A row's verdict, or its cause, and its board's split. A file has few different ones.
Outcome = tuple[str, Split | None]


class _Survey(NamedTuple):
    best: list[int]
    split: Split | None


_NO_SURVEY = _Survey([], None)


class _Judged(NamedTuple):
    """`cause` is one of `_CAUSES`, which are counted apart within their verdicts."""

    verdict: str
    problem: str | None
    board: Board | None = None
    survey: _Survey = _NO_SURVEY
    cause: str | None = None


def _surveyed(board: Board, time_limit: float | None = None) -> _Survey:
    scores = analyze(board, time_limit=time_limit)
    if not scores:
        return _NO_SURVEY
    top = max(scores, key=lambda each: each.score)
    best = [each.move for each in scores if each.score == top.score]
    mistakes = sum(each.value < top.value for each in scores)
    return _Survey(best, (len(best), len(scores) - len(best) - mistakes, mistakes))


class Judge:
    """Keeps the outcomes of each group, and the first few bad rows of each kind."""

    def __init__(
        self,
        values: Values,
        group_of: Callable[[Any], Hashable],
        time_limit: float | None,
        write: Write | None,
    ) -> None:
        self.bad_rows: list[str] = []
        self.gave_up_analyzing = False
        self._values, self._group_of = values, group_of
        self._time_limit, self._write = time_limit, write
        self._outcomes: dict[tuple[Hashable, str, Split | None], int] = defaultdict(int)
        self._examples_left = dict.fromkeys(_VERDICTS, _EXAMPLES_EACH) | {"best": 0, "slow": 0}
        self._first_cell = values.settings.first_cell
        self._remembered: dict[Fields, _Judged] = {}
        self._classic_survey = lru_cache(1 << 14)(_surveyed)
        self._larger_survey = lru_cache(256)(self._searched_survey)
        self._larger_verdict = lru_cache(1024)(self._searched_verdict)

    def add(self, records: Iterable[Record]) -> int:
        """Returns how many there were."""
        rows, outcomes, examples_left = 0, self._outcomes, self._examples_left
        group_of, write, remembered = self._group_of, self._write, self._remembered
        for where, row, fields, problem in records:
            rows += 1
            try:
                judged = _Judged("unreadable", problem) if problem else remembered.get(fields)
            except TypeError:
                # Fields with a list in them cannot be remembered.
                judged = self._judged(fields)
            judged = judged or self._newly_remembered(fields)
            verdict, problem, _, (best, split), cause = judged
            outcomes[group_of(row), cause or verdict, split] += 1
            if write or examples_left[verdict]:
                numbers = [cell + self._first_cell for cell in best if verdict != "unreadable"]
                if examples_left[verdict]:
                    examples_left[verdict] -= 1
                    self.bad_rows.append(_described(where, judged, fields[1], numbers))
                if write:
                    write(row, (verdict, numbers, problem))
        return rows

    def _newly_remembered(self, fields: Fields) -> _Judged:
        judged, (cells, move, _, _) = self._judged(fields), fields
        if isinstance(cells, str) and isinstance(move, str) and len(cells + move) < _SHORT_ROW:
            if len(self._remembered) == _ROWS_KEPT:
                self._remembered.clear()
            self._remembered[fields] = judged
        return judged

    def _judged(self, fields: Fields) -> _Judged:
        cells, move, turn, k = fields
        board = None
        try:
            if self._values.settings.after_move:
                board, cell = self._values.before_move(cells, move, turn, k)
            else:
                board = self._values.board(cells, turn, k)
                cell = read_move(move, board.width, board.height, self._first_cell)
        except Unreadable as error:
            return _Judged("unreadable", str(error), board, self._free_survey(board))
        if board.is_over:
            return _Judged("illegal", "the game is over", board, cause="over")
        if cell not in board.legal_moves:
            why = "the cell is off the board" if cell == OFF_BOARD else "the cell is taken"
            return _Judged("illegal", why, board, self._free_survey(board))
        if is_classic(board):
            return _Judged(grade(board, cell), None, board, self._classic_survey(board))
        if verdict := self._larger_verdict(board, cell):
            return _Judged(verdict, None, board, self._larger_survey(board))
        return _Judged("unreadable", _OUT_OF_TIME, board, cause="timeout")

    def _free_survey(self, board: Board | None) -> _Survey:
        """For a move that needs no search. Only 3x3 has its answers in a table."""
        return self._classic_survey(board) if board and is_classic(board) else _NO_SURVEY

    def _searched_verdict(self, board: Board, cell: int) -> str | None:
        try:
            return grade(board, cell, time_limit=self._time_limit)
        except SearchTimeout:
            return None

    def _searched_survey(self, board: Board) -> _Survey:
        """What does not come in time is left out, and the verdict stands."""
        limit = self._time_limit
        try:
            if not self.gave_up_analyzing:
                seconds = _SECONDS_TO_ANALYZE if limit is None else min(limit, _SECONDS_TO_ANALYZE)
                return _surveyed(board, seconds)
        except SearchTimeout:
            self.gave_up_analyzing = True
        try:
            if self._write or self._examples_left["mistake"]:
                return _Survey(list(best_moves(board, time_limit=limit)), None)
        except SearchTimeout:
            pass
        return _NO_SURVEY

    @property
    def finished_boards(self) -> int:
        return sum(rows for (_, cause, _), rows in self._outcomes.items() if cause == "over")

    def counts(self) -> tuple[GradeCounts, dict[str, GradeCounts]]:
        """Those of the whole file, and those of each group."""
        total: Counter[Outcome] = Counter()
        groups: dict[str, Counter[Outcome]] = defaultdict(Counter)
        for (key, verdict, split), rows in self._outcomes.items():
            # Rates from only the easier boards would mislead.
            outcome = verdict, None if self.gave_up_analyzing else split
            total[outcome] += rows
            groups[label(key)][outcome] += rows
        return _counts(total), {name: _counts(groups[name]) for name in sorted(groups)}


def _counts(outcomes: Counter[Outcome]) -> GradeCounts:
    verdicts: Counter[str] = Counter()
    splits: Counter[Split] = Counter()
    for (verdict, split), rows in outcomes.items():
        verdicts[verdict] += rows
        if split:
            splits[split] += rows
    random = None
    if boards := splits.total():
        best, slow, mistake = (
            round(
                sum(rows * split[kind] / sum(split) for split, rows in splits.items()) / boards, 6
            )
            for kind in range(3)
        )
        random = RandomRates(boards, best, slow, mistake)
    for cause, verdict in _CAUSES.items():
        verdicts[verdict] += verdicts[cause]
    counts = {verdict: verdicts[verdict] for verdict in _VERDICTS}
    return GradeCounts(rows=outcomes.total(), **counts, timeouts=verdicts["timeout"], random=random)


def _described(where: int | str, judged: _Judged, move: Any, best: list[int]) -> str:
    parts = []
    if judged.board and judged.verdict != "unreadable":
        board = judged.board
        shown = board.notation if len(board) <= _LARGEST_SHOWN else "its board"
        parts.append(f"{quoted(move_text(move))} in {shown}")
    if judged.problem or best:
        parts.append(judged.problem or f"best is {', '.join(map(str, best))}")
    return f"{located(where)}: {judged.verdict}: {'; '.join(parts)}"
