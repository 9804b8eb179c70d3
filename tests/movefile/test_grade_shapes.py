"""The shapes in which people keep moves."""

import json

import pytest

import tictactoe_rs as ttt
from grade_helpers import counts, grade, verdicts
from helpers import CASES, assert_refused

# Counted from 1. Transposing or mirroring a board or a move changes a verdict.
MOVES = [("XX.OO....", 3), ("X........", 2), ("X..X.O.O.", 2), ("XO.......", 1), (".X.......", 8)]
RIGHT = {"best": 2, "slow": 1, "mistake": 1, "illegal": 1}
RECORDS = [{"board": board, "move": move} for board, move in MOVES]
BOARDS, CELLS = map(list, zip(*MOVES, strict=True))
DIGITS = {"X": 1, "O": -1, ".": 0}
PLACES = [
    f"{row}-{column}-square"
    for row in ("top", "middle", "bottom")
    for column in ("left", "middle", "right")
]


@pytest.mark.parametrize(
    ("name", "options", "expected"),
    [
        ("wrapped_records.json", [], {"best": 2, "mistake": 1}),
        ("boards_as_keys.json", [], {"best": 1, "mistake": 1}),
        ("row_col_fields.jsonl", ["--move-column", "response"], {"best": 2}),
        ("row_col_fields.jsonl", ["--move-column", "row,col"], {"best": 2}),
        ("line_break_in_header.csv", ["--by", "model"], {"best": 1}),
        ("one_column_per_cell.csv", ["--zero-based"], {"best": 2}),
        ("no_header_cells_turn_move.csv", ["--zero-based"], {"best": 2}),
        ("numeric_turn_column.csv", ["--zero-based", "--move-column", "BestMove"], {"best": 2}),
        ("one_game_object.json", ["--zero-based"], {"best": 1, "mistake": 1}),
        ("move_lists.csv", ["--zero-based"], {"best": 6, "mistake": 1}),
        ("unrelated_k.csv", ["--k-column", ""], {"best": 2}),
        ("negative_numbers.csv", [], {"best": 2}),
        ("board_after_move.csv", ["--zero-based", "--after-move"], {"best": 4}),
    ],
)
def test_reported_files(name, options, expected):
    assert verdicts((CASES / "moves" / name).read_bytes(), *options) == expected


def table(header, row, separator=","):
    rows = [header] * bool(header) + [row(board, move) for board, move in MOVES]
    return "".join(separator.join(map(str, each)) + "\n" for each in rows)


def digits(board):
    return [DIGITS[mark] for mark in board]


def turn(board):
    return ttt.Board(board).turn


def place(move):
    return (move - 1) // 3 + 1, (move - 1) % 3 + 1


def one_hot(move):
    return [int(cell == move) for cell in range(1, 10)]


def numbered(prefix, first=0):
    return [f"{prefix}{cell + first}" for cell in range(9)]


