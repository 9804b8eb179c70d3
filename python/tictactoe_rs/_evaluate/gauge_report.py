"""What gauging a bot finds."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from .._game.game import Game
from .._game.sides import other
from .._native import Board
from .match_result import Counts
from .report import rule_field, shortened, under

NAMES = ("the bot", "its opponent")
_EXAMPLES = 3


def side_in(game: Game) -> str:
    """The bot's side. It alternates, but for `Proven`, which always starts."""
    return "X" if game.x == NAMES[0] else "O"


class Blunder(NamedTuple):
    """A mistake that `gauge` proved: the `move`, its `board`, and the index of its `game`.

    >>> blunder = ttt.gauge("random", start=ttt.Board(), games=10).blunders[0]
    >>> ttt.grade(blunder.board, blunder.move)
    'mistake'
    """

    game: int
    board: Board
    move: int

    def to_dict(self, *, first_cell: int = 0) -> dict[str, Any]:
        """The fields as data for JSON: the board as notation, and the cell from `first_cell`.

        >>> ttt.Blunder(0, ttt.Board("XX./OO./..."), 8).to_dict(first_cell=1)
        {'game': 0, 'board': 'XX./OO./...', 'move': 9}
        """
        return {"game": self.game, "board": self.board.notation, "move": self.move + first_cell}


@dataclass(frozen=True, repr=False)
class GaugeReport:
    """What `gauge` found. `print(report)` gives a short summary. No sample proves a bot unbeatable.

    Attributes:
        games: each Game, in order. The bot is X in games 0, 2, 4 and so on; `Proven` always starts.
        as_x, as_o: the bot's Counts with each side's marks.
        judged, optimal: how many moves were judged exactly, and how many of those kept the value.
            A forfeit is judged, and is not optimal.
        hopeless: the moves in positions already lost, which are left out as none can be wrong.
        unjudged: the moves that could not be judged within the time limit.
        interval: the 95% interval of `share`, or None if no move was judged.
        blunders: a Blunder for each judged move that did not keep the value.
        forfeits: what went wrong, in words, by the index of each game that the bot forfeited.

    >>> report = ttt.gauge("perfect", start=ttt.Board(), games=10)
    >>> report.share, round(report.error, 2), report.blunders
    (1.0, 0.28, ())
    """

    games: tuple[Game, ...]
    as_x: Counts
    as_o: Counts
    judged: int
    optimal: int
    hopeless: int
    unjudged: int
    interval: tuple[float, float] | None
    blunders: tuple[Blunder, ...]
    forfeits: dict[int, str]

    @property
    def share(self) -> float | None:
        """The share of the judged moves that were optimal, or None if none was judged."""
        return self.optimal / self.judged if self.judged else None

    @property
    def error(self) -> float | None:
        """How far the further end of `interval` is from `share`."""
        if self.share is None or self.interval is None:
            return None
        return max(abs(end - self.share) for end in self.interval)

    def _shortest_loss(self) -> int | None:
        """A game that the bot threw away is preferred to one that was lost from the start."""
        thrown = {blunder.game for blunder in self.blunders} | self.forfeits.keys()
        lost = [n for n, game in enumerate(self.games) if game.result == other(side_in(game))]
        return min(lost, key=lambda n: (n not in thrown, len(self.games[n].moves)), default=None)

    def losing_game(self) -> Game | None:
        """A short game that the bot lost, or None if it lost none of those played.

        >>> ttt.gauge("random", start=ttt.Board(), games=10).losing_game().board.is_over
        True
        """
        number = self._shortest_loss()
        return None if number is None else self.games[number]

    def to_dict(self, *, first_cell: int = 0) -> dict[str, Any]:
        """The findings as data for JSON: boards as notation, and cells from `first_cell`.

        >>> data = ttt.gauge("perfect", start=ttt.Board(), games=10).to_dict()
        >>> data["games"], data["share"], data["loss"]
        (10, 1.0, None)
        """
        loss = None
        if (number := self._shortest_loss()) is not None:
            moves = [cell + first_cell for cell in self.games[number].moves]
            loss = {"game": number, "side": side_in(self.games[number]), "moves": moves}
        counts = ("judged", "optimal", "hopeless", "unjudged", "share", "error")
        return {
            **rule_field(self.games[0].start),
            "games": len(self.games),
            "as_x": self.as_x.to_dict(),
            "as_o": self.as_o.to_dict(),
            **{name: getattr(self, name) for name in counts},
            "interval": self.interval and list(self.interval),
            "loss": loss,
            "blunders": [each.to_dict(first_cell=first_cell) for each in self.blunders],
            "forfeits": [{"game": game, "error": why} for game, why in self.forfeits.items()],
        }

    def _share_lines(self) -> list[str]:
        if self.interval is None:
            lines = ["No move could be judged."]
        else:
            low, high = self.interval
            lines = [
                f"Optimal in {self.share:.1%} of {self.judged:,} moves; "
                f"{low:.1%} to {high:.1%} at 95% confidence."
            ]
        if self.hopeless:
            lines.append(f"Left out: {self.hopeless:,} in positions that were already lost.")
        if self.unjudged:
            moves = self.judged + self.unjudged
            lines.append(
                f"Not judged in time: {self.unjudged:,}. With them, the share could be from "
                f"{self.optimal / moves:.1%} to {(self.optimal + self.unjudged) / moves:.1%}."
            )
        return lines

    def __str__(self) -> str:
        games = f"{len(self.games):,} game{'s' * (len(self.games) > 1)}{under(self.games[0].start)}"
        number = self._shortest_loss()
        lines = [
            f"Not proven: no loss was found in {games}."
            if number is None
            else f"Can lose: it lost {self.as_x.loss + self.as_o.loss:,} of {games}.",
            *self._share_lines(),
        ]
        for side, (win, draw, loss) in {"X": self.as_x, "O": self.as_o}.items():
            lines.append(f"As {side}: won {win:,}, drew {draw:,}, lost {loss:,}.")
        if number is not None:
            game = self.games[number]
            moves = " ".join(map(game.start.cell_name, game.moves)) or "at once"
            lines += ["", f"A loss as {side_in(game)}: {moves}"]
            lines += [f"  {row}" for row in str(game.board).splitlines()]
            for _, board, move in [each for each in self.blunders if each.game == number][-1:]:
                place = game.boards.index(board) + 1
                lines.append(f"Its last blunder there is move {place}, {board.cell_name(move)}.")
            if self.unjudged and all(each.game != number for each in self.blunders):
                lines.append("No blunder was proven there. Review that game for its turning point.")
        if self.blunders:
            lines += ["", f"Blunders: {len(self.blunders):,}, such as"]
            lines += [
                f"  {board.notation}  plays {board.cell_name(move)}"
                for _, board, move in self.blunders[:_EXAMPLES]
            ]
        if self.forfeits:
            lines += ["", f"Forfeits: {len(self.forfeits):,}, such as"]
            lines += [f"  {shortened(why)}" for why in list(self.forfeits.values())[:_EXAMPLES]]
        return "\n".join(lines)

    def __repr__(self) -> str:
        return f"<GaugeReport: {self.optimal} of {self.judged} optimal in {len(self.games)} games>"


Blunder.__module__ = GaugeReport.__module__ = "tictactoe_rs"
