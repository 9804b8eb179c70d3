"""One game of a match: the seats, the opening, the moves and any forfeit."""

import random
import time
from collections.abc import Generator, Iterable, Sequence
from dataclasses import dataclass
from typing import cast

from .._game.game import Game
from .._game.sides import other
from .._limits import Stop
from .._native import Board
from .._players.answers import AnyBot, Forfeit
from .._players.player import Player
from .._players.process import Stopped
from .._players.registry import BOTS
from .._players.swap2 import Swap2
from ..bots import Bot, Proven
from .match_result import Opening, Played

_BUNDLED = tuple(entry.kind for entry in BOTS.values())


@dataclass(frozen=True)
class Referee:
    """What every game of a match has in common. Seat 0 is the first bot's."""

    start: Board
    names: tuple[str, str]
    is_swap2: bool
    is_seeded: bool

    def games(
        self,
        bots: Sequence[AnyBot],
        openings: Iterable[Opening],
        rng: random.Random,
        stop: Stop | None = None,
    ) -> Generator[Played, None, None]:
        """A game from each opening, with the bots taking turns to be X. Raises Stopped."""
        players = [
            Player(name, self._asked(bot), rng) for name, bot in zip(self.names, bots, strict=True)
        ]
        proven = [seat for seat, bot in enumerate(bots) if isinstance(bot, Proven)]
        for number, opening in enumerate(openings):
            side, seat = (self.start.first, proven[0]) if proven else ("X", number % 2)
            yield self._game(players, {side: seat, other(side): 1 - seat}, opening, stop)

    def _asked(self, bot: AnyBot) -> AnyBot:
        """With no seed for the match a bundled bot draws its own move, so its own seed counts."""
        if isinstance(bot, _BUNDLED) and hasattr(bot, "policy") and not self.is_seeded:
            return cast(Bot, bot).__call__
        return bot

    def _game(
        self, players: list[Player], seats: dict[str, int], opening: Opening, stop: Stop | None
    ) -> Played:
        game = Game(self.start, opening, x=self.names[seats["X"]], o=self.names[seats["O"]])
        game.opening = len(opening)
        forfeit, seconds, moves = None, [0.0, 0.0], [0, 0]
        if self.is_swap2:
            swap2 = Swap2(game)
            forfeit = _open(swap2, {side: players[seat] for side, seat in seats.items()}, stop)
            if swap2.is_swapped:
                seats = {"X": seats["O"], "O": seats["X"]}
        while not game.result:
            _heed(stop)
            board, started = game.board, time.perf_counter()
            seat = seats[board.turn]
            try:
                game.play(players[seat].move(board, stop, moves=game.moves))
            except Forfeit as fault:
                forfeit = str(fault)
                game.end(other(board.turn), "forfeit")
            seconds[seat] += time.perf_counter() - started
            moves[seat] += 1
        return Played(game, "X" if seats["X"] == 0 else "O", opening, forfeit, seconds, moves)


def _open(swap2: Swap2, players: dict[str, Player], stop: Stop | None) -> str | None:
    """Plays the opening, and returns the fault of a bot that forfeits in it."""
    try:
        while not swap2.is_done:
            _heed(stop)
            # These marks are placed to be even, not to be best, so a review should not judge them.
            swap2.game.opening = len(swap2.game.moves)
            swap2.apply(players[swap2.actor].swap2(swap2, stop))
    except Forfeit as forfeit:
        swap2.game.end(other(swap2.actor), "forfeit")
        return str(forfeit)
    return None


def _heed(stop: Stop | None) -> None:
    if stop and stop.is_set():
        raise Stopped
