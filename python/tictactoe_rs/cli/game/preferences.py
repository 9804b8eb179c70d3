"""The choices that the game remembers. Only a person at a terminal has any, and no script."""

import json
from argparse import SUPPRESS, ArgumentParser, Namespace
from collections.abc import Mapping
from contextlib import suppress

from ..._io import save_file
from ..output import is_at_terminal
from .unfinished import state_folder

LOOKS = {
    "classic": "X and O, with row 1 at the top.",
    "club": "Numbered stones, with row 1 at the bottom.",
}


def recall() -> dict[str, object]:
    """A damaged file must not keep anyone from playing, so it counts as none."""
    with suppress(OSError, ValueError, RecursionError):
        choices = json.loads((state_folder() / "preferences.json").read_bytes())
        if is_at_terminal() and isinstance(choices, dict):
            return choices
    return {}


def remember(choices: Mapping[str, str]) -> None:
    with suppress(OSError):
        if is_at_terminal():
            state_folder().mkdir(parents=True, exist_ok=True)
            text = json.dumps({**recall(), **choices}, indent=2)
            save_file(state_folder() / "preferences.json", [text.encode()])


def add_look(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--look",
        choices=LOOKS,
        default=SUPPRESS,
        help="club has numbered stones, and row 1 at the bottom; the choice is remembered",
    )


def is_club(arguments: Namespace) -> bool:
    """Whether `--look`, now or when it was last given, asks for the club look."""
    if "look" in arguments:
        remember({"Look": arguments.look})
    return getattr(arguments, "look", recall().get("Look")) == "club"
