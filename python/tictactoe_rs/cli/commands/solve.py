"""Prove who wins with perfect play. Exit status 3 means that time ran out."""

import os
import re
import time
import warnings
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from contextlib import nullcontext
from pathlib import Path

from ..._game.moves import Numbering
from ..._io import FileKind, check_writable, quoted
from ..._native import MOST_THREADS, Board, SearchTimeout, _Proof, search
from ..._proof.solver import Keywords, Proof, Solver
from .. import options
from ..output import estimate_offered, print_json, progress, tell

EXAMPLE = "tictactoe solve --size 6x5 -k 4 --line --proof 6x5.proof"
# A proof has no moves for the loser, so a brief search finds them.
_DEFENCE_SECONDS = 0.02


def memory(text: str) -> int:
    if match := re.fullmatch(r"(\d{1,15}(?:\.\d+)?) ?(?:([KMGT])i?)?B?", text, re.IGNORECASE):
        size = int(float(match[1]) * 1024 ** " KMGT".index((match[2] or " ").upper()))
        if size >= 1 << 20:
            return min(size, 1 << 62)
    raise ArgumentTypeError(f"{quoted(text)} is not a size of 1M or more, such as 512M or 4G")


def _cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return min(len(allowed(0)) if allowed else os.cpu_count() or 1, MOST_THREADS)


def configure(parser: ArgumentParser) -> None:
    options.add_position(parser, f"{options.BOARD_HELP} (default: empty)")
    options.add_proof_limit(parser)
    parser.add_argument("--line", action="store_true", help="show best play, and how long it is")
    parser.add_argument("--proof", metavar="FILE", help="write a proof for `tictactoe verify`")
    parser.add_argument(
        "--folder", metavar="DIR", help="prove it in parts kept there, so that a new run goes on"
    )
    parser.add_argument("--threads", type=options.count, metavar="N", help="default: all cores")
    parser.add_argument(
        "--memory", type=memory, metavar="SIZE", help="for the search, such as 4G (default: 256M)"
    )
    options.add_json(parser)


def run(arguments: Namespace) -> None:
    board = options.given_or_empty_board(arguments.board, arguments)
    if arguments.proof is not None:
        check_writable(arguments.proof, FileKind("a proof", _is_proof))
    solver = Solver(arguments.memory, arguments.threads or _cores())
    value, line, is_best = _work(solver, board, arguments)
    numbering = Numbering(options.first_cell(arguments))
    if arguments.json:
        fields = {"board": board.notation, "turn": board.turn, "value": value}
        if line is not None:
            moves = [numbering.number(cell) for cell in line]
            plies = len(line) if value and is_best else None
            return print_json(fields | {"plies": plies, "line": moves, "shortest": is_best})
        return print_json(fields)
    print(verdict(board, value))
    if line:
        length = f"{len(line)} {'ply' if len(line) == 1 else 'plies'}"
        unsure = f"A proven line takes {length}, and may not be the shortest:"
        print(
            f"Best play takes {length}:" if is_best else unsure,
            *(numbering.name(cell, board) for cell in line),
        )


def _is_proof(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(_Proof.MAGIC)) == _Proof.MAGIC


def _work(solver: Solver, board: Board, arguments: Namespace) -> tuple[int, list[int] | None, bool]:
    """The value, any line that is asked for, and whether that is best play, in one time limit."""
    end = None if arguments.time_limit is None else time.monotonic() + arguments.time_limit
    # Whoever names a folder expects a long wait.
    offer = estimate_offered() if arguments.folder is None else nullcontext()
    with progress("Proving", "of 100") as update, offer:

        def show(nodes: int, share: float | None) -> None:
            total = None if share is None else 100
            update(int(100 * (share or 0)), total, f", {nodes:,} positions")

        def keywords() -> Keywords:
            return {"time_limit": end and max(end - time.monotonic(), 0), "progress": show}

        proof = None
        if arguments.proof is not None or arguments.folder is not None:
            proof = _prove(solver, board, arguments.folder, keywords())
            if arguments.proof is not None:
                proof.save(arguments.proof)
            value = proof.value
        else:
            value = solver.solve(board, **keywords())
        if not arguments.line:
            return value, None, False
        try:
            line, is_best = solver._native.ask(board, **keywords()).proven_line()
        except SearchTimeout:
            if proof is None:
                raise
            line, is_best = _line_of(proof), False
        # Every line that keeps a draw is best play.
        return value, line, is_best or not value


def _line_of(proof: Proof) -> list[int]:
    board, line = proof.board, []
    while not board.is_over:
        is_loser = proof.value == (-1 if board.turn == proof.board.turn else 1)
        line.append(
            search(board, time_limit=_DEFENCE_SECONDS).move if is_loser else proof.move(board)
        )
        board = board.play(line[-1])
    return line


def _prove(solver: Solver, board: Board, folder: str | None, keywords: Keywords) -> Proof:
    if folder is None:
        return solver.prove(board, **keywords)
    started = time.process_time()
    with warnings.catch_warnings(action="always"):
        warnings.showwarning = lambda message, *_, **__: tell(f"tictactoe: {message}")
        try:
            proof = solver.prove(board, folder=folder, **keywords)
        except (SearchTimeout, KeyboardInterrupt):
            tell(f"The same command goes on from the finished parts in {folder}.")
            raise
    tell(
        f"The proof has {proof.nodes:,} nodes in {len(bytes(proof)):,} bytes, "
        f"and is {proof.depth} plies deep. "
        f"This run took {time.process_time() - started:,.0f} s of CPU time."
    )
    return proof


def verdict(board: Board, value: int) -> str:
    if board.is_over:
        return f"The game is over: {f'{board.winner} has won' if board.winner else 'it is a draw'}."
    return f"{board.turn} to move: a {['loss', 'draw', 'win'][value + 1]} with perfect play."
