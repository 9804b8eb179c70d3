"""Ready-made bots. `bot(board)` or `bot(board, stop)` returns the cell to play.

Each takes `seed=`, leaves the global random state alone, and pickles. All but `Timed` and
`Level` state the exact chance of each move through `policy(board)`, and play by drawing from it.
Each follows the board's rule, or else raises BoardError. In a finished game each raises
GameOverError.
"""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache
from operator import index
from typing import TYPE_CHECKING, Protocol, runtime_checkable

from ._errors import bad_board
from ._limits import Stop
from ._native import (
    MOST_THREADS,
    TOP_LEVEL,
    Board,
    GameOverError,
    _blocks,
    _check_time_limit,
    _checked_count,
    _level_move,
    _urgent_moves,
    _wins,
    best_moves,
    search,
)
from ._proof.bundled import bundled_proof, ensure_covered
from ._searcher import Searcher

if TYPE_CHECKING:
    from ._native import _Move
    from ._proof.solver import Proof

__all__ = [
    "Bot",
    "Fallible",
    "Level",
    "Perfect",
    "Proven",
    "Random",
    "RuleBased",
    "Timed",
    "Tricky",
]

_CENTRE, _CORNERS, _EDGES = (4,), (0, 2, 6, 8), (1, 3, 5, 7)


@runtime_checkable
class Bot(Protocol):
    """What a bot is: every bundled bot, an Engine, or your own function of `(board, stop=None)`.

    `match`, `audit`, `gauge` and the environments also take a function of the board alone, or a
    bundled bot's name.

    >>> def first_free(board, stop=None):
    ...     return board.legal_moves[0]
    >>> bot: ttt.bots.Bot = first_free
    >>> ttt.match(bot, "perfect", 2).total.win
    0
    """

    def __call__(self, board: Board, stop: Stop | None = None) -> "_Move":
        """A move for the side to move. Once `stop.is_set()` is true, it should end soon."""


class _PolicyBot(ABC):
    def __init__(self, *, seed: int | None = None) -> None:
        self._random = _generator(seed)

    @abstractmethod
    def policy(self, board: Board) -> dict[int, float]:
        """The chance of each move that the bot might play."""

    def __call__(self, board: Board, stop: Stop | None = None) -> int:
        """A move, drawn from `policy(board)`. `stop` ends an exact search with SearchTimeout."""
        policy: Callable[..., dict[int, float]] = self.policy
        # Only these two search. Any other policy, a subclass's too, may take the board alone.
        searches = stop is not None and type(self).policy in (Perfect.policy, Fallible.policy)
        chances = policy(board, stop) if searches else policy(board)
        return self._random.choices(list(chances), list(chances.values()))[0]


class Random(_PolicyBot):
    """Plays any legal move.

    >>> ttt.bots.Random(seed=1)(ttt.Board()) in range(9)
    True
    """

    def policy(self, board: Board) -> dict[int, float]:
        """An equal chance for each legal move.

        >>> ttt.bots.Random().policy(ttt.Board("XOX/OXO/O.."))
        {7: 0.5, 8: 0.5}
        """
        return _equally(_unfinished(board).legal_moves)


class Perfect(_PolicyBot):
    """Plays any best move. In a lost position it prefers one that blocks.

    It is exact on any board. Raises SearchTimeout after `time_limit` seconds, or once `stop` is
    set. By default a board of up to 64 cells has no time limit, and a larger one has 10 seconds.

    >>> ttt.bots.Perfect()(ttt.Board("XX./OO./..."))
    2
    """

    def __init__(self, *, seed: int | None = None, time_limit: float | None = None) -> None:
        super().__init__(seed=seed)
        self.time_limit = _checked_limit(time_limit)

    def policy(self, board: Board, stop: Stop | None = None) -> dict[int, float]:
        """An equal chance for each move that it might play.

        >>> ttt.bots.Perfect().policy(ttt.Board("X../.O./..X"))
        {1: 0.25, 3: 0.25, 5: 0.25, 7: 0.25}
        """
        return _perfect_policy(board, self.time_limit, stop)


def _perfect_policy(board: Board, time_limit: float | None, stop: Stop | None) -> dict[int, float]:
    board = _unfinished(board)
    return _equally(_urgent_moves(board) or best_moves(board, time_limit=time_limit, stop=stop))


