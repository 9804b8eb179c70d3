"""Whatever the command draws fits 80 columns, and reads back as the same board."""

import io
import random
from contextlib import redirect_stdout

import pytest
from rich.text import Text

from helpers import random_position, sized
from tictactoe_rs import Board, Game
from tictactoe_rs._game.moves import Numbering
from tictactoe_rs.cli import main
from tictactoe_rs.cli.draw import show_board

SIZES = [(side, side) for side in sized([3, 4, 8, 9, 10, 15, 19, 20, 26], range(3, 27))] + [
    (3, 4),
    (4, 3),
    (26, 3),
    (3, 26),
    (9, 12),
    (25, 10),
]


@pytest.fixture(params=["plain", "coloured"])
def printed(request, monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setenv("TERM", "xterm")

    class Output(io.StringIO):
        encoding = "utf-8"

        def isatty(self):
            return request.param == "coloured"

    def printed(draw, *arguments, **keywords):
        with redirect_stdout(Output()) as output:
            draw(*arguments, **keywords)
        assert ("\x1b[" in output.getvalue()) == output.isatty()
        return output.getvalue()

    return printed


def assert_reads_back(drawing, board):
    seen = Text.from_ansi(drawing).plain
    assert max(map(len, seen.splitlines())) <= 80
    assert Board(seen) == Board(drawing) == board


def random_game(start, rng):
    game = Game(start)
    while not game.result:
        game.play(rng.choice(game.board.legal_moves))
    return game


@pytest.mark.parametrize(("width", "height"), SIZES)
def test_the_start_middle_and_end_of_a_game(width, height, printed):
    rng = random.Random(width * height)
    k = rng.choice([None, None, 3])
    game = random_game(Board.empty(width, height, k=k, turn=rng.choice("XO")), rng)
    for ply in (0, rng.randrange(1, len(game.moves)), len(game.moves)):
        board, last = game.boards[ply], game.moves[ply - 1] if ply else None
        assert_reads_back(printed(show_board, board, Numbering(), last=last), board)


@pytest.mark.parametrize("cell", ["a10", "z26", "a1", "z1"])
def test_a_bracket_on_the_edge_of_the_widest_board(cell, printed):
    board = Board.empty(26).play(cell)
    assert_reads_back(printed(show_board, board, Numbering(), last=board.cell(cell)), board)


@pytest.mark.parametrize("numbering", [Numbering(), Numbering(0), Numbering(numpad=True)])
def test_each_way_to_number_3x3(numbering, printed):
    rng = random.Random(1)
    for turn in "XO" * sized(2, 5):
        game = random_game(Board(turn=turn), rng)
        for board, last in zip(game.boards, [None, *game.moves], strict=True):
            assert_reads_back(printed(show_board, board, numbering, last=last), board)


@pytest.mark.parametrize(
    ("width", "height", "marks"), [(3, 3, 0), (3, 3, 3), (4, 4, 7), (7, 3, 12)]
)
def test_an_analysis(width, height, marks, printed):
    board = random_position(Board.empty(width, height), marks, random.Random(marks))
    drawing = printed(main, ["analyze", board.notation]).split("\n\n")[0]
    assert_reads_back(drawing, board)
