"""Proofs in parts, and matches, on a Dask cluster."""

import pytest

import tictactoe_rs as ttt
from dying_workers import doom
from helpers import posix_only

DRAW = ttt.Board.empty(7, k=5)


@posix_only
def test_a_dask_cluster_makes_up_for_a_lost_worker(tmp_path):
    distributed = pytest.importorskip("distributed")
    settings = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    with (
        distributed.LocalCluster(host="127.0.0.1", **settings) as cluster,
        distributed.Client(cluster) as client,
    ):
        executor = doom(client.get_executor(), 2, tmp_path / "grave")
        assert ttt.prove(DRAW, executor=executor).value == 0
        assert (tmp_path / "grave").exists()
        with pytest.raises(TypeError, match="get_executor"):
            ttt.prove(DRAW, executor=client)


def test_a_match_on_a_dask_cluster_gives_the_games_that_threads_do():
    def played(**workers):
        pair = ttt.bots.Level(3, seed=1), ttt.bots.Level(1, seed=2)
        return ttt.match(*pair, start=ttt.Board.empty(9), seed=1, sprt=(0, 100), **workers)

    distributed = pytest.importorskip("distributed")
    settings = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    with (
        distributed.LocalCluster(host="127.0.0.1", **settings) as cluster,
        distributed.Client(cluster) as client,
    ):
        result = played(executor=client.get_executor())
    assert (result.accepted, result.games) == ("H1", played(jobs=2).games)
