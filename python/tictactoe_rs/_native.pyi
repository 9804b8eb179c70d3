from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, ClassVar, Literal, Protocol, Self, SupportsIndex, TypeAlias, final

import numpy as np
from numpy.typing import NDArray

from ._game.analysis import Analysis
from ._limits import Stop

__all__ = [
    "MOST_THREADS",
    "OFF_BOARD",
    "RULES",
    "TOP_LEVEL",
    "ArgumentError",
    "Board",
    "BoardError",
    "GameOverError",
    "IllegalMoveError",
    "MoveScore",
    "ProofError",
    "SearchResult",
    "SearchTimeout",
    "_Effect",
    "_GoodMoves",
    "_Parts",
    "_Proof",
    "_Question",
    "_Search",
    "_Searcher",
    "_SelfPlay",
    "_Solver",
    "_Stream",
    "__version__",
    "_action_masks",
    "_batch",
    "_blocks",
    "_check_time_limit",
    "_checked_count",
    "_even_moves",
    "_foul",
    "_from_planes",
    "_game_boards",
    "_good_moves",
    "_is_classic",
    "_level_move",
    "_lines",
    "_missed_wins",
    "_move_form",
    "_move_values",
    "_observe",
    "_puzzles",
    "_read_move",
    "_refutation",
    "_review",
    "_search_rows",
    "_searched_analysis",
    "_searched_best_move",
    "_split_moves",
    "_step",
    "_step_live",
    "_survey",
    "_swap2_choice",
    "_tabulate",
    "_to_planes",
    "_to_rows",
    "_turning_point",
    "_urgent_moves",
    "_wins",
    "analyze",
    "best_line",
    "best_move",
    "best_moves",
    "forced_win",
    "grade",
    "positions",
    "rank",
    "search",
    "solve",
    "winner",
]

_Side: TypeAlias = Literal["X", "O"]
_Cell: TypeAlias = str | float | None
_Move: TypeAlias = SupportsIndex | tuple[SupportsIndex, SupportsIndex] | list[int] | str
_Cells: TypeAlias = tuple[int, ...]
_Fields: TypeAlias = dict[str, Any]
_Progress: TypeAlias = Callable[[int, float | None], object]
_Int8: TypeAlias = NDArray[np.int8]

MOST_THREADS: int
OFF_BOARD: int
RULES: tuple[str, ...]
TOP_LEVEL: int

class _Array(Protocol):
    def __len__(self) -> int: ...
    def tolist(self) -> Any: ...

_BoardLike: TypeAlias = Board | str | Sequence[_Cell | Sequence[_Cell] | _Array] | _Array

__version__: str

class ArgumentError(ValueError):
    """A number, such as a limit, is out of its range. `argument` names it."""

    argument: str | None

class BoardError(ValueError):
    """The board is unreadable, ambiguous, impossible or oversized, or a setting is bad."""

    kind: Literal["unreadable", "size", "impossible", "conflict", "turn", "rule"] | None
    row: int | None

class IllegalMoveError(ValueError):
    """The cell is taken, off the board or a foul."""

    kind: Literal["unreadable", "off_board", "taken", "foul", "game_over"] | None
    cell: int | None

class GameOverError(IllegalMoveError):
    """A move was asked for or played in a finished game."""

class ProofError(ValueError):
    """The file is damaged, is no proof of what it says, or is too large to check."""

class SearchTimeout(TimeoutError):
    """An exact answer did not come within the time limit."""

