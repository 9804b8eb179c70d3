"""Finding the records in JSON: wrapped in objects, keyed by board, or in pandas' layouts."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from .._io import quoted
from .advice import Advice, MissingColumn, MoveFileError
from .columns import Layout, find_layout, find_unnamed, unused_columns
from .names import as_dict, distinct, ranks
from .records import NO_FIELDS, Fields, MoveList, UsedColumns
from .responses import reply_texts
from .sample import Sample
from .values import Options

_DEEPEST = 8
_SAMPLE = 50
_LAYOUTS_KEPT = _MOST_SHARED = 256
# Under any other key, a list of lists is more likely a board, or the winning lines.
_TABLE_KEYS = ("", "data", "rows", "values", "records", "results", "games")
_INDEX = re.compile(r"\[(-?\d{1,9})\]")

Object = dict[str, Any]
# A row, its fields, and what is wrong with it if anything is.
Found = tuple[Any, Fields, str | None]
# An object's keys, and the types of their values.
_Kind = tuple[tuple[str, ...], tuple[type, ...]]


class _Shape(NamedTuple):
    layout: Layout
    read: Callable[[list[Any]], Fields]
    columns: UsedColumns


class _Inner(dict[str, Any]):
    """The only record in an object, with that object's other fields `around` it."""

    around: Object


def surroundings(row: Any) -> Object:
    return row.around if isinstance(row, _Inner) else {}


def _surrounded(row: Any, around: Object) -> Any:
    if not (around and isinstance(row, dict)):
        return row
    inner = _Inner(row)
    inner.around = around | surroundings(row)
    return inner


def flattened(value: Object, depth: int = 3) -> Object:
    """With the fields of inner objects under names such as `input.board`."""
    fields: Object = {}
    for name, field in value.items():
        # As in `choices`, where an API gives its one reply.
        inner = field[0] if isinstance(field, list) and len(field) == 1 else field
        if isinstance(inner, dict) and inner and depth:
            fields |= {f"{name}.{key}": part for key, part in flattened(inner, depth - 1).items()}
        else:
            fields[name] = field
    return fields


def _with_paths(value: Object, paths: list[str]) -> Object:
    """With a field for each path, such as `choices[0].text`, that leads somewhere."""
    for path in paths:
        with suppress(LookupError, TypeError, ValueError):
            field: Any = value
            for step in _INDEX.sub(r".\1", path).split("."):
                field = field[int(step) if isinstance(field, list) else step]
            value = value | {path: field}
    return value


def _ensure_one_reply(move: Any, columns: UsedColumns) -> None:
    if len(texts := reply_texts(move) or {}) > 1:
        name = next(name for role, name in columns if role == "move")
        first, second, *_ = (f"{name}{path}" for path in texts)
        raise MoveFileError(
            f"both {first!r} and {second!r} could be the reply", "name one with `move_column=`"
        )


