"""Reading what users pass as arrays: boards, turns, actions and sizes."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._errors import bad_board
from .._native import Board, IllegalMoveError, _batch, _from_planes

Int8 = NDArray[np.int8]
Size = int | tuple[int, int]
_VALID = "a cell is 1, 0 or -1, a turn is 1 or -1, and a plane holds 0 and 1"

# The first array to cross into Rust sets up NumPy's bindings, which release the GIL under a lock.
# A fork in that moment would hang the child, so it happens here and not in some thread's call.
_from_planes(Board(), np.zeros(18, np.int8))


class Rows(NamedTuple):
    """Boards for the native module, which checks each one: flat cells, with the shape of `like`."""

    like: Board
    cells: Int8
    turn: Int8 | str | None

    @property
    def total(self) -> int:
        return len(self.cells) // len(self.like)

    def check(self) -> None:
        """Raises BoardError for the first bad row."""
        _batch("winner", *self, np.empty(self.total, np.int8))


def empty_board(size: Size, k: int | None, rule: str | None) -> Board:
    sides = tuple(size) if isinstance(size, tuple | list) else (size, size)
    if len(sides) != 2:
        raise bad_board("size", f"size must be one number or (width, height), not {size!r}")
    return Board.empty(*sides, k=k, rule=rule)


def read_rows(boards: ArrayLike, turn: ArrayLike | None, k: int | None, rule: str | None) -> Rows:
    cells = numbers(boards, "boards")
    like = shape_of(cells.shape, k, rule)
    cells = cells.reshape(-1, len(like))
    if turn is not None and not isinstance(turn, str):
        turns = numbers(turn, "turn")
        if turns.shape == (len(cells),):
            both = as_int8(lambda *two: Rows(like, *two).check(), cells, turns.reshape(-1, 1))
            return Rows(like, *both)
        if turns.shape != ():
            raise bad_board(
                "turn",
                f"turn must have shape ({len(cells)},), one for each board, not {turns.shape}",
            )
        if turns not in (1, -1):
            raise bad_board("turn", f"turn must be 'X', 'O', 1 or -1, not {turns}")
        turn = "X" if turns == 1 else "O"
    return Rows(like, as_int8(lambda cells: Rows(like, cells, turn).check(), cells)[0], turn)


def shape_of(shape: tuple[int, ...], k: int | None = None, rule: str | None = None) -> Board:
    """An empty board like those in an array of this shape."""
    match shape:
        case (_, height, width) if min(height, width) >= 3:
            return Board.empty(width, height, k=k, rule=rule)
        case (_, 9) | (0,):
            return Board.empty(3, k=k, rule=rule)
    raise bad_board(
        "size",
        f"boards must have shape (N, height, width) with sides from 3, or (N, 9), not {shape}",
    )


def shaped(like: Board, boards: tuple[Int8, Int8]) -> tuple[Int8, Int8]:
    """The native module's flat cells and turns, as users get them."""
    cells, turns = boards
    shape = (-1, 9) if len(like) == 9 else (-1, like.height, like.width)
    return cells.reshape(shape), turns


def numbers(values: ArrayLike, name: str, kinds: str = "iuf") -> NDArray[Any]:
    if hasattr(values, "mask") and np.ma.is_masked(values):
        raise bad_board("unreadable", f"{name} has masked values; fill them first")
    try:
        array = np.asarray(values)
    except ValueError:
        hint = "; unpack (cells, turn) first" if isinstance(values, tuple) else ""
        raise bad_board("size", f"the rows of {name} have different lengths{hint}") from None
    if array.dtype.kind not in kinds:
        advice = "; to_array() converts Boards and text, but you must then give k= and rule="
        hint = advice if array.dtype.kind in "OU" else ""
        raise TypeError(f"{name} must hold integers or floats, not {array.dtype}{hint}")
    return array


def as_int8(check: Callable[..., object], *tables: NDArray[Any]) -> list[Int8]:
    """Each table as flat int8. A value that the cast would change is an error."""
    if all(table.dtype == np.int8 for table in tables):
        return [table.ravel() for table in tables]
    with np.errstate(invalid="ignore"):
        narrow = [np.ascontiguousarray(table, np.int8) for table in tables]
    changed = []
    for table, cast in zip(tables, narrow, strict=True):
        if table.dtype != np.int8 and (differs := table != cast).any():
            row, column = divmod(int(differs.argmax()), table.shape[1])
            changed.append((row, str(table[row, column])))
    if not changed:
        return [cast.reshape(-1) for cast in narrow]
    row, value = min(changed)
    # An earlier row may be bad in another way, and is then the one to name.
    check(*(cast[:row].reshape(-1) for cast in narrow))
    raise bad_board("unreadable", f"row {row}: {value} is not valid: {_VALID}", row)


def read_actions(actions: ArrayLike, games: int) -> NDArray[np.int64]:
    cells = np.asarray(actions)
    if cells.dtype.kind not in "iu":
        raise TypeError(f"actions must be integers, not {cells.dtype}")
    if cells.shape != (games,):
        raise ValueError(f"actions must have shape ({games},), not {cells.shape}")
    if cells.dtype.kind == "u" and int(cells.max()) > np.iinfo(np.int64).max:
        error = IllegalMoveError(f"game {cells.argmax()}: cell {cells.max()} is off the board")
        error.kind = "off_board"
        raise error
    return np.require(cells, np.int64, ["C", "A"])
