"""Boards as people write them."""

import json
import random
from contextlib import suppress
from string import ascii_lowercase

import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from helpers import CASES, random_position, rows, sized
from tictactoe_rs import Board, BoardError

LISTED = json.loads((CASES / "boards.json").read_text(encoding="utf-8"))
CAUSES = {
    "X has two more marks than O": "X has 2 marks and O has 0",
    "5 cells, perhaps because spaces were trimmed": "5 cells.*trimmed",
    "rows of different lengths": "different lengths",
    "the character Z": "'Z'",
    "two winners": "one winner",
    "two winning lines that share no cell": "share no cell",
    "both -1 and 2 for O": "both -1 and 2",
    "10 cells, perhaps with index 0 unused": "10 cells.*index 0",
    "a side of more than 26": "27x3; each side must be at most 26",
}


@pytest.mark.parametrize("case", LISTED["reads"], ids=lambda case: ascii(case["input"]))
def test_listed_forms(case):
    assert Board(case["input"]).notation == case["board"]


@pytest.mark.parametrize("case", LISTED["refuses"], ids=lambda case: case["because"])
def test_listed_refusals(case):
    with pytest.raises(BoardError, match=CAUSES.get(case["because"], case["because"])):
        Board(case["input"])


def spelled(board, x="X", o="O", blank="."):
    """The rows of cells. `blank` may be a function of the cell."""
    empty = blank if callable(blank) else lambda cell: blank
    flat = [{"X": x, "O": o}.get(mark, empty(cell)) for cell, mark in enumerate(board)]
    return [flat[start : start + board.width] for start in range(0, len(flat), board.width)]


def joined(between_cells, between_rows, **symbols):
    return lambda board: between_rows.join(
        between_cells.join(map(str, row)) for row in spelled(board, **symbols)
    )


def drawn(blank, rule="-", cross="+", pipe="|"):
    def draw(board):
        lines = [pipe.join(f" {cell} " for cell in row) for row in spelled(board, blank=blank)]
        return f"\n{cross.join([rule * 3] * board.width)}\n".join(lines)

    return draw


def boxed(board):
    top, middle, bottom = (
        a + b.join(["───"] * board.width) + c for a, b, c in ("┌┬┐", "├┼┤", "└┴┘")
    )
    lines = ["│ " + " │ ".join(row) + " │" for row in spelled(board, blank=" ")]
    return "\n".join([top, f"\n{middle}\n".join(lines), bottom])


def markdown(blank, labels, rule="---"):
    def draw(board):
        lines = spelled(board, blank=blank)
        header = list(ascii_lowercase[: board.width].upper())
        if labels == "both":
            lines = [[str(number), *row] for number, row in enumerate(lines, 1)]
            header = [" ", *header]
        first, *others = lines if labels is None else [header, *lines]
        text = ["| " + " | ".join(row) + " |" for row in [first, *others]]
        return "\n".join([text[0], "|" + f"{rule}|" * len(first), *text[1:]])

    return draw


def labelled(columns, first_row, **symbols):
    def draw(board):
        header = "   " + " ".join(map(str, columns[: board.width]))
        lines = [
            f"{n:>2} {' '.join(row)}" for n, row in enumerate(spelled(board, **symbols), first_row)
        ]
        return "\n".join([header, *lines])

    return draw


def numeric(board, o=-1, dtype=int):
    return np.array(spelled(board, 1, o, 0), dtype)


