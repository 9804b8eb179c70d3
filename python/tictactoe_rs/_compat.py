"""The private modules that earlier releases' pickles name, rebuilt when one is opened."""

from importlib import import_module
from importlib.abc import Loader
from importlib.machinery import ModuleSpec
from types import ModuleType

# Where each module's names are now, from the package's root.
_MOVED = {
    "_audit": "",
    "_engine": "",
    "_explain": "",
    "_gauge": "",
    "_gauge_report": "",
    "_match": "",
    "_opponents": "._training.opponents",
    "_records": "",
    "_records.record": "",
    "_report": "",
    "_review": "",
    "_self_play": ".batch",
    "_text": "._io",
}
_RENAMED = {"_Carried": "_OptionallyPickled"}


class _Forwarder(Loader):
    def __init__(self, home: str) -> None:
        self._home = home

    def exec_module(self, module: ModuleType) -> None:
        home = import_module(f"tictactoe_rs{self._home}")
        vars(module)["__getattr__"] = lambda name: getattr(home, _RENAMED.get(name) or name)


def find_moved(name: str) -> ModuleSpec | None:
    home = _MOVED.get(name.removeprefix("tictactoe_rs."))
    return None if home is None else ModuleSpec(name, _Forwarder(home), is_package=True)
