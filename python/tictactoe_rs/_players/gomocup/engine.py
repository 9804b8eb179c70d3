"""An outside engine as a bot: its command, and starting and ending its process."""

import os
import shlex
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

from ..._game.game import Game
from ..._io import InputError, quoted
from ..._limits import Stop
from ..._native import Board, GameOverError
from ..answers import Forfeit
from ..process import Ended
from ..swap2 import Decision
from . import RULE_NUMBERS
from .connection import Connection, Refused

_SETTINGS = ("_command", "_quiet", "__name__", "_time_limit", "_move_time")


class Engine:
    """An outside program that speaks the Gomocup protocol, as a bot for five in a row.

    `command` is a path, a command line or a list of arguments. The engine is told that it has
    `time_limit` seconds a move, and forfeits after `move_time`: by default twice that, plus 3 s.
    It is sent each board's rule, which may be any but misere. `quiet` hides its standard error.

    Use it in a `with` block, or call `close`. Threads that share it take turns. A copy, a pickle
    or a fork runs the program anew.

    >>> board = ttt.Game(ttt.Board.empty(15), "h8 g8 i8 a1 j8 a3 k8").board
    >>> with ttt.Engine("pbrain-tictactoe", time_limit=0.1, move_time=60) as engine:
    ...     board.cell_name(engine(board))
    'l8'
    """

    __module__ = "tictactoe_rs"

    def __init__(
        self,
        command: str | os.PathLike[str] | Sequence[str],
        time_limit: float = 1.0,
        *,
        move_time: float | None = None,
        quiet: bool = False,
    ) -> None:
        if not time_limit >= 0 or not (move_time is None or move_time >= 0):
            raise ValueError("time_limit and move_time are numbers of seconds, 0 or more")
        self._command, self._quiet = _arguments(command), quiet
        # What a match calls it.
        self.__name__ = Path(self._command[0]).name
        self._time_limit = time_limit
        self._move_time = 2 * time_limit + 3 if move_time is None else move_time
        self._start_afresh()

    def _start_afresh(self) -> None:
        self._connection: Connection | None = None
        self._can_restart = True
        self._lock, self._pid = threading.RLock(), os.getpid()

    def _own_lock(self) -> "threading.RLock":
        if self._pid != os.getpid():
            self._start_afresh()
        return self._lock

    def __call__(self, board: Board, stop: Stop | None = None, *, moves: Sequence[int] = ()) -> int:
        """The engine's move. Raises Forfeit if it gives no legal one in time.

        After any failure it is killed, and the next call starts it anew.
        `moves` are the cells that led to `board`, so that the engine is told their order.
        """
        if board.is_over:
            raise GameOverError(f"the game is over: {board.notation} has no move")
        with self._asking():
            connection = self._connection
            if not connection or connection.opponent_move(board) is None:
                connection = self._cleared(board, stop)
            return connection.move(board, moves, stop)

    def _swap2(self, game: Game, stop: Stop | None) -> Decision:
        with self._asking():
            return self._cleared(game.board, stop).swap2(game.board, game.moves, stop)

    @contextmanager
    def _asking(self) -> Iterator[None]:
        with self._own_lock():
            try:
                yield
            except BaseException as error:
                last_line = self._connection and self._connection.last_line
                self._kill()
                if isinstance(error, Ended | Refused):
                    raise Forfeit(str(error)) from None
                if isinstance(error, TimeoutError):
                    said = f" (it last said {quoted(last_line)})" if last_line else ""
                    raise Forfeit(f"gave no answer within {self._move_time:g} s{said}") from None
                raise

    def check(self, board: Board) -> None:
        """Starts the engine, and raises ValueError if it cannot be run or refuses this board.

        >>> with ttt.Engine("pbrain-tictactoe") as engine:
        ...     engine.check(ttt.Board.empty(15, rule="renju"))
        """
        with self._own_lock():
            try:
                self._cleared(board, None)
            except Refused as refusal:
                self.close()
                size = f"{board.width}x{board.height}"
                raise InputError(f"{self._command[0]} does not play {size}: it {refusal}") from None
            except (Ended, TimeoutError):
                # It gets another try in its first game, and forfeits there.
                self._kill()

    def close(self) -> None:
        """Ends the engine, and anything that it started. The next move would start it anew.

        >>> engine = ttt.Engine("pbrain-tictactoe")
        >>> engine.close()
        """
        with self._own_lock():
            if self._connection:
                self._connection.process.close()
            self._connection = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __getstate__(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in _SETTINGS}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update({name: state[name] for name in _SETTINGS})
        self._start_afresh()

    def _kill(self) -> None:
        if self._connection:
            self._connection.process.kill()
        self._connection = None

    def _cleared(self, board: Board, stop: Stop | None) -> Connection:
        """The running engine, holding an empty board of this size and rule."""
        _ensure_in_protocol(board)
        empty, running = Board.empty(board.width, board.height, rule=board.rule), self._connection
        if running and running.board == empty:
            return running
        if running and self._can_restart and running.has_size_of(empty):
            try:
                running.restart(empty, stop)
                return running
            except (Refused, Ended, TimeoutError):
                self._can_restart = False
        self.close()
        try:
            running = Connection(
                self._command, self._time_limit, self._move_time, quiet=self._quiet
            )
        except OSError as error:
            raise InputError(f"cannot run {self._command[0]}: {error.strerror}") from None
        self._connection = running
        running.start(empty, stop)
        return running


def _ensure_in_protocol(board: Board) -> None:
    if board.k != 5:
        raise InputError(
            f"a Gomocup engine plays five in a row, as on 15x15, "
            f"not {board.k} in a row on {board.width}x{board.height}"
        )
    if board.rule not in RULE_NUMBERS:
        raise InputError(f"the Gomocup protocol has no {board.rule}, so no engine plays it")
    if board.rule == "renju" and board.first != "X":
        raise InputError("under renju an engine gives the fouls to the side that starts, so X must")


def _arguments(command: str | os.PathLike[str] | Sequence[str]) -> list[str]:
    if isinstance(command, os.PathLike) or (isinstance(command, str) and os.path.isfile(command)):  # noqa: PTH113
        return [str(Path(command).absolute())]
    if isinstance(command, str):
        words = shlex.shlex(command, posix=True)
        words.whitespace_split, words.commenters = True, ""
        if sys.platform == "win32":
            # Backslashes and apostrophes are plain characters there.
            words.escape, words.quotes = "", '"'
        try:
            command = list(words)
        except ValueError as error:
            raise InputError(f"cannot read the engine's command: {str(error).lower()}") from None
    if not command:
        raise InputError("the engine's command is empty")
    return [os.path.expanduser(command[0]), *command[1:]]  # noqa: PTH111
