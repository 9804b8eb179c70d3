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
    """An argument, such as a limit, is out of its range. `argument` is its name.

    >>> ttt.search("X../.../...", threads=0)
    Traceback (most recent call last):
    tictactoe_rs.ArgumentError: threads must be from 1 to 256, not 0
    """

    argument: str | None

class BoardError(ValueError):
    """A board cannot be read, or no game can reach it, or its size, turn, k or rule is bad.

    `kind` says which. In a batch, `row` is the index of the board.

    >>> ttt.Board("XXX/.../...")
    Traceback (most recent call last):
    tictactoe_rs.BoardError: X has 3 marks and O has 0; the counts may differ by one at most
    """

    kind: Literal["unreadable", "size", "impossible", "conflict", "turn", "rule"] | None
    row: int | None

class IllegalMoveError(ValueError):
    """A move is to a taken cell, is off the board, is a foul, or is text that names no cell.

    `kind` says which. `cell` is the number of the cell, if that is on the board.

    >>> ttt.Board().play("b2").play("b2")
    Traceback (most recent call last):
    tictactoe_rs.IllegalMoveError: cell b2 is taken by X
    """

    kind: Literal["unreadable", "off_board", "taken", "foul", "game_over"] | None
    cell: int | None

class GameOverError(IllegalMoveError):
    """A move was asked for or played in a finished game.

    >>> ttt.best_move("XXX/OO./...")
    Traceback (most recent call last):
    tictactoe_rs.GameOverError: the game is over: X has won
    """

class ProofError(ValueError):
    """A proof is damaged, does not prove what it claims, or is too large to check.

    >>> ttt.Proof(b"not a proof")
    Traceback (most recent call last):
    tictactoe_rs.ProofError: the proof is not valid: it does not start as a proof file does
    """

class SearchTimeout(TimeoutError):
    """An exact answer did not come within the time limit, or before `stop` was set.

    >>> try:
    ...     ttt.solve(ttt.Board.empty(15), time_limit=0.01)
    ... except ttt.SearchTimeout:
    ...     print("no answer in time")
    no answer in time
    """

