"""Batches, self-play and the environments against Board, under each of the other rules."""

import pickle
import random

import numpy as np
import pytest

import tictactoe_rs as ttt
from helpers import first_free
from rule_helpers import DOUBLE_THREE, RULES, long_game, small
from tictactoe_rs import Board, BoardError, IllegalMoveError, batch, gym, pettingzoo

SIGNS = {"X": 1, "O": -1, None: 0}
STARTS = [*map(small, RULES[1:]), Board(rule="misere"), Board.empty(4, k=3, rule="caro")]
each_start = pytest.mark.parametrize("start", STARTS, ids=lambda b: f"{b.rule}-{b.width}")


def keywords(start):
    return {"size": (start.width, start.height), "k": start.k, "rule": start.rule}


def legal(mask):
    return tuple(np.flatnonzero(mask))


def reward(board, side):
    return SIGNS[board.winner] * SIGNS[side]


@each_start
def test_batches_agree_with_single_calls(start):
    rng = random.Random(1)
    boards = [board for _ in range(60) for board in long_game(start, rng)]
    cells, turn = batch.to_array(boards)
    game = {"k": start.k, "rule": start.rule}
    assert batch.winner(cells, turn=turn, **game).tolist() == [SIGNS[b.winner] for b in boards]
    again = batch.from_planes(batch.to_planes(cells, turn, **game), **game)
    assert np.array_equal(again[0], cells)

    late = [board for board in boards if board.to_list().count(None) <= 10][:60]
    cells, turn = batch.to_array(late)
    moves = batch.best_move(cells, turn=turn, **game)
    assert moves.dtype == (np.int8 if len(start) == 9 else np.int16)
    assert moves.tolist() == [-1 if board.is_over else ttt.best_move(board) for board in late]
    assert batch.solve(cells, turn=turn, **game).tolist() == list(map(ttt.solve, late))
    found = zip(late, *batch.search(cells, turn=turn, nodes=500, **game), strict=True)
    for board, move, score in found:
        assert (
            (move, score) == (-1, ttt.solve(board)) if board.is_over else move in board.legal_moves
        )
    for board, row in zip(late, batch.move_values(cells, turn=turn, **game), strict=True):
        values = {move.move: move.value for move in ttt.analyze(board)}
        assert row.tolist() == [values.get(cell, batch.UNPLAYABLE) for cell in range(len(board))]


def test_an_array_holds_boards_of_one_rule():
    with pytest.raises(BoardError, match="misere"):
        batch.to_array([Board(), Board(rule="misere")])


@each_start
def test_self_play_agrees_with_boards(start):
    games = batch.SelfPlay(16, **keywords(start), seed=1)
    boards, rewards, fouls = [start] * 16, set(), 0
    for _ in range(150):
        actions = games.random_actions()
        step = games.step(actions)
        after = [board.play(action) for board, action in zip(boards, actions, strict=True)]
        assert step.ended.tolist() == [board.is_over for board in after]
        assert step.rewards.tolist() == list(map(reward, after, (board.turn for board in boards)))
        boards = [start if board.is_over else board for board in after]
        assert list(map(legal, step.masks)) == [board.legal_moves for board in boards]
        rewards.update(step.rewards)
        fouls += sum(len(board.forbidden) for board in boards)
    assert rewards == {0, -1 if start.rule == "misere" else 1}
    assert bool(fouls) == (start.rule == "renju")
    assert pickle.loads(pickle.dumps(games)).boards() == boards
    assert f"rule={start.rule!r}" in repr(games)


def test_self_play_refuses_a_foul():
    games = batch.SelfPlay(1, 15, rule="renju")
    assert games.reset(batch.to_array([DOUBLE_THREE])[0]).masks[0, 112] == 0
    with pytest.raises(IllegalMoveError, match=r"game 0.*double three"):
        games.step([112])
    assert games.boards() == [DOUBLE_THREE]


@each_start
@pytest.mark.parametrize("opponent", ["random", "level2", first_free])
def test_gymnasium_agrees_with_boards(start, opponent):
    env = gym.TicTacToeEnv(opponent, "random", **keywords(start))
    rng = random.Random(1)
    for seed in range(20):
        _, info = env.reset(seed=seed)
        side, ended = env.board.turn, False
        while not ended:
            assert legal(info["action_mask"]) == legal(env.action_masks()) == env.board.legal_moves
            board = env.board.play(action := rng.choice(env.board.legal_moves))
            _, got, ended, _, info = env.step(action)
            assert env.board in (
                map(board.play, board.legal_moves) if board.legal_moves else [board]
            )
            assert (got, ended) == (reward(env.board, side), env.board.is_over)
        env = pickle.loads(pickle.dumps(env))


def test_a_perfect_opponent_never_loses_at_misere():
    envs = gym.TicTacToeVectorEnv(64, "perfect", "random", rule="misere")
    rng, rewards = np.random.default_rng(1), set()
    _, info = envs.reset(seed=1)
    for _ in range(30):
        _, got, _, _, info = envs.step((rng.random((64, 9)) * info["action_mask"]).argmax(1))
        rewards.update(got)
    assert rewards == {0, -1}


@each_start
def test_pettingzoo_agrees_with_boards(start):
    env, rng = pettingzoo.env(**keywords(start)), random.Random(1)
    for _ in range(10):
        env.reset()
        while not env.board.is_over:
            assert legal(env.last()[0]["action_mask"]) == env.board.legal_moves
            env.step(rng.choice(env.board.legal_moves))
        assert env.rewards == {
            "player_1": reward(env.board, "X"),
            "player_2": reward(env.board, "O"),
        }


def test_a_foul_ends_an_environment_s_game_as_a_taken_cell_does():
    env = gym.TicTacToeEnv(size=15, rule="renju")
    assert env.reset(options={"board": DOUBLE_THREE})[1]["action_mask"][112] == 0
    _, got, ended, _, info = env.step(112)
    assert (got, ended, info["illegal_move"]) == (-1, True, True)
    env = pettingzoo.env(15, rule="renju")
    env.reset(options={"board": DOUBLE_THREE})
    env.step(112)
    assert (env.rewards["player_1"], env.infos["player_1"]) == (-1, {"illegal_move": True})


def test_a_start_takes_the_environment_s_rule_and_may_not_have_another():
    env = gym.TicTacToeEnv(rule="misere")
    env.reset(options={"board": "XO......."})
    assert env.board == Board("XO.......", rule="misere")
    with pytest.raises(BoardError, match="is freestyle, but the environment is misere"):
        env.reset(options={"board": Board()})
    with pytest.raises(BoardError, match="plays freestyle only"):
        gym.TicTacToeEnv("tricky", rule="misere")
