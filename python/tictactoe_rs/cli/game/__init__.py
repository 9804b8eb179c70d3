"""The two terminal games: the full-screen one in `screen/`, and the line game."""

import sys

from ..output import is_plain


def is_at_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def can_fill_screen() -> bool:
    return is_at_terminal() and not is_plain(sys.stdout)


def welcome(*, numpad: bool, plain: bool) -> int:
    """A bare `tictactoe`. Each game is loaded only if it is played, and Textual with it."""
    from ..._game.moves import Numbering

    if can_fill_screen() and not plain:
        from .screen import app

        return app.run(Numbering(numpad=numpad))
    from . import menu

    menu.run(Numbering(numpad=numpad))
    return 0
