"""The line game's questions, rematches and running score."""

from collections import Counter
from contextlib import suppress

from ..._evaluate.match import match
from ..._game.moves import Numbering
from ...bots import Perfect
from ..draw import show
from ..output import is_at_terminal
from . import unfinished
from .line_game import LineGame
from .prompt import Quit, choose
from .session import Session
from .setup import SIZES, Setup

_WARGAMES = 100


def run(numbering: Numbering) -> None:
    show("Enter takes the [default]; help and quit work at every prompt.")
    with suppress(Quit):
        while True:
            session = _ask_for_session(Setup(numbering))
            numbering = numbering._replace(club=session.numbering.club)
            _series(session)


def _ask_for_session(setup: Setup) -> Session:
    kept = unfinished.recall() if is_at_terminal() else None
    if kept:
        show("Type continue to go on with your unfinished game.")
    people = ""
    while people not in ("0", "1", "2", "continue"):
        if people == "wargames":
            _wargames()
        elif people == "options":
            _ask_for_options(setup)
        show((f"{setup.summary()}.", "bold"), " Type options for another board, rule or look.")
        words = {"wargames": "wargames", "options": "options", "continue": "continue" * bool(kept)}
        people = _ask(setup, "Players", "Players", **words)
    if kept and people == "continue":
        return Session.resumed(kept, setup.numbering)
    setup.choose("Players", people)
    questions = {
        "Opponent": ("Opponent" if people == "1" else "Bot", {"timed": "timed", "perfect": "hard"}),
        "Level": ("Level", {}),
        "Who starts": ("Who starts", {"you": "x me i human yes", "computer": "o no n"}),
        "First": ("Who starts", {}),
    }
    for label, (topic, synonyms) in questions.items():
        if label in setup.rows():
            setup.choose(label, _ask(setup, label, topic, **synonyms))
    return setup.session()


def _ask_for_options(setup: Setup) -> None:
    for label in ("Game", *SIZES, "Rule", "Opening", "Look"):
        if label in setup.rows():
            setup.choose(label, _ask(setup, label, label))


def _ask(setup: Setup, label: str, topic: str, **synonyms: str) -> str:
    _, values, remarks = setup.rows()[label]
    help = "\n".join(f"  {value:<13} {remarks[value]}" for value in values if remarks)
    help = help or f"Type one of {', '.join(values)}."
    return choose(topic, values, default=setup.chosen[label], help=help, **synonyms)


def _series(session: Session) -> None:
    """Plays until the player asks for new settings."""
    while True:
        show()
        LineGame(session).play()
        bots, score = session.bots, session.score
        x, o = (s if len(bots) != 1 else bots[s].name if s in bots else "you" for s in "XO")
        show(f"\nScore: {x} {score['X']}, {o} {score['O']}, draws {score['draw']}")
        help = "A rematch swaps who starts. New settings start a new score."
        words = {"rematch": "y yes", "settings": "new", "quit": "n no"}
        choice = choose("Next", list(words), default="rematch", help=help, **words)
        if choice == "quit":
            raise Quit
        if choice == "settings":
            return
        session.rematch()


def _wargames() -> None:
    results = Counter(game.result for game in match(Perfect(), Perfect(), _WARGAMES).games)
    x, o, draws = results["X"], results["O"], results["draw"]
    show(f"{_WARGAMES} games of perfect against perfect: X won {x}, O won {o}, {draws} draws.")