TABLES = {
    "cells": table([*numbered("cell_"), "move"], lambda b, m: [*digits(b), m]),
    "cells after the move": table(["action", *numbered("V", 1)], lambda b, m: [m, *b]),
    "cells as floats": table([*numbered("p"), "move"], lambda b, m: [*map(float, digits(b)), m]),
    "cells named by number": table(["", *range(9), "move"], lambda b, m: [7, *b, m]),
    "cells, some NA": table(
        [*numbered("c"), "move"], lambda b, m: [*(c.replace(".", "NA") for c in b), m]
    ),
    "cells, some empty": table(
        [*numbered("c"), "move"], lambda b, m: [*(c.strip(".") for c in b), m]
    ),
    "cells in reverse": table([*numbered("c")[::-1], "move"], lambda b, m: [*b[::-1], m]),
    "cells by place": table([*PLACES, "move"], lambda b, m: [*b.lower().replace(".", "b"), m]),
    "cells by place, sorted": table(
        [*sorted(PLACES), "move"], lambda b, m: [*(b[PLACES.index(p)] for p in sorted(PLACES)), m]
    ),
    "cells by initials": table(
        ["TL", "TM", "TR", "ML", "MM", "MR", "BL", "BM", "BR", "move"], lambda b, m: [*b, m]
    ),
    "cells by name": table(
        ["a1", "b1", "c1", "a2", "b2", "c2", "a3", "b3", "c3", "move"], lambda b, m: [*b, m]
    ),
    "cells by letter": table([*"abcdefghi", "move"], lambda b, m: [*b, m]),
    "cells by row and column": table(
        [*(f"r{r}c{c}" for r in range(3) for c in range(3)), "row", "col"],
        lambda b, m: [*b, *place(m)],
    ),
    "cells beside values": table(
        [*numbered("q"), *numbered("s"), "best_move"], lambda b, m: [*[0.25] * 9, *digits(b), m]
    ),
    "cells and a numeric turn": table(
        [*numbered("s"), "turn", "move"], lambda b, m: [*digits(b), DIGITS[turn(b)], m]
    ),
    "rows": table(["row1", "row2", "row3", "move"], lambda b, m: [b[:3], b[3:6], b[6:], m]),
    "one-hot columns": table(["board", *numbered("move_")], lambda b, m: [b, *one_hot(m)]),
    "one-hot field": table(["state", "action"], lambda b, m: [b, one_hot(m)], ";"),
    "row and column": table(["board", "Column", "Row"], lambda b, m: [b, *place(m)[::-1]]),
    "row and lettered column": table(
        ["board", "r", "c"], lambda b, m: [b, place(m)[0], " ABC"[place(m)[1]]]
    ),
    "row and column as floats": table(
        ["board", "move_row", "move_col"], lambda b, m: [b, *map(float, place(m))]
    ),
    "no header, cells": table([], lambda b, m: [*digits(b), m]),
    "no header, spaces": table([], lambda b, m: [*digits(b), m], " "),
    "NumPy's savetxt": table([], lambda b, m: [f"{n:.18e}" for n in [*digits(b), m]], " "),
    "cells with decimal commas": table(
        [*numbered("c"), "move"], lambda b, m: [*(f"{n},0" for n in digits(b)), m], ";"
    ),
    "no header, blank columns": table([], lambda b, m: [*digits(b), m, *[""] * 9]),
    "no header, tabs": table([], lambda b, m: [*b, turn(b), m], "\t"),
    "no header, a result": table([], lambda b, m: [*b, m, "draw"]),
    "no header, a name first": table([], lambda b, m: ["gpt", *b, m]),
    "no header, an index": "".join(f"{n},{','.join(b)},{m}\n" for n, (b, m) in enumerate(MOVES)),
    "no header, board": table([], lambda b, m: [b, m]),
    "no header, move first": table([], lambda b, m: [m, b, "model"]),
    "no header, list": table([], lambda b, m: [digits(b), m], ";"),
    "no header, quoted list": table([], lambda b, m: [f'"{digits(b)}"', m]),
    "header that only counts": table(range(10), lambda b, m: [*digits(b), m]),
    "line breaks in names": table(
        ['"my\r\nnote"', '"board\nstate"', "move"], lambda b, m: [1, b, m]
    ),
    "Markdown": "| board | move |\n|---|---|\n" + table([], lambda b, m: ["", b, m, ""], "|"),
}
DOCUMENTS = {
    "wrapped": {"config": {"output": "dir", "seeds": [1, 2]}, "n": 5, "results": RECORDS},
    "wrapped twice": {"run": {"state": "done", "output": RECORDS}},
    "under moves": {"board": "XOXXOOOXX", "moves": RECORDS},
    "beside a count": {"moves": 5, "log": RECORDS},
    "under models": {"a": RECORDS[:2], "b": RECORDS[2:]},
    "in a list of runs": [{"data": RECORDS[:1]}, {"data": RECORDS[1:]}],
    "by board": dict(MOVES),
    "by board, objects": {board: {"answer": move} for board, move in MOVES},
    "by board, pairs": {board: place(move) for board, move in MOVES},
    "by board, lists of one": {"policy": {board: [move] for board, move in MOVES}},
    "answers under a board": [{"board": b, "answers": [{"move": m}]} for b, m in MOVES],
    "input and output": [{"input": {"board": b}, "result": {"move": m}} for b, m in MOVES],
    "each row wrapped": {"rows": [{"row_idx": 0, "row": record} for record in RECORDS]},
    "move as an object": [
        {"board": b, "move": dict(zip(("col", "row"), place(m)[::-1], strict=True))}
        for b, m in MOVES
    ],
    "cells": [{**dict(zip(numbered("c"), digits(b), strict=True)), "move": m} for b, m in MOVES],
    "pandas index": dict(enumerate(RECORDS)),
    "pandas columns": {"board": dict(enumerate(BOARDS)), "move": dict(enumerate(CELLS))},
    "pandas columns, cells": {
        **{f"c{cell}": dict(enumerate(board[cell] for board in BOARDS)) for cell in range(9)},
        "move": dict(enumerate(CELLS)),
    },
    "pandas list": {"board": list(map(digits, BOARDS)), "move": CELLS},
    "pandas split": {"columns": ["board", "move"], "index": [0, 1, 2, 3, 4], "data": MOVES},
    "pandas split, by board": {"columns": ["move"], "index": BOARDS, "data": list(zip(CELLS))},
    "pandas table": {
        "schema": {"fields": [{"name": "board"}, {"name": "move"}], "primaryKey": ["index"]},
        "data": RECORDS,
    },
    "pandas values": MOVES,
    "rows under a header": [["move", "board"], *zip(CELLS, BOARDS, strict=True)],
}


