"""The panel beside the board: the players, the score and the moves."""

from collections.abc import Sequence

from rich.text import Text

from ...._game.review import MoveReview
from ...draw import stone_style
from ..session import Session
from ..verdicts import SIGNS
from . import messages
from .palette import BAD, CHOSEN, FAINT, SIDES, STRONG, WARNING, heading, mark, on_click

WIDTH = 24


def drawn(
    session: Session, ply: int, reviews: Sequence[MoveReview] | None, rows: int
) -> list[Text]:
    lines = [heading("Score", WIDTH), *_score(session), Text(), heading("Moves", WIDTH)]
    return [*lines, *_moves(session, ply, reviews, rows - len(lines))]


def _score(session: Session) -> list[Text]:
    game, lines = session.game, []
    for side in ("X", "O"):
        name = Text(messages.player(session, side))
        name.truncate(WIDTH - 8, overflow="ellipsis", pad=True)
        pointer = "›" if session.actor == side and not game.result else " "
        wins = f"{session.score[side]:>4}"
        piece = Text(side, stone_style(side)) if session.numbering.club else mark(side)
        piece = Text("?", FAINT) if session.opening else piece
        lines.append(Text.assemble((pointer, STRONG), " ", piece, " ", name, (wins, STRONG)))
    draws = f"{session.score['draw']:>4}"
    return [*lines, Text.assemble(("    draws".ljust(WIDTH - 4), FAINT), (draws, STRONG))]


def _moves(
    session: Session, shown: int, reviews: Sequence[MoveReview] | None, rows: int
) -> list[Text]:
    """Two moves a row, numbered as the review numbers them. Those that can be redone are faint."""
    game, entries = session.game, []
    sides = "XO" if game.start.turn == "X" else "OX"
    for ply, move in enumerate(game.moves + game.undone, 1):
        style = SIDES[sides[(ply - 1) % 2]] if ply <= len(game.moves) else FAINT
        verdict = reviews[ply - 1].label if reviews and ply <= len(reviews) else "best"
        entry = Text.assemble(
            (f"{ply:>3}.", FAINT),
            (f" {session.name(move)} ", style + CHOSEN if game.result and ply == shown else style),
            (SIGNS.get(verdict, ""), BAD if verdict == "mistake" else WARNING),
        )
        entry.truncate(WIDTH // 2, pad=True)
        entry.stylize(on_click(f"view({ply})"))
        entries.append(entry)
    lines = [Text("").join(entries[first : first + 2]) for first in range(0, len(entries), 2)]
    top = max(0, min(shown // 2 - rows // 2, len(lines) - rows))
    return lines[top : top + rows]
