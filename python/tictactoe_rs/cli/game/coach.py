"""Hints, and finding the move that lost a game."""

import time
from collections import defaultdict
from string import ascii_lowercase

from ..._native import Board, SearchTimeout, _lines, _winning_cells, best_moves, search, solve
from ...bots import _blocks
from ..moves import Numbering, is_classic
from ..players import other

History = list[tuple[Board, int]]

_QUIET_REASONS = {
    1: "forces a win",
    0: "keeps the draw",
    -1: "holds out longest in a lost game",
    None: "looks strongest",
}


def _advice(board: Board, time_limit: float) -> tuple[tuple[int, ...], int | None]:
    """The best moves and the value; or, short of time, one good move and the value if proven."""
    try:
        return best_moves(board, time_limit=time_limit / 4), solve(board, time_limit=time_limit / 4)
    except SearchTimeout:
        result = search(board, time_limit=time_limit / 2)
        return (result.move,), result.value


def hint(board: Board, numbering: Numbering, time_limit: float) -> str:
    moves, value = _advice(board, time_limit)
    threats = _blocks(board)
    by_reason = defaultdict(list)
    for move in [move for move in moves if value == -1 and move in threats] or moves:
        by_reason[_reason(board, move, value)].append(move)
    advice = "; ".join(
        f"{numbering.names(cells, board)} {reason}" for reason, cells in by_reason.items()
    )
    return f"Hint{' (an estimate)' if value is None else ''}: {advice}."


def _reason(board: Board, move: int, value: int | None) -> str:
    after, opponent = board.play(move), other(board.turn)
    if after.winner:
        return "wins"
    reasons = [
        f"blocks {_line_name(line, board)}"
        for line in _lines(board)
        if move in line and all(board[cell] == opponent for cell in line if cell != move)
    ][:1]
    if value != -1 and len(_winning_cells(after, board.turn)) > 1:
        reasons.append("makes two threats")
    if reasons and value == -1:
        return f"{reasons[0]}, though the game is lost against perfect play"
    return " and ".join(reasons) or _QUIET_REASONS[value]


def _line_name(line: tuple[int, ...], board: Board) -> str:
    row, column = divmod(line[0], board.width)
    if line[1] - line[0] == 1:
        return (
            f"the {['top', 'middle', 'bottom'][row]} row" if is_classic(board) else f"row {row + 1}"
        )
    if line[1] - line[0] == board.width:
        return (
            f"the {['left', 'middle', 'right'][column]} column"
            if is_classic(board)
            else f"column {ascii_lowercase[column]}"
        )
    return "the diagonal"


def turning_point(history: History, loser: str, numbering: Numbering, time_limit: float) -> str:
    """Walks back to the last position that the loser could have held."""
    deadline = time.monotonic() + time_limit
    own = [(board, move) for board, move in history if board.turn == loser]
    for number, (board, move) in reversed(list(enumerate(own, 1))):
        holds, value = _advice(board, max(deadline - time.monotonic(), 0))
        suffix = "th" if 4 <= number <= 20 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
        played = f"{loser}'s {number}{suffix} move, at {numbering.name(move, board)}"
        if value is None:
            return f"The game was lost by {played}, or sooner: time ran out to prove more."
        if value >= 0:
            outcome = "won" if value else "held the draw"
            return f"{played}, lost the game: {numbering.names(holds, board)} would have {outcome}."
    return f"No move would have saved {loser}: on this board the first player can force a win."
