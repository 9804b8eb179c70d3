"""What a match finds, and what that says of the two bots' strength."""

import math
from collections import Counter, defaultdict
from typing import Any, Literal, NamedTuple

from .._game.game import Game
from .report import rule_field, under
from .sprt import BOUND, log_likelihood_ratio

# Standard errors on each side of a 95% interval.
Z_95 = 1.96

Opening = tuple[int, ...]


class Counts(NamedTuple):
    """How many games a bot won, drew and lost.

    >>> ttt.match("perfect", "tricky", 10).total
    Counts(win=0, draw=10, loss=0)
    """

    win: int = 0
    draw: int = 0
    loss: int = 0

    def to_dict(self) -> dict[str, int]:
        """The fields as data for JSON.

        >>> ttt.match("perfect", "tricky", 10).total.to_dict()
        {'win': 0, 'draw': 10, 'loss': 0}
        """
        return self._asdict()


class Played(NamedTuple):
    """A game in which the first bot played `side`, with each bot's seconds and moves."""

    game: Game
    side: str
    opening: Opening
    forfeit: str | None
    seconds: list[float]
    moves: list[int]


class MatchResult:
    """What `match` found, from the first bot's side. `print(result)` gives a short table.

    Attributes:
        names: the two bots' names.
        games: each Game, in order. The first bot is X, or opens swap2, in games 0, 2, 4 and so on.
        as_x, as_o: the first bot's Counts with each side's marks.
        forfeits: what went wrong, in words, by the index of each game that was forfeited.

    >>> result = ttt.match("perfect", "tricky", 20, seed=1)
    >>> result.total, result.score, result.pairs, result.replays
    (Counts(win=0, draw=20, loss=0), 0.5, (0, 0, 10, 0, 0), 0)
    >>> result.elo, round(result.elo_error), [round(end) for end in result.elo_range]
    (0.0, 82, [-82, 82])
    >>> seconds_a, seconds_b = result.seconds_a_move
    """

    # An earlier release's pickle cannot tell.
    _has_varied = True
    _opening: str | None = None
    _hypotheses: tuple[float, float] | None = None

    def __init__(self, names: tuple[str, str]) -> None:
        self.names = names
        self.games: list[Game] = []
        self.as_x = self.as_o = Counts()
        self.forfeits: dict[int, str] = {}
        # How many pairs of games, one on each side, gave each share of the points.
        self._pairs: Counter[float] = Counter()
        self._unpaired: list[float] = []
        # The first game of each opening and seating, with the first bot's points.
        self._firsts: dict[tuple[Opening, int], tuple[Game, float]] = {}
        self._has_varied = False
        self._seconds, self._moves = [0.0, 0.0], [0, 0]

    def _add(self, played: Played) -> None:
        game, side, opening, forfeit, seconds, moves = played
        if forfeit:
            self.forfeits[len(self.games)] = forfeit
        for seat in (0, 1):
            self._seconds[seat] += seconds[seat]
            self._moves[seat] += moves[seat]
        won, drew = game.result == side, game.result == "draw"
        points, place = won + drew / 2, len(self.games) % 2
        if not self._has_varied:
            self._has_varied = self._firsts.setdefault((opening, place), (game, points))[0] != game
        if place == 0:
            self._unpaired.append(points)
        else:
            self._pairs[(self._unpaired.pop() + points) / 2] += 1
        win, draw, loss = self.as_x if side == "X" else self.as_o
        counts = Counts(win + won, draw + drew, loss + (not won and not drew))
        # With no call between these two, an interrupt leaves the counts true to the games.
        self.as_x, self.as_o = (counts, self.as_o) if side == "X" else (self.as_x, counts)
        self.games.append(game)

    def _samples(self) -> Counter[float]:
        """The shares of the points in the independent pairs of games. A pair shares an opening."""
        if not self.replays:
            return self._pairs + Counter(self._unpaired)
        by_opening = defaultdict(list)
        for (opening, _), (_, points) in self._firsts.items():
            by_opening[opening].append(points)
        return Counter(sum(points) / len(points) for points in by_opening.values())

    @property
    def replays(self) -> int:
        """How many games only repeated an earlier one, because neither bot ever varied its play."""
        return 0 if self._has_varied else max(len(self.games) - len(self._firsts), 0)

    @property
    def total(self) -> Counts:
        """The first bot's Counts on both sides together."""
        return Counts(*map(sum, zip(self.as_x, self.as_o, strict=True)))

    @property
    def score(self) -> float:
        """The first bot's share of the points, from 0 to 1. A draw is half a point."""
        win, draw, _ = self.total
        return (win + draw / 2) / len(self.games)

    @property
    def elo(self) -> float:
        """How much stronger the first bot is, in Elo. Infinite if one bot won every game."""
        return _elo(self.score)

    @property
    def elo_range(self) -> tuple[float, float]:
        """The 95% interval of `elo`. An end is infinite where the games set no bound."""
        # One imagined pair won and one lost keep a short or one-sided match from claiming
        # certainty.
        shares = self._samples() + Counter([0.0, 1.0])
        pairs = shares.total()
        mean = sum(share * count for share, count in shares.items()) / pairs
        variance = sum((share - mean) ** 2 * count for share, count in shares.items()) / pairs
        margin = Z_95 * math.sqrt(variance / pairs)
        return _elo(mean - margin), _elo(mean + margin)

    @property
    def elo_error(self) -> float:
        """Half the width of `elo_range`."""
        low, high = self.elo_range
        return (high - low) / 2

    @property
    def pairs(self) -> tuple[int, ...]:
        """How many pairs of games gave the first bot 0, 0.5, 1, 1.5 and 2 points."""
        return tuple(self._pairs[quarters / 4] for quarters in range(5))

    @property
    def llr(self) -> float | None:
        """The sequential test's log-likelihood ratio, or None if the match had no `sprt`.

        It is positive where the games favour the greater of the two Elo differences.

        >>> ttt.match("perfect", "random", sprt=(0, 100), seed=1).llr > 0
        True
        """
        if self._hypotheses is None:
            return None
        pairs = self._samples() if self.replays else self._pairs
        return log_likelihood_ratio(pairs, *self._hypotheses)

    @property
    def accepted(self) -> Literal["H0", "H1"] | None:
        """H0 for the lesser of `sprt`'s Elo differences, H1 for the greater, or None so far.

        >>> ttt.match("perfect", "random", sprt=(0, 100), seed=1).accepted
        'H1'
        """
        if (llr := self.llr) is None or abs(llr) < BOUND:
            return None
        return "H1" if llr > 0 else "H0"

    @property
    def seconds_a_move(self) -> tuple[float, float]:
        """The mean time that each of the two bots took to answer."""
        a, b = (spent / max(n, 1) for spent, n in zip(self._seconds, self._moves, strict=True))
        return a, b

    def to_dict(self) -> dict[str, Any]:
        """The counts as data for JSON, without the Games. An infinite Elo figure is None.

        >>> data = ttt.match("perfect", "tricky", 10).to_dict()
        >>> data["games"], data["as_x"]
        (10, {'win': 0, 'draw': 5, 'loss': 0})
        """

        def finite(elo: float) -> float | None:
            return round(elo, 1) if math.isfinite(elo) else None

        return {
            **rule_field(self.games[0].start),
            **({"opening": self._opening} if self._opening else {}),
            "games": len(self.games),
            "as_x": self.as_x.to_dict(),
            "as_o": self.as_o.to_dict(),
            "forfeits": len(self.forfeits),
            "score": self.score,
            "elo": finite(self.elo),
            "elo_error": finite(self.elo_error),
            "elo_range": [finite(end) for end in self.elo_range],
            "replays": self.replays,
            **({"sprt": self._test_fields(*self._hypotheses)} if self._hypotheses else {}),
        }

    def _test_fields(self, elo0: float, elo1: float) -> dict[str, Any]:
        llr, pairs = round(self.llr or 0, 3), list(self.pairs)
        return {"elo0": elo0, "elo1": elo1, "llr": llr, "accepted": self.accepted, "pairs": pairs}

    def _test_line(self, elo0: float, elo1: float) -> str:
        verdict = {
            "H0": f"accepts H0, {elo0:+g} Elo rather than {elo1:+g}",
            "H1": f"accepts H1, {elo1:+g} Elo rather than {elo0:+g}",
            None: f"is undecided between {elo0:+g} and {elo1:+g} Elo",
        }[self.accepted]
        pairs = " ".join(map(str, self.pairs))
        return f"SPRT {verdict}: LLR {self.llr:+.2f}, bounds +/-{BOUND:.2f}, pairs {pairs}."

    def _strength(self) -> str:
        low, high = self.elo_range
        if not math.isfinite(self.elo) and low <= 0 <= high:
            return f"Score {self.score:.1%}. Too few games to tell which bot is stronger"
        if math.isfinite(low) and math.isfinite(high):
            elo = f"{self.elo:+.0f} +/- {self.elo_error:.0f}"
        elif math.isfinite(low) or math.isfinite(high):
            bound = f"at least {low:+.0f}" if math.isfinite(low) else f"at most {high:+.0f}"
            elo = f"{self.elo:+.0f}, and {bound}" if math.isfinite(self.elo) else bound
        else:
            elo = "unknown"
        return f"Score {self.score:.1%}. Elo difference {elo}"

    def __str__(self) -> str:
        games = len(self.games)
        how = under(self.games[0].start) + (f", opened by {self._opening}" if self._opening else "")
        lines = [
            f"{self.names[0]} against {self.names[1]}, {games:,} game{'s' * (games > 1)}{how}",
            f"    {'wins':>9}{'draws':>9}{'losses':>9}",
            "as X" + "".join(f"{count:>9,}" for count in self.as_x),
            "as O" + "".join(f"{count:>9,}" for count in self.as_o),
            f"{self._strength()}, at 95% confidence.",
        ]
        if self._hypotheses:
            lines.append(self._test_line(*self._hypotheses))
        if self.replays:
            lines.append(
                f"Replays: {self.replays:,}, which the Elo error leaves out. "
                "Neither bot varied its play, so give more openings."
            )
        forfeited = (game for game in self.games if game.reason == "forfeit")
        if losers := Counter(game.o if game.result == "X" else game.x for game in forfeited):
            lines.append(f"Forfeits: {', '.join(f'{n:,} by {bot}' for bot, n in losers.items())}.")
        return "\n".join(lines)

    def __repr__(self) -> str:
        return f"<MatchResult {self.names[0]} against {self.names[1]}: {self.total}>"


Counts.__module__ = MatchResult.__module__ = "tictactoe_rs"


def _elo(score: float) -> float:
    if not 0 < score < 1:
        return math.inf if score >= 1 else -math.inf
    return 400 * math.log10(score / (1 - score))
