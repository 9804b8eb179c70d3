"""Find the one move that wins soonest: in new positions, or where your own games missed it."""

from argparse import ArgumentParser, Namespace

from ..._game.game import Game
from ..._game.moves import Numbering
from ..._game.puzzles import Puzzle, puzzles
from ..._native import SearchTimeout
from .. import options
from ..game.loading import add_loading, loaded
from ..output import UNPROVEN, print_json, tell
from ..timed_progress import timed_progress

EXAMPLE = "tictactoe puzzle --size 15x15 --plies 5"


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "files", metavar="FILE", nargs="*", help="saved games, to find the wins missed in them"
    )
    add_loading(parser)
    options.add_size(parser)
    options.add_k(parser)
    options.add_side(parser, "--first", "the side that starts (default: X)")
    parser.add_argument(
        "--plies",
        type=options.count,
        metavar="N",
        help="both sides' moves to the win; from games, the most (default: 5, or 4 in misere)",
    )
    parser.add_argument("--count", type=options.count, default=5, metavar="N", help="default: 5")
    parser.add_argument("--seed", type=int, metavar="N", help="make the same puzzles again")
    options.add_time_limit(parser, "seconds to look for them, or for each game (default: 60)", 60.0)
    options.add_zero_based(parser)
    parser.add_argument("--json", action="store_true", help="list them with their answers, as JSON")


def run(arguments: Namespace) -> int | None:
    games = {file: loaded(file, arguments) for file in arguments.files}
    start = None if games else options.empty_board(arguments, arguments.first)
    plies = arguments.plies or (4 if start and start.rule == "misere" else 5)
    try:
        with timed_progress("Finding puzzles", arguments.time_limit * max(len(games), 1)):
            found = puzzles(
                start or games.values(),
                plies,
                arguments.count,
                arguments.seed,
                time_limit=arguments.time_limit,
            )
    except SearchTimeout:
        tell("tictactoe: time ran out; raise --time-limit, or lower --plies or --count")
        return UNPROVEN
    numbering = Numbering(options.first_cell(arguments))
    if arguments.json:
        print_json({"puzzles": [_fields(puzzle, numbering) for puzzle in found]})
    elif found:
        from ..game.quiz import quiz

        quiz({puzzle: _origin(puzzle, games) for puzzle in found}, numbering)
    elif games:
        print(f"No missed win of up to {plies} plies has a single best move. Try more --plies.")
    else:
        print(f"No puzzle of {plies} plies turned up on this board. Try fewer --plies.")
    return None


def _fields(puzzle: Puzzle, numbering: Numbering) -> dict[str, object]:
    board, line = puzzle.board, [numbering.number(cell) for cell in puzzle.line]
    return {"board": board.notation, "turn": board.turn, "move": line[0], "line": line}


def _origin(puzzle: Puzzle, games: dict[str, Game]) -> str:
    """Where the win was missed, if it was."""
    places = (
        f"{file}, move {number}"
        for file, game in games.items()
        for number, (board, move) in enumerate(zip(game.boards, game.moves, strict=False), 1)
        if board == puzzle.board and move != puzzle.move
    )
    return next(places, "")
