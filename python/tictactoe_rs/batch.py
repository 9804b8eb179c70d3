"""Answers for whole NumPy arrays of boards, and self-play. It needs the `numpy` extra.

`boards` has shape (N, height, width), or (N, 9) for 3x3, and any integer or float dtype: 1 is X,
-1 is O and 0 is empty. `turn` is "X", "O", 1, -1, or an array of 1 and -1; without it, each row's
turn is inferred as `Board` infers it. `k` in a row wins, by default min(height, width, 5), and
`rule` is freestyle by default. Results are int8, but moves past 3x3 are int16. A bad value or an
impossible board raises BoardError, which names the first bad row.

`time_limit` is for each row, and is 10 s by default for an exact answer past 64 cells.
SearchTimeout names the row that it ends. Once `stop.is_set()` is true, every row's time has run
out. `progress(done, total)` is called on the calling thread, as the work goes and at its end.
"""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING, Any, Final, overload

from . import _native
from ._errors import bad_board
from ._limits import Stop
from ._native import Board
from ._training.extras import needs

with needs("numpy", module=__name__, extra="numpy"):
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

from ._training.arrays import Int8, Rows, as_int8, numbers, read_rows, shape_of, shaped
from ._training.self_play import SelfPlay, Step

if TYPE_CHECKING:
    from ._native import _BoardLike

__all__ = [
    "UNPLAYABLE",
    "SelfPlay",
    "Step",
    "best_move",
    "from_planes",
    "move_values",
    "search",
    "solve",
    "symmetries",
    "to_array",
    "to_planes",
    "winner",
]

UNPLAYABLE: Final = -128
"""What `move_values` gives for a cell that cannot be played, such as a foul."""

_Progress = Callable[[int, int], object]
_DEFAULT_NODES = 10_000


def best_move(
    boards: ArrayLike,
    *,
    turn: ArrayLike | None = None,
    k: int | None = None,
    rule: str | None = None,
    threads: int = 1,
    time_limit: float | None = None,
    stop: Stop | None = None,
    progress: _Progress | None = None,
) -> NDArray[np.signedinteger[Any]]:
    """The lowest cell of a best move in each row, or -1 in a finished game. Shape (N,).

    >>> ttt.batch.best_move([[1, 1, 0, -1, -1, 0, 0, 0, 0], [1, 0, 0, 0, 0, 0, 0, 0, 0]])
    array([2, 4], dtype=int8)
    """
    rows = read_rows(boards, turn, k, rule)
    return _narrowed(_ask("best_move", rows, threads, time_limit, stop, progress), rows)


def solve(
    boards: ArrayLike,
    *,
    turn: ArrayLike | None = None,
    k: int | None = None,
    rule: str | None = None,
    threads: int = 1,
    time_limit: float | None = None,
    stop: Stop | None = None,
    progress: _Progress | None = None,
) -> Int8:
    """The value of each row for its side to move: 1, 0 or -1. Shape (N,).

    >>> ttt.batch.solve([[1, 1, 0, -1, -1, 0, 0, 0, 0], [1, 0, 0, 0, 0, 0, 0, 0, 0]])
    array([1, 0], dtype=int8)
    """
    values = _ask("solve", read_rows(boards, turn, k, rule), threads, time_limit, stop, progress)
    return values.astype(np.int8, copy=False)


def winner(
    boards: ArrayLike,
    *,
    turn: ArrayLike | None = None,
    k: int | None = None,
    rule: str | None = None,
    threads: int = 1,
    time_limit: float | None = None,
    stop: Stop | None = None,
    progress: _Progress | None = None,
) -> Int8:
    """Who has won in each row: 1 for X, -1 for O, 0 for neither. Shape (N,).

    It searches nothing, so neither `time_limit` nor `stop` ends it.

    >>> ttt.batch.winner([[1, 1, 1, -1, -1, 0, 0, 0, 0], [1, 0, 0, 0, 0, 0, 0, 0, 0]])
    array([1, 0], dtype=int8)
    """
    return _ask("winner", read_rows(boards, turn, k, rule), threads, time_limit, stop, progress)