@final
class Board:
    """A position: immutable, always valid, hashable and picklable.

    It reads text such as "X../.O./...", drawn grids, lists and NumPy arrays.
    Without `turn`, X started, unless the position is possible only if O did.
    `k` in a row wins; the default is min(width, height, 5). Cells count from 0,
    left to right, top row first. Raises BoardError, naming the cause.

    `rule` is "freestyle" (the default), "standard", "renju", "caro", "caro-long"
    or "misere".

    `size` is (width, height), and `symbols` is what stands for X, O and an empty
    cell: with them, neither is guessed.
    """
    def __new__(
        cls,
        board: _BoardLike = ".../.../...",
        *,
        turn: str | int | None = None,
        k: int | None = None,
        rule: str | None = None,
        size: tuple[int, int] | int | None = None,
        symbols: Sequence[_Cell] | None = None,
    ) -> Board: ...
    @staticmethod
    def empty(
        width: int,
        height: int | None = None,
        *,
        k: int | None = None,
        rule: str | None = None,
        turn: str = "X",
    ) -> Board:
        """An empty board. `height` defaults to `width`, and `turn` starts."""
    def play(self, move: _Move) -> Board:
        """A new board, with the side to move's mark in cell `move`.

        A move is a cell's number, a (row, column) from 0, or a name such as "h8".
        Raises IllegalMoveError, or GameOverError in a finished game.
        """
    def cell(self, move: _Move) -> int:
        """The number of the cell that `move` stands for, whether or not it is free.

        It takes what `play` takes. Raises IllegalMoveError if that is off the board.
        """
    def cell_name(self, move: _Move) -> str:
        """A cell's column letter and row number, such as "h8". Rows count from 1 at the top."""
    @property
    def width(self) -> int:
        """The number of columns."""
    @property
    def height(self) -> int:
        """The number of rows."""
    @property
    def k(self) -> int:
        """How many marks in a row win."""
    @property
    def rule(self) -> str:
        """The name of the rule, such as "freestyle" or "renju"."""
    @property
    def turn(self) -> _Side:
        """The side to move, "X" or "O"."""
    @property
    def first(self) -> _Side:
        """The side that started, "X" or "O"."""
    @property
    def legal_moves(self) -> tuple[int, ...]:
        """The free cells but for fouls, in rising order, or () in a finished game."""
    @property
    def forbidden(self) -> tuple[int, ...]:
        """The cells where the side to move would foul. Only X has any, in renju."""
    @property
    def is_over(self) -> bool:
        """Whether a side has won, or the side to move has no legal move."""
    @property
    def winner(self) -> _Side | None:
        """The side that has won, or None."""
    @property
    def winning_line(self) -> tuple[int, ...]:
        """The sorted cells of every completed line, or ()."""
    @property
    def notation(self) -> str:
        """The text to store, such as "X../.O./...". It reads back as this board."""
    def to_list(self) -> list[_Side | None]:
        """The cells as one list of "X", "O" and None."""
    def to_rows(self) -> list[list[_Side | None]]:
        """The cells as a list of rows of "X", "O" and None."""
    def canonical(self) -> Board:
        """Of the rotations and reflections, the one whose notation sorts first."""
    def to_svg(
        self,
        highlight: Iterable[_Move] | None = None,
        *,
        moves: Iterable[_Move] | None = None,
        labels: Mapping[Any, object] | None = None,
        heat: Mapping[Any, float] | None = None,
    ) -> str:
        """The board as an SVG picture, in which a winning line is shaded.

        `highlight` has cells to outline, and `moves` has marks to number from 1.
        `labels` maps free cells to short texts, and `heat` maps cells to numbers
        from -1 (red) to 1 (green). A cell is given in any form that `play` takes.
        """
    def __len__(self) -> int: ...
    def __getitem__(self, cell: SupportsIndex, /) -> _Side | None: ...
    def __iter__(self) -> Iterator[_Side | None]: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...
    def _repr_svg_(self) -> str: ...

@final
class MoveScore:
    """What a move leads to when both sides then play perfectly."""
    def __new__(cls, move: int, value: int, plies: int | None) -> MoveScore: ...
    @property
    def move(self) -> int:
        """The cell played."""
    @property
    def value(self) -> int:
        """1, 0 or -1: a win, draw or loss for the side that plays it."""
    @property
    def plies(self) -> int | None:
        """Moves by both sides to the end, this one included. None in a draw."""
    @property
    def score(self) -> float:
        """The halving score, value * 2**(8 - plies), or 0.0 in a draw."""
    def to_dict(self) -> dict[str, Any]:
        """The fields as data for JSON."""

@final
class SearchResult:
    """The move that `search` chose, and how much is known of it."""
    def __new__(
        cls,
        move: int,
        value: int | None,
        depth: int,
        nodes: int,
        score: float | None = None,
        line: Sequence[int] | None = None,
    ) -> SearchResult: ...
    @property
    def move(self) -> int:
        """The cell to play."""
    @property
    def value(self) -> int | None:
        """The proven value, which the move keeps. None if the move is an estimate."""
    @property
    def depth(self) -> int:
        """Plies looked ahead. A proof looks to the end, and counts every free cell."""
    @property
    def nodes(self) -> int:
        """Positions visited."""
    @property
    def score(self) -> float:
        """An estimate from -1 to 1 for the side to move; the value, if that is proven."""
    @property
    def line(self) -> tuple[int, ...]:
        """The expected play, starting with the move."""
    def to_dict(self) -> dict[str, Any]:
        """The fields as data for JSON."""

