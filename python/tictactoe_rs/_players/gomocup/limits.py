"""What a manager's INFO lines allow: the time and work for a move, the memory and the rules."""

import math
import re
import sys
from dataclasses import dataclass
from typing import Literal

from ..._io import InputError
from ..._native import MOST_THREADS
from . import RULE_NUMBERS

_SECONDS_IF_UNTOLD = 1.0
# Kept back from each move, for the pipes and for a search that is slow to stop.
_MARGIN_SECONDS, _MARGIN_SHARE = 0.015, 0.03
# A move aims at this share of the clock, and an unsettled one may take several times that.
_SHARE_OF_CLOCK, _MOST_STRETCH = 1 / 16, 3
# What the process needs besides the search's tables.
_OWN_BYTES = 32 << 20
_SMALLEST_TABLES = 1 << 20
_RULES = {number: name for name, number in RULE_NUMBERS.items()}
# A continuous game to Gomocup, but renju to Yixin's programs.
_AMBIGUOUS_RULE = 2
_YIXIN_KEYS = ("max_depth", "max_node", "hash_size", "thread_num")
_KEYS = ("timeout_turn", "timeout_match", "time_left", "max_memory", "rule", *_YIXIN_KEYS)


@dataclass
class Limits:
    """Fields are named as in the protocol. Times are in milliseconds, and `hash_size` in KiB."""

    timeout_turn: int | None = None
    timeout_match: int | None = None
    time_left: float | None = None
    max_memory: int = 0
    rule: int = 0
    max_depth: int = 0
    max_node: int = 0
    hash_size: int = 0
    thread_num: int = 1
    # Whether the manager has used any of Yixin's extensions.
    is_yixin: bool = False
    # Where `time_left` comes from: the game's allowance, the manager, or the engine's own count.
    _clock: Literal["full", "told", "counted"] = "full"

    def read(self, info: str) -> None:
        """INFO is never answered, so what is unknown or malformed is skipped."""
        match = re.fullmatch(r"([a-z]\w*)\s+(-?[0-9]{1,18})", info.lower())
        if match and match[1] in _KEYS:
            self.is_yixin |= match[1] in _YIXIN_KEYS
            setattr(self, match[1], int(match[2]))
            if match[1] == "time_left":
                self._clock = "told"
            elif match[1] == "timeout_match" and (self._clock == "full" or self.time_left is None):
                self.start_game()

    def start_game(self) -> None:
        """A `time_left` sent since the last move is for this game, as INFO may precede START."""
        if self._clock != "told":
            self.time_left, self._clock = self.timeout_match or None, "full"

    def spend(self, seconds: float) -> None:
        """Keeps the clock, for a manager that does not send `time_left` before each move."""
        self._clock = "counted"
        if self.time_left is not None:
            self.time_left -= seconds * 1000

    def seconds(self) -> float:
        """How long the next move should take."""
        allowed = [] if self.timeout_turn is None else [self.timeout_turn / 1000]
        if self.time_left is not None and self.timeout_match != 0:
            allowed.append(self.time_left / 1000 * _SHARE_OF_CLOCK)
        if self.timeout_turn is None and not self.timeout_match:
            allowed.append(_SECONDS_IF_UNTOLD)
        return _less_margin(min(allowed))

    def most_seconds(self) -> float:
        """How long it may take. That is longer only if a clock keeps the time that others save."""
        if self.timeout_turn is None and not self.timeout_match:
            return self.seconds()
        turn = math.inf if self.timeout_turn is None else _less_margin(self.timeout_turn / 1000)
        return min(self.seconds() * _MOST_STRETCH, turn)

    def depth(self) -> int | None:
        return self.max_depth if self.max_depth > 0 else None

    def nodes(self) -> int | None:
        return self.max_node if self.max_node > 0 else None

    def threads(self) -> int:
        return min(max(self.thread_num, 1), MOST_THREADS)

    def table_bytes(self) -> int | None:
        if 0 < self.max_memory <= _OWN_BYTES:
            raise InputError(f"max_memory must be more than {_OWN_BYTES} bytes")
        allowed = [
            size for size in (self.max_memory - _OWN_BYTES, self.hash_size << 10) if size > 0
        ]
        return max(min(*allowed, sys.maxsize), _SMALLEST_TABLES) if allowed else None

    def rule_name(self) -> str:
        if self.rule == _AMBIGUOUS_RULE and self.is_yixin:
            return "renju"
        if self.rule not in _RULES:
            what = " (a continuous game)" * (self.rule == _AMBIGUOUS_RULE)
            played = ", ".join(f"{number} {name}" for number, name in _RULES.items())
            raise InputError(f"rule {self.rule}{what} is not played; the rules are {played}")
        return _RULES[self.rule]


def _less_margin(seconds: float) -> float:
    return max(seconds * (1 - _MARGIN_SHARE) - _MARGIN_SECONDS, 0)
