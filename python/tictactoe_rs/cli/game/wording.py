"""What both games and the analysis screen say of rules, fouls and the swap2 opening."""

from ..._game.game import Game
from ..._game.moves import OFF_BOARD, Numbering, is_3x3
from ..._game.sides import other
from ..._io import InputError, harmless, quoted
from ..._native import Board, _foul
from ..._players.swap2 import Choice, Decision, Swap2

RULES = {
    "freestyle": "A line wins, however long it is.",
    "standard": "A line that is too long wins nothing.",
    "renju": "X may not make 3-3, 4-4 or six in a row.",
    "caro": "A line wins unless it is too long, or shut in.",
    "caro-long": "As caro, but a line that is too long wins.",
    "misere": "Whoever makes a line loses.",
}
_FOULS = {
    "double three": "two open threes at once",
    "double four": "two fours at once",
    "overline": "six or more in a row",
}
_CHOICES: dict[str, Choice] = {"x": "X", "black": "X", "o": "O", "white": "O", "two": "two"}
_ROLES = {"X": "The opener", "O": "The second player"}


def title(board: Board) -> str:
    rule = "" if board.rule == "freestyle" else f", {board.rule}"
    if is_3x3(board):
        return f"Tic-tac-toe{rule}"
    return f"{'Five' if board.k == 5 else board.k} in a row, {board.width}x{board.height}{rule}"


def ending(game: Game) -> str:
    """Follows the result, where the board alone does not explain it."""
    board = game.board
    if game.reason:
        return (
            f": X made a foul ({game.reason})"
            if game.reason in _FOULS
            else f", by {harmless(game.reason)}"
        )
    if board.winner and board.rule == "misere":
        return f": {other(board.winner)} made {board.k} in a row"
    is_stuck = board.is_over and not board.winner and not all(board)
    return ": every free cell is a foul for X" if is_stuck else ""


def foul(board: Board, cell: int, numbering: Numbering) -> str | None:
    """Why the side to move may not play at this cell, if that is a foul."""
    if cell not in board.forbidden:
        return None
    name = _foul(board, cell) or ""
    return f"{numbering.name(cell, board)} is a foul ({name}): X may not make {_FOULS[name]}."


def ensure_playable(board: Board, cell: int, numbering: Numbering) -> None:
    if board[cell]:
        raise InputError(f"Cell {numbering.name(cell, board)} is taken. Choose a free one.")
    if why := foul(board, cell, numbering):
        raise InputError(why)


def examples(board: Board, numbering: Numbering) -> str:
    """Three ways to write the cell in row 2, column 2."""
    second = numbering.first_cell + 1
    return f"{numbering.number(board.width + 1)}, b2 or {second},{second}"


def read_cell(text: str, board: Board, numbering: Numbering) -> int:
    cell = numbering.read(text, board)
    if cell is None:
        what = f"{quoted(text)} is not a move. " if text else ""
        raise InputError(f"{what}Type a cell ({examples(board, numbering)}), or help.")
    if cell == OFF_BOARD:
        first, corner = numbering.first_cell, board.cell_name(len(board) - 1)
        cells = f"{first} to {len(board) + first - 1}, or a1 to {corner}"
        raise InputError(f"{quoted(text)} is off the board. Cells run from {cells}.")
    return cell


def swap2_step(opening: Swap2, *, is_yours: bool) -> str:
    """What the opening needs now."""
    who, s = ("You", "") if is_yours else (_ROLES[opening.actor], "s")
    turn = opening.game.board.turn
    if count := opening.to_place:
        return f"Swap2: {who} place{s} {count} mark{'s' * (count > 1)}, {turn} next."
    more = f", or place{s} two more marks" * ("two" in opening.choices)
    return f"Swap2: {who} take{s} X or O{more}. {turn} moves next."


def how_to_choose(opening: Swap2) -> str:
    return "Type x, o or two." if "two" in opening.choices else "Type x or o."


def read_choice(text: str, opening: Swap2) -> Choice:
    choice = _CHOICES.get(text.strip().lower())
    if choice is None or choice not in opening.choices:
        raise InputError(f"Choose a side first. {how_to_choose(opening)}")
    return choice


def swap2_done(decision: Decision, opening: Swap2, numbering: Numbering) -> str:
    """What the player whose turn it is does, when it decides so."""
    cells = " ".join(numbering.name(cell, opening.game.start) for cell in decision.cells)
    if decision.choice in ("X", "O"):
        then = f", and plays {cells}" if cells else ""
        return f"{_ROLES[opening.actor]} takes {decision.choice}{then}."
    what = ": ".join(filter(None, ["two more" if decision.choice else "", cells]))
    return f"{_ROLES[opening.actor]} places {what}."
