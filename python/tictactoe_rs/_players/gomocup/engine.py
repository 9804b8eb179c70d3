"""An outside engine as a bot: the manager's side of the Gomocup protocol."""

import math
import os
import re
import shlex
import time
from collections.abc import Sequence
from contextlib import suppress
from itertools import zip_longest
from pathlib import Path
from typing import Self

from ..._io import InputError, quoted
from ..._limits import Stop
from ..._native import Board, GameOverError
from ..answers import Forfeit, cell_or_none
from ..process import Ended, Process

# The protocol's `time_left` for a game with no clock.
_UNLIMITED_MS = 2**31 - 1
_SECONDS_TO_START = 10.0
_SECONDS_FOR_ABOUT = 1.0
_SECONDS_BETWEEN_PINGS = 0.05

_MOVE = re.compile(r"(SUGGEST\s+)?(-?\d{1,9})\s*,\s*(-?\d{1,9})", re.IGNORECASE)
_OK = re.compile(r"OK\b.*", re.IGNORECASE)
_REFUSAL = re.compile(r"(ERROR|UNKNOWN)\b.*", re.IGNORECASE)
_REMARK = re.compile(r"(MESSAGE|DEBUG)\b.*", re.IGNORECASE)


class _Refused(Exception):
    """The engine answered ERROR or UNKNOWN."""


class Engine:
    """A program that speaks the Gomocup protocol, as a bot for five in a row.

    `command` is a path, a command line or a list of arguments. The engine is told that it has
    `time_limit` seconds a move, and forfeits after `move_time`: by default twice that, plus 3 s.
    `quiet` hides its standard error. Use it in a `with` block, or call `close`.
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
        self._process: Process | None = None
        self._can_restart = True
        # Its answer to ABOUT, and the position that it holds.
        self._about: str | None = None
        self._board: Board | None = None
        self._last_line: str | None = None

    def __call__(self, board: Board, stop: Stop | None = None) -> int:
        """The engine's move. After any failure it is killed, and the next call starts it anew."""
        if board.is_over:
            raise GameOverError(f"the game is over: {board.notation} has no move")
        try:
            return self._move(board, stop)
        except BaseException as error:
            self._kill()
            if isinstance(error, Ended | _Refused):
                raise Forfeit(str(error)) from None
            if isinstance(error, TimeoutError):
                said = f" (it last said {quoted(self._last_line)})" if self._last_line else ""
                raise Forfeit(f"gave no answer within {self._move_time:g} s{said}") from None
            raise

    def check(self, board: Board) -> None:
        """Starts the engine, and raises ValueError if it cannot be run or refuses this board."""
        try:
            self._clear(board, None)
        except _Refused as refusal:
            self.close()
            size = f"{board.width}x{board.height}"
            raise InputError(f"{self._command[0]} does not play {size}: it {refusal}") from None
        except (Ended, TimeoutError):
            # It gets another try in its first game, and forfeits there.
            self._kill()

    def close(self) -> None:
        """Ends the engine, and anything that it started."""
        if self._process:
            self._process.close()
        self._kill()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _kill(self) -> None:
        if self._process:
            self._process.kill()
        self._process = self._board = None

    def _move(self, board: Board, stop: Stop | None) -> int:
        reply = _move_between(self._board, board)
        if self._process and reply is not None:
            self._wait_until_listening(self._process, stop)
            process, request = self._process, [f"TURN {_point(reply, board)}"]
        else:
            process, request = self._clear(board, stop), _position(board)
        process.send(f"INFO time_left {_UNLIMITED_MS}", *request)
        deadline = time.monotonic() + self._move_time
        while (answer := self._expect(process, _MOVE, deadline, stop))[1]:
            process.send(f"PLAY {answer[2]},{answer[3]}")
        cell = cell_or_none(board, (int(answer[3]), int(answer[2])))
        if cell is None or board[cell]:
            where = "off the board" if cell is None else "taken"
            raise Forfeit(f"answered {answer[0]}, which is {where}")
        self._board = board.play(cell)
        return cell

    def _clear(self, board: Board, stop: Stop | None) -> Process:
        """The engine's process, holding an empty board of this size."""
        if board.k != 5:
            raise InputError(
                f"a Gomocup engine plays five in a row, as on 15x15, "
                f"not {board.k} in a row on {board.width}x{board.height}"
            )
        empty = Board.empty(board.width, board.height)
        if self._board != empty and not self._restart(empty, stop):
            self.close()
            self._launch(empty, stop)
        assert self._process
        self._board = empty
        return self._process

    def _restart(self, empty: Board, stop: Stop | None) -> bool:
        if not (self._process and self._can_restart and _same_size(self._board, empty)):
            return False
        try:
            self._wait_until_listening(self._process, stop)
            self._process.send("RESTART")
            self._expect(self._process, _OK, time.monotonic() + self._move_time, stop)
        except (_Refused, Ended, TimeoutError):
            self._can_restart = False
        return self._can_restart

    def _launch(self, empty: Board, stop: Stop | None) -> None:
        try:
            process = self._process = Process(self._command, quiet=self._quiet, exit_command="END")
        except OSError as error:
            raise InputError(f"cannot run {self._command[0]}: {error.strerror}") from None
        width, height, self._about = empty.width, empty.height, None
        process.send(f"START {width}" if width == height else f"RECTSTART {width},{height}")
        self._expect(process, _OK, time.monotonic() + self._move_time + _SECONDS_TO_START, stop)
        process.send("ABOUT")
        with suppress(TimeoutError):
            deadline = time.monotonic() + _SECONDS_FOR_ABOUT
            while _REMARK.fullmatch(line := process.read(deadline, stop)):
                pass
            self._about = line
        turn_ms = math.ceil(min(self._time_limit * 1000, _UNLIMITED_MS))
        process.send(f"INFO timeout_turn {turn_ms}", "INFO timeout_match 0", "INFO rule 0")

    def _wait_until_listening(self, process: Process, stop: Stop | None) -> None:
        """Some engines drop a command that comes just after their move. ABOUT is safe to repeat."""
        deadline, self._last_line = time.monotonic() + self._move_time, None
        while self._about:
            process.send("ABOUT")
            next_ping = time.monotonic() + _SECONDS_BETWEEN_PINGS
            try:
                while process.read(min(next_ping, deadline), stop) != self._about:
                    pass
                return
            except TimeoutError:
                if next_ping >= deadline:
                    raise

    def _expect(
        self, process: Process, wanted: re.Pattern[str], deadline: float, stop: Stop | None
    ) -> re.Match[str]:
        """Skips banners and remarks. Before a move, a late UNKNOWN for ABOUT is no refusal."""
        self._last_line = None
        while not (answer := wanted.fullmatch(line := process.read(deadline, stop))):
            if wanted is _MOVE and line == self._about:
                continue
            if _REFUSAL.fullmatch(line):
                raise _Refused(f"answered {line[:200]!r}")
            self._last_line = line
        return answer


