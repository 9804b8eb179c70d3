"""A game with its variations and comments."""

import os
from contextlib import suppress
from pathlib import Path

from .._io import harmless
from . import records
from .game import Game
from .records import RecordError, sgf
from .records.sgf_merge import SgfGame
from .records.variations import Node as Node
from .sides import result_of


class Tree:
    """`game` is the main line. If it was loaded from SGF, the rest of that file is here too."""

    def __init__(self, game: Game) -> None:
        self._record, self._source = game._record(), game._source
        if self._source and self._source.sgf:
            data, number = self._source.sgf, self._source.number
        else:
            data, number = sgf.write(self._record).encode(errors="replace"), 1
        self._file = SgfGame(data, number, self._record)
        self.root = self._file.root
        self._first_line = self.main_line()

    def main_line(self) -> list[Node]:
        """The root, then the position after each move."""
        return list(self.root.line())

    @property
    def game(self) -> Game:
        """The main line. A result off the board holds only for the line that ended so."""
        record, line = self._record, self.main_line()
        if line != self._first_line:
            preset = self._first_line[1 : record.opening + 1]
            record = record._replace(
                moves=tuple(node.move for node in line if node.move is not None),
                result=result_of(line[-1].board),
                reason=None,
                opening=sum(node in line for node in preset),
            )
        return Game._from_record(record)

    def to_sgf(self) -> bytes:
        """The whole file. Raises RecordError if SGF cannot hold the game."""
        return records.merged(self._file, self.game._record())

    def encoded(self, path: str | os.PathLike[str]) -> bytes:
        """What to write to `path`. Raises RecordError if its format would lose anything."""
        name, line = harmless(os.fspath(path)), self.main_line()
        if Path(path).suffix.lower() == ".sgf":
            try:
                return self.to_sgf()
            except RecordError as error:
                raise RecordError(f"{name}: {error}") from None
        tried = sum(len(node.children) for node in line)
        if tried >= len(line) or any(node.comment for node in line):
            raise RecordError(f"{name}: only .sgf holds variations and comments")
        return self.game._encoded(path)

    def came_from(self, path: str | os.PathLike[str]) -> bool:
        """Whether the file is the SGF that the game was loaded from, as it was then."""
        source = self._source
        if source and source.path == os.path.realpath(path):
            with suppress(OSError):
                return Path(path).read_bytes() == source.sgf
        return False
