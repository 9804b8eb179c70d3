"""What both games share: the players, whole turns to undo, the score, and the saved files."""

from collections import Counter
from collections.abc import Mapping
from copy import copy
from threading import Event
from time import monotonic

from ..._game.game import Game
from ..._game.moves import OFF_BOARD, Numbering, is_3x3
from ..._game.sides import Result, other
from ..._io import InputError, harmless, quoted
from ..._native import Board
from ..._players.answers import Forfeit
from ..._players.player import Player
from ...bots import RuleBased
from ..output import is_at_terminal
from . import players, unfinished
from .saving import Saver


class Session:
    """Games between the same two players. A side with no entry in `bots` is a person's.

    What a player cannot do raises InputError, with a sentence to show them.
    """

    def __init__(
        self,
        game: Game,
        bots: Mapping[str, Player],
        numbering: Numbering,
        time_limit: float = 1.0,
    ) -> None:
        self.game, self.bots, self.time_limit = game, bots, time_limit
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

    def name(self, cell: int) -> str:
        return self.numbering.name(cell, self.game.start)

    def examples(self) -> str:
        """Three ways to write the cell in row 2, column 2."""
        second = self.numbering.first_cell + 1
        return f"{self.numbering.number(self.game.start.width + 1)}, b2 or {second},{second}"

    def read_move(self, text: str) -> int:
        board = self.game.board
        cell = self.numbering.read(text, board)
        if cell is None:
            what = f"{quoted(text)} is not a move. " if text else ""
            raise InputError(f"{what}Type a cell ({self.examples()}), or help.")
        if cell == OFF_BOARD:
            first, corner = self.numbering.first_cell, board.cell_name(len(board) - 1)
            cells = f"{first} to {len(board) + first - 1}, or a1 to {corner}"
            raise InputError(f"{quoted(text)} is off the board. Cells run from {cells}.")
        return cell

    def play(self, cell: int) -> None:
        if self.game.board[cell]:
            raise InputError(f"Cell {self.name(cell)} is taken. Choose a free one.")
        self._has_person_moved |= self.game.board.turn not in self.bots
        self.game.play(cell)
        self._update_files()

    def bot_move(self, board: Board, pace: float, stop: Event) -> int | Forfeit:
        """Takes at least `pace` seconds, as a reply that comes at once is easy to miss."""
        ready = monotonic() + pace
        try:
            move = self.bots[board.turn].move(board, stop)
        except Forfeit as forfeit:
            return forfeit
        stop.wait(ready - monotonic())
        return move

    def play_for_bot(self, move: int | Forfeit) -> str:
        """Returns what to say after the bot's mark, such as " plays 5."."""
        board = self.game.board
        if isinstance(move, Forfeit):
            self.game.end(other(board.turn), "forfeit")
            self._update_files()
            return harmless(f" forfeits: {move}")
        self.play(move)
        bot = self.bots[board.turn].bot
        rule = f" (rule: {bot.rule(board)[0]})" if isinstance(bot, RuleBased) else ""
        return f" plays {self.name(move)}{rule}."

    def undo(self) -> str:
        """Takes back a resignation, or else a person's last move and the reply to it."""
        if self.game.reason == "resignation":
            self.go_back_to(len(self.game.moves))
            return "Took back the resignation."
        by_people = [
            ply for ply, board in enumerate(self.game.boards[:-1]) if board.turn not in self.bots
        ]
        if not by_people:
            raise InputError("There is no move to undo.")
        self.go_back_to(by_people[-1])
        return f"Took back {self.name(self.game.undone[0])}."

    def go_back_to(self, ply: int) -> None:
        while self.game.reason or len(self.game.moves) > ply:
            self.game.undo()
        players.name_players(self.game, self.bots)
        self._update_files()

    def redo(self) -> str:
        if self.game.result or not self.game.undone:
            raise InputError("There is no move to redo.")
        move = self.game.redo()
        while self.game.undone and self.game.board.turn in self.bots:
            self.game.redo()
        self._update_files()
        return f"Played {self.name(move)} again."

    def resign(self) -> None:
        if self.game.result or len(self.bots) == 2:
            raise InputError("There is no game of yours to resign.")
        turn = self.game.board.turn
        self.game.resign(other(turn) if turn in self.bots else turn)
        self._update_files()

    def rematch(self) -> None:
        """The other side starts, unless `proven` must. The last game's files are left alone."""
        if not self.game.result:
            raise InputError("Finish this game first, or resign it.")
        start = self.game.start
        if not any(start) and not players.has_proven(self.bots):
            start = Board.empty(start.width, start.height, k=start.k, turn=other(start.turn))
        self._earlier_results = self.score
        self.game = Game(start, x=self.game.x, o=self.game.o)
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
            if self._remembers:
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
