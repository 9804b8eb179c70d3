"""Freestyle's hot paths beside the latest release, which no change may slow by more than 3%."""

from . import released
from .large import IMPORT, UNFINISHED
from .measure import within

ARRAYS = "import numpy as np; from tictactoe_rs import batch"
SELF_PLAY = (
    ARRAYS + "; games = batch.SelfPlay(4096, size={size}, seed=1); games.reset()\n"
    "def steps(): return [games.step(games.random_actions()) is None for _ in range(200)]"
)
# The name, the expression, its check, the set-up, and how often to repeat it in one process.
WORK = [
    (
        "4,520 calls of `best_move` on 3x3",
        "[best_move(board) for board in boards]",
        "'illegal' not in map(ttt.grade, boards[:50], result)",
        f"{UNFINISHED}; best_move = ttt.best_move",
        300,
    ),
    (
        "`search` of 200,000 nodes on 15x15",
        "ttt.search(board, nodes=200_000, time_limit=None)",
        "result.nodes > 150_000",
        "board = ttt.Game(ttt.Board.empty(15), 'h8 h9 j10 i9').board",
        4,
    ),
    ("`solve` 8x7, k=5", "ttt.solve(ttt.Board.empty(8, 7))", "result == 0", "", 1),
    (
        "`batch.best_move`, 1M boards",
        "batch.best_move(boards)",
        "len(result) == 10**6",
        f"{ARRAYS}; boards = np.resize(batch.to_array(ttt.positions())[0], (10**6, 9))",
        40,
    ),
    ("200 steps of `SelfPlay` on 3x3", "steps()", "not any(result)", SELF_PLAY.format(size=3), 10),
    ("the same on 15x15", "steps()", "not any(result)", SELF_PLAY.format(size=15), 3),
]


def run():
    name = f"release {released.LATEST}"
    for work, expression, check, setup, repeats in WORK:
        ours, old = released.beside(
            expression, check, setup=setup, repeats=repeats, rounds=8, commit=released.LATEST
        )
        within(work, ours, name, old, 1.03)
    ours, old = released.printed_seconds(IMPORT, 60, released.LATEST)
    within("import and first `best_move`", ours, name, old, 1.03)
