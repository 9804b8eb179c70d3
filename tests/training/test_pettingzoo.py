import pickle
import random

import numpy as np
import pettingzoo
import pytest
from gymnasium.error import ResetNeeded
from pettingzoo.test import api_test, render_test, seed_test
from pettingzoo.test.state_test import test_state_space as check_state_space

import tictactoe_rs as ttt
from tictactoe_rs import Board
from tictactoe_rs.pettingzoo import env as make
from training_helpers import SHAPES, legal, planes_of

SIDES = {"player_1": "X", "player_2": "O"}


# The test's own remarks on an empty board, a finished game, and the option that it makes up.
@pytest.mark.filterwarnings("error", "ignore:.* is all zeros", "ignore:reset.. ignores 'options'")
@pytest.mark.parametrize("size", [3, (5, 4), 15])
def test_pettingzoo_s_own_tests_pass(size):
    api_test(pettingzoo.make("aec", "tictactoe_rs/tictactoe-v0", size=size))
    seed_test(lambda: make(size))
    render_test(lambda render_mode: make(size, render_mode=render_mode))
    check_state_space(make(size))


@pytest.mark.parametrize("shape", SHAPES)
def test_every_ply_agrees_with_the_board(shape):
    env, rng = make(shape[:2], shape[2]), random.Random(1)
    for game in range(10):
        board, last_steps = Board.empty(*shape[:2], k=shape[2], turn="XO"[game % 2]), []
        env.reset(options={"board": board} if game % 2 else None)
        for agent in env.agent_iter():
            seen, reward, ended, truncated, _ = env.last()
            assert (env.board, ended, truncated) == (board, board.is_over, False)
            assert seen["observation"].tolist() == planes_of(board, SIDES[agent])
            assert legal(seen["action_mask"]) == board.legal_moves
            assert reward == {None: 0, SIDES[agent]: 1}.get(board.winner, -1)
            if ended:
                last_steps.append(agent)
                env.step(None)
            else:
                assert SIDES[agent] == board.turn
                env.step(move := rng.choice(board.legal_moves))
                board = board.play(move)
        assert sorted(last_steps) == [*SIDES]
        assert env.state().tolist() == planes_of(board, "X")
        assert env.state() in env.state_space


def test_it_plays_as_pettingzoo_s_own_tic_tac_toe():
    pytest.importorskip("pygame")
    ours, theirs, rng = make(), pettingzoo.make("aec", "classic/tictactoe-v3"), random.Random(1)
    for _ in range(30):
        ours.reset()
        theirs.reset()
        for agent, same in zip(ours.agent_iter(), theirs.agent_iter(), strict=True):
            (seen, *results), (wanted, *their_results) = ours.last(), theirs.last()
            assert (agent, results) == (same, their_results)
            assert np.array_equal(seen["observation"], wanted["observation"])
            move = None if results[1] else rng.choice(legal(wanted["action_mask"]))
            ours.step(move)
            theirs.step(move)


def test_a_taken_cell_ends_the_game_and_costs_only_the_mover():
    env = make(4, render_mode="ansi")
    env.reset()
    env.step(np.int32(5))
    assert not env.observe("player_1")["action_mask"].any()
    env = pickle.loads(pickle.dumps(env))
    env.step(5)
    assert (env.rewards, env.render()) == ({"player_1": 0, "player_2": -1}, f"{env.board}\n")
    assert env.infos == {"player_1": {}, "player_2": {"illegal_move": True}}
    for _ in env.agent_iter():
        assert (env.last()[2], env.last()[0]["action_mask"].any()) == (True, False)
        env.step(None)


def test_misuse_is_named_and_changes_nothing():
    env = make()
    for call in (lambda: env.step(0), env.last, lambda: env.observe("player_1")):
        with pytest.raises(ResetNeeded):
            call()
    env.reset()
    for action, error in [(9, ttt.IllegalMoveError), (None, TypeError), (1.0, TypeError)]:
        with pytest.raises(error):
            env.step(action)
    assert (env.board, env.agent_selection) == (Board(), "player_1")
    for action in (0, 0, None, None):
        env.step(action)
    with pytest.raises(ResetNeeded):
        env.step(None)


def test_human_rendering_prints_each_position(capsys):
    env = make(render_mode="human")
    env.reset()
    env.step(4)
    assert env.render() is None
    assert capsys.readouterr().out == f"{Board()}\n\n" + f"{Board().play(4)}\n\n" * 2
