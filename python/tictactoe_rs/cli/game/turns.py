"""One game, from the first move to the result."""

import sys
import time
from collections.abc import Mapping

from ..._native import Board
from ...bots import RuleBased
from ..draw import mark, show, show_board
from ..moves import OFF_BOARD, Numbering, is_classic, lettered
from ..output import InputError, harmless, quoted
from ..players import Forfeit, Player, other
from . import coach
from .prompt import ask

# Seconds from one move to the next, when two computers play for someone to watch.
_PACE = 0.6


class Game:
    """A side that has no entry in `bots` is played by a person."""

    def __init__(
        self,
        start: Board,
        bots: Mapping[str, Player],
        numbering: Numbering,
        time_limit: float = 1.0,
    ) -> None:
        self._board, self._bots = start, bots
        self._numbering, self._time_limit = numbering, time_limit
        self._history: coach.History = []

    def play(self) -> str | None:
        """Plays to the end, and returns the winner."""
        x, o = (harmless(self._bots[side].name) if side in self._bots else "human" for side in "XO")
        show(mark("X"), f": {x}   ", mark("O"), f": {o}   {self._board.k} in a row wins.")
        if len(self._bots) < 2:
            show((f"Type a cell ({self._examples()}), hint, undo, help or quit.", "dim"))
        if self._board.turn not in self._bots:
            self._show_board()
        try:
            while not self._board.is_over:
                self._take_turn()
        except Forfeit as forfeit:
            show(harmless(f"{self._board.turn} forfeits: {forfeit}"))
            return self._announce(other(self._board.turn))
        winner = self._board.winner
        if winner and other(winner) not in self._bots:
            show(
                coach.turning_point(self._history, other(winner), self._numbering, self._time_limit)
            )
        return self._announce(winner)

    @staticmethod
    def _announce(winner: str | None) -> str | None:
        show(*([mark(winner), (" wins", "bold")] if winner else [("Draw", "bold")]))
        return winner

    def _take_turn(self) -> None:
        board = self._board
        if board.turn in self._bots:
            move = self._bot_move(self._bots[board.turn])
        elif (typed := ask(f"{board.turn} to move: ", self._read, self._help())) is not None:
            move = typed
        else:
            return
        self._history.append((board, move))
        self._board = board.play(move)
        # On 3x3 the reply comes at once, and one drawing shows both moves.
        if (
            self._board.is_over
            or board.turn in self._bots
            or self._board.turn not in self._bots
            or not is_classic(board)
        ):
            self._show_board()

    def _bot_move(self, player: Player) -> int:
        board, started = self._board, time.monotonic()
        move = player.move(board)
        if len(self._bots) == 2 and sys.stdout.isatty():
            time.sleep(max(0, started + _PACE - time.monotonic()))
        rule = f" (rule: {player.bot.rule(board)[0]})" if isinstance(player.bot, RuleBased) else ""
        show(mark(board.turn), f" plays {self._numbering.name(move, board)}{rule}.")
        return move

    def _read(self, answer: str) -> int | None:
        """The cell to play, or None after a hint or an undo."""
        board = self._board
        if answer == "hint":
            show(coach.hint(board, self._numbering, self._time_limit))
            return None
        if answer == "undo":
            self._undo()
            return None
        cell = self._numbering.read(answer, board)
        if cell is None:
            what = f"{quoted(answer)} is not a move. " if answer else ""
            raise InputError(f"{what}Type a cell ({self._examples()}), or help.")
        if cell == OFF_BOARD:
            first, corner = self._numbering.first_cell, lettered(len(board) - 1, board)
            cells = f"{first} to {len(board) + first - 1}, or a1 to {corner}"
            raise InputError(f"{quoted(answer)} is off the board. Cells run from {cells}.")
        if board[cell]:
            raise InputError(
                f"Cell {self._numbering.name(cell, board)} is taken. Choose a free one."
            )
        return cell

    def _undo(self) -> None:
        by_people = [
            index for index, (board, _) in enumerate(self._history) if board.turn not in self._bots
        ]
        if not by_people:
            raise InputError("There is no move to undo.")
        self._board, move = self._history[by_people[-1]]
        del self._history[by_people[-1] :]
        show(f"Took back {self._numbering.name(move, self._board)}.")
        self._show_board()

    def _show_board(self) -> None:
        show_board(
            self._board, self._numbering, last=self._history[-1][1] if self._history else None
        )

    def _examples(self) -> str:
        """Three ways to write the cell in row 2, column 2."""
        second = self._numbering.first_cell + 1
        return f"{self._numbering.number(self._board.width + 1)}, b2 or {second},{second}"

    def _help(self) -> str:
        return (
            f"A move is a cell's number, its column letter and row, or row,column: "
            f"{self._examples()}.\n"
            "  hint   name the best moves, and say why\n"
            "  undo   take back your last move, and the reply to it\n"
            "  quit   leave the game"
        )
