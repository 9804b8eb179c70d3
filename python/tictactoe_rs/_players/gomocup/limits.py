"""What a manager's INFO lines allow: the time for a move, the memory and the rules."""

import re
from dataclasses import dataclass
from typing import Literal

from ..._io import InputError
from . import RULE_NUMBERS

_SECONDS_IF_UNTOLD = 1.0
# Kept back from each move, for the pipes and for a search that is slow to stop.
_MARGIN_SECONDS, _MARGIN_SHARE = 0.015, 0.03
# A move gets at most this share of the clock, which therefore never runs out.
_SHARE_OF_CLOCK = 1 / 20
# What the process needs besides the search's tables.
_OWN_BYTES = 32 << 20
_SMALLEST_TABLES = 1 << 20
_RULES = {number: name for name, number in RULE_NUMBERS.items()}
# A continuous game to Gomocup, but renju to Yixin's programs.
_AMBIGUOUS_RULE = 2


@dataclass
class Limits:
    """Each public field is named as in the protocol. Times are in milliseconds."""

    timeout_turn: int | None = None
    timeout_match: int | None = None
    time_left: float | None = None
    max_memory: int = 0
    rule: int = 0
    # Where `time_left` comes from: the game's allowance, the manager, or the engine's own count.
    _clock: Literal["full", "told", "counted"] = "full"

    def read(self, info: str) -> None:
        """INFO is never answered, so what is unknown or malformed is skipped."""
        match = re.fullmatch(r"([a-z]\w*)\s+(-?[0-9]{1,18})", info.lower())
        if match and match[1] in vars(self):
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
        """How long to search for the next move."""
        allowed = [] if self.timeout_turn is None else [self.timeout_turn / 1000]
        if self.time_left is not None and self.timeout_match != 0:
            allowed.append(self.time_left / 1000 * _SHARE_OF_CLOCK)
        if self.timeout_turn is None and not self.timeout_match:
            allowed.append(_SECONDS_IF_UNTOLD)
        return max(min(allowed) * (1 - _MARGIN_SHARE) - _MARGIN_SECONDS, 0)

    def table_bytes(self) -> int | None:
        if self.max_memory <= 0:
            return None
        if self.max_memory <= _OWN_BYTES:
            raise InputError(f"max_memory must be more than {_OWN_BYTES} bytes")
        return max(self.max_memory - _OWN_BYTES, _SMALLEST_TABLES)

    def rule_name(self, is_yixin: bool) -> str:
        if self.rule == _AMBIGUOUS_RULE and is_yixin:
            return "renju"
        if self.rule not in _RULES:
            what = " (a continuous game)" * (self.rule == _AMBIGUOUS_RULE)
            played = ", ".join(f"{number} {name}" for number, name in _RULES.items())
            raise InputError(f"rule {self.rule}{what} is not played; the rules are {played}")
        return _RULES[self.rule]
