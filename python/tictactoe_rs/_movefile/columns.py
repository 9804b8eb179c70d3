"""Finding the columns that hold the board, the move, the turn, k and the rule."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from operator import itemgetter
from typing import Any, NamedTuple

from .._io import quoted
from .._native import _move_form
from .advice import Advice, MissingColumn, MoveFileError
from .games import is_final_or_empty
from .move_lists import split_moves
from .names import Places, given_places, is_answer_key, listed, may_be_turn, plain, rank, usual
from .records import Fields, MoveList, UsedColumns, is_blank
from .sample import Sample, numbered_moves
from .values import move_text, rule_or_none, whole_number

_RESULTS = {-1, 0, 1, 2}


class Layout(NamedTuple):
    """The places of each role's columns. With no board, `move` holds a whole game."""

    board: Places
    move: Places
    turn: Places
    k: Places
    rule: Places
    # Whether the board is given as the moves that lead to it.
    is_listed: bool = False

    def reader(self, names: Sequence[str]) -> Callable[[list[Any]], Fields]:
        """Takes a row with a None after it, which stands in for each column that is missing."""
        if all(len(places) < 2 for places in self[:5]) and self.board and not self.is_listed:
            return itemgetter(*(places[0] if places else -1 for places in self[:5]))
        board, move, turn, k, rule = (itemgetter(*places or [-1]) for places in self[:5])
        if self.is_listed:
            return lambda row: (MoveList(board(row), ()), move(row), turn(row), k(row), rule(row))
        if self.board:
            return lambda row: (board(row), move(row), turn(row), k(row), rule(row))
        columns = tuple(names[place] for place in self.move)
        return lambda row: (None, MoveList(move(row), columns), None, k(row), rule(row))

    def used(self, names: Sequence[str]) -> UsedColumns:
        roles = zip(
            ("board", "move" if self.board else "game", "turn", "k", "rule"), self[:5], strict=True
        )
        return {(role, names[place]): None for role, places in roles for place in places}


def find_layout(names: Sequence[str], sample: Sample) -> Layout:
    """The layout under a header. The sample serves where the names do not tell."""
    if sample.rows and _only_count(names):
        return _by_values(names, sample)
    given = sample.options.columns
    board, move, turn, k, rule = (given_places(names, each) for each in given)
    if given.board is None:
        board = usual(names, "board", move)
    moves = [move] if move else _usual_moves(names, board)
    move = sum(moves, ())
    if given.turn is None:
        turn = usual(names, "turn", board + move)
    if given.k is None:
        k = usual(names, "k")
    if given.rule is None:
        rule = _rule_column(names, sample)
    numbered = numbered_moves(names)
    if not board and given.board is None:
        board = sample.cell_columns(names, move + turn + k + rule + numbered)
    if board and not move and len(numbered) >= 9 and _are_flags(sample, numbered):
        moves = [move := numbered]
    games = [
        each for each in moves if not board and (given.board == "" or sample.holds_games(each))
    ]
    if not (board or games) and move and given.board is None:
        # Beside a move, a list of moves is its position, unless the game is over.
        lists = usual(names, "game", move)
        board = lists if lists and not sample.mostly(sample.options.is_finished_game, lists) else ()
    if board and move:
        is_listed = len(board) == 1 and sample.holds_move_lists(names[board[0]], board[0])
        return Layout(board, _only_move(names, moves), turn, k, rule, is_listed)
    if games:
        return Layout((), _only_move(names, games), (), k, rule)
    if not (game := () if given.move else numbered or usual(names, "game")):
        role = "move" if board or given.board == "" else "board"
        raise MissingColumn(
            f"no {role} column was found among {listed(names)}", f"name it with `{role}_column=`"
        )
    if board and not sample.mostly(partial(is_final_or_empty, sample.options), board, game):
        raise MoveFileError(
            f"{quoted(names[game[0]])} could be a whole game, or moves in the row's board",
            "give `board_column=''` to replay each game, or name the move with `move_column=`",
        )
    return Layout((), game, (), k, rule)


def find_unnamed(sample: Sample) -> tuple[list[str], Layout]:
    """The layout of rows with no header, and names for their columns: numbers from 1."""
    columns = max(map(len, sample.rows))
    layout = _by_values([str(place + 1) for place in range(columns)], sample)
    if not layout.board and len(layout.move) == columns > 1:
        # A later game may be longer than these.
        width, height = sample.options.size or (3, 3)
        columns = max(columns, width * height)
        layout = layout._replace(move=tuple(range(columns)))
    return [str(place + 1) for place in range(columns)], layout


def _by_values(names: Sequence[str], sample: Sample) -> Layout:
    width, given = len(names), sample.options.columns
    board, move, turn, k, rule = (given_places(names, each) for each in given)
    if given.board is None:
        board = sample.unnamed_board(width, move + turn + k + rule)
    is_listed = not board or (len(board) == 1 and sample.holds_move_lists("", board[0]))
    if not board:
        if not (game := move if given.board == "" and move else sample.unnamed_games(width)):
            _check_size(names, sample)
            raise MissingColumn("the file has no header row")
        is_open = len(game) == 1 and given.board is None and move != game
        if not (is_open and (move := move or _moves_beside(names, sample, game[0]))):
            return Layout((), game, (), k, rule)
        board = game
    if given.turn is None:
        others = (place for place in range(width) if place not in board + move)
        sides = tuple(filter(sample.holds_sides, others))
        # After the move, a side is as likely the winner.
        moves = move or sample.unnamed_moves(width, board)
        turn = sides if len(sides) == 1 and moves and sides[0] < moves[0] else ()
    if not move and len(move := sample.unnamed_moves(width, board + turn + k + rule)) != 1:
        which = " or ".join(names[place] for place in move[:3])
        raise MoveFileError(
            "the columns have no names, and "
            + (f"the move could be column {which}" if move else "none seems to hold moves"),
            "give its number with `move_column=`",
        )
    return Layout(board, move, turn, k, rule, is_listed)


