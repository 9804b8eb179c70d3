"""A review as one HTML page, which needs no other file. `page.html` draws the data."""

import json
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path
from string import Template

from ..._game.game import Game
from ..._game.moves import Numbering, is_3x3
from ..._game.review import Review, label_of, score_of
from ..._io import FileKind
from ..._native import Board
from ..game.verdicts import SIGNS, goal, remarks, summary

_GENERATOR = b'<meta name="generator" content="tictactoe review">'


def _is_page(path: Path) -> bool:
    with path.open("rb") as file:
        return _GENERATOR in file.read(200)


PAGE = FileKind("a review's page", _is_page)


def page(game: Game, review: Review, numbering: Numbering, comments: Sequence[str]) -> bytes:
    """`comments` has the record's own, for the start and for each move."""
    moves = [
        step.to_dict()
        | {
            "turn": board.turn,
            "name": numbering.name(step.move, board),
            "sign": SIGNS.get(step.label, ""),
            "words": label_of(step, ply == review.turning_point),
            "shownScore": score_of(step),
            "remarks": remarks(board, step, numbering),
        }
        for ply, (board, step) in enumerate(zip(game.boards, review, strict=False))
    ]
    data = {
        "title": f"{game.x or 'X'} – {game.o or 'O'}",
        "players": {"X": game.x or "unnamed", "O": game.o or "unnamed"},
        "summary": [goal(game.start), *summary(game, review, numbering)],
        "moves": moves,
        "comments": list(comments),
        "turningPoint": review.turning_point,
        "winningLine": game.board.winning_line,
        # On 3x3 the cells have numbers, which numbered marks would be taken for.
        "numbersMoves": not is_3x3(game.start),
    }
    template = Template(files(__package__).joinpath("page.html").read_text("utf-8"))
    # Without a "<", no name can end the script that holds it.
    as_script = json.dumps(data).replace("<", "\\u003c")
    return template.substitute(board=_picture(game.start, numbering), data=as_script).encode()


def _picture(board: Board, numbering: Numbering) -> str:
    named = board.legal_moves if is_3x3(board) else ()
    return board.to_svg(labels={cell: numbering.number(cell) for cell in named})
