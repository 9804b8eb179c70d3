"""Finding the columns that hold the board, the move, the turn and k."""

from collections.abc import Callable, Iterator, Sequence
from operator import itemgetter
from typing import Any, NamedTuple

from .._io import quoted
from . import spread
from .advice import Advice, MoveFileError
from .games import is_final_or_empty, is_whole_game
from .names import listed, may_be_turn, named, rank, usual
from .records import Fields, MoveList, is_blank
from .spread import Places, Rows
from .values import Options

Columns = str | Sequence[str] | None


class MissingColumn(MoveFileError):
    """These names lack a column that is needed."""


class Layout(NamedTuple):
    """The places of each role's columns. With no board, `move` holds a whole game."""

    board: Places
    move: Places
    turn: Places
    k: Places

    def reader(self, names: Sequence[str]) -> Callable[[list[Any]], Fields]:
        """Takes a row with a None after it, which stands in for each column that is missing."""
        if all(len(places) < 2 for places in self) and self.board:
            return itemgetter(*(places[0] if places else -1 for places in self))
        board, move, turn, k = (itemgetter(*places or [-1]) for places in self)
        if self.board:
            return lambda row: (board(row), move(row), turn(row), k(row))
        columns = tuple(names[place] for place in self.move)
        return lambda row: (None, MoveList(move(row), columns), None, k(row))


class Wanted(NamedTuple):
    """The columns that the user named. An empty name means that there is no such column."""

    settings: Options
    board: Columns = None
    move: Columns = None
    turn: str | None = None
    k: str | None = None

    def find(self, names: Sequence[str], rows: Rows) -> Layout:
        """The layout under a header. `rows` are a few, for where the names do not tell."""
        if rows and _only_count(names):
            return self._by_values(names, rows)
        board, move, turn, k = (_given(names, given) for given in self[1:])
        if self.board is None:
            board = _one(usual(names, "board", move))
        move = move or _usual_move(names, board)
        if self.turn is None:
            turn = _one(usual(names, "turn", board + move))
        if self.k is None:
            k = _one(usual(names, "k"))
        numbered = spread.numbered_moves(names)
        if not board and self.board is None:
            taken = move + turn + k + numbered
            board = spread.cell_columns(names, rows, taken, self.settings)
        if board and not move and len(numbered) >= 9 and _are_flags(rows, numbered):
            move = numbered
        if not (board and move):
            return Layout((), self._game(names, rows, board, move, numbered), (), k)
        return Layout(board, move, turn, k)

    def _game(
        self, names: Sequence[str], rows: Rows, board: Places, move: Places, numbered: Places
    ) -> Places:
        """The columns of a whole game, as a board or a move is missing."""
        if not board and move and (self.board == "" or self._hold_games(rows, move)):
            return move
        game = () if self.move else numbered or _one(usual(names, "game"))
        if game and board and not self._are_final(rows, board, game):
            raise MoveFileError(
                f"{quoted(names[game[0]])} could be a whole game, or moves in the row's board",
                "give `board_column=''` to replay each game, or name the move with `move_column=`",
            )
        if game:
            return game
        role = "move" if board or self.board == "" else "board"
        raise MissingColumn(
            f"no {role} column was found among {listed(names)}", f"name it with `{role}_column=`"
        )

    def _hold_games(self, rows: Rows, places: Places) -> bool:
        games = [is_whole_game(_pick(row, places), self.settings) for row in rows]
        return sum(games) * 2 > len(games)

    def _are_final(self, rows: Rows, board: Places, game: Places) -> bool:
        ends = [
            is_final_or_empty(_pick(row, board), _pick(row, game), self.settings) for row in rows
        ]
        return sum(ends) * 2 > len(ends)

    def find_unnamed(self, rows: Rows) -> tuple[list[str], Layout]:
        """The layout of rows with no header, and names for their columns: numbers from 1."""
        columns = max(map(len, rows))
        layout = self._by_values([str(place + 1) for place in range(columns)], rows)
        if not layout.board and len(layout.move) == columns > 1:
            # A later game may be longer than these.
            width, height = self.settings.size or (3, 3)
            columns = max(columns, width * height)
            layout = layout._replace(move=tuple(range(columns)))
        return [str(place + 1) for place in range(columns)], layout

    def _by_values(self, names: Sequence[str], rows: Rows) -> Layout:
        width = len(names)
        board, move, turn, k = (_given(names, given) for given in self[1:])
        if self.board is None:
            board = spread.unnamed_board(rows, width, move + turn + k, self.settings)
        if not board:
            game = move if self.board == "" else ()
            if not (game := game or spread.unnamed_games(rows, width, self.settings)):
                raise MissingColumn("the file has no header row")
            return Layout((), game, (), k)
        if self.turn is None:
            others = (place for place in range(width) if place not in board + move)
            sides = [place for place in others if spread.holds_sides(rows, place)]
            # After the move, a side is as likely the winner.
            moves = move or spread.unnamed_moves(rows, width, board)
            turn = tuple(sides) if len(sides) == 1 and moves and sides[0] < moves[0] else ()
        if not move:
            move = spread.unnamed_moves(rows, width, board + turn + k)
            if len(move) != 1:
                which = " or ".join(names[place] for place in move[:3])
                raise MoveFileError(
                    "the columns have no names, and "
                    + (f"the move could be column {which}" if move else "none seems to hold moves"),
                    "give its number with `move_column=`",
                )
        return Layout(board, move, turn, k)

    def passed_over(self, names: Sequence[str], rows: Rows, layout: Layout) -> Iterator[Advice]:
        """A remark on each column that is not used, but may have been meant."""
        used = {place for places in layout for place in places}
        for place, name in enumerate(names):
            if place in used or not layout.board:
                continue
            if self.board is None and rank(name, "board") is not None:
                role = "board"
            elif self.move is None and rank(name, "column") == 0:
                yield Advice(
                    f"Column {quoted(name)} is not used",
                    "to use a row and a column, give `move_column=` 'ROW,COLUMN'.",
                )
                continue
            elif self.move is None and rank(name, "move") is not None:
                role = "move"
            elif self.turn is None and not layout.turn and _looks_like_turn(name, rows, place):
                role = "turn"
            else:
                continue
            yield Advice(f"Column {quoted(name)} is not used", f"to use it, give `{role}_column=`.")


