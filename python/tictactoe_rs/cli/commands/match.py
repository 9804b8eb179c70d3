"""Play two bots against each other. They take turns to be X, who starts."""

import os
import signal
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from threading import current_thread, main_thread

from ..._evaluate.match import default_games, forfeit_warning, running_results
from ..._evaluate.match_result import MatchResult
from ..._evaluate.openings import read_openings
from ..._evaluate.sprt import checked_hypotheses
from ..._game.game import Game
from ..._game.moves import is_3x3
from ..._io import check_folder
from ..._native import Board
from ..._players.player import Player
from ..._players.registry import SPEC_HELP
from .. import options
from ..output import InputError, Update, print_json, progress, quoted, tell
from ..players import add_move_time, loaded, print_lines

EXAMPLE = "tictactoe match timed pbrain:./pbrain-rival --size 15 --openings openings.txt"


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("a", metavar="A", help=SPEC_HELP)
    parser.add_argument("b", metavar="B", help="its opponent, named in the same way")
    parser.add_argument(
        "--games",
        type=options.count,
        metavar="N",
        help="how many (default: two for each opening, or else 100; with --sprt, up to 20,000)",
    )
    parser.add_argument(
        "--sprt",
        type=float,
        nargs="*",
        metavar="ELO",
        help="stop once a sequential test tells which of two Elo differences fits (default: 0 20)",
    )
    parser.add_argument(
        "--jobs", type=options.count, default=1, metavar="N", help="games to play at once"
    )
    options.add_game(parser)
    for bot in "AB":
        help = f"{bot}'s own seconds a move, in place of --time-limit"
        parser.add_argument(f"--time-{bot.lower()}", type=options.seconds, metavar="S", help=help)
    add_move_time(parser, "your own bot or an engine forfeits")
    opening = parser.add_mutually_exclusive_group()
    opening.add_argument(
        "--opening",
        type=_opening,
        metavar="swap2",
        help="one bot places three marks, and the other takes a side or places two more",
    )
    opening.add_argument(
        "--openings",
        metavar="FILE",
        help="one a line, as h8i9, cell numbers or offsets; each is played with both colours",
    )
    numbering = parser.add_mutually_exclusive_group()
    for flag, first_cell, help in [
        ("--zero-based", 0, "the openings' cell numbers count from 0 (the default, with a note)"),
        ("--one-based", 1, "they count from 1"),
    ]:
        numbering.add_argument(
            flag, dest="first_cell", action="store_const", const=first_cell, help=help
        )
    parser.add_argument("--save", type=Path, metavar="FOLDER", help="save each game as it ends")
    parser.add_argument(
        "--save-as", choices=["json", "sgf", "psq"], help="the saved format (default: json)"
    )
    parser.add_argument(
        "--verbose", action="store_true", help="report each game, with the running score"
    )
    options.add_json(parser)


def _opening(text: str) -> str:
    if text.lower() != "swap2":
        raise ArgumentTypeError(f"{quoted(text)} is not swap2; a file goes after --openings")
    return "swap2"


def run(arguments: Namespace) -> None:
    start = options.empty_board(arguments)
    openings, sprt = _openings(arguments, start), _hypotheses(arguments)
    games = arguments.games or default_games(openings, is_sprt=sprt is not None)
    own_times = arguments.time_a, arguments.time_b
    times = [arguments.time_limit if own is None else own for own in own_times]
    _prepare_folder(arguments, start)
    with (
        _ended_by_signals(),
        loaded([arguments.a, arguments.b], start, arguments, time_limit=times) as (a, b),
    ):
        names = _name(a, arguments.time_a, "--time-a"), _name(b, arguments.time_b, "--time-b")
        _warn_if_crowded(arguments.jobs, a, b)
        results = running_results(
            (a.bot, b.bot),
            games,
            start,
            openings=openings,
            opening=arguments.opening,
            names=names,
            seed=a.rng,
            sprt=sprt,
            jobs=arguments.jobs,
        )
        with closing(results):
            _follow(results, games, arguments)


def _follow(results: Iterator[MatchResult], games: int, arguments: Namespace) -> None:
    result = None
    try:
        with progress("Playing", "games", hidden=arguments.verbose) as update:
            for result in results:
                _show_running(result, games, update, arguments.verbose)
                if arguments.save:
                    number = str(len(result.games)).zfill(len(str(games)))
                    form = arguments.save_as or "json"
                    result.games[-1].save(arguments.save / f"game-{number}.{form}")
    finally:
        # A long match that is cut short, for any reason, still says where it stood.
        if result:
            _report(result, arguments)


