"""Boards and random games for the tests that go through every rule."""

from helpers import played, rows
from tictactoe_rs import Board, reference

RULES = ["freestyle", "standard", "renju", "caro", "caro-long", "misere"]
# X is to move, and h8, which is cell 112, would be a double three.
DOUBLE_THREE = played(Board.empty(15, rule="renju"), "f8 a1 g8 c1 h6 e1 h7 o15")


def small(rule):
    """An empty board on which random games often show what is special in `rule`."""
    return Board.empty(7, k=5, rule=rule) if rule == "renju" else Board.empty(5, k=3, rule=rule)


def by_reference(function, board):
    return getattr(reference, function)(rows(board), turn=board.turn, k=board.k, rule=board.rule)


def long_game(start, rng):
    """The positions of a random game that mostly puts off its end, so that runs grow long."""
    boards = [start]
    while not (board := boards[-1]).is_over:
        tries = (board.play(rng.choice(board.legal_moves)) for _ in range(4))
        boards.append(min(tries, key=lambda child: child.is_over))
    return boards
