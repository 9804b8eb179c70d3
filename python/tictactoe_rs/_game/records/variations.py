"""The positions in an SGF game's tree.

They are a view of the file's own nodes, so an edit keeps whatever is not shown: marks, other
properties, and variations that pass, set up stones or break the rules.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import takewhile

from ..._native import Board, IllegalMoveError
from . import sgf
from .record import Move, RecordError
from .sgf_syntax import Node as SgfNode
from .sgf_syntax import Property


class Node:
    """A position, with the move that led to it. The root has no move and no parent."""

    def __init__(
        self, node: SgfNode, board: Board, move: int | None = None, parent: "Node | None" = None
    ) -> None:
        self.board, self.move, self.parent = board, move, parent
        self._node = node
        self._known: dict[SgfNode, Node | None] = {}
        _split(node, moves_kept=int(parent is not None))

    @property
    def children(self) -> list["Node"]:
        """The moves tried here, the main one first."""
        # A variation that leaves before the last set-up stones has another start.
        start = next((each for each in reversed(self._own()) if _sets_up(each)), self._node)
        found, waiting = [], start.children[::-1]
        while waiting:
            if _moves(node := waiting.pop()):
                found.append(self._child(node))
            elif not _sets_up(node):
                waiting += node.children[::-1]
        return [child for child in found if child]

    @property
    def comment(self) -> str:
        """The text at this position, or "". It can be set."""
        return "\n".join(each.values[0] for _, each in self._comments()).strip()

    @comment.setter
    def comment(self, text: str) -> None:
        old, comments = self.comment, self._comments()
        if old and text.startswith(old):
            node, last = comments[-1]
            node.properties[node.properties.index(last)] = last.followed_by(text[len(old) :])
            return
        for node, each in comments:
            node.properties.remove(each)
        if text:
            self._node.properties.append(Property.of("C", text))

    def add(self, move: Move) -> "Node":
        """The child for this move, which is made if it is new. Raises IllegalMoveError."""
        self.board.play(move)
        cell = self.board.cell(move)
        if not any(child.move == cell for child in self.children):
            last = self._own()[-1]
            if all(map(_is_empty, last.children)):
                last.children.clear()
            last.add(sgf.move_property(self.board, cell))
        return next(child for child in self.children if child.move == cell)

    def remove(self) -> None:
        """Deletes this move and all that follows it."""
        if not (self.parent and self._node.parent):
            raise ValueError("the start cannot be removed")
        self._node.parent.children.remove(self._node)

    def make_main(self) -> None:
        """Makes the main line pass through this position."""
        node = self._node
        while parent := node.parent:
            others = (each for each in parent.children if each is not node and not _is_empty(each))
            parent.children = [node, *others]
            node = parent

    def end_line(self) -> None:
        """Ends the line here, with an empty node. The moves that followed become a variation."""
        last = self._own()[-1]
        if last.children and not _is_empty(last.children[0]):
            last.children.insert(0, SgfNode(parent=last))

    def line(self) -> Iterator["Node"]:
        """This position, and the main line from it."""
        node: Node | None = self
        while node:
            yield node
            following = node._own()[-1].children
            node = node._child(following[0]) if following and _moves(following[0]) else None

    def _own(self) -> list[SgfNode]:
        """The node of the move, and those after it with no move, such as a comment's."""

        def is_own(node: SgfNode) -> bool:
            is_other = _moves(node) or _is_empty(node) or (self.parent and _sets_up(node))
            return node is self._node or not is_other

        return list(takewhile(is_own, self._node.main_line()))

    def _comments(self) -> list[tuple[SgfNode, Property]]:
        return [
            (node, each) for node in self._own() for each in node.properties if each.name == "C"
        ]

    def _child(self, node: SgfNode) -> "Node | None":
        if node not in self._known:
            self._known[node] = None
            if not (self.parent and _sets_up(node)):
                with suppress(RecordError, IllegalMoveError):
                    cell = self.board.cell(next(sgf.moves(node.properties, self.board))[1])
                    self._known[node] = Node(node, self.board.play(cell), cell, self)
        return self._known[node]


def _moves(node: SgfNode) -> list[Property]:
    return [each for each in node.properties if sgf.is_move(each)]


def _sets_up(node: SgfNode) -> bool:
    return any(each.name in sgf.SET_UP for each in node.properties)


def _is_empty(node: SgfNode) -> bool:
    return not (node.properties or node.children)


def _split(node: SgfNode, moves_kept: int) -> None:
    """Some programs put a move in the root, or several in one node. Those get a node below it."""
    if extra := _moves(node)[moves_kept:]:
        places = [place for place, each in enumerate(node.properties) if sgf.is_move(each)]
        moved = set(places[moves_kept:])
        node.properties = [each for place, each in enumerate(node.properties) if place not in moved]
        node.children = [below := SgfNode(extra, node.children, node)]
        for child in below.children:
            child.parent = below
