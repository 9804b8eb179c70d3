"""Exact answers with more memory, threads or a lasting table, and proofs that can be checked."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypedDict, Unpack

from .._io import save_file
from .._limits import Stop
from .._native import Board, ProofError, _Proof, _Solver
from .._tables import TableKeeper

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from .._game.analysis import Analysis
    from .._native import _BoardLike


class Keywords(TypedDict, total=False):
    turn: str | None
    k: int | None
    rule: str | None
    time_limit: float | None
    stop: Stop | None
    progress: Callable[[int, float | None], object] | None


class Proof:
    """A strategy that proves a board's value, and has passed the checker.

    It comes from `prove`, from `Proof.load`, or as `Proof(data)` from `bytes(proof)`. Checking may
    take `memory` bytes, by default 2 GiB. Raises ProofError if it fails, or would take more.

    >>> proof = ttt.Proof(bytes(ttt.prove("XX./OO./...")))
    >>> proof.board, proof.value, proof.depth, proof.nodes
    (Board('XX./OO./...'), 1, 1, 1)
    """

    __slots__ = ("_checked",)
    __module__ = "tictactoe_rs"

    def __init__(self, data: bytes, *, memory: int | None = None) -> None:
        self._checked = _Proof(data, memory)

    @classmethod
    def load(cls, path: str | os.PathLike[str], *, memory: int | None = None) -> Self:
        """Reads a file that `save` wrote, and checks all of it. Raises ProofError if it fails.

        >>> ttt.prove(ttt.Board()).save("3x3.proof")
        >>> ttt.Proof.load("3x3.proof").value
        0
        """
        most = _Proof.allowance(memory)
        with Path(path).open("rb") as file:
            data = bytearray(file.read(len(_Proof.MAGIC)))
            # Neither another kind of file nor an endless one is read to its end.
            while data.startswith(_Proof.MAGIC) and (part := file.read(1 << 20)):
                data += part
                if len(data) > most:
                    raise ProofError(
                        f"the proof was not checked: it is larger than {most >> 20} MiB; "
                        "allow more memory"
                    )
        return cls(bytes(data), memory=memory)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the file whole, or else leaves `path` as it was.

        >>> ttt.prove(ttt.Board()).save("3x3.proof")
        """
        save_file(path, [bytes(self)])

    @property
    def board(self) -> Board:
        """The position that is proven."""
        return self._checked.board

    @property
    def value(self) -> int:
        """For the side to move on `board`: 1 win, 0 draw or -1 loss."""
        return self._checked.value

    @property
    def nodes(self) -> int:
        """How many nodes the proof has."""
        return self._checked.nodes

    @property
    def depth(self) -> int:
        """The most plies that a game played by `move` takes to be won, or to be safely drawn."""
        return self._checked.depth

    def move(self, board: "_BoardLike", *, turn: str | None = None) -> int:
        """The proof's move in a game that has followed it: the winner's, or in a draw either's.

        It keeps the proven value, but need not be the fastest win or punish a mistake. Raises
        ValueError where the proof has no move, and GameOverError in a finished game.

        >>> proof = ttt.prove(ttt.Board.empty(4, k=3))
        >>> ttt.solve(proof.board.play(proof.move(proof.board)))  # O is lost
        -1
        """
        return self._checked.choose(board, turn)

    def to_dict(self) -> dict[str, Any]:
        """The board, value, nodes and depth, as plain JSON types. `bytes(proof)` has the proof.

        >>> ttt.prove("XX./OO./...").to_dict()
        {'board': 'XX./OO./...', 'value': 1, 'nodes': 1, 'depth': 1}
        """
        sizes = {"nodes": self.nodes, "depth": self.depth}
        return {"board": self.board.notation, "value": self.value, **sizes}

    def __bytes__(self) -> bytes:
        return self._checked.to_bytes()

    def __reduce__(self) -> tuple[type[Self], tuple[bytes]]:
        return type(self), (bytes(self),)

    def __repr__(self) -> str:
        return f"<Proof of value {self.value} for {self.board!r}, in {self.nodes:,} nodes>"


