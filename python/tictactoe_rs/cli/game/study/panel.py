"""The panel beside the board: the engine's lines, the moves and the comment."""

import textwrap
from collections.abc import Sequence
from functools import lru_cache

from rich.text import Text

from ...._game.sides import other
from ...._io import harmless
from ...draw import stone_style
from .. import wording
from ..screen.palette import (
    BAD,
    CHOSEN,
    FAINT,
    SIDES,
    STRONG,
    THIN,
    WARNING,
    heading,
    mark,
    on_click,
)
from ..verdicts import SIGNS
from . import messages
from .controller import Study
from .engine import LINES

NARROWEST, WIDEST = 26, 48
_ENTRY_WIDTH, _SCORE_WIDTH = 13, 5
_HELP = {
    "click, h8": "try a move",
    "Enter": "play the best",
    "Shift+←→": "move a cursor",
    "PgUp PgDn": "ten moves",
    "Home End": "start, end",
    "↑↓": "other variation",
    "Del": "delete variation",
    "main": "make it the game",
    "fours": "win by fours",
    "threats": "win by threats",
    "Tab": "engine on, off",
    "^K": "edit the comment",
    "^E": "set a position",
}


def drawn(study: Study, width: int, rows: int) -> list[Text]:
    lines = _help(width) if study.shows_help else _analysis(study, width, rows)
    lines += [Text() for _ in range(rows - len(lines))]
    for line in lines:
        line.truncate(width, overflow="ellipsis", pad=True)
    return lines[:rows]


def _help(width: int) -> list[Text]:
    rows = (Text.assemble((f"{key:<10}", STRONG), meaning) for key, meaning in _HELP.items())
    return [heading("Help", width), *rows]


def _analysis(study: Study, width: int, rows: int) -> list[Text]:
    lines = [Text(wording.title(study.board), STRONG), *_players(study, width)]
    lines += _engine(study, width, 2 if rows >= 16 else 1)
    others = _other_moves(study)
    comment = _comment(study, width, rows - len(lines) - len(others) - 3)
    room = rows - len(lines) - len(others) - len(comment) - 1
    return [*lines, heading("Moves", width), *_moves(study, width, room), *others, *comment]


def _players(study: Study, width: int) -> list[Text]:
    line = Text()
    for side, name in study.names.items():
        piece = Text(side, stone_style(side)) if study.numbering.club else mark(side)
        line += Text.assemble(piece, f" {harmless(name or '')} ")
        line.truncate(width // 2 if side == "X" else width, overflow="ellipsis", pad=True)
    return [line] if any(study.names.values()) else []


def _engine(study: Study, width: int, rows_each: int) -> list[Text]:
    """It keeps its height, so that nothing jumps under the mouse as results come."""
    board, found, rows = study.board, study.engine.lines(study.board), LINES * rows_each
    title, lines = "Engine off" if not study.is_engine_on else "Engine", []
    if study.win:
        title, lines = f"Forced win for {board.turn}", _line(study, study.win, width, rows)
    elif study.is_engine_on and found:
        is_proven = all(each.value is not None for each in found)
        title = f"Best for {board.turn}, {'proven' if is_proven else f'depth {found[0].depth}'}"
        for each in found:
            label = messages.score_label(each)
            score = Text(label.wordings[0].rjust(_SCORE_WIDTH - 1) + " ", label.style)
            play = _line(study, each.line or (each.move,), width - _SCORE_WIDTH, rows_each)
            lines += [
                Text(" " * _SCORE_WIDTH) + row if n else Text.assemble(score, row)
                for n, row in enumerate(play)
            ]
    return [heading(title, width), *lines, *(Text() for _ in range(rows - len(lines)))]


def _line(study: Study, moves: Sequence[int], width: int, rows: int) -> list[Text]:
    """As many of the moves as fit. A click on one plays the line that far."""
    lines, side = [Text()], study.board.turn
    for count, move in enumerate(moves, 1):
        name = study.numbering.name(move, study.board)
        if len(lines[-1]) + len(name) > width:
            lines.append(Text())
        style = (SIDES[side] if count == 1 else THIN[side]) + on_click(
            f"follow({[*moves[:count]]})"
        )
        lines[-1].append(name, style).append(" " * (len(lines[-1]) < width))
        side = other(side)
    return [*lines, *(Text() for _ in range(rows))][:rows]


def _moves(study: Study, width: int, rows: int) -> list[Text]:
    """The line shown. A + marks a move in whose place another was tried."""
    position, across = study.position, 2 * max(1, width // (2 * _ENTRY_WIDTH))
    moves, shared = position.moves, position.shared
    count = -(-len(moves) // across)
    top = max(0, min((position.ply - 1) // across - rows // 2, count - rows))
    entries = []
    for ply in range(top * across + 1, min(len(moves), (top + rows) * across) + 1):
        before, node = position.line[ply - 1 : ply + 1]
        label = study.review[ply - 1].label if study.review and ply <= shared else ""
        signs = SIGNS.get(label, "") + "+" * (len(before.children) > 1) + "…" * bool(node.comment)
        name, side = study.numbering.name(moves[ply - 1], study.board), before.board.turn
        entries.append(_entry(ply, name, side, signs, ply == position.ply, ply <= shared))
    return [Text().join(entries[n : n + across]) for n in range(0, len(entries), across)]


@lru_cache(1024)
def _entry(ply: int, name: str, side: str, signs: str, is_shown: bool, is_in_game: bool) -> Text:
    entry = Text.assemble(
        (f"{ply:>3}.", FAINT if is_in_game else WARNING),
        (f" {name} ", SIDES[side] + (CHOSEN if is_shown else None)),
        (signs, WARNING if "!" in signs or "?" not in signs else BAD),
    )
    entry.truncate(_ENTRY_WIDTH, pad=True)
    entry.stylize(on_click(f"view({ply})"))
    return entry


def _other_moves(study: Study) -> list[Text]:
    """The moves tried from the position shown, if they are not just the line's next one."""
    position = study.position
    children = position.node.children
    if children in ([], position.line[position.ply + 1 : position.ply + 2]):
        return []
    line = Text("Next:", FAINT)
    for move in (child.move for child in children if child.move is not None):
        style = SIDES[study.board.turn] + on_click(f"follow([{move}])")
        line.append(" ").append(study.numbering.name(move, study.board), style)
    return [line]


def _comment(study: Study, width: int, rows: int) -> list[Text]:
    paragraphs = study.position.node.comment.splitlines()
    lines = [
        row for each in paragraphs for row in textwrap.wrap(harmless(each.expandtabs()), width)
    ]
    if len(lines) > rows > 0:
        lines[rows - 1 :] = [f"{lines[rows - 1][: width - 1]}…"]
    return [heading("Comment", width), *map(Text, lines)] if lines and rows > 0 else []
