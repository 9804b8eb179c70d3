"""Exact, very fast tic-tac-toe, and gomoku, renju and k in a row on boards of up to 26x26.

>>> import tictactoe_rs as ttt
>>> ttt.best_move("XX./OO./...")
2

Every example assumes that import. Cells count from 0, left to right, top row first. A value is the
result of perfect play for the side to move: 1 a win, 0 a draw or -1 a loss. A ply is one move by
one side.
"""

import sys as _sys

from ._native import (
    ArgumentError,
    Board,
    BoardError,
    GameOverError,
    IllegalMoveError,
    MoveScore,
    ProofError,
    SearchResult,
    SearchTimeout,
    analyze,
    best_line,
    best_move,
    best_moves,
    forced_win,
    grade,
    positions,
    rank,
    search,
    solve,
    winner,
)
from ._native import __version__ as __version__

__all__ = [
    "Analysis",
    "ArgumentError",
    "AuditReport",
    "Blunder",
    "Board",
    "BoardError",
    "BotError",
    "Chances",
    "Counts",
    "Engine",
    "Explanation",
    "Forfeit",
    "Game",
    "GameOverError",
    "GaugeReport",
    "GradeCounts",
    "GradeReport",
    "IllegalMoveError",
    "MatchResult",
    "Mistake",
    "MoveFileError",
    "MoveReview",
    "MoveScore",
    "Proof",
    "ProofError",
    "Puzzle",
    "RandomRates",
    "RecordError",
    "Review",
    "SearchResult",
    "SearchTimeout",
    "Searcher",
    "SideReport",
    "Solver",
    "analyze",
    "audit",
    "best_line",
    "best_move",
    "best_moves",
    "bots",
    "explain",
    "forced_win",
    "gauge",
    "grade",
    "grade_file",
    "match",
    "positions",
    "prove",
    "puzzles",
    "rank",
    "reference",
    "search",
    "solve",
    "winner",
]

# Importing `typing` alone would take several times as long as importing this package.
TYPE_CHECKING = False
if TYPE_CHECKING:
    # These three need an extra, so they are not in `__all__`: `import *` must work without it.
    from . import batch as batch
    from . import bots, reference
    from . import gym as gym
    from . import pettingzoo as pettingzoo
    from ._evaluate.audit import audit
    from ._evaluate.gauge import gauge
    from ._evaluate.gauge_report import Blunder, GaugeReport
    from ._evaluate.match import match
    from ._evaluate.match_result import Counts, MatchResult
    from ._evaluate.report import AuditReport, BotError, Chances, Mistake, SideReport
    from ._game.analysis import Analysis
    from ._game.explain import Explanation, explain
    from ._game.game import Game
    from ._game.puzzles import Puzzle, puzzles
    from ._game.records import RecordError
    from ._game.review import MoveReview, Review
    from ._movefile import GradeCounts, GradeReport, MoveFileError, RandomRates, grade_file
    from ._players.answers import Forfeit
    from ._players.gomocup.engine import Engine
    from ._proof.solver import Proof, Solver, prove
    from ._searcher import Searcher
else:
    _LOADED_ON_FIRST_USE = {
        "._evaluate.audit": ("audit",),
        "._players.answers": ("Forfeit",),
        "._players.gomocup.engine": ("Engine",),
        "._game.analysis": ("Analysis",),
        "._game.explain": ("Explanation", "explain"),
        "._game.game": ("Game",),
        "._evaluate.gauge": ("gauge",),
        "._evaluate.gauge_report": ("Blunder", "GaugeReport"),
        "._evaluate.match": ("match",),
        "._evaluate.match_result": ("Counts", "MatchResult"),
        "._movefile": ("GradeCounts", "GradeReport", "MoveFileError", "RandomRates", "grade_file"),
        "._proof.solver": ("Proof", "Solver", "prove"),
        "._game.records": ("RecordError",),
        "._evaluate.report": ("AuditReport", "BotError", "Chances", "Mistake", "SideReport"),
        "._game.review": ("MoveReview", "Review"),
        "._game.puzzles": ("Puzzle", "puzzles"),
        "._searcher": ("Searcher",),
    }
    _MODULE_NEEDS = {"batch": "numpy", "gym": "gymnasium", "pettingzoo": "pettingzoo"}

    def __getattr__(name):
        from importlib import import_module

        if name in ("bots", "reference", *_MODULE_NEEDS):
            return import_module(f".{name}", __name__)
        for module, names in _LOADED_ON_FIRST_USE.items():
            if name in names:
                return getattr(import_module(module, __name__), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__():
        from importlib.util import find_spec

        # `help` reads every name that is listed, and would fail at a module that cannot load.
        usable = [
            module
            for module, needed in _MODULE_NEEDS.items()
            if _sys.modules.get(needed) or find_spec(needed)
        ]
        return sorted({*globals(), *__all__, *usable})

    class _MovedModules:
        """Lets old pickles open. It is asked last, so only about modules that do not exist."""

        @staticmethod
        def find_spec(name, path=None, target=None):
            if name.startswith("tictactoe_rs._") and name != "tictactoe_rs._compat":
                from ._compat import find_moved

                return find_moved(name)

    _sys.meta_path.append(_MovedModules)
