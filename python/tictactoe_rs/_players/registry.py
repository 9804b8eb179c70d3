"""The bundled bots by name, and what each can play. A new bot needs a row in `BOTS`."""

from typing import Any, NamedTuple

from .. import bots
from .._errors import bad_board
from .._game.moves import is_3x3
from .._io import InputError, quoted
from .._native import TOP_LEVEL, Board
from .._proof.bundled import ensure_covered


class Entry(NamedTuple):
    """A bot's class and arguments. `style` describes it in the 3x3 game's menu, if it is there.

    `past_classic` names the bot that plays for it past 3x3, where its exact search is too slow.
    `is_classic_only` means that it plays nothing but freestyle 3x3.
    """

    kind: type[Any]
    arguments: tuple[float, ...] = ()
    style: str | None = None
    past_classic: str | None = None
    is_classic_only: bool = False


BOTS = {
    "random": Entry(bots.Random, style="plays anywhere"),
    "easy": Entry(bots.Fallible, (0.6,), "slips more often than not", past_classic="level1"),
    "medium": Entry(bots.Fallible, (0.25,), "slips now and then", past_classic="level3"),
    "rules": Entry(
        bots.RuleBased, style="follows rules of thumb, and says which", is_classic_only=True
    ),
    "perfect": Entry(bots.Perfect, style="never loses"),
    "tricky": Entry(bots.Tricky, style="never loses, and sets traps", is_classic_only=True),
    "proven": Entry(bots.Proven),
    "timed": Entry(bots.Timed),
    **{f"level{level}": Entry(bots.Level, (level,)) for level in range(1, TOP_LEVEL + 1)},
}
SPEC_HELP = f"{', '.join(BOTS)}, file.py:function, module:function, FILE.proof or pbrain:COMMAND"


def named(name: str, start: Board, seed: int | None = None) -> Any:
    """The bot that plays under `name` on a board like `start`. The name's case is ignored."""
    if name.lower() not in BOTS:
        raise InputError(f"no bot is named {quoted(name)}; choose from {', '.join(BOTS)}")
    name = name.lower()
    entry = BOTS[name if is_3x3(start) else BOTS[name].past_classic or name]
    ensure_plays(entry.kind, name, start, start.first)
    return entry.kind(*entry.arguments, seed=seed)


def ensure_bot_plays(bot: object, start: Board) -> None:
    """As `ensure_plays`, for a bundled bot. A subclass may play more boards, so it passes."""
    if any(type(bot) is entry.kind for entry in BOTS.values()):
        ensure_plays(bot, type(bot).__name__, start, start.first)


def ensure_plays(bot: object, name: str, start: Board, side: str | None) -> None:
    """Raises BoardError if a bot, or a class of them, cannot play `side`, or with None either."""
    kind = bot if isinstance(bot, type) else type(bot)
    classic_only = tuple(entry.kind for entry in BOTS.values() if entry.is_classic_only)
    if issubclass(kind, (*classic_only, bots.Proven)):
        bots._freestyle(start, name)
    if issubclass(kind, bots.Proven):
        ensure_covered(start, side, bot._proof if isinstance(bot, bots.Proven) else None)
    if issubclass(kind, classic_only) and not is_3x3(start):
        raise bad_board(
            "size",
            f"{name} plays 3x3 only, not {start.width}x{start.height}; "
            "choose timed, or a level such as level3",
        )
