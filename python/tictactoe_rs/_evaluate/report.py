"""What an audit finds."""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from html import escape
from typing import Any, NamedTuple

from .._game.game import Game
from .._game.sides import other
from .._native import Board

_EXAMPLES = 3


class Chances(NamedTuple):
    """The chances of a win, a draw and a loss, which add up to 1.

    >>> chances = ttt.audit("rules").as_o.vs_random
    >>> round(chances.win, 2), round(chances.draw, 2), round(chances.loss, 2)
    (0.81, 0.16, 0.03)
    """

    win: float
    draw: float
    loss: float

    def to_dict(self) -> dict[str, float]:
        """The fields as data for JSON.

        >>> ttt.Chances(0.75, 0.25, 0.0).to_dict()
        {'win': 0.75, 'draw': 0.25, 'loss': 0.0}
        """
        return self._asdict()


class SideReport(NamedTuple):
    """How an audited bot does as one side.

    `shortest_loss` is the cells of a game that it loses, from the audit's start, or None. Where
    the bot forfeits, they end at the position in which it has no legal answer. `vs_random` is its
    Chances against an opponent that plays any legal move.

    >>> ttt.audit("rules").as_o.shortest_loss
    (4, 6, 2, 3, 0, 1, 8)
    """

    shortest_loss: tuple[int, ...] | None
    vs_random: Chances

    def to_dict(self, *, first_cell: int = 0) -> dict[str, Any]:
        """The fields as data for JSON, with cells from `first_cell`.

        >>> side = ttt.audit("random", start=ttt.Board("XX./OO./...")).as_x
        >>> side.to_dict(first_cell=1)["shortest_loss"]
        [7, 6]
        """
        return _plain_fields(self._asdict(), first_cell)


class Mistake(NamedTuple):
    """A `board` in which an audited bot may lower the value.

    `played` has the mistakes that it may play there, and `right` the moves that keep the value.

    >>> ttt.audit("random", start=ttt.Board("XX./OO./...")).mistakes[0]
    Mistake(board=Board('XX./OO./...'), played=(5, 6, 7, 8), right=(2,))
    """

    board: Board
    played: tuple[int, ...]
    right: tuple[int, ...]

    def to_dict(self, *, first_cell: int = 0) -> dict[str, Any]:
        """The fields as data for JSON: the board as notation, and cells from `first_cell`.

        >>> mistake = ttt.audit("random", start=ttt.Board("XX./OO./...")).mistakes[0]
        >>> mistake.to_dict(first_cell=1)
        {'board': 'XX./OO./...', 'played': [6, 7, 8, 9], 'right': [3]}
        """
        return _plain_fields(self._asdict(), first_cell)


class BotError(NamedTuple):
    """A `board` in which an audited bot gave an illegal answer or raised an exception.

    `error` says what it did, and `right` has the moves that keep the value. It is a record in an
    AuditReport, and is never raised.

    >>> report = ttt.audit(lambda board: 0, start=ttt.Board("XX./OO./..."), sample_time=0)
    >>> report.errors[0].error
    'answered 0, which counted from 0 is taken'
    """

    board: Board
    error: str
    right: tuple[int, ...]

    def to_dict(self, *, first_cell: int = 0) -> dict[str, Any]:
        """The fields as data for JSON: the board as notation, and cells from `first_cell`.

        >>> ttt.BotError(ttt.Board("XX./OO./..."), "raised KeyError", (2,)).to_dict()
        {'board': 'XX./OO./...', 'error': 'raised KeyError', 'right': [2]}
        """
        return _plain_fields(self._asdict(), first_cell)


def _plain_fields(values: dict[str, Any], first_cell: int) -> dict[str, Any]:
    """An integer in a plain tuple is a cell."""

    def plain(value: Any) -> Any:
        if isinstance(value, Board):
            return value.notation
        if hasattr(value, "_asdict"):
            return _plain_fields(value._asdict(), first_cell)
        if isinstance(value, tuple):
            return [part + first_cell if isinstance(part, int) else plain(part) for part in value]
        return value

    return {name: plain(value) for name, value in values.items()}


def shortened(error: str) -> str:
    """On one line, keeping the end, which names the file."""
    text = " ".join(error.split())
    return text if len(text) <= 200 else f"{text[:137]}...{text[-60:]}"


def under(start: Board) -> str:
    """The words that name a report's rule. Freestyle goes without saying."""
    return "" if start.rule == "freestyle" else f" under {start.rule}"


def rule_field(start: Board) -> dict[str, str]:
    return {"rule": start.rule} if under(start) else {}


