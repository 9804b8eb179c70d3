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
from .players import CLASSIC_BOTS
from .prompt import Quit, choose
from .session import Session
from .setup import Setup

_WARGAMES = 100


def run(numbering: Numbering) -> None:
    show(
        ("Tic-tac-toe.", "bold"), " Enter takes the [default]; help and quit work at every prompt."
    )
    with suppress(Quit):
        while True:
            _series(_ask_for_session(numbering))


def _ask_for_session(numbering: Numbering) -> Session:
    kept = unfinished.recall() if is_at_terminal() else None
    if kept:
        show("Type continue to go on with your unfinished game.")
    setup = Setup()

    def answer(label: str, topic: str, help: str, **synonyms: str) -> str:
        values, default = setup.rows()[label].values, setup.chosen[label]
        return choose(topic, values, default=default, help=help, **synonyms)

    help = "0 watches the computer play itself, 1 plays against it, and 2 is for two people."
    words = {"wargames": "wargames", "continue": "continue" if kept else ""}
    while (people := answer("Players", "Players", help, **words)) == "wargames":
        _wargames()
    if kept and people == "continue":
        return Session.resumed(kept, numbering)
    setup.choose("Players", people)
    if people != "2":
        help = "\n".join(f"  {name:<8} {style}" for name, style in CLASSIC_BOTS.items())
        topic = "Opponent" if people == "1" else "Bot"
        setup.choose("Opponent", answer("Opponent", topic, help, timed="timed", perfect="hard"))
    if people == "1":
        help = "You play X, and the computer plays O."
        words = {"you": "x me i human yes", "computer": "o no n"}
        setup.choose("Who starts", answer("Who starts", "Who starts", help, **words))
    else:
        setup.choose("First", answer("First", "Who starts", "Type X or O."))
    return setup.session(numbering)


def _series(session: Session) -> None:
    """Plays until the player asks for new settings."""
    bots = session.bots
    x, o = (side if len(bots) != 1 else bots[side].name if side in bots else "you" for side in "XO")
    while True:
        show()
        LineGame(session).play()
        score = session.score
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
