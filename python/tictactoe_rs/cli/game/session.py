"""What both games share: the players, whole turns to undo, the score, and the saved files."""

from collections import Counter
from collections.abc import Callable, Mapping
from copy import copy
from functools import partial
from threading import Event
from time import monotonic

from ..._game.advice import Hint, hint
from ..._game.game import Game
from ..._game.moves import Numbering, is_3x3
from ..._game.sides import Result, Side, other
from ..._io import InputError, harmless
from ..._native import Board
from ..._players.answers import Forfeit
from ..._players.player import Player
from ..._players.swap2 import Decision, Swap2, ensure_opens
from ...bots import RuleBased
from ..output import is_at_terminal
from . import players, unfinished, wording
from .saving import Saver

BotAnswer = int | Decision | Forfeit


def x_starts(start: Board, numbering: Numbering, *, swap2: bool) -> bool:
    """Where Black always moves first, the players exchange sides so that the other can start."""
    return swap2 or start.rule == "renju" or numbering.club


class Session:
    """Games between the same two players. A side with no entry in `bots` is a person's.

    With `swap2`, each game opens that way. Until the sides are chosen, X is the opener.
    What a player cannot do raises InputError, with a sentence to show them.
    """

    def __init__(
        self,
        game: Game,
        bots: Mapping[str, Player],
        numbering: Numbering,
        time_limit: float = 1.0,
        *,
        swap2: bool = False,
    ) -> None:
        self.game, self.bots, self.time_limit = game, dict(bots), time_limit
        if swap2:
            ensure_opens(game.board, *(player.bot for player in bots.values()))
        self._swap2 = Swap2(game) if swap2 else None
        # No move before this one can be taken back, since a choice in swap2 followed it.
        self._settled = 0
        # A keypad has only nine cells.
        self.numbering = numbering if is_3x3(game.start) else numbering._replace(numpad=False)
        # What became of a file, or why it could not be saved, until the player has been told.
        self.warnings: list[str] = []
        self._earlier_results: Counter[Result | None] = Counter()
        self.saver = Saver(game, [])
        self._autosave: str | None = None
        self._remembers = len(bots) < 2 and is_at_terminal()
        self._remembered: Game | None = None
        # Until then, this game is only being looked at, and the one behind Continue stays.
        self._has_person_moved = False
        if not game.result:
            players.ensure_within_proof(game, bots)
            players.name_players(game, bots)

    @classmethod
    def resumed(cls, game: Game, numbering: Numbering) -> "Session":
        session = cls(copy(game), players.load_bots(players.specs_for(game), game.start), numbering)
        session._remembered, session._has_person_moved = game, True
        return session

    @property
    def score(self) -> Counter[Result | None]:
        """Undoing the end of a game takes it out of the score again."""
        return self._earlier_results + Counter([self.game.result])

    @property
    def opening(self) -> Swap2 | None:
        """The swap2 opening, while it lasts."""
        swap2 = self._swap2
        return None if not swap2 or swap2.is_done or self.game.result else swap2

    @property
    def choosing(self) -> Swap2 | None:
        """The opening, while it waits for a choice and not for a mark."""
        return self.opening if self.opening and self.opening.choices else None

    @property
    def actor(self) -> Side:
        """Whose turn it is. In swap2 that need not be the side whose mark comes next."""
        return self.opening.actor if self.opening else self.game.board.turn

    def name(self, cell: int) -> str:
        return self.numbering.name(cell, self.game.start)

    def answer(self, text: str) -> str:
        """Plays what a person typed: a cell, or a choice in swap2. Returns what to say of it."""
        if opening := self.choosing:
            return self._decide(opening, Decision(wording.read_choice(text, opening)))
        self.play(wording.read_cell(text, self.game.board, self.numbering))
        return ""

    def play(self, cell: int) -> None:
        if opening := self.choosing:
            raise InputError(f"Choose a side first. {wording.how_to_choose(opening)}")
        wording.ensure_playable(self.game.board, cell, self.numbering)
        self._has_person_moved |= self.actor not in self.bots
        self.game.play(cell)
        self._update_files()

    def _decide(self, opening: Swap2, decision: Decision) -> str:
        said = wording.swap2_done(decision, opening, self.numbering)
        self._has_person_moved |= self.actor not in self.bots
        self._settled = len(self.game.moves)
        opening.apply(decision)
        if not opening.is_done:
            self._settled = len(self.game.moves)
        self.game.opening = self._settled
        if opening.is_swapped:
            self._exchange_sides()
        self._update_files()
        return said

    def _exchange_sides(self) -> None:
        """Each player keeps their score."""
        results = self._earlier_results
        results["X"], results["O"] = results["O"], results["X"]
        self.bots = {other(side): bot for side, bot in self.bots.items()}

    def bot_task(self, pace: float) -> Callable[[Event], BotAnswer]:
        """The bot's turn, for any thread. It lasts `pace` seconds, as a quick reply is missed."""
        player, game = self.bots[self.actor], self.game
        ask: Callable[[Event], int | Decision] = partial(player.move, game.board, moves=game.moves)
        if self.opening:
            ask = partial(player.swap2, self.opening)

        def task(stop: Event) -> BotAnswer:
            ready = monotonic() + pace
            try:
                answer = ask(stop)
            except Forfeit as forfeit:
                return forfeit
            stop.wait(ready - monotonic())
            return answer

        return task

    def play_for_bot(self, answer: BotAnswer) -> str:
        """Returns what to say, such as "O plays 5."."""
        board, side = self.game.board, self.actor
        if isinstance(answer, Forfeit):
            self.game.end(other(side), "forfeit")
            self._update_files()
            return harmless(f"{side} forfeits: {answer}")
        if isinstance(answer, Decision):
            assert self.opening
            return self._decide(self.opening, answer)
        self.play(answer)
        bot = self.bots[side].bot
        rule = f" (rule: {bot.rule(board)[0]})" if isinstance(bot, RuleBased) else ""
        return f"{side} plays {self.name(answer)}{rule}."

    def ponder_task(self) -> Callable[[Event], None] | None:
        """The bot's thinking on the person's time, for any thread. It lasts until it is stopped."""
        bot = self.bots.get(other(self.actor))
        return partial(bot.ponder, self.game.board) if bot and not self.opening else None

    def hint(self) -> Callable[[Event], Hint]:
        """The search for a hint, for any thread."""
        if self.opening:
            raise InputError("There is no hint in swap2. Aim for a position that is even.")
        return partial(hint, self.game.board, self.numbering, self.time_limit)

    def undo(self) -> str:
        """Takes back a resignation, or else a person's last move and the reply to it."""
        if self.game.reason == "resignation":
            self.go_back_to(len(self.game.moves))
            return "Took back the resignation."
        by_people = [
            ply
            for ply, board in enumerate(self.game.boards[:-1])
            if ply >= self._settled and (self.opening or board.turn not in self.bots)
        ]
        if not by_people:
            raise InputError("There is no move to undo.")
        self.go_back_to(by_people[-1])
        return f"Took back {self.name(self.game.undone[0])}."

    def go_back_to(self, ply: int) -> None:
        while self.game.reason or len(self.game.moves) > max(ply, self._settled):
            self.game.undo()
        players.name_players(self.game, self.bots)
        self._update_files()

    def redo(self) -> str:
        if self.game.result or not self.game.undone:
            raise InputError("There is no move to redo.")
        move = self.game.redo()
        while self.game.undone and self.actor in self.bots:
            self.game.redo()
        self._update_files()
        return f"Played {self.name(move)} again."

    def resign(self) -> None:
        if self.game.result or len(self.bots) == 2:
            raise InputError("There is no game of yours to resign.")
        self.game.resign(other(self.actor) if self.actor in self.bots else self.actor)
        self._update_files()

    def rematch(self) -> None:
        """The other player starts, unless `proven` must. The last game's files are left alone."""
        if not self.game.result:
            raise InputError("Finish this game first, or resign it.")
        start, x, o = self.game.start, self.game.x, self.game.o
        self._earlier_results, self._settled = self.score, 0
        if not any(start) and not players.has_proven(self.bots):
            if start.turn == "O" or not x_starts(start, self.numbering, swap2=bool(self._swap2)):
                size, turn = (start.width, start.height), other(start.turn)
                start = Board.empty(*size, k=start.k, rule=start.rule, turn=turn)
            elif not (self._swap2 and self._swap2.is_swapped):
                self._exchange_sides()
                x, o = o, x
        self.game = Game(start, x=x, o=o)
        self._swap2 = self._swap2 and Swap2(self.game)
        players.name_players(self.game, self.bots)
        self.saver, self._autosave = Saver(self.game, self.saver.backups), None

    def keep_saving(self, name: str) -> None:
        """Saves now, so that a bad name or format is refused at once, and after every change."""
        self._autosave = name
        self._save(name)

    def _save(self, name: str) -> None:
        known = len(self.saver.backups)
        self.saver.save(name)
        self.warnings += self.saver.backups[known:]

    def _update_files(self) -> None:
        try:
            if self._autosave:
                self._save(self._autosave)
        except InputError as error:
            self.warnings.append(f"Not saved: {error}")
        try:
            # A saved game cannot say whose turn it is in swap2.
            if self._remembers and not self.opening:
                self._remember()
        except OSError as error:
            self._remembers = False
            self.warnings.append(f"Quitting will lose this game, unless you save it: {error}")

    def _remember(self) -> None:
        game = self.game
        holds_own_move = len(game.moves) > (game.start.turn in self.bots)
        if self._has_person_moved and holds_own_move and not game.result:
            unfinished.remember(game)
            self._remembered = copy(game)
        elif self._remembered:
            unfinished.forget(self._remembered)
            self._remembered = None
