"""The Renju International Federation's database: XML with tables of rules, players and games."""

import io
from xml.parsers import expat

from ..._io import decoded, quoted
from . import move_string
from .record import GIVE_RULE, RecordError, Transcript, chosen_rule, empty_board, scored

_RULES = {"1": "renju", "2": "standard"}
_SCORES = {"1": "1-0", "0": "0-1", "0.5": "1/2-1/2"}
_CHUNK = 1 << 16

_Row = dict[str, str]


def is_xml(data: bytes) -> bool:
    opening = decoded(io.BytesIO(data)).read(1000).lstrip()
    return opening.startswith(("<?xml", "<database"))


def read(data: bytes, number: int | None, rule: str | None) -> Transcript:
    """`number` is the game's id."""
    database = _Database(number)
    database.parse(data)
    if not database.games:
        raise RecordError("it is XML, but has no game as the RIF database writes one")
    if (game := database.game) is None or (number is None and database.games > 1):
        which = f", and none has the id {number}" if number else ""
        raise RecordError(
            f"it holds {database.games:,} game{'s' * (database.games > 1)}{which}; "
            "choose one by its id, with --game, or number= in Python"
        )
    rules = database.rules.get(game.get("rule", ""), {})
    if not (stated := _RULES.get(rules.get("category", ""))) and not rule:
        name = quoted(rules.get("name", game.get("rule", "")))
        raise RecordError(f"its rule, {name}, is not listed as renju or gomoku; {GIVE_RULE}")
    x, o = (database.players.get(game.get(colour, "")) for colour in ("black", "white"))
    return Transcript(
        empty_board(15, 15, rule=chosen_rule(stated, rule)),
        move_string.names("".join(database.moves).split()),
        x,
        o,
        *scored(_SCORES.get(game.get("bresult", ""), "")),
    )


class _Database:
    """Keeps the rules, the players and one game. Those tables come before the games."""

    def __init__(self, number: int | None) -> None:
        self.rules: dict[str, _Row] = {}
        self.players: dict[str, str | None] = {}
        self.games = 0
        self.game: _Row | None = None
        self.moves: list[str] = []
        self._id = number and str(number)
        self._is_in_game = self._is_done = False
        self._parser = expat.ParserCreate()
        self._parser.StartElementHandler = self._start
        self._parser.EntityDeclHandler = self._refuse_entity

    def parse(self, data: bytes) -> None:
        text = decoded(io.BytesIO(data))
        try:
            self._parser.Parse(text.read(_CHUNK).lstrip())
            while not self._is_done and (chunk := text.read(_CHUNK)):
                self._parser.Parse(chunk)
            self._parser.Parse("", True)
        except expat.ExpatError as error:
            if not self._is_done:
                cause = expat.ErrorString(error.code)
                raise RecordError(f"line {error.lineno}: bad XML: {cause}") from None

    def _start(self, name: str, row: _Row) -> None:
        if name == "game":
            self.games += 1
            if self.game is None and self._id in (None, row.get("id")):
                self.game, self._is_in_game = row, True
                self._parser.EndElementHandler = self._end
        elif name == "move" and self._is_in_game:
            self._parser.CharacterDataHandler = self.moves.append
        elif name == "rule":
            self.rules[row.get("id", "")] = row
        elif name == "player":
            full_name = f"{row.get('name', '')} {row.get('surname', '')}"
            self.players[row.get("id", "")] = full_name.strip() or None

    def _end(self, name: str) -> None:
        self._parser.CharacterDataHandler = None
        if name == "game":
            self._is_in_game, self._is_done = False, bool(self._id)
            self._parser.EndElementHandler = None

    def _refuse_entity(self, *_: object) -> None:
        # A few nested ones expand to gigabytes.
        raise RecordError("it declares XML entities, which the RIF database does not")
