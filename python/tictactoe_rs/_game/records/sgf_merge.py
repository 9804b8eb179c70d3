"""Changing one game of an SGF file, with nothing else of that file lost."""

import json
from contextlib import suppress

from . import sgf
from .record import FOULS, Record, RecordError, ends_in_foul
from .sgf_syntax import Property, sections, trees
from .variations import Node

# The properties that say who played, who won and by what rule, and their names in a comment.
_GAME_INFO = {"PB": "Black", "PW": "White", "RE": "result", "RU": "rules"}


class SgfGame:
    """The game `number` of a file, with `record` as its main line. Other games keep each byte."""

    def __init__(self, data: bytes, number: int, record: Record) -> None:
        self.number = number
        self._find(data)
        self.root = node = Node(self._top, record.start)
        for cell in record.moves:
            node = node.add(cell)
        node.make_main()
        # The file's foul stays in the main line, though no position follows it.
        if record.reason not in FOULS:
            node.end_line()

    def _find(self, data: bytes) -> None:
        offset = seen = 0
        for section, charset in sections(data):
            # Bytes in a character set that the file does not name pass through as they are.
            self._encoding = charset or json.detect_encoding(section)
            is_wide = self._encoding.startswith(("utf-16", "utf-32"))
            text = section.decode(self._encoding, "replace" if is_wide else "surrogateescape")
            for top, place in trees(text):
                if (seen := seen + 1) == self.number:
                    self._top = top
                    self._text_around = text[: place.start], text[place.stop :]
                    self._bytes_around = data[:offset], data[offset + len(section) :]
                    self._was_ascii = section.isascii()
                    return
            offset += len(section)
        raise RecordError("the game that was loaded is no longer there")

    def encoded(self, record: Record) -> bytes:
        """The whole file. `record` gives the names and the result."""
        self._update_game_info(record)
        if self._was_ascii and not self._top.written().isascii():
            self._use_utf8()
        try:
            section = self._section()
        except UnicodeEncodeError:
            self._use_utf8()
            section = self._section()
        return section.join(self._bytes_around)

    def _section(self) -> bytes:
        return self._top.written().join(self._text_around).encode(self._encoding, "surrogateescape")

    def _use_utf8(self) -> None:
        self._encoding = "utf-8"
        others = [each for each in self._top.properties if each.name != "CA"]
        self._top.properties = [Property.of("CA", "UTF-8"), *others]

    def _gives_rule_of(self, record: Record) -> bool:
        """Whether `record` would load from here under its rule, when none is given."""
        with suppress(RecordError):
            stated = sgf.transcript(self._top, None)
            may_be_foul = stated.is_rule_assumed and record.result == "O"
            is_doubted = may_be_foul and ends_in_foul(record.start, record.moves)
            return stated.start.rule == record.start.rule and not is_doubted
        return False

    def _update_game_info(self, record: Record) -> None:
        """A name or a result that no longer holds moves into the game's comment."""
        old = sgf.transcript(self._top, record.start.rule)
        is_kept = {
            "PB": old.x == record.x,
            "PW": old.o == record.o,
            "RE": old.result == record.result and record.reason in (None, old.reason, *FOULS),
            "RU": self._gives_rule_of(record),
            "PL": old.start.turn == record.start.turn,
            "PRESET": old.opening == record.opening,
        }
        changed = [name for name in is_kept if not is_kept[name]]
        replaced = []
        for node in self._top.main_line():
            replaced += [each for each in node.properties if each.name in changed and each.value]
            node.properties = [each for each in node.properties if each.name not in changed]
        ((new, _),) = trees(sgf.write(record))
        self._top.properties += [each for each in new.properties if each.name in changed]
        facts = [
            f"{_GAME_INFO[each.name]} {each.value}" for each in replaced if each.name in _GAME_INFO
        ]
        if facts:
            self.root.comment = f"{self.root.comment}\nBefore: {', '.join(facts)}.".lstrip()
