"""Gymnasium environments for 3x3. It needs the `gym` extra.

    gymnasium.make("tictactoe_rs.gym:TicTacToe-v0", opponent="random", side="X")
    gymnasium.make_vec("tictactoe_rs.gym:TicTacToe-v0", num_envs=1024)

`opponent` is a bundled bot's name or any bot. It is asked once for each position that it can meet,
when the environment is made. `side` is "X", "O" or "random"; X starts. An observation is int8
(3, 3, 2): the agent's marks, then the opponent's. The reward is 1, 0 or -1 at the end. A taken cell
ends the game with -1 and sets `info["illegal_move"]`.
"""

from operator import index
from typing import Any

from . import _native, bots
from ._answers import AnyBot, asker, read_answer
from ._extras import needs
from ._native import Board, IllegalMoveError

with needs("gymnasium", module=__name__, extra="gym"):
    import gymnasium
    import numpy as np
    from gymnasium.vector import AutoresetMode, VectorEnv
    from gymnasium.vector.utils import batch_space
    from numpy.typing import ArrayLike, NDArray

__all__ = ["TicTacToeEnv", "TicTacToeVectorEnv"]

_Int8 = NDArray[np.int8]
_Flags = NDArray[np.bool_]
_Info = dict[str, Any]
_EMPTY = Board()


def _tabulate(opponent: str | AnyBot, side: str) -> NDArray[np.uint32]:
    """The opponent's odds in every position that it can meet against an agent on `side`."""
    if isinstance(opponent, str):
        if opponent not in bots._NAMED:
            raise ValueError(f"no bot is named {opponent!r}; choose from {', '.join(bots._NAMED)}")
        opponent = bots._NAMED[opponent]()
    ask, _ = asker(opponent)
    policy = []
    for agent in "XO" if side == "random" else side:
        boards = [_EMPTY]
        while boards:
            children: dict[Board, None] = {}
            for board in boards:
                moves = board.legal_moves
                if board.turn != agent:
                    chances, fault = read_answer(board, ask(board))
                    if fault:
                        raise IllegalMoveError(f"in {board.notation} the opponent {fault}")
                    policy.append((board, chances))
                    moves = tuple(chances)
                children |= dict.fromkeys(map(board.play, moves))
            boards = [board for board in children if not board.is_over]
    return _native._tabulate(policy)


class _Games:
    """The games behind either environment, so that both follow one set of rules."""

    def __init__(
        self, count: int, opponent: str | AnyBot, side: str, render_mode: str | None
    ) -> None:
        if side not in ("X", "O", "random"):
            raise ValueError(f"side must be 'X', 'O' or 'random', not {side!r}")
        if render_mode not in (None, "ansi"):
            raise ValueError(f"render_mode must be None or 'ansi', not {render_mode!r}")
        self._odds = _tabulate(opponent, side)
        self._side = None if side == "random" else side
        self._count = count
        self._state: NDArray[np.uint16] | None = None

    @property
    def state(self) -> NDArray[np.uint16]:
        """A row for each game, as `arena::Game` lays it out."""
        if self._state is None:
            raise gymnasium.error.ResetNeeded("call reset() first")
        return self._state

    def reset(self, rng: np.random.Generator) -> tuple[_Int8, _Int8]:
        self._state = _native._ended_games(self._count)
        return self.step(rng, np.zeros(self._count, np.int64))[:2]

    def step(
        self, rng: np.random.Generator, actions: NDArray[np.int64]
    ) -> tuple[_Int8, _Int8, NDArray[np.float64], _Flags, _Flags]:
        return _native._step(
            self._odds, self._side, rng.bit_generator.random_raw(), self.state, actions
        )

    def masks(self) -> _Int8:
        return _native._action_masks(self.state)

    def drawn(self) -> tuple[str, ...]:
        return tuple(f"{board}\n" for board in _native._game_boards(self.state))


def _observation_space() -> gymnasium.Space[Any]:
    return gymnasium.spaces.Box(0, 1, (3, 3, 2), np.int8)


