"""The syntax of SGF, whatever the game: trees of nodes, which hold properties."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..._io import quoted
from .record import RecordError

_VALUE = r"\[((?:[^\\\]]|\\.)*+)\]"
_TOKEN = re.compile(rf"(?P<name>[A-Za-z]++)(?P<values>(?:\s*+{_VALUE})++)|\S", re.DOTALL)
GAME_START = re.compile(r"\(\s*+;")


class Property(NamedTuple):
    name: str
    values: list[str]
    line: int

    @property
    def value(self) -> str:
        return self.values[0].strip()

    def __str__(self) -> str:
        return f"line {self.line}: {quoted(f'{self.name}[{self.value}]')}"


def main_lines(text: str) -> Iterator[list[Property]]:
    """For each game, its properties along the first variation. Text between games is skipped."""
    position, line = 0, 1
    while start := GAME_START.search(text, position):
        properties, depth, on_main_line = [], 0, True
        for token in _TOKEN.finditer(text, start.start()):
            line += text.count("\n", position, token.start())
            position = token.start()
            if token["name"]:
                if on_main_line:
                    # Before FF[4], names were padded with small letters, as in `AddBlack`.
                    name = re.sub("[a-z]", "", token["name"]) or token["name"].upper()
                    values = re.findall(_VALUE, token["values"], re.DOTALL)
                    properties.append(Property(name, list(map(_unescaped, values)), line))
            elif token[0] == "(":
                depth += 1
            elif token[0] == ")":
                depth, on_main_line = depth - 1, False
                if depth == 0:
                    break
            elif token[0] != ";":
                found = quoted(text[position : position + 20].split()[0])
                raise RecordError(f"line {line}: {found} is not a property, such as B[hh]")
        else:
            raise RecordError(f"line {line}: the game is cut short, with a ( still open")
        yield properties


def _unescaped(value: str) -> str:
    """A backslash removes a line break and protects anything else. White space becomes spaces."""
    value = re.sub(r"\r\n|\n\r|\r", "\n", value)
    value = re.sub(r"\\(?:\n|(.))", r"\1", value)
    return re.sub(r"\s", " ", value, flags=re.ASCII)


def escaped(value: str) -> str:
    return re.sub(r"[\\\]]", r"\\\g<0>", value)