def best_move(
    board: _BoardLike,
    *,
    turn: str | int | None = None,
    k: int | None = None,
    rule: str | None = None,
    time_limit: float | None = None,
    stop: Stop | None = None,
) -> int:
    """The lowest-numbered best move: the fastest win, a draw, or the slowest loss.

    `board` is a Board or anything that Board() reads. Raises GameOverError in a
    finished game. Raises SearchTimeout after `time_limit` seconds, by default 10
    past 64 cells and otherwise none, or once `stop.is_set()` is true.
    """

def best_line(
    board: _BoardLike,
    *,
    turn: str | None = None,
    k: int | None = None,
    rule: str | None = None,
    time_limit: float | None = None,
    stop: Stop | None = None,
) -> tuple[int, ...]:
    """A game of best moves for both sides, to its end, or () in a finished game.

    Each move is what `best_move` gives. Raises SearchTimeout as that does.
    """

def best_moves(
    board: _BoardLike,
    *,
    turn: str | int | None = None,
    k: int | None = None,
    rule: str | None = None,
    time_limit: float | None = None,
    stop: Stop | None = None,
) -> tuple[int, ...]:
    """Every best move in rising order, or () in a finished game.

    Raises SearchTimeout as `best_move` does.
    """

def solve(
    board: _BoardLike,
    *,
    turn: str | int | None = None,
    k: int | None = None,
    rule: str | None = None,
    time_limit: float | None = None,
    stop: Stop | None = None,
) -> int:
    """The value for the side to move under perfect play: 1 win, 0 draw or -1 loss.

    Raises SearchTimeout as `best_move` does.
    """

def analyze(
    board: _BoardLike,
    *,
    turn: str | int | None = None,
    k: int | None = None,
    rule: str | None = None,
    time_limit: float | None = None,
    stop: Stop | None = None,
) -> Analysis:
    """A MoveScore for each legal move in cell order, or () in a finished game.

    Raises SearchTimeout as `best_move` does.
    """

def grade(
    board: _BoardLike,
    move: _Move,
    *,
    turn: str | int | None = None,
    k: int | None = None,
    rule: str | None = None,
    time_limit: float | None = None,
    stop: Stop | None = None,
) -> Literal["best", "slow", "mistake", "illegal"]:
    """How good a move is: "best", "slow", "mistake" or "illegal".

    A slow move keeps the value, but wins later or loses sooner than the best.
    Any move in a finished game is illegal. Raises SearchTimeout as `best_move` does.
    """

def search(
    board: _BoardLike,
    *,
    turn: str | int | None = None,
    k: int | None = None,
    rule: str | None = None,
    time_limit: float | None = 1.0,
    nodes: int | None = None,
    threads: int = 1,
    stop: Stop | None = None,
    memory: int | None = None,
    seed: int | None = None,
) -> SearchResult:
    """A strong move on any board, as a SearchResult.

    It ends after `time_limit` seconds or `nodes` positions, or once
    `stop.is_set()` is true. `memory` bounds its tables, in bytes, and `seed`
    varies its choice among equal moves. Its value is None unless it is proven.
    It always takes a win in one and blocks a loss in one, and on 3x3 it is
    always exact. Raises GameOverError in a finished game.
    """

def rank(
    board: _BoardLike,
    count: int = 5,
    *,
    turn: str | int | None = None,
    k: int | None = None,
    rule: str | None = None,
    time_limit: float | None = 1.0,
    nodes: int | None = None,
    threads: int = 1,
    stop: Stop | None = None,
    memory: int | None = None,
    seed: int | None = None,
) -> tuple[SearchResult, ...]:
    """A SearchResult for each of the `count` most promising moves, best first.

    It takes the keywords of `search`, whose limits are for all the moves
    together. Raises GameOverError in a finished game.
    """