# These always read back.
TEXT_FORMS = {
    "slashes": joined("", "/"),
    "lower case dashes": joined("", "/", x="x", o="o", blank="-"),
    "pipes between rows": joined("", "|", blank="_"),
    "spaces between rows": joined("", " "),
    "lines": joined("", "\n", blank="E"),
    "spaced lines": joined(" ", "\n"),
    "csv": joined(",", "\n", blank="b"),
    "commas and semicolons": joined(", ", "; "),
    "tsv": joined("\t", "\n"),
    "piped dots": joined(" | ", "\n"),
    "emoji": joined("", "\n", x="❌", o="⭕\ufe0f", blank="⬜"),
    "zero for O": joined("", "/", o="0"),
    "cell numbers": joined(" ", "\n", blank=lambda cell: cell + 1),
    "cell numbers from 0": drawn(lambda cell: cell),
    "digits": joined(" ", "\n", x=1, o=2, blank=0),
    "signed digits": joined(",", "\n", x=1, o=-1, blank=0),
    "drawn dots": drawn("."),
    "drawn dashes": drawn("-", "="),
    "boxed": boxed,
    "brackets": lambda board: "\n".join(
        "".join(f"[{c}]" for c in row) for row in spelled(board, blank=" ")
    ),
    "markdown": markdown(" ", "both"),
    "markdown, short rule": markdown("-", "both", "-"),
    "markdown, aligned": markdown(" ", "columns", ":-:"),
    "markdown, no labels": markdown(".", None),
    "lettered": labelled(ascii_lowercase, 1),
    "numbered": labelled(range(30), 0),
    "data frame": labelled(range(30), 0, x="1", o="-1", blank="0"),
    "python": lambda board: repr(board.to_rows()),
    "tuples": lambda board: repr(tuple(map(tuple, spelled(board, blank=" ")))),
    "printed rows": lambda board: "\n".join(map(repr, spelled(board, blank=" "))),
    "json": lambda board: json.dumps(board.to_rows(), indent=1),
    "json rows": lambda board: json.dumps(rows(board)),
    "numpy str": lambda board: str(numeric(board)),
    "numpy floats": lambda board: str(numeric(board, 2, float)),
    "numpy repr": lambda board: repr(numeric(board, dtype=np.int8)),
    "numpy scalars": lambda board: repr([list(row) for row in numeric(board)]),
    "numpy strings": lambda board: repr(np.array(spelled(board, blank=" "))),
}
WRAPPINGS = {
    "bare": lambda text: text,
    "windows": lambda text: "\ufeff" + text.replace("\n", "\r\n") + "\r\n",
    "indented": lambda text: "\n" + "".join(f"    {line}\n" for line in text.split("\n")) + "  ",
    "fenced": lambda text: f"```text\n{text}\n```\n",
}
OBJECT_FORMS = {
    "rows": Board.to_rows,
    "row strings": rows,
    "array": numeric,
    "fortran floats": lambda board: np.asfortranarray(numeric(board, 2, np.float32)),
    "list of arrays": lambda board: list(numeric(board)),
    "string array": lambda board: np.array(spelled(board, blank="")),
}
# With spaces, dashes or nothing for blanks, a few oblong boards look like others and are refused.
RISKY_FORMS = {
    "spaces": joined("", "\n", blank=" "),
    "spaces and slashes": joined("", "/", blank=" "),
    "empty csv": joined(",", "\n", blank=""),
    "empty tsv": joined("\t", "\n", blank=""),
    "piped spaces": joined("|", "\n", blank=" "),
    "piped dashes": joined(" | ", "\n", blank="-"),
    "drawn": drawn(" "),
    "drawn with pipes": drawn(" ", cross="|"),
    "trimmed": lambda board: "\n".join(line.rstrip() for line in drawn(" ")(board).split("\n")),
    "markdown of spaces": markdown(" ", "columns"),
    "spaced frame": lambda board: "| " + joined(" ", " |\n| ", blank=" ")(board) + " |",
    "trailing pipes": lambda board: joined(" | ", " | \n", blank=" ")(board) + " | ",
    "underscores": joined("|", "\n", x="_X_", o="_O_", blank="___"),
}


@st.composite
def boards(draw, square=False):
    width = draw(st.sampled_from([3, 3, 3, 4, 5, 6, 7, 8, 9, 12, 15, 26]))
    height = width if square or draw(st.booleans()) else draw(st.integers(3, 8))
    marks = draw(st.integers(0, min(width * height, 64)))
    return random_position(Board.empty(width, height), marks, random.Random(draw(st.integers())))


@settings(max_examples=sized(15, 60))
@given(boards())
def test_every_written_form_reads_back(board):
    for name, form in TEXT_FORMS.items():
        for wrapping, wrap in WRAPPINGS.items():
            assert Board(wrap(form(board))) == board, (name, wrapping)
    for name, form in OBJECT_FORMS.items():
        assert Board(form(board)) == board, name


@pytest.mark.parametrize("name", RISKY_FORMS)
def test_3x3_positions_read_back_with_invisible_blanks(name, unfinished):
    for board in unfinished[:: sized(7, 1)]:
        assert Board(RISKY_FORMS[name](board)) == board


