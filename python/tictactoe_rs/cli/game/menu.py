"""The line game's questions, rematches and running score."""

from collections import Counter
from contextlib import suppress

from ..._evaluate.match import match
from ..._game.game import Game
from ..._game.moves import Numbering
from ..._native import Board
from ...bots import Perfect
from ..draw import show
from . import is_at_terminal, unfinished
from .line_game import LineGame
from .players import CLASSIC_BOTS, load_bots
from .prompt import Quit, choose
from .session import Session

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
    while (computer := _computer_sides(can_continue=kept is not None)) == "wargames":
        _wargames()
    if kept and computer == "continue":
        return Session.resumed(kept, numbering)
    specs = dict.fromkeys(computer, _bot(computer)) if computer else {}
    start = Board(turn=_starter(computer))
    return Session(Game(start), load_bots(specs, start), numbering)


def _computer_sides(*, can_continue: bool) -> str:
    return choose(
        "Players",
        {"0": "XO", "1": "O", "2": ""},
        default="1",
        help="0 watches the computer play itself, 1 plays against it, and 2 is for two people.",
        synonyms={"wargames": "wargames"} | ({"continue": "continue"} if can_continue else {}),
    )


def _bot(computer: str) -> str:
    return choose(
        "Opponent" if computer == "O" else "Bot",
        {name: name for name in CLASSIC_BOTS},
        default="medium",
        help="\n".join(f"  {name:<8} {style}" for name, style in CLASSIC_BOTS.items()),
        synonyms={"timed": "timed", "hard": "perfect"},
    )


def _starter(computer: str) -> str:
    if computer != "O":
        return choose("Who starts", {"X": "X", "O": "O"}, default="X", help="Type X or O.")
    return choose(
        "Who starts",
        {"you": "X", "computer": "O"},
        default="you",
        help="You play X, and the computer plays O.",
        synonyms=dict.fromkeys(["x", "me", "i", "human", "yes"], "X")
        | dict.fromkeys(["o", "no", "n"], "O"),
    )


def _series(session: Session) -> None:
    """Plays until the player asks for new settings."""
    bots = session.bots
    x, o = (side if len(bots) != 1 else bots[side].name if side in bots else "you" for side in "XO")
    while True:
        show()
        LineGame(session).play()
        score = session.score
        show(f"\nScore: {x} {score['X']}, {o} {score['O']}, draws {score['draw']}")
        choice = choose(
            "Next",
            {name: name for name in ("rematch", "settings", "quit")},
            default="rematch",
            help="A rematch swaps who starts. New settings start a new score.",
            synonyms={
                "y": "rematch",
                "yes": "rematch",
                "new": "settings",
                "n": "quit",
                "no": "quit",
            },
        )
        if choice == "quit":
            raise Quit
        if choice == "settings":
            return
        session.rematch()


def _wargames() -> None:
    results = Counter(game.result for game in match(Perfect(), Perfect(), _WARGAMES).games)
    x, o, draws = results["X"], results["O"], results["draw"]
    show(f"{_WARGAMES} games of perfect against perfect: X won {x}, O won {o}, {draws} draws.")