def _usual_move(names: Sequence[str], board: Places) -> Places:
    """A row and a column come after the likeliest names for a move, and before the others."""
    has_likely = any(rank(name, "move") in (0, 1) for name in names)
    column = () if has_likely else _one(usual(names, "column", board))
    row = _one(usual(names, "row", board)) if column else ()
    return row + column if row else _one(usual(names, "move", board))


def _only_count(names: Sequence[str]) -> bool:
    """pandas names columns 0, 1, 2 and so on. Three to nine such numbers may be a game."""
    numbers = names[1:] if names and names[0] in ("", "index") else names
    is_count = all(str(number) == name for number, name in enumerate(numbers))
    return is_count and (len(numbers) == 2 or len(numbers) > 9)


def _looks_like_turn(name: str, rows: Rows, place: int) -> bool:
    if name.isdigit():
        values = {str(row[place]).strip() for row in rows if place < len(row)}
        if values in ({"1", "-1"}, {"1", "2"}):
            return True
    is_result = any(word in name.lower() for word in ("win", "result", "outcome"))
    return may_be_turn(name) or (spread.holds_sides(rows, place) and not is_result)


def _are_flags(rows: Rows, places: Places) -> bool:
    flags = {str(flag) for row in rows for flag in _pick(row, places) if not is_blank(flag)}
    return flags <= {"0", "1", "0.0", "1.0"}


def _one(place: int | None) -> Places:
    return () if place is None else (place,)


def _pick(row: Sequence[Any], places: Places) -> Any:
    values = tuple(row[place] if place < len(row) else None for place in places)
    return values if len(values) > 1 else values[0]


def _given(names: Sequence[str], given: Columns) -> Places:
    """The places of one name, of several as a list or `a,b`, or of a stretch as `a:b`."""
    if not given:
        return ()
    if not isinstance(given, str):
        return tuple(place for name in given for place in _given(names, name))
    if (place := named(names, given)) is not None and not _is_number_range(given, names):
        return (place,)
    if "," in given:
        return _given(names, [name.strip() for name in given.split(",")])
    first, colon, last = given.partition(":")
    if colon and first and last and ":" not in last:
        (start,), (end,) = _given(names, first), _given(names, last)
        if start < end:
            return tuple(range(start, end + 1))
    raise MissingColumn(f"no column is named {quoted(given)}; the columns are {listed(names)}")


def _is_number_range(given: str, names: Sequence[str]) -> bool:
    """Names match without their punctuation, but `1:9` is not column 19."""
    return given not in names and given[0].isdigit() and any(mark in given for mark in ",:")