@settings(max_examples=sized(75, 300))
@given(boards())
def test_invisible_blanks_are_read_rightly_or_refused(board):
    for name, form in RISKY_FORMS.items():
        with suppress(BoardError):
            assert Board(form(board)) == board, name


@settings(max_examples=sized(75, 300))
@given(boards())
def test_a_tight_frame_of_spaces_is_read_rightly_or_refused(board):
    text = "|" + joined("", "|\n|", blank=" ")(board) + "|"
    # By the precedence, this is how a spaced board is drawn, if that is square or this is large.
    is_spaced = board.width % 2 and not any(row[1::2].strip("| ") for row in text.split("\n"))
    is_large = board.width * board.height > 64
    assume(not (is_spaced and (is_large or board.width == 2 * board.height + 1)))
    with suppress(BoardError):
        assert Board(text) == board


@given(boards(square=True), st.sampled_from(["", " ", ",", ", ", "|", ";", "\t"]))
def test_a_square_board_needs_no_rows(board, separator):
    assert Board(joined(separator, separator)(board)) == board
    assert Board(board.to_list()) == Board(numeric(board).ravel()) == board


@pytest.mark.parametrize(
    "text",
    [
        "_X_|___|_O_\n___|_X_|___\n   |   | O ",
        "   |   |   \n X |   | O \n___|___|___\n   |   |   \n   | X |   \n___|___|___\n"
        "   |   |   \n   |   | O \n   |   |   ",
        "X| |O\n-+-+-\n |X| \n-+-+-\n | |O",
        "X| |O\n-|-|-\n |X| \n-|-|-\n | |O",
        "| | | |\n|-|-|-|\n|X| |O|\n| |X| |\n| | |O|",
        "| **X** | | O |\n|--|--|--|\n| | X | |\n| | | O |",
        "---------\n| X _ O |\n| _ X _ |\n| _ _ O |\n---------",
        "+---+\n|X O|\n| X |\n|  O|\n+---+",
        "    1   2   3\n1 | X |   | O\n2 |   | X |  \n3 |   |   | O",
        "   a   b   c\n1  X |   | O\n  ---+---+---\n2    | X |\n  ---+---+---\n3    |   | O",
        "3 X . O\n2 . X .\n1 . . O\n  a b c",
        "1 2 3\nX . O\n. X .\n. . O",
        "X,.,O,\n.,X,.,\n.,.,O,\n",
        "X.O/.X./..O/",
        "|X.O|.X.|..O|",
        "X O| X |  O",
        ["X O", " X ", "  O"],
        [" X ", "   ", " O ", "   ", " X ", "   ", "   ", "   ", " O "],
        "X|.|O/.|X|./.|.|O",
        r"X.O\n.X.\n..O",
        '"X.O\\n.X.\\n..O"',
        "`X.O.X...O`",
        "```\nX O\n X \n  O\n```",
        "board = [X, , O, , X, , , , O]",
        "tensor([[ 1.,  0., -1.], [ 0.,  1.,  0.], [ 0.,  0., -1.]], device='cuda:0')",
        "---------\n| X   O |\n|   X   |\n|     O |\n---------",
        "X |   | O | \n  | X |   | \n  |   | O | ",
        "[X] | [ ] | [O]\n[ ] | [X] | [ ]\n[ ] | [ ] | [O]",
        "   X | 2 | O\n  ---+---+---\n   4 |(X)| 6\n  ---+---+---\n   7 | 8 | O",
        "Current board:\n```\nX . O\n. X .\n. . O\n```",
        "Row 1: X, _, O\nRow 2: _, X, _\nRow 3: _, _, O",
        "const b = ['X', '', 'O', '', 'X', '', '', '', 'O'];",
        "- X . O\n- . X .\n- . . O",
        "X . O\n- - -\n. X .\n- - -\n. . O",
        "102010002",
        "X8O/4X6/12O",
        "\x1b[1;31mX\x1b[0m . O\n. X .\n. . O",
        " X | 2: win in 3 | O\n 4: draw | X | 6: loss in 2\n win 5 | draw | O",
        "| X | |   | | O |\n|   | | X | |   |\n|   | |   | | O |",
        "|X| | | |O| \n| | |X| | | \n| | | | |O| ",
        "|| X ||   || O ||\n||   || X ||   ||\n||   ||   || O ||",
        "  0 1 2\n0 X   O\n1   X\n2     O",
        "  A B C\n3 X . O 3\n2 . X . 2\n1 . . O 1\n  A B C",
        "● ┬ ○\n├ ● ┤\n┼ ┴ ○",
        ">>> X.O.X...O",
        "INFO:root:X . O\nINFO:root:. X .\nINFO:root:. . O",
        "-- X . O\n-- . X .\n-- . . O",
        "> ```\n> X . O\n> . X .\n> . . O\n> ```",
        'board = """\nX.O\n.X.\n..O\n"""',
        "self.cells: list[int] = [1, 0, 2, 0, 1, 0, 0, 0, 2]",
        "char[][] b = {{'X', ' ', 'O'}, {' ', 'X', ' '}, {' ', ' ', 'O'}};",
        '["\\u274c.O", ".X.", "..O"]',
        "X0O0X000O",
        "Sure! Here's the board:\n\n```\nX . O\n. X .\n. . O\n```\n\nYour move!",
        "Move: 4\nX . O\n. X .\n. . O",
        "Game 2, move #4\nX . O\n. X .\n. . O",
        "X . O\n. X .\n. . O\nAfter 4 moves.",
        "**Current board:**\nX . O\n. X .\n. . O",
        "/---|---|---\\\n| X | 2 | O |\n| 4 | X | 6 |\n| 7 | 8 | O |\n\\---|---|---/",
        ".-----------.\n| X |   | O |\n|   | X |   |\n|   |   | O |\n'-----------'",
        "1) X . O\n2) . X .\n3) . . O",
        "$$\\begin{array}{c|c|c}\nX & & O \\\\ \\hline\n& \\text{X} & \\\\\n& & O\n\\end{array}$$",
        "X . O<br>. X .<br>. . O",
        "[1 0 -1; 0 1 0; 0 0 -1]",
        "     [,1] [,2] [,3]\n[1,]    1    0   -1\n[2,]    0    1    0\n[3,]    0    0   -1",
        "|(index)|0|1|2|\n|0|'X'|''|'O'|\n|1|''|'X'|''|\n|2|''|''|'O'|",
        "●十○\n十●十\n十十○",
        "❌2️⃣⭕\n4️⃣❌6️⃣\n7️⃣8️⃣⭕",
    ],
)
def test_other_ways_to_write_one_board(text):
    assert Board(text).notation == "X.O/.X./..O"


