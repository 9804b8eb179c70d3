"""Plays a game in a pseudo-terminal, and saves what the program drew as game.svg."""

import io
import os
import sys
from pathlib import Path

import pexpect
from rich.console import Console
from rich.text import Text

COMMAND = "play --o rules --seed 1"
ANSWERS = ["1", "2", "hint", "9"]
# rich's own template links to a web font.
TEMPLATE = """<svg xmlns="http://www.w3.org/2000/svg" xml:space="preserve"
 viewBox="0 0 {width} {height}" width="620">
<style>
.{unique_id}-matrix {{ font-family: Menlo, monospace; font-size: {char_height}px }}
.{unique_id}-title {{ font-family: sans-serif; font-size: 18px }}
{styles}
</style>
<defs>{lines}</defs>
{chrome}
<g transform="translate({terminal_x}, {terminal_y})">
{backgrounds}<g class="{unique_id}-matrix">{matrix}</g>
</g>
</svg>
"""

environment = {"TERM": "xterm", "PYTHONUTF8": "1", "PATH": os.environ["PATH"]}
arguments = ["-m", "tictactoe_rs", *COMMAND.split()]
game = pexpect.spawn(sys.executable, arguments, env=environment, encoding="utf-8")
game.logfile_read = screen = io.StringIO()
for answer in ANSWERS:
    game.expect("to move: ")
    game.sendline(answer)
game.expect(pexpect.EOF)

# From the board in which the player goes wrong, to the end.
lines = Text.from_ansi(screen.getvalue().replace("\r", "")).split()
start = max(n for n, line in enumerate(lines) if "block a threat" in line.plain)
console = Console(record=True, width=64, file=io.StringIO())
console.print(*lines[start:], sep="\n")
picture = console.export_svg(title=f"tictactoe {COMMAND}", code_format=TEMPLATE, unique_id="game")
Path(__file__).with_name("game.svg").write_text(picture, encoding="utf-8")
