"""Proofs in parts: folders that resume, and executors whose workers die."""

import math
import multiprocessing
import random
import threading
from concurrent.futures import (
    BrokenExecutor,
    Executor,
    Future,
    ProcessPoolExecutor,
    ThreadPoolExecutor,
)

import pytest

import tictactoe_rs as ttt
from dying_workers import doom
from helpers import played, random_position, sized
from second_checker import Checker
from tictactoe_rs import Board, Solver

DRAW, WIN = Board.empty(7, k=5), Board.empty(6, 5, k=4)
LARGE_WIN = played(Board.empty(15), ["h8", "a1", "i8", "a15"])


class Counting(ThreadPoolExecutor):
    parts = 0

    def submit(self, *call):
        self.parts += 1
        return super().submit(*call)


def parts_redone(board, folder):
    with Counting(1) as pool:
        proof = ttt.prove(board, folder=folder, executor=pool)
    assert (proof.board, proof.value) == (board, ttt.solve(board))
    return pool.parts


def test_parts_give_the_value_of_the_whole(tmp_path):
    rng, values = random.Random(1), set()
    starts = [Board(), Board.empty(4, k=3), Board.empty(5, k=4), WIN]
    boards = [
        random_position(start, marks, rng) for start in starts for marks in range(0, 5, sized(2, 1))
    ]
    others = [Board("XXXOO...."), Board("XOXXOOOXX"), Board.empty(12, k=11)]
    for board in [*boards, *others, *sized([], [LARGE_WIN]), LARGE_WIN.play("i9")]:
        proof = Solver(threads=2).prove(board, folder=tmp_path)
        assert (proof.board, proof.value) == (board, ttt.solve(board))
        assert proof.nodes > 50 or Checker(bytes(proof)).value == proof.value
        values.add(proof.value)
    assert values == {1, 0, -1}


@pytest.mark.parametrize(
    ("mebibytes", "hunts"), [(None, (3, 256)), (64, (1, 64)), (300, (2, 150)), (600, (3, 200))]
)
def test_hunts_share_the_memory_that_is_given(mebibytes, hunts):
    count, memory = Solver(mebibytes and mebibytes << 20, threads=3)._native.hunts()
    assert (count, memory >> 20) == hunts


def test_a_board_is_read_as_in_other_calls(tmp_path):
    proof = ttt.prove("..../..../..../....", k=3, turn="O", folder=str(tmp_path / "new/folder"))
    assert (proof.board, proof.value) == (Board.empty(4, k=3, turn="O"), 1)


@pytest.mark.parametrize("board", [DRAW, WIN, LARGE_WIN], ids=["draw", "win", "large"])
def test_the_same_call_proves_only_what_is_missing(board, tmp_path):
    assert parts_redone(board, tmp_path) > 1
    assert parts_redone(board, tmp_path) == 0
    for part in sorted(tmp_path.iterdir())[1:]:
        part.unlink()
    assert parts_redone(board, tmp_path) > 0


@pytest.mark.parametrize(
    "damage", [lambda data: data[:-9], lambda data: b"", lambda data: data.replace(b"X", b"O", 1)]
)
def test_a_damaged_part_is_named_and_redone(damage, tmp_path):
    parts_redone(DRAW, tmp_path)
    (part,) = tmp_path.glob("*-X-d4-*")
    part.write_bytes(damage(part.read_bytes()))
    with pytest.warns(UserWarning, match=f"{part.name} will be proven again") as caught:
        assert parts_redone(DRAW, tmp_path) == 1
    assert caught[0].filename == __file__
    assert parts_redone(DRAW, tmp_path) == 0


class Killed(ThreadPoolExecutor):
    """Cancels the first part that would go on from a checkpoint."""

    def submit(self, *call):
        _, checkpoint, _ = call[4]
        if not checkpoint:
            return super().submit(*call)
        cancelled = Future()
        cancelled.cancel()
        return cancelled


@pytest.fixture
def checkpoint(tmp_path, monkeypatch):
    """That of a hunt of LARGE_WIN which was killed after its first stage."""
    monkeypatch.setattr("tictactoe_rs._proof.parts._NODES_PER_STAGE", 20_000)
    with Killed(1) as pool, pytest.raises(ttt.SearchTimeout, match="cancelled"):
        ttt.prove(LARGE_WIN, folder=tmp_path, executor=pool, time_limit=math.inf)
    return min(tmp_path.glob("*.checkpoint"))


def test_a_long_part_goes_on_from_its_checkpoint(checkpoint, tmp_path):
    with Killed(1) as pool, pytest.raises(ttt.SearchTimeout, match="cancelled"):
        ttt.prove(LARGE_WIN, folder=tmp_path, executor=pool, time_limit=math.inf)
    assert ttt.prove(LARGE_WIN, folder=tmp_path, time_limit=math.inf).value == 1
    assert checkpoint.with_suffix(".part").exists()
    assert not checkpoint.exists()


