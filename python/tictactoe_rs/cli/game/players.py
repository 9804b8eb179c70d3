"""Who plays each side: a person, or a bot."""

from collections.abc import Mapping
from typing import Any

from ..._game.game import Game
from ..._game.sides import other
from ..._io import InputError
from ..._native import Board, _is_classic
from ..._players.player import Player, load_players
from ..._players.registry import BOTS
from ...bots import Proven
from ..output import tell

HUMAN, _DEFAULT_BOT = "human", "medium"
CLASSIC_BOTS = {name: bot.style for name, bot in BOTS.items() if bot.style}


def specs_for(game: Game, x: str | None = None, o: str | None = None) -> dict[str, str]:
    """The bot for each side that a person does not play.

    Unless `x` or `o` says, a side goes to the built-in bot or the human that the game names. A
    name from a file never loads code.
    """
    known = {HUMAN, *(n for n in BOTS if _is_classic(game.start) or not BOTS[n].is_classic_only)}
    named = {side: name for side, name in [("X", game.x), ("O", game.o)] if name in known}
    specs = {"X": HUMAN, "O": _DEFAULT_BOT}
    for side, name in named.items():
        specs[side] = name
        if other(side) not in named:
            specs[other(side)] = _DEFAULT_BOT if name == HUMAN else HUMAN
    specs.update({side: spec for side, spec in [("X", x), ("O", o)] if spec is not None})
    return {side: spec for side, spec in specs.items() if spec.lower() != HUMAN}


def load_bots(specs: Mapping[str, str], start: Board, **options: Any) -> dict[str, Player]:
    """The player for each side in `specs`. The options are those of `load_players`."""
    players = load_players(list(specs.values()), start, warn=tell, **options)
    return dict(zip(specs, players, strict=True))


def has_proven(bots: Mapping[str, Player]) -> bool:
    return any(isinstance(player.bot, Proven) for player in bots.values())


def ensure_within_proof(game: Game, bots: Mapping[str, Player]) -> None:
    """Refuses a game that `proven` would forfeit at its next move."""
    board = game.board
    for side, player in bots.items():
        if isinstance(player.bot, Proven):
            ahead = [board] if board.turn == side else map(board.play, board.legal_moves)
            try:
                for position in (position for position in ahead if not position.is_over):
                    player.bot(position)
            except ValueError as error:
                raise InputError(f"proven cannot play {side}: {error}") from None


def name_players(game: Game, bots: Mapping[str, Player]) -> None:
    """A person keeps the name that a record gave them, unless it was a built-in bot's."""

    def name(side: str, recorded: str | None) -> str:
        if side in bots:
            return bots[side].name
        return HUMAN if recorded is None or recorded in BOTS else recorded

    game.x, game.o = name("X", game.x), name("O", game.o)
