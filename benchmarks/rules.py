"""The other rules: renju's fouls beside freestyle and a peer, wins by fours, and small solves."""

import random
import time
from functools import cache

import renju

import tictactoe_rs as ttt
from tictactoe_rs import Board, Game, bots
from tictactoe_rs._native import _blocks, _wins

from .measure import faster, fastest, in_turns, row, shown, within

RENJU = Board.empty(15, rule="renju")


def run():
    games = list(self_play(60))
    fouls(games)
    wins_by_fours(games)
    for board, value, target in [
        (Board.empty(4, k=3, rule="misere"), -1, 5),
        (Board.empty(4, k=4, rule="misere"), 0, 5),
        (Board.empty(5, k=4, rule="standard"), 0, None),
    ]:
        seconds = fastest(lambda board=board: ttt.solve(board), value.__eq__, repeats=2)
        work = f"`solve` {board.width}x{board.height}, k={board.k}, {board.rule}"
        row(work, shown(seconds), "", "", *((f"≤ {target} s", seconds <= target) if target else ()))


def self_play(count):
    """Renju games of level 4 against itself, from three random marks."""
    rng, bot = random.Random(1), bots.Level(4, seed=1)
    for _ in range(count):
        game = Game(RENJU, rng.sample([(r, c) for r in range(4, 11) for c in range(4, 11)], 3))
        while not game.result and len(game.moves) < 100:
            game.play(bot(game.board))
        yield game


def fouls(games):
    turns = [each for game in games for each in zip(game.boards, game.moves, strict=False)]
    turns = [(board, move) for board, move in turns if board.turn == "X"]
    free = [(Board(board.to_rows()), move) for board, move in turns]
    for name, work in [
        ("`Board.play`", lambda turns: [board.play(move).turn for board, move in turns]),
        ("`legal_moves`", lambda turns: [len(board.legal_moves) for board, _ in turns]),
    ]:
        contenders = [(lambda each=each, work=work: work(each), all) for each in (turns, free)]
        ours, plain = (seconds / len(turns) for seconds in in_turns(contenders, 20))
        within(f"{name} under renju, X to move", ours, "freestyle", plain, 3)

    boards = [board for board, _ in turns[::10]]
    signs = {None: 0, "X": 1, "O": 2}
    grids = [[[signs[mark] for mark in each] for each in board.to_rows()] for board in boards]

    def theirs():
        places = [divmod(cell, 15) for cell in range(225)]
        return [
            tuple(
                15 * r + c for r, c in places if not grid[r][c] and renju.get_foul_type(grid, r, c)
            )
            for grid in grids
        ]

    check = theirs().__eq__
    ours, peer = in_turns(
        [(lambda: [board.forbidden for board in boards], check), (theirs, check)], 2
    )
    faster("`forbidden`", ours / len(boards), "PyPI's `renju`", peer / len(boards), 100)


@cache
def has_win_by_fours(board, fours):
    """By the rules alone, within so many fours."""
    if _wins(board):
        return True
    for move in (_blocks(board) or board.legal_moves) if fours else ():
        after = board.play(move)
        if after.is_over or _wins(after):
            continue
        blocks = _blocks(after)
        if blocks and has_win_by_fours(after.play(blocks[0]), fours - 1):
            return True
        if not blocks and after.forbidden and _wins(after.play(after.legal_moves[0])):
            return True
    return False


def wins_by_fours(games):
    """The positions that need from two to five fours."""
    boards = [board for game in games for board in game.boards[-13:-1]]
    wins = [
        board for board in boards if not has_win_by_fours(board, 1) and has_win_by_fours(board, 5)
    ]
    started = time.perf_counter()
    proven = sum(ttt.search(board, time_limit=0.5).value == 1 for board in wins)
    each = shown((time.perf_counter() - started) / len(wins))
    counts = f"{proven} of {len(wins)} proven, in {each} on average"
    row("renju wins by fours, 0.5 s each", counts, "", "", "≥ 95%", proven >= 0.95 * len(wins))
