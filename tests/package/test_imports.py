"""What importing the package loads."""

import pytest

from helpers import python


def test_the_first_call_loads_the_native_module_alone():
    code = "import sys; a = {*sys.modules}; import tictactoe_rs as t; t.best_move('X........')"
    assert (
        python(f"{code}; print(*sorted({{*sys.modules}} - a))")
        == "tictactoe_rs tictactoe_rs._native"
    )


@pytest.mark.parametrize(
    ("module", "missing"), [("batch", "numpy"), ("gym", "gymnasium"), ("pettingzoo", "pettingzoo")]
)
def test_without_the_extras_the_rest_works_and_the_error_says_what_to_install(module, missing):
    printed = python(
        "import sys; sys.modules.update(numpy=None, gymnasium=None, rich=None)\n"
        "from tictactoe_rs import *; from tictactoe_rs.cli import main\n"
        "main(['best', 'XX.OO....'])\n"
        "assert audit(bots.Perfect(), start='X../.O./..X').unbeatable\n"
        f"try: import tictactoe_rs.{module}\n"
        "except ImportError as error: print(error)"
    )
    assert printed.startswith("3\n")
    assert f"pip install {missing}" in printed


def test_dir_lists_the_lazy_modules_and_loads_none():
    printed = python(
        "import sys, tictactoe_rs as t\n"
        "print({'batch', 'bots', 'gym', 'pettingzoo', 'reference'} - {*dir(t)},"
        " 'numpy' in sys.modules)"
    )
    assert printed == "set() False"


def test_help_works_without_the_extras():
    printed = python(
        "import sys; sys.modules.update(numpy=None, gymnasium=None, pettingzoo=None)\n"
        "import pydoc, tictactoe_rs as t; print('best_move' in pydoc.render_doc(t))"
    )
    assert printed == "True"


def test_only_the_full_screen_game_loads_textual(in_tmp):
    code = (
        "import sys; from tictactoe_rs.cli import main; import tictactoe_rs as t;"
        "t.Game().save('a.json'); main(['review', 'a.json']); main(['play', '--x', 'easy']);"
        "print('textual' in sys.modules)"
    )
    assert python(code).endswith("False")
