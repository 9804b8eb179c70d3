"""Stopping where the move column may be the answer key, and the reply stands in another field."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import Any

from .._game.moves import OFF_BOARD
from .._io import quoted
from .._native import Board
from .advice import MoveFileError
from .names import as_dict, is_answer_key, is_bookkeeping, may_be_answer_key
from .nested import surroundings
from .records import MoveFile, is_blank
from .values import cell_or_none

# A field may hold thousands of numbers, such as a probability for each token.
_MOST_PARTS = 50


class Replies:
    """Counts how often each unused field reads as a move, beside a column that may be a key."""

    def __init__(self, table: MoveFile) -> None:
        self._table = table
        # By the move column's name and the other field's.
        self._filled: Counter[tuple[str, str]] = Counter()
        self._moves: Counter[tuple[str, str]] = Counter()

    def add(self, row: Any, board: Board) -> None:
        columns = self._table.columns
        keys = [name for role, name in columns if role == "move" and may_be_answer_key(name)]
        fields = as_dict(row, self._table.header) if keys else {}
        if (key := next((name for name in keys if name in fields), None)) is None:
            return
        used = {name for _, name in columns}
        unused = [(name, field) for name, field in fields.items() if name not in used]
        for name, field in (*unused, *surroundings(row).items()):
            for path, value in islice(_parts(name, field), _MOST_PARTS):
                if not (is_blank(value) or is_answer_key(path) or is_bookkeeping(path)):
                    cells = {cell_or_none(value, board, base) for base in (0, 1)}
                    self._filled[key, path] += 1
                    self._moves[key, path] += bool(cells - {None, OFF_BOARD})

    def check(self) -> None:
        # A measurement is a cell's number now and then, and a weak model's reply is often no move.
        for (key, other), moves in self._moves.most_common():
            if moves * 5 > self._filled[key, other]:
                raise MoveFileError(
                    f"{quoted(key)} may be the answer key, and {quoted(other)} holds moves too",
                    "name the one to grade with `move_column=`",
                )


def _parts(path: str, value: Any) -> Iterator[tuple[str, Any]]:
    """Each plain value inside, under a name such as `choices.message.content`."""
    if isinstance(value, dict):
        for name, inner in value.items():
            yield from _parts(f"{path}.{name}", inner)
    elif isinstance(value, list):
        for inner in value:
            yield from _parts(path, inner)
    else:
        yield path, value
