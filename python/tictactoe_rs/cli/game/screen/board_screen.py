"""What the playing and the analysis screen share: a board, a cursor and a line to type on."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import ClassVar

from rich.text import Text
from textual import events

from ...._game.moves import OFF_BOARD, Numbering, is_3x3
from ...._io import InputError, harmless
from ...._native import Board
from ..saving import Saver
from .background import Background
from .base import DrawnScreen
from .canvas import Scale
from .palette import CHOSEN, FAINT, GOOD, STRONG, WARNING

MESSAGE_ROWS, FEWEST_COLUMNS, GAP = 2, 40, 3
_EDITING = {"enter": "enter", "backspace": "erase", "ctrl+u": "clear", "escape": "escape"}


class BoardController:
    """The state of such a screen. `remark` answers the last thing that was done."""

    def __init__(self, screen: DrawnScreen, board: Board, numbering: Numbering) -> None:
        self.board, self.numbering, self._redraw = board, numbering, screen.redraw
        self.background = Background(screen, self._responding)
        self.cursor = board.cell((board.height // 2, board.width // 2))
        self.typed, self.remark = "", Text()
        self._file_to_replace: str | None = None

    def begin(self) -> None:
        raise NotImplementedError

    def click(self, cell: int) -> None:
        raise NotImplementedError

    def enter(self) -> None:
        raise NotImplementedError

    def run_command(self, command: str) -> None:
        """A typed word or move. A key gives the word that it stands for."""
        raise NotImplementedError

    def _warnings(self) -> list[str]:
        return []

    @contextmanager
    def _responding(self) -> Iterator[None]:
        """Shows what came of one key or one answer from the background, or why it was refused."""
        try:
            yield
        except InputError as error:
            self.remark = Text(str(error), WARNING)
        while warnings := self._warnings():
            self.remark = Text(harmless(warnings.pop()), WARNING)
        self._redraw()

    def warn(self, warning: str) -> None:
        with self._responding():
            self.typed, self.remark = "", Text(warning, WARNING)

    def point_at(self, cell: int) -> None:
        with self._responding():
            self.cursor = cell

    def move_cursor(self, down: int, right: int) -> None:
        (row, column), board = divmod(self.cursor, self.board.width), self.board
        self.typed = ""
        self.point_at(board.cell(((row + down) % board.height, (column + right) % board.width)))

    def type(self, text: str) -> None:
        """The cursor follows a cell as it is typed."""
        with self._responding():
            self.typed, self.remark = harmless(text), Text()
            self._file_to_replace = None
            cell = self.numbering.read(self.typed, self.board)
            self.cursor = self.cursor if cell is None or cell == OFF_BOARD else cell

    def _save(self, saver: Saver, name: str, formats: str) -> None:
        if not (name := name.strip("\"'")):
            self.typed = f"save {saver.suggested_file()}"
            self.remark = Text(f"Enter saves, as {formats}. ^U clears, and Esc cancels.", FAINT)
            return
        # The name stays, to be corrected, unless the save succeeds.
        self.typed = f"save {name}"
        if saver.would_replace(name) and name != self._file_to_replace:
            self._file_to_replace = name
            raise InputError("That file exists. Enter again replaces it, and Esc cancels.")
        self.remark, self.typed = Text(saver.save(name), GOOD), ""


class BoardScreen(DrawnScreen):
    """It passes keys and clicks to its controller. `_scale` is None in a window too small."""

    # Every letter names a column on some board, so no letter is a key by itself.
    ACTIONS: ClassVar[Mapping[str, str]] = {}
    # The typed words that are actions, and not the controller's commands.
    WORDS: ClassVar[Mapping[str, str]] = dict.fromkeys(("quit", "q", "exit"), "app.quit")
    # The words whose text Ctrl+U clears, so that what is typed next is still theirs.
    PROMPTS = ("save ", "comment ")
    controller: BoardController
    _scale: Scale | None = None

    def on_mount(self) -> None:
        self.controller.begin()

    def on_unmount(self) -> None:
        self.controller.background.close()

    def message(self, headline: Text, detail: Text) -> Text:
        """What is being typed, or else these two."""
        typed, remark, width = self.controller.typed, self.controller.remark, self.app.size.width
        if typed:
            entry = Text.assemble(("› ", FAINT), (typed[6 - width :], STRONG), (" ", CHOSEN), "\n")
            return entry + (remark or Text("Enter accepts, and Esc cancels.", FAINT))
        detail = remark or detail
        fits_a_row = max(headline.cell_len, detail.cell_len) <= width
        return Text("\n" if fits_a_row else " ").join(filter(None, [headline, detail]))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Nothing is played on a board that cannot be seen."""
        return self._scale is not None or action == "escape"

    async def on_key(self, event: events.Key) -> None:
        """Bindings run later than this, so in fast typing a letter would overtake an Enter."""
        if action := self.ACTIONS.get(event.key) or _EDITING.get(event.key):
            event.stop()
            await self.run_action(action)
        elif event.is_printable and event.character and self._scale:
            self._type(event.character)

    def _type(self, char: str) -> None:
        controller = self.controller
        if controller.typed:
            controller.type(controller.typed + char)
        elif char == " ":
            controller.enter()
        elif char == "?" or (char.isdigit() and is_3x3(controller.board)):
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

    def action_cursor(self, down: int, right: int) -> None:
        self.controller.move_cursor(down, right)

    def action_do(self, command: str) -> None:
        self.controller.run_command(command)

    async def action_enter(self) -> None:
        word = self.controller.typed.strip().lower()
        if word in self.WORDS:
            self.controller.type("")
            await self.run_action(self.WORDS[word])
        else:
            self.controller.enter()

    def action_erase(self) -> None:
        self.controller.type(self.controller.typed[:-1])

    def action_clear(self) -> None:
        typed = self.controller.typed
        self.controller.type(next((word for word in self.PROMPTS if typed.startswith(word)), ""))

    async def action_escape(self) -> None:
        if self.controller.typed:
            self.controller.type("")
        else:
            await self._go_back()

    async def _go_back(self) -> None:
        await self.run_action("app.menu")
