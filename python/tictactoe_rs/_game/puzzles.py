"""Puzzles: positions in which one move alone wins soonest."""

import random
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any

from .._limits import Stop
from .._native import Board, _checked_count, _missed_wins, _puzzles, _refutation
from .game import Game
from .records.record import Move


@dataclass(frozen=True)
class Puzzle:
    """A `board` that the side to move wins, and a `line` of best play to that win.

    >>> [puzzle] = ttt.puzzles(ttt.Game(moves="a1 a2 b1 b2 c3"), plies=1)
    >>> puzzle.board, puzzle.move, puzzle.line
    (Board('XX./OO./...'), 2, (2,))
    """

    __module__ = "tictactoe_rs"

    board: Board
    line: tuple[int, ...]

    @property
    def move(self) -> int:
        """The answer. It is proven that no other move wins as soon."""
        return self.line[0]

    def refutation(self, move: Move) -> tuple[int, ...]:
        """The cells of the play that answers a wrong try, from the opponent's reply on.

        That reply is proven to leave no win as quick as the puzzle's. It is () for the right move,
        and for one that ends the game. Raises IllegalMoveError.

        >>> [puzzle] = ttt.puzzles(ttt.Game(moves="a1 a2 b1 b2 c3"), plies=1)
        >>> puzzle.refutation("a3")
        (5,)
        """
        after = self.board.play(move)
        is_right = self.board.cell(move) == self.move
        return () if is_right else tuple(_refutation(after, len(self.line)))

    def to_dict(self) -> dict[str, Any]:
        """The fields, as plain JSON types.

        >>> [puzzle] = ttt.puzzles(ttt.Game(moves="a1 a2 b1 b2 c3"), plies=1)
        >>> puzzle.to_dict()
        {'board': 'XX./OO./...', 'move': 2, 'line': [2]}
        """
        return {"board": self.board.notation, "move": self.move, "line": list(self.line)}


def puzzles(
    start: Board | str | Game | Iterable[Game],
    plies: int = 5,
    count: int = 10,
    seed: int | None = None,
    *,
    time_limit: float | None = 60.0,
    stop: Stop | None = None,
) -> tuple[Puzzle, ...]:
    """Up to `count` Puzzles, of which no two are reflections of each other.

    From a board, they are wins in exactly `plies`, found in casual games that begin there. There
    are fewer only if no more turn up. From games, they are the wins in up to `plies` that a player
    missed. Raises SearchTimeout after `time_limit` seconds; each game that is given has that long.

    >>> found = ttt.puzzles(ttt.Board(), plies=3, count=2, seed=1)
    >>> [len(puzzle.line) for puzzle in found]
    [3, 3]
    """
    if isinstance(start, Board | str):
        seed = random.Random().getrandbits(63) if seed is None else seed
        found = _puzzles(Board(start), plies, count, seed, time_limit, stop)
        return tuple(Puzzle(board, tuple(line)) for board, line in found)

    def missed(game: Game) -> list[tuple[Board, list[int]]]:
        if not isinstance(game, Game):
            raise TypeError(f"puzzles come from a board or from games, not {type(game).__name__}")
        return _missed_wins(game.start, game.moves, plies, time_limit, stop)

    distinct: dict[Board, Puzzle] = {}
    for board, line in chain.from_iterable(
        map(missed, [start] if isinstance(start, Game) else start)
    ):
        distinct.setdefault(board.canonical(), Puzzle(board, tuple(line)))
    return tuple(islice(distinct.values(), _checked_count("count", count, 1 << 62)))