@pytest.mark.parametrize(
    ("text", "notation"),
    [
        ("0X.......", "OX./.../..."),
        ("0X2345678", ".X./.../..."),
        ("X.O\n---\n..O", "X.O/.../..O"),
        ("1|2|3\n-|-|-\nO|O|X\n-|-|-\nX|O|X", ".../OOX/XOX"),
        ("|X  |\n|   |\n|  O|", "X../.../..O"),
        ("| X     |\n|       |\n|     O |", "X../.../..O"),
        ("X|O|X\n-|-|-\nX|O|O\n-|-|-\nO|X|X", "XOX/XOO/OXX"),
        ("1 2 3\nX O X\nX O O\nO X X", "XOX/XOO/OXX"),
        ("\t121\n\t202\n\t112", "XOX/O.O/XXO"),
        ("a|b|c\n-|-|-\n-|-|X\nO|O|-\n-|X|X", "..X/OO./.XX"),
        ("X0X0X0X0X", "XOX/OXO/XOX"),
        ("000000000", ".../.../..."),
        ("0 1 2\n0 0 0\n0 0 0\n0 0 0", ".XO/.../.../..."),
        ("1 2 3\n4 X 6\n7 8 9", ".../.X./..."),
        ("X | O | X\n- | - | -\nO | X | O", "XOX/.../OXO"),
        ("    a   b   c\n  | X |   |\n  |   | O |\n  |   |   |", "X../.O./..."),
        ("  a   b   c\n1   |   | X |\n2   |   |   |\n3   | O |   |", "..X/.../.O."),
        ("a,b,c,\n,,X,\n,,,\n,O,,", "..X/.../.O."),
        ("  abc\n     \n     \n  X  ", ".../.../X.."),
        ("\tOOXX\n\tOXOX\n\tXXO \n\tXXOO\n\tOOXX", "OOXX/OXOX/XXO./XXOO/OOXX"),
        ("  |   | O | X |   |   |   |   |   | ", "..O/X../..."),
        ("| X   O   |\n" + "|         |\n" * 8, "X.O." + "/...." * 8),
        ("|X| | | | | |O|\n" + "| | | | | | | |\n" * 3, "X.....O" + "/......." * 3),
        ("\n| - | - | - |\n".join(["|   |   |   |"] * 5), "/".join(["..."] * 5)),
        ("X O       turn=O", "X.O/.../... turn=O"),
        ("X . . .\n. O . .\n. . . .\nK=4 Turn=o\n", "X.../.O../.... k=4 turn=O"),
    ],
)
def test_the_precedence_settles_overlaps(text, notation):
    assert Board(text).notation == notation


