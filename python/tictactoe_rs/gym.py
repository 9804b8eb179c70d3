"""Gymnasium environments, in which an agent plays against a bot. It needs the `gym` extra.

>>> import gymnasium
>>> env = gymnasium.make("tictactoe_rs.gym:TicTacToe-v0", size=(6, 6), k=4, opponent="level3")
>>> envs = gymnasium.make_vec("tictactoe_rs.gym:TicTacToe-v0", num_envs=1024, side="random")

`opponent` is a bundled bot's name or any bot. On freestyle 3x3 it is asked once for each position
that it can meet, and otherwise at each move. `side` is "X", "O" or "random"; X starts. `size` is a
side, or (width, height), and `rule` is freestyle by default. An observation is int8 (height, width,
2): the agent's marks, then the opponent's. The reward is 1, 0 or -1 at the end. A taken cell or a
foul ends the game with -1 and sets `info["illegal_move"]`.
"""

import random
import sys
from collections.abc import Sequence
from operator import index
from typing import Any

from . import _native
from ._native import MOST_THREADS, Board, _checked_count
from ._players.answers import AnyBot
from ._training.extras import needs

with needs("gymnasium", module=__name__, extra="gym"):
    import gymnasium
    import numpy as np
    from gymnasium.vector import AutoresetMode, VectorEnv
    from gymnasium.vector.utils import batch_space
    from numpy.typing import ArrayLike, NDArray

from ._training.arrays import Int8, Size, empty_board, read_actions
from ._training.envs import RENDER_MODES, checked_render_mode, rendered, start_option
from ._training.opponents import Flags, Stepped, opponent_for, upgraded

__all__ = ["TicTacToeEnv", "TicTacToeVectorEnv"]

_Info = dict[str, Any]
_Seeds = int | Sequence[int | None] | None


class _Games:
    """The games behind either environment, so that both follow one set of rules."""

    def __init__(
        self, count: int, empty: Board, opponent: str | AnyBot, side: str, threads: int = 1
    ) -> None:
        if side not in ("X", "O", "random"):
            raise ValueError(f"side must be 'X', 'O' or 'random', not {side!r}")
        self.empty, self.planes_shape = empty, (empty.height, empty.width, 2)
        self._side = None if side == "random" else side
        self._opponent = opponent_for(opponent, empty, self._side, threads)
        self._ended = self._opponent.ended_games(count, empty)
        self._no_actions = np.zeros(count, np.int64)
        self._state: NDArray[Any] | None = None

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "_odds" in state:
            # The first release had only 3x3, and kept the opponent's table without the opponent.
            vars(self).update(vars(_Games(state["_count"], Board(), "random", "X")))
            opponent, games = upgraded(state["_odds"], state["_state"])
            state = {"_side": state["_side"], "_opponent": opponent, "_state": games}
        vars(self).update(state)

    @property
    def state(self) -> NDArray[Any]:
        if self._state is None:
            raise gymnasium.error.ResetNeeded("call reset() first")
        return self._state

    def reset(self, rng: np.random.Generator, board: Board | None) -> tuple[Int8, Int8]:
        start, side = self.empty, self._side
        if board is not None:
            start, side = board, side or board.turn
            if side != board.turn and any(board.play(cell).is_over for cell in board.legal_moves):
                raise ValueError(
                    f"in {board.notation} the opponent could end the game before the agent moves; "
                    f"make the environment with side={board.turn!r} or side='random'"
                )
            self._opponent.prepare(start, side)
        state, seed = self._ended.copy(), rng.bit_generator.random_raw()
        planes, masks, _, _, _ = self._opponent.step(start, side, seed, state, self._no_actions)
        self._state = state
        return planes, masks

    def step(self, rng: np.random.Generator, actions: NDArray[np.int64]) -> Stepped:
        seed = rng.bit_generator.random_raw()
        return self._opponent.step(self.empty, self._side, seed, self.state, actions)

    def end(self, games: Flags) -> None:
        self.state.reshape(len(games), -1)[games, -1] |= 1

    def masks(self) -> Int8:
        return _native._action_masks(self.empty, self.state)

    def boards(self) -> tuple[Board, ...]:
        return tuple(_native._game_boards(self.empty, self.state))

    def spaces(self) -> tuple[gymnasium.Space[Any], gymnasium.Space[Any]]:
        """One game's observations and actions."""
        observations = gymnasium.spaces.Box(0, 1, self.planes_shape, np.int8)
        return observations, gymnasium.spaces.Discrete(len(self.empty))


