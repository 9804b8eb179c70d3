"""Empty boards, each from a cold start: every call has a table of its own."""

import tictactoe_rs as ttt

from .easyai import yardstick
from .measure import faster, fastest

# Width, height, k, the value, and how many times faster than E the proof should be.
BOARDS = [
    (4, 4, 4, 0, 5000),
    (5, 5, 4, 0, 250),
    (6, 5, 4, 1, 250),
    (6, 6, 4, 1, 250),
    (6, 6, 5, 0, 250),
    (7, 7, 5, 0, 30),
    (8, 4, 4, 0, 3),
]


def solving(width, height, k, value, repeats=5):
    board = ttt.Board.empty(width, height, k=k)
    return f"`solve` {width}x{height}, k={k}", fastest(
        lambda: ttt.solve(board), value.__eq__, repeats
    )


def run():
    for *case, target in BOARDS:
        faster(*solving(*case), "E", yardstick(), target)
    board = ttt.Board.empty(6, k=4)
    seconds = fastest(lambda: ttt.best_move(board), lambda move: ttt.solve(board.play(move)) == -1)
    faster("`best_move` 6x6, k=4", seconds, "E", yardstick(), 50)
