"""Each public call has an example in its docstring, and the example prints what it shows."""

import doctest
import inspect
import os
import re
from functools import cached_property
from importlib import import_module
from pathlib import Path

import pytest

import tictactoe_rs as ttt
from helpers import SCRIPT, public_objects

NAMES = ["", ".batch", ".bots", ".gym", ".pettingzoo", ".reference"]
MODULES = [import_module(f"tictactoe_rs{name}") for name in NAMES]
PUBLIC = {module.__name__: module for module in MODULES} | {
    path: value for path, value in public_objects(MODULES) if not isinstance(value, int | dict)
}


def example_of(value):
    """Its own, and never one that it inherits."""
    examples = doctest.DocTestParser().get_examples(inspect.cleandoc(value.__doc__ or ""))
    return "".join(example.source for example in examples)


def test_each_function_class_and_method_has_an_example():
    calls = {path: value for path, value in PUBLIC.items() if callable(value)}
    assert {"tictactoe_rs.Board.play", "tictactoe_rs.Game.load"} < calls.keys()
    assert [path for path, value in calls.items() if not example_of(value)] == []
    for path, value in calls.items():
        assert inspect.isclass(value) or f"{path.split('.')[-1]}(" in example_of(value), path


def test_each_property_is_in_its_own_example_or_in_its_class_s():
    for path, value in PUBLIC.items():
        if isinstance(value, property | cached_property) or inspect.isgetsetdescriptor(value):
            owner, name = path.rsplit(".", 1)
            assert re.search(rf"\.{name}\b", example_of(value) + example_of(PUBLIC[owner])), path


@pytest.mark.parametrize("path", [path for path, value in PUBLIC.items() if example_of(value)])
def test_the_example_runs(path, in_tmp, monkeypatch):
    monkeypatch.setenv("PATH", str(Path(SCRIPT).parent), prepend=os.pathsep)
    text = inspect.getdoc(PUBLIC[path])
    example = doctest.DocTestParser().get_doctest(text, {"ttt": ttt}, path, None, 0)
    result = doctest.DocTestRunner().run(example)
    assert result.attempted > result.failed == 0
