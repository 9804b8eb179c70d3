"""What the Gymnasium and PettingZoo environments share: reset options, and rendering."""

import warnings
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._errors import bad_board
from .._native import Board, BoardError, GameOverError

RENDER_MODES = ("ansi", "rgb_array")

# Tiles are a multiple of 16 pixels, so that video encoders take the frames as they are.
_TILE_STEP, _WANTED_PIXELS = 16, 384
_PAPER, _GRID, _X, _O = (250, 250, 247), (150, 150, 150), (200, 60, 50), (40, 100, 190)


def checked_render_mode(render_mode: str | None, modes: Sequence[str] = RENDER_MODES) -> str | None:
    if render_mode not in (None, *modes):
        choices = f"None, {', '.join(map(repr, modes[:-1]))} or {modes[-1]!r}"
        raise ValueError(f"render_mode must be {choices}, not {render_mode!r}")
    return render_mode


def start_option(options: Mapping[str, Any] | None, empty: Board) -> Board | None:
    """The position that `reset` was asked to start from, if any."""
    if not options:
        return None
    if unknown := [name for name in options if name != "board"]:
        names = ", ".join(map(repr, unknown))
        warnings.warn(f"reset() ignores {names}; its one option is 'board'", stacklevel=3)
    if (given := options.get("board")) is None:
        return None
    size = empty.width, empty.height
    try:
        board = (
            given
            if isinstance(given, Board)
            else Board(given, size=size, k=empty.k, rule=empty.rule)
        )
    except BoardError as error:
        raise bad_board(error.kind, f"options['board']: {error}") from None
    if (board.width, board.height, board.k) != (*size, empty.k):
        given, own = (f"{each.width}x{each.height} with k={each.k}" for each in (board, empty))
        raise bad_board("size", f"options['board'] is {given}, but the environment is {own}")
    if board.rule != empty.rule:
        raise bad_board(
            "rule", f"options['board'] is {board.rule}, but the environment is {empty.rule}"
        )
    if board.is_over:
        raise GameOverError(f"options['board']: the game is over in {board.notation}")
    return board


def rendered(board: Board, render_mode: str) -> str | NDArray[np.uint8]:
    if render_mode == "ansi":
        return f"{board}\n"
    steps = max(2, _WANTED_PIXELS // (_TILE_STEP * max(board.width, board.height)))
    tiles = _tiles(steps * _TILE_STEP)
    return np.vstack([np.hstack([tiles[mark] for mark in row]) for row in board.to_rows()])


@cache
def _tiles(pixels: int) -> dict[str | None, NDArray[np.uint8]]:
    """The picture of a cell with each mark."""
    # Distances from the middle, where the tile's edge is at 1.
    across = np.abs(np.linspace(-1, 1, pixels))
    down = across[:, None]
    outermost = np.maximum(across, down)
    blank = np.where((outermost == 1)[..., None], _GRID, _PAPER)

    def inked(distance: NDArray[Any], colour: tuple[int, int, int]) -> NDArray[np.uint8]:
        ink = np.clip((0.1 - distance) * pixels / 2, 0, 1)[..., None]
        return np.asarray(blank * (1 - ink) + ink * colour).round().astype(np.uint8)

    along_a_stroke = np.minimum((across + down) / 2, 0.52)
    return {
        None: blank.astype(np.uint8),
        "X": inked(np.hypot(across - along_a_stroke, down - along_a_stroke), _X),
        "O": inked(np.abs(np.hypot(across, down) - 0.58), _O),
    }