def move_values(
    boards: ArrayLike,
    *,
    turn: ArrayLike | None = None,
    k: int | None = None,
    rule: str | None = None,
    threads: int = 1,
    time_limit: float | None = None,
    stop: Stop | None = None,
    progress: _Progress | None = None,
) -> Int8:
    """The value of each move for the side that plays it, or UNPLAYABLE. Shape (N, cells).

    >>> ttt.batch.move_values([[1, 1, 0, -1, -1, 0, 0, 0, 0]]).tolist()
    [[-128, -128, 1, -128, -128, 0, -1, -1, -1]]
    """
    rows = read_rows(boards, turn, k, rule)
    values = _ask("move_values", rows, threads, time_limit, stop, progress, len(rows.like))
    return values.astype(np.int8, copy=False).reshape(-1, len(rows.like))


def search(
    boards: ArrayLike,
    *,
    turn: ArrayLike | None = None,
    k: int | None = None,
    rule: str | None = None,
    nodes: int | None = None,
    threads: int = 1,
    time_limit: float | None = None,
    stop: Stop | None = None,
    progress: _Progress | None = None,
) -> tuple[NDArray[np.signedinteger[Any]], NDArray[np.float32]]:
    """The move and the estimate that `tictactoe_rs.search` gives for each row, as two arrays.

    Both have shape (N,). Each row gets `nodes` positions or `time_limit` seconds, and with
    neither, 10,000 positions. Without a time limit the answers repeat, whatever the threads. An
    estimate is from -1 to 1 for the side to move. A finished game has the move -1, and its value
    as its estimate.

    >>> ttt.batch.search([[1, 1, 0, -1, -1, 0, 0, 0, 0]], nodes=1000)
    (array([2], dtype=int8), array([1.], dtype=float32))
    """
    rows = read_rows(boards, turn, k, rule)
    if nodes is None and time_limit is None:
        nodes = _DEFAULT_NODES
    report = _reporter(progress, rows)
    moves, scores = _native._search_rows(
        *rows, time_limit=time_limit, nodes=nodes, threads=threads, stop=stop, progress=report
    )
    if report:
        report(rows.total)
    return _narrowed(moves, rows), scores


def to_array(boards: "Iterable[_BoardLike]") -> tuple[Int8, Int8]:
    """Boards of one size, k and rule as the arrays `(cells, turn)` that the other functions take.

    `cells` has shape (N, height, width), or (N, 9) on 3x3, and `turn` has shape (N,). They hold
    neither k nor the rule, so pass those on unless they are the defaults.

    >>> cells, turn = ttt.batch.to_array(["XX./OO./...", "X../.../..."])
    >>> cells[0].tolist(), turn.tolist()
    ([1, 1, 0, -1, -1, 0, 0, 0, 0], [1, -1])
    """
    if isinstance(boards, Board | str):
        raise TypeError("to_array takes several boards; put a single one in a list")
    first, rows = _native._to_rows(boards)
    return shaped(Board() if first is None else first, rows)


def to_planes(
    cells: ArrayLike,
    turn: ArrayLike | None = None,
    *,
    k: int | None = None,
    rule: str | None = None,
) -> Int8:
    """Each row as its side to move sees it: (N, height, width, 2), with its own marks first.

    >>> planes = ttt.batch.to_planes([[1, 1, 0, -1, -1, 0, 0, 0, 0]])
    >>> planes[0, :, :, 0].tolist()
    [[1, 1, 0], [0, 0, 0], [0, 0, 0]]
    """
    rows = read_rows(cells, turn, k, rule)
    planes = np.empty((rows.total, rows.like.height, rows.like.width, 2), np.int8)
    _native._to_planes(*rows, planes.reshape(-1))
    return planes


