"""Stopping where the totals would mislead, because the file means something else."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from .._game.moves import OFF_BOARD, is_3x3
from .._io import quoted
from .._native import Board, grade
from .advice import Advice, MoveFileError
from .answer_key import Replies
from .move_lists import split_moves
from .names import as_dict, rank
from .records import MoveFile, MoveList, Record, is_blank, located
from .values import Options, Unreadable, cell_or_none, holds_as_last_move, move_text, rule_or_none

# Rows are looked at this many at a time, until this many moves have been seen.
SAMPLE = 1000
_DECIMAL_COMMA = re.compile(r"\s*(\d+),0+\s*")
_COUNT = re.compile(r"\s*\d\d?(\.0)?\s*")
_BARE_PAIR = re.compile(r"\s*\d+,\d+\s*")
_SEVERAL = re.compile(r"[\[({]?\s*\d+(?:[\s,;|]+\d+){2,}\s*[\])}]?")
_WHICH_NUMBERING = "say which is meant with `zero_based=True` or `zero_based=False`"
_REMEDIES = {
    "board": "if they are boards, say how to read them with `size=` or `symbols=`",
    "moves": "check that `size=`, `k=` and `rule=` are those of the games",
    "turn": "to ignore that column, give `turn_column=''`",
    "k": "to ignore that column, give `k_column=''`",
    "rule": "to ignore that column, give `rule_column=''`",
}


def checked(table: MoveFile, records: Iterator[Record], options: Options) -> Iterator[Record]:
    """The records, each of the first ones only after it has been looked at."""
    evidence = _Evidence(options, table)
    while evidence.moves < SAMPLE and (sample := list(islice(records, SAMPLE))):
        for record in sample:
            evidence.add(record)
            if options.columns.rule is None and is_blank(record[2][4]) and not record[3]:
                _check_unused_rule(as_dict(record[1], table.header), options)
        evidence.check()
        yield from sample
    table.remarks.extend(evidence.remarks())
    yield from records


def _check_unused_rule(row: dict[str, object], options: Options) -> None:
    """A column whose first rows named no rule was taken to mean something else."""
    for name, value in row.items():
        rule = rule_or_none(value) if rank(name, "rule") is not None else None
        if rule not in (None, options.rule or "freestyle"):
            raise MoveFileError(
                f"column {quoted(name)} names {rule}, but no rule in its first rows",
                "to use it, name it with `rule_column=`; to ignore it, give `rule_column=''`",
            )


class _Evidence:
    """What the rows say. A list of two holds a count for moves from 0, and one for moves from 1."""

    def __init__(self, options: Options, table: MoveFile) -> None:
        self._options, self._delimiter = options, table.delimiter
        self._replies = Replies(table)
        self._given: Counter[str] = Counter()
        self._unreadable: Counter[str] = Counter()
        self._first_unreadable: dict[str, str] = {}
        # Moves on unfinished boards. A whole game counts as one.
        self.moves = 0
        self._unit = "moves"
        self._illegal = [0, 0]
        self._games_off_board = 0
        self._games_of_one_number = 0
        self._has_pairs = self._has_move_lists = False
        # On boards where either side could be to move, and nothing says which.
        self._mistakes_as: Counter[str] = Counter()
        self._decimals: list[tuple[str, Board]] = []
        self._lists: list[str] = []
        # For each different question, whether the board holds the move, and the chance of that.
        self._held: dict[tuple[Board, int], tuple[list[bool], float]] = {}

    def add(self, record: Record) -> None:
        where, row, (cells, move, turn, k, rule), problem = record
        self._given.update(
            board=1, turn=not is_blank(turn), k=not is_blank(k), rule=not is_blank(rule)
        )
        self._has_move_lists |= isinstance(cells, MoveList)
        if isinstance(cells, MoveList) and self._options.columns.board is None:
            self._games_of_one_number += bool(_COUNT.fullmatch(str(cells.moves)))
        try:
            if problem:
                raise Unreadable("row", problem)
            if isinstance(move, MoveList):
                self._add_game(self._options.under(rule).start(k), move)
            else:
                board = self._options.under(rule).board(cells, turn, k)
                self._add_move(board, move)
                if self._options.columns.move is None:
                    self._replies.add(row, board)
                if is_blank(turn) and not (self._options.turn or self._options.after_move):
                    self._add_either_side(board, move)
        except Unreadable as error:
            self._unreadable[error.part] += 1
            self._first_unreadable.setdefault(error.part, f"{located(where)}: {error}")
            if error.part == "turn":
                # A board after its move contradicts the turn of the side that made it.
                with suppress(Unreadable):
                    self._add_move(self._options.under(rule).board(cells, None, k), move)

    def _add_move(self, board: Board, move: object) -> None:
        text = move_text(move)
        self._given["move"] += not is_blank(text)
        if _DECIMAL_COMMA.fullmatch(text):
            self._decimals.append((text, board))
        else:
            self._has_pairs |= bool(_BARE_PAIR.fullmatch(text))
        from_0, from_1 = cells = [cell_or_none(text, board, base) for base in (0, 1)]
        if from_0 is None or from_1 is None:
            if _SEVERAL.fullmatch(text.strip()[:200]) and len(self._lists) < SAMPLE:
                self._lists.append(text)
            return
        held = [holds_as_last_move(board, cell) for cell in (from_0, from_1)]
        if len(self._held) < SAMPLE and (board, from_0) not in self._held:
            chance = sum(holds_as_last_move(board, cell) for cell in range(len(board))) / len(board)
            self._held[board, from_0] = held, chance
        if self._options.after_move or not board.is_over:
            self.moves += 1
            for base, cell in enumerate(cells):
                is_legal = held[base] if self._options.after_move else cell in board.legal_moves
                self._illegal[base] += not is_legal

    def _add_either_side(self, board: Board, move: object) -> None:
        marks = board.to_list()
        cell = cell_or_none(move, board, self._options.first_cell)
        is_even = marks.count("X") == marks.count("O")
        if is_even and is_3x3(board) and not board.is_over and cell is not None:
            for side in ("X", "O"):
                either = Board(marks, turn=side, rule=board.rule)
                self._mistakes_as[side] += grade(either, cell) == "mistake"

    def _add_game(self, board: Board, game: MoveList) -> None:
        moves = split_moves(game.moves, self._options.size)
        self.moves, self._unit = self.moves + bool(moves), "games"
        is_off = [
            OFF_BOARD in (cell_or_none(move, board, base) for move in moves) for base in (0, 1)
        ]
        self._games_off_board += all(is_off)
        self._games_of_one_number += bool(_COUNT.fullmatch(str(game.moves)))
        for base in (0, 1):
            self._illegal[base] += is_off[base]
        if moves and all(_DECIMAL_COMMA.fullmatch(move_text(move)) for move in moves):
            self._decimals.append((move_text(moves[0]), board))
        self._given["move"] += bool(moves)

    def check(self) -> None:
        self._replies.check()
        if self._unreadable["numbering"] and self._options.zero_based is None:
            raise MoveFileError(self._first_unreadable["numbering"], _WHICH_NUMBERING)
        self._check_column("rule")
        self._check_column("k")
        self._check_column("board")
        self._check_form_of_moves()
        self._check_held()
        self._check_column("turn")
        self._check_numbering()

    def _check_column(self, part: str) -> None:
        bad, given = self._unreadable[part], self._given[part]
        # Among good boards, bad ones are only counted. A turn, k or rule that is often wrong
        # means something else, and so changes the verdicts of the other rows too.
        if bad * 2 > given or (part != "board" and bad and bad * (4 if bad > 1 else 2) >= given):
            raise MoveFileError(
                f"the {part} column cannot be read in {bad:,} of the first {given:,} rows "
                f"({self._first_unreadable[part]})",
                _REMEDIES["moves" if part == "board" and self._has_move_lists else part],
            )

    def _check_form_of_moves(self) -> None:
        are_most = len(self._decimals) * 2 > self._given["move"]
        are_alone = self._decimals and self._delimiter == ";" and not self._has_pairs
        if (are_most or are_alone) and not self._are_pairs():
            raise MoveFileError(
                f"a move such as {quoted(self._decimals[0][0])} could be a number with a decimal "
                "comma, or a row and a column; write whole numbers, or a row and column in brackets"
            )
        if len(self._lists) * 5 > min(self._given["move"], 4 * SAMPLE) and len(self._lists) > 1:
            raise MoveFileError(
                f"the move column holds lists such as {quoted(self._lists[0])}, so two numbers "
                "could be two moves or a row and a column; give one move in each row"
            )
        if self._games_of_one_number * 2 > max(self.moves, self._given["move"]):
            raise MoveFileError(
                "no board column was found, and a row has one number where a game's moves would be",
                "name it with `board_column=`",
            )
        if self._games_off_board * 2 > self.moves:
            width, height = self._options.size or (3, 3)
            raise MoveFileError(
                f"{self._games_off_board:,} of the first {self.moves:,} games do not fit "
                f"a {width}x{height} board",
                "give its size with `size=`",
            )

    def _are_pairs(self) -> bool:
        """Whether `2,0` is a cell in the left column. Semicolons go with decimal commas."""
        return (
            bool(self._options.zero_based)
            and self._delimiter != ";"
            and all(int(text.split(",")[0][:9]) < board.height for text, board in self._decimals)
        )

    def _check_held(self) -> None:
        options, count = self._options, len(self._held)
        bases = (0, 1) if options.zero_based is None else (options.first_cell,)
        for base in bases if options.after_move is None else ():
            chances = [chance for held, chance in self._held.values() if held[base]]
            by_luck = sum(map(math.log, chances)) + math.log(math.comb(count, len(chances)))
            if len(chances) >= max(0.8 * count, 2) and by_luck < math.log(0.01):
                which = "each board" if len(chances) == count else "nearly every board"
                raise MoveFileError(
                    f"counted from {base}, {which} already holds its move",
                    "to take each move back first, give `after_move=True`"
                    + (" and `zero_based=True`" if base == 0 and not options.zero_based else "")
                    + "; to grade the boards as they are, `after_move=False`",
                )

    def _comparison(self) -> str:
        used = self._options.first_cell
        what = "are not on their board" if self._options.after_move else "are illegal"
        if self._unit == "games":
            what = "leave the board"
        return (
            f"{self._illegal[used]:,} of the first {self.moves:,} {self._unit} {what} counted from "
            f"{used}, but {self._illegal[1 - used]:,} counted from {1 - used}"
        )

    def _check_numbering(self) -> None:
        from_0, from_1 = self._illegal
        is_plain = from_1 * 5 > self.moves > from_0 * 20
        # A weak player makes illegal moves however they are counted, but far more the wrong way.
        is_likely = from_1 - from_0 > max(self.moves / 5, 4)
        if self._options.zero_based is None and (is_plain or is_likely):
            raise MoveFileError(self._comparison(), _WHICH_NUMBERING)

    def remarks(self) -> Iterator[Advice]:
        used = self._options.first_cell
        ours, other = self._illegal[used], self._illegal[1 - used]
        if ours > 2 * other and ours * 20 > self.moves and ours > 1:
            keyword = "`zero_based=True`" if used else "`zero_based=False`"
            yield Advice(self._comparison(), f"if that is how they count, give {keyword}.")
        as_x, as_o = self._mistakes_as["X"], self._mistakes_as["O"]
        if as_x >= max(4 * as_o, 10):
            yield Advice(
                f"Where either side could be to move, X is taken to be. {as_x:,} of the first such "
                f"moves are mistakes for X, but {as_o:,} for O",
                "if they are O's, give `turn='O'`.",
            )