class RecordFinder:
    """Walks the values of one file. A record also gets the plain fields of what encloses it."""

    def __init__(self, options: Options) -> None:
        self.remarks: list[Advice] = []
        self.columns: UsedColumns = {}
        self._options = options
        self._paths = [
            name for name in options.columns if isinstance(name, str) and _INDEX.search(name)
        ]
        self._shapes: dict[tuple[str, ...], _Shape] = {}
        self._errors: dict[_Kind, MoveFileError] = {}
        self._misses: Counter[_Kind] = Counter()

    def records(self, value: Any, outer: Object, key: str = "", depth: int = 0) -> list[Found]:
        """Empty if the value holds nothing to grade."""
        if depth > _DEEPEST:
            return []
        if isinstance(value, list):
            return self._in_list(value, outer, key, depth)
        if not isinstance(value, dict):
            return []
        if self._paths:
            value = _with_paths(value, self._paths)
        row = _merged(outer, value) if outer else value
        shape = self._shape(row)
        fields = shape.read([*row.values(), None]) if isinstance(shape, _Shape) else None
        is_plain = fields and _is_plain(fields)
        if not is_plain and (found := self._in_columns(value, outer, depth)):
            return found
        if fields and (is_plain or not self._wraps_records(value, fields, depth)):
            assert isinstance(shape, _Shape)
            if not is_plain:
                _ensure_one_reply(fields[1], shape.columns)
            self.columns |= shape.columns
            return [(row, fields, None)]
        if not isinstance(shape, _Shape | MissingColumn) and not _has_boards_inside(value):
            return []
        if found := self._in_object(value, outer, depth):
            return found
        flat = flattened(value)
        return self.records(flat, outer, key, _DEEPEST) if flat.keys() != value.keys() else []

    def stray(self, value: Any, outer: Object) -> Found:
        """A row that stands among records, but is not one."""
        if not isinstance(value, dict):
            return value, NO_FIELDS, "the row is not a JSON object"
        row = _merged(outer, value)
        shape = self._shape(row)
        if not isinstance(shape, _Shape | MissingColumn):
            # Its neighbours may lack one of the two columns, and be graded by the wrong one.
            raise shape
        return row, NO_FIELDS, "it has no move" if isinstance(shape, _Shape) else shape.args[0]

    def complaint(self) -> MoveFileError | None:
        """Why the commonest kind of object is no record. An ambiguity says more than a lack."""
        kinds = sorted(self._errors, key=lambda kind: (-self._misses[kind], -len(kind[0])))
        errors = (self._errors[kind] for kind in kinds)
        return min(errors, key=lambda error: isinstance(error, MissingColumn), default=None)

    def _shape(self, row: Object, weight: int = 1) -> _Shape | MoveFileError:
        names = tuple(row)
        if shape := self._shapes.get(names):
            return shape
        if len(self._shapes) + len(self._errors) >= _LAYOUTS_KEPT:
            self._shapes, self._errors, self._misses = {}, {}, Counter()
        kind = names, tuple(map(type, row.values()))
        if kind not in self._errors:
            sample = Sample([list(row.values())], self._options)
            try:
                layout = find_layout(names, sample)
                self._remark(*unused_columns(names, sample, layout))
                shape = _Shape(layout, layout.reader(names), layout.used(names))
                # A blank, for one, does not show whether its column has boards or lists of moves.
                is_shown = not layout.board or layout.is_listed
                is_sure = is_shown or sample.mostly(self._options.is_board, layout.board)
                return self._shapes.setdefault(names, shape) if is_sure else shape
            except MoveFileError as error:
                self._errors[kind] = error.with_traceback(None)
        self._misses[kind] += weight
        return self._errors[kind]

    def _remark(self, *remarks: Advice) -> None:
        self.remarks += [remark for remark in remarks if remark not in self.remarks]
        del self.remarks[20:]

    def _wraps_records(self, value: Object, fields: Fields, depth: int) -> bool:
        """Whether an object with a field such as `moves` or `output` only holds other records."""
        lists = value.values() if isinstance(fields[1], MoveList) else [fields[1]]
        firsts = [items[0] for items in lists if isinstance(items, list) and items]
        return any(
            isinstance(first, dict) and self.records(first, {}, "", depth + 1) for first in firsts
        )

    def _in_list(self, items: list[Any], outer: Object, key: str, depth: int) -> list[Found]:
        is_table = items and all(isinstance(item, list) for item in items)
        if is_table and not any(isinstance(cell, dict) for cell in items[0]):
            return self._in_rows(items, outer) if key.lower() in _TABLE_KEYS else []
        found = [self.records(item, outer, "", depth + 1) for item in items]
        if not any(found):
            return []
        pairs = zip(items, found, strict=True)
        return [row for item, rows in pairs for row in rows or [self.stray(item, outer)]]

    def table(self, rows: list[list[Any]]) -> tuple[bool, Callable[[list[Any]], Found]]:
        """For rows that are lists: whether the first is a header, and what reads any other."""
        sample = Sample(rows[1:_SAMPLE], self._options)
        try:
            names = distinct(map(str, rows[0]))
            layout, has_header = find_layout(names, sample), True
        except MissingColumn:
            sample = Sample(rows[:_SAMPLE], self._options)
            (names, layout), has_header = find_unnamed(sample), False
        self._remark(*unused_columns(names, sample, layout))
        self.columns |= layout.used(names)
        read, padding = layout.reader(names), [None] * (len(names) + 1)
        return has_header, lambda row: (as_dict(row, names), read(row + padding), None)

    def _in_rows(self, rows: list[list[Any]], outer: Object) -> list[Found]:
        try:
            has_header, read = self.table(rows)
        except MissingColumn:
            return []
        return [(outer | row, fields, None) for row, fields, _ in map(read, rows[has_header:])]

    def _in_columns(self, value: Object, outer: Object, depth: int) -> list[Found]:
        """pandas' `split`, and its `columns` and `list`, which hold a column under each key."""
        names, data = value.get("columns"), value.get("data")
        if isinstance(names, list) and isinstance(data, list):
            if not all(isinstance(row, list) for row in data):
                return []
            index = value.get("index")
            if isinstance(index, list) and self._are_boards(index):
                names = ["board", *names]
                data = [[board, *row] for board, row in zip(index, data, strict=False)]
            return self._in_rows([names, *data], outer)
        columns = {
            name: column if isinstance(column, dict) else dict(enumerate(column))
            for name, column in value.items()
            if isinstance(column, dict | list)
        }
        index = next(iter(columns.values()), {}).keys()
        if not index or any(column.keys() != index for column in columns.values()):
            return []
        plain = _shared({name: field for name, field in value.items() if name not in columns})
        rows = [plain | {name: column[at] for name, column in columns.items()} for at in index]
        is_keyed = any(isinstance(column, dict) for column in value.values())
        trial = RecordFinder(self._options)
        for row in rows[:_SAMPLE]:
            shape = trial._shape(row)
            if not isinstance(shape, _Shape):
                if is_keyed and all(str(at).isdigit() for at in index):
                    # So that a complaint names these columns.
                    self._shape(row, weight=2 * len(columns))
                return []
            used = [tuple(row)[place] for place in shape.layout.board + shape.layout.move]
            board = shape.read([*row.values(), None])[0]
            is_board = shape.layout.is_listed or self._options.is_board(board)
            is_read = is_board if shape.layout.board else is_keyed
            if is_read and all(name in columns for name in used):
                return self._in_list(rows, outer, "", depth)
        return []

    def _in_object(self, value: Object, outer: Object, depth: int) -> list[Found]:
        if self._are_boards(value):
            return self._under_boards(value, outer, depth)
        plain = {
            name: field
            for name, field in value.items()
            if not isinstance(field, dict | list)
            or (isinstance(field, list) and _role(name) == "board")
        }
        shared = _shared({name: plain[name] for name in plain if _role(name) != "move"})
        outer = _merged(outer, shared)
        inner = {name: field for name, field in value.items() if name not in plain}
        found = {name: self.records(field, outer, name, depth + 1) for name, field in inner.items()}
        kept = [name for name in inner if found[name]]
        if len(kept) == 1 and len(found[kept[0]]) == 1:
            ((row, fields, problem),) = found[kept[0]]
            others = {
                name: value[name] for name in value if name not in kept and name not in shared
            }
            return [(_surrounded(row, others), fields, problem)]
        if len(kept) < 2:
            return found[kept[0]] if kept else []
        is_keyed = all(isinstance(inner[name], dict) and len(found[name]) == 1 for name in kept)
        if not is_keyed:
            remedy = "to count them apart, give `by=` 'key'."
            first, second = map(quoted, kept[:2])
            if not any(remark.remedy == remedy for remark in self.remarks):
                self._remark(Advice(f"There are records under both {first} and {second}", remedy))
        result = []
        for name, field in inner.items():
            # Among records under their ids, one that lacks a field still counts.
            is_alike = is_keyed and isinstance(field, dict) and field.keys() & inner[kept[0]].keys()
            rows = found[name] or ([self.stray(field, outer)] if is_alike else [])
            result += [(_keyed(row, name), fields, problem) for row, fields, problem in rows]
        return result

    def _are_boards(self, keys: Iterable[Any]) -> bool:
        first = list(islice(keys, _SAMPLE))
        return sum(map(self._options.is_board, first)) * 2 > len(first)

    def _under_boards(self, value: Object, outer: Object, depth: int) -> list[Found]:
        board, move = (
            given if given and isinstance(given, str) else role
            for role, given in zip(("board", "move"), self._options.columns, strict=False)
        )
        result, is_any = [], False
        for key, field in value.items():
            items = field if isinstance(field, list) else [field]
            if not any(isinstance(item, dict) for item in items):
                field = {move: field}
            known = _merged(outer, {board: key})
            rows = self.records(field, known, "", depth + 1)
            is_any |= bool(rows)
            result += rows or [self.stray(field, known)]
        return result if is_any else []


