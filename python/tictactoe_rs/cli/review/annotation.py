"""A review as the comments and variations of a game's tree, for SGF."""

import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from ..._game.game import Game
from ..._game.moves import Numbering
from ..._game.review import Review, label_of, score_of
from ..._game.tree import Node, Tree
from ..._io import FileKind, InputError
from ..game.verdicts import remarks

# It marks our lines of a comment, so that a second review replaces them.
_PREFIX = "[review] "
_OUR_LINES = re.compile(rf"(?:^|\n){re.escape(_PREFIX)}.*")


def own_comments(tree: Tree) -> list[str]:
    """What the record says of its start and of each move, without any earlier review."""
    return [_OUR_LINES.sub("", node.comment) for node in tree.main_line()]


def annotate(tree: Tree, review: Review, numbering: Numbering) -> None:
    nodes = tree.main_line()
    for ply, step in enumerate(review):
        before, after = nodes[ply : ply + 2]
        label = label_of(step, ply == review.turning_point)
        verdict = f"{score_of(step)} {label}.".strip()
        _comment(after, " ".join([verdict, *remarks(before.board, step, numbering)]))
        if step.better is not None:
            _comment(before.add(step.better), f"Better than move {ply + 1} of the game.")
        _add_line(after, step.refutation, nodes[-1])


def _comment(node: Node, text: str) -> None:
    own = _OUR_LINES.sub("", node.comment)
    node.comment = f"{own}\n{_PREFIX}{text}" if own else _PREFIX + text


def _add_line(node: Node, line: Iterable[int], end_of_game: Node) -> None:
    """A move after the end of an unfinished game would be read as a part of it."""
    for cell in line:
        if node is end_of_game:
            break
        node = node.add(cell)


def replaceable(tree: Tree) -> FileKind:
    """The reviewed file, or a review of the same game that has gained no comment."""

    def is_in(path: Path) -> bool:
        if tree.came_from(path):
            return True
        with suppress(InputError):
            old = Tree(Game.load(path))
            is_review = any(_OUR_LINES.search(node.comment) for node in old.main_line())
            is_same = (old.game.boards, own_comments(old)) == (tree.game.boards, own_comments(tree))
            return is_review and is_same
        return False

    return FileKind("a review of this game", is_in)
