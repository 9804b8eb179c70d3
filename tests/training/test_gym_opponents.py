"""The opponents of the Gymnasium environments."""

import copy
import pickle
import sys
from collections import Counter

import gymnasium
import numpy as np
import pytest

import tictactoe_rs as ttt
from tictactoe_rs import Board, bots
from tictactoe_rs.gym import TicTacToeEnv
from training_helpers import random_actions

ID = "tictactoe_rs.gym:TicTacToe-v0"


def rewards_against(opponent, steps=40, seed=1, **keywords):
    env, rng = gymnasium.make_vec(ID, 8, opponent=opponent, **keywords), np.random.default_rng(1)
    info, rewards = env.reset(seed=seed)[1], []
    for _ in range(steps):
        _, reward, ended, _, info = env.step(random_actions(info["action_mask"], rng))
        rewards += reward[ended].tolist()
    return rewards, env.boards


def test_the_opponent_plays_by_its_policy():
    env, rng = gymnasium.make_vec(ID, 50_000, opponent="easy", side="O"), np.random.default_rng(1)
    _, info = env.reset(seed=1)
    outcomes, playing = np.zeros(env.num_envs), np.ones(env.num_envs, bool)
    while playing.any():
        _, rewards, ended, _, info = env.step(random_actions(info["action_mask"], rng))
        outcomes += rewards * playing
        playing &= ~ended
    chances = ttt.audit(bots.Fallible(0.6)).as_x.vs_random
    assert [np.mean(outcomes == reward) for reward in (-1, 0, 1)] == pytest.approx(
        chances, abs=0.01
    )


def test_a_seed_a_copy_and_a_pickle_repeat_the_opponent():
    def openings(env, seed=None):
        return [env.reset(seed=None if game else seed)[0].tolist() for game in range(20)]

    env = gymnasium.make(ID, side="O")
    assert openings(env, 1) == openings(gymnasium.make(ID, side="O"), 1) != openings(env, 2)
    assert (
        openings(copy.deepcopy(env)) == openings(pickle.loads(pickle.dumps(env))) == openings(env)
    )


def test_a_plain_opponent_is_asked_once_for_each_position():
    asked = Counter()
    env = gymnasium.make_vec(
        ID, 8, opponent=lambda board: asked.update([board]) or ttt.best_move(board), side="random"
    )
    env.reset()
    env.step(np.zeros(8, int))
    assert set(asked.values()) == {1}


@pytest.mark.parametrize("size", [3, (9, 8)])
@pytest.mark.parametrize("opponent", ["random", "level1", "level4"])
def test_the_seed_alone_fixes_a_bundled_opponent(opponent, size):
    first, same, other = (
        rewards_against(opponent, 6, seed, size=size, threads=threads, side="random")
        for seed, threads in [(1, 1), (1, 2), (2, 1)]
    )
    assert first == same != other


@pytest.mark.parametrize("opponent", ["perfect", "medium", bots.Level(3), bots.Timed(0.001)])
def test_bundled_opponents_play_well_and_without_python(opponent):
    called = set()
    env = gymnasium.make(ID, size=4, k=3, opponent=opponent, side="O").unwrapped
    sys.setprofile(lambda frame, *_: called.add(frame.f_code.co_filename))
    env.reset()
    sys.setprofile(None)
    assert bots.__file__ not in called
    rewards, _ = rewards_against(opponent, 12, size=4, k=3, side="O")
    assert np.mean(rewards) <= (-1 if opponent == "perfect" else -0.8)


def test_a_fallible_opponent_has_the_odds_of_its_policy():
    board, bot = Board("X.../.O../..../.X.. k=3"), bots.Fallible(0.4)
    env = gymnasium.make_vec(ID, 4000, size=4, k=3, opponent=bot)
    planes, _ = env.reset(seed=1, options={"board": board})
    shares = planes[..., 1].reshape(-1, 16).mean(axis=0)
    for cell, chance in bot.policy(board).items():
        assert shares[cell] == pytest.approx(chance, abs=0.025)


def test_an_opponent_s_failure_is_raised_and_plays_nothing():
    for opponent, error, cause in [
        (lambda board: 0, ttt.IllegalMoveError, "the opponent answered 0"),
        (lambda board: 1 / 0, ZeroDivisionError, "division"),
        (bots.Perfect(time_limit=0), ttt.SearchTimeout, "choose a level"),
    ]:
        env = gymnasium.make(ID, size=8, opponent=opponent).unwrapped
        env.reset()
        with pytest.raises(error, match=cause):
            env.step(0)
        assert env.board == Board.empty(8)
    with pytest.raises(ttt.BoardError, match="3x3 only"):
        gymnasium.make(ID, size=4, opponent="rules")


def test_a_live_opponent_copies_and_pickles_in_the_middle_of_a_game():
    env = gymnasium.make(ID, size=6, opponent="level2")
    env.reset(seed=1)
    env.step(14)
    twins = [copy.deepcopy(env), pickle.loads(pickle.dumps(env)), env]
    action = env.unwrapped.board.legal_moves[0]
    assert len({twin.step(action)[0].tobytes() for twin in twins}) == 1


def test_a_tabulated_opponent_that_does_not_pickle_stays_behind():
    env = TicTacToeEnv(lambda board: board.legal_moves[0])
    unforeseen = {"board": "..O/.../..."}
    assert copy.deepcopy(env).reset(options=unforeseen)[0].sum() == 1
    twin = pickle.loads(pickle.dumps(env))
    twin.reset()
    assert twin.step(4)[0][0, 0, 1] == 1
    with pytest.raises(ValueError, match="could not be pickled"):
        twin.reset(options=unforeseen)
