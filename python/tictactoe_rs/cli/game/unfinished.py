"""The last unfinished game, kept so that quitting by accident loses nothing."""

import os
from pathlib import Path

from platformdirs import user_state_path

from ..._game.game import Game
from ..._game.records import RecordError


def state_folder() -> Path:
    return Path(os.environ.get("TICTACTOE_STATE_DIR") or user_state_path("tictactoe-rs", False))


def _path() -> Path:
    return state_folder() / "unfinished.json"


def recall() -> Game | None:
    """A damaged file must not keep anyone from playing, so it counts as none."""
    try:
        game = Game.load(_path())
    except (OSError, RecordError):
        return None
    return game if game.moves and not game.result else None


def remember(game: Game) -> None:
    _path().parent.mkdir(parents=True, exist_ok=True)
    game.save(_path())


def forget(game: Game) -> None:
    """Leaves alone any other game, such as one going on in a second window."""
    if recall() == game:
        _path().unlink(missing_ok=True)
