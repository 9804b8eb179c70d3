"""Splitting a list of moves, in any of the ways that people write one."""

import re
from typing import Any

from .records import is_blank

_BARE_PAIRS = re.compile(r"\d+([,-])\d+(?:(?:(?!\1)[\s;,|/>])+\d+\1\d+)+")
_TOKEN = re.compile(
    r"[(\[]\s*-?\d+[\s,]+-?\d+\s*[)\]]|[a-z]\d+|(?<![\d)])-\d+|\d+(?:\.0+\b)?|[^\W\d]+|\?"
)
_PADDING = {"?", "-", "--", "---", "_", "-1", "-1.0"}
_RESULTS = {"win", "wins", "won", "loss", "lose", "draw", "tie", "x", "o"}


def split_moves(moves: Any, size: tuple[int, int] | None) -> list[Any]:
    """The moves of a game, given as text, as a list or in columns, without what pads its end."""
    if isinstance(moves, list | tuple):
        items = list(moves)
    else:
        items = [] if is_blank(moves) else _tokens(str(moves).strip().lower(), size)
    while items and (is_blank(items[-1]) or str(items[-1]).strip().lower() in _PADDING | _RESULTS):
        items.pop()
    return items


def _tokens(text: str, size: tuple[int, int] | None) -> list[str]:
    width, height = size or (3, 3)
    if text.isdigit() and width * height == 9:
        return list(text)
    if re.fullmatch(r"\[.*\]|\([^()]*\)", text, re.DOTALL) and not re.match(
        r"\[[^\[]*\]\W*\[", text
    ):
        text = text[1:-1].strip()
    # Move numbers, and the side before a move. On a wide board, `o4` is a cell.
    side = r"\b[xo]\s?[:=@]\s?|\b[xo]\s?(?=[(\[])|\b[xo] " + (
        r"|\b[xo](?=\d)" if width < 15 else ""
    )
    text = re.sub(rf"\b\d+\.\s|->|{side}", " ", text).strip()
    if _BARE_PAIRS.fullmatch(text):
        return re.findall(r"\d+[,-]\d+", text)
    return _TOKEN.findall(text)
