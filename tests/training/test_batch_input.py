"""The arrays and keywords that a batch takes, and those that it refuses."""

import tracemalloc
from itertools import product

import numpy as np
import pytest

import tictactoe_rs as ttt
from helpers import colours_swapped
from tictactoe_rs import Board, batch

CELLS, _ = batch.to_array([*ttt.positions(), *map(colours_swapped, ttt.positions())])
FUNCTIONS = [batch.best_move, batch.solve, batch.winner, batch.move_values]
EXACT = [batch.best_move, batch.solve, batch.move_values]


def test_every_impossible_filling_is_refused():
    possible = set(map(tuple, CELLS.tolist()))
    for filling in product((0, 1, -1), repeat=9):
        if filling not in possible:
            with pytest.raises(ttt.BoardError, match="row 0"):
                batch.solve(np.array([filling], np.int8))


@pytest.mark.parametrize(
    "convert",
    [
        *(
            lambda a, dtype=dtype: a.astype(dtype)
            for dtype in ["i2", ">i4", "i8", "f2", "f4", ">f8"]
        ),
        np.asfortranarray,
        lambda a: a.reshape(-1, 3, 3),
        lambda a: np.asfortranarray(a.reshape(-1, 3, 3)),
        lambda a: np.repeat(a, 2, axis=1)[:, ::2],
        lambda a: a[::-1].copy()[::-1],
        lambda a: np.frombuffer(a.tobytes(), np.int8).reshape(-1, 9),
        np.ndarray.tolist,
    ],
)
def test_any_dtype_and_layout(convert):
    assert np.array_equal(batch.move_values(convert(CELLS)), batch.move_values(CELLS))


def test_unsigned_and_empty_arrays():
    assert batch.best_move(np.eye(9, dtype=np.uint64)[:1]).tolist() == [4]
    assert [f(np.zeros((0, 9)), turn=[]).shape for f in FUNCTIONS] == [(0,), (0,), (0,), (0, 9)]
    assert [part.shape for part in batch.to_array([])] == [(0, 9), (0,)]


@pytest.mark.parametrize(
    ("value", "dtype"),
    [
        (2, "i1"),
        (3, "i1"),
        (-128, "i1"),
        (5, "i1"),
        (255, "u1"),
        (257, "i4"),
        (2**64 - 1, "u8"),
        (0.5, "f4"),
        (np.nan, "f8"),
        (np.inf, "f2"),
    ],
)
@pytest.mark.parametrize("cell", [0, 8])
def test_a_bad_value_names_its_row(value, dtype, cell):
    cells = np.zeros((5000, 9), dtype)
    cells[[3000, 4000], cell] = value
    with pytest.raises(ttt.BoardError, match=f"row 3000: {value} is not"):
        batch.best_move(cells)


def test_the_first_bad_row_is_named_whatever_is_wrong_with_it():
    cells = np.zeros((9, 9))
    cells[7, 0], cells[2, :2] = np.nan, 1
    with pytest.raises(ttt.BoardError, match="row 2: X has 2 marks"):
        batch.winner(cells)


@pytest.mark.parametrize(
    ("turn", "cause"),
    [
        ([1, 1], "row 1: turn=X contradicts"),
        ([1, 0], "row 1: 0"),
        ([257, -1], "row 0: 257"),
        ([1], "shape"),
        ("Z", "'Z'"),
        (0, "not 0"),
    ],
)
def test_a_bad_turn(turn, cause):
    with pytest.raises(ttt.BoardError, match=cause):
        batch.solve([[0] * 9, [1] + [0] * 8], turn=turn)


def test_a_wrong_shape_or_type():
    for shape in [(9,), (3, 3), (2, 16), (2, 3, 3, 2)]:
        with pytest.raises(ttt.BoardError, match="shape"):
            batch.solve(np.zeros(shape))
    for dtype in [bool, complex, str, object]:
        with pytest.raises(TypeError, match="integers or floats"):
            batch.solve(np.zeros((1, 9), dtype))
    with pytest.raises(ttt.BoardError, match="row 1: the board is 4x4"):
        batch.to_array([Board(), Board.empty(4)])


def test_a_contiguous_int8_array_is_not_copied():
    cells = np.zeros((1_000_000, 3, 3), np.int8)
    tracemalloc.start()
    batch.best_move(cells)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(cells) <= peak < 2 * len(cells)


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
