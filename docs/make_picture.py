"""Plays the full-screen game in a pseudo-terminal, and saves some of its screens as pictures."""

import os
import sys
from contextlib import suppress
from html import escape
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory

import pexpect
import pyte

COLUMNS, ROWS, WIDTH, HEIGHT, BORDER = 80, 24, 9, 18, 14
INK, PAPER = "#e6e6e6", "#16181c"
# Drawn as shapes, since a font leaves seams between them: each is a top and a height.
BLOCKS = {"▀": (0, 0.5)} | {char: (1 - n / 8, n / 8) for n, char in enumerate("▁▂▃▄▅▆▇█", 1)}
FIVE = "h8 h9 i8 g8 i7 i9 g9 j6 j9 f7 k10 h7 l11 e6 m12"
RENJU = (
    "h8 i7 j10 i9 i8 j8 k9 h10 k7 i11 g11 i12 k10 k11 m10 i10 i13 j12 g9 k13 l14 k12 h12 j14 l10 "
    "n10 k8 k6 m11 j11 l13 k14 k15 j13 j15 h11 l11 g10"
)
COMMENT = "comment Look at this one again.\r"
# For each picture, the arguments, and each text to wait for with the key to press then.
PICTURES = {
    "game.svg": (
        ["play", "--o", "rules", "--moves", "b2 b1 a1 c3"],
        [("Your move", "\x1b[D\t"), ("Exact values", "")],
    ),
    "five.svg": (
        ["play", "--size", "15", "--o", "human", "--moves", FIVE],
        [("look back", "\x1b[A"), ("a mistake", "")],
    ),
    "study.svg": (
        ["study", "--look", "club", "--rule", "renju", "--moves", RENJU],
        [("turning point, move", "\x14"), ("The turning point.", COMMENT), ("Comment", "")],
    ),
}


def played(arguments, steps, folder):
    environment = {
        "TERM": "xterm-256color",
        "COLORTERM": "truecolor",
        "PYTHONUTF8": "1",
        "PATH": os.environ["PATH"],
        "TICTACTOE_STATE_DIR": folder,
    }
    command = ["-m", "tictactoe_rs", *arguments]
    screen = pyte.Screen(COLUMNS, ROWS)
    stream = pyte.Stream(screen)
    with pexpect.spawn(sys.executable, command, env=environment, encoding="utf-8") as game:
        for text, key in steps:
            while text not in "".join(screen.display):
                stream.feed(game.read_nonblocking(65536, timeout=30))
            game.send(key)
        with suppress(pexpect.TIMEOUT):
            while True:
                stream.feed(game.read_nonblocking(65536, timeout=1))
    return screen


def shapes(screen):
    for row in range(ROWS):
        cells = enumerate(screen.buffer[row][column] for column in range(COLUMNS))
        for char, run in groupby(cells, key=lambda cell: cell[1]):
            lefts = [column * WIDTH for column, _ in run]
            ink = INK if char.fg == "default" else f"#{char.fg}"
            box, top = f'<rect x="{lefts[0]}" width="{len(lefts) * WIDTH}"', row * HEIGHT
            paper = PAPER if char.bg == "default" else f"#{char.bg}"
            if char.reverse:
                ink, paper = paper, ink
            if paper != PAPER:
                yield f'{box} y="{top}" height="{HEIGHT}" fill="{paper}"/>'
            if char.data in BLOCKS:
                down, height = (part * HEIGHT for part in BLOCKS[char.data])
                yield f'{box} y="{top + down:g}" height="{height:g}" fill="{ink}"/>'
            elif char.data != " ":
                weight = ' font-weight="bold"' * (char.bold and char.data.isascii())
                for left in lefts:
                    where = f'x="{left}" y="{top + 14}"'
                    yield f'<text {where} fill="{ink}"{weight}>{escape(char.data)}</text>'


def picture(screen):
    width, height = COLUMNS * WIDTH + 2 * BORDER, ROWS * HEIGHT + 2 * BORDER
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}">\n'
        f'<rect width="{width}" height="{height}" rx="10" fill="{PAPER}"/>\n'
        f'<g transform="translate({BORDER} {BORDER})" shape-rendering="crispEdges" font-size="15"'
        ' font-family="DejaVu Sans Mono, Menlo, Consolas, monospace">\n'
        f"{''.join(shapes(screen))}\n</g>\n</svg>\n"
    )


for name, (arguments, steps) in PICTURES.items():
    with TemporaryDirectory() as folder:
        Path(__file__).with_name(name).write_text(
            picture(played(arguments, steps, folder)), "utf-8"
        )
