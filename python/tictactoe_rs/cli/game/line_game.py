"""One line game, from the first move to the result."""

import sys
from threading import Event, Thread

from ..._game.advice import turning_point
from ..._game.moves import is_3x3
from ..._game.sides import other
from ..._io import InputError, harmless
from ..._native import _foul
from ..draw import mark, show, show_board, show_sentence
from ..output import can_fill_screen, is_at_terminal
from . import wording
from .prompt import ask, choose
from .session import Session
from .verdicts import goal

# Seconds from one move to the next, when two computers play for someone to watch.
_PACE = 0.6


class LineGame:
    def __init__(self, session: Session) -> None:
        self._session, self._game = session, session.game

    def play(self) -> None:
        game, session = self._game, self._session
        self._show_players()
        if len(session.bots) < 2 and not game.result:
            show((f"Type a cell ({self._examples()}), hint, undo, help or quit.", "dim"))
        if game.moves or game.result or session.actor not in session.bots:
            self._show_board()
        self._show_warnings()
        while not game.result:
            was_opening = session.opening
            if session.actor in session.bots:
                self._bot_turn()
            else:
                self._person_turn()
            if was_opening and not (session.opening or game.result):
                self._show_players()
            self._show_warnings()
        self._show_result()

    def _show_players(self) -> None:
        game = self._game
        x, o = (harmless(name or "human") for name in (game.x, game.o))
        first, second = ("Opener", "Second player") if self._session.opening else map(mark, "XO")
        show(first, f": {x}   ", second, f": {o}   {goal(game.board)}")
        if game.board.rule not in ("freestyle", "misere"):
            show(wording.RULES[game.board.rule])

    def _question(self) -> str:
        session, board = self._session, self._game.board
        if opening := session.opening:
            show(wording.swap2_step(opening, is_yours=bool(session.bots)))
            if opening.choices:
                return f"Your choice ({', '.join(opening.choices)}): "
        if fouls := [f"{session.name(cell)} ({_foul(board, cell)})" for cell in board.forbidden]:
            show((f"Fouls for X: {', '.join(fouls)}.", "yellow"))
        return f"{board.turn} to move: "

    def _examples(self) -> str:
        return wording.examples(self._game.start, self._session.numbering)

    def _show_warnings(self) -> None:
        while self._session.warnings:
            show((self._session.warnings.pop(0), "yellow"))

    def _show_result(self) -> None:
        game, session = self._game, self._session
        winner = game.board.winner
        if winner and other(winner) not in session.bots:
            show(turning_point(game, other(winner), session.numbering, session.time_limit))
        # A resignation or a forfeit has just been announced.
        how = "" if game.reason in ("resignation", "forfeit") else wording.ending(game)
        if game.result in ("X", "O"):
            show(mark(game.result), (" wins", "bold"), how)
        else:
            show(("Draw", "bold"), how)

    def _bot_turn(self) -> None:
        session, before = self._session, self._game.board
        is_watched = len(session.bots) == 2 and sys.stdout.isatty()
        show_sentence(session.play_for_bot(session.bot_task(_PACE * is_watched)(Event())))
        if self._game.board != before:
            self._show_board()

    def _person_turn(self) -> None:
        """At a terminal, the bot thinks until there is an answer."""
        stop, work = Event(), self._session.ponder_task()
        thinking = Thread(target=work if is_at_terminal() else None, args=[stop], name="ponder")

        def run(answer: str) -> None:
            stop.set()
            self._run_command(answer)

        thinking.start()
        try:
            ask(self._question(), run, self._help())
        finally:
            stop.set()
            thinking.join()

    def _run_command(self, answer: str) -> None:
        session = self._session
        word, _, rest = answer.partition(" ")
        match word.lower(), rest.strip():
            case "hint", "":
                show(session.hint()(Event()).text)
            case "undo" | "redo" as command, "":
                show(session.undo() if command == "undo" else session.redo())
                self._show_board()
            case "resign", "":
                show(mark(session.actor), " resigns.")
                session.resign()
            case "study", "":
                self._study()
            case "save", name:
                self._save(name.strip("\"'") or session.saver.suggested_file())
            case _:
                self._move(answer.lower())

    def _move(self, answer: str) -> None:
        said, board = self._session.answer(answer), self._game.board
        if said:
            show_sentence(said)
        # On 3x3 the reply comes at once, and one drawing shows both moves.
        elif board.is_over or board.turn not in self._session.bots or not is_3x3(board):
            self._show_board()

    def _study(self) -> None:
        if not can_fill_screen():
            raise InputError("The analysis screen needs a terminal with colour and Unicode.")
        from . import app

        if app.study(self._game, self._session.numbering):
            raise KeyboardInterrupt
        self._show_board()

    def _save(self, name: str) -> None:
        topic = f"Replace {harmless(name)}"
        help = "That file holds another game, which would be kept under a numbered name."
        is_free = not self._session.saver.would_replace(name)
        if is_free or choose(topic, ("yes", "no"), default="no", help=help) == "yes":
            show(self._session.saver.save(name))

    def _show_board(self) -> None:
        moves, numbering = self._game.moves, self._session.numbering
        show_board(self._game.board, numbering, last=moves[-1] if moves else None, moves=moves)

    def _help(self) -> str:
        return (
            f"A move is a cell's number, its column letter and row, or row,column: "
            f"{self._examples()}.\n"
            "  hint   name the best moves, and say why\n"
            "  undo   take back your last move, and the reply to it\n"
            "  redo   play them again\n"
            "  save   write the game to a file: save, or save NAME.json, .sgf or .psq\n"
            "  study  open the game on the analysis screen\n"
            "  resign give the game up\n"
            "  quit   leave the game"
        )