class Fallible(_PolicyBot):
    """Plays a random move with chance `slip`, and otherwise as `Perfect`.

    >>> bot = ttt.bots.Fallible(0.25, seed=1)
    >>> ttt.match(bot, "perfect", 10).total.win
    0
    """

    def __init__(
        self, slip: float, *, seed: int | None = None, time_limit: float | None = None
    ) -> None:
        super().__init__(seed=seed)
        if isinstance(slip, bool) or not hasattr(slip, "__float__"):
            raise TypeError(f"slip must be a number, not {type(slip).__name__}")
        if not 0 <= slip <= 1:
            raise ValueError(f"slip is a chance from 0 to 1, not {slip!r}")
        self.slip = float(slip)
        self.time_limit = _checked_limit(time_limit)

    def policy(self, board: Board, stop: Stop | None = None) -> dict[int, float]:
        """The chance of each move: `slip` shared among all, and the rest as `Perfect` shares it.

        >>> ttt.bots.Fallible(0.5).policy(ttt.Board("XX./OO./..."))
        {2: 0.6, 5: 0.1, 6: 0.1, 7: 0.1, 8: 0.1}
        """
        legal = _unfinished(board).legal_moves
        perfect = _perfect_policy(board, self.time_limit, stop) if self.slip < 1 else {}
        chances = {
            cell: self.slip / len(legal) + (1 - self.slip) * perfect.get(cell, 0) for cell in legal
        }
        return {cell: chance for cell, chance in chances.items() if chance}


class RuleBased(_PolicyBot):
    """Follows a few rules of thumb, on freestyle 3x3 only. It can be beaten.

    >>> ttt.bots.RuleBased()(ttt.Board("X../.../..."))
    4
    """

    def policy(self, board: Board) -> dict[int, float]:
        """An equal chance for each cell that its rule of thumb allows.

        >>> ttt.bots.RuleBased().policy(ttt.Board())
        {0: 0.25, 2: 0.25, 6: 0.25, 8: 0.25}
        """
        return _equally(self.rule(board)[1])

    def rule(self, board: Board) -> tuple[str, tuple[int, ...]]:
        """The rule of thumb that applies, in words, and the cells that it allows.

        >>> ttt.bots.RuleBased().rule(ttt.Board("XX./.O./..."))
        ('block a threat', (2,))
        """
        board = _classic(board, "RuleBased")
        allowed = (
            (name, tuple(cell for cell in cells if board[cell] is None))
            for name, cells in _rules(board)
        )
        return next((name, cells) for name, cells in allowed if cells)


def _rules(board: Board) -> list[tuple[str, Sequence[int]]]:
    """The rules for this move of the game, in order of priority."""
    own = [cell for cell, mark in enumerate(board) if mark == board.turn]
    corner, block = ("take a corner", _CORNERS), ("block a threat", _blocks(board))
    match len(own), board.first == board.turn:
        case 0, True:
            return [corner]
        case 0, False:
            return [("take the centre", _CENTRE), corner]
        case 1, True:
            opposite = [8 - cell for cell in own if cell in _CORNERS]
            return [("take the opposite corner", opposite), corner]
        case 1, False:
            return [block, ("take an edge", _EDGES)]
        case _:
            return [("complete a line", _wins(board)), block, ("take any free cell", range(9))]


class Tricky(_PolicyBot):
    """Plays the best move that wins most often against random play, on freestyle 3x3 only.

    >>> ttt.bots.Tricky()(ttt.Board("X../.../..."))
    4
    """

    def policy(self, board: Board) -> dict[int, float]:
        """An equal chance for each of the best moves that win most often against random play.

        >>> ttt.bots.Tricky().policy(ttt.Board("X../.O./..."))
        {1: 0.5, 3: 0.5}
        """
        board = _classic(board, "Tricky")
        chances = {move: _chance_to_win(board.play(move), board.turn) for move in best_moves(board)}
        return _equally([move for move in chances if chances[move] == max(chances.values())])


@cache
def _chance_to_win(board: Board, tricky: str) -> Fraction:
    if board.is_over:
        return Fraction(board.winner == tricky)
    if board.turn == tricky:
        return max(_chance_to_win(board.play(move), tricky) for move in best_moves(board))
    chances = [_chance_to_win(board.play(move), tricky) for move in board.legal_moves]
    return sum(chances, Fraction()) / len(chances)


class Proven(_PolicyBot):
    """Wins from an empty board, as the side that starts, by a `proof` of that.

    By default that is the bundled proof of five in a row on 15x15. It makes no search. Raises
    ValueError in a position outside the proof, which is of freestyle.

    >>> bot = ttt.bots.Proven()
    >>> bot.proof.value, bot.proof.board.cell_name(bot(bot.proof.board))
    (1, 'h8')
    """

    # Earlier releases pickled none.
    _proof: "Proof | None" = None

    def __init__(self, proof: "Proof | None" = None, *, seed: int | None = None) -> None:
        from ._proof.solver import Proof

        super().__init__(seed=seed)
        if not isinstance(proof, Proof | None):
            raise TypeError(f"proof must be a Proof, not {type(proof).__name__}; see Proof.load")
        if proof and (any(proof.board) or proof.value != 1):
            raise ValueError("this proof is not of a win on an empty board, as Proven needs")
        self._proof = proof
        # The first move is then as quick as the others.
        self.policy(self.proof.board)

    @property
    def proof(self) -> "Proof":
        """The proof. The bundled one is checked when it is first read."""
        return self._proof or bundled_proof()

    def policy(self, board: Board) -> dict[int, float]:
        """All the chance for the proof's move.

        >>> ttt.bots.Proven().policy(ttt.Board.empty(15))
        {112: 1.0}
        """
        board = _unfinished(_freestyle(board, "Proven"))
        ensure_covered(board, board.turn, self._proof)
        try:
            return {self.proof.move(board): 1.0}
        except ValueError:
            raise ValueError(
                "this position is outside the proof, which covers the games where Proven has made "
                f"every move of {board.turn}'s; use Timed"
            ) from None


