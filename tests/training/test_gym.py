import copy
import pickle
from collections import Counter

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import tictactoe_rs as ttt
from helpers import textbook_bot
from tictactoe_rs import Board, batch, bots
from training_helpers import random_actions

ID = "tictactoe_rs.gym:TicTacToe-v0"


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("side", ["X", "O", "random"])
@pytest.mark.parametrize("opponent", ["random", "timed", textbook_bot])
def test_gymnasium_s_checker_passes(opponent, side):
    check_env(gymnasium.make(ID, opponent=opponent, side=side).unwrapped)


@pytest.mark.parametrize("side", "XO")
def test_both_environments_follow_the_board_s_rules(side):
    """Against a deterministic opponent, with one action in ten chosen without the mask."""
    rng, count = np.random.default_rng(1), 16
    native = gymnasium.make_vec(ID, count, opponent=textbook_bot, side=side)
    singles = gymnasium.make_vec(ID, count, "sync", opponent=textbook_bot, side=side)
    assert type(native).__name__ == "TicTacToeVectorEnv"
    assert native.metadata["autoreset_mode"] == gymnasium.vector.AutoresetMode.NEXT_STEP
    _, info = native.reset(seed=1)
    singles.reset(seed=1)
    start = Board() if side == "X" else Board().play(textbook_bot(Board()))
    boards, endings = [start] * count, Counter()
    for _ in range(300):
        actions = random_actions(info["action_mask"] | (rng.random((count, 1)) < 0.1), rng)
        *results, info = native.step(actions)
        *single_results, single_info = singles.step(actions)
        assert all(map(np.array_equal, results, single_results))
        assert {key: value.tolist() for key, value in info.items()} == {
            key: value.tolist() for key, value in single_info.items()
        }
        assert np.array_equal(native.action_masks(), info["action_mask"])
        for game, (planes, reward, ended, _) in enumerate(zip(*results, strict=True)):
            board, illegal = boards[game], False
            if board is None:
                board = start
            elif not (illegal := actions[game] not in board.legal_moves):
                board = board.play(actions[game])
                board = board if board.is_over else board.play(textbook_bot(board))
            assert planes.reshape(9, 2).tolist() == [
                [mark == side, mark not in (side, None)] for mark in board
            ]
            assert (ended, info["illegal_move"][game]) == (illegal or board.is_over, illegal)
            assert reward == (-1 if illegal else {None: 0, side: 1}.get(board.winner, -1))
            assert tuple(np.flatnonzero(info["action_mask"][game])) == (
                () if ended else board.legal_moves
            )
            boards[game] = None if ended else board
            endings[reward, illegal] += ended
    assert min(endings[-1, True], endings[-1, False], endings[0, False]) > 0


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


def test_batch_labels_drive_the_vector_environment_without_a_loss():
    env = gymnasium.make_vec(ID, 500, side="random")
    planes, _ = env.reset(seed=1)
    assert 200 < planes.sum() < 300
    seen = set()
    for _ in range(20):
        cells, turn = batch.from_planes(planes)
        planes, rewards, *_ = env.step(batch.best_move(cells, turn=turn))
        seen.update(rewards)
    assert seen == {0, 1}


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


def test_masks_are_fresh_and_the_board_renders():
    env = gymnasium.make(ID, opponent=ttt.best_move, render_mode="ansi").unwrapped
    env.reset()[1]["action_mask"][:] = 0
    env.action_masks()[:] = 0
    assert (env.action_masks().dtype, env.action_masks().tolist()) == (np.int8, [1] * 9)
    env.step(0)
    assert env.render() == "X . .\n. O .\n. . .\n"


@pytest.mark.parametrize("action", [9, -1, 2**62])
def test_an_action_outside_the_space_is_an_error_and_plays_nothing(action):
    single, vector = gymnasium.make(ID).unwrapped, gymnasium.make_vec(ID, 2)
    for env, actions in [(single, action), (vector, [0, action])]:
        env.reset()
        with pytest.raises(ttt.IllegalMoveError, match=str(action)):
            env.step(actions)
        assert env.action_masks().all()


def test_misuse_is_named():
    env = gymnasium.make(ID).unwrapped
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)
    env.reset()
    for action in (True, 1.0):
        with pytest.raises(TypeError):
            env.step(action)
    env.step(0)
    env.step(0)
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(1)
    for keywords, cause in [
        ({"side": "Z"}, "side"),
        ({"opponent": "hal"}, "hal"),
        ({"opponent": lambda board: 0}, "taken"),
    ]:
        with pytest.raises(ValueError, match=cause):
            gymnasium.make(ID, **keywords)
