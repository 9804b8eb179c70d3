"""What earlier releases' programs catch, and the private modules that their pickles name."""

from importlib import import_module
from importlib.abc import Loader
from importlib.machinery import ModuleSpec
from types import ModuleType

from ._native import IllegalMoveError

# These held public names only, which the package itself still has.
_EXPORTED = (
    "_audit _engine _explain _gauge _gauge_report _match _records _records.record _report _review"
)
_MOVED = {"_opponents": "._training.opponents", "_self_play": ".batch", "_text": "._io"}
_RENAMED = {"_Carried": "_OptionallyPickled"}


class NumberAsTextError(IllegalMoveError, TypeError):
    """A move such as "5". It is unreadable, and earlier releases raised a TypeError for it."""

    kind = "unreadable"


class _Forwarder(Loader):
    def exec_module(self, module: ModuleType) -> None:
        package, _, old = module.__name__.partition(".")
        home = import_module(_MOVED.get(old, "."), package)
        vars(module)["__getattr__"] = lambda name: getattr(home, _RENAMED.get(name) or name)


def find_moved(name: str) -> ModuleSpec | None:
    is_moved = name.partition(".")[2] in (*_EXPORTED.split(), *_MOVED)
    return ModuleSpec(name, _Forwarder(), is_package=True) if is_moved else None
