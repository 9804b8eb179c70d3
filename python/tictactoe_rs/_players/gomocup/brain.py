"""The engine's side of the Gomocup protocol: an answer for each command."""

import random
import re
import time
from collections.abc import Iterator

from ..._io import InputError, quoted
from ..._limits import Stop
from ..._native import Board, BoardError, __version__, search
from ..swap2 import decide
from .limits import Limits

_K, _LARGEST_SIDE = 5, 26
_OWN, _OPPONENT = 1, 2
_ABOUT = f'name="tictactoe-rs", version="{__version__}", author="The tictactoe-rs developers"'

# Who holds each cell that is taken.
Stones = dict[int, int]


class Brain:
    """A command that is answered with ERROR changes nothing."""

    def __init__(self, threads: int, stop: Stop) -> None:
        self._threads, self._stop = threads, stop
        self._limits = Limits()
        self._empty: Board | None = None
        self._stones: Stones = {}
        self._is_yixin = False

    def answers(self, lines: Iterator[str]) -> Iterator[str]:
        for line in lines:
            command, *rest = line.split(maxsplit=1)
            command, argument = command.upper(), "".join(rest)
            self._is_yixin |= command.startswith("YX")
            if command == "INFO":
                self._limits.read(argument)
                continue
            block = _until_done(lines) if command in ("BOARD", "SWAP2BOARD") else []
            if block is None:
                return
            try:
                yield self._answer(command, argument, block)
            except InputError as error:
                yield f"ERROR {error}"

    def _answer(self, command: str, argument: str, block: list[str]) -> str:
        match command:
            case "ABOUT":
                return _ABOUT
            case "START":
                return self._start(*_numbers(argument, "size") * 2)
            case "RECTSTART":
                return self._start(*_numbers(argument, "width,height"))
            case "RESTART":
                return self._start(self._empty_board.width, self._empty_board.height)
            case "BEGIN":
                return self._move(self._stones)
            case "TURN":
                return self._move(self._with_stone(self._stones, argument, _OPPONENT))
            case "BOARD":
                return self._move(self._set_up(block))
            case "PLAY":
                self._stones = self._with_stone(self._stones, argument, _OWN)
                return self._point(self._cell(argument))
            case "TAKEBACK":
                if self._stones.pop(self._cell(argument), None) is None:
                    raise InputError(f"{argument} is empty")
                return "OK"
            case "SWAP2BOARD":
                return self._swap2(block)
        return f"UNKNOWN command {quoted(command)}"

    @property
    def _empty_board(self) -> Board:
        if self._empty is None:
            raise InputError("START must come first")
        return self._empty

    def _start(self, width: int, height: int) -> str:
        if not (_K <= width <= _LARGEST_SIDE and _K <= height <= _LARGEST_SIDE):
            raise InputError(f"sides run from {_K} to {_LARGEST_SIDE}, not {width}x{height}")
        self._empty, self._stones = Board.empty(width, height, k=_K), {}
        self._limits.start_game()
        # The first search builds tables, and the time for that is not counted here.
        search(self._empty.play(0), time_limit=0)
        return "OK"

    def _cell(self, point: str) -> int:
        empty, (x, y) = self._empty_board, _numbers(point, "x,y")
        if not (0 <= x < empty.width and 0 <= y < empty.height):
            raise InputError(f"{x},{y} is off the board")
        return y * empty.width + x

    def _point(self, cell: int) -> str:
        return f"{cell % self._empty_board.width},{cell // self._empty_board.width}"

    def _with_stone(self, stones: Stones, point: str, owner: int) -> Stones:
        if (cell := self._cell(point)) in stones:
            raise InputError(f"{self._point(cell)} is taken")
        return {**stones, cell: owner}

    def _set_up(self, lines: list[str]) -> Stones:
        self._limits.rule_name(self._is_yixin)
        stones: Stones = {}
        for line in lines:
            x, y, owner = _numbers(line, "x,y,field")
            if owner not in (_OWN, _OPPONENT):
                raise InputError(f"the field in {x},{y},{owner} must be 1 or 2")
            stones = self._with_stone(stones, f"{x},{y}", owner)
        return stones

    def _board(self, stones: Stones) -> Board:
        """The position with the engine to move. X is the side that started, which renju limits."""
        rule = self._limits.rule_name(self._is_yixin)
        empty, own = self._empty_board, list(stones.values()).count(_OWN)
        if len(stones) - own not in (own, own + 1):
            raise InputError(f"it is not my turn with {own} stones against {len(stones) - own}")
        symbols = ".XO" if len(stones) == 2 * own else ".OX"
        marks = "".join(symbols[stones.get(cell, 0)] for cell in range(len(empty)))
        rows = [marks[first : first + empty.width] for first in range(0, len(marks), empty.width)]
        try:
            board = Board("/".join(rows), turn=symbols[_OWN], k=_K, rule=rule)
        except BoardError:
            # With the counts right, what remains is a line that should have ended the game.
            raise InputError("the game is over") from None
        if board.is_over:
            raise InputError("the game is over")
        return board

    def _move(self, stones: Stones, seconds: float | None = None) -> str:
        started = time.monotonic()
        cell = search(
            self._board(stones),
            time_limit=self._limits.seconds() if seconds is None else seconds,
            threads=self._threads,
            stop=self._stop,
            memory=self._limits.table_bytes(),
        ).move
        self._limits.spend(time.monotonic() - started)
        self._stones = {**stones, cell: _OWN}
        return self._point(cell)

    def _swap2(self, points: list[str]) -> str:
        """It opens with three stones. After three or five it swaps, moves, or places two more."""
        if len(points) not in (0, 3, 5):
            raise InputError(f"SWAP2BOARD takes 0, 3 or 5 stones, not {len(points)}")
        stones, seconds = self._as_second_side(points), self._limits.seconds()
        started = time.monotonic()
        # Weighing openings takes many short searches, which overrun more than one long one does.
        board, seed = self._board(stones), random.getrandbits(63)
        choice, cells = decide(board, seconds / 2, seed, self._stop)
        self._limits.spend(spent := time.monotonic() - started)
        if choice == "O":
            return self._move(stones, max(seconds - spent, 0))
        # If a TURN comes next, the opponent has taken the second side.
        order = enumerate([*stones, *cells])
        self._stones = {cell: _OPPONENT if number % 2 else _OWN for number, cell in order}
        return " ".join(map(self._point, cells)) or "SWAP"

    def _as_second_side(self, points: list[str]) -> Stones:
        stones: Stones = {}
        for number, point in enumerate(points):
            stones = self._with_stone(stones, point, _OWN if number % 2 else _OPPONENT)
        return stones


def _until_done(lines: Iterator[str]) -> list[str] | None:
    """The lines before DONE, or None if the input ends first."""
    block: list[str] = []
    for line in lines:
        if line.upper() == "DONE":
            return block
        # One more than any board holds is enough to be refused.
        if len(block) <= _LARGEST_SIDE**2:
            block.append(line)
    return None


def _numbers(text: str, form: str) -> list[int]:
    """The numbers in `text`, which must be as many as `form` shows."""
    parts = text.split(",")
    if len(parts) != len(form.split(",")) or not all(
        re.fullmatch(r"\s*-?[0-9]{1,9}\s*", part) for part in parts
    ):
        raise InputError(f"expected {form}, not {quoted(text)}")
    return [int(part) for part in parts]
