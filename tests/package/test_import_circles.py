"""Modules depend one way, in Python and in Rust. A module is the tuple of its path's names."""

import ast
import re
from collections import defaultdict
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PACKAGE = ROOT / "python/tictactoe_rs"


def circles(uses):
    """A circle for each folder whose files and folders, each taken as a whole, have one."""
    folders = defaultdict(dict)
    for user, used in sorted(uses):
        differences = [own != other for own, other in zip(user, used, strict=False)]
        if any(differences):
            depth = differences.index(True)
            example = f"{'/'.join(user)} uses {'/'.join(used)}"
            folders[user[:depth]][user[depth], used[depth]] = example
    found = []
    for examples in folders.values():
        order = TopologicalSorter()
        for user, used in examples:
            order.add(used, user)
        try:
            order.prepare()
        except CycleError as error:
            found.append("; ".join(sorted(examples[step] for step in pairwise(error.args[1]))))
    return found


def imported_names(code):
    """Every import, wherever it stands, as a dotted name that may begin with dots."""
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            start = "." * node.level + (f"{node.module}." if node.module else "")
            yield from (start + alias.name for alias in node.names)
    yield from re.findall(r'import_module\(f?"([\w.]+)', code)


def python_uses(package):
    files = {
        path.relative_to(package).with_suffix("").parts: path for path in package.rglob("*.py")
    }
    modules = {*files, ("_native",)}
    for user, path in files.items():
        for name in imported_names(path.read_text("utf-8")):
            dots = len(name) - len(name.lstrip("."))
            parts = tuple(filter(None, name.split(".")))
            if dots or parts[0] == package.name:
                used = user[:-dots] + parts if dots else parts[1:]
                while used and not {used, (*used, "__init__")} & modules:
                    used = used[:-1]
                yield user, used if used in modules else (*used, "__init__")


def rust_paths(code):
    """Every path of two names or more, with the braces of `use` multiplied out."""
    code = re.sub(r"//.*|pub\(in [^)]*\)", "", code).split("#[cfg(test)]\nmod tests {")[0]
    while group := re.search(r"((?:\w+::)+)\{([^{}]*)\}", code):
        names = ", ".join(group[1] + name.strip() for name in group[2].split(",") if name.strip())
        code = code.replace(group[0], names)
    return [tuple(path.split("::")) for path in re.findall(r"(?:\w+::)+(?:\w+|\*)", code)]


def rust_uses(source):
    """Tests are left out. A name that a module passes on counts for the file that defines it."""
    codes = {}
    for file in source.rglob("*.rs"):
        module = file.relative_to(source).with_suffix("").parts
        if not {"tests", "testing"} & {*module}:
            codes[module[:-1] if module[-1] in ("mod", "lib") else module] = file.read_text("utf-8")
    passed_on = {
        module: rust_paths(" ".join(re.findall(r"^(?:pub\S* )?use [^;]*", code, re.MULTILINE)))
        for module, code in codes.items()
    }

    def defining(module, path):
        """None for a path into another crate."""
        if path[0] not in ("crate", "super", "self") and (*module, path[0]) not in codes:
            return None
        for name in path:
            if name in ("crate", "super", "self"):
                module = {"crate": (), "super": module[:-1], "self": module}[name]
            elif (*module, name) in codes:
                module = (*module, name)
            else:
                named = [each for each in passed_on[module] if each[-1] == name != "*"]
                if named:
                    return defining(module, named[0])
                is_own = re.search(
                    rf"(fn|struct|enum|trait|type|const|static) {re.escape(name)}\b", codes[module]
                )
                globs = [each for each in passed_on[module] if each[-1] == "*" != name]
                return defining(module, (*globs[0][:-1], name)) if globs and not is_own else module
        return module

    for user, code in codes.items():
        yield from ((user, used) for path in rust_paths(code) if (used := defining(user, path)))


def test_the_python_package_has_no_circle():
    assert circles(python_uses(PACKAGE)) == []


def test_the_library_never_imports_the_command():
    assert {user[0] for user, used in python_uses(PACKAGE) if used[0] == "cli"} == {
        "cli",
        "__main__",
    }


def test_the_rust_modules_have_no_circle():
    assert circles(rust_uses(ROOT / "src")) == []


@pytest.mark.parametrize(
    "back",
    [
        "def lazy():\n    from ..a import x",
        "if TYPE_CHECKING:\n    from .. import a",
        "import ours.a",
        'import_module("..a", __package__)',
    ],
)
def test_a_python_circle_is_found_even_between_folders(back, tmp_path):
    (tmp_path / "ours/b").mkdir(parents=True)
    for name, code in {"a": "from .b.c import x", "b/c": "import a", "b/d": back}.items():
        (tmp_path / f"ours/{name}.py").write_text(code)
    assert circles(python_uses(tmp_path / "ours")) == ["a uses b/c; b/d uses a"]


@pytest.mark.parametrize(
    "back",
    ["use crate::{Other, a::{self, X}};", "fn f() { super::super::a::g() }", "use crate::X;"],
)
def test_a_rust_circle_is_found_even_through_a_name_that_is_passed_on(back, tmp_path):
    (tmp_path / "b").mkdir()
    files = {"lib": "pub use a::*;", "a": "use crate::b::Y;", "b/mod": "pub use c::Y;", "b/c": back}
    for name, code in files.items():
        (tmp_path / f"{name}.rs").write_text(code)
    assert circles(rust_uses(tmp_path)) == ["a uses b/c; b/c uses a"]
