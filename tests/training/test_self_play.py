import copy
import pickle
import tracemalloc
from collections import Counter

import numpy as np
import pytest

import tictactoe_rs as ttt
from tictactoe_rs import Board, batch
from training_helpers import SHAPES, legal, planes_of, played_positions


def assert_shows(step, boards):
    assert step.observations.tolist() == [planes_of(board, board.turn) for board in boards]
    assert list(map(legal, step.masks)) == [board.legal_moves for board in boards]


@pytest.mark.parametrize("shape", SHAPES)
def test_every_ply_agrees_with_the_board(shape):
    width, height, k = shape
    empty, games = Board.empty(width, height, k=k), batch.SelfPlay(12, (width, height), k, seed=1)
    step, boards, endings = games.reset(), [empty] * len(games), Counter()
    assert [part.dtype for part in step] == [np.int8, np.int8, np.float32, np.bool_]
    assert not step.rewards.any()
    for ply in range(120):
        assert_shows(step, boards)
        actions = games.random_actions()
        step = games.step(actions, out=step if ply % 2 else None)
        boards = list(map(Board.play, boards, actions))
        assert step.rewards.tolist() == [board.winner is not None for board in boards]
        assert step.ended.tolist() == [board.is_over for board in boards]
        endings.update(board.winner for board in boards if board.is_over)
        boards = [empty if board.is_over else board for board in boards]
    assert games.boards() == boards
    assert {"X", "O", *[None] * (shape in [(3, 3, 3), (5, 3, 4)])} <= set(endings)


def test_every_3x3_move_agrees_with_the_board(unfinished):
    moves = [(board, cell) for board in unfinished for cell in board.legal_moves]
    games = batch.SelfPlay(len(moves))
    games.reset(batch.to_array(board for board, _ in moves)[0])
    step, after = games.step([cell for _, cell in moves]), [b.play(cell) for b, cell in moves]
    assert step.rewards.tolist() == [board.winner is not None for board in after]
    assert step.ended.tolist() == [board.is_over for board in after]
    wanted = batch.to_array(Board() if board.is_over else board for board in after)
    assert np.array_equal(step.observations, batch.to_planes(*wanted))


@pytest.mark.parametrize("shape", [(3, 3, 3), (5, 4, 4)])
def test_games_start_from_given_positions_and_copy_and_pickle(shape):
    boards = [board for board in played_positions(*shape, games=2) if not board.is_over]
    games, (cells, turn) = batch.SelfPlay(len(boards), shape[:2], shape[2]), batch.to_array(boards)
    assert_shows(games.reset(cells, turn=turn), boards)
    assert all(map(np.array_equal, games.to_array(), (cells, turn)))
    twins = [copy.deepcopy(games), pickle.loads(pickle.dumps(games)), games]
    assert [twin.boards() for twin in twins] == [boards] * 3
    assert len({twin.step(twin.random_actions()).observations.tobytes() for twin in twins}) == 1


@pytest.mark.parametrize("size", [3, 4])
def test_random_actions_are_even_and_seeded(size):
    games = batch.SelfPlay(30_000, size, seed=1)
    games.step(np.zeros(len(games), int))
    actions = games.random_actions()
    shares = np.bincount(actions) / len(games)
    assert shares.tolist() == pytest.approx([0] + [1 / (size**2 - 1)] * (size**2 - 1), abs=0.006)
    first, same, other = (batch.SelfPlay(50, size, seed=s).random_actions() for s in (1, 1, 2))
    assert first.tolist() == same.tolist() != other.tolist()


@pytest.mark.parametrize("size", [3, 4])
@pytest.mark.parametrize("dtype", ["i1", "i2", "i4", "i8", "u1", "u8", ">i4"])
def test_actions_of_any_integer_type_and_layout(size, dtype):
    cells = np.array([3, 1, 8], dtype)
    unaligned = np.frombuffer(b"." + cells.tobytes(), dtype, offset=1)
    for actions in (cells, cells.repeat(2)[::2], unaligned):
        marks = batch.SelfPlay(3, size).step(actions).observations[..., 1]
        assert marks.reshape(3, -1).argmax(axis=1).tolist() == [3, 1, 8]


@pytest.mark.parametrize("size", [3, 4])
@pytest.mark.parametrize(
    ("action", "cause"), [(0, "taken by X"), (16, "off"), (-1, "off"), (65, "off"), (2**40, "off")]
)
def test_an_illegal_action_is_named_and_changes_nothing(size, action, cause):
    games = batch.SelfPlay(3, size)
    step, boards = games.step([0, 0, 0]), games.boards()
    with pytest.raises(ttt.IllegalMoveError, match=f"game 1: cell {action} is {cause}"):
        games.step([1, action, action], out=step)
    assert games.boards() == boards
    assert_shows(step, boards)


@pytest.mark.parametrize("size", [3, 9])
def test_stepping_into_an_earlier_step_allocates_no_array(size):
    games = batch.SelfPlay(20_000, size)
    step, actions = games.reset(), games.random_actions()
    tracemalloc.start()
    for _ in range(3):
        assert games.step(games.random_actions(out=actions), out=step) is step
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 5000


def test_misuse_is_named():
    games = batch.SelfPlay(2, 4)
    step = games.reset()
    frozen, won = step.masks.copy(), np.zeros((2, 4, 4))
    frozen.flags.writeable = False
    won[1, 0], won[1, 1, :3] = 1, -1
    overlapping = step.observations.reshape(-1)[:32].reshape(2, 16)
    for masks in (frozen, step.masks[:1], np.asfortranarray(frozen), frozen > 0, overlapping, None):
        with pytest.raises(ValueError, match=r"out\.masks must be"):
            games.step([0, 0], out=step._replace(masks=masks))
    for error, cause, call in [
        (TypeError, "integers", lambda: games.step([0.0, 1.0])),
        (ValueError, r"shape \(2,\)", lambda: games.step(np.zeros(3, int))),
        (TypeError, "Step", lambda: games.step([0, 0], out=step.masks)),
        (ValueError, "int16", lambda: games.random_actions(out=np.zeros(2))),
        (ttt.BoardError, r"shape \(2, 4, 4\)", lambda: games.reset(np.zeros((2, 4, 5)))),
        (ttt.GameOverError, "row 1", lambda: games.reset(won)),
        (ValueError, "games", lambda: batch.SelfPlay(0)),
        (MemoryError, "no room", lambda: batch.SelfPlay(2**62, 9)),
        (ttt.BoardError, "size", lambda: batch.SelfPlay(1, (3, 4, 5))),
        (ttt.BoardError, "at most 26", lambda: batch.SelfPlay(1, 27)),
    ]:
        with pytest.raises(error, match=cause):
            call()
    assert games.boards() == [Board.empty(4)] * 2
