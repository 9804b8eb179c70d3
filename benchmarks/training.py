"""Batches and environments. Each environment's time is for one ply, choosing the move included."""

import random
import time
import tracemalloc
import warnings

import gymnasium
import jax
import numpy as np
import pgx

import tictactoe_rs as ttt
from tictactoe_rs import batch

from .measure import faster, in_turns, row, within

ID = "tictactoe_rs.gym:TicTacToe-v0"
GAMES = 65_536
# X's share of the wins when both sides play at random.
X_WINS = 737 / 1260


def run():
    batches()
    compare("vector environment, a ply", our_vector, "pgx, jitted", pgx_vector, 3)
    compare("single environment, a ply", our_single, "PettingZoo", pettingzoo_single, 5)


def batches():
    positions, _ = batch.to_array(ttt.positions())
    powers = 3 ** np.arange(9, dtype=np.int16)
    table = np.zeros(3**9, np.int8)
    table[positions @ powers] = [
        -1 if board.is_over else ttt.best_move(board) for board in ttt.positions()
    ]
    large = positions[np.random.default_rng(1).integers(len(positions), size=10_000_000)]
    small, expected = large[:1_000_000], table.take(large @ powers)

    def is_right(moves):
        return np.array_equal(moves, expected[: len(moves)])

    works = [
        lambda: batch.best_move(small),
        lambda: table.take(small @ powers),
        lambda: batch.best_move(large),
    ]
    ours, peer, ten_times = in_turns([(work, is_right) for work in works], 15)
    faster("`batch.best_move`, 1M boards", ours, "NumPy `take`", peer, 4)
    within("`batch.best_move`, 10M boards", ten_times, "1M boards", ours, 12)
    tracemalloc.start()
    batch.best_move(large)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    row(
        "the same: memory",
        f"{peak / 1e6:.0f} MB",
        f"input: {large.nbytes / 1e6:.0f} MB",
        "",
        "no copy",
        peak < 2 * len(large),
    )


def compare(work, ours, peer_name, peer, at_least):
    """Each returns its seconds, plies, games ended and X's wins. They take turns."""
    runs = [play() for _ in range(5) for play in (ours, peer)]
    assert all(abs(wins / games - X_WINS) < 0.04 for _, _, games, wins in runs)
    times = [seconds / plies for seconds, plies, _, _ in runs]
    faster(work, min(times[::2]), peer_name, min(times[1::2]), at_least)


def our_vector(steps=100):
    env, rng = gymnasium.make_vec(ID, GAMES), np.random.default_rng(1)
    masks = env.reset(seed=1)[1]["action_mask"]
    cells = np.arange(9, dtype=np.uint16)[:, None]
    seconds = plies = games = wins = 0
    for _ in range(steps):
        started = time.perf_counter()
        # A random key for each legal cell, with the cell's number in its low bits.
        keys = rng.bit_generator.random_raw(9 * GAMES // 4).view(np.uint16).reshape(9, GAMES)
        keys &= 0xFFF0
        keys |= cells + 16
        keys *= masks.T.copy().view(np.uint8)
        planes, rewards, ended, _, info = env.step(keys.max(axis=0) & 15)
        masks = info["action_mask"]
        seconds += time.perf_counter() - started
        assert not info["illegal_move"].any()
        plies, games, wins = (
            plies + planes[ended].sum(),
            games + ended.sum(),
            wins + (rewards == 1).sum(),
        )
    return seconds, plies + planes[~ended].sum(), games, wins


def pgx_vector(rounds=5):
    env = pgx.make("tic_tac_toe")
    start = jax.jit(jax.vmap(env.init))

    @jax.jit
    def step(state, key):
        logits = jax.numpy.where(state.legal_action_mask, 0.0, -np.inf)
        return jax.vmap(env.step)(state, jax.random.categorical(key, logits))

    seconds = plies = wins = 0
    keys, step_keys = (
        jax.random.split(jax.random.key(1), GAMES),
        list(jax.random.split(jax.random.key(2), 9)),
    )
    jax.block_until_ready(step(start(keys), step_keys[0]))
    for _ in range(rounds):
        state = jax.block_until_ready(start(keys))
        x = np.asarray(state.current_player)
        for key in step_keys:
            started = time.perf_counter()
            state = jax.block_until_ready(step(state, key))
            seconds += time.perf_counter() - started
            # In pgx's favour, every slot counts as a ply, even where the game has ended.
            plies += GAMES
            wins += (np.asarray(state.rewards)[np.arange(GAMES), x] == 1).sum()
    return seconds, plies, rounds * GAMES, wins


def our_single(games=5000):
    env, rng = gymnasium.make(ID), random.Random(1)
    env.reset(seed=1)
    started, plies, wins = time.perf_counter(), 0, 0
    for _ in range(games):
        (_, info), ended = env.reset(), False
        while not ended:
            planes, reward, ended, _, info = env.step(rng.choice(info["action_mask"].nonzero()[0]))
        plies, wins = plies + np.count_nonzero(planes), wins + (reward == 1)
    return time.perf_counter() - started, plies, games, wins


def pettingzoo_single(games=2000):
    with warnings.catch_warnings(action="ignore"):
        from pettingzoo.classic import tictactoe_v3
    env, rng = tictactoe_v3.env(), random.Random(1)
    started, plies, wins = time.perf_counter(), 0, 0
    for _ in range(games):
        env.reset()
        while not (last := env.last())[2]:
            env.step(rng.choice(last[0]["action_mask"].nonzero()[0]))
            plies += 1
        wins += env.rewards["player_1"] == 1
    return time.perf_counter() - started, plies, games, wins