def _arguments(command: str | os.PathLike[str] | Sequence[str]) -> list[str]:
    if isinstance(command, os.PathLike) or (isinstance(command, str) and os.path.isfile(command)):  # noqa: PTH113
        return [str(Path(command).absolute())]
    if isinstance(command, str):
        try:
            # Backslashes separate folders on Windows.
            command = shlex.split(command.replace("\\", "\\\\") if os.name == "nt" else command)
        except ValueError as error:
            raise InputError(f"cannot read the engine's command: {str(error).lower()}") from None
    if not command:
        raise InputError("the engine's command is empty")
    return [os.path.expanduser(command[0]), *command[1:]]  # noqa: PTH111


def _same_size(held: Board | None, board: Board) -> bool:
    return held is not None and (held.width, held.height) == (board.width, board.height)


def _move_between(held: Board | None, board: Board) -> int | None:
    """The opponent's reply to the engine's last move, if that is all that `board` adds."""
    if held is None or held.is_over or not any(held) or not _same_size(held, board):
        return None
    added = next((cell for cell in held.legal_moves if board[cell]), None)
    return added if added is not None and held.play(added) == board else None


def _position(board: Board) -> list[str]:
    """The sides' marks take turns, since some engines read them as moves."""
    if not any(board):
        return ["BEGIN"]
    first = [cell for cell, mark in enumerate(board) if mark == board.first]
    second = [cell for cell, mark in enumerate(board) if mark not in (None, board.first)]
    marks = [
        f"{_point(cell, board)},{1 if board[cell] == board.turn else 2}"
        for pair in zip_longest(first, second)
        for cell in pair
        if cell is not None
    ]
    return ["BOARD", *marks, "DONE"]


def _point(cell: int, board: Board) -> str:
    return f"{cell % board.width},{cell // board.width}"
