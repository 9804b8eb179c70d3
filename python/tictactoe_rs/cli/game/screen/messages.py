"""What the screen says about a game."""

from collections.abc import Mapping, Sequence
from functools import partial

from rich.text import Text

from ...._game.advice import MoveValue
from ...._game.explain import faults_of, phrase_of
from ...._game.game import Game
from ...._game.moves import Numbering, is_3x3
from ...._game.review import MoveReview, fault
from ...._io import harmless
from ...._native import Board
from .. import wording
from ..players import HUMAN, specs_for
from ..session import Session
from ..verdicts import better_was
from .canvas import CellLabel
from .palette import BAD, CHOSEN, FAINT, GOOD, SIDES, STRONG, WARNING, mark

_OUTCOMES = {1: ("win", "W", GOOD), 0: ("draw", "=", WARNING), -1: ("loss", "L", BAD)}
BEST_CELL = CellLabel(("★ try here", "★ here", "★"), GOOD)
BETTER_CELL = CellLabel((" ★ better ", "better", " ★ ", "★"), GOOD + CHOSEN)
FOUL_CELL = CellLabel(("foul", "!"), BAD)
HELP = (
    "Move with the arrows and Enter, with a click, or by typing a cell and Enter. "
    "You can type the words below too, and ^ means Ctrl."
)


def summary(game: Game) -> str:
    opponent = "".join(f" against {bot}" for bot in specs_for(game).values())
    return f"{wording.title(game.start)}{opponent}, move {len(game.moves) + 1}"


def player(session: Session, side: str) -> str:
    name = session.game.x if side == "X" else session.game.o
    if name in (HUMAN, None):
        if len(session.bots) == 1 and side not in session.bots:
            return "you"
        return {"X": "opener", "O": "second player"}[side] if session.opening else f"player {side}"
    return harmless(name or "")


def status(session: Session) -> Text:
    game, turn = session.game, session.actor
    how = wording.ending(game)
    if game.result == "draw":
        return Text(f"A draw{how}.", STRONG)
    if game.result:
        who = "You win" if player(session, game.result) == "you" else f"{game.result} wins"
        return Text(f"{who}{how}{'!' if who == 'You win' else '.'}", SIDES[game.result])
    if session.opening:
        is_yours = len(session.bots) == 1 and turn not in session.bots
        return Text(wording.swap2_step(session.opening, is_yours=is_yours), STRONG)
    if turn in session.bots:
        return Text.assemble(mark(turn), " is thinking…")
    return Text("Your move." if session.bots else f"{turn} to move.", SIDES[turn])


def how_to_move(board: Board) -> Text:
    typing = "press 1 to 9" if is_3x3(board) else "type a cell such as b2"
    fouls = " A foul is marked !" * bool(board.forbidden)
    return Text(f"Use the arrows and Enter, click, or {typing}.{fouls}", FAINT)


def value_label(worth: MoveValue) -> CellLabel:
    if worth.value is None:
        percent = max(-99, min(99, round(worth.score * 100)))
        style = GOOD if percent > 15 else BAD if percent < -15 else WARNING
        return CellLabel((f"{percent:+}", f"{int(percent / 10):+}"), style)
    word, letter, style = _OUTCOMES[worth.value]
    if worth.plies is None:
        return CellLabel((word, letter), style)
    plies = worth.plies
    return CellLabel((f"{word} in {plies}", f"{word} {plies}", f"{letter}{plies}", letter), style)


def legend(move_values: Mapping[int, MoveValue], board: Board, *, is_brief: bool) -> Text:
    letters = " W wins, = draws, L loses." if is_brief else ""
    if any(worth.value is None for worth in move_values.values()):
        text = f"Estimates for {board.turn}: + is good, - is bad. W, = and L are proven."
    elif len(move_values) < len(board.legal_moves):
        text = f"Proven values of {board.turn}'s most promising moves.{letters}"
    else:
        text = f"Exact values for {board.turn}.{letters} Numbers count both sides' moves."
    return Text(text, FAINT)


def review_summary(reviews: Sequence[MoveReview] | None) -> Text:
    if reviews is None:
        return Text("Reviewing the game…", FAINT)
    mistakes = sum(each.verdict == "mistake" for each in reviews)
    found = f"{mistakes or 'no'} mistake{'s' * (mistakes != 1)}"
    basis = "" if all(each.proven for each in reviews) else ", partly by estimate"
    return Text(f"The review found {found}{basis}. Press {'↑' if mistakes else '←'} to look back.")


def about_move(
    board: Board, move: int, ply: int, review: MoveReview | None, numbering: Numbering
) -> Text:
    """The `ply`th move, counted from 1, which was played from `board`."""
    name = partial(numbering.name, board=board)
    text = Text.assemble(f"Move {ply}: ", mark(board.turn), f" at {name(move)}")
    if review and review.label in ("slow", "mistake"):
        style = BAD if review.verdict == "mistake" else WARNING
        return text.append(" was ").append(f"{fault(review)}.", style)
    phrase = phrase_of(board, move, numbering)
    return text.append(f" {phrase}{faults_of(board, move, name)}." if phrase else ".")


def about_review(session: Session, ply: int, review: MoveReview) -> Text:
    if review.better is None:
        return Text("A best move." if review.proven else "No fault found (an estimate).", FAINT)
    return Text(better_was(session.game.boards[ply - 1], review.better, session.numbering), GOOD)
