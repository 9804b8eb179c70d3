"""What both screens are made of."""

from collections.abc import Sequence
from typing import ClassVar, NamedTuple

from rich.text import Text
from textual import events
from textual.screen import Screen
from textual.widgets import Static

from .drawing import Drawing
from .palette import FAINT, STRONG, on_click


class Key(NamedTuple):
    label: str
    meaning: str
    action: str = ""


def key_rows(keys: Sequence[Key], width: int) -> list[Text]:
    """The keys as they are shown and clicked, on as many rows as they need."""
    rows = [Text()]
    for label, meaning, action in keys:
        key = Text.assemble((label, STRONG), (f" {meaning}", FAINT))
        key.stylize(on_click(action))
        if rows[-1] and len(rows[-1]) + 2 + len(key) > width:
            rows.append(Text())
        rows[-1].append("  " if rows[-1] else "").append(key)
    return rows


class DrawnScreen(Screen[None]):
    """A screen that is drawn afresh from its state, and that says so if the window is too small."""

    AUTO_FOCUS = ""
    ALLOW_SELECT: ClassVar[bool] = False

    def redraw(self) -> None:
        raise NotImplementedError

    def show(self, part: str, text: Text) -> None:
        widget = self.query_one(f"#{part}", Static)
        if widget.content != text:
            # A new layout is slow, and the message's size is fixed.
            widget.update(text, layout=part != "message")

    def draw(self, part: str, rows: Sequence[Text]) -> None:
        self.query_one(f"#{part}", Drawing).update(rows)

    def has_room(self, columns: int, rows: int) -> bool:
        width, height = self.app.size
        fits = columns <= width and rows <= height
        self.set_class(not fits, "cramped")
        if not fits:
            notice = f"The window is too small: {width}x{height}, and this needs {columns}x{rows}."
            advice = "Enlarge it, or quit with Ctrl+Q and use --plain."
            self.show("cramped", Text.assemble((notice, STRONG), f"\n{advice}"))
        return fits

    def on_resize(self) -> None:
        self.redraw()

    async def on_click(self, event: events.Click) -> None:
        if event.button == 1 and (action := event.style.meta.get("action")):
            await self.run_action(action)
