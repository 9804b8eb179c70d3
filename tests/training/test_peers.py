"""Real clients: PettingZoo and OpenSpiel."""

import random

import numpy as np
import pettingzoo
import pytest

from tictactoe_rs import Board, batch, bots


@pytest.mark.parametrize("agent", ["player_1", "player_2"])
def test_perfect_never_loses_in_pettingzoo(agent):
    pytest.importorskip("pygame")
    env = pettingzoo.make("aec", "classic/tictactoe-v3")
    perfect, rng, rewards = bots.Perfect(seed=1), random.Random(1), set()
    for game in range(100):
        env.reset(seed=game)
        for mover in env.agent_iter():
            observation, reward, ended, _, _ = env.last()
            board = Board(batch.from_planes(observation["observation"])[0][0])
            assert board.is_over == ended
            if ended:
                rewards |= {reward} if mover == agent else set()
                env.step(None)
            else:
                assert board.legal_moves == tuple(np.flatnonzero(observation["action_mask"]))
                env.step(perfect(board) if mover == agent else rng.choice(board.legal_moves))
    assert 1 in rewards
    assert -1 not in rewards


@pytest.mark.parametrize("player", [0, 1])
def test_perfect_never_loses_to_openspiel_s_mcts(player):
    pyspiel = pytest.importorskip("pyspiel")
    game, perfect = pyspiel.load_game("tic_tac_toe"), bots.Perfect(seed=1)
    mcts = pyspiel.MCTSBot(game, pyspiel.RandomRolloutEvaluator(1, 1), 2, 1000, 100, True, 1, False)
    for _ in range(20):
        state = game.new_initial_state()
        while not state.is_terminal():
            is_ours = state.current_player() == player
            state.apply_action(perfect(Board(str(state))) if is_ours else mcts.step(state))
        assert state.returns()[player] >= 0


@pytest.mark.parametrize(
    ("name", "k"),
    [("tic_tac_toe", 3), ("mnk(m=4,n=3,k=3)", 3), ("mnk(m=4,n=7,k=4)", 4), ("mnk(m=8,n=8,k=5)", 5)],
)
def test_agrees_with_openspiel_over_random_games(name, k):
    game, rng = pytest.importorskip("pyspiel").load_game(name), random.Random(1)
    for _ in range(100):
        state = game.new_initial_state()
        while not (board := Board(str(state), k=k)).is_over:
            assert list(board.legal_moves) == state.legal_actions()
            state.apply_action(rng.choice(board.legal_moves))
        assert state.is_terminal()
        assert state.returns()[0] == {"X": 1, "O": -1, None: 0}[board.winner]
