"""The playing screen: it passes keys and clicks to a Controller, and draws its state."""

from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widgets import Static

from .. import wording
from ..session import Session
from . import board_view, panel
from .base import Key, key_rows
from .board_screen import FEWEST_COLUMNS, GAP, MESSAGE_ROWS, BoardScreen
from .controller import Controller
from .drawing import Drawing
from .palette import STRONG

_PANEL_ROWS = 13
_SAVE = Key("^S", "save", "do('save')")
_STUDY = Key("^A", "study", "app.study")
_LEAVE = [Key("Esc", "menu", "app.menu"), Key("^Q", "quit", "app.quit")]
_UNDO, _VALUES = Key("^Z", "undo", "do('undo')"), Key("Tab", "values", "do('values')")
_ACTIONS = {
    "up": "arrow(-1, 0)",
    "down": "arrow(1, 0)",
    "left": "arrow(0, -1)",
    "right": "arrow(0, 1)",
    "home": "view(0)",
    "end": "view(None)",
    "tab": "do('values')",
    "f1": "do('help')",
    "ctrl+a": "app.study",
    "ctrl+z": "do('undo')",
    "ctrl+y": "do('redo')",
    "ctrl+r": "do('resign')",
    "ctrl+s": "do('save')",
    "ctrl+n": "do('rematch')",
}


class PlayScreen(BoardScreen):
    ACTIONS = _ACTIONS
    WORDS: ClassVar = {**BoardScreen.WORDS, "menu": "app.menu", "study": "app.study"}
    controller: Controller

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.controller = Controller(session, self)

    def compose(self) -> ComposeResult:
        yield Static(id="title")
        yield Horizontal(Drawing(id="board"), Drawing(id="panel"), id="middle")
        yield from (Static(id=part) for part in ("message", "keys", "cramped"))

    def redraw(self) -> None:
        controller, (width, height) = self.controller, self.app.size
        board, session = controller.board, controller.session
        keys = key_rows(self._keys(), width)
        below = MESSAGE_ROWS + (len(keys) if width < 80 else 1)
        columns, rows = board_view.SMALLEST.size(board)
        if not self.has_room(max(columns, FEWEST_COLUMNS), rows + below):
            self._scale = None
            return
        # A window with little room gives up the title, and then the panel.
        has_title, has_panel = height > rows + below, width >= columns + GAP + panel.WIDTH
        free_rows = height - below - has_title
        self._scale = board_view.largest_scale(
            board, width - has_panel * (GAP + panel.WIDTH), free_rows
        )
        assert self._scale
        rows = max(self._scale.size(board)[1], min(free_rows, _PANEL_ROWS) * has_panel)
        self.set_class(not has_title, "untitled")
        self.set_class(not has_panel, "narrow")
        self.set_class(free_rows >= rows + 2, "roomy")
        self.query_one("#middle").styles.height = rows
        self.show("title", Text(wording.title(board), STRONG))
        self.draw(
            "board",
            board_view.drawn(
                board,
                self._scale,
                session.numbering,
                last=controller.last_move,
                cursor=controller.cursor
                if controller.is_playable and not session.choosing
                else None,
                labels=controller.labels(),
                moves=session.game.moves,
            ),
        )
        self.draw("panel", panel.drawn(session, controller.ply, controller.reviews, rows - 1))
        detail = controller.detail(is_brief=self._scale.width < len("loss 2"))
        self.show("message", self.message(controller.headline(), detail))
        self.show("keys", Text("\n").join(keys))

    def _keys(self) -> list[Key]:
        controller = self.controller
        is_watching = len(controller.session.bots) == 2
        if controller.session.game.result:
            onward = Key("Enter", "play on", "enter") if controller.is_looking_back else _UNDO
            return [
                Key("←→↑↓", "review", "arrow(0, -1)"),
                *([] if is_watching else [onward]),
                Key("^N", "rematch", "do('rematch')"),
                _STUDY,
                _SAVE,
                *_LEAVE,
            ]
        if is_watching:
            pause = Key("Space", "go on" if controller.is_paused else "pause", "enter")
            return [pause, _VALUES, _STUDY, _SAVE, *_LEAVE]
        if controller.is_playable and (opening := controller.session.choosing):
            meanings = {"X": "take X", "O": "take O", "two": "place two"}
            choices = [Key(c.lower(), meanings[c], f"do({c!r})") for c in opening.choices]
            return [*choices, _VALUES, *_LEAVE]
        redo, resign = Key("^Y", "redo", "do('redo')"), Key("^R", "resign", "do('resign')")
        # There is room for one of the two.
        either = redo if controller.session.game.undone else resign
        return [Key("?", "hint", "do('hint')"), _VALUES, _UNDO, either, _STUDY, _SAVE, *_LEAVE]

    def action_arrow(self, down: int, right: int) -> None:
        self.controller.arrow(down, right)

    def action_view(self, ply: int | None) -> None:
        self.controller.view(ply)
