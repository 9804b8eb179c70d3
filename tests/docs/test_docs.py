"""Every example in the README and the manual runs, and prints what the page shows."""

import doctest
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

import tictactoe_rs as ttt
from helpers import SCRIPT, posix_only

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
# The examples that do not exit with 0.
STATUSES = {
    "tictactoe audit examples/textbook_bot.py:choose --board-as rows": 1,
    "tictactoe audit perfect rules random": 1,
}


def blocks(page, *languages):
    found = re.findall(r"^```(\w+)\n(.*?)^```$", page.read_text("utf-8"), re.DOTALL | re.MULTILINE)
    return [(language, code) for language, code in found if language in languages]


def pages_with(*languages):
    pages = [page for page in PAGES if blocks(page, *languages)]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
@pages_with("python", "pycon")
def test_python_examples(page, in_tmp):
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
    for name, test in names.items():
        if name.startswith("test_"):
            test()


@posix_only
@pages_with("console")
def test_command_examples(page, in_tmp):
    shutil.copytree(ROOT / "examples", in_tmp / "examples")
    environment = {**os.environ, "PATH": f"{Path(SCRIPT).parent}:{os.environ['PATH']}"}
    for _, code in blocks(page, "console"):
        for example in re.split(r"^\$ ", code, flags=re.MULTILINE)[1:]:
            command, shown = example.split("\n", 1)
            done = subprocess.run(
                command, shell=True, capture_output=True, text=True, env=environment
            )
            assert (done.stdout, done.returncode) == (shown, STATUSES.get(command, 0)), command


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\(([^)#]+\.\w+)", page.read_text("utf-8")):
        assert (page.parent / target).exists()


def test_the_package_s_own_example():
    assert doctest.testmod(ttt) == (0, 1)
