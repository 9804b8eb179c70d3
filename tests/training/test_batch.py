import tracemalloc
from itertools import product

import numpy as np
import pytest

import tictactoe_rs as ttt
from helpers import colours_swapped
from tictactoe_rs import Board, batch

BOARDS = [*ttt.positions(), *map(colours_swapped, ttt.positions())]
CELLS, TURNS = batch.to_array(BOARDS)
FUNCTIONS = [batch.best_move, batch.solve, batch.winner, batch.move_values]


def expected(board):
    values = {move.move: move.value for move in ttt.analyze(board)}
    return (
        -1 if board.is_over else ttt.best_move(board),
        ttt.solve(board),
        {"X": 1, "O": -1, None: 0}[board.winner],
        [values.get(cell, batch.UNPLAYABLE) for cell in range(9)],
    )


def answers(cells, **turn):
    results = [function(cells, **turn) for function in FUNCTIONS]
    assert {result.dtype for result in results} == {np.dtype(np.int8)}
    return list(zip(*(result.tolist() for result in results), strict=True))


def test_agrees_with_the_single_calls_on_every_position():
    assert answers(CELLS, turn=TURNS) == list(map(expected, BOARDS))
    assert answers(CELLS) == [expected(Board(row)) for row in CELLS]
    for side, sign in [("X", 1), ("O", -1)]:
        wanted = [expected(board) for board in BOARDS if board.turn == side]
        assert (
            answers(CELLS[sign == TURNS], turn=side)
            == answers(CELLS[sign == TURNS], turn=sign)
            == wanted
        )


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


def test_planes_give_back_the_cells_and_the_turn():
    cells, turns = batch.to_array(ttt.positions())
    own = (cells * turns[:, None]).reshape(-1, 3, 3)
    planes = np.stack([own == 1, own == -1], axis=-1)
    for form in (planes, planes.astype(np.float32), planes.reshape(2, -1, 3, 3, 2)):
        assert all(map(np.array_equal, batch.from_planes(form), (cells, turns)))
    won = batch.winner(cells) != 0
    assert np.array_equal(batch.from_planes(planes[won][..., ::-1])[0], cells[won])


@pytest.mark.parametrize(
    ("flags", "cause"),
    [([1, 1], "both planes"), ([2, 0], "2 is not"), ([0.5, 0], "0.5"), ([0, 1, 0, 1], "2 marks")],
)
def test_bad_planes(flags, cause):
    planes = np.zeros((2, 18))
    planes[1, : len(flags)] = flags
    with pytest.raises(ttt.BoardError, match=f"row 1: .*{cause}"):
        batch.from_planes(planes.reshape(2, 3, 3, 2))