class TicTacToeEnv(gymnasium.Env[_Int8, int | np.integer[Any]]):
    """One game against `opponent`. An action is a cell from 0 to 8."""

    metadata = {"render_modes": ["ansi"], "render_fps": 2}  # noqa: RUF012

    def __init__(
        self, opponent: str | AnyBot = "random", side: str = "X", render_mode: str | None = None
    ) -> None:
        self._games = _Games(1, opponent, side, render_mode)
        self._is_over = False
        self.render_mode = render_mode
        self.observation_space = _observation_space()
        self.action_space = gymnasium.spaces.Discrete(9)

    def reset(
        self, *, seed: int | None = None, options: _Info | None = None
    ) -> tuple[_Int8, _Info]:
        """Starts a game. `seed` fixes the opponent's moves, and a random side, from here on."""
        super().reset(seed=seed)
        planes, mask = self._games.reset(self.np_random)
        self._is_over = False
        return planes.reshape(3, 3, 2), {"action_mask": mask, "illegal_move": False}

    def step(self, action: int | np.integer[Any]) -> tuple[_Int8, float, bool, bool, _Info]:
        """Plays `action` and the reply. An action outside 0 to 8 raises IllegalMoveError."""
        if self._is_over:
            raise gymnasium.error.ResetNeeded("the game is over; call reset()")
        # On an empty board, this refuses just what is outside the action space.
        _EMPTY.play(action)
        planes, mask, rewards, ended, illegal = self._games.step(
            self.np_random, np.array([action], np.int64)
        )
        self._is_over = ended.item()
        info = {"action_mask": mask, "illegal_move": illegal.item()}
        return planes.reshape(3, 3, 2), rewards.item(), self._is_over, False, info

    def action_masks(self) -> _Int8:
        """A fresh array with 1 for each legal move."""
        return self._games.masks()

    def render(self) -> Any:
        """The board as text, if `render_mode` is "ansi"."""
        return self._games.drawn()[0] if self.render_mode else None


class TicTacToeVectorEnv(VectorEnv[_Int8, ArrayLike, NDArray[Any]]):
    """`num_envs` games, all stepped in one Rust call.

    A game that has ended ignores its next action and starts again, with a reward of 0.
    """

    metadata = {**TicTacToeEnv.metadata, "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int = 1,
        opponent: str | AnyBot = "random",
        side: str = "X",
        render_mode: str | None = None,
    ) -> None:
        if index(num_envs) < 1:
            raise ValueError(f"num_envs must be 1 or more, not {num_envs}")
        self._games = _Games(num_envs, opponent, side, render_mode)
        self.num_envs = num_envs
        self.render_mode = render_mode
        self.single_observation_space = _observation_space()
        self.single_action_space = gymnasium.spaces.Discrete(9)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(
        self, *, seed: int | None = None, options: _Info | None = None
    ) -> tuple[_Int8, _Info]:
        """Starts every game. One `seed` fixes all the opponent's moves from here on."""
        if options and "reset_mask" in options:
            raise ValueError("reset_mask is not supported; ended games start again by themselves")
        super().reset(seed=seed)
        planes, masks = self._games.reset(self.np_random)
        return planes.reshape(-1, 3, 3, 2), self._info(masks, np.zeros(self.num_envs, np.bool_))

    def step(
        self, actions: ArrayLike
    ) -> tuple[_Int8, NDArray[Any], NDArray[Any], NDArray[Any], _Info]:
        """Plays an action in each game. If a live game's is outside 0 to 8, none is played."""
        cells = np.asarray(actions)
        if cells.dtype.kind not in "iu":
            raise TypeError(f"actions must be integers, not {cells.dtype}")
        if cells.shape != (self.num_envs,):
            raise ValueError(f"actions must have shape ({self.num_envs},), not {cells.shape}")
        if cells.dtype == np.uint64 and cells.max() > np.iinfo(np.int64).max:
            _EMPTY.play(cells.max())
        planes, masks, rewards, ended, illegal = self._games.step(
            self.np_random, np.require(cells, np.int64, ["C", "A"])
        )
        return (
            planes.reshape(-1, 3, 3, 2),
            rewards,
            ended,
            np.zeros_like(ended),
            self._info(masks, illegal),
        )

    def _info(self, masks: _Int8, illegal: _Flags) -> _Info:
        # Gymnasium pairs each key with flags that say which games have it.
        present = {key: np.ones_like(illegal) for key in ("_action_mask", "_illegal_move")}
        return {"action_mask": masks.reshape(-1, 9), "illegal_move": illegal, **present}

    def action_masks(self) -> _Int8:
        """A fresh (num_envs, 9) array with 1 for each legal move."""
        return self._games.masks().reshape(-1, 9)

    def render(self) -> Any:
        """A tuple with each board as text, if `render_mode` is "ansi"."""
        return self._games.drawn() if self.render_mode else None


gymnasium.register(
    "TicTacToe-v0",
    entry_point=f"{__name__}:TicTacToeEnv",
    vector_entry_point=f"{__name__}:TicTacToeVectorEnv",
)
