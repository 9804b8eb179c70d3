"""A proof in parts. Rust says which parts it wants; this runs them and keeps their files."""

import os
import time
import warnings
import zlib
from concurrent.futures import (
    FIRST_COMPLETED,
    Executor,
    Future,
    ProcessPoolExecutor,
    ThreadPoolExecutor,
    wait,
)
from contextlib import ExitStack
from functools import reduce
from pathlib import Path
from tempfile import TemporaryFile
from threading import Event
from typing import TYPE_CHECKING, Self

from .._deadline import MOST_CELLS_TO_SOLVE, Deadline
from .._game.moves import lettered
from .._io import written_whole
from .._native import Board, ProofError, SearchTimeout, _Parts, _Proof

if TYPE_CHECKING:
    from .solver import Keywords, Solver

# The moves from the root, and the side whose win is in question, or None for the whole proof.
Part = tuple[tuple[int, ...], str | None]
# The part's file, or None if its search is in doubt, and the nodes that it took.
Result = tuple[bytes | None, int]

_POLL_SECONDS = 0.02


class _Ticket(Event):
    """Is set to stop a part, and counts its nodes. Another process gets it as it is when sent."""

    def __init__(self, is_set: bool = False) -> None:
        super().__init__()
        self.nodes = 0
        if is_set:
            self.set()

    def count(self, nodes: int, _: float | None) -> None:
        self.nodes = nodes

    def __reduce__(self) -> tuple[type[Self], tuple[bool]]:
        return type(self), (self.is_set(),)


def _prove_part(
    solver: "Solver",
    board: Board,
    attacker: str | None,
    known: list[bytes],
    end: float,
    ticket: _Ticket,
) -> Result:
    # The time of day is the one clock that machines share.
    keywords = (None, None, max(end - time.time(), 0), ticket, ticket.count)
    return solver._native.part(board, attacker, known, keywords), ticket.nodes


class _Folder:
    """The parts of one position. Those of others may lie beside them."""

    def __init__(self, path: str | os.PathLike[str], board: Board) -> None:
        self.path, self._board = Path(path), board
        self._prefix = f"{board.width}x{board.height}-{zlib.crc32(board.notation.encode()):08x}"
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            TemporaryFile(dir=self.path).close()
        except OSError as error:
            cause = "it is not a folder" if self.path.is_file() else error.strerror
            raise OSError(error.errno, f"cannot keep parts there: {cause}", str(path)) from None

    def files(self) -> list[Path]:
        return sorted(path for path in self.path.glob(f"{self._prefix}-*.part") if path.is_file())

    def save(self, part: Part, file: bytes) -> None:
        moves, attacker = part
        words = [self._prefix, attacker or "whole", *(lettered(m, self._board) for m in moves)]
        with written_whole(self.path / f"{'-'.join(words)}.part") as out:
            out.buffer.write(file)


class _Run:
    def __init__(self, board: Board, folder: _Folder | None, deadline: Deadline) -> None:
        self._board, self._folder, self._deadline = board, folder, deadline
        self._parts = _Parts(board, deadline.left, deadline.stop)
        self._in_hand: dict[Part, tuple[Future[Result], _Ticket]] = {}
        # A part of a large board borrows from those that are finished when it is handed over.
        self._known: list[bytes] = []
        self.finished = self._finished_nodes = 0

    @property
    def nodes(self) -> int:
        return self._finished_nodes + sum(ticket.nodes for _, ticket in self._in_hand.values())

    def plan(self) -> _Proof | list[Part]:
        return self._parts.plan(self._deadline.left, self._deadline.stop)

    def resume(self) -> None:
        for path in self._folder.files() if self._folder else ():
            try:
                self._add(path.read_bytes())
            except ProofError as error:
                warnings.warn(f"{path} will be proven again: {error}", stacklevel=5)
                path.unlink(missing_ok=True)

    def _add(self, file: bytes) -> None:
        self._parts.add(file, self._deadline.left, self._deadline.stop)
        self.finished += 1
        if len(self._board) > MOST_CELLS_TO_SOLVE:
            self._known.append(file)

    def hand_out(self, wanted: list[Part], solver: "Solver", executor: Executor) -> None:
        self.call_off(executor, keep=wanted)
        end = time.time() + self._deadline.left
        for moves, attacker in (part for part in wanted if part not in self._in_hand):
            board, ticket = reduce(Board.play, moves, self._board), _Ticket()
            future = executor.submit(_prove_part, solver, board, attacker, self._known, end, ticket)
            self._in_hand[moves, attacker] = future, ticket

    def call_off(self, executor: Executor, keep: list[Part]) -> None:
        for part in self._in_hand.keys() - set(keep):
            future, ticket = self._in_hand[part]
            ticket.set()
            # A process pool of Python 3.11 that loses a worker hangs if it holds a cancelled part.
            if not isinstance(executor, ProcessPoolExecutor) and future.cancel():
                del self._in_hand[part]

    def collect(self) -> bool:
        """Waits a moment for parts to end, and tells whether any did."""
        futures = [future for future, _ in self._in_hand.values()]
        wait(futures, _POLL_SECONDS, FIRST_COMPLETED)
        ended = [part for part, (future, _) in self._in_hand.items() if future.done()]
        files, errors = [], []
        for part in ended:
            future, ticket = self._in_hand.pop(part)
            if error := future.exception():
                errors += [] if ticket.is_set() and isinstance(error, SearchTimeout) else [error]
                self._finished_nodes += ticket.nodes
                continue
            file, nodes = future.result()
            self._finished_nodes += nodes
            if file is not None:
                files.append(file)
                if self._folder:
                    self._folder.save(part, file)
            elif not ticket.is_set():
                self._parts.stop_splitting()
        # Whatever was finished is saved by now.
        if errors:
            raise errors[0]
        for file in files:
            self._add(file)
        return bool(ended)


def prove_in_parts(
    solver: "Solver",
    board: Board,
    folder: str | os.PathLike[str] | None,
    executor: Executor | None,
    keywords: "Keywords",
) -> _Proof:
    limit, stop, report = (
        keywords.get("time_limit"),
        keywords.get("stop"),
        keywords.get("progress"),
    )
    if executor is not None and not isinstance(executor, Executor):
        raise TypeError(
            f"executor must be a concurrent.futures.Executor, not {type(executor).__name__}; "
            "a Dask client gives one with get_executor()"
        )
    limit = _Parts.default_time_limit(board) if limit is None else limit
    deadline, kept = Deadline(limit, stop), None if folder is None else _Folder(folder, board)
    try:
        with ExitStack() as stack:
            run = _Run(board, kept, deadline)
            if executor is None:
                executor = stack.enter_context(ThreadPoolExecutor(solver.threads))
                solver = type(solver)(solver.memory)
            stack.callback(run.call_off, executor, keep=[])
            run.resume()
            while isinstance(plan := run.plan(), list):
                run.hand_out(plan, solver, executor)
                while not run.collect():
                    if not deadline.left:
                        raise SearchTimeout
                    if report:
                        report(run.nodes, run.finished / (run.finished + len(plan)))
            return plan
    except SearchTimeout:
        is_stopped = stop is not None and stop.is_set()
        cause = "stopped before a proof" if is_stopped else f"no proof within {float(limit):g} s"
        advice = "" if is_stopped else "; allow more time"
        rest = f"; the same call goes on from the parts in {kept.path}" if kept else ""
        raise SearchTimeout(cause + advice + rest) from None
