import os
import platform
import sys
from importlib import import_module
from importlib.metadata import version

SECTIONS = [
    "calls",
    "large",
    "solver",
    "strength",
    "five",
    "rules",
    "study",
    "screen",
    "judging",
    "training",
]
OPT_IN = ["player", "hardest", "previous"]
PEERS = ["easyAI", "open_spiel", "numpy", "gymnasium", "pettingzoo", "pgx", "jax"]

chosen = sys.argv[1:] or SECTIONS
if chosen == ["all"]:
    chosen = SECTIONS + OPT_IN
if unknown := set(chosen) - {*SECTIONS, *OPT_IN}:
    sys.exit(f"no section is named {min(unknown)}; choose all, {', '.join(SECTIONS + OPT_IN)}")

print(f"CPython {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
print(", ".join(f"{peer} {version(peer)}" for peer in PEERS), end="\n\n")
print("| Work | Ours | Peer | Ratio | Target | |\n|---|---|---|---|---|---|")
for section in chosen:
    import_module(f"benchmarks.{section}").run()
