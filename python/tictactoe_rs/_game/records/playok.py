"""PlayOK's text: tags as in chess's PGN, then the moves, with swap2's choice among them."""

import re
from itertools import takewhile

from ..._io import quoted
from ..._native import Board
from ..sides import other
from . import move_string
from .record import RecordError, Transcript, Wanted, chosen_game, empty_board, scored

_TAG = re.compile(r'\[(\w+)\s+"([^"\r\n]*)"\s*\]')
_TAGS = re.compile(rf"(?:{_TAG.pattern}\s*)+")
_GOMOKU = re.compile(r"61(?:,(\d{1,9})\b.*)?")
# A choice of colour takes a turn, and so does the `--` of a player who then has to wait.
_NO_STONE = {"white", "black", "--"}


def is_in(text: str) -> bool:
    return bool(_TAG.search(text))


def read(text: str, wanted: Wanted) -> Transcript:
    start, number, _, rule = wanted
    headers = list(_TAGS.finditer(text))
    index = chosen_game(len(headers), number)
    end = headers[index + 1].start() if index + 1 < len(headers) else len(text)
    tags = {name.lower(): value.strip() for name, value in _TAG.findall(headers[index][0])}
    turns, score = move_string.words_and_score(text[headers[index].end() : end])
    turns = [turn.lower() for turn in turns]
    stones = [turn for turn in turns if turn not in _NO_STONE]
    x, o = tags.get("black") or None, tags.get("white") or None
    result, reason = scored(score or tags.get("result", ""))
    # The tags and the score go by who opened. An odd number of turns with no stone swaps the sides.
    if _skipped_before_last_stone(turns) % 2:
        x, o, result = o, x, other(result) if result in ("X", "O") else result
    opening = len(list(takewhile(lambda turn: turn not in _NO_STONE, turns)))
    return Transcript(
        _start(tags.get("gametype"), start, rule),
        move_string.names(stones),
        x,
        o,
        result,
        reason,
        opening if stones != turns else 0,
        is_rule_assumed=not (rule or "gametype" in tags),
    )


def _skipped_before_last_stone(turns: list[str]) -> int:
    places = [place for place, turn in enumerate(turns) if turn not in _NO_STONE]
    return places[-1] + 1 - len(places) if places else 0


def _start(kind: str | None, start: Board | None, rule: str | None) -> Board:
    if kind is None:
        return move_string.stated_start(start)
    if not (gomoku := _GOMOKU.fullmatch(kind)):
        raise RecordError(f"GameType {quoted(kind)} is another game; PlayOK's gomoku is 61")
    size = int(gomoku[1] or 15)
    return empty_board(size, size, rule=rule or "standard")
