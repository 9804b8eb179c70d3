"""What columns are usually called, and names for the ones that we add."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from .._io import quoted
from .advice import MissingColumn, MoveFileError

# Columns, by their places in a row.
Places = tuple[int, ...]

_KEY = "best|optimal|correct|target"
_WHOSE = f"{_KEY}|chosen|selected|predicted|next|ai|bot|llm|model|agent|player"
# For each role, patterns from the likeliest name down. Those that match one pattern are equals.
_USUAL = {
    "board": [
        "board",
        "position|state|grid|boardstate|gamestate|boardhash|notation",
        "(current|input|game)(board|state|status|position|boardstate)|observation|obs"
        "|(board|state)(before|str|string|text|config|configuration|position)",
    ],
    "move": [
        "move",
        "cell|action|answer|response|prediction|choice|played|output"
        "|nextmove|modelmove|modelanswer|modeloutput",
        f"({_WHOSE})?(move|action|cell)(target|taken|played|made|chosen|index|idx|pos|position)?",
        "(llm|model|raw|ai|bot|agent|predicted)?"
        "(reply|response|completion|generation|answer|output|prediction|guess)",
    ],
    "row": [f"({_WHOSE}|move|action)?row(index|idx)?", "r"],
    "column": [f"({_WHOSE}|move|action)?(col|column)(index|idx)?", "c"],
    "game": [
        "moves|actions|(move|action|game)s?(list|sequence|seq|history|moves)",
        "history|sequence",
    ],
    "turn": ["turn", "tomove|sidetomove", "(player|whose|current)turn|playertomove|toplay"],
    "k": ["k"],
    # `--out` adds `rule_2` beside a `rule` that means something else.
    "rule": [r"(game)?(rules?|ruleset|variant)\d*"],
}
_ANY_USUAL = re.compile("|".join(pattern for patterns in _USUAL.values() for pattern in patterns))
# These may hold the side to move, but as often hold a name or a count.
_MAYBE_TURN = re.compile(
    r"(?!re).*turn|turn.*|.*tomove|(current|next|active|move)?(player|side|mark|symbol)|mover"
)

_BOOKKEEPING = re.compile(
    r"(?!pred|cell|square|action|choice|chosen|answer_n)"
    r"(\w+_)?(u?u?id|number|no|count|tokens|ms|seconds|time|latency|score|reward|prompt|question)"
    r"|(n|num|legal|valid|available|empty|is)(_\w+)?|unnamed|index|idx|ply|step|turn|game|round"
    r"|episode|epoch|trial|run|seed|depth|level|difficulty|size|value|temperature|player|winner"
    r"|outcome|move_read"
)


def plain(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())


@lru_cache(maxsize=4096)
def ranks(name: str) -> dict[str, int]:
    """For each role that a name may have, 0 if it is the likeliest. `input.board` comes last."""
    found: dict[str, int] = {}
    for is_nested, word in enumerate([plain(name), plain(name.rpartition(".")[2])]):
        for role, patterns in _USUAL.items() if _ANY_USUAL.fullmatch(word) else ():
            for place, pattern in enumerate(patterns, is_nested * len(patterns)):
                if re.fullmatch(pattern, word):
                    found.setdefault(role, place)
    return found


def rank(name: str, role: str) -> int | None:
    return ranks(name).get(role)


def is_answer_key(name: str) -> bool:
    """Whether the name says that the column holds the right move, and so not the one played."""
    return bool(re.search(_KEY, plain(name.rpartition(".")[2])))


def may_be_answer_key(name: str) -> bool:
    """A data set calls its key `answer` or `output`, and so does a log its model's reply."""
    return is_answer_key(name) or plain(name.rpartition(".")[2]) in ("answer", "output")


def is_bookkeeping(name: str) -> bool:
    """Whether the name says that the column counts, measures or asks, and holds no reply."""
    words = re.findall(r"[A-Z]?[a-z]+|[A-Z]+", name.rpartition(".")[2])
    return not name or bool(_BOOKKEEPING.fullmatch("_".join(words).lower()))


def may_be_turn(name: str) -> bool:
    return bool(_MAYBE_TURN.fullmatch(plain(name)))


def usual(names: Sequence[str], role: str, taken: Places = ()) -> Places:
    """The role's likeliest column, if there is one, of those that are not taken."""
    ranked = {
        place: found
        for place, name in enumerate(names)
        if (found := rank(name, role)) is not None and place not in taken
    }
    likeliest = min(ranked.values(), default=None)
    keyword = role if role in ("board", "turn", "k", "rule") else "move"
    places = [place for place in ranked if ranked[place] == likeliest]
    return _only(names, places, f"the {role} column", f"name one with `{keyword}_column=`")


def named(names: Sequence[str], given: str) -> Places:
    """The column that the user means, if there is one, in whatever case and spacing."""
    if names.count(given) == 1:
        return (names.index(given),)
    wanted = plain(given) or given
    places = [place for place, name in enumerate(names) if plain(name) == wanted]
    return _only(names, places, f"column {quoted(given)}", "rename one")


def _only(names: Sequence[str], places: list[int], what: str, remedy: str) -> Places:
    if len(places) > 1:
        first, second = (quoted(names[place]) for place in places[:2])
        raise MoveFileError(f"both {first} and {second} could be {what}", remedy)
    return tuple(places)


def given_places(names: Sequence[str], given: str | Sequence[str] | None) -> Places:
    """The places of one name, of several as a list or `a,b`, or of a stretch as `a:b`."""
    if not (given and isinstance(given, str)):
        return tuple(place for name in given or () for place in given_places(names, name))
    # Names match without their punctuation, but `1:9` is not column 19.
    is_range = given not in names and re.match(r"\d.*[,:]", given)
    if (place := named(names, given)) and not is_range:
        return place
    if "," in given:
        return given_places(names, [name.strip() for name in given.split(",")])
    if ends := re.fullmatch("([^:]+):([^:]+)", given):
        start, end = given_places(names, ends.groups())
        if start < end:
            return tuple(range(start, end + 1))
    raise MissingColumn(f"no column is named {quoted(given)}; the columns are {listed(names)}")


def listed(names: Sequence[str]) -> str:
    return (", ".join(map(quoted, names[:12])) or "none") + (", ..." if len(names) > 12 else "")


def distinct(names: Iterable[str], taken: Iterable[str] = ()) -> list[str]:
    """The names, with `_2`, `_3` and so on after any that is taken or came before."""
    last_number, result = dict.fromkeys(taken, 1), []
    for name in names:
        fresh = name
        while fresh in last_number:
            last_number[name] += 1
            fresh = f"{name}_{last_number[name]}"
        last_number[fresh] = 1
        result.append(fresh)
    return result


def as_dict(row: object, header: list[str] | None) -> dict[str, object]:
    """Any row by name. `header` must be distinct."""
    if header is None or not isinstance(row, list):
        return row if isinstance(row, dict) else {"row": row}
    if len(row) > len(header):
        header = header + distinct(["extra"] * (len(row) - len(header)), header)
    return dict(zip(header, row, strict=False))
