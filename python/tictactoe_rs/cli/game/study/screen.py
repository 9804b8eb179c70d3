"""The analysis screen: it passes keys and clicks to a Study, and draws its state."""

from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widgets import Static

from ...._game.game import Game
from ...._game.moves import Numbering
from ...._native import Board, SearchResult
from ..screen import board_view
from ..screen.base import Key, key_rows
from ..screen.board_screen import GAP, MESSAGE_ROWS, BoardScreen
from ..screen.drawing import Drawing
from . import graph, messages, panel
from .controller import UNSAVED, Study
from .editor import EditorScreen

# The engine's first depths come faster than anyone could read them, or the screen draw them.
_SECONDS_BETWEEN_RESULTS = 0.2
_FEWEST_PANEL_ROWS = 14
_KEYS = [
    Key("←→", "step", "step(1)"),
    Key("↑↓", "variation", "switch(1)"),
    Key("^T", "turning point", "do('turning')"),
    Key("^F", "forced win", "do('win')"),
    Key("Tab", "engine", "do('engine')"),
    Key("?", "help", "do('help')"),
    Key("^K", "comment", "do('comment')"),
    Key("^E", "set up", "edit"),
    Key("^S", "save", "do('save')"),
    Key("Esc", "back", "escape"),
    Key("^Q", "quit", "app.quit"),
]
# For a board that leaves one row. The help names the rest.
_FEW_KEYS = [key for key in _KEYS if key.label in ("←→", "^T", "^F", "?", "^S", "Esc")]
_ACTIONS = {
    "left": "step(-1)",
    "right": "step(1)",
    "pageup": "step(-10)",
    "pagedown": "step(10)",
    "home": "view(0)",
    "end": "view(999)",
    "up": "switch(-1)",
    "down": "switch(1)",
    "shift+up": "cursor(-1, 0)",
    "shift+down": "cursor(1, 0)",
    "shift+left": "cursor(0, -1)",
    "shift+right": "cursor(0, 1)",
    "tab": "do('engine')",
    "delete": "do('delete')",
    "f1": "do('help')",
    "ctrl+t": "do('turning')",
    "ctrl+f": "do('win')",
    "ctrl+k": "do('comment')",
    "ctrl+j": "new_line",
    "ctrl+s": "do('save')",
    "ctrl+e": "edit",
}


class StudyScreen(BoardScreen):
    """It opens after `ply` moves of the game, or at its end."""

    ACTIONS = _ACTIONS
    WORDS: ClassVar = {**BoardScreen.WORDS, "setup": "edit"}
    controller: Study

    def __init__(self, game: Game, numbering: Numbering, ply: int | None = None) -> None:
        super().__init__()
        self.controller = Study(self, game, numbering, ply)
        self._lines_drawn: tuple[SearchResult, ...] = ()

    def compose(self) -> ComposeResult:
        yield Horizontal(Drawing(id="board"), Drawing(id="analysis"), id="middle")
        yield from (Static(id=part) for part in ("message", "keys", "cramped"))

    def on_mount(self) -> None:
        self.set_interval(_SECONDS_BETWEEN_RESULTS, self._show_new_results)

    def on_screen_suspend(self) -> None:
        self.controller.background.cancel()

    def on_screen_resume(self) -> None:
        self.controller.begin()

    def _show_new_results(self) -> None:
        if self.controller.engine.lines(self.controller.board) is not self._lines_drawn:
            self.redraw()

    def redraw(self) -> None:
        study, (width, height) = self.controller, self.app.size
        board, position = study.board, study.position
        self._lines_drawn = study.engine.lines(board)
        columns, rows = board_view.SMALLEST.size(board)
        least_rows = max(rows, _FEWEST_PANEL_ROWS) + MESSAGE_ROWS
        keys = key_rows(_KEYS, width)
        keys = keys if least_rows + len(keys) <= height else key_rows(_FEW_KEYS, width)[:1]
        if not self.has_room(columns + GAP + panel.NARROWEST, least_rows + 1):
            self._scale = None
            return
        # The graph goes under the board, or else under the panel.
        rows, columns = height - MESSAGE_ROWS - len(keys), width - GAP - panel.NARROWEST
        above_graph = board_view.largest_scale(board, columns, rows - graph.ROWS)
        self._scale = above_graph or board_view.largest_scale(board, columns, rows)
        assert self._scale
        columns = self._scale.size(board)[0]
        panel_width = min(width - columns - GAP, panel.WIDEST)
        left = board_view.drawn(
            board,
            self._scale,
            study.numbering,
            last=position.node.move,
            cursor=study.cursor if study.has_cursor else None,
            labels=messages.labels(study),
            moves=position.moves,
        )
        right = panel.drawn(study, panel_width, rows - graph.ROWS * (not above_graph))
        if scores := messages.scores_for_x(study):
            shown, room = (
                min(position.ply, position.shared),
                columns if above_graph else panel_width,
            )
            chart = graph.drawn(scores, shown, study.turning_ply, room)
            (left if above_graph else right).extend(chart)
        self.query_one("#middle").styles.height = rows
        self.draw("board", left)
        self.draw("analysis", right)
        headline, detail = messages.headline(study), messages.detail(study)
        for line in (headline, detail):
            line.truncate(width, overflow="ellipsis")
        self.show("message", self.message(headline, detail))
        self.show("keys", Text("\n").join(keys))

    def action_step(self, by: int) -> None:
        self.controller.go_to(self.controller.position.ply + by)

    def action_view(self, ply: int) -> None:
        self.controller.go_to(ply)

    def action_game(self, ply: int) -> None:
        self.controller.go_to_game(ply)

    def action_switch(self, by: int) -> None:
        self.controller.switch(by)

    def action_follow(self, moves: list[int]) -> None:
        self.controller.follow(tuple(moves))

    def action_new_line(self) -> None:
        if self.controller.typed.startswith("comment "):
            self.controller.type(f"{self.controller.typed}¶")

    def action_edit(self) -> None:
        """The new position gets a screen of its own, and Esc returns to this one."""
        numbering = self.controller.numbering

        def study(board: Board) -> None:
            self.app.switch_screen(StudyScreen(Game(board), numbering))

        self.app.push_screen(EditorScreen(self.controller.board, numbering, study))

    async def _go_back(self) -> None:
        if self.controller.shows_help:
            self.controller.run_command("help")
        elif not self.controller.position.is_in_game:
            self.controller.go_to_game(None)
        elif self.controller.may_leave():
            await self.run_action("app.close_study")
        else:
            self.controller.warn(UNSAVED)