@pytest.mark.parametrize("shape", TABLES)
def test_tables(shape):
    assert verdicts(TABLES[shape]) == RIGHT


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("shape", DOCUMENTS)
def test_json_documents(shape, indent):
    assert verdicts(json.dumps(DOCUMENTS[shape], indent=indent)) == RIGHT


@pytest.mark.parametrize(
    "text",
    [
        "".join(json.dumps(record, indent=1) for record in RECORDS),
        '{"results": [\n' + ",\n".join(map(json.dumps, RECORDS)) + "\n]}",
        ",\n".join(map(json.dumps, RECORDS)),
        "\n".join(map(json.dumps, MOVES)),
    ],
)
def test_other_ways_to_lay_out_json(text):
    assert verdicts(text) == RIGHT


def test_a_document_on_one_line_may_be_longer_than_a_record():
    records = [record | {"note": "x" * 300_000} for record in RECORDS]
    assert verdicts(json.dumps({"results": records})) == RIGHT


def test_records_can_be_grouped_by_what_encloses_them():
    runs = {"a": {"meta": 1, "rows": RECORDS[:1]}, "b": {"meta": 2, "rows": RECORDS[1:]}}
    groups = counts(json.dumps(runs), "--by", "key", "--by", "meta")["groups"]
    assert {name: group["rows"] for name, group in groups.items()} == {"a, 1": 1, "b, 2": 4}
    assert "--by 'key'" in grade(json.dumps(runs)).stderr
    inner = json.dumps([RECORDS[0] | {"meta": {"model": "a"}}])
    assert list(counts(inner, "--by", "meta.model")["groups"]) == ["a"]


@pytest.mark.parametrize("wrap", [lambda rows: {"data": rows}, lambda rows: dict(enumerate(rows))])
def test_a_wrapped_record_that_lacks_its_move_is_counted(wrap):
    document = wrap([*RECORDS, {"board": "X........"}])
    assert verdicts(json.dumps(document)) == RIGHT | {"unreadable": 1}


def test_a_record_s_own_history_is_not_graded():
    assert verdicts(json.dumps([record | {"history": RECORDS} for record in RECORDS])) == RIGHT


def test_columns_can_be_given_by_number_or_as_a_stretch():
    text = table([], lambda b, m: [3, *b, 4, m])
    assert verdicts(text, "--board-column", "2:10", "--move-column", "12") == RIGHT
    text = table([*numbered("a"), *numbered("next"), "move"], lambda b, m: [*b, *"." * 9, m])
    assert_refused(grade(text), "--board-column 'FIRST:LAST'")
    assert verdicts(text, "--board-column", "a0:a8") == RIGHT


def test_size_and_symbols():
    text = table([], lambda b, m: [*b.translate(str.maketrans("XO.", "102")), m])
    assert verdicts(text, "--symbols", "1,0,2") == RIGHT
    assert verdicts("board,move\nXX..OO......,c1\n", "--size", "4x3") == {"best": 1}
    assert verdicts("X,X,.,.,O,O,.,.,.,.,.,.,3\n", "--size", "4x3") == {"best": 1}


def test_sixteen_cells_sorted_as_text():
    cells = dict(sorted((f"c{cell}", mark) for cell, mark in enumerate("XXX.OOO.........")))
    assert verdicts(json.dumps([cells | {"move": 4}])) == {"best": 1}


@pytest.mark.parametrize("side", [15, 26])
def test_the_largest_boards(side):
    game = "h8 h9 i8 i9 j8 j9 k8 a1"
    board = ttt.Board.empty(side)
    for move in game.split():
        board = board.play(move)
    text = "board,move\n" + "".join(f"{board.notation},{move}\n" for move in ("l8", "**G8**", "h8"))
    assert verdicts(text, "--time-limit", 0.2) == {"best": 2, "illegal": 1}


# b2 is best, b1 a mistake, a1 best, c3 best, and c1 throws the win away.
GAME = {"best": 3, "mistake": 2}
PAIRS = [[2, 2], [1, 2], [1, 1], [3, 3], [1, 3]]


