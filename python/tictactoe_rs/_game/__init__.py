"""Whole games: their moves, reasons, review and files."""


def __getattr__(name: str) -> object:
    """An earlier release's pickles look for `Game` here."""
    if name != "Game":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from .game import Game

    return Game
