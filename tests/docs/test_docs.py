"""Every example in the README and the manual runs, and prints what the page shows.

A block after the words "Save this as `NAME`:" is a file for the page's examples. In a command's
output, a line of only "…" stands for lines that the page leaves out.
"""

import doctest
import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

from helpers import SCRIPT, posix_only
from tictactoe_rs.cli.parser import parse

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(DOCS.rglob("*.md"))]
# The examples that do not exit with 0.
STATUSES = {
    "tictactoe audit mine.py:choose": 1,
    "tictactoe audit examples/textbook_bot.py:choose --board-as rows": 1,
    "tictactoe audit perfect rules random": 1,
    "tictactoe gauge random --size 4 --games 100 --time-limit 10": 1,
}


def blocks(page, *languages):
    found = re.findall(r"^```(\w+)\n(.*?)^```$", page.read_text("utf-8"), re.DOTALL | re.MULTILINE)
    return [(language, code) for language, code in found if language in languages]


def pages_with(*languages):
    pages = [page for page in PAGES if blocks(page, *languages)]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


def save_files(page, folder):
    shown = r"Save this as `(\S+)`:\n\n```\w+\n(.*?)```"
    for name, text in re.findall(shown, page.read_text("utf-8"), re.DOTALL):
        (folder / name).write_text(text, "utf-8")


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
@pages_with("python", "pycon")
def test_python_examples(page, in_tmp):
    save_files(page, in_tmp)
    names = {}
    for language, code in blocks(page, "python", "pycon"):
        for peer in re.findall(r"^(?:import|from) (pettingzoo|pyspiel)", code, re.MULTILINE):
            pytest.importorskip(peer)
        if language == "python":
            exec(code, names)
        else:
            example = doctest.DocTestParser().get_doctest(code, names, page.name, None, 0)
            result = doctest.DocTestRunner().run(example, clear_globs=False)
            assert result.attempted > result.failed == 0
            names = example.globs


@posix_only
@pages_with("console")
def test_command_examples(page, in_tmp):
    save_files(page, in_tmp)
    shutil.copytree(ROOT / "examples", in_tmp / "examples")
    environment = {**os.environ, "PATH": f"{Path(SCRIPT).parent}:{os.environ['PATH']}"}
    for _, code in blocks(page, "console"):
        for example in re.split(r"^\$ ", code, flags=re.MULTILINE)[1:]:
            command, shown = example.split("\n", 1)
            done = subprocess.run(
                command, shell=True, capture_output=True, text=True, env=environment
            )
            pattern = r"(?:.*\n)+".join(map(re.escape, shown.split("…\n")))
            assert re.fullmatch(pattern, done.stdout), f"{command}\n{done.stdout}{done.stderr}"
            assert done.returncode == STATUSES.get(command, 0), command


def test_commands_that_are_too_long_or_interactive_to_run_have_valid_options():
    lines = [line for page in PAGES for _, code in blocks(page, "sh") for line in code.splitlines()]
    commands = [shlex.split(line, comments=True) for line in lines if line.startswith("tictactoe ")]
    assert commands
    for command in commands:
        assert callable(parse(command[1:]).run)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\(([^)#]+\.\w+)", page.read_text("utf-8")):
        assert (page.parent / target).exists()


def test_the_tutorial_and_the_guides_stay_under_8000_words():
    guides = list(DOCS.glob("guides/*.md"))
    assert guides
    pages = [DOCS / "tutorial.md", *guides]
    assert sum(len(page.read_text("utf-8").split()) for page in pages) < 8000
