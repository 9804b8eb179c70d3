"""Checks that the player searches alike here and in another platform's Python.

`compare.py PYTHON` compares the two. With no argument, it prints this platform's results.
"""

import subprocess
import sys
from collections.abc import Iterator

import tictactoe_rs as ttt

RULES = ["freestyle", "standard", "renju", "caro", "caro-long", "misere"]
# The side of the board, and the first moves.
OPENINGS = [(15, "h8 i9 j7"), (15, "c3 d5 f4 e4"), (20, "k10 l12"), (9, "e5 b2 f5 h2 f6")]
PLIES = 4
NODES = 10_000


def searches() -> Iterator[str]:
    """A line for each move of the player against itself, from each opening under each rule."""
    for rule in RULES:
        for side, opening in OPENINGS:
            board = ttt.Board.empty(side, k=5, rule=rule)
            for move in opening.split():
                board = board.play(move)
            for ply in range(PLIES):
                if board.is_over:
                    break
                result = ttt.search(board, nodes=NODES, time_limit=None)
                yield f"{rule}, {side}x{side}, {opening}, ply {ply}: {result.to_dict()}"
                board = board.play(result.move)


def compare(python: str) -> None:
    output = subprocess.check_output([python, __file__], text=True).splitlines()
    for here, there in zip(searches(), output, strict=True):
        if here != there:
            sys.exit(f"The searches differ.\nhere:  {here}\nthere: {there}")
    print(f"{len(output)} searches of up to {NODES:,} nodes are the same here and in {python}")


if __name__ == "__main__":
    if len(sys.argv) > 1:
        compare(sys.argv[1])
    else:
        print(*searches(), sep="\n")
