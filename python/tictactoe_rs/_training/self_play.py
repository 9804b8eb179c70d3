"""Many games in which the learner plays both sides."""

import os
import sys
import threading
from types import SimpleNamespace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._errors import bad_board
from .._native import Board, _checked_count, _SelfPlay
from .arrays import Int8, Size, empty_board, read_actions, read_rows, shaped

# Kept up to date here, since asking the system at each step can cost as much as the step.
_process = SimpleNamespace(id=os.getpid())
if sys.platform != "win32":
    os.register_at_fork(after_in_child=lambda: setattr(_process, "id", os.getpid()))


class Step(NamedTuple):
    """What `SelfPlay` shows of its N games.

    Attributes:
        observations: int8 (N, height, width, 2): the marks of the side to move, then the other's.
        masks: int8 (N, cells), with 1 for each legal move.
        rewards: float32 (N,): 1 if the move just played won, -1 if it lost at misere, or 0.
        ended: bool (N,): whether that move ended the game. The row then shows a new one.

    >>> step = ttt.batch.SelfPlay(64).reset()
    >>> step.observations.shape, step.masks.shape, step.rewards.shape, step.ended.shape
    ((64, 3, 3, 2), (64, 9), (64,), (64,))
    """

    observations: Int8
    masks: Int8
    rewards: NDArray[np.float32]
    ended: NDArray[np.bool_]


class SelfPlay:
    """Many games in which the learner plays both sides. One call plays a move in each.

    `games` is how many. `size` is a side's length, or (width, height). X starts, and a game that
    ends starts again in the same step, so there is always a legal move. `seed` fixes
    `random_actions`. It can be copied and pickled, and threads that share it take turns.

    >>> games = ttt.batch.SelfPlay(64, size=15, seed=1)
    >>> step = games.reset()
    >>> for _ in range(100):
    ...     step = games.step(games.random_actions(), out=step)
    """

    def __init__(
        self,
        games: int,
        size: Size = 3,
        k: int | None = None,
        *,
        rule: str | None = None,
        seed: int | None = None,
    ) -> None:
        self._empty = empty_board(size, k, rule)
        self._count = _checked_count("games", games, sys.maxsize)
        self._games = _SelfPlay(self._empty, self._count)
        self._bits = np.random.PCG64(seed)
        self._lock, self._pid = threading.Lock(), _process.id

    def _own_lock(self) -> threading.Lock:
        if self._pid != _process.id:
            if self._lock.locked():
                raise RuntimeError(
                    "this process was forked while another thread was using these games; "
                    "make a new SelfPlay here, or fork between its calls"
                )
            self._pid = _process.id
        return self._lock

    def reset(self, boards: ArrayLike | None = None, *, turn: ArrayLike | None = None) -> Step:
        """Starts every game, on an empty board or from its row of `boards`, and returns a Step.

        Raises BoardError if a row is impossible or finished.

        >>> ttt.batch.SelfPlay(1).reset([[1, 1, 0, -1, -1, 0, 0, 0, 0]]).masks.tolist()
        [[0, 0, 1, 0, 0, 1, 1, 1, 1]]
        """
        games = _SelfPlay(self._empty, self._count)
        if boards is not None:
            rows = read_rows(boards, turn, self._empty.k, self._empty.rule)
            if (rows.like, rows.total) != (self._empty, self._count):
                raise bad_board(
                    "size", f"boards must have shape {self._shape}, not {np.shape(boards)}"
                )
            games.load(rows.cells, rows.turn)
        elif turn is not None:
            raise ValueError("turn is for the rows of boards, so give those too")
        games.observe(step := self._blank_step())
        with self._own_lock():
            self._games = games
        return step

    def step(self, actions: ArrayLike, *, out: Step | None = None) -> Step:
        """Plays one cell of `actions` in each game, and returns a Step.

        If an action is illegal, it raises IllegalMoveError and plays none of them. With `out`, an
        earlier Step, it writes into those arrays and allocates none, provided that `actions` is a
        contiguous array of signed integers.

        >>> games = ttt.batch.SelfPlay(1)
        >>> step = games.reset([[1, 1, 0, -1, -1, 0, 0, 0, 0]])
        >>> step = games.step([2])
        >>> step.rewards.tolist(), step.ended.tolist()
        ([1.0], [True])
        """
        if out is None:
            out = self._blank_step()
        elif not isinstance(out, Step):
            raise TypeError(f"out must be a Step, as reset() returns, not {type(out).__name__}")
        with self._own_lock():
            if not self._games.step(actions, out):
                self._games.step(read_actions(actions, self._count), out)
        return out

    def random_actions(self, *, out: NDArray[np.int16] | None = None) -> NDArray[np.int16]:
        """A legal move for each game, all equally likely: int16 (N,).

        >>> ttt.batch.SelfPlay(64, seed=1).random_actions().shape
        (64,)
        """
        actions = np.empty(self._count, np.int16) if out is None else out
        with self._own_lock():
            self._games.random_moves(self._bits.random_raw(), actions)
        return actions

    def to_array(self) -> tuple[Int8, Int8]:
        """The positions now, as `(cells, turn)` for `batch.solve` and the others.

        >>> cells, turn = ttt.batch.SelfPlay(2).to_array()
        >>> ttt.batch.solve(cells, turn=turn).tolist()
        [0, 0]
        """
        with self._own_lock():
            return shaped(self._empty, self._games.to_rows())

    def boards(self) -> list[Board]:
        """The positions now, as Boards.

        >>> games = ttt.batch.SelfPlay(2)
        >>> step = games.step([4, 0])
        >>> games.boards()
        [Board('.../.X./...'), Board('X../.../...')]
        """
        cells, turns = self.to_array()
        k, rule = self._empty.k, self._empty.rule
        return [
            Board(rows, turn="X" if turn == 1 else "O", k=k, rule=rule, symbols=(1, -1, 0))
            for rows, turn in zip(cells.reshape(self._shape).tolist(), turns, strict=True)
        ]

    @property
    def _shape(self) -> tuple[int, int, int]:
        return self._count, self._empty.height, self._empty.width

    def _blank_step(self) -> Step:
        return Step(
            np.empty((*self._shape, 2), np.int8),
            np.empty((self._count, len(self._empty)), np.int8),
            np.empty(self._count, np.float32),
            np.empty(self._count, np.bool_),
        )

    def __len__(self) -> int:
        return self._count

    def __repr__(self) -> str:
        empty = self._empty
        rule = "" if empty.rule == "freestyle" else f", rule={empty.rule!r}"
        return f"SelfPlay({self._count}, size=({empty.width}, {empty.height}), k={empty.k}{rule})"

    def __getstate__(self) -> dict[str, Any]:
        return {"version": 1, "empty": self._empty, "bits": self._bits, "games": self.to_array()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        if state["version"] != 1:
            raise ValueError(
                "these games were stored by a later tictactoe-rs; upgrade to open them"
            )
        cells, turn = state["games"]
        self._empty, self._bits, self._count = state["empty"], state["bits"], len(turn)
        self._lock, self._pid = threading.Lock(), _process.id
        self.reset(cells, turn=turn)


SelfPlay.__module__ = Step.__module__ = "tictactoe_rs.batch"
