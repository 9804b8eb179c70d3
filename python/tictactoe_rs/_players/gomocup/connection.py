"""The manager's side of the Gomocup protocol, spoken to one running engine."""

import math
import re
import time
from collections.abc import Sequence
from contextlib import suppress
from itertools import zip_longest

from ..._limits import Stop
from ..._native import Board
from ..answers import Forfeit, cell_or_none, why_illegal
from ..process import Process
from ..swap2 import Choice, Decision
from . import RULE_NUMBERS

# The protocol's `time_left` for a game with no clock.
_UNLIMITED_MS = 2**31 - 1
_SECONDS_TO_START = 10.0
_SECONDS_FOR_ABOUT = 1.0
_SECONDS_BETWEEN_PINGS = 0.05

_POINT = re.compile(r"(-?\d{1,9})\s*,\s*(-?\d{1,9})")
_MOVE = re.compile(rf"(SUGGEST\s+)?{_POINT.pattern}", re.IGNORECASE)
_SWAP2 = re.compile(rf"SWAP|{_POINT.pattern}(\s+{_POINT.pattern})*", re.IGNORECASE)
_OK = re.compile(r"OK\b.*", re.IGNORECASE)
_ERROR = re.compile(r"ERROR\b.*", re.IGNORECASE)
_REFUSAL = re.compile(r"(ERROR|UNKNOWN)\b.*", re.IGNORECASE)
_REMARK = re.compile(r"(MESSAGE|DEBUG)\b.*", re.IGNORECASE)
_ABOUT = re.compile(r'\w+\s*=\s*".*')

# What an answer to SWAP2BOARD chooses, by the marks that there were and the marks that it places.
_CHOICES: dict[int, dict[int, Choice | None]] = {
    0: {3: None},
    3: {0: "X", 1: "O", 2: "two"},
    5: {0: "X", 1: "O"},
}


class Refused(Forfeit):
    """The engine answered ERROR or UNKNOWN."""


