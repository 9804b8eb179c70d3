"""The private modules that earlier releases' pickles name, rebuilt when one is opened."""

from importlib import import_module
from importlib.abc import Loader
from importlib.machinery import ModuleSpec
from types import ModuleType

_MOVED = {
    "_audit": "_evaluate.audit",
    "_engine": "_players.gomocup.engine",
    "_explain": "_game.explain",
    "_gauge": "_evaluate.gauge",
    "_gauge_report": "_evaluate.gauge_report",
    "_match": "_evaluate.match",
    "_opponents": "_training.opponents",
    "_records": "_game.records",
    "_records.record": "_game.records.record",
    "_report": "_evaluate.report",
    "_review": "_game.review",
    "_self_play": "_training.self_play",
    "_text": "_io",
}
_RENAMED = {"_Carried": "_OptionallyPickled"}


class _Forwarder(Loader):
    def exec_module(self, module: ModuleType) -> None:
        package, _, old = module.__name__.partition(".")
        home = import_module(f"{package}.{_MOVED[old]}")
        vars(module)["__getattr__"] = lambda name: getattr(home, _RENAMED.get(name) or name)


def find_moved(name: str) -> ModuleSpec | None:
    is_moved = name.partition(".")[2] in _MOVED
    return ModuleSpec(name, _Forwarder(), is_package=True) if is_moved else None
