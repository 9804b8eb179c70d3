"""The ways in which a sentence names a cell: `5`, `b2`, `row 2, column 2`, `centre`."""

import re
from collections.abc import Iterator
from string import digits
from typing import NamedTuple

from .._game.moves import OFF_BOARD, Numbering, cell_at
from .._native import Board

NUMBER_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_ORDINALS = ("first", "second", "third", "fourth", "fifth")
_MIDDLE = "middle|cent(?:er|re|ral)|mid"
_HIGH, _WIDE = f"top|upper|bottom|lower|{_MIDDLE}", f"left|right|{_MIDDLE}"
_NTH = "|".join(_ORDINALS) + r"|\d\d?(?:st|nd|rd|th)|last"
_IS = r"""["']?[\s:=#_]{0,4}["']?"""
_AND = r"""["']?[\s,;/]{0,12}(?:and[ ]|(?:in|of|on)[ ]the[ ])?["']?"""
# Not one that counts something, as in "3 moves".
_COUNTED = "cells|squares|empty|marks|ply|plies|times|(?:move|way|option|turn|step)s?"
_NUMBER = rf"-?\d{{1,4}}(?:\.0+)?(?![\w%]|\.\d|\ (?:more\ )?(?:{_COUNTED})\b)"


def _line(word: str, places: str, name: str) -> str:
    """A row or a column, as `row 2`, `second row` or `middle row`."""
    return rf"(?:{word}{_IS}(?P<{name}>-?\d{{1,4}})|(?P<{name}_word>{_NTH}|{places})[ -]{word})"


_ROW, _COLUMN = "row", "col(?:umn)?"
# Every way to name a cell. At one place in the text, the first that fits is taken.
CELL = re.compile(
    rf"""(?<![\w.])(?:
      (?P<skip>\d+\ ?[x×]\ ?\d+|\d[ -]in[ -]a[ -]row|(?:player|step|turn|option|wins?\ in)\ \d+
        |(?<![^\n])\d+[.)](?=\ +\w))
    | {_line(_ROW, _HIGH, "row1")}{_AND}{_line(_COLUMN, _WIDE, "column1")}
    | {_line(_COLUMN, _WIDE, "column2")}{_AND}{_line(_ROW, _HIGH, "row2")}
    | r(?P<row3>\d\d?)[ ,]{{0,2}}c(?P<column3>\d\d?)
    | [(\[]\ ?(?P<row4>-?\d{{1,4}})\ ?,\s{{0,12}}(?P<column4>-?\d{{1,4}})\ ?[)\]]
    | (?<!\d,)(?<!\d,\ )(?P<row5>\d\d?),\ ?(?P<column5>\d\d?)(?!\.\d|,\ ?\d)
    | (?P<row6_word>{_HIGH})(?:\ row,?)?[ _-]?(?P<column6_word>{_WIDE})
    | (?P<column8_word>{_WIDE})(?:\ (?:cell|square|end))?\ (?:of|in)\ the
        \ (?P<row8_word>{_HIGH})\ row
    | (?P<column7_word>{_WIDE})[ _-](?P<row7_word>{_HIGH})
    | (?P<line>(?:row|{_COLUMN}){_IS}\d+|(?:{_NTH}|{_HIGH}|{_WIDE})[ -](?:row|{_COLUMN})
        |(?:{_MIDDLE})\ (?:of|edge|side)(?!\ the\ (?:board|grid)))
    | (?P<centre>{_MIDDLE})
    | (?P<letter>[a-z])(?P<lettered_row>\d\d?)
    | (?P<number>{_NUMBER})
    )(?:(?<!\w)|(?!\w))""",
    re.VERBOSE,
)
_SPELT = re.compile(
    rf"\b(cell|square|position) ({'|'.join(NUMBER_WORDS)})(?= *(?:$|[.,!\n]|to\b|because\b))"
)
_DRAWN_CELL = r"(?:\*\*[xo]\*\*|[xo._·-]|\d{1,3})"
_DRAWN_ROW = rf"{_DRAWN_CELL}(?:[ |]++{_DRAWN_CELL}){{2,}}+"
_RULE = r"[-+|: ─┼]{3,}+"
_DRAWING = re.compile(rf"(?:^[ |]*+(?:{_DRAWN_ROW}|{_RULE})[ |\r]*+(?:\n|\Z)){{3,}}", re.MULTILINE)


def in_digits(text: str) -> str:
    """With `square 5` for `square five`."""
    return _SPELT.sub(lambda match: f"{match[1]} {NUMBER_WORDS.index(match[2])}", text)


def without_drawings(text: str) -> str:
    """The numbers in a drawn board are of the cells that were not played."""
    return _DRAWING.sub("\n", text).strip()


class Mention(NamedTuple):
    """`cell` is None for what is no cell, but may be part of another answer, such as `row 2`."""

    cell: int | None
    start: int
    end: int


class CellFinder(NamedTuple):
    """Finds the cells that a text in lower case names, on one size of board."""

    board: Board
    numbering: Numbering

    def mentions(self, text: str) -> Iterator[Mention]:
        for match in CELL.finditer(text):
            if not match["skip"]:
                yield Mention(self.named(match), *match.span())

    def named(self, match: re.Match[str]) -> int | None:
        board, width, height = self.board, self.board.width, self.board.height
        groups = match.groupdict().items()
        parts = {key.removesuffix("_word").rstrip(digits): part for key, part in groups if part}
        if "number" in parts:
            return self.numbering.read(match[0], board)
        if "letter" in parts:
            # In a sentence, `x5` is more likely X's move than a cell far off the board.
            cell = self.numbering.read(match[0], board)
            return None if cell == OFF_BOARD and parts["letter"] > "d" else cell
        if "centre" in parts:
            parts = {"row": "middle", "column": "middle"}
        if "row" not in parts:
            return None
        row, column = self._index(parts["row"], height), self._index(parts["column"], width)
        if match["row5"] and (int(match["row5"]) > height or int(match["column5"]) > width):
            return None
        return None if row is None or column is None else cell_at(row, column, width, height)

    def _index(self, word: str, length: int) -> int | None:
        if word.lstrip("-").isdigit():
            return int(word) - self.numbering.first_cell
        if word[0].isdigit():
            return int(word[:-2]) - 1
        if word in _ORDINALS:
            return _ORDINALS.index(word)
        if re.fullmatch(_MIDDLE, word):
            return length // 2 if length % 2 else None
        return 0 if word in ("top", "upper", "left") else length - 1
