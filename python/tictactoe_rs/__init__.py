"""Exact, very fast tic-tac-toe, and k in a row on boards of up to 64 cells.

>>> best_move("XX.OO....")
2

Cells count from 0, left to right, top row first.
"""

from ._native import (
    Board,
    BoardError,
    GameOverError,
    IllegalMoveError,
    MoveScore,
    SearchResult,
    SearchTimeout,
    analyze,
    best_move,
    best_moves,
    grade,
    positions,
    search,
    solve,
    winner,
)
from ._native import __version__ as __version__

__all__ = [
    "AuditReport",
    "Board",
    "BoardError",
    "BotError",
    "Chances",
    "GameOverError",
    "IllegalMoveError",
    "Mistake",
    "MoveScore",
    "SearchResult",
    "SearchTimeout",
    "SideReport",
    "analyze",
    "audit",
    "best_move",
    "best_moves",
    "bots",
    "grade",
    "positions",
    "reference",
    "search",
    "solve",
    "winner",
]

# Importing `typing` alone would take several times as long as importing this package.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from . import bots, reference
    from ._audit import audit
    from ._report import AuditReport, BotError, Chances, Mistake, SideReport
else:

    def __getattr__(name):
        from importlib import import_module

        if name in ("bots", "reference", "batch", "gym"):
            return import_module(f".{name}", __name__)
        if name in __all__:
            return getattr(
                import_module("._audit" if name == "audit" else "._report", __name__), name
            )
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__():
        return sorted({*globals(), *__all__})
