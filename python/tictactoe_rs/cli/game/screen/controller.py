"""The state of the playing screen, and what each key does to it."""

from copy import copy
from functools import partial

from rich.text import Text

from ...._game.advice import Hint, MoveValue, move_values
from ...._game.review import MoveReview
from ...._game.sides import other
from ...._io import InputError
from .. import wording
from ..session import BotAnswer, Session
from . import messages
from .base import DrawnScreen
from .board_screen import BoardController
from .canvas import CellLabel
from .palette import FAINT, GOOD, WARNING, marked

# The least seconds that a bot takes, against a person and against another bot.
_PACE = {1: 0.3, 2: 0.6}
# A quick review is shown first, and then a longer one if it left estimates.
_REVIEW_TIME_LIMITS = (1, 8)


class Controller(BoardController):
    def __init__(self, session: Session, screen: DrawnScreen) -> None:
        super().__init__(screen, session.game.board, session.numbering)
        self.session = session
        # How many moves lead to the board shown. It is fewer than all only after the game.
        self.ply = len(session.game.moves)
        self.reviews: tuple[MoveReview, ...] | None = None
        self.is_paused = self._shows_values = False
        self._hinted: tuple[int, ...] = ()
        self._values: dict[int, MoveValue] = {}

    @property
    def last_move(self) -> int | None:
        return self.session.game.moves[self.ply - 1] if self.ply else None

    @property
    def is_playable(self) -> bool:
        return not self.session.game.result and self.session.actor not in self.session.bots

    @property
    def is_looking_back(self) -> bool:
        return self.ply < len(self.session.game.moves)

    @property
    def _review_shown(self) -> MoveReview | None:
        return self.reviews[self.ply - 1] if self.reviews and self.ply else None

    def labels(self) -> dict[int, CellLabel]:
        labels = {cell: messages.value_label(worth) for cell, worth in self._values.items()}
        labels |= dict.fromkeys(self.board.forbidden, messages.FOUL_CELL)
        if (review := self._review_shown) and review.better is not None:
            labels[review.better] = messages.BETTER_CELL
        return labels | dict.fromkeys(self._hinted, messages.BEST_CELL)

    def headline(self) -> Text:
        if self.is_looking_back:
            if self.last_move is None:
                return Text("The start.")
            before, review = self.session.game.boards[self.ply - 1], self._review_shown
            return messages.about_move(before, self.last_move, self.ply, review, self.numbering)
        return Text("Paused.") if self.is_paused else messages.status(self.session)

    def detail(self, is_brief: bool) -> Text:
        if self.is_playable and (foul := wording.foul(self.board, self.cursor, self.numbering)):
            return Text(foul, WARNING)
        if self._values:
            return messages.legend(self._values, self.board, is_brief=is_brief)
        if self.background.is_busy("values"):
            return Text("Weighing the moves…", FAINT)
        if self.is_looking_back and self._review_shown:
            return messages.about_review(self.session, self.ply, self._review_shown)
        if self.session.game.result and not self.is_looking_back:
            return messages.review_summary(self.reviews)
        if self.is_playable and self.session.choosing:
            return Text(wording.how_to_choose(self.session.choosing), FAINT)
        return messages.how_to_move(self.board) if self.is_playable else Text()

    def _warnings(self) -> list[str]:
        return self.session.warnings

    def begin(self) -> None:
        with self._responding():
            self._game_changed()

    def _game_changed(self, remark: Text | str = "") -> None:
        self.background.cancel()
        game, self.reviews = self.session.game, None
        self._show_position(len(game.moves))
        self.remark = Text.assemble(remark)
        if game.result:
            self._start_review(_REVIEW_TIME_LIMITS)
        elif self.session.actor in self.session.bots and not self.is_paused:
            self._ask_bot()
        elif self.is_playable and not self._shows_values and (work := self.session.ponder_task()):
            self.background.start("ponder", work, lambda _: None)

    def _show_position(self, ply: int) -> None:
        self.background.cancel("hint", "values", "ponder")
        self.ply, self.board = ply, self.session.game.boards[ply]
        self._hinted, self._values, self.remark = (), {}, Text()
        self._evaluate_moves()

    # What the player does.

    def click(self, cell: int) -> None:
        if self.is_playable:
            with self._responding():
                self.typed = ""
                self._play(cell)

    def arrow(self, down: int, right: int) -> None:
        if not self.session.game.result:
            self.move_cursor(down, right)
        elif right:
            self.view(self.ply + right)
        else:
            faults = [
                n for n, each in enumerate(self.reviews or (), 1) if each.verdict == "mistake"
            ]
            earlier = max((ply for ply in faults if ply < self.ply), default=self.ply)
            later = min((ply for ply in faults if ply > self.ply), default=None)
            self.view(earlier if down < 0 else later)

    def view(self, ply: int | None) -> None:
        """After the game, shows the position after so many moves, or with None the last."""
        if self.session.game.result:
            end = len(self.session.game.moves)
            with self._responding():
                self._show_position(end if ply is None else min(max(ply, 0), end))

    def enter(self) -> None:
        if self.typed:
            return self.run_command(self.typed)
        with self._responding():
            if self.session.game.result:
                self._play_on()
            elif len(self.session.bots) == 2:
                self.is_paused = not self.is_paused
                self._game_changed()
            # A digit plays at once on 3x3, and Enter often follows it out of habit.
            elif self.is_playable and self.cursor != self.last_move:
                self._play(self.cursor)

    def run_command(self, command: str) -> None:
        session = self.session
        word, _, rest = command.strip().partition(" ")
        with self._responding():
            self.typed = ""
            match word.lower(), rest.strip():
                case "hint" | "?", "":
                    self._hint()
                case "values", "":
                    self._shows_values = not self._shows_values
                    self._show_position(self.ply)
                case "undo", "":
                    self._game_changed(session.undo())
                    self.cursor = next(iter(session.game.undone), self.cursor)
                case "redo", "":
                    self._game_changed(session.redo())
                case "resign", "":
                    session.resign()
                    self._game_changed()
                case "rematch", "":
                    session.rematch()
                    self._game_changed()
                case "save", name:
                    self._save(session.saver, name, ".json, .sgf or .psq")
                case "help", "":
                    self.remark = Text(messages.HELP)
                case _ if session.choosing:
                    self._check_turn()
                    self._game_changed(marked(session.answer(command)))
                case _:
                    self._play(wording.read_cell(command, self.board, self.numbering))

    def _check_turn(self) -> None:
        if self.session.game.result:
            raise InputError("The game is over. Press ← to look back, or Ctrl+N for a rematch.")
        if not self.is_playable:
            raise InputError("It is the computer's move.")

    def _play(self, cell: int) -> None:
        self._check_turn()
        self.cursor = cell
        self.session.play(cell)
        self._game_changed()

    def _play_on(self) -> None:
        """Returns to the game from the position shown, or from just before a person's fault."""
        if self.is_looking_back and len(self.session.bots) < 2:
            review, mover = self._review_shown, other(self.board.turn)
            better = review.better if review and mover not in self.session.bots else None
            self.session.go_back_to(self.ply - (better is not None))
            self.cursor = self.cursor if better is None else better
            self._game_changed()

    # What is worked out in the background.

    def _ask_bot(self) -> None:
        session = self.session

        def play(answer: BotAnswer) -> None:
            said = marked(session.play_for_bot(answer))
            is_quiet = not session.game.reason and (session.game.result or self._shows_values)
            self._game_changed("" if is_quiet and isinstance(answer, int) else said)

        self.background.start("bot", session.bot_task(_PACE[len(session.bots)]), play)

    def _hint(self) -> None:
        def show(found: Hint) -> None:
            self._hinted, self.remark = found.moves, Text(found.text, GOOD)
            self.cursor = self.cursor if self.cursor in found.moves else found.moves[0]

        self._check_turn()
        self.background.cancel("ponder")
        self.background.start("hint", self.session.hint(), show)
        self.remark = Text("Looking for a hint…", FAINT)

    def _evaluate_moves(self) -> None:
        session = self.session
        is_bot_replying = len(session.bots) == 1 and not (self.is_playable or session.game.result)
        if self._shows_values and not (self.board.is_over or is_bot_replying):
            work = partial(move_values, self.board, session.time_limit)
            self.background.start("values", work, self._values.update)

    def _start_review(self, time_limits: tuple[float, ...]) -> None:
        game = copy(self.session.game)

        def show(found: tuple[MoveReview, ...]) -> None:
            self.reviews = found
            if time_limits[1:] and not all(each.proven for each in found):
                self._start_review(time_limits[1:])

        self.background.start("review", lambda stop: game.review(time_limits[0], stop=stop), show)
