"""The syntax of SGF, whatever the game: character sets, and trees of nodes with properties."""

import codecs
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from ..._io import quoted, readable
from .record import RecordError

_VALUE = r"\[((?:[^\\\]]|\\.)*+)\]"
_TOKEN = re.compile(rf"(?P<name>[A-Za-z]++)(?P<values>(?:\s*+{_VALUE})++)|\S", re.DOTALL)
GAME_START = re.compile(r"\(\s*+;")
# Only a game's first node has GM, which tells the start of a game from that of a variation.
_START_OR_GM = re.compile(rb"(\(\s*+;)|(?<![A-Z])Ga?Me?\s*+\[\s*+\d++\s*+\]")
_CHARSET = re.compile(rb"(?<![A-Za-z])CA\s*+\[\s*+(?!(?i:utf))([-\w]{1,20})\s*+\]")
# Programs on Windows name the standard, and write Microsoft's extension of it.
_EXTENSIONS = {"gb2312": "gb18030", "shift_jis": "cp932", "euc_kr": "cp949", "big5": "cp950"}
# Python has these among its codecs. Some take quadratic time, and none is a character set.
_NOT_CHARSETS = {"punycode", "idna", "unicode-escape", "raw-unicode-escape", "utf-7"}


class Property(NamedTuple):
    """`written` is the whole property, as the file has it."""

    name: str
    values: list[str]
    line: int
    written: str

    @classmethod
    def of(cls, name: str, value: str) -> "Property":
        return cls(name, [value], 0, f"{name}[{escaped(value)}]")

    def followed_by(self, text: str) -> "Property":
        """What the file has stays as it is, in whatever character set."""
        written = f"{self.written[:-1]}{escaped(text)}]"
        return self._replace(values=[*self.values[:-1], self.values[-1] + text], written=written)

    @property
    def value(self) -> str:
        return self.values[0].strip()

    def __str__(self) -> str:
        return f"line {self.line}: {quoted(f'{self.name}[{self.value}]')}"


@dataclass(eq=False, slots=True)
class Node:
    """The first of `children` is the main line, and the others are variations."""

    properties: list[Property] = field(default_factory=list)
    children: list["Node"] = field(default_factory=list)
    parent: "Node | None" = field(default=None, repr=False)

    def add(self, *properties: Property) -> "Node":
        self.children.append(child := Node(list(properties), parent=self))
        return child

    def main_line(self) -> Iterator["Node"]:
        node = self
        yield node
        while node.children:
            yield (node := node.children[0])

    def written(self) -> str:
        parts: list[str] = []
        waiting: list[Node | str] = [")", self, "("]
        while waiting:
            if isinstance(node := waiting.pop(), str):
                parts.append(node)
                continue
            parts += [";", *(each.written for each in node.properties)]
            for child in reversed(node.children):
                waiting += [")", child, "\n("] if len(node.children) > 1 else [child]
        return "".join(parts)


def sections(data: bytes) -> Iterator[tuple[bytes, str | None]]:
    """The bytes of each game, and its character set if it names one that fits them.

    They cannot be parsed first: in Shift JIS or GBK, half a character may look like `]`. A file
    with a byte order mark is one section.
    """
    if data.startswith((codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        yield data, None
        return
    starts, start = {0, len(data)}, 0
    for match in _START_OR_GM.finditer(data):
        start = match.start() if match[1] else start
        starts |= set() if match[1] else {start}
    for start, end in pairwise(sorted(starts)):
        yield data[start:end], _charset(data[start:end])


def _charset(game: bytes) -> str | None:
    if game.lstrip().startswith(b"(") and (stated := _CHARSET.search(game)):
        with suppress(LookupError, ValueError):
            if (name := codecs.lookup(stated[1].decode()).name) not in _NOT_CHARSETS:
                game.decode(charset := _EXTENSIONS.get(name, name))
                return charset
    return None


def trees(text: str) -> Iterator[tuple[Node, slice]]:
    """Each game's root, and where the game stands in the text. Text between games is skipped."""
    position, line = 0, 1
    while start := GAME_START.search(text, position):
        node = holder = Node()
        forks, is_node_due = [], False
        for token in _TOKEN.finditer(text, start.start()):
            line += text.count("\n", position, token.start())
            position = token.start()
            if token[0] == ";" or (token["name"] and is_node_due):
                node, is_node_due = node.add(), False
            if token["name"]:
                # Before FF[4], names were padded with small letters, as in `AddBlack`.
                name = re.sub("[a-z]", "", token["name"]) or token["name"].upper()
                written = re.findall(_VALUE, token["values"], re.DOTALL)
                values = [_unescaped(value, has_lines=name == "C") for value in written]
                node.properties.append(Property(name, values, line, token[0]))
            elif token[0] == "(":
                forks.append(node)
                is_node_due = True
            elif token[0] == ")":
                node, is_node_due = forks.pop(), True
                if not forks:
                    break
            elif token[0] != ";":
                found = quoted(text[position : position + 20].split()[0])
                raise RecordError(f"line {line}: {found} is not a property, such as B[hh]")
        else:
            raise RecordError(f"line {line}: the game is cut short, with a ( still open")
        yield holder.children[0], slice(start.start(), position + 1)


def _unescaped(value: str, has_lines: bool) -> str:
    """A backslash removes a line break and protects anything else. White space becomes spaces."""
    value = re.sub(r"\r\n|\n\r|\r", "\n", value)
    value = re.sub(r"\\(?:\n|(.))", r"\1", value)
    return readable(re.sub(r"[^\S\n]" if has_lines else r"\s", " ", value, flags=re.ASCII))


def escaped(value: str) -> str:
    return re.sub(r"[\\\]]", r"\\\g<0>", value)
