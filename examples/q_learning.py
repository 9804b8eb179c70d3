"""Tabular Q-learning in the vector environment, until the audit proves the table unbeatable."""

import gymnasium
import numpy as np

import tictactoe_rs as ttt

GAMES, STEPS_PER_ROUND, ROUNDS = 512, 100, 100
LEARNING_RATE, EXPLORATION = 0.05, 0.5
# A loss against a random opponent is rare, so it has to cost much more than a win earns.
LOSS_WEIGHT = 20

POWERS = 3 ** np.arange(9)
q = np.zeros((3**9, 9))


def states(planes):
    """Each observation as a number in base 3: 1 for an own mark, 2 for the opponent's."""
    return planes.reshape(-1, 9, 2) @ [1, 2] @ POWERS


def greedy(board):
    state = [0 if mark is None else 1 if mark == board.turn else 2 for mark in board] @ POWERS
    return max(board.legal_moves, key=q[state].__getitem__)


def train():
    env = gymnasium.make_vec("tictactoe_rs.gym:TicTacToe-v0", GAMES, side="random")
    rng = np.random.default_rng(0)
    planes, info = env.reset(seed=0)
    state, legal = states(planes), info["action_mask"] == 1
    for done in range(1, ROUNDS + 1):
        for _ in range(STEPS_PER_ROUND):
            explore = rng.random((GAMES, 1)) < EXPLORATION
            liking = np.where(explore, rng.random((GAMES, 9)), q[state])
            action = np.where(legal, liking, -np.inf).argmax(axis=1)
            planes, reward, ended, _, info = env.step(action)
            next_state, next_legal = states(planes), info["action_mask"] == 1
            future = np.where(next_legal, q[next_state], -np.inf).max(axis=1)
            target = np.where(ended, np.where(reward < 0, -LOSS_WEIGHT, reward), future)
            # A game that had ended has no legal move: it only started again in this step.
            played = legal.any(axis=1)
            entry = state[played], action[played]
            q[entry] += LEARNING_RATE * (target[played] - q[entry])
            state, legal = next_state, next_legal
        report = ttt.audit(greedy)
        if report.unbeatable:
            print(f"After {done * STEPS_PER_ROUND * GAMES:,} steps:\n{report}")
            return
    raise SystemExit(f"Still beatable:\n{report}")


if __name__ == "__main__":
    train()
