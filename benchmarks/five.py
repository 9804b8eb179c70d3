"""`Timed` against other engines at five in a row, from even openings, with both colours.

It plays figrid, which it installs from its crate, and each Gomocup engine whose path is in
FIVE_ENGINES (separated as in PATH). FIVE_GAMES, FIVE_SIZE and FIVE_SECONDS change the match.
`python -m benchmarks.five --help` shows the same as options, and more.
"""

import os
import subprocess
import sys
from argparse import ArgumentParser
from pathlib import Path

import tictactoe_rs as ttt
from tictactoe_rs._evaluate.openings import read_openings

from .measure import row

HERE = Path(__file__).parent
FIGRID_VERSION = "1.2.0"
# The least share of the points on 15x15, by a word in the engine's file name, the rule, and the
# seconds a move for us and for it.
TARGETS = {
    ("figrid", "freestyle", 0.1, 0.1): 0.95,
    ("pela", "freestyle", 0.1, 0.1): 0.90,
    ("pentazen", "freestyle", 0.1, 0.1): 0.50,
    ("rapfi", "freestyle", 0.1, 0.1): 0.50,
    ("rapfi", "freestyle", 1, 1): 0.65,
    ("rapfi", "freestyle", 0.1, 0.4): 0.55,
    ("rapfi", "standard", 0.3, 0.3): 0.55,
    ("rapfi", "renju", 0.3, 0.3): 0.55,
}


def figrid(size):
    """Its board size is fixed when it is compiled, so each size has a folder."""
    if size not in (15, 20):
        sys.exit(f"figrid plays 15x15 and 20x20, not {size}x{size}")
    root = HERE.parent / "target" / f"figrid-{FIGRID_VERSION}-{size}"
    program = root / "bin" / f"pbrain-figrid{'.exe' if os.name == 'nt' else ''}"
    if not program.exists():
        features = "embed-weights,codebook-eval" + (",board20" if size == 20 else "")
        command = ["cargo", "install", f"figrid-board@{FIGRID_VERSION}", "--locked"]
        subprocess.run(
            [*command, "--features", features, "--bin", "pbrain-figrid", "--root", root],
            # As its README advises.
            env={**os.environ, "RUSTFLAGS": "-C target-cpu=native"},
            check=True,
        )
    return program


def openings(size):
    """The 15x15 openings. An edge decides how even one is, so each keeps to the edges near it."""

    def moved(lines):
        third = int(sum(lines) / len(lines) // 5)
        return [line + (size - 15) * third // 2 for line in lines]

    for cells in read_openings(HERE / "openings-15.txt", ttt.Board.empty(15)).moves:
        rows, columns = zip(*(divmod(cell, 15) for cell in cells), strict=True)
        yield list(zip(moved(rows), moved(columns), strict=True))


def play(program, options):
    def show_progress(result):
        if sys.stderr.isatty():
            print(f"{program.name}: {result.total}", end="\r", file=sys.stderr)

    with ttt.Engine(program, options.their_seconds) as engine:
        result = ttt.match(
            ttt.bots.Timed(options.seconds, seed=1),
            engine,
            options.games,
            ttt.Board.empty(options.size, rule=options.rule),
            openings=openings(options.size),
            names=("ours", program.name),
            progress=show_progress,
            jobs=options.jobs,
        )
    for forfeit in result.forfeits.values():
        print(f"forfeit: {forfeit}", file=sys.stderr)
    return result


def report(name, result, options):
    size, seconds = options.size, options.seconds
    (win, draw, loss), (low, high) = result.total, result.elo_range
    ours, theirs = result.seconds_a_move
    forfeits = f", {len(result.forfeits)} by forfeit" if result.forfeits else ""
    terms = (options.rule, seconds, options.their_seconds)
    targets = (
        share for key, share in TARGETS.items() if key[0] in name.lower() and key[1:] == terms
    )
    target = next(targets, None) if size == 15 else None
    row(
        f"`Timed({seconds:g})` on {size}x{size}, {options.rule}",
        f"{win} won, {draw} drawn, {loss} lost{forfeits}; {ours:.3f} s a move",
        f"{name}: {theirs:.3f} s a move",
        f"{result.score:.1%}, Elo {result.elo:+.0f} ({low:+.0f} to {high:+.0f})",
        *((f"≥ {target:.0%}", result.score >= target) if target else ()),
    )


def run(argv=()):
    setting = os.environ.get
    listed = [path for path in setting("FIVE_ENGINES", "").split(os.pathsep) if path]
    parser = ArgumentParser(prog="python -m benchmarks.five", description=__doc__)
    parser.add_argument("engines", nargs="*", default=["figrid", *listed], help="figrid, or paths")
    parser.add_argument("--games", type=int, default=setting("FIVE_GAMES", "200"))
    parser.add_argument("--size", type=int, default=setting("FIVE_SIZE", "15"))
    parser.add_argument("--seconds", type=float, default=setting("FIVE_SECONDS", "0.1"))
    parser.add_argument("--their-seconds", type=float, help="by default the same as ours")
    parser.add_argument("--rule", default="freestyle")
    parser.add_argument("--jobs", type=int, default=1, help="games to play at once")
    options = parser.parse_args(argv)
    options.their_seconds = options.their_seconds or options.seconds
    if options.size < 15:
        parser.error("the openings need a size of 15 or more")
    programs = [
        figrid(options.size) if name == "figrid" else Path(name).expanduser()
        for name in options.engines
    ]
    if missing := [program for program in programs if not program.is_file()]:
        parser.error(f"there is no engine at {missing[0]}")
    for program in programs:
        report(program.name, play(program, options), options)


if __name__ == "__main__":
    run(sys.argv[1:])
