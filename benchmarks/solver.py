"""Empty boards, each from a cold start: every call has a table of its own."""

import tictactoe_rs as ttt

from . import released
from .easyai import yardstick
from .measure import faster, fastest, row, shown, within

EASYAI = "easyAI on 4x4"
# Width, height, k, the value, and how many times faster than easyAI on 4x4 the proof should be.
SMALL = [
    (4, 4, 4, 0, 5000),
    (5, 5, 4, 0, 250),
    (6, 5, 4, 1, 250),
    (6, 6, 4, 1, 250),
    (6, 6, 5, 0, 250),
    (7, 7, 5, 0, 30),
    (8, 4, 4, 0, 3),
]


def empty(width, height, k):
    return f"board = ttt.Board.empty({width}, {height}, k={k})"


def solving(width, height, k, value, **runs):
    """The name of the row, and the seconds today and in the release."""
    times = released.beside(
        "ttt.solve(board)", f"result == {value}", setup=empty(width, height, k), **runs
    )
    return f"`solve` {width}x{height}, k={k}", *times


def proving(width, height, k, solver):
    board, proofs = ttt.Board.empty(width, height, k=k), []
    finding = fastest(lambda: proofs.append(solver.prove(board)), lambda _: True, repeats=1)
    data, value, nodes = bytes(proofs[0]), proofs[0].value, proofs.pop().nodes
    checking = fastest(lambda: ttt.Proof(data), lambda proof: proof.value == value, repeats=1)
    name = f"proof of {width}x{height}, k={k}"
    # `prove` ends with a check, which is no part of finding the proof.
    within(f"{name}: checking", checking, "finding it", finding - checking, 1)
    row(f"{name}: size", f"{len(data):,} bytes, {nodes:,} nodes, in {shown(finding)}", "", "")


def run():
    for *case, target in SMALL:
        name, ours, theirs = solving(*case, repeats=3 if case[0] > 6 else 200, rounds=3)
        within(name, ours, released.NAME, theirs, 1.05)
        faster(name, ours, EASYAI, yardstick(), target)
    board = ttt.Board.empty(6, k=4)
    seconds = fastest(lambda: ttt.best_move(board), lambda move: ttt.solve(board.play(move)) == -1)
    faster("`best_move` 6x6, k=4", seconds, EASYAI, yardstick(), 50)
    for case in [(8, 7, 5, 0), (9, 4, 4, 1)]:
        name, ours, theirs = solving(*case, repeats=1, rounds=3)
        faster(name, ours, released.NAME, theirs, 5)
    for side in (7, 8):
        work, check = "ttt.analyze(board)", "max(move.value for move in result) == 1"
        ours, theirs = released.beside(work, check, setup=empty(side, side, 4), repeats=1, rounds=1)
        faster(f"`analyze` {side}x{side}, k=4", ours, released.NAME, theirs, 5)
    for size in [(6, 5, 4), (7, 7, 5), (8, 7, 5), (9, 4, 4)]:
        proving(*size, ttt.Solver())
