"""The start screen: go on with the unfinished game, or choose a new one."""

from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.widgets import Static

from ...._game.game import Game
from ...._game.moves import Numbering
from .. import preferences, unfinished
from ..session import Session
from ..setup import SIZES, Row, Setup
from . import messages
from .base import DrawnScreen, Key, key_rows
from .canvas import big_mark
from .palette import CHOSEN, FAINT, GOOD, SIDES, STRONG, on_click
from .play import PlayScreen

_WIDTH, _LABEL_WIDTH = 68, 12
_CONTINUE = "Continue"
# These follow the game above them with no gap.
_OF_THE_GAME = (*SIZES, "Rule", "Opening")


class StartScreen(DrawnScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        ("up,shift+tab", "move(-1)"),
        ("down,tab", "move(1)"),
        ("left", "step(-1)"),
        ("right", "step(1)"),
        ("enter,space", "start"),
        ("q", "app.quit"),
    ]

    def __init__(self, numbering: Numbering) -> None:
        super().__init__()
        self._setup = Setup(numbering)
        self._kept: Game | None = None
        self._label = "Game"
        # A game that was left for this screen keeps its score, its bots and its options.
        self.left_session: Session | None = None

    def compose(self) -> ComposeResult:
        yield from (Static(id=part) for part in ("logo", "form", "keys", "cramped"))

    def on_screen_resume(self) -> None:
        self._kept = unfinished.recall()
        self._label = _CONTINUE if self._kept else "Game"
        self.redraw()

    def redraw(self) -> None:
        width, height = self.app.size
        enter = "continue" if self._label == _CONTINUE else "play"
        keys = [
            Key("↑↓", "choose"),
            Key("←→", "change"),
            Key("Enter", enter, "start"),
            Key("^Q", "quit", "app.quit"),
        ]
        logo, lines = _logo(), self._form()
        self.has_room(_WIDTH, len(lines) + 1)
        spare = height - len(lines) - 1
        self.query_one("#logo").display = spare > len(logo) + 1 and not self.has_class("cramped")
        self.show("logo", Text("\n").join(logo))
        self.show("form", Text("\n").join(lines))
        self.show("keys", Text("\n").join(key_rows(keys, width)))

    def _form(self) -> list[Text]:
        rows, lines = self._setup.rows(), []
        if self._kept:
            line = self._labelled(_CONTINUE, Text(f" {messages.summary(self._kept)}", GOOD))
            line.stylize(on_click(f"start({_CONTINUE!r})"))
            lines += [line, Text()]
        for row in rows.values():
            lines += [Text()] if lines[-1:] != [Text()] and row.label not in _OF_THE_GAME else []
            lines.append(self._labelled(row.label, self._values(row)))
        remarks = rows[self._label].remarks if self._label in rows else None
        remark = remarks[self._setup.chosen[self._label]] if remarks else ""
        play = Text.assemble((" Play ", GOOD + CHOSEN + on_click("start('Game')")))
        return [*lines, Text(), Text.assemble("  ", play, " " * 7, (remark, FAINT))]

    def _labelled(self, label: str, values: Text) -> Text:
        pointer, style = ("›", STRONG) if label == self._label else (" ", FAINT)
        return Text.assemble((f"{pointer} {label:<{_LABEL_WIDTH}}", style), values)

    def _values(self, row: Row) -> Text:
        chosen = self._setup.chosen[row.label]
        if row.label in SIZES:
            return Text.assemble(
                (" ‹ ", on_click(f"step(-1, {row.label!r})")),
                (f"{chosen:>2}", STRONG),
                (" › ", on_click(f"step(1, {row.label!r})")),
            )
        chips = Text()
        for value in row.values:
            click = on_click(f"choose({row.label!r}, {value!r})")
            chips.append(f" {value} ", click + CHOSEN if value == chosen else click)
        return chips

    def action_move(self, by: int) -> None:
        labels = [_CONTINUE] * bool(self._kept) + list(self._setup.rows())
        self._label = labels[(labels.index(self._label) + by) % len(labels)]
        self.redraw()

    def action_step(self, by: int, label: str | None = None) -> None:
        self._label = label or self._label
        if row := self._setup.rows().get(self._label):
            self._setup.step(row, by)
        self.redraw()

    def action_choose(self, label: str, value: str) -> None:
        self._label = label
        self._setup.choose(label, value)
        self.redraw()

    def action_start(self, label: str | None = None) -> None:
        """Continues or begins a game, as the line that is clicked or chosen says."""
        numbering = self._setup.numbering
        preferences.remember({"Look": self._setup.chosen["Look"]})
        if not (self._kept and (label or self._label) == _CONTINUE):
            session = self._setup.session()
        elif self.left_session and self.left_session.game == self._kept:
            session = self.left_session
            session.numbering = session.numbering._replace(club=numbering.club)
        else:
            session = Session.resumed(self._kept, numbering)
        self.app.push_screen(PlayScreen(session))


def _logo() -> list[Text]:
    marks = [[Text(line, SIDES[side]) for line in big_mark(side, 3)] for side in "XOX"]
    beside = [Text("t i c t a c t o e", STRONG), Text(), Text("from 3x3 to five in a row", FAINT)]
    return [
        Text("  ").join([Text(), *parts, Text(" ") + words_beside])
        for *parts, words_beside in zip(*marks, beside, strict=True)
    ]
