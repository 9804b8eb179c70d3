"""`Timed(0.1)` against OpenSpiel's MCTS, on 8x8 with five in a row."""

from collections import Counter

import pyspiel

from tictactoe_rs import Board, bots

from .measure import row

GAMES = 40


def run():
    game, timed, results = pyspiel.load_game("gomoku(size=8)"), bots.Timed(0.1), Counter()
    for seed in range(GAMES):
        rollouts = pyspiel.RandomRolloutEvaluator(1, seed)
        mcts = pyspiel.MCTSBot(game, rollouts, 2, 1000, 1000, True, seed, False)
        state, board, ours = game.new_initial_state(), Board.empty(8), "XO"[seed % 2]
        while not board.is_over:
            move = timed(board) if board.turn == ours else mcts.step(state)
            state.apply_action(move)
            board = board.play(move)
        assert state.is_terminal()
        results[state.returns()[seed % 2]] += 1
    score = f"{results[1]} won, {results[0]} drawn, {results[-1]} lost"
    row(
        "`Timed(0.1)` on 8x8, k=5",
        score,
        "OpenSpiel MCTS, 1,000 simulations",
        "",
        "no loss",
        not results[-1],
    )
