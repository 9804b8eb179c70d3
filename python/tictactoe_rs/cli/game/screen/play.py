"""The playing screen: it passes keys and clicks to a Controller, and draws its state."""

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widgets import Static

from ...._game.moves import is_3x3
from ..session import Session
from . import board_view, messages, panel
from .base import DrawnScreen, Key, key_rows
from .controller import Controller
from .palette import CHOSEN, FAINT, STRONG

_GAP, _MESSAGE_ROWS, _FEWEST_COLUMNS, _PANEL_ROWS = 3, 2, 40, 13
_SAVE = Key("^S", "save", "do('save')")
_LEAVE = [Key("Esc", "menu", "app.menu"), Key("^Q", "quit", "app.quit")]
_UNDO, _VALUES = Key("^Z", "undo", "do('undo')"), Key("Tab", "values", "do('values')")
# Every letter names a column on some board, so no letter is a key by itself.
_ACTIONS = {
    "up": "arrow(-1, 0)",
    "down": "arrow(1, 0)",
    "left": "arrow(0, -1)",
    "right": "arrow(0, 1)",
    "home": "view(0)",
    "end": "view(None)",
    "enter": "enter",
    "backspace": "erase",
    "escape": "escape",
    "tab": "do('values')",
    "f1": "do('help')",
    "ctrl+z": "do('undo')",
    "ctrl+y": "do('redo')",
    "ctrl+r": "do('resign')",
    "ctrl+s": "do('save')",
    "ctrl+n": "do('rematch')",
}


class PlayScreen(DrawnScreen):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.controller = Controller(session, self)
        self._scale: board_view.Scale | None = None

    def compose(self) -> ComposeResult:
        yield Static(id="title")
        yield Horizontal(Static(id="board"), Static(id="panel"), id="middle")
        yield from (Static(id=part) for part in ("message", "keys", "cramped"))

    def on_mount(self) -> None:
        self.controller.begin()

    def on_unmount(self) -> None:
        self.controller.background.close()

    def redraw(self) -> None:
        controller, (width, height) = self.controller, self.app.size
        board, session = controller.board, controller.session
        keys = key_rows(self._keys(), width)
        below = _MESSAGE_ROWS + (len(keys) if width < 80 else 1)
        columns, rows = board_view.SMALLEST.size(board)
        if not self.has_room(max(columns, _FEWEST_COLUMNS), rows + below):
            self._scale = None
            return
        # A window with little room gives up the title, and then the panel.
        has_title, has_panel = height > rows + below, width >= columns + _GAP + panel.WIDTH
        free_rows = height - below - has_title
        self._scale = board_view.largest_scale(
            board, width - has_panel * (_GAP + panel.WIDTH), free_rows
        )
        assert self._scale
        rows = max(self._scale.size(board)[1], min(free_rows, _PANEL_ROWS) * has_panel)
        self.set_class(not has_title, "untitled")
        self.set_class(not has_panel, "narrow")
        self.set_class(free_rows >= rows + 2, "roomy")
        self.query_one("#middle").styles.height = rows
        self.show("title", Text(messages.title(board), STRONG))
        self.show(
            "board",
            board_view.drawn(
                board,
                self._scale,
                session.numbering,
                last=controller.last_move,
                cursor=controller.cursor if controller.is_playable else None,
                labels=controller.labels(),
            ),
        )
        self.show("panel", panel.drawn(session, controller.ply, controller.reviews, rows - 1))
        self.show("message", self._message(is_brief=self._scale.width < len("loss 2")))
        self.show("keys", Text("\n").join(keys))

    def _message(self, *, is_brief: bool) -> Text:
        controller = self.controller
        if controller.typed:
            shown = controller.typed[-(self.app.size.width - 6) :]
            entry = Text.assemble(("› ", FAINT), (shown, STRONG), (" ", CHOSEN), "\n")
            return entry + (controller.remark or Text("Enter accepts, and Esc cancels.", FAINT))
        headline, detail = controller.headline(), controller.remark or controller.detail(is_brief)
        fits_a_row = max(headline.cell_len, detail.cell_len) <= self.app.size.width
        return Text("\n" if fits_a_row else " ").join(filter(None, [headline, detail]))

    def _keys(self) -> list[Key]:
        controller = self.controller
        is_watching = len(controller.session.bots) == 2
        if controller.session.game.result:
            onward = Key("Enter", "play on", "enter") if controller.is_looking_back else _UNDO
            return [
                Key("←→", "step", "arrow(0, -1)"),
                Key("↑↓", "mistakes", "arrow(-1, 0)"),
                *([] if is_watching else [onward]),
                Key("^N", "rematch", "do('rematch')"),
                _SAVE,
                *_LEAVE,
            ]
        if is_watching:
            pause = Key("Space", "go on" if controller.is_paused else "pause", "enter")
            return [pause, _VALUES, _SAVE, *_LEAVE]
        redo, resign = Key("^Y", "redo", "do('redo')"), Key("^R", "resign", "do('resign')")
        return [Key("?", "hint", "do('hint')"), _VALUES, _UNDO, redo, resign, _SAVE, *_LEAVE]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Nothing is played on a board that cannot be seen."""
        return self._scale is not None or action == "escape"

    async def on_key(self, event: events.Key) -> None:
        """Bindings run later than this, so in fast typing a letter would overtake an Enter."""
        if event.key in _ACTIONS:
            event.stop()
            await self.run_action(_ACTIONS[event.key])
        elif event.is_printable and event.character and self._scale:
            self._type(event.character)

    def _type(self, char: str) -> None:
        controller = self.controller
        if controller.typed:
            controller.type(controller.typed + char)
        elif char == "?":
            controller.run_command("hint")
        elif char == " ":
            controller.enter()
        elif char.isdigit() and is_3x3(controller.board):
            controller.run_command(char)
        else:
            controller.type(char)

    def on_paste(self, event: events.Paste) -> None:
        self.controller.type(self.controller.typed + " ".join(event.text.split()))

    def _cell_under(self, event: events.MouseEvent) -> int | None:
        x, y = event.screen_offset - self.query_one("#board").region.offset
        return self._scale.cell_at(self.controller.board, x, y) if self._scale else None

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if (cell := self._cell_under(event)) not in (None, self.controller.cursor):
            self.controller.point_at(cell)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if event.button == 1 and (cell := self._cell_under(event)) is not None:
            self.controller.click(cell)

    def action_arrow(self, down: int, right: int) -> None:
        self.controller.arrow(down, right)

    def action_view(self, ply: int | None) -> None:
        self.controller.view(ply)

    def action_do(self, command: str) -> None:
        self.controller.run_command(command)

    async def action_enter(self) -> None:
        word = self.controller.typed.strip().lower()
        if word in ("quit", "q", "exit", "menu"):
            await self.run_action("app.menu" if word == "menu" else "app.quit")
        else:
            self.controller.enter()

    def action_erase(self) -> None:
        self.controller.type(self.controller.typed[:-1])

    async def action_escape(self) -> None:
        if self.controller.typed:
            self.controller.type("")
        else:
            await self.run_action("app.menu")
