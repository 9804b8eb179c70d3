"""The Gymnasium environments on any size: opponents, starts, step limits and pictures."""

import copy
import pickle
import sys
from collections import Counter

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import tictactoe_rs as ttt
from tictactoe_rs import Board, bots
from tictactoe_rs.gym import TicTacToeEnv
from training_helpers import SHAPES, legal, planes_of, random_actions

ID = "tictactoe_rs.gym:TicTacToe-v0"


def scattering_bot(board):
    moves = board.legal_moves
    return moves[sum(moves) % len(moves)]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("size", "opponent"),
    [(3, "level2"), ((5, 4), "random"), (4, "perfect"), ((9, 8), "medium"), (5, scattering_bot)],
)
def test_gymnasium_s_checker_passes(size, opponent):
    check_env(gymnasium.make(ID, size=size, opponent=opponent, side="random").unwrapped)


@pytest.mark.parametrize("side", "XO")
@pytest.mark.parametrize("shape", SHAPES)
def test_every_ply_agrees_with_the_board(shape, side):
    """One action in thirty is chosen without the mask."""
    (width, height, k), count, rng = shape, 6, np.random.default_rng(1)
    env = gymnasium.make_vec(
        ID, count, size=(width, height), k=k, opponent=scattering_bot, side=side
    )
    _, info = env.reset(seed=1)
    start = Board.empty(width, height, k=k)
    start = start if side == "X" else start.play(scattering_bot(start))
    boards, endings = [start] * count, Counter()
    for _ in range(150):
        actions = random_actions(info["action_mask"] | (rng.random((count, 1)) < 1 / 30), rng)
        planes, rewards, ended, truncated, info = env.step(actions)
        assert not truncated.any()
        assert np.array_equal(env.action_masks(), info["action_mask"])
        for game, shown in enumerate(env.boards):
            board, illegal = boards[game], False
            if board is None:
                board = start
            elif not (illegal := actions[game] not in board.legal_moves):
                board = board.play(actions[game])
                board = board if board.is_over else board.play(scattering_bot(board))
            assert (shown, planes[game].tolist()) == (board, planes_of(board, side))
            assert (ended[game], info["illegal_move"][game]) == (illegal or board.is_over, illegal)
            assert rewards[game] == (-1 if illegal else {None: 0, side: 1}.get(board.winner, -1))
            assert legal(info["action_mask"][game]) == (() if ended[game] else board.legal_moves)
            boards[game] = None if ended[game] else board
            endings[rewards[game], illegal] += ended[game]
    assert min(endings[-1, True], endings[-1, False], endings[1, False]) > 0


def rewards_against(opponent, steps=40, seed=1, **keywords):
    env, rng = gymnasium.make_vec(ID, 8, opponent=opponent, **keywords), np.random.default_rng(1)
    info, rewards = env.reset(seed=seed)[1], []
    for _ in range(steps):
        _, reward, ended, _, info = env.step(random_actions(info["action_mask"], rng))
        rewards += reward[ended].tolist()
    return rewards, env.boards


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


@pytest.mark.parametrize(
    "text", ["XO./.../...", "XO./.../... turn=O", ".O./.../...", "X.../.O../..X.", "O.../..../...."]
)
@pytest.mark.parametrize("side", ["X", "O", "random"])
def test_a_game_starts_from_a_given_board(text, side):
    board = Board(text)
    env = gymnasium.make(ID, size=(board.width, board.height), opponent=scattering_bot, side=side)
    planes, info = env.reset(options={"board": text})
    if side not in (board.turn, "random"):
        board = board.play(scattering_bot(board))
    assert (env.unwrapped.board, planes.tolist()) == (board, planes_of(board, board.turn))
    assert legal(info["action_mask"]) == board.legal_moves
    while not board.is_over:
        env.step(move := board.legal_moves[-1])
        board = board.play(move)
        board = board if board.is_over else board.play(scattering_bot(board))
        assert env.unwrapped.board == board
    assert env.reset()[0].sum() <= 1


def test_a_tabulated_opponent_that_does_not_pickle_stays_behind():
    env = TicTacToeEnv(lambda board: board.legal_moves[0])
    unforeseen = {"board": "..O/.../..."}
    assert copy.deepcopy(env).reset(options=unforeseen)[0].sum() == 1
    twin = pickle.loads(pickle.dumps(env))
    twin.reset()
    assert twin.step(4)[0][0, 0, 1] == 1
    with pytest.raises(ValueError, match="could not be pickled"):
        twin.reset(options=unforeseen)


@pytest.mark.parametrize("make", [gymnasium.make, gymnasium.make_vec])
def test_bad_options_are_named(make):
    env = make(ID)
    with pytest.warns(UserWarning, match="ignores 'bord'"):
        env.reset(options={"bord": "X........"})
    for board, error, cause in [
        (Board.empty(4), ttt.BoardError, "options.*4x4"),
        ("XXXOO....", ttt.GameOverError, "over"),
        ("XX.OO...X", ValueError, "could end the game"),
    ]:
        with pytest.raises(error, match=cause):
            env.reset(options={"board": board})


@pytest.mark.parametrize(("size", "limit"), [(3, 1), (3, 3), (4, 4), (4, -1)])
def test_max_episode_steps_truncates_as_gymnasium_s_own_wrapper_does(size, limit):
    keywords = {"size": size, "opponent": scattering_bot, "max_episode_steps": limit}
    native, singles = (gymnasium.make_vec(ID, 8, mode, **keywords) for mode in (None, "sync"))
    rng, truncations = np.random.default_rng(1), 0
    for _ in range(2):
        singles.reset()
        info = native.reset()[1]
        for _ in range(25):
            actions = random_actions(info["action_mask"], rng)
            *results, info = native.step(actions)
            assert all(map(np.array_equal, results, singles.step(actions)[:4]))
            truncations += results[3].sum()
    assert bool(truncations) == (limit > 0)


def test_a_picture_shows_each_mark_in_its_own_cell():
    board = Board("X..../...O./.....")
    env = gymnasium.make(ID, size=(5, 3), render_mode="rgb_array")
    env.reset(options={"board": board})
    picture = env.render()
    tile = len(picture) // 3
    assert (picture.dtype, picture.shape) == (np.uint8, (3 * tile, 5 * tile, 3))
    red, _, blue = picture.reshape(3, tile, 5, tile, 3).mean(axis=(1, 3)).reshape(15, 3).T
    assert [{1: "X", -1: "O", 0: None}[tint] for tint in np.sign((red - blue + 5) // 15)] == [
        *board
    ]
    envs = gymnasium.make_vec(ID, 2, size=(5, 3), render_mode="rgb_array")
    envs.reset(options={"board": board})
    assert np.array_equal(envs.render(), [picture, picture])