@dataclass(frozen=True, repr=False)
class AuditReport:
    """What `audit` found. `print(report)` gives a short summary.

    Attributes:
        unbeatable: True if proven, False if a losing game was found, None if none was found but
            the bot plays at random where a move could lose.
        exact: whether the figures are exact, and not sampled.
        as_x, as_o: a SideReport for each side.
        positions: how many unfinished positions there are.
        optimal, best: in how many of them every move that the bot might play is optimal, or best.
        mistakes, errors: each Mistake and each BotError, earliest positions first.
        asks: how many times the bot was asked in each position that it can reach.

    >>> report = ttt.audit("perfect", start=ttt.Board("X../.O./..X"))
    >>> report.unbeatable, report.optimal, report.positions
    (True, 153, 153)
    """

    unbeatable: bool | None
    exact: bool
    as_x: SideReport
    as_o: SideReport
    positions: int
    optimal: int
    best: int
    mistakes: tuple[Mistake, ...]
    errors: tuple[BotError, ...]
    _start: Board = field(compare=False)
    _basis: str = field(compare=False)
    asks: int = field(default=2, compare=False)

    def losing_game(self) -> Game | None:
        """The shortest game that the bot loses, as either side, or None.

        >>> ttt.audit("rules").losing_game().move_string
        'b2 a3 c1 a2 a1 b1 c3'
        """
        losses = [
            (cells, side)
            for side, (cells, _) in {"X": self.as_x, "O": self.as_o}.items()
            if cells is not None
        ]
        if not losses:
            return None
        cells, side = min(losses, key=lambda loss: len(loss[0]))
        x, o = ("the bot", "its opponent") if side == "X" else ("its opponent", "the bot")
        game = Game(self._start, cells, x, o)
        if not game.result:
            game.end(other(side), "forfeit")
        return game

    def to_dict(self, *, first_cell: int = 0) -> dict[str, Any]:
        """The findings as data for JSON: boards as notation, and cells from `first_cell`.

        >>> ttt.audit("perfect", start=ttt.Board("X../.O./..X")).to_dict()["unbeatable"]
        True
        """
        found = {each.name: getattr(self, each.name) for each in fields(self) if each.compare}
        return rule_field(self._start) | _plain_fields(found, first_cell)

    def summary(self, *, first_cell: int = 0) -> str:
        """The findings in a few lines, with cells counted from `first_cell`.

        >>> print(ttt.audit("perfect", start=ttt.Board("X../.O./..X")).summary())
        Unbeatable. This assumes that the bot plays by the chances that it states.
        Optimal in 153 of 153 positions; best in 153.
        As X against random play: wins 91.67%, draws 8.33%, loses 0.00%.
        As O against random play: wins 93.33%, draws 6.67%, loses 0.00%.
        """

        def listed(cells: tuple[int, ...]) -> str:
            return ", ".join(str(cell + first_cell) for cell in cells)

        rule = under(self._start)
        verdict = {
            True: f"Unbeatable{rule}.",
            False: f"Can lose{rule}.",
            None: f"Not proven{rule}: no loss was found.",
        }[self.unbeatable]
        lines = [
            f"{verdict} {self._basis}",
            f"Optimal in {self.optimal:,} of {self.positions:,} positions; best in {self.best:,}.",
        ]
        if len(self.errors) == self.positions:
            lines[0] = f"Can lose{rule}: it never gave a legal move. See the errors below."
        if self.unbeatable is None and not self.errors:
            lines.insert(1, "To settle it, have the bot return the set of moves it picks from.")
        sides = {"X": self.as_x, "O": self.as_o}
        for side, (_, (win, draw, loss)) in sides.items():
            lines.append(
                f"As {side} against random play: "
                f"wins {win:.2%}, draws {draw:.2%}, loses {loss:.2%}."
            )
        for side, (cells, _) in sides.items():
            if cells is not None:
                game = Game(self._start, cells)
                end = game.board
                how = f"Shortest loss as {side}: {listed(cells) or 'at once'}"
                lines += ["", how if end.is_over else f"{how}, where it has no legal answer"]
                lines += [f"  {row}" for row in str(end).splitlines()]
                if end.is_over:
                    lines.append(self._what_lost(game, side, listed))
        if self.mistakes:
            lines += ["", f"Mistakes: {len(self.mistakes):,}, such as"]
            for board, played, right in self.mistakes[:_EXAMPLES]:
                lines.append(
                    f"  {board.notation}  plays {listed(played)}; right is {listed(right)}"
                )
        if self.errors:
            lines += ["", f"Errors: {len(self.errors):,}, such as"]
            for board, error, _ in self.errors[:_EXAMPLES]:
                lines.append(f"  {board.notation}  {shortened(error)}")
        return "\n".join(lines)

    def _what_lost(self, game: Game, side: str, listed: Callable[[tuple[int, ...]], str]) -> str:
        """The bot's last mistake lost, as the opponent may have let an earlier one go."""
        mistakes = {each.board: each for each in self.mistakes if each.board.turn == side}
        for ply, board in reversed(list(enumerate(game.boards[:-1]))):
            if (mistake := mistakes.get(board)) and game.moves[ply] in mistake.played:
                played, right = listed((game.moves[ply],)), listed(mistake.right)
                return f"Move {ply + 1} lost it: the bot played {played}; right is {right}."
        return f"The start was already lost for {side}."

    def _repr_svg_(self) -> str | None:
        game = self.losing_game()
        return None if game is None else game._repr_svg_()

    def _repr_html_(self) -> str:
        return f"{self._repr_svg_() or ''}<pre>{escape(self.summary())}</pre>"

    def __bool__(self) -> bool:
        """True only if unbeatable, so that a bare `assert audit(bot)` can fail."""
        return self.unbeatable is True

    def __str__(self) -> str:
        return self.summary()

    def __repr__(self) -> str:
        losses = f"as_x={self.as_x.shortest_loss}, as_o={self.as_o.shortest_loss}"
        return f"<AuditReport unbeatable={self.unbeatable}, shortest losses {losses}>"


for _public in (AuditReport, BotError, Chances, Mistake, SideReport):
    _public.__module__ = "tictactoe_rs"
