"""What the analysis screen says, under the board and on it."""

from rich.text import Text

from ...._game.advice import MoveValue
from ...._game.game import Game
from ...._game.review import label_of
from ...._game.sides import other
from ...._native import SearchResult
from .. import wording
from ..screen.canvas import CellLabel
from ..screen.messages import BETTER_CELL, FOUL_CELL, about_move, value_label
from ..screen.palette import BAD, CHOSEN, FAINT, SIDES, WARNING, marked
from ..verdicts import remarks
from .controller import Study


def score_label(result: SearchResult) -> CellLabel:
    return value_label(MoveValue(result.value, None, result.score))


def labels(study: Study) -> dict[int, CellLabel]:
    """The forced win's moves in order, or else the engine's moves with their scores."""
    board, step = study.board, study.step
    labels = dict.fromkeys(board.forbidden, FOUL_CELL)
    if study.win:
        sides = (board.turn, other(board.turn))
        return labels | {
            cell: CellLabel((str(number), "+"), SIDES[sides[1 - number % 2]] + CHOSEN)
            for number, cell in enumerate(study.win, 1)
        }
    if step and step.better is not None:
        labels[step.better] = BETTER_CELL
    for rank, result in enumerate(study.engine.lines(board) if study.is_engine_on else ()):
        wordings, style = score_label(result)
        # Beside the marks, a letter is easier to read than a word.
        wordings = wordings if result.value is None else wordings[-1:]
        labels[result.move] = CellLabel(wordings, style if rank else style + CHOSEN)
    return labels


def headline(study: Study) -> Text:
    position, board = study.position, study.board
    if position.node.move is None:
        return marked(f"The start. {_state(study)}")
    before = position.line[position.ply - 1].board
    text = about_move(before, position.node.move, position.ply, study.step, study.numbering)
    if not position.is_in_game:
        text = Text.assemble(("Variation. ", WARNING), text)
    elif position.ply == study.turning_ply:
        text.append(f" The turning point{_so_far(study)}.", BAD)
    if position.node is position.game[-1] or board.is_over:
        # A move that wins says so itself.
        is_said = text.plain.endswith(" wins.")
        text += marked("" if is_said else f" {_state(study)}")
    return text


def _so_far(study: Study) -> str:
    return " so far" * study.background.is_busy("review")


def _state(study: Study) -> str:
    position = study.position
    game = position.tree.game if position.node is position.game[-1] else Game(study.board)
    if not game.result:
        return f"{study.board.turn} to move."
    return f"{'A draw' if game.result == 'draw' else f'{game.result} wins'}{wording.ending(game)}."


def detail(study: Study) -> Text:
    position, step = study.position, study.step
    if study.has_cursor and (foul := wording.foul(study.board, study.cursor, study.numbering)):
        return Text(foul, WARNING)
    if not position.is_in_game:
        return Text("Esc returns to the game, and Del deletes this move.", FAINT)
    if step and (said := remarks(position.line[position.ply - 1].board, step, study.numbering)):
        return Text(" ".join(said))
    if len(position.game) == 1:
        return Text("Click or type a cell to play it, or press ^E to set up a position.", FAINT)
    if study.review is None:
        return Text("Reviewing the game…", FAINT)
    turning = f" ^T goes to the turning point{_so_far(study)}, move {study.turning_ply}."
    turning = turning if study.turning_ply else ""
    return Text(f"{f'{label_of(step).capitalize()}.' if step else ''}{turning}".strip(), FAINT)


def scores_for_x(study: Study) -> list[float | None]:
    """After each move of the game."""
    return [
        step.score if step.score is None or node.board.turn == "X" else -step.score
        for node, step in zip(study.position.game, study.review or (), strict=False)
    ]