def from_planes(
    observations: ArrayLike, *, k: int | None = None, rule: str | None = None
) -> tuple[Int8, Int8]:
    """Planes of shape (..., height, width, 2), as `(cells, turn)`. It undoes `to_planes`.

    Planes do not say which side is X, so X is taken to have started. Leading axes are flattened.

    >>> planes = ttt.batch.to_planes([[1, 1, 0, -1, -1, 0, 0, 0, 0]])
    >>> cells, turn = ttt.batch.from_planes(planes)
    >>> cells.tolist(), turn.tolist()
    ([[1, 1, 0, -1, -1, 0, 0, 0, 0]], [1])
    """
    planes = numbers(observations, "observations", kinds="biuf")
    if planes.ndim < 3 or planes.shape[-1] != 2:
        raise bad_board(
            "size", f"observations must have shape (..., height, width, 2), not {planes.shape}"
        )
    like = Board.empty(planes.shape[-2], planes.shape[-3], k=k, rule=rule)
    read = partial(_native._from_planes, like)
    return shaped(like, read(*as_int8(read, planes.reshape(-1, 2 * len(like)))))


@overload
def symmetries(boards: ArrayLike, policies: None = None) -> NDArray[Any]: ...
@overload
def symmetries(boards: ArrayLike, policies: ArrayLike) -> tuple[NDArray[Any], NDArray[Any]]: ...
def symmetries(boards: ArrayLike, policies: ArrayLike | None = None) -> Any:
    """Every rotation and reflection of the boards, or of `(boards, policies)` together.

    `boards` may also be planes, (N, height, width, any). `policies` has a number for each cell of
    each board. Both keep their dtype and trailing shape, and grow to 8N rows, or 4N on an oblong
    board: first as they were, and then N rows for each symmetry. Values are moved, not checked.

    >>> ttt.batch.symmetries([[1, -1, 0, 0, 0, 0, 0, 0, 0]]).shape
    (8, 9)
    """
    cells = numbers(boards, "boards", kinds="biuf")
    like = shape_of(cells.shape[:3] if cells.ndim == 4 else cells.shape)
    grid = np.arange(len(like)).reshape(like.height, like.width)
    grids = [grid, grid[:, ::-1], grid[::-1], grid[::-1, ::-1]]
    if like.width == like.height:
        grids += [each.T for each in grids]

    def images(array: NDArray[Any], depth: int) -> NDArray[Any]:
        by_cell = array.reshape(len(array), len(like), depth)
        stacked = np.empty((len(grids), *by_cell.shape), array.dtype)
        for sources, image in zip(grids, stacked, strict=True):
            # With the default mode, NumPy would write to a copy first.
            by_cell.take(sources.ravel(), axis=1, out=image, mode="clip")
        return stacked.reshape(len(grids) * len(array), *array.shape[1:])

    depth = cells.shape[3] if cells.ndim == 4 else 1
    if policies is None:
        return images(cells, depth)
    chances = numbers(policies, "policies", kinds="biuf")
    shapes = [(len(cells), len(like)), (len(cells), like.height, like.width)]
    if chances.shape not in shapes:
        raise ValueError(
            f"policies must have shape {shapes[0]} or {shapes[1]}, not {chances.shape}"
        )
    return images(cells, depth), images(chances, 1)


def _ask(
    question: str,
    rows: Rows,
    threads: int,
    time_limit: float | None,
    stop: Stop | None,
    progress: _Progress | None,
    width: int = 1,
) -> NDArray[Any]:
    is_searched = question != "winner" and not _native._is_classic(rows.like)
    answers = np.empty(rows.total * width, np.int16 if is_searched else np.int8)
    report = _reporter(progress, rows)
    _native._batch(
        question, *rows, answers, time_limit=time_limit, threads=threads, stop=stop, progress=report
    )
    if report:
        report(rows.total)
    return answers


def _narrowed(moves: NDArray[Any], rows: Rows) -> NDArray[Any]:
    return moves.astype(np.int8, copy=False) if len(rows.like) == 9 else moves


def _reporter(progress: _Progress | None, rows: Rows) -> Callable[..., object] | None:
    if progress is None:
        return None
    if not callable(progress):
        raise TypeError(f"progress must be a function of (done, total), not {progress!r}")
    return lambda done, _=None: progress(done, rows.total)
