"""A whole game: its moves, its players and how it ended."""

import os
from collections.abc import Iterable, Mapping, Set
from itertools import accumulate
from pathlib import Path
from typing import Any, BinaryIO

from .._io import save_file
from .._limits import Stop
from .._native import Board, GameOverError, IllegalMoveError, _review
from . import records
from .records import move_string, own
from .records.record import Move, Record, replayed
from .review import MoveReview, Review
from .sides import Result, Side, other, result_of

_CLASSIC = Board()


class Game:
    """A starting position and the moves played from it, with undo and redo.

    A move is a cell's number, a (row, column) or a name such as "b2". `moves` is a sequence of
    them, or text such as "h8i9 j10". `x` and `o` are the players' names. Raises IllegalMoveError,
    which says which move is at fault.

    >>> game = ttt.Game(ttt.Board(), "b2 a1", x="first", o="second")
    >>> game.start, game.moves, game.board
    (Board('.../.../...'), (4, 0), Board('O../.X./...'))
    >>> game.x, game.o, game.result, game.reason
    ('first', 'second', None, None)
    """

    __module__ = "tictactoe_rs"
    _source: records.Source | None = None
    _opening = 0

    def __init__(
        self,
        start: Board | str = _CLASSIC,
        moves: Iterable[Move] | str = (),
        x: str | None = None,
        o: str | None = None,
    ) -> None:
        if isinstance(moves, bytes | bytearray | Set | Mapping):
            raise TypeError(f"moves must be a sequence or text, not {type(moves).__name__}")
        self._start = self._board = Board(start)
        self._moves: list[int] = []
        self._undone: list[int] = []
        self._ending: tuple[Result, str] | None = None
        self.x, self.o = x, o
        for number, move in enumerate(
            move_string.split(moves) if isinstance(moves, str) else moves, 1
        ):
            try:
                self.play(move)
            except IllegalMoveError as error:
                error.args = (f"move {number}: {error}",)
                raise

    @property
    def x(self) -> str | None:
        """The name of X's player, or None. It can be set."""
        return self._x

    @x.setter
    def x(self, name: str | None) -> None:
        self._x = _checked_name(name)

    @property
    def o(self) -> str | None:
        """The name of O's player, or None. It can be set."""
        return self._o

    @o.setter
    def o(self, name: str | None) -> None:
        self._o = _checked_name(name)

    @property
    def opening(self) -> int:
        """How many of the first moves were set for the players. It can be set.

        A review never calls one of them a mistake.

        >>> game = ttt.Game(moves="b2 b1")
        >>> game.opening = 2
        >>> game.review()[1].label
        'opening'
        """
        return min(self._opening, len(self._moves))

    @opening.setter
    def opening(self, length: int) -> None:
        if type(length) is not int or not 0 <= length <= len(self._moves):
            raise ValueError(f"opening must be from 0 to {len(self._moves)} moves, not {length!r}")
        self._opening = length

    @property
    def start(self) -> Board:
        """The position before the first move."""
        return self._start

    @property
    def board(self) -> Board:
        """The position now."""
        return self._board

    @property
    def boards(self) -> tuple[Board, ...]:
        """The start, then the position after each move.

        >>> ttt.Game(moves="b2").boards
        (Board('.../.../...'), Board('.../.X./...'))
        """
        return tuple(accumulate(self._moves, Board.play, initial=self._start))

    @property
    def moves(self) -> tuple[int, ...]:
        """The cells played so far, in order."""
        return tuple(self._moves)

    @property
    def undone(self) -> tuple[int, ...]:
        """The moves that `redo` would play, the next one first.

        >>> game = ttt.Game(moves="b2 a1")
        >>> game.undo(), game.undone
        (0, (0,))
        """
        return tuple(reversed(self._undone))

    @property
    def move_string(self) -> str:
        """The moves as text, by name.

        >>> ttt.Game(moves=[4, 0]).move_string
        'b2 a1'
        """
        return " ".join(map(self._start.cell_name, self._moves))

    @property
    def result(self) -> Result | None:
        """The winner, "X" or "O"; "draw"; or None while the game goes on."""
        return self._ending[0] if self._ending else result_of(self._board)

    @property
    def reason(self) -> str | None:
        """Why the game ended off the board, such as "resignation" or "forfeit", or else None."""
        return self._ending[1] if self._ending else None

    def play(self, move: Move) -> Board:
        """Plays `move` for the side to move, and returns the new position.

        Moves that were undone can no longer be redone. Raises IllegalMoveError, or GameOverError
        in a finished game, and then changes nothing.

        >>> game = ttt.Game()
        >>> game.play("b2")
        Board('.../.X./...')
        """
        opening = self.opening
        self._advance(move)
        self._opening = opening
        self._undone.clear()
        return self._board

    def undo(self) -> int | None:
        """Takes back the last move, and returns its cell. Raises IndexError if there is none.

        After `resign` or `end`, it takes back only that, and returns None.

        >>> game = ttt.Game(moves="b2 a1")
        >>> game.undo(), game.move_string
        (0, 'b2')
        """
        if self._ending:
            self._ending = None
            return None
        if not self._moves:
            raise IndexError("there is no move to undo")
        self._undone.append(self._moves.pop())
        self._board = self.boards[-1]
        return self._undone[-1]

    def redo(self) -> int:
        """Plays the last undone move again, and returns its cell.

        Raises IndexError if there is none.

        >>> game = ttt.Game(moves="b2 a1")
        >>> game.undo(), game.redo(), game.move_string
        (0, 0, 'b2 a1')
        """
        if not self._undone:
            raise IndexError("there is no move to redo")
        self._advance(self._undone[-1])
        return self._undone.pop()

    def _advance(self, move: Move) -> None:
        if self._ending:
            raise GameOverError(f"the game is over, by {self.reason}")
        self._board = self._board.play(move)
        self._moves.append(self._board.cell(move))

    def resign(self, side: Side | None = None) -> None:
        """Gives up for `side`, by default the side to move. Raises GameOverError once it is over.

        >>> game = ttt.Game(moves="b2")
        >>> game.resign()
        >>> game.result, game.reason
        ('X', 'resignation')
        """
        if side not in ("X", "O", None):
            raise ValueError(f'side must be "X" or "O", not {side!r}')
        self.end(other(side or self._board.turn), "resignation")

    def end(self, result: Result, reason: str) -> None:
        """Ends the game with a `result` of "X", "O" or "draw", whatever the position.

        Raises GameOverError if it is already over.

        >>> game = ttt.Game(moves="b2 a1")
        >>> game.end("draw", "agreement")
        >>> game.result, game.reason
        ('draw', 'agreement')
        """
        if result not in ("X", "O", "draw"):
            raise ValueError(f'result must be "X", "O" or "draw", not {result!r}')
        if not (isinstance(reason, str) and reason):
            raise ValueError(f'reason must be text, such as "forfeit", not {reason!r}')
        if self.result:
            raise GameOverError("the game is already over")
        self._ending = result, reason

    def review(self, time_limit: float | None = 1.0, *, stop: Stop | None = None) -> Review:
        """A Review, which grades each move, made within `time_limit` seconds for the whole game.

        A grade that cannot be proven in that time is estimated, and has `proven` False. 3x3 is
        always exact. With `time_limit=None` every grade is proven, or else SearchTimeout is
        raised, as by `grade`.

        >>> [step.verdict for step in ttt.Game(moves="b2 b1 a1").review()]
        ['best', 'mistake', 'best']
        """
        moves, turn = _review(self._start, self._moves, self.opening, self.result, time_limit, stop)
        review = Review((MoveReview(**each) for each in moves), turn)
        review._start = self._start
        return review

    def to_svg(self) -> str:
        """The position as the text of an SVG picture, with the moves numbered.

        >>> ttt.Game(moves="b2 a1").to_svg().startswith("<svg")
        True
        """
        return self._board.to_svg(moves=self._moves)

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def to_dict(self) -> dict[str, Any]:
        """The game as plain JSON types, with a format version.

        >>> ttt.Game(moves="b2 a1").to_dict()["moves"]
        [4, 0]
        """
        return own.to_dict(self._record())

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Game":
        """The game that `to_dict` described. Raises RecordError, naming the cause.

        >>> data = ttt.Game(moves="b2 a1").to_dict()
        >>> ttt.Game.from_dict(data)
        Game(Board('.../.../...'), 'b2 a1')
        """
        return cls._from_record(replayed(own.from_dict(data)))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a .json, .sgf or .psq file, whole or not at all.

        Raises RecordError if that format cannot hold this game. JSON holds any game. If the game
        was loaded from this SGF file, the file keeps its other games, variations and comments.

        >>> ttt.Game(ttt.Board.empty(15), "h8 i9").save("game.sgf")
        """
        save_file(path, [self._encoded(path)])

    def _encoded(self, path: str | os.PathLike[str]) -> bytes:
        return records.encoded(self._record(), path, self._number_in(path))

    def _number_in(self, path: str | os.PathLike[str]) -> int | None:
        """Which of the file's games this is, if it was loaded from there."""
        source = self._source
        return source.number if source and source.path == os.path.realpath(path) else None

    @classmethod
    def load(
        cls,
        path: str | os.PathLike[str],
        *,
        start: Board | None = None,
        number: int | None = None,
        until: int | None = None,
        rule: str | None = None,
    ) -> "Game":
        """Reads a game from JSON, SGF, .psq, PlayOK's text, the RIF database or a move string.

        A move string needs its `start`. `rule` is for a file that states none. `number` chooses
        among several games: from 1, or by id in the database. `until` takes only so many moves,
        such as those before an illegal one. Raises RecordError, which names the line or move.

        >>> ttt.Game(ttt.Board.empty(15), "h8 i9 j10").save("game.sgf")
        >>> ttt.Game.load("game.sgf", until=2).move_string
        'h8 i9'
        """
        if number is not None and (type(number) is not int or number < 1):
            raise ValueError(f"number counts a file's games from 1, and cannot be {number!r}")
        if until is not None and (type(until) is not int or until < 0):
            raise ValueError(f"until is a number of moves, and cannot be {until!r}")
        wanted = records.Wanted(None if start is None else Board(start), number, until, rule)
        with Path(path).open("rb") as file:
            return cls._read(file, os.fspath(path), wanted)

    @classmethod
    def _read(cls, stream: BinaryIO, path: str | None, wanted: records.Wanted) -> "Game":
        record, source = records.load(stream, path, wanted)
        game = cls._from_record(record)
        game._source = source
        return game

    def _record(self) -> Record:
        ending = self.result, self.reason
        return Record(self._start, self.moves, self.x, self.o, *ending, self.opening)

    @classmethod
    def _from_record(cls, record: Record) -> "Game":
        game = cls(record.start, record.moves, record.x, record.o)
        game.opening = record.opening
        if record.result and record.reason:
            game.end(record.result, record.reason)
        return game

    def __getstate__(self) -> dict[str, Any]:
        return {**self.to_dict(), "undone": list(self._undone)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(vars(Game.from_dict(state)), _undone=list(state["undone"]))

    def __eq__(self, game: object) -> bool:
        if not isinstance(game, Game):
            return NotImplemented
        return self._record()._replace(opening=0) == game._record()._replace(opening=0)

    def __repr__(self) -> str:
        names = "".join(
            f", {side}={name!r}" for side, name in [("x", self.x), ("o", self.o)] if name
        )
        ending = f" <{self.result}, by {self.reason}>" if self.reason else ""
        return f"Game({self._start!r}, {self.move_string!r}{names}){ending}"


def _checked_name(name: str | None) -> str | None:
    if not isinstance(name, str | None):
        raise TypeError(f"a player's name must be text or None, not {type(name).__name__}")
    return name
