"""A widget for text of many styles that changes a little at each key."""

from collections.abc import Sequence

from rich.segment import Segment
from rich.style import Style
from rich.text import Span, Text
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

PLAIN = Style()


class Drawing(Widget):
    """It paints only the rows that changed. A Static would restyle and lay out them all."""

    _rows: Sequence[Text] = ()

    def update(self, rows: Sequence[Text]) -> None:
        before, self._rows = self._rows, rows
        width = max((row.cell_len for row in rows), default=0)
        # Textual lays the screen out again only if these differ.
        self.styles.width, self.styles.height = width, len(rows)
        for y, row in enumerate(rows):
            if y >= len(before) or row != before[y] or row.style != before[y].style:
                self.refresh(Region(0, y, width, 1))

    def render_line(self, y: int) -> Strip:
        row = self._rows[y] if y < len(self._rows) else Text()
        console = self.app.console
        base = console.get_style(row.style or PLAIN)
        segments = (Segment(text, style or base) for text, style, _ in row.render(console))
        return Strip(segments).adjust_cell_length(self.size.width, PLAIN)


def row_of(chars: Sequence[tuple[str, Style]]) -> Text:
    """Characters, each with its style. This is several times quicker than appending them."""
    spans, start = [], 0
    for end, (_, style) in enumerate(chars, 1):
        if end == len(chars) or chars[end][1] is not style:
            spans.append(Span(start, end, style))
            start = end
    return Text("".join([char for char, _ in chars]), spans=spans)
