"""Play two bots against each other. They take turns to be X, who starts."""

from argparse import ArgumentParser, Namespace

from .. import options
from ..output import harmless, print_json, prints_diverted, progress, tell
from ..players import load_players, play_out

EXAMPLE = "tictactoe match tricky medium --games 1000 --seed 1"


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("a", metavar="A", help=options.SPEC_HELP)
    parser.add_argument("b", metavar="B", help="its opponent, named in the same way")
    parser.add_argument(
        "--games", type=options.count, default=100, metavar="N", help="how many (default: 100)"
    )
    options.add_game(parser)
    options.add_json(parser)


def run(arguments: Namespace) -> None:
    start, games = options.empty_board(arguments), arguments.games
    tally = {side: {"win": 0, "draw": 0, "loss": 0} for side in "XO"}
    forfeits, first_forfeit = 0, None
    with prints_diverted():
        a, b = load_players(
            [arguments.a, arguments.b],
            start,
            seed=arguments.seed,
            time_limit=arguments.time_limit,
            board_as=arguments.board_as,
        )
        with progress("Playing", "games") as update:
            for game in range(games):
                side, x, o = ("O", b, a) if game % 2 else ("X", a, b)
                winner, forfeit = play_out(start, x, o)
                tally[side]["draw" if winner is None else "win" if winner == side else "loss"] += 1
                forfeits += forfeit is not None
                first_forfeit = first_forfeit or forfeit
                update(game + 1, games)
    if forfeits:
        tell(f"{forfeits:,} of the games ended in a forfeit. In the first, {first_forfeit}")
    if arguments.json:
        return print_json({"games": games, "as_x": tally["X"], "as_o": tally["O"]})
    print(harmless(f"{a.name} against {b.name}, {games:,} game{'s' * (games > 1)}"))
    print(f"    {'wins':>9}{'draws':>9}{'losses':>9}")
    for side, counts in tally.items():
        print(f"as {side}" + "".join(f"{count:>9,}" for count in counts.values()))
