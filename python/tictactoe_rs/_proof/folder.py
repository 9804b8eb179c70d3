"""The files of a proof in parts."""

import os
import warnings
import zlib
from collections.abc import Callable
from pathlib import Path

from .._io import check_folder, save_file
from .._native import Board, ProofError

# The moves from the root, and the side whose win is in question, or None for the whole proof.
Part = tuple[tuple[int, ...], str | None]


class Folder:
    """The parts of one position, and their checkpoints. Those of others may lie beside them."""

    def __init__(self, path: str | os.PathLike[str], board: Board) -> None:
        self.path, self._board = Path(path), board
        self._prefix = f"{board.width}x{board.height}-{zlib.crc32(board.notation.encode()):08x}"
        check_folder(self.path)

    def _path_of(self, part: Part, suffix: str) -> Path:
        moves, attacker = part
        words = [self._prefix, attacker or "whole", *map(self._board.cell_name, moves)]
        return self.path / f"{'-'.join(words)}.{suffix}"

    def read_parts(self, add: Callable[[bytes], None]) -> None:
        for path in sorted(filter(Path.is_file, self.path.glob(f"{self._prefix}-*.part"))):
            try:
                add(path.read_bytes())
            except ProofError as error:
                _discard(path, error)

    def save(self, part: Part, file: bytes) -> None:
        save_file(self._path_of(part, "part"), [file])
        self._path_of(part, "checkpoint").unlink(missing_ok=True)

    def checkpoint(self, part: Part) -> bytes:
        """Empty if there is none."""
        path = self._path_of(part, "checkpoint")
        try:
            return zlib.decompress(path.read_bytes()) if path.is_file() else b""
        except zlib.error:
            _discard(path, "it is damaged or cut short")
            return b""

    def save_checkpoint(self, part: Part, checkpoint: bytes) -> None:
        save_file(self._path_of(part, "checkpoint"), [zlib.compress(checkpoint, 1)])


def _discard(path: Path, fault: object) -> None:
    warnings.warn(f"{path} will be proven again: {fault}", stacklevel=7)
    path.unlink(missing_ok=True)
