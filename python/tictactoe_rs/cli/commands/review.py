"""Go through a game: score each move, refute each mistake, and name the turning point."""

import os
import sys
from argparse import ArgumentParser, Namespace

from ..._game.game import Game
from ..._game.moves import Numbering
from ..._game.records import move_string
from ..._game.records.record import RecordError, Wanted, replayed
from ..._game.review import MoveReview, Review, label_of, score_of
from ..._game.tree import Tree
from ..._io import InputError, check_writable, harmless, save_file
from ..._native import _move_form
from .. import options
from ..game.loading import add_loading, loaded
from ..game.verdicts import goal, remarks, summary
from ..output import print_json
from ..review.annotation import annotate, own_comments, replaceable
from ..review.page import PAGE, page
from ..timed_progress import timed_progress

EXAMPLE = "tictactoe review game.sgf --html game.html"
_STYLES = {"mistake": "bold magenta", "slow": "yellow"}


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file",
        metavar="FILE",
        nargs="?",
        help="a saved game, or moves such as h8 i9; - is standard input",
    )
    parser.add_argument("--moves", metavar="MOVES", help='the game itself, such as "h8 i9"')
    add_loading(parser)
    options.add_size(parser)
    options.add_k(parser)
    options.add_side(parser, "--first", "the side that starts a move string (default: X)")
    options.add_time_limit(parser, "seconds for the whole game (default: 5)", 5.0)
    parser.add_argument(
        "--opening", type=int, metavar="N", help="the first N moves were preset: never blame them"
    )
    parser.add_argument("--sgf", metavar="OUT", help="write the game with comments and variations")
    parser.add_argument("--html", metavar="OUT", help="write a page with the board and a graph")
    options.add_zero_based(parser)
    options.add_json(parser)


def run(arguments: Namespace) -> None:
    game, numbering = _given_game(arguments), Numbering(options.first_cell(arguments))
    if arguments.opening is not None:
        if not 0 <= arguments.opening <= len(game.moves):
            raise InputError(f"--opening must be from 0 to the game's {len(game.moves)} moves")
        game.opening = arguments.opening
    tree = _checked_tree(game, arguments)
    with timed_progress("Reviewing", arguments.time_limit):
        review = game.review(arguments.time_limit)
    # First, so that a pager which closes early loses no file.
    if arguments.html is not None:
        save_file(arguments.html, [page(game, review, numbering, own_comments(tree))])
    if arguments.sgf is not None:
        annotate(tree, review, numbering)
        save_file(arguments.sgf, [tree.to_sgf()])
    if arguments.json:
        print_json(_fields(game, review, numbering))
    else:
        _show(game, review, numbering)


def _given_game(arguments: Namespace) -> Game:
    if arguments.moves is None:
        if arguments.file is None and sys.stdin.isatty():
            raise InputError('give a FILE, or --size and --moves, such as --moves "h8 i9"')
        return loaded("-" if arguments.file is None else arguments.file, arguments)
    if arguments.file is not None:
        raise InputError("give a FILE or --moves, not both; put quotes round the moves")
    start = options.empty_board(arguments, arguments.first)
    words, result = move_string.words_and_score(arguments.moves)
    text = arguments.moves
    if not all(_move_form(word) == "name" for word in words):
        given = Namespace(**vars(arguments) | {"moves": text.rstrip().removesuffix(result)})
        cells = options.given_moves(start, given, may_end_in_foul=True)
        text = " ".join([*map(start.cell_name, cells), result])
    # As in a file, they may end in a foul or a result.
    try:
        stated = move_string.read(text, Wanted(start, rule=arguments.rule))
        return Game._from_record(replayed(stated, arguments.until))
    except RecordError as error:
        raise InputError(f"--moves: {error}") from None


def _checked_tree(game: Game, arguments: Namespace) -> Tree:
    """Refuses now what could not be written after the work."""
    tree, sgf, html = Tree(game), arguments.sgf, arguments.html
    if sgf and html and os.path.realpath(sgf) == os.path.realpath(html):
        raise InputError("--sgf and --html name the same file")
    if sgf is not None:
        if arguments.until and tree.came_from(sgf):
            raise InputError("--until would cut the game short in its own file; choose a new name")
        tree.to_sgf()
        check_writable(sgf, replaceable(tree))
    if html is not None:
        check_writable(html, PAGE)
    return tree


def _fields(game: Game, review: Review, numbering: Numbering) -> dict[str, object]:
    def cells(step: MoveReview) -> dict[str, object]:
        return {
            "move": numbering.number(step.move),
            "better": None if step.better is None else numbering.number(step.better),
            "refutation": [numbering.number(cell) for cell in step.refutation],
        }

    return {
        "start": game.start.notation,
        "board": game.board.notation,
        "x": game.x,
        "o": game.o,
        "result": game.result,
        "reason": game.reason,
        "turning_point": review.turning_point,
        "moves": [
            {"turn": board.turn, **step.to_dict(), **cells(step)}
            for board, step in zip(game.boards, review, strict=False)
        ],
    }


def _show(game: Game, review: Review, numbering: Numbering) -> None:
    from ..draw import mark, show, show_board

    x, o = (harmless(name or "unnamed") for name in (game.x, game.o))
    show(mark("X"), f": {x}   ", mark("O"), f": {o}   {goal(game.start)}")
    show_board(game.board, numbering, last=game.moves[-1] if game.moves else None)
    for ply, (board, step) in enumerate(zip(game.boards, review, strict=False)):
        move = f" {numbering.name(step.move, board):<4}{score_of(step):>5}  "
        label = label_of(step, ply == review.turning_point)
        show(f"{ply + 1:>3}. ", mark(board.turn), move, (label, _STYLES.get(step.label, "dim")))
        for remark in remarks(board, step, numbering):
            show(" " * len(f"{ply + 1:>3}. X{move}"), remark)
    show("\nEach score is for the mover, from -1 (lost) to +1 (won).")
    if estimates := sum(not step.proven and step.label != "opening" for step in review):
        show(f"Estimates: {estimates} of {len(review)} verdicts. More --time-limit refines them.")
    for line in summary(game, review, numbering):
        show(harmless(line))
