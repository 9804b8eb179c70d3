"""The engine's side of the Gomocup protocol, and of Yixin's: an answer for each command."""

import random
import re
import time
from collections.abc import Callable, Iterator
from itertools import islice

from ..._io import InputError, quoted
from ..._limits import Stop
from ..._native import MOST_THREADS, Board, SearchResult, __version__, search
from ..._searcher import Keywords, Searcher
from ..swap2 import decide
from .limits import Limits
from .position import LARGEST_SIDE, OPPONENT, OWN, K, Position, numbers

_ABOUT = f'name="tictactoe-rs", version="{__version__}", author="The tictactoe-rs developers"'
_TWO_SIDES = re.compile(r"([0-9]{1,9})\s+([0-9]{1,9})")


class Brain:
    """A command that is answered with ERROR changes nothing. `say` is given the MESSAGE lines."""

    def __init__(
        self, threads: int, stop: Stop, say: Callable[[str], object] = lambda line: None
    ) -> None:
        self._stop, self._say = stop, say
        self._limits = Limits(thread_num=threads)
        # It outlasts START, which Yixin's board sends before every move.
        self._searcher = Searcher()
        self._held: Position | None = None

    def answers(self, lines: Iterator[str]) -> Iterator[str]:
        for line in lines:
            command, *rest = line.split(maxsplit=1)
            command, argument = command.upper(), "".join(rest)
            self._limits.is_yixin |= command.startswith("YX")
            block = _until_done(lines) if command in ("BOARD", "YXBOARD", "SWAP2BOARD") else []
            if block is None:
                return
            try:
                if answer := self._answer(command, argument, block):
                    yield answer
            except InputError as error:
                yield f"ERROR {error}"

    def _answer(self, command: str, argument: str, block: list[str]) -> str | None:
        match command:
            case "ABOUT":
                return _ABOUT
            case "INFO":
                self._limits.read(argument)
            case "START" if sides := _TWO_SIDES.fullmatch(argument):
                # Yixin's board gives the width first, but a point's row first.
                self._start(Position(int(sides[2]), int(sides[1])))
                self._limits.is_yixin = True
                return "OK"
            case "START":
                (side,) = numbers(argument, "size")
                return self._start(Position(side, side))
            case "RECTSTART":
                width, height = numbers(argument, "width,height")
                return self._start(Position(width, height))
            case "RESTART":
                return self._start(self._position.emptied())
            case "BEGIN":
                return self._move(self._position)
            case "TURN":
                cell = self._position.cell(argument)
                return self._move(self._position.with_stone(cell, OPPONENT))
            case "BOARD":
                # A continuous game has a third field, so the rule is the better thing to refuse.
                self._limits.rule_name()
                return self._move(self._position.listed(block))
            case "PLAY":
                return self._play(self._position, self._position.cell(argument))
            case "TAKEBACK":
                self._held = self._position.without(self._position.cell(argument))
                return "OK"
            case "SWAP2BOARD":
                return self._swap2(block)
            case _:
                return self._yixin_answer(command, argument, block)
        return None

    def _yixin_answer(self, command: str, argument: str, block: list[str]) -> str | None:
        match command:
            case "YXBOARD":
                self._held = self._position.listed(block)
            case "YXNBEST":
                return self._best_of(*numbers(argument, "count"))
            case "YXSHOWFORBID":
                points = map(self._position.xy, self._position.forbidden(self._limits.rule_name()))
                return f"FORBID {''.join(f'{x:02}{y:02}' for x, y in points)}."
            case "YXSHOWINFO":
                self._say(f"MESSAGE INFO MAX_THREAD_NUM {MOST_THREADS}")
            case "YXHASHCLEAR":
                self._searcher.clear()
            case "YXSTOP":
                # It has done its work already, through `stop`.
                pass
            case _:
                return f"UNKNOWN command {quoted(command)}"
        return None

    @property
    def _position(self) -> Position:
        if self._held is None:
            raise InputError("START must come first")
        return self._held

    def _start(self, empty: Position) -> str:
        self._held = empty
        self._limits.start_game()
        # The first search builds tables, and the time for that is not counted here.
        search(Board.empty(empty.width, empty.height, k=K).play(0), time_limit=0)
        return "OK"

    def _board(self, position: Position) -> Board:
        if (board := position.board(self._limits.rule_name())) is None:
            raise InputError("the game is over")
        return board

    def _play(self, position: Position, cell: int) -> str:
        self._held = position.with_stone(cell, OWN)
        return position.points(cell)

    def _keywords(self) -> Keywords:
        """The limits that every search takes. A table that was sized for other memory is freed."""
        limits = self._limits
        if (sized := Searcher(limits.table_bytes())).memory != self._searcher.memory:
            self._searcher = sized
        return {"nodes": limits.nodes(), "threads": limits.threads(), "stop": self._stop}

    def _move(self, position: Position, spent: float = 0) -> str:
        """`spent` is the part of this move's time that has gone already."""
        started, limits = time.monotonic(), self._limits
        board, keywords = self._board(position), self._keywords()
        usual, most = limits.seconds(), limits.most_seconds()
        best = self._searcher.search(
            board,
            time_limit=max(most - spent, 0),
            aim=usual if usual < most else None,
            depth=limits.depth(),
            progress=lambda result: self._report(result, started),
            **keywords,
        )
        if best.value is not None and len(best.line) > 1:
            self._report(best, started)
        limits.spend(time.monotonic() - started)
        return self._play(position, best.move)

    def _best_of(self, count: int) -> str:
        """It reports the `count` best moves at each depth, and plays the first."""
        if count < 1:
            raise InputError(f"YXNBEST takes a count of 1 or more, not {count}")
        started, limits = time.monotonic(), self._limits
        board, keywords = self._board(self._position), self._keywords()
        stream = self._searcher.stream(board, count, time_limit=limits.seconds(), **keywords)
        for ranking in islice(stream, limits.depth()):
            for place, result in enumerate(ranking, 1):
                self._report(result, started, f"({place}) ")
        limits.spend(time.monotonic() - started)
        return self._play(self._position, ranking[0].move)

    def _report(self, result: SearchResult, started: float, place: str = "") -> None:
        proven = {1: "win", 0: "draw", -1: "loss"}
        score = f"{result.score:+.2f}" if result.value is None else proven[result.value]
        self._say(
            f"MESSAGE {place}depth {result.depth} score {score} nodes {result.nodes} "
            f"time {(time.monotonic() - started) * 1000:.0f} "
            f"line {self._position.points(*result.line)}"
        )

    def _swap2(self, points: list[str]) -> str:
        """It opens with three stones. After three or five it swaps, moves, or places two more."""
        if len(points) not in (0, 3, 5):
            raise InputError(f"SWAP2BOARD takes 0, 3 or 5 stones, not {len(points)}")
        started, given = time.monotonic(), list(map(self._position.cell, points))
        as_second = self._position.in_turns(given, OPPONENT)
        # Weighing openings takes many short searches, which overrun more than one long one does.
        seconds, seed = self._limits.seconds() / 2, random.getrandbits(63)
        choice, cells = decide(self._board(as_second), seconds, seed, self._stop)
        self._limits.spend(spent := time.monotonic() - started)
        if choice == "O":
            return self._move(as_second, spent)
        # If a TURN comes next, the opponent has taken the second side.
        self._held = as_second.in_turns([*given, *cells], OWN)
        return as_second.points(*cells) or "SWAP"


def _until_done(lines: Iterator[str]) -> list[str] | None:
    """The lines before DONE, or None if the input ends first."""
    block: list[str] = []
    for line in lines:
        if line.upper() == "DONE":
            return block
        # One more than any board holds is enough to be refused.
        if len(block) <= LARGEST_SIDE**2:
            block.append(line)
    return None
