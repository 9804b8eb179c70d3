"""A square k-in-a-row game for easyAI, which has none, and the yardstick E."""

from functools import cache

from easyAI import Negamax, TwoPlayerGame
from easyAI.AI import TranspositionTable

from tictactoe_rs import Board, _native

from .measure import fastest


class Game(TwoPlayerGame):
    """One bitboard a player, moves in cell order, made and unmade by exclusive or."""

    def __init__(self, board):
        self.players = [None, None]
        self.current_player = 1 if board.turn == "X" else 2
        self.marks = [
            sum(1 << cell for cell, mark in enumerate(board) if mark == side) for side in "XO"
        ]
        self.lines = [sum(1 << cell for cell in line) for line in _native._lines(board)]
        self.cells = range(len(board))
        self.full = 2 ** len(board) - 1

    def possible_moves(self):
        taken = self.marks[0] | self.marks[1]
        return [cell for cell in self.cells if not taken >> cell & 1]

    def make_move(self, cell):
        self.marks[self.current_player - 1] ^= 1 << cell

    unmake_move = make_move

    def has_lost(self):
        opponent = self.marks[2 - self.current_player]
        for line in self.lines:  # noqa: SIM110 - a generator would slow the peer down
            if opponent & line == line:
                return True
        return False

    def is_over(self):
        return self.marks[0] | self.marks[1] == self.full or self.has_lost()

    def scoring(self):
        return -100 if self.has_lost() else 0

    def ttentry(self):
        return tuple(self.marks)


@cache
def yardstick():
    """E: the seconds that easyAI takes to show that 4x4 with k=4 is a draw."""

    def search():
        negamax = Negamax(16, win_score=100, tt=TranspositionTable())
        negamax(Game(Board.empty(4)))
        return negamax.alpha

    return fastest(search, lambda value: value == 0, repeats=3)
