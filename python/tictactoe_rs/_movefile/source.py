"""The input as text, with what the output and the progress bar need to know about its bytes."""

import codecs
import io
import os
from contextlib import ExitStack
from pathlib import Path
from typing import IO, Any

from .._io import InputError, decoded
from .advice import MoveFileError


class Source(io.RawIOBase):
    """Watches a stream's bytes on their way to `text`. It never closes one that it was given."""

    def __init__(self, stream: str | os.PathLike[str] | IO[Any], stack: ExitStack) -> None:
        if isinstance(stream, str | os.PathLike):
            stream = stack.enter_context(Path(stream).open("rb"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOBase):
            stream = io.BytesIO(stream.read().encode(errors="replace"))
        elif not hasattr(stream, "read"):
            raise TypeError(f"path must be a path or an open file, not {type(stream).__name__}")
        self._stream, self._bytes_read = stream, 0
        self._utf8 = codecs.getincrementaldecoder("utf-8")()
        self._is_utf8 = True
        try:
            self._stat: os.stat_result | None = os.fstat(stream.fileno())
        except (OSError, AttributeError):
            self._stat = None
        try:
            self.text = decoded(self)
        except InputError as error:
            raise MoveFileError(str(error)) from None

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._stream.read(len(buffer))
        buffer[: len(data)] = data
        self._bytes_read += len(data)
        try:
            if self._is_utf8:
                self._utf8.decode(data, final=not data)
        except UnicodeDecodeError:
            self._is_utf8 = False
        return len(data)

    @property
    def is_plain_utf8(self) -> bool:
        """False for each encoding in which Excel saves anything past ASCII."""
        return self._is_utf8 and self.text.encoding == "utf-8"

    def is_at(self, path: Path) -> bool:
        return bool(self._stat and path.exists() and os.path.samestat(path.stat(), self._stat))

    def rows_in_all(self, rows_read: int) -> int | None:
        """An estimate from the share of the bytes that is read, where the size is known."""
        size = self._stat.st_size if self._stat else 0
        return rows_read * size // self._bytes_read if size >= self._bytes_read > 0 else None
