"""A proof in parts. Rust says which parts it wants, and this runs them."""

import os
import time
from collections.abc import Callable
from concurrent.futures import (
    FIRST_COMPLETED,
    CancelledError,
    Executor,
    Future,
    ProcessPoolExecutor,
    ThreadPoolExecutor,
    wait,
)
from contextlib import ExitStack
from functools import reduce

from .._executors import SharedStop, check_executor
from .._limits import Stop
from .._native import Board, SearchTimeout, _Parts, _Proof, _Solver
from .folder import Folder, Part

# The part's file or a checkpoint, or neither if its search is in doubt, and the nodes that it took.
Result = tuple[list[bytes | None], int]

_POLL_SECONDS = 0.02
# About ten minutes. A hunt's tables start empty after each checkpoint, so short stages waste time.
_NODES_PER_STAGE = 400_000_000


class _Token(SharedStop):
    """Is set to stop a part, and counts its nodes."""

    nodes = 0

    def count(self, nodes: int, _: float | None) -> None:
        self.nodes = nodes


def _prove_part(
    solver: _Solver,
    board: Board,
    attacker: str | None,
    stage: tuple[list[bytes], bytes, int],
    end: float,
    token: _Token,
) -> Result:
    # The time of day is the one clock that machines share.
    seconds = max(end - time.time(), 0)
    question = solver.ask(board, time_limit=seconds, stop=token, progress=token.count)
    return question.part(attacker, *stage), token.nodes


class _Run:
    def __init__(self, board: Board, folder: Folder | None, parts: _Parts) -> None:
        self._board, self._folder, self._parts = board, folder, parts
        self._running: dict[Part, tuple[Future[Result], _Token]] = {}
        # A part of a large board borrows from those that are finished when it is handed over.
        self._known: list[bytes] = []
        self._checkpoints: dict[Part, bytes] = {}
        self.finished = self._finished_nodes = 0

    @property
    def nodes(self) -> int:
        return self._finished_nodes + sum(token.nodes for _, token in self._running.values())

    def resume(self) -> None:
        if self._folder:
            self._folder.read_parts(self._add)

    def _add(self, file: bytes) -> None:
        self._parts.add(file)
        self.finished += 1
        if self._parts.borrows:
            self._known.append(file)

    def submit(self, wanted: list[Part], solver: _Solver, executor: Executor) -> None:
        self.cancel(executor, keep=wanted)
        end = time.time() + self._parts.seconds_left
        for part in (part for part in wanted if part not in self._running):
            board, token = reduce(Board.play, part[0], self._board), _Token()
            if self._folder:
                checkpoint = self._folder.checkpoint(part)
            else:
                checkpoint = self._checkpoints.get(part, b"")
            stage = self._known, checkpoint, _NODES_PER_STAGE
            future = executor.submit(_prove_part, solver, board, part[1], stage, end, token)
            self._running[part] = future, token

    def cancel(self, executor: Executor, keep: list[Part]) -> None:
        for part in self._running.keys() - set(keep):
            future, token = self._running[part]
            token.set()
            # A process pool of Python 3.11 that loses a worker hangs if it holds a cancelled part.
            if not isinstance(executor, ProcessPoolExecutor) and future.cancel():
                del self._running[part]

    def collect(self) -> bool:
        """Waits a moment for parts to end, and tells whether any did."""
        futures = [future for future, _ in self._running.values()]
        wait(futures, _POLL_SECONDS, FIRST_COMPLETED)
        ended = [part for part, (future, _) in self._running.items() if future.done()]
        files = []
        errors: list[BaseException] = []
        for part in ended:
            future, token = self._running.pop(part)
            if future.cancelled():
                errors.append(CancelledError())
                continue
            if error := future.exception():
                errors += [] if token.is_set() and isinstance(error, SearchTimeout) else [error]
                self._finished_nodes += token.nodes
                continue
            (file, checkpoint), nodes = future.result()
            self._finished_nodes += nodes
            if file is not None:
                files.append(file)
                self._checkpoints.pop(part, None)
                if self._folder:
                    self._folder.save(part, file)
            elif checkpoint is not None and self._folder:
                self._folder.save_checkpoint(part, checkpoint)
            elif checkpoint is not None:
                self._checkpoints[part] = checkpoint
            elif not token.is_set():
                self._parts.stop_splitting()
        # Whatever was finished is saved by now.
        if errors:
            raise errors[0]
        for file in files:
            self._add(file)
        return bool(ended)


def prove_in_parts(
    solver: _Solver,
    board: Board,
    folder: str | os.PathLike[str] | None,
    executor: Executor | None,
    limit: float | None,
    stop: Stop | None,
    report: Callable[[int, float | None], object] | None,
) -> _Proof:
    check_executor(executor)
    limit = _Parts.default_time_limit(board) if limit is None else limit
    _Parts.ensure_provable(board)
    kept = None if folder is None else Folder(folder, board)
    try:
        with ExitStack() as stack:
            parts = _Parts(board, limit, stop)
            run = _Run(board, kept, parts)
            if executor is None:
                # Exact parts share one table, but each hunt has its own.
                count, memory = solver.hunts() if parts.borrows else (solver.threads, solver.memory)
                executor = stack.enter_context(ThreadPoolExecutor(count))
                solver = _Solver(memory, 1)
            stack.callback(run.cancel, executor, keep=[])
            run.resume()
            while isinstance(plan := parts.plan(), list):
                run.submit(plan, solver, executor)
                while not run.collect():
                    if not parts.seconds_left:
                        raise SearchTimeout
                    if report:
                        report(run.nodes, run.finished / (run.finished + len(plan)))
            return plan
    except (SearchTimeout, CancelledError) as error:
        if stop is not None and stop.is_set():
            cause = "stopped before a proof"
        elif isinstance(error, CancelledError):
            cause = "the executor cancelled a part"
        else:
            cause = f"no proof within {float(limit):g} s; allow more time"
        rest = f"; the same call goes on from the parts in {kept.path}" if kept else ""
        raise SearchTimeout(cause + rest) from None
