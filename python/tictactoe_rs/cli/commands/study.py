"""Explore a game or a position on the full screen, while the engine runs."""

import os
import re
from argparse import ArgumentParser, Namespace

from ..._game.game import Game
from ..._game.moves import Numbering
from ..._io import InputError, quoted
from ..._native import Board, BoardError
from .. import options
from ..game import preferences
from ..game.loading import add_loading, loaded
from ..output import can_fill_screen

EXAMPLE = "tictactoe study game.sgf"


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "source", metavar="FILE", nargs="?", help=f"a saved game, or a board {options.BOARD_HELP}"
    )
    options.add_moves(parser)
    add_loading(parser)
    options.add_size(parser, "the board's size, up to 26x26 (default: 15x15, with no FILE)")
    options.add_k(parser)
    options.add_side(parser, "--first", "the side to move at the start, where either could be")
    preferences.add_look(parser)


def run(arguments: Namespace) -> int:
    numbering = Numbering(club=preferences.is_club(arguments))
    game = _given(arguments, numbering)
    if not can_fill_screen():
        raise InputError(
            "study needs a terminal with colour and Unicode; `tictactoe review` prints a review"
        )
    from ..game import app

    return app.study(game, numbering)


def _given(arguments: Namespace, numbering: Numbering) -> Game:
    source = arguments.source
    if source is not None and _names_a_file(source):
        if arguments.moves is not None:
            raise InputError("give a FILE or --moves, not both; put quotes round the moves")
        return loaded(source, arguments)
    if arguments.game or arguments.until:
        raise InputError("--game or --until chooses what to take from a file, so it needs one")
    start = _board(source, arguments)
    return Game(start, options.given_moves(start, arguments, numbering))


def _names_a_file(source: str) -> bool:
    return os.path.lexists(source) or bool(
        re.search(r"\.(json|sgf|psq|txt|rif|xml)$", source, re.I)
    )


def _board(text: str | None, arguments: Namespace) -> Board:
    if text is None:
        arguments.size = arguments.size or (15, 15)
        return options.empty_board(arguments, arguments.first)
    try:
        return Board(
            text, turn=arguments.first, k=arguments.k, rule=arguments.rule, size=arguments.size
        )
    except BoardError as error:
        raise InputError(f"{quoted(text)} is no file, and no board: {error}") from None