def _check_size(names: Sequence[str], sample: Sample) -> None:
    """Lists of moves may have gone unnoticed only because the board is too small for them."""
    largest = sample._replace(options=replace(sample.options, size=(26, 26)))
    width, height = sample.options.size or (3, 3)
    for place, name in enumerate(names):
        if largest.holds_games((place,)) and not sample.holds_games((place,)):
            raise MoveFileError(
                f"column {name} holds lists of moves that do not fit a {width}x{height} board",
                "give its size with `size=`",
            )


def _moves_beside(names: Sequence[str], sample: Sample, lists: int) -> Places:
    """A column of single moves makes each list a position. A number may as well be a count."""
    if sample.mostly(sample.options.is_finished_game, (lists,)):
        return ()
    others = sample.unnamed_moves(len(names), (lists,))
    size = sample.options.size
    forms = {_form(move) for moves in sample.values(lists) for move in split_moves(moves, size)}
    alike = [n for n in others if sample.mostly(lambda move: _form(move) in forms, (n,))]
    moves = tuple(n for n in alike if not set(map(whole_number, sample.values(n))) <= _RESULTS)
    if len(moves) > 1 or (moves and "number" in forms):
        raise MoveFileError(
            f"column {names[lists]} could be whole games, or positions for the move in column "
            f"{names[moves[0]]}",
            "give `board_column=''` for games, or the move's column with `move_column=`",
        )
    return moves


def _form(move: Any) -> str | None:
    return _move_form(move_text(move))


def unused_columns(names: Sequence[str], sample: Sample, layout: Layout) -> Iterator[Advice]:
    """A remark on each column that is not used, but may have been meant."""
    used, given = {place for places in layout[:5] for place in places}, sample.options.columns
    for place, name in enumerate(names):
        if place in used or not layout.board:
            continue
        if given.board is None and rank(name, "board") is not None:
            remedy = "to use it, give `board_column=`."
        elif given.move is None and rank(name, "column") == 0:
            remedy = "to use a row and a column, give `move_column=` 'ROW,COLUMN'."
        elif given.move is None and rank(name, "move") is not None:
            remedy = "to use it, give `move_column=`."
        elif given.rule is None and not layout.rule and plain(name) in ("rule", "rules"):
            remedy = "to use it, give `rule_column=`."
        elif given.turn is None and not layout.turn and _looks_like_turn(name, sample, place):
            remedy = "to use it, give `turn_column=`."
        else:
            continue
        yield Advice(f"Column {quoted(name)} is not used", remedy)


def _usual_moves(names: Sequence[str], board: Places) -> list[Places]:
    """Each column, or row and column, that is named as a move. An answer key yields to others."""
    moves: list[Places] = [
        (place,)
        for place, name in enumerate(names)
        if place not in board and rank(name, "move") is not None
    ]
    if (column := usual(names, "column", board)) and (row := usual(names, "row", board)):
        moves.append(row + column)
    return [places for places in moves if not is_answer_key(names[places[0]])] or moves


def _rule_column(names: Sequence[str], sample: Sample) -> Places:
    """One with values, but no rule among them, means something else, such as a prompt's variant."""

    def may_hold_rules(place: int) -> bool:
        values = sample.values(place)
        return any(map(rule_or_none, values)) or all(map(is_blank, values))

    others = tuple(
        place
        for place, name in enumerate(names)
        if rank(name, "rule") is None or not may_hold_rules(place)
    )
    return usual(names, "rule", others)


def _only_move(names: Sequence[str], moves: list[Places]) -> Places:
    """No name is sure enough to choose by: even `move` or `answer` may be the key."""
    if len(moves) > 1:
        first, second = (quoted(",".join(names[place] for place in each)) for each in moves[:2])
        raise MoveFileError(
            f"both {first} and {second} could be the move column", "name one with `move_column=`"
        )
    return moves[0]


def _only_count(names: Sequence[str]) -> bool:
    """pandas names columns 0, 1, 2 and so on. Three to nine such numbers may be a game."""
    numbers = names[1:] if names and names[0] in ("", "index") else names
    is_count = all(str(number) == name for number, name in enumerate(numbers))
    return is_count and (len(numbers) == 2 or len(numbers) > 9)


def _looks_like_turn(name: str, sample: Sample, place: int) -> bool:
    values = {str(row[place]).strip() for row in sample.rows if place < len(row)}
    is_numeric = name.isdigit() and values in ({"1", "-1"}, {"1", "2"})
    is_result = any(word in name.lower() for word in ("win", "result", "outcome"))
    return is_numeric or may_be_turn(name) or (sample.holds_sides(place) and not is_result)


def _are_flags(sample: Sample, places: Places) -> bool:
    flags = {str(flag) for row in sample.values(*places) for flag in row if not is_blank(flag)}
    return flags <= {"0", "1", "0.0", "1.0"}
