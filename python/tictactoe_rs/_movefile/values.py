"""Reading a row's board and move, as they stand in the file."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, NamedTuple

from .._game.moves import OFF_BOARD, Numbering
from .._game.sides import other
from .._io import quoted, undefused
from .._native import RULES, Board, IllegalMoveError, _foul, _move_form
from . import replies
from .advice import MoveFileError
from .move_lists import split_moves
from .records import MoveList, is_blank
from .responses import reply_texts

GAME_OVER = "the game is over"
_NUMBER = re.compile(r"[-+]?\d{1,9}(?:[.,]\d{0,20})?(?:[eE][-+]0\d)?")
_ONE_HOT = re.compile(r"[\[(]?\s*(?:[01](?:\.0*)?(?:[\s,]+|(?=[\])]|$))){9,}[\])]?")
# An X or an O that stands in a cell, and not before a move.
_MARK = re.compile(r"\b[xo]\b(?! ?[:=@(])", re.IGNORECASE)
# Every 3x3 position fits, whoever started.
_BOARDS_KEPT = 1 << 14
_LONGEST_MOVE_KEPT = 200


class Unreadable(ValueError):
    """`part` is at fault: "board", "turn", "k", "rule", "move", "numbering" or "setting"."""

    def __init__(self, part: str, problem: object) -> None:
        super().__init__(problem)
        self.part = part


class Columns(NamedTuple):
    """The columns that the user named. An empty name means that there is no such column."""

    board: str | Sequence[str] | None
    move: str | Sequence[str] | None
    turn: str | None
    k: str | None
    rule: str | None


@dataclass
class Options:
    """What the user said, and the boards that follow. `turn` and `k` serve rows that have none."""

    columns: Columns
    zero_based: bool | None
    after_move: bool | None
    turn: str | None
    k: int | None
    size: tuple[int, int] | None
    symbols: Sequence[Any] | None
    rule: str | None = None

    def __post_init__(self) -> None:
        """An option that no board can have is refused once, and not counted against every row."""
        if isinstance(self.size, int):
            self.size = self.size, self.size
        Board.empty(*self.size or (26, 26), k=self.k, rule=self.rule, turn=self.turn or "X")
        if self.symbols is not None:
            Board([*self.symbols[-1:]] * 9, symbols=self.symbols)
        self.turn = self.turn and self.turn.upper()
        self.rule = rule_or_none(self.rule)
        self._by_rule: dict[str, Options] = {}
        self.first_cell = 0 if self.zero_based else 1
        self._remembered_board = lru_cache(_BOARDS_KEPT)(self._board)

    def under(self, own_rule: Any) -> "Options":
        """The options for a row that may name its own rule."""
        if is_blank(own_rule):
            return self
        if (rule := rule_or_none(own_rule)) is None:
            raise Unreadable("rule", f"{quoted(own_rule)} is none of the rules: {', '.join(RULES)}")
        if self.rule not in (None, rule):
            raise MoveFileError(
                f"a row's rule is {rule}, and the one given is {self.rule}",
                "leave out `rule=`, or to ignore the column, give `rule_column=''`",
            )
        if rule not in self._by_rule:
            try:
                self._by_rule[rule] = replace(self, rule=rule)
            except ValueError as error:
                raise Unreadable("rule", error) from None
        return self._by_rule[rule]

    def is_board(self, cells: Any) -> bool:
        cells = _cells(cells)
        return self._fits(cells, self.k, self.rule) or bool(self.rule and self._fits(cells, self.k))

    def _fits(self, cells: Any, k: int | None, rule: str | None = None) -> bool:
        try:
            Board(cells, k=k, rule=rule, size=self.size, symbols=self.symbols)
        except (ValueError, TypeError):
            return False
        return True

    def board(self, cells: Any, turn: Any, k: Any) -> Board:
        """The board as the row has it."""
        try:
            return self._remembered_board(cells, turn, k)
        except TypeError:
            # A list cannot be remembered.
            return self._board(cells, turn, k)

    def start(self, k: Any, first_side: str | None = None) -> Board:
        """The empty board on which a row's moves are played."""
        own_k = read_k(k)
        try:
            return Board.empty(
                *self.size or (3, 3),
                k=self.k if own_k is None else own_k,
                rule=self.rule,
                turn=first_side or self.turn or "X",
            )
        except ValueError as error:
            raise Unreadable("setting" if own_k is None else "k", error) from None

    def is_move_list(self, value: Any) -> bool:
        """Whether this is plainly moves: neither a board, a broken one, nor a board's number."""
        is_text = isinstance(value, str) and not (_MARK.search(value) or _NUMBER.fullmatch(value))
        if not (is_text or isinstance(value, list)) or self.is_board(value):
            return False
        moves = list(map(move_text, split_moves(value, self.size)))
        return len(set(moves)) == len(moves) > 0 and all(map(_move_form, moves))

    def is_finished_game(self, moves: Any) -> bool:
        """Whether the moves end a game, counted from 1 or from 0."""
        for first_cell in (0, 1):
            with suppress(ValueError):
                board = self.start(None)
                for move in split_moves(moves, self.size):
                    board = board.play(read_move(move, board.width, board.height, first_cell))
                if board.is_over:
                    return True
        return False

    def _after(self, moves: Any, turn: Any, k: Any) -> Board:
        """The position that a list of moves leads to. The row's turn says who must have begun."""
        items = split_moves(moves, self.size)
        side = None if self.after_move or is_blank(turn) else str(turn).strip().upper()
        if side not in ("X", "O", None):
            raise Unreadable("turn", f"beside moves, a turn is X or O, not {quoted(turn)}")
        board = self.start(k, side and (other(side) if len(items) % 2 else side))
        for number, move in enumerate(items, 1):
            what = f"the position's move {number}, {quoted(move_text(move))},"
            cell, shifted = (cell_or_none(move, board, base) for base in (self.first_cell, 0))
            if cell == OFF_BOARD != shifted:
                raise Unreadable("numbering", f"{what} is off the board, counted from 1")
            try:
                board = board.play(OFF_BOARD if cell is None else cell)
            except IllegalMoveError:
                why = "it is not a move" if cell is None else why_illegal(board, cell)
                where = f"on {board.width}x{board.height} with k={board.k}"
                raise Unreadable("board", f"{what} cannot be played {where}: {why}") from None
        return board

    def before_move(self, cells: Any, move: Any, turn: Any, k: Any) -> tuple[Board, int]:
        """The board before the move, and the move's cell, from a row that shows it after."""
        board = self.board(cells, turn, k)
        cell = read_move(move, board.width, board.height, self.first_cell)
        if not holds_as_last_move(board, cell):
            raise Unreadable(
                "move", f"{board.notation} does not hold {quoted(move)} as a last move"
            )
        rows = board.to_rows()
        rows[cell // board.width][cell % board.width] = None
        try:
            return Board(rows, turn=board[cell], k=board.k, rule=board.rule), cell
        except ValueError as error:
            raise Unreadable("move", f"without {quoted(move)}, {error}") from None

    def _board(self, cells: Any, turn: Any, k: Any) -> Board:
        if isinstance(cells, Board):
            return cells
        if isinstance(cells, MoveList):
            cells = cells.moves
            if type(cells) is int and self.columns.board is None:
                raise Unreadable("board", f"{cells} could be a count of moves, and no position")
            if not (self.is_board(cells) or (isinstance(cells, str) and _MARK.search(cells))):
                return self._after(cells, turn, k)
        if cells is None:
            raise Unreadable("board", "the row has no board")
        cells, own_k = _cells(cells), read_k(k)
        own_turn = None if is_blank(turn) else _number_or_text(turn)
        k = self.k if own_k is None else own_k
        # After the move, its mark tells who moved; a turn could mean either side.
        turn = None if self.after_move else self.turn if own_turn is None else own_turn
        try:
            return Board(
                cells, turn=turn, k=k, rule=self.rule, size=self.size, symbols=self.symbols
            )
        except (ValueError, TypeError, OverflowError) as error:
            if self._fits(cells, k, self.rule):
                part = "setting" if own_turn is None else "turn"
            elif self._fits(cells, k):
                part = "board"
            elif self._fits(cells, self.k) or self._fits(cells, None):
                part = "setting" if own_k is None else "k"
            elif isinstance(cells, str) and re.fullmatch(r"[012]{1,8}", cells):
                raise Unreadable("board", f"{quoted(cells)} may have lost leading zeros") from None
            else:
                part = "board"
            raise Unreadable(part, error) from None


def _cells(value: Any) -> Any:
    if isinstance(value, str):
        return undefused(value)
    if isinstance(value, tuple):
        # A column for each cell.
        return ["" if is_blank(cell) else _cell(cell) for cell in value]
    # pandas takes a board of digits for a number.
    return str(value) if type(value) is int else value


def _cell(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    # Digits alone may be a whole row, such as 012.
    whole = None if value.strip().isdigit() else whole_number(value)
    return undefused(value) if whole is None else str(whole)


def whole_number(value: Any) -> int | None:
    """Also as `3.0` or `3,0`, or as NumPy saves it: `3.000e+00`."""
    text = str(value).strip()
    number = float(text.replace(",", ".")) if _NUMBER.fullmatch(text) else 0.5
    return int(number) if number.is_integer() else None


def _number_or_text(value: Any) -> str | int:
    whole = whole_number(value)
    return str(value).strip() if whole is None else whole


def rule_or_none(value: Any) -> str | None:
    """The rule's own name, for any spelling that `rule=` takes."""
    with suppress(ValueError):
        return Board.empty(5, rule=value).rule if isinstance(value, str) else None
    return None


def read_k(value: Any) -> int | None:
    if is_blank(value):
        return None
    if (whole := whole_number(value)) is not None:
        return whole
    raise Unreadable("k", f"k must be a whole number, not {quoted(value)}")


def why_illegal(board: Board, cell: int) -> str:
    if board.is_over:
        return GAME_OVER
    if cell == OFF_BOARD:
        return "the cell is off the board"
    return "the cell is taken" if board[cell] else f"it is a foul in renju ({_foul(board, cell)})"


def holds_as_last_move(board: Board, cell: int) -> bool:
    """Whether the cell has a mark of a side that could have moved last."""
    marks = board.to_list()
    mark = marks[cell] if cell >= 0 else None
    return mark is not None and marks.count(mark) >= max(marks.count("X"), marks.count("O"))


def read_move(move: Any, width: int, height: int, first_cell: int) -> int:
    """The cell, which may be `OFF_BOARD`."""
    if type(move) is not str:
        move = move_text(move)
    read = _remembered_move if len(move) <= _LONGEST_MOVE_KEPT else _move
    return read(move, width, height, first_cell)


def cell_or_none(move: Any, board: Board, first_cell: int) -> int | None:
    try:
        return read_move(move, board.width, board.height, first_cell)
    except Unreadable:
        return None


def move_text(move: Any) -> str:
    """Any move as text. A tuple comes from several columns: a row and a column, or one-hot."""
    if isinstance(move, tuple):
        if all(map(is_blank, move)):
            return ""
        parts = [str(_number_or_text(part)) for part in move]
        is_lettered = len(parts) == 2 and len(parts[1]) == 1 and parts[1].isalpha()
        return parts[1] + parts[0] if is_lettered else f"({', '.join(parts)})"
    if isinstance(move, list | dict):
        return json.dumps(move, ensure_ascii=False)
    return "" if move is None else str(move)


def _move(text: str, width: int, height: int, first_cell: int) -> int:
    board, numbering = Board.empty(width, height), Numbering(first_cell)
    if (texts := reply_texts(text)) is not None:
        if len(texts) != 1:
            holds = f"{len(texts)} replies" if texts else "no move, and no reply's text"
            raise Unreadable("move", f"{quoted(text)} holds {holds}")
        (text,) = texts.values()
    if "e" in text.lower() and (whole := whole_number(text)) is not None:
        text = str(whole)
    if (cell := numbering.read(text, board)) is not None:
        return cell
    if is_blank(text):
        raise Unreadable("move", "the row has no move")
    if _ONE_HOT.fullmatch(text.strip()):
        flags = re.findall(r"([01])(?:\.0*)?", text)
        if len(flags) == len(board) and flags.count("1") == 1:
            return flags.index("1")
    try:
        return replies.Reader(board, numbering).cell(undefused(text))
    except ValueError as reason:
        raise Unreadable("move", f"{quoted(text)} {reason}") from None


_remembered_move = lru_cache(4096)(_move)
