"""What proofs and matches share to run their work on an executor."""

import os
from concurrent.futures import Executor
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import uuid4


def check_executor(executor: object) -> None:
    if executor is not None and not isinstance(executor, Executor):
        raise TypeError(
            f"executor must be a concurrent.futures.Executor, not {type(executor).__name__}; "
            "a Dask client gives one with get_executor()"
        )


@cache
def _stop_files() -> TemporaryDirectory[str]:
    return TemporaryDirectory(prefix="tictactoe-")


class SharedStop:
    """A `stop` that reaches its copies in this machine's other processes, by making a file."""

    def __init__(self) -> None:
        self._is_set = False
        self._file: Path | None = None

    def set(self) -> None:
        self._is_set = True
        if self._file:
            self._file.touch()

    def is_set(self) -> bool:
        # Path.exists would raise in a worker that may not look into the folder.
        return self._is_set or (self._file is not None and os.path.exists(self._file))  # noqa: PTH110

    def __getstate__(self) -> object:
        self._file = self._file or Path(_stop_files().name, uuid4().hex)
        return self.__dict__
