"""Arbitrary move files. Run as a script, with a number of seconds, it tries seed after seed."""

import json
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import example, given, seed, settings
from hypothesis import strategies as st

from helpers import sized, tictactoe

HEADERS = [
    "",
    "board,move\n",
    "model;board;move;turn;k\r\n",
    "move\tboard\n",
    "[",
    '{"board":"X........","move":5}\n',
    "c0,c1,c2,c3,c4,c5,c6,c7,c8,row,col\n",
    "X,,,,,,,,,O,5\n",
    "moves,k\n",
    "move1,move2,move3\n",
]
PIECES = [
    *",;\t\"'\n\r{}[]:\\ =-\0\ufeffé",
    "XX.OO....",
    "..../..../X...",
    "3",
    "b2",
    "X",
    '"board"',
    '"move"',
    "null",
    "1",
    "Answer: ",
    "**",
    "top left",
    r"\ud800",
]
KEYS = st.sampled_from(
    [
        *["board", "move", "turn", "k", "model", "Move", "verdict", "moves", "row", "col"],
        *["columns", "data", "index", "0", "1", "player", "X........", "XO......."],
    ]
)
VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(max_size=9)
    | st.sampled_from([*PIECES, "\ud800"]),
    lambda inner: st.lists(inner, max_size=9) | st.dictionaries(KEYS, inner, max_size=4),
    max_leaves=20,
)
OBJECTS = st.lists(st.dictionaries(KEYS, VALUES, max_size=5), max_size=5)
TEXTS = st.one_of(
    st.builds(
        str.__add__,
        st.sampled_from(HEADERS),
        st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=60).map("".join),
    ),
    OBJECTS.map(json.dumps),
    VALUES.map(json.dumps),
    OBJECTS.map(lambda rows: "\n".join(map(json.dumps, rows))),
)
FILES = st.binary() | st.builds(
    str.encode, TEXTS, st.sampled_from(["utf-8", "utf-16", "cp1252"]), st.just("replace")
)
SUFFIXES = st.sampled_from([".csv", ".jsonl", ".json"])
OPTIONS = st.sampled_from([[], ["--one-based"], ["--by", "model"], ["--after-move"]])


def is_graded_whole_or_refused(data, suffix, options):
    with TemporaryDirectory() as folder:
        source, out = Path(folder, "in"), Path(folder, f"out{suffix}")
        source.write_bytes(data)
        status, printed, messages = tictactoe(
            "grade", source, "--json", "--time-limit", 0.01, "--out", out, *options
        )
        assert status in (0, 2, 3), messages
        assert out.exists() == (status != 2)
        if status == 2:
            assert (printed, messages.count("\n")) == ("", 1)
        elif suffix == ".json":
            assert len(json.loads(out.read_bytes())) == json.loads(printed)["rows"]


@settings(max_examples=sized(40, 150))
@given(FILES, SUFFIXES, OPTIONS)
@example(b'board,move\n"\n', ".json", [])
def test_any_file_is_graded_whole_or_refused(data, suffix, options):
    is_graded_whole_or_refused(data, suffix, options)


if __name__ == "__main__":
    deadline, rounds = time.monotonic() + float(sys.argv[1]), 0
    while time.monotonic() < deadline:
        test = given(FILES, SUFFIXES, OPTIONS)(is_graded_whole_or_refused)
        seed(rounds)(settings(max_examples=1000, deadline=None, database=None)(test))()
        rounds += 1
    print(f"{rounds} seeds of 1,000 files passed")