@final
class Board:
    """A position. It never changes, is always valid, and can be hashed and pickled.

    `board` is text such as "X../.O./...", a drawn grid, a list or a NumPy array.
    Cells count from 0, left to right, top row first.

    `turn` is the side to move. Without it, X is taken to have started, unless the
    position is possible only if O did. `k` marks in a row win; the default is
    min(width, height, 5). `rule` is "freestyle" (the default), "standard",
    "renju", "caro", "caro-long" or "misere".

    `size` is (width, height), and `symbols` is what stands for X, O and an empty
    cell. Give them where the board could be read in more than one way.
    Raises BoardError, which names the cause.

    >>> board = ttt.Board("X../.O./..X")
    >>> print(board)
    X . .
    . O .
    . . X
    >>> board.width, board.height, board.k, board.rule
    (3, 3, 3, 'freestyle')
    >>> board.first, board.turn, board.is_over, board.winner
    ('X', 'O', False, None)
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
        """An empty board, with sides from 3 to 26. `height` defaults to `width`.

        `turn` is the side that starts. Raises BoardError for a bad size, k or rule.

        >>> ttt.Board.empty(4, 3)
        Board('..../..../....')
        >>> ttt.Board.empty(15, rule="renju").k
        5
        """
    def play(self, move: _Move) -> Board:
        """A new board, on which the side to move has played `move`.

        A move is a cell's number, a (row, column) from 0, or a name such as "h8".
        A number in text, such as "5", is refused, as it could count from 0 or from 1.
        Raises IllegalMoveError, or GameOverError in a finished game.

        >>> ttt.Board().play(4).play((0, 2)).play("a3")
        Board('..O/.X./X..')
        """
    def cell(self, move: _Move) -> int:
        """The number of the cell that `move` stands for, whether or not it is free.

        It takes what `play` takes. Raises IllegalMoveError if the board has no such cell.

        >>> ttt.Board.empty(15).cell("h8")
        112
        """
    def cell_name(self, move: _Move) -> str:
        """A cell's column letter and row number, such as "h8". Rows count from 1 at the top.

        >>> ttt.Board.empty(15).cell_name(112)
        'h8'
        """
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
        """The free cells that are not fouls, in rising order, or () in a finished game.

        >>> ttt.Board("XOX/.O./...").legal_moves
        (3, 5, 6, 7, 8)
        """
    @property
    def forbidden(self) -> tuple[int, ...]:
        """The cells where the side to move would foul. Only X has any, and only in renju.

        >>> game = ttt.Game(ttt.Board.empty(15, rule="renju"), "f8 a1 g8 c1 h9 e1 h10 g1")
        >>> [game.board.cell_name(cell) for cell in game.board.forbidden]
        ['h8']
        """
    @property
    def is_over(self) -> bool:
        """Whether a side has won, or the side to move has no legal move."""
    @property
    def winner(self) -> _Side | None:
        """The side that has won, or None."""
    @property
    def winning_line(self) -> tuple[int, ...]:
        """The sorted cells of every completed line, or ().

        >>> ttt.Board("XXX/OO./...").winning_line
        (0, 1, 2)
        """
    @property
    def notation(self) -> str:
        """The position as one line of text, which `Board` reads back as this board.

        >>> ttt.Board.empty(3, rule="misere").play("b2").notation
        '.../.X./... rule=misere'
        """
    def to_list(self) -> list[_Side | None]:
        """The cells as one list of "X", "O" and None.

        >>> ttt.Board("XO./.../...").to_list()
        ['X', 'O', None, None, None, None, None, None, None]
        """
    def to_rows(self) -> list[list[_Side | None]]:
        """The cells as a list of rows of "X", "O" and None.

        >>> ttt.Board("XO./.../...").to_rows()
        [['X', 'O', None], [None, None, None], [None, None, None]]
        """
    def canonical(self) -> Board:
        """Of the board's rotations and reflections, the one whose notation sorts first.

        Boards that are symmetries of each other all give the same one.

        >>> ttt.Board("X../.../...").canonical()
        Board('.../.../..X')
        """
    def to_svg(
        self,
        highlight: Iterable[_Move] | None = None,
        *,
        moves: Iterable[_Move] | None = None,
        labels: Mapping[Any, object] | None = None,
        heat: Mapping[Any, float] | None = None,
    ) -> str:
        """The board as the text of an SVG picture, in which a winning line is shaded.

        `highlight` lists cells to outline, and `moves` lists marks to number from 1.
        `labels` maps free cells to short texts, and `heat` maps cells to numbers
        from -1 (red) to 1 (green). A cell is given in any form that `play` takes.
        For a web page's clicks, each cell has its number in a `data-cell` attribute.

        >>> picture = ttt.Board("XX./OO./...").to_svg(["c1"], labels={"c1": "win"})
        >>> picture.startswith("<svg")
        True
        """
    def __len__(self) -> int: ...
    def __getitem__(self, cell: SupportsIndex, /) -> _Side | None: ...
    def __iter__(self) -> Iterator[_Side | None]: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...
    def _repr_svg_(self) -> str: ...

@final
class MoveScore:
    """What a move leads to when both sides then play perfectly. `analyze` gives them.

    >>> first = ttt.analyze("XX./OO./...")[0]
    >>> first.move, first.value, first.plies
    (2, 1, 1)
    """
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
        """The negamax number, value * 2**(8 - plies), or 0.0 in a draw. Higher is better.

        >>> [each.score for each in ttt.analyze("XX./OO./...")]
        [128.0, 0.0, -64.0, -64.0, -64.0]
        """
    def to_dict(self) -> dict[str, Any]:
        """The fields as data for JSON.

        >>> ttt.analyze("XX./OO./...")[0].to_dict()
        {'move': 2, 'value': 1, 'plies': 1}
        """

@final
class SearchResult:
    """The move that `search` chose, and how much is known of it.

    >>> result = ttt.search("XX./OO./...")
    >>> result.move, result.value, result.score, result.line
    (2, 1, 1.0, (2,))
    >>> plies, positions = result.depth, result.nodes
    """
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
        """The proven value of the position, which the move keeps. None if it is not proven."""
    @property
    def depth(self) -> int:
        """How many plies it looked ahead. For a proven value, the number of free cells."""
    @property
    def nodes(self) -> int:
        """How many positions it visited."""
    @property
    def score(self) -> float:
        """The estimate, from -1 to 1 for the side to move. It equals a proven value."""
    @property
    def line(self) -> tuple[int, ...]:
        """The expected play, starting with the move."""
    def to_dict(self) -> dict[str, Any]:
        """The fields as data for JSON.

        >>> list(ttt.search("XX./OO./...").to_dict())
        ['move', 'value', 'score', 'line', 'depth', 'nodes']
        """

def best_move(
    board: _BoardLike,
    *,
    turn: str | int | None = None,
    k: int | None = None,
    rule: str | None = None,
    time_limit: float | None = None,
    stop: Stop | None = None,
) -> int:
    """The cell of a best move: the fastest win, or else a draw, or else the slowest loss.

    Of several best moves it gives the lowest cell. `board` is a Board, or anything
    that `Board` reads, with the same `turn`, `k` and `rule`.

    Raises GameOverError in a finished game. Raises SearchTimeout after `time_limit`
    seconds, or once `stop.is_set()` is true. By default a board of up to 64 cells
    has no time limit, and a larger one has 10 seconds.

    >>> ttt.best_move("XX./OO./...")
    2
    >>> ttt.best_move("XX./OO./...", turn="O")
    5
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
    """The cells of a game in which both sides play `best_move`, from here to its end.

    It is () in a finished game. Raises SearchTimeout as `best_move` does.

    >>> ttt.best_line("XO./.../...")
    (3, 6, 4, 2, 5)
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
    """The cells of all the best moves in rising order, or () in a finished game.

    Raises SearchTimeout as `best_move` does.

    >>> ttt.best_moves("X../.O./..X")
    (1, 3, 5, 7)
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
    """The result of perfect play for the side to move: 1 a win, 0 a draw or -1 a loss.

    This is the position's value. Raises SearchTimeout as `best_move` does.

    >>> ttt.solve(".../.../...")
    0
    >>> ttt.solve(ttt.Board.empty(4, k=3))
    1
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

    >>> for each in ttt.analyze("XX./OO./XO."):
    ...     print(each)
    MoveScore(move=2, value=1, plies=1)
    MoveScore(move=5, value=0, plies=None)
    MoveScore(move=8, value=-1, plies=2)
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
    A mistake lowers the value. Any move in a finished game is illegal.
    Raises SearchTimeout as `best_move` does.

    >>> [ttt.grade("XX./OO./...", move) for move in ("c1", "c3", "a1")]
    ['best', 'mistake', 'illegal']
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
    """A strong move on a board of any size, as a SearchResult.

    The search ends after `time_limit` seconds or `nodes` positions, or once
    `stop.is_set()` is true, and always gives a move. It always takes a win in one
    and blocks a loss in one, and on 3x3 it is always exact. The result's `value`
    is None unless it is proven.

    `memory` is the most bytes for its tables, and `seed` varies its choice among
    equal moves. Raises GameOverError in a finished game.

    >>> board = ttt.Game(ttt.Board.empty(15), "h8 g8 i8 a1 j8 a3 k8").board
    >>> board.cell_name(ttt.search(board, time_limit=0.05).move)
    'l8'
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

    It takes the keywords of `search`, and all the moves share its limits.
    Raises GameOverError in a finished game.

    >>> [(each.move, each.value) for each in ttt.rank("XX./OO./...", 2)]
    [(2, 1), (5, 0)]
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
    """The cells of a win for the side to move in which each of its moves is a threat.

    With `by="fours"` each move threatens to win at once (VCF). With "threats" it
    may also threaten to win in two (VCT). The line has both sides' moves, through
    to the win, and need not be the shortest. Returns None if there is no such win.

    Raises SearchTimeout if that is not known after `time_limit` seconds, or once
    `stop.is_set()` is true. Raises GameOverError in a finished game.

    >>> board = ttt.Game(ttt.Board.empty(15), "h8 a1 i8 a3 j8 a5").board
    >>> ttt.Game(board, ttt.forced_win(board)).result
    'X'
    """

def winner(
    board: _BoardLike,
    *,
    turn: str | int | None = None,
    k: int | None = None,
    rule: str | None = None,
) -> _Side | None:
    """The side that has won, "X" or "O", or None.

    >>> ttt.winner("XXX/OO./...")
    'X'
    """

def positions() -> tuple[Board, ...]:
    """Every 3x3 Board that can arise when X starts, in order of the number of marks.

    >>> len(ttt.positions())
    5478
    """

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
    def hunts(self) -> tuple[int, int]: ...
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
    def part(
        self, attacker: str | None, known: list[bytes], checkpoint: bytes, nodes: int
    ) -> list[bytes | None]: ...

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
