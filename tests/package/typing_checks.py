"""Checked by mypy, not run: stubtest compares names and arguments, but not types."""

from typing import Any, Literal, assert_type

import numpy as np
from numpy.typing import NDArray

import tictactoe_rs as ttt
from tictactoe_rs import batch

board = ttt.Board([["X", None, None], [None] * 3, [None] * 3])
assert_type(board.play(np.int64(4)), ttt.Board)
assert_type(board[0], Literal["X", "O"] | None)
assert_type(ttt.best_move(np.zeros((3, 3))), int)
assert_type(ttt.best_moves([1, 0, 0, 0, 0, 0, 0, 0, 0]), tuple[int, ...])
assert_type(ttt.analyze(board)[0].plies, int | None)
assert_type(ttt.search("X........", time_limit=0.1).value, int | None)
assert_type(ttt.grade(board, 4), Literal["best", "slow", "mistake", "illegal"])
assert_type(ttt.bots.Perfect(seed=1).policy(board), dict[int, float])
assert_type(ttt.audit(ttt.best_move).as_x.vs_random, ttt.Chances)
assert_type(batch.solve(np.zeros((1, 9)), turn="X"), NDArray[np.int8])
assert_type(ttt.batch.solve(np.zeros((1, 9))), NDArray[np.int8])
assert_type(ttt.gym.TicTacToeEnv(opponent="level3").board, ttt.Board)
assert_type(ttt.pettingzoo.env().board, ttt.Board)
assert_type(ttt.Game().play([1, 1]).play([0, 0]), ttt.Board)
assert_type(ttt.analyze(board).to_dict(), dict[str, Any])
assert_type(ttt.match("level3", "random").total.to_dict(), dict[str, int])


def needs_stop(board: ttt.Board, stop: object) -> str:
    return "b2"


players: list[ttt.bots.Bot] = [ttt.bots.Random(), ttt.bots.Level(3), ttt.Engine("pbrain-tictactoe")]
ttt.match(players[0], needs_stop)
ttt.gauge(lambda board: np.full(len(board), 1 / len(board)), opponent="random")

# Under --strict, an ignore that is not needed is an error, so these must stay wrong.
ttt.best_move(None)  # type: ignore[arg-type]
board.play(4.0)  # type: ignore[arg-type]
ttt.no_such_name  # type: ignore[attr-defined]  # noqa: B018
