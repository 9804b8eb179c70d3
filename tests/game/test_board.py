import pickle
import random
from xml.etree import ElementTree

import pytest

import tictactoe_rs as ttt
from helpers import played, random_position
from tictactoe_rs import Board


def test_describes_its_position():
    board = Board("X../.O./...")
    assert (board.width, board.height, board.k, board.turn, board.first) == (3, 3, 3, "X", "X")
    assert board.legal_moves == (1, 2, 3, 5, 6, 7, 8)
    assert (board.is_over, board.winner, board.winning_line) == (False, None, ())
    assert (board[0], board[4], board[-1], len(board)) == ("X", "O", None, 9)
    assert board.to_rows() == [["X", None, None], [None, "O", None], [None] * 3]
    assert board.to_list() == list(board) == ["X", None, None, None, "O", None, None, None, None]
    assert str(board) == "X . .\n. O .\n. . ."


@pytest.mark.parametrize(
    ("board", "notation"),
    [
        (Board(turn="O"), ".../.../... turn=O"),
        (Board("O........"), "O../.../..."),
        (Board("XXXOO.O.."), "XXX/OO./O.."),
        (Board.empty(4, k=3), "..../..../..../.... k=3"),
        (Board.empty(4, 3, k=4, turn="O"), "..../..../.... k=4 turn=O"),
    ],
)
def test_notation_adds_only_what_the_cells_do_not_say(board, notation):
    assert board.notation == notation


def test_first_says_who_started():
    boards = ["X........", "O........", "XO.......", "XXXOO.O.."]
    assert [Board(board).first for board in boards] == ["X", "O", "X", "O"]


def test_every_size_reads_back_from_every_stored_form():
    rng = random.Random(1)
    for width in range(3, 27):
        for height in {*range(3, 64 // width + 1), rng.randint(3, 26), 26}:
            start = Board.empty(
                width, height, k=rng.randint(3, max(width, height)), turn=rng.choice("XO")
            )
            board = random_position(start, rng.randrange(min(width * height, 64)), rng)
            copies = [
                Board(board.notation),
                Board(str(board)),
                Board(repr(board)),
                eval(repr(board)),
            ]
            assert {*copies, pickle.loads(pickle.dumps(board))} == {board}


def test_a_stored_pickle_still_opens():
    stored = b"ctictactoe_rs\nBoard\np0\n(VX.../.O../.... k=4 turn=O\np1\ntp2\nRp3\n."
    assert pickle.loads(stored) == Board("X.../.O../....", k=4, turn="O")
    assert pickle.dumps(pickle.loads(stored), 0) == stored


def test_equality_covers_size_k_and_turn():
    boards = [
        Board(),
        Board(turn="O"),
        Board.empty(4, 3),
        Board.empty(3, 4),
        Board.empty(4, 3, k=4),
    ]
    assert len(set(boards)) == len(boards)
    assert Board() != "........."


def test_canonical_is_the_image_whose_notation_sorts_first():
    assert Board("X........").canonical().notation == ".../.../..X"
    assert Board("X.../O.../....").canonical().notation == "..../...O/...X"


def test_the_default_k_is_the_shorter_side_up_to_five():
    assert [Board.empty(*size).k for size in [(7, 3), (4,), (6, 5), (8,)]] == [3, 4, 5, 5]


def test_a_notebook_gets_a_picture():
    picture = ElementTree.fromstring(Board("XO.X.....")._repr_svg_())
    assert [len(picture.findall(f".//{{*}}{shape}")) for shape in ("path", "circle")] == [2, 1]


@pytest.mark.parametrize("cell", [9, -10, 2**70])
def test_indexing_off_the_board(cell):
    with pytest.raises(IndexError, match=str(cell)):
        Board()[cell]


@pytest.mark.parametrize(
    "size", [(2,), (3, 2), (27, 3), (3000, 3000), (-3,), (2**40, 2**40), (2**70,)]
)
def test_sizes_past_the_limits(size):
    with pytest.raises(ttt.BoardError, match=str(size[0])):
        Board.empty(*size)


@pytest.mark.parametrize(
    "board", [None, 5, True, b".........", {"X"}, {}, [True] * 9, [object()] * 9]
)
@pytest.mark.parametrize("function", [Board, ttt.best_move])
def test_wrong_types_of_board(function, board):
    with pytest.raises(TypeError, match="must be"):
        function(board)


@pytest.mark.parametrize("keywords", [{"turn": 1}, {"k": "3"}, {"k": True}, {"time_limit": "1"}])
def test_wrong_types_of_keyword(keywords):
    with pytest.raises(TypeError, match="must be"):
        ttt.solve(".........", **keywords)


def test_errors_have_their_documented_bases():
    assert ttt.BoardError.__bases__ == ttt.IllegalMoveError.__bases__ == (ValueError,)
    assert ttt.GameOverError.__bases__ == (ttt.IllegalMoveError,)
    assert ttt.SearchTimeout.__bases__ == (TimeoutError,)


def test_a_size_past_the_limit_is_refused_with_the_limit():
    for make in (lambda: Board.empty(27), lambda: Board("/".join(["." * 27] * 3))):
        with pytest.raises(ttt.BoardError, match="26"):
            make()


def test_the_largest_board_is_stored_turned_and_drawn():
    board = played(Board.empty(26, k=7, turn="O"), ["a1", "c2", "z1"])
    assert pickle.loads(pickle.dumps(board)) == board
    assert (
        board.canonical()
        == played(Board.empty(26, k=7, turn="O"), ["a26", "c25", "z26"]).canonical()
    )
    assert board.canonical().notation < board.notation
    assert len(ElementTree.fromstring(board._repr_svg_()).findall(".//{*}circle")) == 2