def forced_win(
    board: _BoardLike,
    by: Literal["fours", "threats"] = "fours",
    *,
    turn: str | int | None = None,
    k: int | None = None,
    rule: str | None = None,
    time_limit: float | None = 5.0,
    stop: Stop | None = None,
) -> tuple[int, ...] | None:
    """A win for the side to move in which each of its moves is a threat, or None.

    With `by="fours"` each move threatens to win at once (VCF). With "threats" it
    may also threaten to win in two (VCT). The line has both sides' moves, through
    to the win, and need not be the shortest. None means that there is no win of
    that kind. Raises SearchTimeout if that is not known after `time_limit`
    seconds, or once `stop.is_set()` is true; and GameOverError in a finished game.
    """

def winner(
    board: _BoardLike,
    *,
    turn: str | int | None = None,
    k: int | None = None,
    rule: str | None = None,
) -> _Side | None:
    """The side that has won, "X" or "O", or None."""

def positions() -> tuple[Board, ...]:
    """All 5,478 3x3 positions that can arise when X starts, by number of marks."""

def _level_move(board: Board, level: int, seed: int, stop: Stop | None) -> int: ...
def _check_time_limit(time_limit: float | None) -> None: ...
def _checked_count(name: str, value: int, most: int) -> int: ...
def _read_move(text: str, board: Board, first_cell: int, numpad: bool) -> int | None: ...
def _move_form(text: str) -> Literal["name", "number", "pair"] | None: ...
def _split_moves(text: str) -> list[str]: ...
def _foul(board: Board, cell: int) -> str | None: ...
def _is_classic(board: Board) -> bool: ...
def _even_moves(
    board: Board, count: int, time_limit: float, seed: int, stop: Stop | None
) -> list[int]: ...
def _swap2_choice(
    board: Board, time_limit: float, stop: Stop | None
) -> Literal["X", "O", "two"]: ...
def _wins(board: Board) -> _Cells: ...
def _blocks(board: Board) -> _Cells: ...
def _urgent_moves(board: Board) -> _Cells: ...
def _good_moves(board: Board, time_limit: float, stop: Stop | None) -> _GoodMoves: ...
def _move_values(
    board: Board, time_limit: float, stop: Stop | None
) -> list[tuple[int, _Fields]]: ...
def _turning_point(
    start: Board, moves: _Cells, loser: str, time_limit: float
) -> tuple[int, _GoodMoves] | None: ...
def _review(
    start: Board,
    moves: list[int],
    opening: int,
    result: str | None,
    time_limit: float | None,
    stop: Stop | None,
) -> tuple[list[_Fields], int | None]: ...
def _puzzles(
    start: Board, plies: int, count: int, seed: int, time_limit: float | None, stop: Stop | None
) -> list[tuple[Board, list[int]]]: ...
def _missed_wins(
    start: Board, moves: _Cells, plies: int, time_limit: float | None, stop: Stop | None
) -> list[tuple[Board, list[int]]]: ...
def _refutation(after_try: Board, plies: int) -> list[int]: ...
def _lines(board: Board) -> list[_Cells]: ...
def _searched_analysis(board: Board, *, tuned: bool) -> tuple[MoveScore, ...]: ...
def _searched_best_move(board: Board) -> int | None: ...

@final
class _Proof:
    MAGIC: ClassVar[bytes]
    def __new__(cls, data: bytes, memory: int | None) -> _Proof: ...
    @staticmethod
    def allowance(memory: int | None) -> int: ...
    @property
    def board(self) -> Board: ...
    @property
    def value(self) -> int: ...
    @property
    def nodes(self) -> int: ...
    @property
    def depth(self) -> int: ...
    def to_bytes(self) -> bytes: ...
    def choose(self, board: _BoardLike, turn: str | None) -> int: ...

@final
class _Effect:
    kind: Literal["win", "loss", "block", "fork", "block_fork", "threat", "quiet"]
    cells: _Cells
    along: tuple[int, int] | None
    forks: bool
    def __new__(cls, board: Board, cell: int) -> Self: ...

@final
class _GoodMoves:
    moves: list[int]
    value: int | None
    are_best: bool

@final
class _Solver:
    memory: int
    threads: int
    def __new__(cls, memory: int | None, threads: int | None) -> Self: ...
    def ask(
        self,
        board: _BoardLike,
        *,
        turn: str | None = None,
        k: int | None = None,
        rule: str | None = None,
        time_limit: float | None = None,
        stop: Stop | None = None,
        progress: _Progress | None = None,
    ) -> _Question: ...

