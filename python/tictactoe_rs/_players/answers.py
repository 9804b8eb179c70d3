"""Asking any bot for a move, and reading the forms that its answer may take."""

import inspect
import math
import os
import random
import reprlib
import sysconfig
from collections.abc import Callable, Mapping, Set
from functools import partial
from pathlib import Path
from traceback import walk_tb
from typing import Any, NamedTuple, Protocol

from .._limits import Stop
from .._native import Board, IllegalMoveError, _foul, _move_form

# Chances rounded to three places still pass.
_SUM_TOLERANCE = 0.005
_PACKAGE = f"{Path(__file__).parents[1]}{os.sep}"
_LIBRARIES = tuple(sysconfig.get_path(kind) for kind in ("stdlib", "purelib", "platlib"))


class HasPolicy(Protocol):
    def policy(self, board: Board, /) -> object: ...


class NeedsStop(Protocol):
    def __call__(self, board: Board, /, stop: Stop | None) -> object: ...


AnyBot = Callable[[Board], object] | NeedsStop | HasPolicy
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
    """A bot gave no legal move. The message says what it did instead.

    An Engine that is called directly raises it. A match or an audit records it, and goes on.

    >>> import sys
    >>> engine = ttt.Engine([sys.executable, "-c", "print('ERROR no'); input(); input()"])
    >>> try:
    ...     engine(ttt.Board.empty(15))
    ... except ttt.Forfeit:
    ...     print("no move")
    no move
    """

    __module__ = "tictactoe_rs"


def asker(bot: AnyBot) -> tuple[Ask, bool]:
    """What to call, and whether that is the bot's `policy`. Raises TypeError for what is no bot."""
    if isinstance(bot, type):
        raise TypeError(f"{bot.__name__} is a class; give an instance, such as {bot.__name__}()")
    policy = getattr(bot, "policy", None)
    ask: Any = policy if callable(policy) else bot
    if not callable(ask):
        raise TypeError(f"a bot must be callable or have a policy method, not {type(bot).__name__}")
    is_policy, stop = ask is policy, _stop_parameter(ask)
    needed = {"stop": None} if stop and stop.default is stop.empty else {}
    _check_signature(ask, needed)
    return partial(ask, **needed) if needed else ask, is_policy


def takes_stop(ask: Ask) -> bool:
    """Whether what `asker` gave can be told `stop=`. Any default but None is something else."""
    stop = _stop_parameter(ask)
    return stop is not None and stop.default is None


def _stop_parameter(ask: Ask) -> inspect.Parameter | None:
    signature = _signature(ask)
    after_board = list(signature.parameters.values())[1:] if signature else []
    by_keyword = (p for p in after_board if p.kind in (p.POSITIONAL_OR_KEYWORD, p.KEYWORD_ONLY))
    return next((each for each in by_keyword if each.name == "stop"), None)


def _signature(ask: Ask) -> inspect.Signature | None:
    try:
        # A decorator written in Python may supply arguments. One in C, such as `cache`, does not.
        return inspect.signature(ask, follow_wrapped=not inspect.isfunction(ask))
    except (TypeError, ValueError):
        return None


def _check_signature(ask: Ask, keywords: Mapping[str, object]) -> None:
    if (signature := _signature(ask)) is None:
        return
    try:
        signature.bind(None, **keywords)
    except TypeError:
        name = getattr(ask, "__qualname__", type(ask).__name__)
        parameters = list(signature.parameters)
        problem = (
            f"a bot takes (board) or (board, stop), but {name} takes ({', '.join(parameters)})"
        )
        if parameters[:1] == ["self"]:
            problem += f"; give an instance's method, such as {'().'.join(name.split('.')[-2:])}"
        elif len(parameters) == 2:
            problem += (
                f"; if {parameters[1]} is the side to move, wrap it in a function of the board "
                f"that returns {name}(board.to_list(), board.turn)"
            )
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
        for choice, chance in _choices(board, answer):
            cell = cell_or_none(board, choice)
            chances[cell] = chances.get(cell, 0.0) + chance
    except ValueError as reason:
        return Reply({}, f"answered {_shown(answer)}, {reason}")
    playable = {cell: chances[cell] for cell in legal if cell in chances}
    if len(playable) == len(chances):
        return Reply(playable)
    illegal = (cell for cell in chances if cell is not None and cell not in playable)
    where = why_illegal(board, cell := next(illegal, None))
    if _is_array(answer):
        problem = f"a chance for cell {cell}, which is {where}; give 0 outside board.legal_moves"
        return Reply(playable, f"answered {_shown(answer)} with {problem}")
    which = "which" if isinstance(answer, str) else "which counted from 0"
    return Reply(playable, f"answered {reprlib.repr(answer)}, {which} is {where}")


def states_chances(answer: object) -> bool:
    return isinstance(answer, Set | Mapping) or _is_array(answer)


def _is_array(answer: object) -> bool:
    """NumPy's or one like it, told without importing NumPy. A lone number is a cell."""
    shape = getattr(answer, "shape", None)
    return isinstance(shape, tuple) and hasattr(answer, "tolist") and math.prod(shape) != 1


def _shown(answer: Any) -> str:
    return f"an array of shape {tuple(answer.shape)}" if _is_array(answer) else reprlib.repr(answer)


def why_illegal(board: Board, cell: int | None) -> str:
    """What follows "which is" for a cell that is not legal."""
    if cell is None:
        return "off the board"
    return "taken" if board[cell] else f"a foul ({_foul(board, cell)})"


def _choices(board: Board, answer: object) -> list[tuple[object, float]]:
    """The choices in an answer that have a chance, with chances that add up to 1."""
    if isinstance(answer, Set):
        if not answer:
            raise ValueError("which holds no move")
        return [(choice, 1 / len(answer)) for choice in answer]
    if _is_array(answer):
        answer = _by_cell(board, answer)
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


def _by_cell(board: Board, array: Any) -> dict[int, object]:
    """A network's batch of one board does as well as the board's own shape."""
    flat, rows = (len(board),), (board.height, board.width)
    if tuple(array.shape) not in (flat, rows, (1, *flat), (1, *rows)):
        raise ValueError(f"but a chance for each cell has shape {flat} or {rows}")
    return dict(enumerate(array.reshape(-1).tolist()))


def cell_or_none(board: Board, choice: Any) -> int | None:
    """The cell that a number, a name or a (row, column) stands for, or None off the board."""
    if isinstance(choice, str) and _move_form(choice) != "name":
        raise ValueError("which is not a cell; give a number, or a name such as 'b2'")
    if isinstance(choice, tuple | list) and len(choice) != 2:
        raise ValueError(
            "which is no (row, column); give several cells as a set, or chances as a NumPy array"
        )
    try:
        return board.cell(choice)
    except IllegalMoveError:
        return None
    except TypeError:
        raise ValueError("which is not a cell") from None
