"""The choices for a new game, which the start screen and the line game both offer."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..._game.game import Game
from ..._game.moves import Numbering, is_3x3
from ..._native import Board, _is_classic
from ..._players.registry import BOTS
from . import preferences, wording
from .players import CLASSIC_BOTS, load_bots
from .session import Session, x_starts

SIZES = ("Width", "Height", "In a row")
_SIDES = [str(side) for side in range(3, 27)]
_GAMES = {
    "Tic-tac-toe": "Three in a row on 3x3.",
    "Five in a row": "Five in a row on 15x15. Also known as gomoku.",
    "Any size": "Your own board, up to 26x26.",
}
_PLAYERS = {
    "0": "Watch the computer play itself.",
    "1": "You against the computer.",
    "2": "Two people, at one keyboard.",
}
_LEVELS = {
    "1": "For a first game.",
    "2": "Gentle.",
    "3": "A fair fight.",
    "4": "Hard.",
    "5": "Very hard.",
    "6": "As well as the engine can play.",
}
_OPENINGS = {
    "free": "Play anywhere, from the first move.",
    "swap2": "One places three marks, and the other picks a side.",
}
_PROVEN = {"proven": "It starts, and it has a proof that it wins."}


class Row(NamedTuple):
    label: str
    values: Sequence[str]
    remarks: Mapping[str, str] | None = None


class Setup:
    """It starts from the choices that the last game was started with."""

    def __init__(self, numbering: Numbering) -> None:
        self._numbering = numbering
        self.chosen = {
            "Game": "Tic-tac-toe",
            "Width": "7",
            "Height": "7",
            "In a row": "4",
            "Rule": "freestyle",
            "Opening": "free",
            "Look": "club" if numbering.club else "classic",
            "Players": "1",
            "Opponent": "medium",
            "Level": "3",
            "Who starts": "you",
            "First": "X",
        }
        remembered = preferences.recall()
        for label in self.chosen:
            row, value = self.rows().get(label), remembered.get(label)
            if row and label != "Look" and isinstance(value, str) and value in row.values:
                self.choose(label, value)

    @property
    def numbering(self) -> Numbering:
        return self._numbering._replace(club=self.chosen["Look"] == "club")

    def rows(self) -> dict[str, Row]:
        """The questions that apply, given the answers so far."""
        rows, players = [Row("Game", list(_GAMES), _GAMES)], self.chosen["Players"]
        if self.chosen["Game"] == "Any size":
            rows += [Row("Width", _SIDES), Row("Height", _SIDES), Row("In a row", self._lengths())]
        rows.append(Row("Rule", self._rules(), wording.RULES))
        if self._offers_swap2():
            rows.append(Row("Opening", list(_OPENINGS), _OPENINGS))
        rows.append(Row("Players", list(_PLAYERS), _PLAYERS))
        if players != "2" and is_3x3(self._empty()):
            styles = {name: f"It {CLASSIC_BOTS[name]}." for name in self._opponents()}
            rows.append(Row("Opponent", list(styles), styles))
        elif players != "2":
            levels = _LEVELS | (_PROVEN if self._offers_proven() else {})
            rows.append(Row("Level", list(levels), levels))
        if players == "1" and self.chosen["Level"] != "proven":
            rows.append(Row("Who starts", ["you", "computer"]))
        elif players != "1" and not self._x_starts():
            rows.append(Row("First", ["X", "O"]))
        rows.append(Row("Look", list(preferences.LOOKS), preferences.LOOKS))
        return {row.label: row for row in rows}

    def summary(self) -> str:
        opening = ", swap2" * (self.chosen["Opening"] == "swap2")
        return f"{wording.title(self._empty())}{opening}"

    def _size(self) -> tuple[int, int, int]:
        width, height, k = (int(self.chosen[label]) for label in SIZES)
        named = {"Tic-tac-toe": (3, 3, 3), "Five in a row": (15, 15, 5)}
        return named.get(self.chosen["Game"], (width, height, k))

    def _empty(self, turn: str = "X") -> Board:
        width, height, k = self._size()
        return Board.empty(width, height, k=k, rule=self.chosen["Rule"], turn=turn)

    def _rules(self) -> list[str]:
        """Where no line can be too long or shut in, most rules are freestyle."""
        width, height, k = self._size()
        if k == max(width, height):
            return ["freestyle", "misere"]
        return [rule for rule in wording.RULES if rule != "renju" or k == 5]

    def _opponents(self) -> list[str]:
        is_classic = _is_classic(self._empty())
        return [name for name in CLASSIC_BOTS if is_classic or not BOTS[name].is_classic_only]

    def _offers_swap2(self) -> bool:
        return self._size()[2] >= 4

    def _offers_proven(self) -> bool:
        chosen = [self.chosen[label] for label in ("Game", "Rule", "Opening", "Players")]
        return chosen == ["Five in a row", "freestyle", "free", "1"]

    def _x_starts(self) -> bool:
        return x_starts(self._empty(), self.numbering, swap2=self.chosen["Opening"] == "swap2")

    def _lengths(self) -> list[str]:
        longest = max(int(self.chosen["Width"]), int(self.chosen["Height"]))
        return [str(k) for k in range(3, longest + 1)]

    def choose(self, label: str, value: str) -> None:
        self.chosen[label] = value
        if self.chosen["In a row"] not in self._lengths():
            self.chosen["In a row"] = self._lengths()[-1]
        if self.chosen["Rule"] not in self._rules():
            self.chosen["Rule"] = "freestyle"
        if not self._offers_swap2():
            self.chosen["Opening"] = "free"
        if self.chosen["Opponent"] in CLASSIC_BOTS.keys() - self._opponents():
            self.chosen["Opponent"] = "medium"
        if self.chosen["Level"] == "proven" and not self._offers_proven():
            self.chosen["Level"] = "6"

    def step(self, row: Row, by: int) -> None:
        place = row.values.index(self.chosen[row.label]) + by
        self.choose(row.label, row.values[min(max(place, 0), len(row.values) - 1)])

    def session(self) -> Session:
        """Starts a game with these choices, and remembers them."""
        chosen = self.chosen
        first = chosen["Who starts" if chosen["Players"] == "1" else "First"]
        turn = {"you": "X", "computer": "O"}.get(first, first)
        sides = {"0": "XO", "1": "O", "2": ""}[chosen["Players"]]
        if chosen["Level"] == "proven":
            turn, sides, bot = "X", "X", "proven"
        else:
            bot = chosen["Opponent"] if is_3x3(self._empty()) else f"level{chosen['Level']}"
        if self._x_starts():
            turn, sides = "X", "X" if (turn, sides) == ("O", "O") else sides
        preferences.remember(chosen)
        start = self._empty(turn)
        bots = load_bots(dict.fromkeys(sides, bot), start)
        return Session(Game(start), bots, self.numbering, swap2=chosen["Opening"] == "swap2")
