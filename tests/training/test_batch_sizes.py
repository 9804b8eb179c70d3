"""Batches past 3x3."""

import random
import threading
from collections import defaultdict
from textwrap import dedent

import numpy as np
import pytest

import tictactoe_rs as ttt
from helpers import cases, posix_only, python
from tictactoe_rs import Board, batch
from training_helpers import SHAPES, SIGNS, planes_of, played_positions

EXACT = [batch.best_move, batch.solve, batch.move_values]
HARD = np.zeros((4, 8, 8), np.int8)


def assert_agrees_with_the_single_calls(boards, threads):
    cells, turn = batch.to_array(boards)
    moves, values, by_move = (f(cells, turn=turn, k=boards[0].k, threads=threads) for f in EXACT)
    assert (moves.dtype, values.dtype, by_move.dtype) == (np.int16, np.int8, np.int8)
    for row, board in enumerate(boards):
        assert moves[row] == (-1 if board.is_over else ttt.best_move(board))
        assert values[row] == ttt.solve(board)
        scores = {move.move: move.value for move in ttt.analyze(board)}
        assert by_move[row].tolist() == [scores.get(c, batch.UNPLAYABLE) for c in range(len(board))]


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("shape", [(4, 4, 3), (4, 4, 4), (5, 3, 4), (3, 6, 3), (5, 4, 4)])
def test_rows_that_share_a_table_agree_with_the_single_calls(shape, threads):
    boards = played_positions(*shape, games=25)
    random.Random(threads).shuffle(boards)
    assert_agrees_with_the_single_calls(boards, threads)


def test_endgames_past_64_cells_agree_with_the_single_calls():
    boards = played_positions(10, 7, 7, games=12)
    boards = [board for board in boards if len(board.legal_moves) < 9]
    assert {ttt.solve(board) for board in boards} == {-1, 0, 1}
    assert_agrees_with_the_single_calls(boards, threads=2)


def test_values_are_those_found_by_brute_force():
    by_shape = defaultdict(list)
    for case in cases("endgames.csv"):
        board = Board(case["board"], k=int(case["k"]))
        by_shape[board.width, board.height, board.k].append((board, int(case["value"])))
    for (_, _, k), known in by_shape.items():
        cells, turn = batch.to_array(board for board, _ in known)
        assert batch.solve(cells, turn=turn, k=k).tolist() == [value for _, value in known]


@pytest.mark.parametrize("shape", [*SHAPES, (26, 26, 3)])
def test_cells_winners_and_planes_agree_with_the_board(shape):
    k, boards = shape[2], played_positions(*shape, games=4)
    cells, turn = batch.to_array(boards)
    assert cells.reshape(len(boards), -1).tolist() == [[SIGNS[m] for m in b] for b in boards]
    assert turn.tolist() == [SIGNS[board.turn] for board in boards]
    winners = batch.winner(cells.astype(float), turn=turn, k=k, threads=2)
    assert winners.tolist() == [SIGNS[board.winner] for board in boards]
    assert batch.to_planes(cells, turn, k=k).tolist() == [planes_of(b, b.turn) for b in boards]


@pytest.mark.parametrize("shape", SHAPES)
def test_planes_give_back_the_boards_even_from_the_winner_s_side(shape):
    k, boards = shape[2], played_positions(*shape, games=8, starters="X")
    cells, turn = batch.to_array(boards)
    planes, won = batch.to_planes(cells, k=k), batch.winner(cells, k=k) != 0
    planes[won] = planes[won][..., ::-1]
    assert won.any()
    assert all(map(np.array_equal, batch.from_planes(planes, k=k), (cells, turn)))


@pytest.mark.parametrize("shape", [(3, 3, 3), (5, 4, 4), (10, 9, 5)])
def test_search_gives_what_the_single_call_does_on_any_threads(shape):
    boards = played_positions(*shape, games=2)[-25:]
    cells, turn = batch.to_array(boards)
    results = [b.is_over or ttt.search(b, nodes=500, time_limit=None) for b in boards]
    for threads in (1, 2):
        moves, scores = batch.search(cells, turn=turn, k=shape[2], nodes=500, threads=threads)
        assert moves.dtype == (np.int8 if shape[0] == 3 else np.int16)
        for board, result, move, score in zip(boards, results, moves, scores, strict=True):
            wanted = (-1, ttt.solve(board)) if board.is_over else (result.move, result.score)
            assert (move, score) == pytest.approx(wanted)


@pytest.mark.parametrize("shape", [(3, 3, 3), (4, 4, 3), (5, 3, 3)])
def test_symmetries_move_boards_planes_and_policies_together(shape):
    width, height, k = shape
    cells, turn = batch.to_array(played_positions(*shape, games=3))
    values = batch.move_values(cells, turn=turn, k=k)
    images, moved = batch.symmetries(cells, values.astype(np.float32))
    count = 8 if width == height else 4
    assert (images.shape, moved.dtype) == ((count * len(cells), *cells.shape[1:]), np.float32)
    assert np.array_equal(images[: len(cells)], cells)
    turns = np.tile(turn, count)
    assert np.array_equal(moved, batch.move_values(images, turn=turns, k=k))
    planes = batch.symmetries(batch.to_planes(cells, turn, k=k))
    assert np.array_equal(planes, batch.to_planes(images, turns, k=k))
    grid = np.arange(width * height).reshape(1, height, width)
    assert len(np.unique(batch.symmetries(grid, grid)[1], axis=0)) == count