class Solver(TableKeeper):
    """The exact functions, on `threads` threads and with a table that is kept between calls.

    The table grows to `memory` bytes, by default 256 MiB, or to what the machine can spare. No
    answer depends on the memory or the threads.

    Each method takes the keywords of the function of its name, and raises what that does. It also
    takes `progress(nodes, share)`, which a long search calls with the positions visited and a
    rough share of the work done, or None if that is unknown.

    >>> solver = ttt.Solver(memory=64 << 20, threads=2)
    >>> solver.memory, solver.threads
    (67108864, 2)
    """

    __slots__ = ()
    __module__ = "tictactoe_rs"
    _native: _Solver

    def __init__(self, memory: int | None = None, threads: int = 1) -> None:
        self._native = _Solver(memory, threads)

    def solve(self, board: "_BoardLike", **keywords: Unpack[Keywords]) -> int:
        """The value for the side to move, 1, 0 or -1, as the function `solve` gives it.

        >>> ttt.Solver().solve(ttt.Board.empty(4))
        0
        """
        return self._native.ask(board, **keywords).solve()

    def best_move(self, board: "_BoardLike", **keywords: Unpack[Keywords]) -> int:
        """The lowest cell of a best move, as the function `best_move` gives it.

        >>> ttt.Solver().best_move(ttt.Board.empty(4, k=3))
        5
        """
        return self._native.ask(board, **keywords).best_move()

    def best_moves(self, board: "_BoardLike", **keywords: Unpack[Keywords]) -> tuple[int, ...]:
        """The cells of all the best moves, as the function `best_moves` gives them.

        >>> ttt.Solver().best_moves(ttt.Board.empty(4, k=3))
        (5, 6, 9, 10)
        """
        return self._native.ask(board, **keywords).best_moves()

    def best_line(self, board: "_BoardLike", **keywords: Unpack[Keywords]) -> tuple[int, ...]:
        """The cells of a game of best moves, as the function `best_line` gives them.

        >>> ttt.Solver().best_line(ttt.Board.empty(4, k=3))
        (5, 0, 6, 1, 4)
        """
        return self._native.ask(board, **keywords).best_line()

    def analyze(self, board: "_BoardLike", **keywords: Unpack[Keywords]) -> "Analysis":
        """A MoveScore for each legal move, as the function `analyze` gives them.

        >>> ttt.Solver().analyze(ttt.Board.empty(4, k=3))[5]
        MoveScore(move=5, value=1, plies=5)
        """
        return self._native.ask(board, **keywords).analyze()

    def prove(
        self,
        board: "_BoardLike",
        *,
        folder: str | os.PathLike[str] | None = None,
        executor: "Executor | None" = None,
        **keywords: Unpack[Keywords],
    ) -> Proof:
        """A Proof of the board's value, as the function `prove` gives it.

        With `folder` alone, each thread takes one part at a time. On an `executor`, each part has
        this solver's memory and threads.

        >>> ttt.Solver(threads=2).prove(ttt.Board.empty(4, k=3)).value
        1
        """
        proof, question = Proof.__new__(Proof), self._native.ask(board, **keywords)
        if folder is None and executor is None:
            proof._checked = question.prove()
        else:
            from .parts import prove_in_parts

            limits = keywords.get("time_limit"), keywords.get("stop"), keywords.get("progress")
            proof._checked = prove_in_parts(self._native, question.board, folder, executor, *limits)
        return proof


def prove(
    board: "_BoardLike",
    *,
    turn: str | None = None,
    k: int | None = None,
    rule: str | None = None,
    time_limit: float | None = None,
    stop: Stop | None = None,
    folder: str | os.PathLike[str] | None = None,
    executor: "Executor | None" = None,
) -> Proof:
    """A Proof of the value of `board`, which can be saved and checked without a search.

    With `folder` or `executor` it works in parts. It keeps each finished part in the folder, so
    that the same call goes on after a timeout or a crash, and it runs the parts on the executor.

    Raises SearchTimeout as `solve` does, and BoardError for any rule but freestyle.

    >>> ttt.prove(ttt.Board.empty(4, k=3)).value
    1
    """
    return Solver().prove(
        board,
        turn=turn,
        k=k,
        rule=rule,
        time_limit=time_limit,
        stop=stop,
        folder=folder,
        executor=executor,
    )