@final
class _Question:
    board: Board
    def solve(self) -> int: ...
    def best_move(self) -> int: ...
    def best_moves(self) -> _Cells: ...
    def best_line(self) -> _Cells: ...
    def analyze(self) -> Analysis: ...
    def proven_line(self) -> tuple[list[int], bool]: ...
    def prove(self) -> _Proof: ...
    def part(self, attacker: str | None, known: list[bytes]) -> bytes | None: ...

@final
class _Searcher:
    memory: int
    threads: int
    def __new__(cls, memory: int | None, threads: int | None) -> Self: ...
    def clear(self) -> None: ...
    def ask(
        self,
        board: _BoardLike,
        time_limit: float | None,
        *,
        turn: str | None = None,
        k: int | None = None,
        rule: str | None = None,
        nodes: int | None = None,
        threads: int | None = None,
        stop: Stop | None = None,
        memory: int | None = None,
        seed: int | None = None,
    ) -> _Search: ...

@final
class _Search:
    def search(
        self, aim: float | None, most_depth: int | None, progress: object
    ) -> SearchResult: ...
    def rank(self, count: int) -> tuple[SearchResult, ...]: ...
    def stream(self, count: int) -> _Stream: ...

@final
class _Stream:
    def __iter__(self) -> Self: ...
    def __next__(self) -> tuple[SearchResult, ...]: ...

@final
class _Parts:
    seconds_left: float
    borrows: bool
    def __new__(cls, board: Board, time_limit: float, stop: Stop | None) -> Self: ...
    @staticmethod
    def ensure_provable(board: Board) -> None: ...
    @staticmethod
    def default_time_limit(board: Board) -> float: ...
    def add(self, file: bytes) -> None: ...
    def stop_splitting(self) -> None: ...
    def plan(self) -> _Proof | list[tuple[_Cells, str | None]]: ...

def _survey(start: Board, most: int) -> list[tuple[Board, _Cells, _Cells]] | None: ...

_Turn: TypeAlias = _Int8 | str | None
_Stepped: TypeAlias = tuple[_Int8, _Int8, NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_]]

def _batch(
    question: str,
    like: Board,
    cells: _Int8,
    turn: _Turn,
    answers: NDArray[Any],
    *,
    time_limit: float | None = None,
    threads: int | None = None,
    stop: Stop | None = None,
    progress: _Progress | None = None,
) -> None: ...
def _search_rows(
    like: Board,
    cells: _Int8,
    turn: _Turn,
    *,
    time_limit: float | None,
    nodes: int | None,
    threads: int,
    stop: Stop | None,
    progress: _Progress | None,
) -> tuple[NDArray[np.int16], NDArray[np.float32]]: ...
def _to_rows(boards: Iterable[_BoardLike]) -> tuple[Board | None, tuple[_Int8, _Int8]]: ...
def _to_planes(like: Board, cells: _Int8, turn: _Turn, planes: _Int8) -> None: ...
def _from_planes(like: Board, planes: _Int8) -> tuple[_Int8, _Int8]: ...
def _tabulate(odds: NDArray[np.uint32], policy: list[tuple[Board, dict[int, float]]]) -> None: ...
def _step(
    opponent: NDArray[np.uint32],
    start: Board,
    side: str | None,
    seed: int,
    games: NDArray[np.uint16],
    actions: NDArray[np.int64],
) -> _Stepped: ...
def _step_live(
    opponent: object,
    start: Board,
    side: str | None,
    seed: int,
    games: _Int8,
    actions: NDArray[np.int64],
) -> _Stepped: ...
def _action_masks(like: Board, games: NDArray[np.uint16 | np.int8]) -> _Int8: ...
def _game_boards(like: Board, games: NDArray[np.uint16 | np.int8]) -> list[Board]: ...
def _observe(board: Board, side: str, may_move: bool) -> tuple[_Int8, _Int8]: ...

@final
class _SelfPlay:
    def __new__(cls, like: Board, count: int) -> Self: ...
    def load(self, cells: _Int8, turn: _Turn) -> None: ...
    def to_rows(self) -> tuple[_Int8, _Int8]: ...
    def observe(self, out: tuple[object, ...]) -> None: ...
    def step(self, actions: object, out: tuple[object, ...]) -> bool: ...
    def random_moves(self, seed: int, out: NDArray[np.int16]) -> None: ...
