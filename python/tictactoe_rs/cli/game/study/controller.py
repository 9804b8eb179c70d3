"""The state of the analysis screen, and what each key does to it."""

from functools import partial

from rich.text import Text

from ...._game.game import Game
from ...._game.moves import Numbering
from ...._game.review import MoveReview, Review
from ...._game.tree import Node, Tree
from ...._io import InputError, harmless
from .. import wording
from ..saving import TreeSaver
from ..screen.base import DrawnScreen
from ..screen.board_screen import BoardController
from ..screen.palette import FAINT, GOOD
from .engine import LiveEngine, WinKind, find_win
from .position import Position

# A quick review is shown first, and then a longer one if it left estimates.
_REVIEW_TIME_LIMITS = (1, 8)
_WINS: dict[str, tuple[WinKind, ...]] = {
    "win": ("fours", "threats"),
    "fours": ("fours",),
    "vcf": ("fours",),
    "threats": ("threats",),
    "vct": ("threats",),
}
UNSAVED = "The study has unsaved changes. ^S saves; leave again to discard them."


class Study(BoardController):
    def __init__(
        self, screen: DrawnScreen, game: Game, numbering: Numbering, ply: int | None
    ) -> None:
        tree = Tree(game)
        self.position, self.engine = Position(tree), LiveEngine()
        super().__init__(screen, tree.root.board, numbering)
        self.position.go_to_game(ply)
        self.saver = TreeSaver(game, tree)
        self.names = {"X": game.x, "O": game.o}
        self.review: Review | None = None
        self._reviewed: list[Node] = []
        # A forced win from the position shown.
        self.win: tuple[int, ...] = ()
        self.is_engine_on = True
        self.has_cursor = self.shows_help = self._was_warned = False

    @property
    def step(self) -> MoveReview | None:
        """The review of the move shown."""
        position = self.position
        is_reviewed = position.ply and position.is_in_game
        return self.review[position.ply - 1] if self.review and is_reviewed else None

    @property
    def turning_ply(self) -> int | None:
        index = self.review.turning_point if self.review else None
        return None if index is None else index + 1

    def begin(self) -> None:
        with self._responding():
            self._moved()

    def _moved(self) -> None:
        self.background.cancel("engine", "win")
        self.board, self.win, self.remark = self.position.node.board, (), Text()
        self.has_cursor = self.shows_help = self._was_warned = False
        if self.is_engine_on and not self.board.is_over:
            self.background.start("engine", partial(self.engine.think, self.board), lambda _: None)
        game = self.position.game
        if game != self._reviewed or (
            self.review is None and not self.background.is_busy("review")
        ):
            self.review, self._reviewed = None, game
            self._start_review(self.position.tree.game, _REVIEW_TIME_LIMITS)

    def _start_review(self, game: Game, time_limits: tuple[float, ...]) -> None:
        def show(found: Review) -> None:
            self.review = found
            if time_limits[1:] and not all(each.proven for each in found):
                self._start_review(game, time_limits[1:])

        self.background.start("review", lambda stop: game.review(time_limits[0], stop=stop), show)

    def may_leave(self) -> bool:
        """False the first time that it is asked, if that would lose something."""
        may_leave, self._was_warned = self._was_warned or not self.position.is_changed, True
        return may_leave

    def point_at(self, cell: int) -> None:
        self.has_cursor = True
        super().point_at(cell)

    def go_to(self, ply: int) -> None:
        with self._responding():
            self.position.go_to(ply)
            self._moved()

    def go_to_game(self, ply: int | None) -> None:
        with self._responding():
            self.position.go_to_game(ply)
            self._moved()

    def switch(self, by: int) -> None:
        with self._responding():
            self.position.switch(by)
            self._moved()

    def click(self, cell: int) -> None:
        self.follow((cell,))

    def follow(self, moves: tuple[int, ...]) -> None:
        with self._responding():
            self.typed = ""
            self._play(moves)

    def _play(self, moves: tuple[int, ...]) -> None:
        if self.board.is_over:
            raise InputError("The game is over here. Press ← to step back.")
        wording.ensure_playable(self.board, moves[0], self.numbering)
        self.position.play(moves)
        self._moved()

    def enter(self) -> None:
        """Plays what is typed, the forced win, the cursor's cell, or the engine's best move."""
        lines = self.engine.lines(self.board)
        if self.typed:
            self.run_command(self.typed)
        elif self.win:
            first = self.position.ply + 1
            self.follow(self.win)
            self.go_to(first)
        elif self.has_cursor:
            self.click(self.cursor)
        elif lines and self.is_engine_on:
            self.click(lines[0].move)

    def run_command(self, command: str) -> None:
        word, space, rest = command.lstrip().partition(" ")
        with self._responding():
            self.typed = ""
            match word.lower(), rest.strip():
                case "engine", "":
                    self.is_engine_on = not self.is_engine_on
                    self._moved()
                case "turning", "" | "point":
                    self._go_to_turning_point()
                case kind, "" if kind in _WINS:
                    self._find_win(_WINS[kind])
                case "comment", text:
                    self._comment(text if space else None)
                case "delete", "":
                    self._delete()
                case "main", "":
                    self.position.promote()
                    self._moved()
                case "save", name:
                    self._save(self.saver, name, ".sgf")
                    self.position.is_changed &= bool(self.typed)
                case "help" | "?", "":
                    self.shows_help = not self.shows_help
                case _:
                    self._play((wording.read_cell(command, self.board, self.numbering),))

    def _go_to_turning_point(self) -> None:
        if self.review is None:
            raise InputError("The review is not ready yet.")
        if self.turning_ply is None:
            raise InputError("The review found no move that decided the game.")
        self.go_to_game(self.turning_ply)

    def _find_win(self, kinds: tuple[WinKind, ...]) -> None:
        def show(found: tuple[str, tuple[int, ...]]) -> None:
            said, self.win = found
            self.remark = (
                Text(f"{said} Enter starts it, and → steps on.", GOOD) if self.win else Text(said)
            )

        if self.board.is_over:
            raise InputError("The game is over here. Press ← to step back.")
        if self.board.rule == "misere":
            raise InputError("Misere has no threats, so it has no wins by them.")
        self.win, self.remark = (), Text("Looking for a forced win…", FAINT)
        self.background.start("win", partial(find_win, self.board, kinds), show)

    def _comment(self, text: str | None) -> None:
        """With None, offers the comment for editing. One line is typed, so ¶ breaks it."""
        node = self.position.node
        if text is None:
            self.typed = "comment " + harmless("¶".join(node.comment.expandtabs().splitlines()))
            self.remark = Text(
                "Enter keeps it. ^J breaks a line, ^U clears, and Esc cancels.", FAINT
            )
        else:
            node.comment, self.remark = text.replace("¶", "\n"), Text()
            self.position.is_changed, self._was_warned = True, False

    def _delete(self) -> None:
        """More than a bare move is deleted only at the second asking."""
        node, position = self.position.node, self.position
        question = "Delete this move, with its comment and all that follows? Del again does."
        if (
            position.can_remove
            and (node.children or node.comment)
            and self.remark.plain != question
        ):
            raise InputError(question)
        position.remove()
        self._moved()
