"""Finding the board, the move and the other columns by name."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ..output import InputError, quoted

# The first name of each wins over the others, which are equals.
_USUAL_NAMES = {
    "board": [
        "board",
        "position",
        "state",
        "grid",
        "boardstate",
        "gamestate",
        "boardhash",
        "notation",
    ],
    "move": [
        "move",
        "cell",
        "action",
        "answer",
        "response",
        "prediction",
        "choice",
        "played",
        "modelmove",
    ],
    "turn": ["turn", "tomove", "sidetomove"],
    "k": ["k"],
}


class MissingColumn(InputError):
    """These names lack a column that is needed."""


class Places(NamedTuple):
    """The index of each column, where there is one."""

    board: int
    move: int
    turn: int | None
    k: int | None
    group: int | None


class Wanted(NamedTuple):
    """The columns that the user named."""

    board: str | None = None
    move: str | None = None
    group: str | None = None

    def find(self, names: Sequence[str]) -> Places:
        move = _find(names, "move", self.move) if self.move else None
        board = _find(names, "board", self.board, taken=move)
        move = _find(names, "move", self.move, taken=board)
        group = self.find_group(names)
        for place, role, flag in [
            (board, "board", self.board),
            (move, "move", self.move),
            (group, "group", self.group),
        ]:
            if place is None and (flag or role != "group"):
                missing = (
                    f"no column is named {quoted(flag)}"
                    if flag
                    else f"no {role} column was found (name it with --{role}-column)"
                )
                raise MissingColumn(
                    f"{missing}; the columns are {', '.join(map(quoted, names[:12])) or 'none'}"
                )
        assert board is not None
        assert move is not None
        return Places(board, move, _find(names, "turn"), _find(names, "k"), group)

    def find_group(self, names: Sequence[str]) -> int | None:
        return _find(names, "group", self.group) if self.group else None


def _plain(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())


def _find(
    names: Sequence[str], role: str, given: str | None = None, taken: int | None = None
) -> int | None:
    if given is not None and names.count(given) == 1:
        return names.index(given)
    usual = [_plain(given) or given] if given is not None else _USUAL_NAMES[role]
    for accepted in (usual[:1], usual):
        places = [
            place for place, name in enumerate(names) if _plain(name) in accepted and place != taken
        ]
        if len(places) > 1:
            which = " and ".join(quoted(names[place]) for place in places[:2])
            remedy = (
                f"name one with --{role}-column"
                if role in ("board", "move") and not given
                else "rename one"
            )
            raise InputError(f"both {which} could be the {role} column; {remedy}")
        if places:
            return places[0]
    return None
