"""One line game, from the first move to the result."""

import sys
from threading import Event

from ..._game.advice import hint, turning_point
from ..._game.moves import is_3x3
from ..._game.sides import other
from ..._io import harmless
from ..draw import mark, show, show_board
from .prompt import ask, choose
from .session import Session

# Seconds from one move to the next, when two computers play for someone to watch.
_PACE = 0.6


class LineGame:
    def __init__(self, session: Session) -> None:
        self._session, self._game, self._bots = session, session.game, session.bots

    def play(self) -> None:
        game = self._game
        x, o = (harmless(name or "human") for name in (game.x, game.o))
        show(mark("X"), f": {x}   ", mark("O"), f": {o}   {game.board.k} in a row wins.")
        if len(self._bots) < 2 and not game.result:
            show((f"Type a cell ({self._session.examples()}), hint, undo, help or quit.", "dim"))
        if game.moves or game.result or game.board.turn not in self._bots:
            self._show_board()
        self._show_warnings()
        while not game.result:
            if game.board.turn in self._bots:
                self._bot_turn()
            else:
                ask(f"{game.board.turn} to move: ", self._run_command, self._help())
            self._show_warnings()
        self._show_result()

    def _show_warnings(self) -> None:
        while self._session.warnings:
            show((self._session.warnings.pop(0), "yellow"))

    def _show_result(self) -> None:
        game, session = self._game, self._session
        winner = game.board.winner
        if winner and other(winner) not in self._bots:
            show(turning_point(game, other(winner), session.numbering, session.time_limit))
        if game.result in ("X", "O"):
            show(mark(game.result), (" wins", "bold"))
        else:
            show(("Draw", "bold"))

    def _bot_turn(self) -> None:
        board, is_watched = self._game.board, len(self._bots) == 2 and sys.stdout.isatty()
        move = self._session.bot_move(board, _PACE * is_watched, Event())
        show(mark(board.turn), self._session.play_for_bot(move))
        if not self._game.reason:
            self._show_board()

    def _run_command(self, answer: str) -> None:
        session, board = self._session, self._game.board
        word, _, rest = answer.partition(" ")
        match word.lower(), rest.strip():
            case "hint", "":
                show(hint(board, session.numbering, session.time_limit).text)
            case "undo" | "redo" as command, "":
                show(session.undo() if command == "undo" else session.redo())
                self._show_board()
            case "resign", "":
                session.resign()
                show(mark(board.turn), " resigns.")
            case "save", name:
                self._save(name.strip("\"'") or session.saver.suggested_file())
            case _:
                self._move(session.read_move(answer.lower()))

    def _move(self, cell: int) -> None:
        self._session.play(cell)
        board = self._game.board
        # On 3x3 the reply comes at once, and one drawing shows both moves.
        if board.is_over or board.turn not in self._bots or not is_3x3(board):
            self._show_board()

    def _save(self, name: str) -> None:
        topic = f"Replace {harmless(name)}"
        help = "That file holds another game, which would be kept under a numbered name."
        is_free = not self._session.saver.would_replace(name)
        if is_free or choose(topic, ("yes", "no"), default="no", help=help) == "yes":
            show(self._session.saver.save(name))

    def _show_board(self) -> None:
        moves = self._game.moves
        show_board(self._game.board, self._session.numbering, last=moves[-1] if moves else None)

    def _help(self) -> str:
        return (
            f"A move is a cell's number, its column letter and row, or row,column: "
            f"{self._session.examples()}.\n"
            "  hint   name the best moves, and say why\n"
            "  undo   take back your last move, and the reply to it\n"
            "  redo   play them again\n"
            "  save   write the game to a file: save, or save NAME.json, .sgf or .psq\n"
            "  resign give the game up\n"
            "  quit   leave the game"
        )
