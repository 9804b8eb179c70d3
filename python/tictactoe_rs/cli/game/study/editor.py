"""Setting up a position: any marks, in any order."""

from collections.abc import Callable
from contextlib import suppress

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widgets import Static

from ...._game.moves import Numbering
from ...._game.sides import Side, other
from ...._io import InputError
from ...._native import Board, BoardError
from .. import wording
from ..screen import board_view
from ..screen.base import DrawnScreen, Key, key_rows
from ..screen.board_screen import FEWEST_COLUMNS, MESSAGE_ROWS, BoardController, BoardScreen
from ..screen.drawing import Drawing
from ..screen.palette import FAINT, WARNING, marked

_NEXT_MARK: dict[Side | None, Side | None] = {None: "X", "X": "O", "O": None}
_HELP = "A click, Enter or a typed cell changes it: X, then O, then free."
_KEYS = [
    Key("^E", "done", "do('done')"),
    Key("Tab", "side to move", "do('turn')"),
    Key("Del", "clear", "do('clear')"),
    Key("Esc", "cancel", "escape"),
]
_ACTIONS = {
    "up": "cursor(-1, 0)",
    "down": "cursor(1, 0)",
    "left": "cursor(0, -1)",
    "right": "cursor(0, 1)",
    "ctrl+e": "do('done')",
    "tab": "do('turn')",
    "delete": "do('clear')",
}


class Editor(BoardController):
    """`board` stays empty, since on the way the `marks` need be no position."""

    def __init__(
        self,
        screen: DrawnScreen,
        start: Board,
        numbering: Numbering,
        done: Callable[[Board], object],
    ) -> None:
        empty = Board.empty(start.width, start.height, k=start.k, rule=start.rule)
        super().__init__(screen, empty, numbering)
        self.marks, self._turn, self._done = start.to_list(), start.turn, done

    def position(self) -> Board:
        """Raises InputError, naming the cause, if no game could reach the marks."""
        board = self.board
        rows = [self.marks[cell : cell + board.width] for cell in range(0, len(board), board.width)]
        with suppress(BoardError):
            return Board(rows, turn=self._turn, k=board.k, rule=board.rule)
        try:
            return Board(rows, k=board.k, rule=board.rule)
        except BoardError as error:
            raise InputError(f"Not a position yet: {error}.") from None

    def begin(self) -> None:
        self.point_at(self.cursor)

    def click(self, cell: int) -> None:
        self.typed, self.remark, self.marks[cell] = "", Text(), _NEXT_MARK[self.marks[cell]]
        self.point_at(cell)

    def enter(self) -> None:
        return self.run_command(self.typed) if self.typed else self.click(self.cursor)

    def run_command(self, command: str) -> None:
        with self._responding():
            self.typed, self.remark = "", Text()
            match command.strip().lower():
                case "done":
                    self._done(self.position())
                case "turn":
                    self._turn = other(self.position().turn)
                    if self.position().turn != self._turn:
                        raise InputError("With these marks, only one side can be to move.")
                case "clear":
                    self.marks, self._turn = self.board.to_list(), "X"
                case "help" | "?":
                    self.remark = Text(_HELP)
                case _:
                    self.click(wording.read_cell(command, self.board, self.numbering))


class EditorScreen(BoardScreen):
    ACTIONS = _ACTIONS
    controller: Editor

    def __init__(self, start: Board, numbering: Numbering, done: Callable[[Board], object]) -> None:
        super().__init__()
        self.controller = Editor(self, start, numbering, done)

    def compose(self) -> ComposeResult:
        yield Horizontal(Drawing(id="board"), id="middle")
        yield from (Static(id=part) for part in ("message", "keys", "cramped"))

    def redraw(self) -> None:
        editor, (width, height) = self.controller, self.app.size
        keys = key_rows(_KEYS, width)
        board, below = editor.board, MESSAGE_ROWS + len(keys)
        columns, rows = board_view.SMALLEST.size(board)
        fits = self.has_room(max(columns, FEWEST_COLUMNS), rows + below)
        self._scale = board_view.largest_scale(board, width, height - below) if fits else None
        if not self._scale:
            return
        self.query_one("#middle").styles.height = self._scale.size(board)[1]
        drawing = board_view.drawn(
            board,
            self._scale,
            editor.numbering,
            last=None,
            cursor=editor.cursor,
            labels={},
            marks=editor.marks,
        )
        try:
            position = editor.position()
            state = marked("The game is over." if position.is_over else f"{position.turn} to move.")
        except InputError as error:
            state = Text(str(error), WARNING)
        self.draw("board", drawing)
        self.show("message", self.message(state, Text(_HELP, FAINT)))
        self.show("keys", Text("\n").join(keys))

    async def _go_back(self) -> None:
        self.app.pop_screen()