class TicTacToeEnv(gymnasium.Env[Int8, int | np.integer[Any]]):
    """One game against `opponent`. An action is a cell, counted from 0.

    The module's description explains the arguments, the observations and the rewards.

    >>> env = ttt.gym.TicTacToeEnv(opponent="perfect")
    >>> observation, info = env.reset(seed=1)
    >>> observation, reward, terminated, truncated, info = env.step(0)
    >>> env.board
    Board('X../.O./...')
    """

    metadata = {"render_modes": list(RENDER_MODES), "render_fps": 2}  # noqa: RUF012

    def __init__(
        self,
        opponent: str | AnyBot = "random",
        side: str = "X",
        render_mode: str | None = None,
        *,
        size: Size = 3,
        k: int | None = None,
        rule: str | None = None,
    ) -> None:
        self.render_mode = checked_render_mode(render_mode)
        self._games = _Games(1, empty_board(size, k, rule), opponent, side)
        self._is_over = False
        self.observation_space, self.action_space = self._games.spaces()

    @property
    def board(self) -> Board:
        """The position now, with the agent's marks in its own colour."""
        return self._games.boards()[0]

    def reset(self, *, seed: int | None = None, options: _Info | None = None) -> tuple[Int8, _Info]:
        """Starts a game, and returns `(observation, info)`.

        `seed` fixes the opponent's moves, and a random side, from here on.
        `options={"board": ...}` starts from that position. The opponent moves first if it is its
        turn; with `side="random"`, the agent takes the side to move.

        >>> observation, info = ttt.gym.TicTacToeEnv().reset(options={"board": "XX./OO./..."})
        >>> observation.shape, info["action_mask"].tolist()
        ((3, 3, 2), [0, 0, 1, 0, 0, 1, 1, 1, 1])
        """
        games = self._games
        board = start_option(options, games.empty)
        super().reset(seed=seed)
        planes, mask = games.reset(self.np_random, board)
        self._is_over = False
        return planes.reshape(games.planes_shape), {"action_mask": mask, "illegal_move": False}

    def step(self, action: int | np.integer[Any]) -> tuple[Int8, float, bool, bool, _Info]:
        """Plays `action` and the opponent's reply.

        Returns `(observation, reward, terminated, truncated, info)`. Raises IllegalMoveError for
        an action off the board, and Gymnasium's ResetNeeded once the game is over.

        >>> env = ttt.gym.TicTacToeEnv()
        >>> observation, info = env.reset(options={"board": "XX./OO./..."})
        >>> observation, reward, terminated, truncated, info = env.step(2)
        >>> reward, terminated
        (1.0, True)
        """
        if self._is_over:
            raise gymnasium.error.ResetNeeded("the game is over; call reset()")
        games = self._games
        cells = np.array([games.empty.cell(action)], np.int64)
        planes, mask, rewards, ended, illegal = games.step(self.np_random, cells)
        self._is_over = ended.item()
        info = {"action_mask": mask, "illegal_move": illegal.item()}
        return planes.reshape(games.planes_shape), rewards.item(), self._is_over, False, info

    def action_masks(self) -> Int8:
        """A fresh array with 1 for each legal move.

        >>> env = ttt.gym.TicTacToeEnv()
        >>> observation, info = env.reset(options={"board": "XX./OO./..."})
        >>> env.action_masks().tolist()
        [0, 0, 1, 0, 0, 1, 1, 1, 1]
        """
        return self._games.masks()

    def render(self) -> Any:
        """The board as text for "ansi", or as uint8 (height, width, 3) pixels for "rgb_array".

        >>> env = ttt.gym.TicTacToeEnv(render_mode="ansi")
        >>> observation, info = env.reset(options={"board": "XX./OO./..."})
        >>> print(env.render().strip())
        X X .
        O O .
        . . .
        """
        return rendered(self.board, self.render_mode) if self.render_mode else None


