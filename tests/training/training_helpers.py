import random

import numpy as np

from tictactoe_rs import Board

SIGNS = {"X": 1, "O": -1, None: 0}
# (width, height, k): one word and several, square and oblong, and a k that fits only one way.
SHAPES = [(3, 3, 3), (4, 4, 3), (5, 3, 4), (3, 6, 3), (8, 8, 4), (9, 8, 4), (4, 26, 5)]


def planes_of(board, side):
    return [[[mark == side, mark not in (side, None)] for mark in row] for row in board.to_rows()]


def random_actions(masks, rng):
    return (masks * rng.uniform(0.1, 1, masks.shape)).argmax(axis=-1)


def legal(mask):
    return tuple(np.flatnonzero(mask))


def played_positions(width, height, k, games, starters="XO"):
    """Every position of some random games, the last included."""
    rng, boards = random.Random(1), []
    for game in range(games):
        boards.append(Board.empty(width, height, k=k, turn=starters[game % len(starters)]))
        while not boards[-1].is_over:
            boards.append(boards[-1].play(rng.choice(boards[-1].legal_moves)))
    return boards


def scattering_bot(board):
    moves = board.legal_moves
    return moves[sum(moves) % len(moves)]
