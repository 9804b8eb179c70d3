"""Saving a game at the terminal, so that no other file and no other game is lost."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from ..._game import records
from ..._game.game import Game
from ..._game.tree import Tree
from ..._io import FileKind, InputError, check_writable, harmless, quoted, save_file

_GAME = FileKind("a saved game", records.is_record)


class Saver:
    """The files of one game. What cannot be saved raises InputError, which names the file."""

    SUFFIX = ".json"

    def __init__(self, game: Game, backups: list[str]) -> None:
        # A sentence for each game that was moved aside.
        self.backups = backups
        self._game = game
        self._last_path: Path | None = None
        # What this game put in each file, and so may replace.
        self._written: dict[Path, bytes] = {}

    def suggested_file(self) -> str:
        names = (f"game-{number}{self.SUFFIX}" for number in count(1))
        return str(self._last_path or next(name for name in names if not Path(name).exists()))

    def would_replace(self, name: str) -> bool:
        """Whether saving would move another game aside. A file of another kind is refused."""
        game = self._game
        with _opening(name) as path:
            check_writable(path, _GAME)
            if not game.moves or _content(path) in (b"", self._written.get(path.resolve())):
                return False
            if not game._number_in(path):
                return True
            if records.merges_into(path):
                return False
            old = _loaded(path)
            return not (old and _goes_on_from(game, old))

    def save(self, name: str) -> str:
        """Returns what to tell the player."""
        with _opening(name) as path:
            data, kept = self._game._encoded(path), ""
            is_other_game = self.would_replace(name)
            old = _loaded(path) if self._game._number_in(path) else None
            if _content(path) not in (b"", data):
                if not self._game.moves:
                    return harmless(f"There is no move to save, so {path} is left as it is.")
                if old and _is_unchanged(self._game, old):
                    self._last_path = path
                    return harmless(f"The game has not changed, so {path} is left as it is.")
                if is_other_game or (old and self._would_lose_details(old, path)):
                    kept = _keep_aside(path)
                    self.backups.append(kept)
            # A loaded file is not ours to replace until the game in it has changed.
            if not (old and old.moves == self._game.moves) or path.resolve() in self._written:
                self._written[path.resolve()] = data
            save_file(path, [data])
        self._last_path = path
        return harmless(f"Saved as {path}. {kept}".rstrip())

    def _would_lose_details(self, old: Game, path: Path) -> bool:
        """Whether the loaded file has more than its moves: other names, or what we do not write."""
        if records.merges_into(path) or _content(path) == self._written.get(path.resolve()):
            return False
        if old.x not in (None, self._game.x) or old.o not in (None, self._game.o):
            return True
        with suppress(records.RecordError):
            return old._encoded(path) != _content(path)
        return True


class TreeSaver(Saver):
    """The files of a game that is studied, which hold its variations and comments too."""

    SUFFIX = ".sgf"

    def __init__(self, game: Game, tree: Tree) -> None:
        super().__init__(game, [])
        self._tree = tree
        if (source := game._source) and source.path and tree.came_from(source.path):
            path = Path(source.path)
            self._last_path = (
                path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path
            )

    def would_replace(self, name: str) -> bool:
        with _opening(name) as path:
            check_writable(path, _GAME)
            is_ours = _content(path) in (b"", self._written.get(path.resolve()))
            return not (is_ours or (self._tree.came_from(path) and records.merges_into(path)))

    def save(self, name: str) -> str:
        with _opening(name) as path:
            data = self._tree.encoded(path)
            kept = _keep_aside(path) if self.would_replace(name) else ""
            save_file(path, [data])
            self._written[path.resolve()], self._last_path = data, path
        return harmless(f"Saved as {path}. {kept}".rstrip())


def _keep_aside(path: Path) -> str:
    """Copies the file to a numbered name, and returns a sentence that says so."""
    names = (path.with_stem(f"{path.stem}.{number}") for number in count(1))
    backup = next(each for each in names if not os.path.lexists(each))
    save_file(backup, [_content(path)], like=path)
    return harmless(f"The game that was in {path} is kept as {backup}.")


def _loaded(path: Path) -> Game | None:
    with suppress(OSError, records.RecordError):
        return Game.load(path)
    return None


def _is_unchanged(game: Game, old: Game) -> bool:
    """Naming a player who had no name is no change."""
    return old._record()._replace(x=old.x or game.x, o=old.o or game.o) == game._record()


def _goes_on_from(game: Game, old: Game) -> bool:
    is_opening = old.start == game.start and old.moves == game.moves[: len(old.moves)]
    return is_opening and old.reason in (None, game.reason)


def _content(path: Path) -> bytes:
    return path.read_bytes() if path.exists() else b""


@contextmanager
def _opening(name: str) -> Iterator[Path]:
    if "\0" in name:
        raise InputError(f"{quoted(name)} is not a file's name.")
    path = Path(name)
    with suppress(RuntimeError):
        path = path.expanduser()
    try:
        yield path
    except OSError as error:
        raise InputError(harmless(f"{error.filename or name}: {error.strerror}")) from None
