"""Finding the bot that `file.py:function` or `module:function` names. This runs its code."""

import inspect
import sys
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Any

from ..._io import InputError
from ..answers import Ask, asker, describe

MAIN_HINT = "if the file plays a game when imported, put that under `if __name__ == '__main__':`"


def load(source: str, expression: str) -> tuple[Ask, bool]:
    """What `asker` gives for the bot. Raises InputError with the cause."""
    try:
        module = _import(source)
        # An expression, so that `Player(depth=3).move` works as well as a name does.
        bot = eval(expression, {"__builtins__": {}}, _Names(module))
    except (InputError, MemoryError):
        raise
    except (EOFError, SystemExit) as error:
        raise InputError(f"{describe(error)}; {MAIN_HINT}") from None
    except Exception as error:
        raise InputError(describe(error)) from None
    try:
        return asker(bot)
    except TypeError as error:
        raise InputError(str(error)) from None


class _Names(dict[str, Any]):
    def __init__(self, module: ModuleType) -> None:
        self._module = module

    def __missing__(self, name: str) -> Any:
        if hasattr(self._module, name):
            return getattr(self._module, name)
        own = [
            each
            for each, value in vars(self._module).items()
            if callable(value) and each[0] != "_" and inspect.getmodule(value) is self._module
        ]
        known = f"; it defines {', '.join(own[:12])}" if own else ""
        raise InputError(f"it has nothing named {name}{known}")


def _import(source: str) -> ModuleType:
    """Imports as `python file.py` or `python -m module` would find things."""
    sys.argv = [source]
    if not source.endswith(".py"):
        sys.path.insert(0, str(Path.cwd()))
        return import_module(source)
    path = Path(source).expanduser().resolve()
    if not path.is_file():
        raise InputError("there is no such file")
    sys.path.insert(0, str(path.parent))
    # A process pool finds the module again by its real name. But the file may be `random.py`.
    is_free = path.stem not in sys.modules and "." not in path.stem
    spec = spec_from_file_location(path.stem if is_free else "tictactoe_bot", path)
    assert spec
    assert spec.loader
    module = sys.modules[spec.name] = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