def test_symmetries_name_a_wrong_shape():
    with pytest.raises(ValueError, match=r"policies must have shape \(2, 20\)"):
        batch.symmetries(np.zeros((2, 4, 5)), np.zeros((2, 5, 4)))
    with pytest.raises(ttt.BoardError, match="height, width"):
        batch.symmetries(np.zeros((7, 2, 5, 5)))


@pytest.mark.parametrize("function", [*EXACT, batch.winner, batch.search, batch.to_planes])
@pytest.mark.parametrize("side", [8, 9])
@pytest.mark.parametrize(
    ("marks", "cause"), [([1, 1], "X has 2 marks"), ([2], "2 is not"), ([0.5], "0.5 is not")]
)
def test_the_first_bad_row_is_named_before_any_search(function, side, marks, cause):
    cells = np.zeros((900, side, side))
    cells[[700, 800], 0, : len(marks)] = marks
    threads = {} if function is batch.to_planes else {"threads": 3}
    with pytest.raises(ttt.BoardError, match=f"row 700: {cause}"):
        function(cells, **threads)


@pytest.mark.parametrize("shape", [(3, 3), (4, 5)])
@pytest.mark.parametrize("function", [batch.solve, batch.search])
@pytest.mark.parametrize(
    ("keywords", "error"),
    [
        ({"k": 6}, ttt.BoardError),
        ({"threads": 0}, ValueError),
        ({"threads": 1.5}, TypeError),
        ({"time_limit": -1}, ValueError),
        ({"stop": True}, TypeError),
        ({"progress": True}, TypeError),
    ],
)
def test_a_bad_keyword_is_named(shape, function, keywords, error):
    with pytest.raises(error, match=next(iter(keywords))):
        function(np.zeros((1, *shape)), **keywords)


def test_no_rows_give_no_answers():
    none = np.zeros((0, 4, 5))
    assert [function(none, threads=2).shape for function in EXACT] == [(0,), (0,), (0, 20)]
    assert [part.shape for part in batch.search(none)] == [(0,), (0,)]
    assert batch.from_planes(batch.to_planes(none))[0].shape == batch.symmetries(none).shape


@pytest.mark.parametrize("function", EXACT)
@pytest.mark.parametrize(("side", "threads"), [(8, 1), (8, 2), (15, 2)])
def test_a_time_limit_names_its_row(function, side, threads):
    cells = np.zeros((4, side, side))
    cells[:2, 0, :5], cells[:2, 1, :4] = 1, -1
    with pytest.raises(ttt.SearchTimeout, match=r"row 2: no exact answer within 0\.02 s"):
        function(cells, time_limit=0.02, threads=threads)


@pytest.mark.parametrize("threads", [1, 2])
def test_progress_rises_and_stop_ends_the_call(threads):
    stop, seen = threading.Event(), []

    def progress(done, total):
        seen.append((done, total, threading.current_thread()))
        if done >= 2:
            stop.set()

    cells = HARD.copy()
    cells[:2, 0, :5], cells[:2, 1, :4] = 1, -1
    with pytest.raises(ttt.SearchTimeout, match="row 2: stopped"):
        batch.solve(cells, threads=threads, stop=stop, progress=progress)
    assert seen[-1] == (2, 4, threading.current_thread())
    moves, _ = batch.search(cells, time_limit=1e6, threads=threads, stop=stop, progress=progress)
    assert (moves >= 0).tolist() == [False, False, True, True]
    assert seen[-1][:2] == (4, 4)


@posix_only
@pytest.mark.parametrize("call", ["solve(hard)", "search(hard, time_limit=1e6, threads=2)"])
def test_other_threads_run_and_ctrl_c_ends_the_call(call):
    code = f"""
        import os, signal, threading, numpy as np
        from tictactoe_rs import batch
        hard = np.zeros((9, 8, 8))
        signal.signal(signal.SIGINT, signal.default_int_handler)
        try:
            threading.Timer(0.1, os.kill, [os.getpid(), signal.SIGINT]).start()
            batch.{call}
        except KeyboardInterrupt:
            print("interrupted")
    """
    assert python(dedent(code)) == "interrupted"


@posix_only
@pytest.mark.parametrize(
    "call",
    [
        "move_values(np.zeros((rows * 5000, 9), np.int8))",
        "search(np.zeros((rows, 15, 15), np.int8), nodes=300, threads=2)",
        "solve(np.zeros((rows * 50, 4, 4), np.int8), threads=2)",
    ],
)
def test_a_fork_during_the_first_call_or_after_it_does_not_hang_the_child(call):
    """With no timed switches, the fork comes as soon as the other thread lets go of the GIL."""
    code = f"""
        import os, signal, sys, threading, warnings, numpy as np
        from tictactoe_rs import _native, batch
        warnings.simplefilter("ignore")
        def call(rows):
            batch.{call}
        def fork():
            if not (child := os.fork()):
                signal.alarm(20)
                call(4)
                os._exit(0)
            return os.waitpid(child, 0)[1]
        def announced(native):
            return lambda *arguments: has_begun.set() or native(*arguments)
        has_begun = threading.Event()
        _native._batch = announced(_native._batch)
        _native._search_rows = announced(_native._search_rows)
        sys.setswitchinterval(100)
        thread = threading.Thread(target=call, args=[40])
        thread.start()
        has_begun.wait()
        during = fork()
        thread.join()
        print(during, fork())
    """
    assert python(dedent(code)) == "0 0"