class Timed:
    """Plays the move that `search` finds within `time_limit` seconds, on any board.

    It keeps its table from move to move, as a `Searcher` does. A copy or a pickle starts with none.
    `seed` varies its choice among equal moves, but its move also depends on how far it gets.

    >>> board = ttt.Game(ttt.Board.empty(15), "h8 g8 i8 a1 j8 a3 k8").board
    >>> board.cell_name(ttt.bots.Timed(0.05)(board))
    'l8'
    """

    def __init__(
        self, time_limit: float | None = 1.0, *, seed: int | None = None, threads: int = 1
    ) -> None:
        self.time_limit = _checked_limit(time_limit)
        self.threads = _checked_count("threads", threads, MOST_THREADS)
        self._random = _generator(seed)
        self._classic_seed = None if seed is None else self._random.getrandbits(63)
        self._searcher = Searcher()

    def __call__(self, board: Board, stop: Stop | None = None) -> int:
        """The move that `search` chooses. Once `stop.is_set()` is true, it moves at once."""
        board = Board(board)
        if len(board) == 9:
            # With one seed and no table a position always gets the same move, as an audit needs.
            return search(board, stop=stop, seed=self._classic_seed).move
        seed = self._random.getrandbits(63)
        return self._searcher.search(
            board, time_limit=self.time_limit, threads=self.threads, stop=stop, seed=seed
        ).move

    def ponder(self, board: Board, stop: Stop, *, time_limit: float | None = None) -> None:
        """Thinks about `board`, where the opponent is to move, to fill the table for its reply.

        It returns once `stop.is_set()` is true, the time is up or there is nothing more to learn.
        Let it return before you ask for a move.

        >>> from threading import Event
        >>> bot, board = ttt.bots.Timed(), ttt.Board.empty(15).play("h8")
        >>> bot.ponder(board, Event(), time_limit=0.05)
        """
        board = Board(board)
        if len(board) == 9 or board.is_over:
            return
        for _ in self._searcher.stream(
            board, 1, time_limit=time_limit, threads=self.threads, stop=stop
        ):
            pass

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "_searcher"}

    def __setstate__(self, state: dict[str, object]) -> None:
        # The first release's pickles hold the time limit alone.
        vars(self).update({**vars(Timed()), **state})


class Level(Timed):
    """Plays at a `level` from 1, which a child can beat, to 6, which is `Timed`, on any board.

    Below 6 it looks at a fixed number of positions, so `seed` repeats its games, and `time_limit`
    and `threads` change nothing. From level 2 it always blocks a loss in one.

    >>> ttt.bots.Level(2)(ttt.Board("XX./.O./..."))
    2
    """

    def __init__(
        self,
        level: int,
        *,
        seed: int | None = None,
        time_limit: float | None = 1.0,
        threads: int = 1,
    ) -> None:
        super().__init__(time_limit, seed=seed, threads=threads)
        self.level = _checked_count("level", level, TOP_LEVEL)

    def __call__(self, board: Board, stop: Stop | None = None) -> int:
        """A move at this level. Once `stop.is_set()` is true, it moves at once."""
        if self.level == TOP_LEVEL:
            return super().__call__(board, stop)
        return _level_move(Board(board), self.level, self._random.getrandbits(64), stop)

    def ponder(self, board: Board, stop: Stop, *, time_limit: float | None = None) -> None:
        """As `Timed` does at level 6. The other levels keep no table, and return at once.

        >>> from threading import Event
        >>> bot, board = ttt.bots.Level(6), ttt.Board.empty(15).play("h8")
        >>> bot.ponder(board, Event(), time_limit=0.05)
        """
        if self.level == TOP_LEVEL:
            super().ponder(board, stop, time_limit=time_limit)


def _equally(cells: Sequence[int]) -> dict[int, float]:
    return dict.fromkeys(cells, 1 / len(cells))


def _unfinished(board: Board) -> Board:
    board = Board(board)
    if board.is_over:
        raise GameOverError(f"the game is over: {board.notation} has no move")
    return board


def _freestyle(board: Board, bot: str) -> Board:
    board = Board(board)
    if board.rule != "freestyle":
        raise bad_board(
            "rule", f"{bot} plays freestyle only, not {board.rule}; the levels play any rule"
        )
    return board


def _classic(board: Board, bot: str) -> Board:
    board = _freestyle(board, bot)
    if (board.width, board.height) != (3, 3):
        raise bad_board(
            "size", f"{bot} plays 3x3 only, not {board.width}x{board.height}; use Timed"
        )
    return _unfinished(board)


def _checked_limit(time_limit: float | None) -> float | None:
    _check_time_limit(time_limit)
    return time_limit


def _generator(seed: int | None) -> random.Random:
    return random.Random(None if seed is None else index(seed))