@pytest.mark.parametrize(
    "text",
    [
        "X   O\n  X  \n    O",
        "  X O\n   X \n    O",
        "X.O.0...X",
        "\t  A B C\n\t1\n\t2 X\n\t3   O",
        "12.......",
        "| X       |\n|         |\n|       O |",
        "1 2 3\n4 5 6\n7 8 9\nX . .\n. O .\n. . .",
        "X  O  X\nO     O\nX  O  X",
        "X,,O,\nX,X,O,\nX,O,,",
        "**X.O**\n**.X.**\n**..O**",
        "*****\n*X.O*\n*.X.*\n*..O*\n*****",
        "X . .\n. O .\n. . .\n\nX . .\n. O .\n. . X",
        "0,1,2\n1,0,0\n0,2,0\n0,0,0",
        [1, None, 0, None, None, None, None, None, None],
        " X | O | X |\n   | O |   |\n   |   |   |",
    ],
)
def test_text_with_two_meanings_is_refused(text):
    with pytest.raises(BoardError, match="could be"):
        Board(text)


@pytest.mark.parametrize(
    ("board", "cause"),
    [
        ("X" * 65537, "over 65536 bytes"),
        (["." * 1000] * 70, "over 65536 bytes"),
        ([0] * 677, "677 items"),
        (np.broadcast_to(0, (3, 10**9)), "1000000000 items"),
        (np.zeros((10**6, 9)), "1000000 items"),
        (range(10**12), "items"),
        ([[[0] * 3] * 3] * 3, "nested deeper"),
        (np.zeros((3, 3, 2)), "nested deeper"),
        ("[" * 2000, "nested deeper"),
        ("[[1, 0, 0], [0, 0, 0]", "brackets"),
        ("/1 2 3\n", "cells"),
        ("987654321", "neither the cells' own"),
        ([0.5] + [0] * 8, "0.5"),
        ([float("nan")] * 9, "NaN"),
        ([257] + [0] * 8, "257"),
        ("X,O,?,.,.,.,.,.,.", r"'\?'"),
        ("\ud800" * 9, "Unicode"),
        ("\n".join(["." * 27] * 27), "27x27; each side must be at most 26"),
        ("| X | O |\n| O | X |", "2x2; each side must be at least 3"),
        ("| X || X || X |\n| X ||   ||   |\n|   ||   ||   |", "X has 4 marks and O has 0"),
        ("  a b c\n1 X . O\n2 . Z .\n3 . . .", "'Z' is not a cell"),
        ("  a b c d\n1 X . O\n2 . . .\n3 . . .", "4 column labels but 3 columns"),
        ("> X . O\n> . .\n> . . .", "row 1 has 3 cells and row 2 has 2"),
        ("X---\n-O--\n---\n----\n----", "row 1 has 4 cells and row 3 has 3"),
        ("X,-,-\n-,O,-\n-,--,-\n-,-,-", "'--' is not a cell"),
        ("X| | \n-+-+-\n |O| \n | | \n-+-+-\n | | ", "rules between all or none"),
        ("b........", "black stone"),
        ("X . O\n. X .\n. . O\nO to move", "'O to move' is not a cell or a row"),
        ("Win length: 3\nX . O\n. X .\n. . O", "'Win length: 3' is not a cell or a row"),
        ("Turn: 2\nX . O\n. X .\n. . O", "'Turn: 2' is not a cell or a row"),
        ("Move 4: O\nX . O\n. X .\n. . O", "not a cell or a row"),
        ("Now O plays:\nX . O\n. X .\n. . O", "'Now O plays:' is not a cell or a row"),
        ("X . O\n. , .\n. . .", "',' is not a cell"),
        ("  a b c\n1 X . O\n2 . . .\n4 . . .", "wrong row label"),
        ("X      O O    X  X O X O X", "26 cells"),
        ("X\x07.......", r"'\\u\{7\}'"),
        ("......... k=many", "k must be"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_refusals_name_the_cause(board, cause):
    with pytest.raises(BoardError, match=cause):
        Board(board)


def test_the_longest_text_is_read():
    assert Board("X........".ljust(65536)) == Board("X........")


def test_a_list_that_holds_itself_is_refused():
    endless = []
    endless.append(endless)
    with pytest.raises(BoardError, match="nested deeper"):
        Board(endless)


@settings(max_examples=sized(250, 1000))
@given(st.text() | st.text("XOxo.-_ 012\n|/,;\t[]()'\"=abck+`"))
def test_any_text_gives_a_board_or_a_board_error(text):
    with suppress(BoardError):
        board = Board(text)
        assert Board(board.notation) == board


@pytest.mark.parametrize("path", sorted(CASES.glob("drawings/*.txt")), ids=lambda path: path.stem)
def test_drawings_that_programs_print(path):
    expected = {
        "assigned_list": "XO./XX./O.O",
        "double_pipe_grid": "XXO/OX./O..",
        "labelled_with_gaps": ".O....../..OXOO../...OXX../.OXXOX../"
        "..OXOXO./...OOX../...XOO../...XXX..",
        "move_count_caption": "........./..O...O../........./......O../..X.OO.../"
        "...X..X../..X....../.....XO../......X..",
        "padded_grid_empty_rows": "X../.../...",
        "quoted_grid": "OX./.O./...",
        "underlined_grid": ".../.../.X.",
    }
    assert Board(path.read_text(encoding="utf-8")) == Board(expected[path.stem])


def test_a_turn_above_two_is_a_count_and_not_a_player():
    assert Board("Turn: 3\nX..\n.O.\n...") == Board("X...O....")
    with pytest.raises(BoardError):
        Board("Turn: 2\nX..\n.O.\n...")


def large(width=15, height=15):
    return random_position(Board.empty(width, height), 31, random.Random(width))


def test_a_go_diagram_with_joined_letters():
    board = large(19, 19)
    lines = [f"{19 - n:>2} {''.join(row)}" for n, row in enumerate(spelled(board, blank="+"))]
    assert Board("\n".join([*lines, "   ABCDEFGHJKLMNOPQRST"])) == board


def test_openspiel_gomoku():
    pyspiel = pytest.importorskip("pyspiel")
    state, board = pyspiel.load_game("gomoku").new_initial_state(), Board.empty(15)
    rng = random.Random(0)
    while not board.is_over:
        assert Board(str(state)) == board
        move = rng.choice(board.legal_moves)
        state.apply_action(move)
        board = board.play(move)
    assert Board(str(state)) == board


@pytest.mark.parametrize("size", [(3, 3), (11, 11), (15, 15), (26, 12)])
@pytest.mark.parametrize("symbols", [(1, -1, 0), ("X", "O", "."), ("X", "O", " "), ("X", "O", "")])
def test_data_frames_and_their_print_outs(size, symbols):
    board = large(*size)
    frame = pd.DataFrame(spelled(board, *symbols))
    assert Board(frame) == Board(frame.replace("", np.nan)) == board
    assert Board(frame.to_string()) == Board(frame.to_csv()) == board


@pytest.mark.parametrize("show", [str, repr])
@pytest.mark.parametrize("shape", [(26, 26), (676,)])
def test_numpy_print_outs_wrap_but_may_not_leave_cells_out(show, shape):
    board = large(26, 26)
    array = numeric(board, dtype=float).reshape(shape)
    assert Board(show(array)) == board
    with np.printoptions(threshold=100), pytest.raises(BoardError, match="left out"):
        Board(show(array))


@pytest.mark.parametrize(
    ("board", "size", "notation"),
    [
        ("X   O\n  X  \n    O", 3, "X.O/.X./..O"),
        ("X   O\n  X  \n    O", (5, 3), "X...O/..X../....O"),
        ("X|O| |\n |X| |\n | |O|", (3, 3), "XO./.X./..O"),
        ("X|O| |\n |X| |\n | |O|", (4, 3), "XO../.X../..O."),
        ("X...O.......", (4, 3), "X.../O.../...."),
        ("X...O.......", [3, 4], "X../.O./.../..."),
        (np.array([1, 0, 0, 0, -1] + [0] * 7), (4, 3), "X.../O.../...."),
        ("X../.O./... turn=O", np.int64(3), "X../.O./... turn=O"),
        (Board("X........"), 3, "X../.../..."),
    ],
)
def test_size_settles_a_doubt(board, size, notation):
    assert Board(board, size=size).notation == notation


@pytest.mark.parametrize(
    ("board", "cause"),
    [
        ("X" + "." * 15, "16 cells, but 3x3 needs 9"),
        ("X.../..../....", "4x3, which conflicts with the size 3x3"),
        ("X-O\n---\n---\n---", "3x4, which conflicts"),
        ("| X |   |   |   |\n" + "|   |   |   |   |\n" * 2, "4x3, which conflicts"),
        (np.zeros((3, 4)), "4x3, which conflicts"),
        (Board.empty(4), "4x4, which conflicts"),
    ],
)
def test_a_board_of_another_size_is_refused(board, cause):
    with pytest.raises(BoardError, match=cause):
        Board(board, size=(3, 3))


@pytest.mark.parametrize(
    "symbols",
    [
        (1, 0, -1),
        (2, 1, 0),
        ("O", "X", "."),
        ("A", "B", "#"),
        ("black", "white", "-"),
        ("#", "+", "."),
        (1, 0, None),
        (1, 0, 0.5),
        (True, False, None),
    ],
    ids=str,
)
@pytest.mark.parametrize("board", [Board("X.O.X...O"), Board("X..X..O.O"), large()], ids=len)
def test_symbols_say_what_the_cells_are(symbols, board):
    cells = spelled(board, *symbols)
    text = joined(" ", "\n", x=symbols[0], o=symbols[1], blank=symbols[2])(board)
    for given_symbols in (symbols, [str(symbol) for symbol in symbols]):
        for form in (cells, np.array(cells), repr(cells), text):
            assert Board(form, symbols=given_symbols) == board


@pytest.mark.parametrize(
    ("keywords", "error", "cause"),
    [
        ({"symbols": (1, 0, -1)}, BoardError, "'X' is not one of the symbols"),
        ({"symbols": (1, 1.0, 0)}, BoardError, "must differ"),
        ({"symbols": (None, "O", ".")}, BoardError, "only an empty cell's may be blank"),
        ({"symbols": ("X", "O")}, TypeError, "three values"),
        ({"symbols": ("X", "O", [])}, TypeError, "a symbol must be"),
        ({"size": (2, 3)}, BoardError, "at least 3"),
        ({"size": 27}, BoardError, "at most 26"),
        ({"size": "3x3"}, TypeError, r"\(width, height\)"),
        ({"size": 3.0}, TypeError, "integer"),
        ({"turn": 1}, TypeError, "beside a numeric board"),
        ({"turn": "-1"}, BoardError, "beside a numeric board"),
    ],
    ids=str,
)
def test_bad_keywords_name_the_cause(keywords, error, cause):
    with pytest.raises(error, match=cause):
        Board("X.O......", **keywords)


@pytest.mark.parametrize("board", [[0] * 9, "102000000", np.array([1.0, -1] + [0] * 7)], ids=str)
def test_a_numeric_board_takes_a_numeric_turn(board):
    turns = [1, "1", 1.0, -1, "-1", 2, np.int8(2)]
    assert [Board(board, turn=turn).turn for turn in turns] == list("XXXOOOO")
    with pytest.raises(BoardError, match="not '0'"):
        Board(board, turn="0")


def test_a_turn_is_spelled_as_the_symbols_are():
    cells, symbols = [2, 1] + [0] * 7, (2, 1, 0)
    assert [Board(cells, symbols=symbols, turn=turn).turn for turn in (2, "1", "O")] == list("XOO")
