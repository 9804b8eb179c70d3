"""The input as text, with what the output and the progress bar need to know about its bytes."""

import codecs
import io
import os
from typing import Any, BinaryIO

from .._io import InputError, decoded
from .advice import MoveFileError


class Source(io.RawIOBase):
    """Watches a stream's bytes on their way to `text`. It never closes the stream."""

    def __init__(self, stream: BinaryIO) -> None:
        self._stream, self._bytes_read = stream, 0
        self._utf8 = codecs.getincrementaldecoder("utf-8")()
        self._is_utf8 = True
        try:
            self._stat: os.stat_result | None = os.fstat(stream.fileno())
        except (OSError, AttributeError):
            self._stat = None
        try:
            self.text = decoded(io.BufferedReader(self))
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

    def is_file(self, stat: os.stat_result) -> bool:
        return self._stat is not None and os.path.samestat(stat, self._stat)

    def rows_in_all(self, rows_read: int) -> int | None:
        """An estimate from the share of the bytes that is read, where the size is known."""
        size = self._stat.st_size if self._stat else 0
        return rows_read * size // self._bytes_read if size >= self._bytes_read > 0 else None
