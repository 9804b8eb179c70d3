"""Asking any bot for a move, and reading the forms that its answer may take."""

import inspect
import math
import os
import random
import reprlib
import sysconfig
from collections.abc import Callable, Mapping, Set
from pathlib import Path
from traceback import walk_tb
from typing import Any, NamedTuple, Protocol

from .._native import Board, IllegalMoveError, _foul, _move_form

# Chances rounded to three places still pass.
_SUM_TOLERANCE = 0.005
_PACKAGE = f"{Path(__file__).parents[1]}{os.sep}"
_LIBRARIES = tuple(sysconfig.get_path(kind) for kind in ("stdlib", "purelib", "platlib"))


class HasPolicy(Protocol):
    def policy(self, board: Board, /) -> object: ...


AnyBot = Callable[[Board], object] | HasPolicy
Ask = Callable[[Board], object]


class Reply(NamedTuple):
    """The chance of each legal move. With a `fault`, the rest of the chance is of a forfeit."""

    chances: dict[int, float]
    fault: str | None = None

    def draw(self, rng: random.Random) -> int:
        """A move, by its chance. Raises Forfeit if there is a fault."""
        if self.fault:
            raise Forfeit(self.fault)
        return rng.choices(list(self.chances), list(self.chances.values()))[0]


class Forfeit(Exception):
    """A bot gave no legal move. The message says what it did instead."""


def asker(bot: AnyBot) -> tuple[Ask, bool]:
    """What to call, and whether that is the bot's `policy`. Raises TypeError for what is no bot."""
    if isinstance(bot, type):
        raise TypeError(f"{bot.__name__} is a class; give an instance, such as {bot.__name__}()")
    policy = getattr(bot, "policy", None)
    ask = policy if callable(policy) else bot
    if not callable(ask):
        raise TypeError(f"a bot must be callable or have a policy method, not {type(bot).__name__}")
    _check_signature(ask)
    return ask, ask is policy


def _check_signature(ask: Ask) -> None:
    try:
        # A decorator written in Python may supply arguments. One in C, such as `cache`, does not.
        signature = inspect.signature(ask, follow_wrapped=not inspect.isfunction(ask))
    except (TypeError, ValueError):
        return
    try:
        signature.bind(None)
    except TypeError:
        name = getattr(ask, "__qualname__", type(ask).__name__)
        parameters = list(signature.parameters)
        problem = f"a bot takes just the board, but {name} takes ({', '.join(parameters)})"
        if parameters[:1] == ["self"]:
            problem += f"; give an instance's method, such as {'().'.join(name.split('.')[-2:])}"
        raise TypeError(problem) from None


def describe(error: BaseException) -> str:
    """The error, and the line of the bot's own code that it came from."""
    what = f"{type(error).__name__}: {error}".removesuffix(": ")
    places = [
        (frame.f_code.co_filename, line)
        for frame, line in walk_tb(error.__traceback__)
        if not frame.f_code.co_filename.startswith((_PACKAGE, "<"))
    ]
    if not places:
        return what
    outside_libraries = [place for place in places if not place[0].startswith(_LIBRARIES)]
    file, line = (outside_libraries or places)[-1]
    return f"{what} ({Path(file).name}, line {line})"


def reply_of(ask: Ask, board: Board) -> Reply:
    """Asks once. Whatever goes wrong in the bot comes back as a fault."""
    try:
        return read_answer(board, ask(board))
    except (Exception, SystemExit) as error:
        return failure(error)


def failure(error: BaseException) -> Reply:
    """The reply of a bot that raised. A lack of memory says nothing of its play, so is raised."""
    if isinstance(error, MemoryError):
        raise error
    return Reply({}, str(error) if isinstance(error, Forfeit) else f"raised {describe(error)}")


def read_answer(board: Board, answer: object) -> Reply:
    legal = board.legal_moves
    if type(answer) is int and answer in legal:
        return Reply({answer: 1.0})
    chances: dict[int | None, float] = {}
    try:
        for choice, chance in _choices(answer):
            cell = cell_or_none(board, choice)
            chances[cell] = chances.get(cell, 0.0) + chance
    except ValueError as reason:
        return Reply({}, f"answered {reprlib.repr(answer)}, {reason}")
    playable = {cell: chances[cell] for cell in legal if cell in chances}
    if len(playable) == len(chances):
        return Reply(playable)
    illegal = (cell for cell in chances if cell is not None and cell not in playable)
    where = why_illegal(board, next(illegal, None))
    which = "which" if isinstance(answer, str) else "which counted from 0"
    return Reply(playable, f"answered {reprlib.repr(answer)}, {which} is {where}")


def why_illegal(board: Board, cell: int | None) -> str:
    """What follows "which is" for a cell that is not legal."""
    if cell is None:
        return "off the board"
    return "taken" if board[cell] else f"a foul ({_foul(board, cell)})"


def _choices(answer: object) -> list[tuple[object, float]]:
    """The choices in an answer that have a chance, with chances that add up to 1."""
    if isinstance(answer, Set):
        if not answer:
            raise ValueError("which holds no move")
        return [(choice, 1 / len(answer)) for choice in answer]
    if isinstance(answer, list):
        raise ValueError("a list; give a (row, column) tuple, or a set of cells")
    if not isinstance(answer, Mapping):
        return [(answer, 1.0)]
    try:
        weights = {choice: float(chance) for choice, chance in answer.items()}
    except (TypeError, ValueError, OverflowError):
        raise ValueError("whose chances are not numbers") from None
    total = sum(weights.values())
    if min(weights.values(), default=0) < 0 or not math.isclose(total, 1, abs_tol=_SUM_TOLERANCE):
        raise ValueError("whose chances must be 0 or more and add up to 1")
    return [(choice, chance / total) for choice, chance in weights.items() if chance]


def cell_or_none(board: Board, choice: Any) -> int | None:
    """The cell that a number, a name or a (row, column) stands for, or None off the board."""
    if isinstance(choice, str) and _move_form(choice) != "name":
        raise ValueError("which is not a cell; give a number, or a name such as 'b2'")
    if isinstance(choice, tuple) and len(choice) != 2:
        raise ValueError("which is no (row, column); give several cells as a set")
    try:
        return board.cell(choice)
    except IllegalMoveError:
        return None
    except TypeError:
        raise ValueError("which is not a cell") from None