class Connection:
    """Methods raise Forfeit, or what `Process.read` does.

    `board` is what the engine holds, or None if that is not known.
    """

    def __init__(
        self, command: Sequence[str], time_limit: float, move_time: float, *, quiet: bool
    ) -> None:
        self.process = Process(command, quiet=quiet, exit_command="END")
        self._time_limit, self._move_time = time_limit, move_time
        self.board: Board | None = None
        self._size: tuple[int, int] | None = None
        self.last_line: str | None = None
        # How long to wait before repeating ABOUT, or None if it is no use with this engine.
        self._ping_seconds: float | None = None
        # How many ABOUT commands were sent, and how many got what is surely their answer.
        self._pings = self._pongs = 0

    def start(self, empty: Board, stop: Stop | None) -> None:
        self._size = width, height = empty.width, empty.height
        self.process.send(f"START {width}" if width == height else f"RECTSTART {width},{height}")
        self._begin_game(empty, self._move_time + _SECONDS_TO_START, stop)

    def restart(self, empty: Board, stop: Stop | None) -> None:
        self._wait_until_listening(stop)
        self.process.send("RESTART")
        self._begin_game(empty, _SECONDS_TO_START, stop)

    def _begin_game(self, empty: Board, seconds: float, stop: Stop | None) -> None:
        self._expect(_OK, time.monotonic() + seconds, stop)
        if not self._pings:
            self._time_about(stop)
        turn_ms = math.ceil(min(self._time_limit * 1000, _UNLIMITED_MS))
        self.process.send(f"INFO timeout_turn {turn_ms}", "INFO timeout_match 0")
        self.process.send(f"INFO rule {RULE_NUMBERS[empty.rule]}")
        self.board = empty

    def has_size_of(self, board: Board) -> bool:
        return self._size == (board.width, board.height)

    def opponent_move(self, board: Board) -> int | None:
        """The reply to the engine's last move, if that is all that `board` adds."""
        held = self.board
        if held is None or held.is_over or not any(held) or not self.has_size_of(board):
            return None
        added = next((cell for cell in held.legal_moves if board[cell]), None)
        return added if added is not None and held.play(added) == board else None

    def move(self, board: Board, moves: Sequence[int], stop: Stop | None) -> int:
        """The engine must hold an empty board, or `board` without the `opponent_move`."""
        if (reply := self.opponent_move(board)) is None:
            request = _position(board, moves)
        else:
            self._wait_until_listening(stop)
            request = [f"TURN {_point(reply, board)}"]
        self.process.send(f"INFO time_left {_UNLIMITED_MS}", *request)
        deadline = time.monotonic() + self._move_time
        if (answer := self._expect(_MOVE, deadline, stop))[1]:
            self.process.send(f"PLAY {answer[2]},{answer[3]}")
            if (answer := self._expect(_MOVE, deadline, stop))[1]:
                raise Forfeit(f"answered PLAY with {answer[0]}, and not with a move")
        cell = _legal_cell(board, answer[2], answer[3])
        self.board = board.play(cell)
        return cell

    def swap2(self, board: Board, moves: Sequence[int], stop: Stop | None) -> Decision:
        """What the engine does after `moves`. It must hold an empty board."""
        self.board = None
        points = [_point(cell, board) for cell in moves]
        self.process.send(f"INFO time_left {_UNLIMITED_MS}", "SWAP2BOARD", *points, "DONE")
        answer = self._expect(_SWAP2, time.monotonic() + self._move_time, stop)[0]
        placed = _POINT.findall(answer)
        if len(placed) not in _CHOICES[len(moves)]:
            raise Forfeit(f"answered {answer[:200]!r}, which is no choice after {len(moves)} marks")
        cells = []
        for x, y in placed:
            cells.append(_legal_cell(board, x, y))
            board = board.play(cells[-1])
        return Decision(_CHOICES[len(moves)][len(cells)], tuple(cells))

    def _ping(self) -> float:
        self.process.send("ABOUT")
        self._pings += 1
        return time.monotonic()

    def _is_pong(self, line: str) -> bool:
        """Counts the line if it answers an ABOUT. Answers come in order, however late."""
        is_pong = self._pongs < self._pings and bool(_ABOUT.match(line) or _REFUSAL.match(line))
        self._pongs += is_pong
        return is_pong

    def _may_be_pong(self, line: str) -> bool:
        """An old engine answers ABOUT in free text."""
        return self._is_pong(line) or not (self._pongs or _REMARK.fullmatch(line))

    def _time_about(self, stop: Stop | None) -> None:
        sent = self._ping()
        with suppress(TimeoutError):
            while not self._pongs:
                if self._may_be_pong(self.process.read(sent + _SECONDS_FOR_ABOUT, stop)):
                    self._ping_seconds = _SECONDS_BETWEEN_PINGS + 2 * (time.monotonic() - sent)

    def _wait_until_listening(self, stop: Stop | None) -> None:
        """Some engines drop a command that comes just after their move. ABOUT is safe to repeat.

        No engine forfeits over it: one that leaves it unanswered is not asked again.
        """
        deadline = time.monotonic() + (_SECONDS_TO_START if self._pongs else _SECONDS_FOR_ABOUT)
        while self._ping_seconds:
            next_ping = self._ping() + self._ping_seconds
            with suppress(TimeoutError):
                while not self._may_be_pong(self.process.read(next_ping, stop)):
                    pass
                return
            if next_ping >= deadline:
                self._ping_seconds = None

    def _expect(self, wanted: re.Pattern[str], deadline: float, stop: Stop | None) -> re.Match[str]:
        """Skips banners, remarks, and answers to other commands."""
        self.last_line = None
        while not (answer := wanted.fullmatch(line := self.process.read(deadline, stop))):
            self.last_line = line
            if self._is_pong(line):
                if self._pongs == 1:
                    # It came late, so more of them would eat into the engine's time.
                    self._ping_seconds = None
            # Every engine knows how to move, so an UNKNOWN before a move is for an INFO line.
            elif (_ERROR if wanted is _MOVE else _REFUSAL).fullmatch(line):
                raise Refused(f"answered {line[:200]!r}")
        return answer


def _legal_cell(board: Board, x: str, y: str) -> int:
    cell = cell_or_none(board, (int(y), int(x)))
    if cell is None or cell not in board.legal_moves:
        raise Forfeit(f"answered {x},{y}, which is {why_illegal(board, cell)}")
    return cell


def _position(board: Board, moves: Sequence[int]) -> list[str]:
    """The sides' marks take turns, since engines read them as moves. Those in `moves` come last."""
    if not any(board):
        return ["BEGIN"]
    order = {cell: number for number, cell in enumerate(moves)}
    cells = sorted(range(len(board)), key=lambda cell: order.get(cell, -1))
    first = [cell for cell in cells if board[cell] == board.first]
    second = [cell for cell in cells if board[cell] not in (None, board.first)]
    marks = [
        f"{_point(cell, board)},{1 if board[cell] == board.turn else 2}"
        for pair in zip_longest(first, second)
        for cell in pair
        if cell is not None
    ]
    return ["BOARD", *marks, "DONE"]


def _point(cell: int, board: Board) -> str:
    return f"{cell % board.width},{cell // board.width}"
