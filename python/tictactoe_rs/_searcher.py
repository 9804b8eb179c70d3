"""The timed player with a table that lasts, and its results as they deepen."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, TypedDict, Unpack

from ._limits import Stop
from ._native import SearchResult, _Searcher
from ._tables import TableKeeper

if TYPE_CHECKING:
    from ._native import _BoardLike


class Keywords(TypedDict, total=False):
    turn: str | None
    k: int | None
    rule: str | None
    nodes: int | None
    threads: int | None
    stop: Stop | None
    memory: int | None
    seed: int | None


class Searcher(TableKeeper):
    """`search` and `rank`, with a table that is kept between calls.

    What it learns in one position shortens the search of those that follow. Its tables take up to
    `memory` bytes, by default 256 MiB. Each method takes the keywords of the function `search`,
    and raises GameOverError in a finished game.

    >>> searcher = ttt.Searcher(memory=64 << 20, threads=2)
    >>> searcher.memory, searcher.threads
    (67108864, 2)
    """

    __slots__ = ()
    __module__ = "tictactoe_rs"
    _native: _Searcher

    def __init__(self, memory: int | None = None, threads: int = 1) -> None:
        self._native = _Searcher(memory, threads)

    def search(
        self,
        board: "_BoardLike",
        *,
        time_limit: float | None = 1.0,
        aim: float | None = None,
        depth: int | None = None,
        progress: Callable[[SearchResult], object] | None = None,
        **keywords: Unpack[Keywords],
    ) -> SearchResult:
        """A SearchResult, as the function `search` gives.

        Three more keywords apply where no exact answer is in reach. With `aim`, a move takes about
        so many seconds: less if the choice is clear, and more, up to `time_limit`, if it is not.
        `depth` is the most plies to look ahead. `progress` is called after each depth, with the
        SearchResult so far.

        >>> board = ttt.Game(ttt.Board.empty(15), "h8 g8 i8 a1 j8 a3 k8").board
        >>> board.cell_name(ttt.Searcher().search(board, aim=0.02, time_limit=0.1).move)
        'l8'
        """
        return self._native.ask(board, time_limit, **keywords).search(aim, depth, progress)

    def rank(
        self,
        board: "_BoardLike",
        count: int = 5,
        *,
        time_limit: float | None = 1.0,
        **keywords: Unpack[Keywords],
    ) -> tuple[SearchResult, ...]:
        """A SearchResult for each of the `count` most promising moves, as the function `rank`.

        >>> [each.move for each in ttt.Searcher().rank("XX./OO./...", 2)]
        [2, 5]
        """
        return self._native.ask(board, time_limit, **keywords).rank(count)

    def stream(
        self,
        board: "_BoardLike",
        count: int = 3,
        *,
        time_limit: float | None = None,
        **keywords: Unpack[Keywords],
    ) -> Iterator[tuple[SearchResult, ...]]:
        """Yields the `count` most promising moves at each new depth, best first.

        It searches only while the next results are awaited, so leaving the loop ends the search.
        It ends by itself at a limit, or once there is nothing more to learn.

        >>> board = ttt.Game(ttt.Board.empty(15), "h8 i9").board
        >>> for results in ttt.Searcher().stream(board, count=3):
        ...     if results[0].depth >= 3:
        ...         break
        >>> len(results)
        3
        """
        return self._native.ask(board, time_limit, **keywords).stream(count)

    def clear(self) -> None:
        """Forgets all that it has learnt, and frees the memory.

        >>> searcher = ttt.Searcher()
        >>> result = searcher.search(ttt.Board.empty(15).play("h8"), nodes=1000)
        >>> searcher.clear()
        """
        self._native.clear()
