"""Puzzles at a prompt: tries, their refutations, and the solution."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from rich.text import Text

from ..._game.explain import phrase_of
from ..._game.game import Game
from ..._game.moves import OFF_BOARD, Numbering, is_3x3
from ..._game.puzzles import Puzzle
from ..._game.sides import other
from ..._io import InputError, harmless, quoted
from ..._native import Board, _foul
from ..draw import mark, show, show_board
from ..output import is_at_terminal
from .prompt import Quit, ask
from .verdicts import goal, line_of, with_phrase

# Marks with two digits would run into their neighbours.
_MOST_DRAWN = 9
_HELP = (
    "Type the one move that wins soonest: a cell's number, its column letter and row, "
    "or row,column.\n"
    "  board    draw the puzzle again\n"
    "  hint     name the move's column\n"
    "  solution give up, and see the win\n"
    "  quit     leave the puzzles"
)


def quiz(puzzles: Mapping[Puzzle, str], numbering: Numbering) -> None:
    """Sets each puzzle in turn. It maps to where it came from, or to ""."""
    attempts: list[_Attempt] = []
    show(("Type a move, or board, hint, solution, help or quit.", "dim"))
    with suppress(Quit):
        for number, (puzzle, origin) in enumerate(puzzles.items(), 1):
            if attempts and is_at_terminal():
                # The next board would push the solution off the screen.
                ask("Press Enter for the next puzzle. ", str, "Or type quit.")
            title = f"\nPuzzle {number} of {len(puzzles)}"
            show((title, "bold"), f" ({harmless(origin)})" if origin else "")
            attempt = _Attempt(puzzle, numbering)
            attempt.run()
            attempts.append(attempt)
    if attempts:
        solved = [attempt for attempt in attempts if attempt.is_solved]
        at_once = sum(not attempt.had_help for attempt in solved)
        show(f"\nSolved {len(solved)} of {len(attempts)}, {at_once} at the first try.")


class _Attempt:
    def __init__(self, puzzle: Puzzle, numbering: Numbering) -> None:
        self._puzzle, self._board, self._numbering = puzzle, puzzle.board, numbering
        moves = (len(puzzle.line) + 1) // 2
        self._in_time = (
            "at once" if len(puzzle.line) == 1 else f"in {moves} move{'s' * (moves > 1)}"
        )
        self.is_solved = self.had_help = False

    def run(self) -> None:
        self._show_puzzle()
        while not ask(f"{self._board.turn} to move: ", self._is_ended_by, _HELP):
            pass
        self._show_solution()

    def _is_ended_by(self, answer: str) -> bool:
        match answer.lower():
            case "solution" | "skip":
                return True
            case "board" | "":
                self._show_puzzle()
            case "hint":
                self._show_hint()
            case move if (cell := self._legal(move)) != self._puzzle.move:
                self._refute(cell)
            case _:
                self.is_solved = True
        return self.is_solved

    def _legal(self, text: str) -> int:
        board, cell = self._board, self._numbering.read(text, self._board)
        if cell is None:
            raise InputError(f"{quoted(text)} is not a move. Type a cell, or help.")
        if cell == OFF_BOARD:
            raise InputError(f"{quoted(text)} is off the {board.width}x{board.height} board.")
        if cell not in board.legal_moves:
            why = "taken" if board[cell] else f"a foul ({_foul(board, cell)})"
            raise InputError(f"Cell {self._numbering.name(cell, board)} is {why}.")
        return cell

    def _show_puzzle(self) -> None:
        show_board(self._board, self._numbering)
        show(mark(self._board.turn), f" plays and wins {self._in_time}. {goal(self._board)}")

    def _show_hint(self) -> None:
        self.had_help = True
        board, move = self._board, self._puzzle.move
        if is_3x3(board):
            show(f"Look in the {['left', 'middle', 'right'][move % 3]} column.")
        else:
            show(f"Look in column {board.cell_name(move)[0]}.")

    def _refute(self, cell: int) -> None:
        self.had_help = True
        board, numbering, line = self._board, self._numbering, self._puzzle.refutation(cell)
        name = numbering.name(cell, board)
        if not line:
            fault = phrase_of(board, cell) or "ends the game in a draw"
            return show(("No: ", "bold yellow"), f"{name} {fault}. Try again.")
        winner = Game(board, (cell, *line)).result
        if winner != other(board.turn):
            # Any more would be a guess, or would give the puzzle away.
            line = line[:1]
        self._show_line((cell, *line)[:_MOST_DRAWN])
        fault = "wins too slowly" if winner == board.turn else f"does not win {self._in_time}"
        reply = with_phrase(board.play(cell), line[0], numbering)
        show(("No: ", "bold yellow"), f"{name} {fault}.")
        show(mark(other(board.turn)), f" answers {reply}.")
        if len(line) > 1:
            show(f"Then {winner} can win: {line_of(board, line, numbering)}.")
        show(("Try again, or press Enter to see the puzzle.", "dim"))

    def _show_solution(self) -> None:
        game = Game(self._board, self._puzzle.line)
        self._show_line(game.moves)
        for number, (board, move) in enumerate(zip(game.boards, game.moves, strict=False), 1):
            words = with_phrase(board, move, self._numbering)
            show(f"{number:>3}. ", mark(board.turn), f" {words}")
        answer = self._numbering.name(self._puzzle.move, self._board)
        opening = ("Right! ", "bold green") if self.is_solved else ""
        show(opening, f"Only {answer} wins {self._in_time}.")

    def _show_line(self, line: Sequence[int]) -> None:
        """Draws the moves on the puzzle as X1, O2 and so on."""
        game = Game(self._board, line)
        labels = {
            cell: _numbered(board, number, cell in game.board.winning_line)
            for number, (board, cell) in enumerate(zip(game.boards, line, strict=False), 1)
        }
        show_board(game.board, self._numbering, labels=labels)


def _numbered(board: Board, number: int, is_winning: bool) -> Text:
    side, style = mark(board.turn)
    return Text.assemble((f"{side + str(number):>3}", f"{style} reverse" if is_winning else style))