def test_a_damaged_checkpoint_is_named_and_redone(checkpoint, tmp_path):
    checkpoint.write_bytes(checkpoint.read_bytes()[:-9])
    with pytest.warns(UserWarning, match=f"{checkpoint.name} will be proven again") as caught:
        assert ttt.prove(LARGE_WIN, folder=tmp_path, time_limit=math.inf).value == 1
    assert caught[0].filename == __file__


def test_stages_need_no_folder(monkeypatch):
    with Counting(1) as whole:
        ttt.prove(LARGE_WIN, executor=whole, time_limit=math.inf)
    monkeypatch.setattr("tictactoe_rs._proof.parts._NODES_PER_STAGE", 20_000)
    with Counting(1) as staged:
        assert ttt.prove(LARGE_WIN, executor=staged, time_limit=math.inf).value == 1
    assert staged.parts > whole.parts


def test_a_part_counts_for_what_it_proves_and_not_for_its_name(tmp_path):
    parts_redone(DRAW, tmp_path)
    (centre,), other = tmp_path.glob("*-X-d4-*"), next(tmp_path.glob("*-X-*-d4.part"))
    centre.write_bytes(other.read_bytes())
    assert parts_redone(DRAW, tmp_path) == 1
    with pytest.raises(ttt.ProofError, match="only a part"):
        ttt.Proof.load(other)


def test_the_second_checker_reads_a_part(tmp_path):
    ttt.prove(Board("X........"), folder=tmp_path)
    assert -2 in {Checker(part.read_bytes()).value for part in tmp_path.iterdir()}


def test_other_files_in_the_folder_are_left_alone(tmp_path):
    (tmp_path / "notes.part").write_text("mine")
    parts_redone(WIN, tmp_path)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    parts_redone(Board.empty(6, 5, k=5), tmp_path)
    assert {path: path.read_bytes() for path in before} == before


@pytest.mark.filterwarnings("error")
def test_a_process_pool_that_loses_a_worker_keeps_its_finished_parts(tmp_path):
    folder, context = tmp_path / "parts", multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(1, context) as pool, pytest.raises(BrokenExecutor):
        ttt.prove(DRAW, folder=folder, executor=doom(pool, 4, tmp_path / "grave"))
    kept = {path: path.stat().st_mtime_ns for path in folder.iterdir()}
    assert len(kept) == 3
    with ProcessPoolExecutor(2, context) as pool:
        assert ttt.prove(DRAW, folder=folder, executor=pool).value == 0
        assert ttt.prove(LARGE_WIN, executor=pool).value == 1
    assert {path: path.stat().st_mtime_ns for path in kept} == kept


def test_a_run_ends_with_its_time_or_its_stop_and_leaves_no_thread(tmp_path):
    threads, stop, shares = threading.active_count(), threading.Event(), []
    with pytest.raises(ttt.SearchTimeout, match=r"within 0\.2 s.*goes on from the parts"):
        ttt.prove(Board.empty(9, 7, k=5), folder=tmp_path, time_limit=0.2)

    def progress(nodes, share):
        shares.append(share)
        if nodes:
            stop.set()

    with pytest.raises(ttt.SearchTimeout, match="stopped"):
        Solver(threads=2).prove(
            Board.empty(15), folder=tmp_path, time_limit=math.inf, stop=stop, progress=progress
        )
    assert set(shares) == {0}
    assert threading.active_count() <= threads


def test_stop_reaches_a_part_in_another_process():
    stop = threading.Event()
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        # With its worker started, the pool takes up the first part at once.
        assert ttt.prove(Board(), executor=pool).value == 0
        threading.Timer(0.3, stop.set).start()
        with pytest.raises(ttt.SearchTimeout, match="stopped"):
            ttt.prove(Board.empty(8, k=5), executor=pool, stop=stop, time_limit=120)
        assert pool.submit(abs, -1).result(timeout=60) == 1


def test_a_part_that_the_executor_cancels_is_a_timeout():
    class Cancelling(Executor):
        def submit(self, *call):
            future = Future()
            future.cancel()
            future.set_running_or_notify_cancel()
            return future

    with pytest.raises(ttt.SearchTimeout, match="the executor cancelled a part"):
        ttt.prove(DRAW, executor=Cancelling())


def test_bad_settings_are_refused_before_any_search(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(OSError, match="it is not a folder"):
        ttt.prove(Board.empty(15), folder=tmp_path / "file")
    with pytest.raises(TypeError, match=r"concurrent\.futures\.Executor, not int"):
        ttt.prove(Board.empty(15), executor=2)
    with pytest.raises(ValueError, match="time_limit"):
        ttt.prove(Board.empty(15), folder=tmp_path / "unmade", time_limit=-1)
    assert [path.name for path in tmp_path.iterdir()] == ["file"]
