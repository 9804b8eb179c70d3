"""The choices for a new game, which the start screen and the line game both offer."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..._game.game import Game
from ..._game.moves import Numbering, is_3x3
from ..._native import Board
from .players import CLASSIC_BOTS, load_bots
from .session import Session

SIZES = ("Width", "Height", "In a row")
_SIDES = [str(side) for side in range(3, 27)]
_GAMES = {
    "Tic-tac-toe": "Three in a row on 3x3.",
    "Five in a row": "Five or more in a row on 15x15. Also known as gomoku.",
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
_PROVEN = {"proven": "It starts, and it has a proof that it wins."}


class Row(NamedTuple):
    label: str
    values: Sequence[str]
    remarks: Mapping[str, str] | None = None


class Setup:
    def __init__(self) -> None:
        self.chosen = {
            "Game": "Tic-tac-toe",
            "Width": "7",
            "Height": "7",
            "In a row": "4",
            "Players": "1",
            "Opponent": "medium",
            "Level": "3",
            "Who starts": "you",
            "First": "X",
        }

    def rows(self) -> dict[str, Row]:
        """The questions that apply, given the answers so far."""
        rows, players = [Row("Game", list(_GAMES), _GAMES)], self.chosen["Players"]
        if self.chosen["Game"] == "Any size":
            rows += [Row("Width", _SIDES), Row("Height", _SIDES), Row("In a row", self._lengths())]
        rows.append(Row("Players", list(_PLAYERS), _PLAYERS))
        if players != "2" and is_3x3(self.start()):
            styles = {name: f"It {style}." for name, style in CLASSIC_BOTS.items()}
            rows.append(Row("Opponent", list(styles), styles))
        elif players != "2":
            levels = _LEVELS | (_PROVEN if self._offers_proven() else {})
            rows.append(Row("Level", list(levels), levels))
        if players != "1":
            rows.append(Row("First", "XO"))
        elif self.chosen["Level"] != "proven":
            rows.append(Row("Who starts", ["you", "computer"]))
        return {row.label: row for row in rows}

    def _offers_proven(self) -> bool:
        return (self.chosen["Game"], self.chosen["Players"]) == ("Five in a row", "1")

    def _lengths(self) -> list[str]:
        longest = max(int(self.chosen["Width"]), int(self.chosen["Height"]))
        return [str(k) for k in range(3, longest + 1)]

    def choose(self, label: str, value: str) -> None:
        self.chosen[label] = value
        if self.chosen["In a row"] not in self._lengths():
            self.chosen["In a row"] = self._lengths()[-1]
        if self.chosen["Level"] == "proven" and not self._offers_proven():
            self.chosen["Level"] = "6"

    def step(self, row: Row, by: int) -> None:
        place = row.values.index(self.chosen[row.label]) + by
        self.choose(row.label, row.values[min(max(place, 0), len(row.values) - 1)])

    def start(self) -> Board:
        chosen = self.chosen
        first = chosen["Who starts" if chosen["Players"] == "1" else "First"]
        if chosen["Level"] == "proven":
            return Board.empty(15)
        turn = {"you": "X", "computer": "O"}.get(first, first)
        if chosen["Game"] != "Any size":
            return Board.empty(3 if chosen["Game"] == "Tic-tac-toe" else 15, turn=turn)
        width, height, k = (int(chosen[label]) for label in SIZES)
        return Board.empty(width, height, k=k, turn=turn)

    def session(self, numbering: Numbering) -> Session:
        start = self.start()
        bot = self.chosen["Opponent"] if is_3x3(start) else f"level{self.chosen['Level']}"
        specs = dict.fromkeys({"0": "XO", "1": "O", "2": ""}[self.chosen["Players"]], bot)
        specs = {"X": "proven"} if self.chosen["Level"] == "proven" else specs
        return Session(Game(start), load_bots(specs, start), numbering)