class TicTacToeVectorEnv(VectorEnv[Int8, ArrayLike, NDArray[Any]]):
    """`num_envs` games against `opponent`, all stepped in one call.

    A game that has ended, or has been truncated after `max_episode_steps`, ignores its next action
    and starts again, with a reward of 0. A bundled opponent that searches uses `threads` threads.

    >>> envs = ttt.gym.TicTacToeVectorEnv(2, opponent="perfect")
    >>> observations, info = envs.reset(seed=1)
    >>> observations, rewards, terminated, truncated, info = envs.step([0, 8])
    >>> envs.boards
    (Board('X../.O./...'), Board('.../.O./..X'))
    """

    metadata = {**TicTacToeEnv.metadata, "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012
    _limit: "_StepLimit | None" = None

    def __init__(
        self,
        num_envs: int = 1,
        opponent: str | AnyBot = "random",
        side: str = "X",
        render_mode: str | None = None,
        *,
        size: Size = 3,
        k: int | None = None,
        rule: str | None = None,
        max_episode_steps: int | None = None,
        threads: int = 1,
    ) -> None:
        if index(num_envs) < 1:
            raise ValueError(f"num_envs must be 1 or more, not {num_envs}")
        self.num_envs = num_envs
        self.render_mode = checked_render_mode(render_mode)
        # To `gymnasium.make`, -1 means no limit.
        if max_episode_steps is not None and max_episode_steps != -1:
            self._limit = _StepLimit(max_episode_steps, num_envs)
        threads = _checked_count("threads", threads, MOST_THREADS)
        self._games = _Games(num_envs, empty_board(size, k, rule), opponent, side, threads)
        self.single_observation_space, self.single_action_space = self._games.spaces()
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    @property
    def boards(self) -> tuple[Board, ...]:
        """Each game's position now."""
        return self._games.boards()

    def reset(self, *, seed: _Seeds = None, options: _Info | None = None) -> tuple[Int8, _Info]:
        """Starts every game, and returns `(observations, info)`.

        `seed` fixes all the opponent's moves from here on. The games share one generator, so a
        list with a seed for each game seeds them as a whole. `options={"board": ...}` starts them
        all from that position. Later games start empty.

        >>> observations, info = ttt.gym.TicTacToeVectorEnv(64).reset(seed=1)
        >>> observations.shape, info["action_mask"].shape
        ((64, 3, 3, 2), (64, 9))
        """
        if options and "reset_mask" in options:
            raise ValueError("reset_mask is not supported; ended games start again by themselves")
        games = self._games
        board = start_option(options, games.empty)
        super().reset(seed=_one_seed(seed, self.num_envs))
        planes, masks = games.reset(self.np_random, board)
        if self._limit:
            self._limit.reset()
        illegal = np.zeros(self.num_envs, np.bool_)
        return planes.reshape(-1, *games.planes_shape), self._info(masks, illegal)

    def step(
        self, actions: ArrayLike
    ) -> tuple[Int8, NDArray[Any], NDArray[Any], NDArray[Any], _Info]:
        """Plays one cell of `actions` in each game, and the opponent's replies.

        Returns `(observations, rewards, terminated, truncated, info)`. If the action of an
        unfinished game is off the board, it raises IllegalMoveError and plays none of them.

        >>> envs = ttt.gym.TicTacToeVectorEnv(2, opponent="perfect")
        >>> observations, info = envs.reset(options={"board": "XX./OO./..."})
        >>> observations, rewards, terminated, truncated, info = envs.step([2, 8])
        >>> rewards.tolist(), terminated.tolist()
        ([1.0, -1.0], [True, True])
        """
        games, limit, cells = self._games, self._limit, read_actions(actions, self.num_envs)
        if limit:
            games.end(limit.restarts)
        planes, masks, rewards, ended, illegal = games.step(self.np_random, cells)
        return (
            planes.reshape(-1, *games.planes_shape),
            rewards,
            ended,
            limit.count_step(ended) if limit else np.zeros_like(ended),
            self._info(masks, illegal),
        )

    def _info(self, masks: Int8, illegal: Flags) -> _Info:
        # Gymnasium pairs each key with flags that say which games have it.
        present = {key: np.ones_like(illegal) for key in ("_action_mask", "_illegal_move")}
        return {"action_mask": masks.reshape(self.num_envs, -1), "illegal_move": illegal, **present}

    def action_masks(self) -> Int8:
        """A fresh (num_envs, cells) array with 1 for each legal move.

        >>> envs = ttt.gym.TicTacToeVectorEnv(64)
        >>> observations, info = envs.reset()
        >>> envs.action_masks().shape
        (64, 9)
        """
        return self._games.masks().reshape(self.num_envs, -1)

    def render(self) -> Any:
        """A tuple with each board, as the single environment renders it.

        >>> envs = ttt.gym.TicTacToeVectorEnv(2, render_mode="ansi")
        >>> observations, info = envs.reset()
        >>> len(envs.render())
        2
        """
        mode = self.render_mode
        return tuple(rendered(board, mode) for board in self.boards) if mode else None


def _one_seed(seed: _Seeds, games: int) -> int | None:
    if not isinstance(seed, Sequence | np.ndarray):
        return seed
    seeds = [None if each is None else index(each) for each in seed]
    given = [each for each in seeds if each is not None]
    if len(seeds) != games or min(given, default=0) < 0:
        raise ValueError(
            f"a list of seeds needs one for each of the {games} games: 0 or more, or None"
        )
    if not given:
        return None
    # To Gymnasium, one seed is short for that seed and those after it.
    if seeds == list(range(given[0], given[0] + games)):
        return given[0]
    return random.Random(repr(seeds)).getrandbits(128)


class _StepLimit:
    """What Gymnasium's `TimeLimit` does for one game, for each of several."""

    def __init__(self, most: int, games: int) -> None:
        self._most = _checked_count("max_episode_steps", most, sys.maxsize)
        self._steps = np.zeros(games, np.int64)
        self.restarts: Flags = np.zeros(games, np.bool_)

    def reset(self) -> None:
        self._steps[:], self.restarts[:] = 0, False

    def count_step(self, ended: Flags) -> Flags:
        """Returns which games it truncates."""
        self._steps += 1
        self._steps[self.restarts] = 0
        truncated = self._steps >= self._most
        self.restarts = truncated | ended
        return truncated


gymnasium.register(
    "TicTacToe-v0",
    entry_point=f"{__name__}:TicTacToeEnv",
    vector_entry_point=f"{__name__}:TicTacToeVectorEnv",
)
