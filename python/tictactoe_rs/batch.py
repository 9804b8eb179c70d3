"""Exact 3x3 answers for whole NumPy arrays. It needs the `numpy` extra.

`boards` has shape (N, 9) or (N, 3, 3) and any integer or float dtype: 1 is X, -1 is O and 0 is
empty. `turn` is "X", "O", 1, -1, or an array of 1 and -1; without it, each row's turn is inferred
as `Board` infers it. Results are int8. A bad value or an impossible board raises BoardError, which
names the first bad row.
"""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, Final, TypeVar

from . import _native
from ._extras import needs
from ._native import Board, BoardError

with needs("numpy", module=__name__, extra="numpy"):
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

if TYPE_CHECKING:
    from ._native import _BoardLike

__all__ = ["UNPLAYABLE", "best_move", "from_planes", "move_values", "solve", "to_array", "winner"]

UNPLAYABLE: Final = -128
"""What `move_values` gives for a cell that cannot be played."""

_Int8 = NDArray[np.int8]
_T = TypeVar("_T")
_VALID = "a cell is 1, 0 or -1, a turn is 1 or -1, and a plane holds 0 and 1"


def best_move(boards: ArrayLike, *, turn: ArrayLike | None = None) -> _Int8:
    """The lowest-numbered best move in each row, or -1 in a finished game. Shape (N,)."""
    return _ask("best_move", boards, turn)


def solve(boards: ArrayLike, *, turn: ArrayLike | None = None) -> _Int8:
    """The value of each row for its side to move: 1, 0 or -1. Shape (N,)."""
    return _ask("solve", boards, turn)


def winner(boards: ArrayLike, *, turn: ArrayLike | None = None) -> _Int8:
    """Who has a line in each row: 1 for X, -1 for O, 0 for neither. Shape (N,)."""
    return _ask("winner", boards, turn)


def move_values(boards: ArrayLike, *, turn: ArrayLike | None = None) -> _Int8:
    """The value of each move for the side that plays it, or UNPLAYABLE. Shape (N, 9)."""
    return _ask("move_values", boards, turn, width=9).reshape(-1, 9)


def to_array(boards: "Iterable[_BoardLike]") -> tuple[_Int8, _Int8]:
    """3x3 boards as `(cells, turn)`, with shapes (N, 9) and (N,)."""
    if isinstance(boards, Board | str):
        raise TypeError("to_array takes several boards; put a single one in a list")
    cells, turn = _native._to_rows(boards)
    return cells.reshape(-1, 9), turn


def from_planes(observations: ArrayLike) -> tuple[_Int8, _Int8]:
    """Own and opponent planes, shaped (..., 3, 3, 2), as `(cells, turn)`: (N, 9) and (N,).

    Planes carry no colours, so X is taken to have started. Leading axes are flattened.
    """
    planes = _numbers(observations, "observations", kinds="biuf")
    if planes.shape[-3:] != (3, 3, 2):
        raise BoardError(f"observations must have shape (..., 3, 3, 2), not {planes.shape}")
    cells, turn = _with_int8(_native._from_planes, planes.reshape(-1, 18))
    return cells.reshape(-1, 9), turn


def _ask(question: str, boards: ArrayLike, turn: ArrayLike | None, width: int = 1) -> _Int8:
    cells = _numbers(boards, "boards")
    if cells.shape[1:] not in [(9,), (3, 3)] and cells.shape != (0,):
        raise BoardError(f"boards must have shape (N, 9) or (N, 3, 3), not {cells.shape}")
    cells = cells.reshape(-1, 9)

    def run(cells: _Int8, turn: _Int8 | str | None) -> _Int8:
        answers = np.empty(len(cells) // 9 * width, np.int8)
        _native._batch(question, cells, turn, answers)
        return answers

    if turn is None or isinstance(turn, str):
        return _with_int8(lambda cells: run(cells, turn), cells)
    turns = _numbers(turn, "turn")
    if turns.shape == ():
        if turns not in (1, -1):
            raise BoardError(f"turn must be 'X', 'O', 1 or -1, not {turns}")
        return _ask(question, cells, "X" if turns == 1 else "O", width)
    if turns.shape != (len(cells),):
        raise BoardError(
            f"turn must have shape ({len(cells)},), one for each board, not {turns.shape}"
        )
    return _with_int8(run, cells, turns.reshape(-1, 1))


def _numbers(values: ArrayLike, name: str, kinds: str = "iuf") -> NDArray[Any]:
    if hasattr(values, "mask") and np.ma.is_masked(values):
        raise BoardError(f"{name} has masked values; fill them first")
    try:
        array = np.asarray(values)
    except ValueError:
        hint = "; unpack (cells, turn) first" if isinstance(values, tuple) else ""
        raise BoardError(f"the rows of {name} have different lengths{hint}") from None
    if array.dtype.kind not in kinds:
        hint = "; to_array() converts Boards and text" if array.dtype.kind in "OU" else ""
        raise TypeError(f"{name} must hold integers or floats, not {array.dtype}{hint}")
    return array


def _with_int8(run: Callable[..., _T], *tables: NDArray[Any]) -> _T:
    """Calls `run` with each table as flat int8. A value that the cast would change is an error."""
    with np.errstate(invalid="ignore"):
        narrow = [np.ascontiguousarray(table, np.int8) for table in tables]
    changed = []
    for table, cast in zip(tables, narrow, strict=True):
        if table.dtype != np.int8 and (differs := table != cast).any():
            row, column = divmod(int(differs.argmax()), table.shape[1])
            changed.append((row, str(table[row, column])))
    if not changed:
        return run(*(cast.reshape(-1) for cast in narrow))
    row, value = min(changed)
    # An earlier row may be bad in another way, and is then the one to name.
    run(*(cast[:row].reshape(-1) for cast in narrow))
    raise BoardError(f"row {row}: {value} is not valid: {_VALID}")
