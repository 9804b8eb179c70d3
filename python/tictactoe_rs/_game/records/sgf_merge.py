"""Saving a game into the SGF file that it came from, with nothing of that file lost."""

import json

from . import sgf
from .record import Record, RecordError
from .sgf_syntax import Node, Property, escaped, sections, trees

# The properties that say who played and who won, and what each is called in a comment.
_GAME_INFO = {"PB": "Black", "PW": "White", "RE": "result"}


def merged(data: bytes, number: int, record: Record) -> bytes:
    """The file, with `record` as the main line of its game `number`. Other games keep each byte."""
    parts = []
    for section, charset in sections(data):
        # Bytes in a character set that the file does not name pass through as they are.
        encoding = charset or json.detect_encoding(section)
        text = section.decode(encoding, "surrogateescape")
        for root, place in trees(text):
            if (number := number - 1) == 0:
                _merge(root, record)
                text = text[: place.start] + root.written() + text[place.stop :]
                section = text.encode(encoding, "surrogateescape")
        parts.append(section)
    if number > 0:
        raise RecordError("the game that was loaded is no longer there")
    return b"".join(parts)


def _merge(root: Node, record: Record) -> None:
    """Where the game leaves the old main line, that line becomes a variation."""
    ((new_root, _),) = trees(sgf.write(record))
    _update_game_info(root, new_root, record)
    node = _before_next_move(root)
    for new in list(new_root.main_line())[1:]:
        child = next((each for each in node.children if _move(each) == _move(new)), None)
        child = child or Node(new.properties)
        node.children = [child, *(each for each in node.children if each is not child)]
        node = _before_next_move(child)
    if node.children:
        # An empty node ends the main line, ahead of the moves that were taken back.
        node.children.insert(0, Node())


def _move(node: Node) -> list[tuple[str, str]]:
    return [(each.name, each.value) for each in node.properties if each.name in ("B", "W")]


def _before_next_move(start: Node) -> Node:
    """Passes over nodes with only a comment or set-up stones, and drops any empty last node."""
    for node in start.main_line():
        node.children = [each for each in node.children if each.properties or each.children]
        if not node.children or _move(node.children[0]):
            break
    return node


def _update_game_info(root: Node, new_root: Node, record: Record) -> None:
    """A name or a result that no longer holds moves into the game's comment."""
    old = sgf.transcript(root)
    is_result_kept = old.result == record.result and record.reason in (None, old.reason)
    is_kept = {"PB": old.x == record.x, "PW": old.o == record.o, "RE": is_result_kept}
    changed = [name for name in _GAME_INFO if not is_kept[name]]
    replaced = []
    for node in root.main_line():
        replaced += [each for each in node.properties if each.name in changed and each.value]
        node.properties = [each for each in node.properties if each.name not in changed]
    root.properties += [each for each in new_root.properties if each.name in changed]
    if replaced:
        facts = ", ".join(f"{_GAME_INFO[each.name]} {each.value}" for each in replaced)
        comment = next((each for each in root.properties if each.name == "C"), None)
        opening = f"{comment.written[:-1]}\n" if comment else "C["
        root.properties = [each for each in root.properties if each is not comment]
        root.properties.append(Property("C", [""], 0, f"{opening}Before: {escaped(facts)}.]"))
