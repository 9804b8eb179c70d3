"""The Gymnasium environments: rules, starts, step limits and pictures."""

from collections import Counter

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import tictactoe_rs as ttt
from helpers import sized, textbook_bot
from tictactoe_rs import Board, batch
from training_helpers import SHAPES, legal, planes_of, random_actions, scattering_bot

ID = "tictactoe_rs.gym:TicTacToe-v0"


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("side", ["X", "O", "random"])
@pytest.mark.parametrize(
    "opponent", sized(["random", textbook_bot], ["random", "timed", textbook_bot])
)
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
    for _ in range(sized(100, 300)):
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


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("size", "opponent"),
    [(3, "level2"), ((5, 4), "random"), (4, "perfect"), ((9, 8), "medium"), (5, scattering_bot)],
)
def test_gymnasium_s_checker_passes_on_any_size(size, opponent):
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


def test_a_vector_environment_takes_a_seed_for_each_game():
    envs = gymnasium.make_vec(ID, 8, side="O")

    def opening(seed):
        return envs.reset(seed=seed)[0].tolist()

    assert opening(list(range(5, 13))) == opening(np.arange(5, 13)) == opening(5)
    seeds = [9, 2, None, 4, 0, 0, 7, 1]
    assert opening(seeds) == opening(tuple(seeds)) != opening(seeds[::-1])
    assert [opening(1), opening([None] * 8)] == [opening(1), opening(None)]
    for bad in ([1, 2], [-1] * 8):
        with pytest.raises(ValueError, match="one for each of the 8 games"):
            opening(bad)
