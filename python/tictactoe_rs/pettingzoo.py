"""A PettingZoo environment, for two learners. It needs the `pettingzoo` extra.

>>> import pettingzoo, tictactoe_rs.pettingzoo
>>> env = tictactoe_rs.pettingzoo.env(size=(15, 15), k=5)
>>> env = pettingzoo.make("aec", "tictactoe_rs/tictactoe-v0", size=4)

Its agents, spaces and rewards are those of PettingZoo's own tic-tac-toe, on any size. "player_1"
is X, who starts. A taken cell or a foul ends the game with -1 for the mover and 0 for the other.
"""

from functools import cached_property
from typing import Any

from ._native import Board, _foul, _observe
from ._training.extras import needs

with needs("pettingzoo", module=__name__, extra="pettingzoo"):
    import pettingzoo

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded

from ._training.arrays import Int8, Size, empty_board
from ._training.envs import RENDER_MODES, checked_render_mode, rendered, start_option

__all__ = ["TicTacToeAECEnv", "env"]

_RENDER_MODES = (*RENDER_MODES, "human")
_SIDES = {"player_1": "X", "player_2": "O"}
_AGENTS = {side: agent for agent, side in _SIDES.items()}


class TicTacToeAECEnv(pettingzoo.AECEnv[str, dict[str, Int8], Any]):  # type: ignore[misc]
    """One game, in which the agents take turns. It checks its own use, and so needs no wrappers.

    An observation has "observation", int8 (height, width, 2) with the agent's marks first, and
    "action_mask", which is all 0 unless the agent is to move. An action is a cell, from 0.

    >>> env = ttt.pettingzoo.TicTacToeAECEnv()
    >>> env.reset()
    >>> for agent in env.agent_iter():
    ...     observation, reward, terminated, truncated, info = env.last()
    ...     env.step(None if terminated else observation["action_mask"].argmax())
    >>> env.board
    Board('XOX/OXO/X..')
    """

    metadata = {  # noqa: RUF012
        "name": "tictactoe_rs_v0",
        "render_modes": list(_RENDER_MODES),
        "render_fps": 2,
        "is_parallelizable": False,
    }

    def __init__(
        self,
        size: Size = 3,
        k: int | None = None,
        render_mode: str | None = None,
        *,
        rule: str | None = None,
    ) -> None:
        super().__init__()
        self.render_mode = checked_render_mode(render_mode, _RENDER_MODES)
        self._empty = empty = empty_board(size, k, rule)
        self._board: Board | None = None
        self.possible_agents, self.agents = list(_SIDES), list(_SIDES)
        self.agent_selection = _AGENTS["X"]
        self.action_spaces = {agent: spaces.Discrete(len(empty)) for agent in _SIDES}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (empty.height, empty.width, 2), np.int8),
                action_mask=spaces.Box(0, 1, (len(empty),), np.int8),
            )
            for agent in _SIDES
        }

    @property
    def board(self) -> Board:
        """The position now."""
        if self._board is None:
            raise ResetNeeded("call reset() first")
        return self._board

    @cached_property
    def state_space(self) -> spaces.Box:
        """The space of `state()`.

        >>> ttt.pettingzoo.env().state_space.shape
        (3, 3, 2)
        """
        return spaces.Box(0, 1, (self._empty.height, self._empty.width, 2), np.int8)

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        """The space of what `agent` observes. It is the same object at each call.

        >>> ttt.pettingzoo.env().observation_space("player_1")["observation"].shape
        (3, 3, 2)
        """
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """The space of the actions of `agent`. It is the same object at each call.

        >>> ttt.pettingzoo.env().action_space("player_1")
        Discrete(9)
        """
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Starts a game, from `options["board"]` if that is given. `seed` changes nothing.

        >>> env = ttt.pettingzoo.env()
        >>> env.reset(options={"board": "X../.../..."})
        >>> env.agent_selection
        'player_2'
        """
        start = start_option(options, self._empty)
        self._board = self._empty if start is None else start
        self._is_over = False
        self.agents = list(_SIDES)
        self.agent_selection = _AGENTS[self._board.turn]
        self.rewards = dict.fromkeys(_SIDES, 0.0)
        self._cumulative_rewards = self.rewards.copy()
        self.terminations = dict.fromkeys(_SIDES, False)
        self.truncations = self.terminations.copy()
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in _SIDES}
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> dict[str, Int8]:
        """Fresh arrays with what `agent` sees, and its legal moves.

        >>> env = ttt.pettingzoo.env()
        >>> env.reset(options={"board": "XX./OO./..."})
        >>> env.observe("player_1")["action_mask"].tolist()
        [0, 0, 1, 0, 0, 1, 1, 1, 1]
        """
        board = self.board
        may_move = agent == self.agent_selection and not self._is_over
        planes, mask = _observe(board, _SIDES[agent], may_move)
        return {"observation": planes, "action_mask": mask}

    def step(self, action: Any) -> None:
        """Plays the selected agent's move. Raises IllegalMoveError for one off the board.

        Once the game is over, each agent takes a last step with None.

        >>> env = ttt.pettingzoo.env()
        >>> env.reset(options={"board": "XX./OO./..."})
        >>> env.step(2)
        >>> env.rewards
        {'player_1': 1.0, 'player_2': -1.0}
        """
        board = self.board
        if not self.agents:
            raise ResetNeeded("the game is over; call reset()")
        mover = self.agent_selection
        # A wrapper may have ended the game, so these are read and not `_is_over`.
        if self.terminations[mover] or self.truncations[mover]:
            self._was_dead_step(action)
            return
        cell = board.cell(action)
        waiter = self.agent_selection = "player_2" if mover == "player_1" else "player_1"
        if board[cell] or _foul(board, cell):
            self.infos[mover] = {"illegal_move": True}
            self._end({mover: -1.0, waiter: 0.0})
            return
        board = self._board = board.play(cell)
        if self.render_mode == "human":
            self.render()
        if board.is_over:
            won = 1.0 if board.winner == _SIDES[mover] else -1.0
            self._end({mover: won, waiter: -won} if board.winner else {})

    def _end(self, rewards: dict[str, float]) -> None:
        self._is_over = True
        self.terminations = dict.fromkeys(_SIDES, True)
        self.rewards.update(rewards)
        self._accumulate_rewards()

    def state(self) -> Int8:
        """The whole position: int8 (height, width, 2), with X's marks and then O's.

        >>> env = ttt.pettingzoo.env()
        >>> env.reset(options={"board": "XX./OO./..."})
        >>> env.state()[:, :, 1].tolist()
        [[0, 0, 0], [1, 1, 0], [0, 0, 0]]
        """
        return _observe(self.board, "X", False)[0]

    def render(self) -> Any:
        """The board as text for "ansi", or as uint8 (height, width, 3) pixels for "rgb_array".

        For "human" it prints the board, as `reset` and each move then do too.

        >>> env = ttt.pettingzoo.env(render_mode="ansi")
        >>> env.reset(options={"board": "XX./OO./..."})
        >>> print(env.render().strip())
        X X .
        O O .
        . . .
        """
        if self.render_mode == "human":
            return print(rendered(self.board, "ansi"))
        return rendered(self.board, self.render_mode) if self.render_mode else None

    def close(self) -> None:
        """Does nothing, as it holds no resources.

        >>> ttt.pettingzoo.env().close()
        """


def env(
    size: Size = 3, k: int | None = None, render_mode: str | None = None, *, rule: str | None = None
) -> TicTacToeAECEnv:
    """A new environment. `size` is a side's length or (width, height), and `k` in a row win.

    >>> env = ttt.pettingzoo.env(size=15, rule="renju")
    >>> env.possible_agents
    ['player_1', 'player_2']
    """
    return TicTacToeAECEnv(size, k, render_mode, rule=rule)


pettingzoo.register("aec", "tictactoe_rs/tictactoe-v0", f"{__name__}:env")