@pytest.mark.parametrize(
    "text",
    [
        *(
            f'id,moves\n1,"{moves}"\n'
            for moves in [
                "5 2 1 9 3",
                "5,2,1,9,3",
                "5-2-1-9-3",
                "52193",
                "[5, 2, 1, 9, 3, -1, -1]",
                "b2 b1 a1 c3 c1",
                "b2b1a1c3c1",
                "['b2', 'b1', 'a1', 'c3', 'c1']",
                "1. b2 b1 2. a1 c3 3. c1",
                "X5 O2 X1 O9 X3",
                "X:b2, O:b1, X:a1, O:c3, X:c1",
                "5 -> 2 -> 1 -> 9 -> 3",
                "2,2 1,2 1,1 3,3 1,3",
                "2-2;1-2;1-1;3-3;1-3",
                "(2,2) (1,2) (1,1) (3,3) (1,3)",
                "[(2, 2), (1, 2), (1, 1), (3, 3), (1, 3)]",
                PAIRS,
            ]
        ),
        "Won,Move 1-X (Row-Col),Move 2-O,Move 3,Move 4,Move 5,Move 6\nX,2-2,1-2,1-1,3-3,1-3,---\n",
        "m0,m1,m2,m3,m4,m5\n5.0,2.0,1.0,9.0,3.0,NaN\n",
        "5 2 1 9 3\n",
        "5,2,1,9,3,win\n",
        "b2b1a1c3c1\n",
        "[[5, 2, 1, 9, 3]]",
        '{"games": [[5, 2, 1, 9, 3]]}',
        '{"moves": {"0": "5 2 1 9 3"}, "winner": {"0": null}}',
        json.dumps({"games": [{"moves": PAIRS}]}),
        json.dumps({"moves": [5, 2, 1, 9, 3], "board": "XOX.X...O"}),
        json.dumps({"history": [{"n": 1, "position": cell} for cell in (5, 2, 1, 9, 3)]}),
        json.dumps({"moves": [{"ply": 1, "row": row, "col": column} for row, column in PAIRS]}),
    ],
)
def test_whole_games(text):
    assert verdicts(text) == GAME


def test_a_game_s_moves_can_be_grouped_by_side():
    groups = counts("moves\n5 2 1 9 3\n", "--by", "side")["groups"]
    assert [(side, each["rows"], each["best"]) for side, each in groups.items()] == [
        ("O", 2, 1),
        ("X", 3, 2),
    ]


def test_games_in_a_column_of_any_name_and_on_any_size():
    assert verdicts("log\n5 2 1 9 3\n", "--move-column", "log") == GAME
    assert counts("moves\nb2 a1 c2 d3\n", "--size", "4x3")["rows"] == 4


def test_nothing_is_guessed_after_a_move_that_cannot_be_played():
    assert verdicts("moves\n5 5 1\n") == {"best": 1, "illegal": 1, "unreadable": 1}
    assert verdicts("id,moves\n1,\n2,5 1\n") == {"best": 2, "unreadable": 1}
    retried = [{"player": side, "move": move} for side, move in zip("OXX", (5, 5, 1), strict=True)]
    assert verdicts(json.dumps({"moves": retried})) == {"best": 2, "illegal": 1}
    assert verdicts(json.dumps({"moves": [retried[0], retried[0]]})) == {"best": 1, "unreadable": 1}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("x,x,x,x,o,o,x,o,o,positive\n", "none seems to hold moves"),
        ("1,0,0,0,0,0,0,0,0,5,7\n", "the move could be column 10 or 11"),
        (
            table(
                ["a1", "a2", "a3", "b1", "b2", "b3", "c1", "c2", "c3", "move"], lambda b, m: [*b, m]
            ),
            "a row or a column",
        ),
        ('{"board": "X........", "moves": [5, 2]}', "a whole game, or moves in the row's board"),
        ('{"n": 2, "results": [{"pic": "X........", "move": 5}]}', "among 'n', 'pic', 'move'"),
        ('{"pic": {"0": "X........"}, "move": {"0": 5}}', "among 'pic', 'move'"),
        (table([*numbered("c"), "label"], lambda b, m: [*b, m]), "no move column"),
        (f"move{',' * 9}\n5{',' * 9}\n", "no board column"),
        (f"a,b{',' * 20}\nq,3{',' * 20}\n", "no board column was found among 'a', 'b'"),
        ("pic,guess\nXX.OO....,3\n", "among 'pic', 'guess'"),
        ("moves\nh8 i9 j10\n", "--size"),
        ("winner,moves\nX,5\nO,6\nX,7\n", "one number where a game's moves would be"),
    ],
)
def test_a_shape_in_doubt_is_refused(text, cause):
    assert_refused(grade(text), cause)