def _is_plain(fields: Fields) -> bool:
    """Whether these are surely one record's, and not a column of many."""
    board, move = fields[:2]
    move = move[0] if type(move) is tuple else move
    return board is not None and not isinstance(move, dict | list)


def _has_boards_inside(value: Object) -> bool:
    lists = (field for field in value.values() if isinstance(field, list) and field)
    return any(isinstance(items[0], dict) and "board" in map(_role, items[0]) for items in lists)


def _role(name: str) -> str | None:
    return next((role for role in ("board", "move", "turn") if role in ranks(name)), None)


def _shared(fields: Object) -> Object:
    """The fields to copy into each record. With no bound, the work would be rows times fields."""
    numbered = enumerate(fields.items())
    return {name: field for n, (name, field) in numbered if n < _MOST_SHARED or ranks(name)}


def _merged(outer: Object, own: Object) -> Object:
    """An outer board or turn belongs to another position than an object's own."""
    roles = set(map(_role, own)) - {None}
    if "board" in roles:
        roles.add("turn")
    return {name: field for name, field in outer.items() if _role(name) not in roles} | own


def _keyed(row: Any, key: str) -> Any:
    if not isinstance(row, dict):
        return row
    return _surrounded({distinct(["key"], row)[0]: key, **row}, surroundings(row))
