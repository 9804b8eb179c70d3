"""A bare `tictactoe`: the questions, the rematches and the running score."""

from collections import Counter
from contextlib import suppress

from ..._native import Board
from ..draw import show
from ..moves import Numbering
from ..players import Player, load_players, other, play_out
from .prompt import Quit, choose
from .turns import Game

_WARGAMES = 100
_BOTS = {
    "random": "plays anywhere",
    "easy": "slips more often than not",
    "medium": "slips now and then",
    "rules": "follows rules of thumb, and says which",
    "perfect": "never loses",
    "tricky": "never loses, and sets traps",
}


def run(*, numpad: bool) -> None:
    show(
        ("Tic-tac-toe.", "bold"), " Enter takes the [default]; help and quit work at every prompt."
    )
    with suppress(Quit):
        while True:
            bots, first = _settings()
            _series(bots, first, Numbering(numpad=numpad))


def _settings() -> tuple[dict[str, Player], str]:
    """The computer's sides, and who starts."""
    while (computer := _computer_sides()) == "wargames":
        _wargames()
    bots = {}
    if computer:
        name = choose(
            f"{'Opponent' if computer == 'O' else 'Bot'} ({', '.join(_BOTS)}) [medium]: ",
            {name: name for name in _BOTS},
            "\n".join(f"  {name:<8} {style}" for name, style in _BOTS.items()),
            {"timed": "timed", "hard": "perfect"},
        )
        bots = dict(zip(computer, load_players([name] * len(computer), Board()), strict=True))
    if computer == "O":
        synonyms = {
            "x": "X",
            "me": "X",
            "i": "X",
            "human": "X",
            "yes": "X",
            "o": "O",
            "no": "O",
            "n": "O",
        }
        return bots, choose(
            "Who starts (you, computer) [you]: ",
            {"you": "X", "computer": "O"},
            "You play X, and the computer plays O.",
            synonyms,
        )
    return bots, choose("Who starts (X, O) [X]: ", {"X": "X", "O": "O"}, "Type X or O.")


def _computer_sides() -> str:
    return choose(
        "Players (0, 1, 2) [1]: ",
        {"0": "XO", "1": "O", "2": ""},
        "0 watches the computer play itself, 1 plays against it, and 2 is for two people.",
        {"wargames": "wargames"},
    )


def _series(bots: dict[str, Player], first: str, numbering: Numbering) -> None:
    """Plays until the player asks for new settings."""
    names = {"X": "you", "O": bots["O"].name} if len(bots) == 1 else {"X": "X", "O": "O"}
    wins: Counter[str | None] = Counter()
    while True:
        show()
        wins[Game(Board(turn=first), bots, numbering).play()] += 1
        show(f"\nScore: {names['X']} {wins['X']}, {names['O']} {wins['O']}, draws {wins[None]}")
        choice = choose(
            "Next (rematch, settings, quit) [rematch]: ",
            {"rematch": "rematch", "settings": "settings"},
            "A rematch swaps who starts. New settings start a new score.",
            {"y": "rematch", "yes": "rematch", "new": "settings", "n": "quit", "no": "quit"},
        )
        if choice == "quit":
            raise Quit
        if choice == "settings":
            return
        first = other(first)


def _wargames() -> None:
    x, o = load_players(["perfect", "perfect"], Board())
    wins = Counter(play_out(Board(), x, o)[0] for _ in range(_WARGAMES))
    show(
        f"{_WARGAMES} games of perfect against perfect: "
        f"X won {wins['X']}, O won {wins['O']}, {wins[None]} draws."
    )
