"""Planes and symmetries."""

import numpy as np
import pytest

import tictactoe_rs as ttt
from tictactoe_rs import batch
from training_helpers import SHAPES, played_positions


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


@pytest.mark.parametrize("shape", SHAPES)
def test_planes_give_back_the_boards_even_from_the_winner_s_side(shape):
    k, boards = shape[2], played_positions(*shape, games=8, starters="X")
    cells, turn = batch.to_array(boards)
    planes, won = batch.to_planes(cells, k=k), batch.winner(cells, k=k) != 0
    planes[won] = planes[won][..., ::-1]
    assert won.any()
    assert all(map(np.array_equal, batch.from_planes(planes, k=k), (cells, turn)))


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
