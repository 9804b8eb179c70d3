"""The public names: their signatures and their docstrings."""

import ast
import inspect
import re
from importlib import import_module
from operator import itemgetter
from pathlib import Path

import tictactoe_rs as ttt
from helpers import COMMANDS, public_objects, tictactoe
from tictactoe_rs import _native

NAMES = ["", ".batch", ".bots", ".cli", ".gym", ".pettingzoo", ".reference"]
MODULES = [import_module(f"tictactoe_rs{name}") for name in NAMES]
PROMISED = Path(__file__).with_name("public_api.txt")


def described(path, value):
    if not callable(value) or (inspect.isclass(value) and issubclass(value, Exception)):
        return path
    if hasattr(value, "__dataclass_fields__"):
        return f"{path}: {', '.join(name for name in value.__dataclass_fields__ if name[0] != '_')}"
    function = value.__init__ if inspect.isfunction(getattr(value, "__init__", None)) else value
    parameters = inspect.signature(function).parameters.values()
    bare = [each.replace(annotation=each.empty) for each in parameters if each.name != "self"]
    return f"{path}{inspect.Signature(bare)}"


def public_api():
    """A line for each name and flag, in order of name. No line says where a name is defined."""
    objects = sorted(public_objects(MODULES), key=itemgetter(0))
    lines = [described(path, value) for path, value in objects]
    for words in sorted(command.split() for command in COMMANDS):
        flags = re.findall(r"^  (-[-\w]+)", tictactoe(*words, "--help").stdout, re.MULTILINE)
        lines += [" ".join(["tictactoe", *words, flag]) for flag in sorted(flags)]
    return lines


def test_names_signatures_and_flags_are_as_promised():
    assert public_api() == PROMISED.read_text().splitlines(), "if this is meant, run `make api`"


def test_every_public_name_has_a_docstring():
    for path, value in public_objects(MODULES):
        if not isinstance(value, int | dict | None):
            assert len(inspect.getdoc(value) or "") > 10, path


def test_help_shows_the_stub_s_docstrings():
    def compare(nodes, owner):
        for node in nodes:
            if isinstance(node, ast.ClassDef | ast.FunctionDef) and node.name[0] != "_":
                value = getattr(owner, node.name)
                assert ast.get_docstring(node) == inspect.getdoc(value), node.name
                yield node.name
                yield from compare(node.body, value)

    stub = ast.parse(Path(ttt.__file__).with_name("_native.pyi").read_text())
    assert {"best_move", "play", "plies"} <= set(compare(stub.body, _native))


if __name__ == "__main__":
    PROMISED.write_text("".join(f"{line}\n" for line in public_api()))
