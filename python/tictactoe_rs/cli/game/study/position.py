"""Where the analysis screen is, in a game and its variations."""

from collections.abc import Iterable

from ...._game.tree import Node, Tree
from ...._io import InputError


class Position:
    """`line` runs from the root, through the node shown, to an end. `ply` is that node's index.

    `game` is the main line. A move that is tried after its end is a variation too.
    """

    def __init__(self, tree: Tree) -> None:
        self.tree, self.game = tree, tree.main_line()
        self.line, self.ply = list(self.game), len(self.game) - 1
        # Someone who starts with no moves is entering a game.
        self._is_entering = len(self.game) == 1
        self.is_changed = False

    @property
    def node(self) -> Node:
        return self.line[self.ply]

    @property
    def moves(self) -> list[int]:
        """Those of the whole line."""
        return [node.move for node in self.line if node.move is not None]

    @property
    def shared(self) -> int:
        """How many of the line's moves are the game's."""
        return sum(a is b for a, b in zip(self.line, self.game, strict=False)) - 1

    @property
    def is_in_game(self) -> bool:
        return self.ply <= self.shared

    def go_to(self, ply: int) -> None:
        self.ply = min(max(ply, 0), len(self.line) - 1)

    def go_to_game(self, ply: int | None = None) -> None:
        """By default, to where the variation left it."""
        ply = min(self.ply, self.shared) if ply is None else ply
        self.line = list(self.game)
        self.go_to(ply)

    def play(self, moves: Iterable[int]) -> None:
        """Follows these moves, and adds those that the tree lacks."""
        for move in moves:
            self.is_changed |= all(child.move != move for child in self.node.children)
            child = self.node.add(move)
            if not self._is_entering:
                self.game[-1].end_line()
            self.game = self.tree.main_line()
            self._follow(self.ply + 1, child)

    def switch(self, by: int) -> None:
        """To another move that was tried in place of this one, or else of the next."""
        for ply in (self.ply, self.ply + 1):
            others = self.line[ply - 1].children if 0 < ply < len(self.line) else []
            if len(others) > 1:
                return self._follow(ply, others[(others.index(self.line[ply]) + by) % len(others)])
        raise InputError("No other move was tried here. Play one to start a variation.")

    def _follow(self, ply: int, node: Node) -> None:
        if self.line[ply : ply + 1] != [node]:
            self.line = [*self.line[:ply], *node.line()]
        self.ply = ply

    @property
    def can_remove(self) -> bool:
        return self.ply > 0 and (self._is_entering or not self.is_in_game)

    def remove(self) -> None:
        """Removes the move shown, and all that follows it."""
        if not self.can_remove:
            raise InputError("Only a move of a variation can be deleted.")
        self.node.remove()
        self.ply -= 1
        self.line[self.ply :] = self.node.line()
        self.game, self.is_changed = self.tree.main_line(), True

    def promote(self) -> None:
        """Makes this line the game."""
        self.line[-1].make_main()
        self.game, self.is_changed = self.tree.main_line(), True
