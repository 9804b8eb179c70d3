"""Opening the screen, and giving the terminal back however the game ends."""

import asyncio
import signal
from contextlib import suppress
from typing import ClassVar

from textual.app import App
from textual.binding import Binding, BindingType

from ..._game.game import Game
from ..._game.moves import Numbering
from . import unfinished
from .screen.board_screen import BoardScreen
from .screen.play import PlayScreen
from .screen.start import StartScreen
from .session import Session
from .study.controller import UNSAVED
from .study.screen import StudyScreen


class _App(App[None]):
    TITLE = "tictactoe"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+q,ctrl+d", "quit", priority=True),
        Binding("ctrl+c", f"leave({signal.SIGINT:d})", priority=True),
    ]
    CSS = """
    Screen { background: ansi_default; color: ansi_default; overflow: hidden; align: center middle }
    #keys { dock: bottom; text-align: center }
    #cramped { display: none; text-align: center }
    Screen.cramped > #cramped { display: block }
    .cramped > #form, .cramped > #keys, .cramped > #title, .cramped > #middle,
    .cramped > #message, .untitled #title, .narrow #panel { display: none }

    #logo, #form { width: 68 }
    #logo { padding-bottom: 1 }

    #title, #message { text-align: center }
    #message { height: 2 }
    #middle { align-horizontal: center }
    .roomy #middle { margin: 1 0 }
    #panel { margin: 1 0 0 3 }
    #analysis { margin-left: 3 }
    """

    def __init__(self) -> None:
        super().__init__(ansi_color=True)

    def on_mount(self) -> None:
        if not self.is_headless:
            self._leave_on_signals()

    def _leave_on_signals(self) -> None:
        # Windows has no SIGHUP, and its event loop takes no handlers.
        with suppress(AttributeError, NotImplementedError, RuntimeError):
            for number in (signal.SIGHUP, signal.SIGINT, signal.SIGTERM):
                asyncio.get_running_loop().add_signal_handler(number, self.action_leave, number)

    def action_leave(self, signal_number: int) -> None:
        """Exits with the status that a shell reports for that signal."""
        self.exit(return_code=128 + signal_number)

    async def action_quit(self) -> None:
        """With unsaved changes in any study, the first time only warns."""
        studies = [each.controller for each in self.screen_stack if isinstance(each, StudyScreen)]
        unsaved = [study for study in studies if not study.may_leave()]
        if unsaved and isinstance(self.screen, BoardScreen):
            self.screen.controller.warn(UNSAVED)
        else:
            self.exit()

    def action_close_study(self) -> None:
        self.pop_screen()


class StudyApp(_App):
    def __init__(self, game: Game, numbering: Numbering) -> None:
        super().__init__()
        self._first_screen = StudyScreen(game, numbering)

    def get_default_screen(self) -> StudyScreen:
        return self._first_screen

    def action_close_study(self) -> None:
        if len(self.screen_stack) > 1:
            self.pop_screen()
        else:
            self.exit()


class GameApp(_App):
    """With a `session` it goes straight to that game, and the start screen waits behind."""

    def __init__(self, numbering: Numbering, session: Session | None = None) -> None:
        super().__init__()
        self._start_screen, self._first_session = StartScreen(numbering), session

    def get_default_screen(self) -> StartScreen:
        return self._start_screen

    def on_mount(self) -> None:
        if self._first_session:
            self.push_screen(PlayScreen(self._first_session))

    def action_study(self) -> None:
        if isinstance(self.screen, PlayScreen):
            controller = self.screen.controller
            controller.background.cancel("ponder")
            game = controller.session.game
            self.push_screen(StudyScreen(game, controller.numbering, controller.ply))

    def action_menu(self) -> None:
        if isinstance(self.screen, PlayScreen):
            self._start_screen.left_session = self.screen.controller.session
            self.pop_screen()


def study(game: Game, numbering: Numbering) -> int:
    app = StudyApp(game, numbering)
    app.run()
    return app.return_code or 0


def run(numbering: Numbering, session: Session | None = None) -> int:
    app, before = GameApp(numbering, session), unfinished.recall()
    app.run()
    if unfinished.recall() not in (None, before):
        print("Your unfinished game is kept. Run tictactoe to continue it.")
    return app.return_code or 0
