"""A review's verdicts in words, for the screens, the command and the files that it writes."""

from collections.abc import Iterable

from ..._game.explain import phrase_of
from ..._game.game import Game
from ..._game.moves import Numbering
from ..._game.records.record import FOULS
from ..._game.review import MoveReview, Review
from ..._native import Board, _foul

SIGNS = {"best": "", "slow": "?!", "mistake": "?"}


def with_phrase(board: Board, move: int, numbering: Numbering) -> str:
    phrase = phrase_of(board, move, numbering)
    return f"{numbering.name(move, board)}{f', which {phrase}' if phrase else ''}"


def better_was(board: Board, move: int, numbering: Numbering) -> str:
    return f"Better was {with_phrase(board, move, numbering)}."


def line_of(board: Board, line: Iterable[int], numbering: Numbering) -> str:
    return " ".join(numbering.name(cell, board) for cell in line)


def remarks(board: Board, review: MoveReview, numbering: Numbering) -> list[str]:
    """The better move and the refutation, where the move from `board` has them."""
    better = [] if review.better is None else [better_was(board, review.better, numbering)]
    line = line_of(board, review.refutation, numbering)
    return [*better, f"Refutation: {line}."] if line else better


def goal(board: Board) -> str:
    if board.rule == "misere":
        return f"{board.k} in a row loses."
    return f"{board.k} in a row wins{'' if board.rule == 'freestyle' else f' ({board.rule})'}."


def summary(game: Game, review: Review, numbering: Numbering) -> list[str]:
    """The result, each side's mistakes, and the turning point."""
    boards = game.boards
    blamed = [boards[ply].turn for ply, step in enumerate(review) if step.verdict == "mistake"]
    result = {None: "Unfinished", "draw": "Draw"}.get(game.result, f"{game.result} wins")
    how = f" by {game.reason}" if game.reason else ""
    lines = [f"{result}{how}. Mistakes: X {blamed.count('X')}, O {blamed.count('O')}."]
    if (ply := review.turning_point) is not None:
        name = numbering.name(game.moves[ply], game.start)
        lines.append(f"Turning point: move {ply + 1}, {boards[ply].turn} at {name}.")
    elif game.reason in FOULS:
        # A game does not keep its foul, but mostly one cell alone makes such a foul.
        cells = [cell for cell in game.board.forbidden if _foul(game.board, cell) == game.reason]
        where = f" at {numbering.name(cells[0], game.board)}" if len(cells) == 1 else ""
        lines.append(f"The foul lost it: move {len(review) + 1}, X{where}.")
    elif game.board.winner:
        lines.append("No turning point: no move of the loser's was found to decide the game.")
    return lines
