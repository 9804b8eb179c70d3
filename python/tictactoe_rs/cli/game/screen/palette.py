"""Styles. The terminal keeps its own background, so each colour is a mid-tone that suits any."""

from functools import lru_cache

from rich.style import Style
from rich.text import Text

SIDES = {"X": Style(color="#e5484d", bold=True), "O": Style(color="#1e88d8", bold=True)}
THIN = {side: Style(color=style.color) for side, style in SIDES.items()}
FAINT = Style(color="#808080")
STRONG = Style(bold=True)
GOOD = Style(color="#259b4e", bold=True)
WARNING = Style(color="#b87a00", bold=True)
BAD = Style(color="#c94fc9", bold=True)
CHOSEN = Style(reverse=True, bold=True)


def mark(side: str) -> Text:
    return Text(side, SIDES[side])


def heading(name: str, width: int) -> Text:
    return Text(f"{name} ".ljust(width, "─"), FAINT)


def marked(sentence: str) -> Text:
    """The sentence, with each side's mark in its colour."""
    text = Text(sentence)
    text.highlight_regex(r"\b[XO]\b", SIDES.get)
    return text


@lru_cache(1024)
def on_click(action: str) -> Style:
    """Makes text run a Textual action when it is clicked."""
    return Style(meta={"action": action})
