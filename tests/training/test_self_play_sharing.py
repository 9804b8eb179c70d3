"""One SelfPlay under several threads, and across a fork."""

import multiprocessing
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from helpers import posix_only
from tictactoe_rs import batch


def test_threads_take_turns_and_no_move_is_lost():
    games = batch.SelfPlay(4096, 15)

    def play(cell):
        games.step(np.full(len(games), cell))
        games.random_actions()
        games.to_array()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(play, range(0, 16, 2)))
    assert (np.count_nonzero(games.to_array()[0], axis=(1, 2)) == 8).all()


def in_a_fork(function):
    fork = multiprocessing.get_context("fork").Process(target=function)
    fork.start()
    fork.join()
    assert fork.exitcode == 0


@posix_only
@pytest.mark.filterwarnings("ignore:.*multi-threaded.*:DeprecationWarning")
def test_a_fork_plays_on_unless_it_came_in_the_middle_of_a_step():
    games, entered, forked = batch.SelfPlay(2), threading.Event(), threading.Event()

    class HeldActions:
        def __array__(self, *arguments, **keywords):
            entered.set()
            forked.wait()
            return np.array([4, 4])

    def plays_on():
        assert games.step([0, 0]).masks.sum() == 14

    def is_refused():
        with pytest.raises(RuntimeError, match="forked while another thread"):
            games.random_actions()

    with ThreadPoolExecutor(1) as pool:
        pool.submit(games.step, HeldActions())
        entered.wait()
        try:
            in_a_fork(is_refused)
        finally:
            forked.set()
    in_a_fork(plays_on)