def _hypotheses(arguments: Namespace) -> tuple[float, float] | None:
    try:
        return None if arguments.sprt is None else checked_hypotheses(arguments.sprt or (0, 20))
    except ValueError as error:
        raise InputError(f"--{error}") from None


def _name(player: Player, own_time: float | None, flag: str) -> str:
    if own_time is None:
        return player.name
    if not player.has_clock:
        raise InputError(f"{flag} is for timed, level6 or an engine; {player.name} has no clock")
    return f"{player.name} ({own_time:g} s)"


def _warn_if_crowded(jobs: int, *players: Player) -> None:
    if jobs > (cores := os.cpu_count() or jobs) and any(player.has_clock for player in players):
        tell(f"--jobs {jobs} is more than the {cores} cores, so each move gets less thought.")


class _Signalled(BaseException):
    """Not SystemExit, which would be blamed on the bot that is moving."""


@contextmanager
def _ended_by_signals() -> Iterator[None]:
    """Lets SIGTERM and SIGHUP unwind the block, as Ctrl-C does, unless they are being ignored."""

    def unwind(number: int, frame: object) -> None:
        raise _Signalled(number)

    with ExitStack() as stack:
        for number in (each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP")):
            if signal.getsignal(number) is signal.SIG_DFL and current_thread() is main_thread():
                stack.callback(signal.signal, number, signal.signal(number, unwind))
        try:
            yield
        except _Signalled as ending:
            raise SystemExit(128 + ending.args[0]) from None


def _openings(arguments: Namespace, start: Board) -> list[tuple[int, ...]] | None:
    if arguments.openings is None:
        return None
    if arguments.openings == "swap2" and not Path("swap2").exists():
        raise InputError("there is no file named swap2; for that opening, give --opening swap2")
    moves, has_numbers = read_openings(arguments.openings, start, arguments.first_cell or 0)
    if has_numbers and arguments.first_cell is None:
        tell(
            f"Cell numbers in {arguments.openings} count from 0, so that 0 is a1. "
            "Give --zero-based to confirm that, or --one-based."
        )
    return moves


def _prepare_folder(arguments: Namespace, start: Board) -> None:
    if arguments.save is None:
        if arguments.save_as:
            raise InputError("--save-as needs --save FOLDER")
    elif arguments.save.is_file():
        raise InputError(f"{arguments.save} is a file; --save takes a folder")
    elif any(arguments.save.glob("game-*")):
        raise InputError(f"{arguments.save} already holds games; choose another folder")
    else:
        # Refuses a format that cannot hold this board.
        Game(start)._encoded(arguments.save / f"game-1.{arguments.save_as or 'json'}")
        check_folder(arguments.save)


def _show_running(result: MatchResult, games: int, update: Update, is_verbose: bool) -> None:
    played, score = len(result.games), "+{} ={} -{}".format(*result.total)
    if (llr := result.llr) is not None:
        score += f"  LLR {llr:+.2f}"
    update(played, games if llr is None else None, f", {score}")
    if is_verbose:
        game = result.games[-1]
        winner = game.x if game.result == "X" else game.o
        outcome = "draw" if game.result == "draw" else f"{winner} wins as {game.result}"
        forfeit = result.forfeits.get(played - 1)
        how = f"by forfeit, as {forfeit}" if forfeit else f"after {len(game.moves)} moves"
        tell(f"{played}/{games}  {score}  {result.score:.1%}  {outcome} {how}")


def _report(result: MatchResult, arguments: Namespace) -> None:
    if result.forfeits:
        tell(forfeit_warning(result))
    games = result.games
    if not is_3x3(games[0].start):
        different = len({(number % 2, game.moves) for number, game in enumerate(games)})
        if different <= len(games) * 3 / 4 and not (result.forfeits or result.replays):
            tell(
                f"Only {different:,} of the {len(games):,} games differ, so the Elo error may be "
                "too small. Give more --openings."
            )
    if arguments.verbose:
        times = zip(result.names, result.seconds_a_move, strict=True)
        tell(f"Seconds a move: {', '.join(f'{name} {mean:.3f}' for name, mean in times)}")
    if arguments.json:
        print_json(result.to_dict())
    else:
        print_lines(result)
