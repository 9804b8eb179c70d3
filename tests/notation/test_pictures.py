"""What a notebook draws."""

import copy
import pickle
from xml.etree import ElementTree

import pytest

import tictactoe_rs as ttt
from tictactoe_rs import Board, Game


def cells(svg):
    return ElementTree.fromstring(svg).findall("{*}g")


def texts(svg):
    return ["".join(cell.itertext()) for cell in cells(svg)]


def colour(cell):
    return tuple(bytes.fromhex(cell.find("{*}rect").get("fill")[1:]))


def test_a_game_numbers_its_moves_but_not_its_start():
    game = Game(Board.empty(15).play("a1"), "h8 i9 o15")
    drawn = {cell: text for cell, text in enumerate(texts(game._repr_svg_())) if text}
    assert drawn == {112: "1", 128: "2", 224: "3"}


def test_highlights_take_any_form_of_move():
    drawn = cells(Board.empty(5, 4).to_svg(highlight=[0, (1, 2), "e4"]))
    outlined = [n for n, cell in enumerate(drawn) if cell.find("*[@class='highlight']") is not None]
    assert outlined == [0, 7, 19]


def test_a_label_stays_text():
    assert texts(Board().to_svg(labels={"a1": "<b>&\0", 1: 0.5}))[:3] == ["<b>& ", "0.5", "2"]


@pytest.mark.parametrize(
    ("arguments", "error", "cause"),
    [
        ({"highlight": [9]}, ttt.IllegalMoveError, "9"),
        ({"highlight": "b2"}, TypeError, "list of moves"),
        ({"moves": [4]}, ValueError, "free"),
        ({"heat": {4: float("nan")}}, ValueError, "-1 to 1"),
        ({"labels": ["a"]}, TypeError, "dict"),
    ],
)
def test_bad_annotations_are_refused(arguments, error, cause):
    with pytest.raises(error, match=cause):
        Board().to_svg(**arguments)


def test_an_analysis_is_a_heat_map():
    svg = ttt.analyze("XX./OO./...")._repr_svg_()
    assert texts(svg) == ["", "", "win 1", "", "", "draw", "loss 2", "loss 2", "loss 2"]
    win, draw, loss = (colour(cells(svg)[cell]) for cell in (2, 5, 6))
    assert (win[1] > win[0], draw[1] == draw[0], loss[1] < loss[0]) == (True, True, True)


@pytest.mark.parametrize("board", ["X../.O./...", "XXX/OO./...", "XOXO/OXOX/..../...."])
def test_an_analysis_is_still_a_tuple(board):
    analysis = ttt.analyze(board)
    plain = tuple(analysis)
    assert isinstance(analysis, tuple)
    assert (analysis, hash(analysis), repr(analysis)) == (plain, hash(plain), repr(plain))
    assert type(pickle.loads(pickle.dumps(analysis))) is tuple
    assert pickle.loads(pickle.dumps(analysis)) == copy.deepcopy(analysis) == plain


def test_the_same_marks_with_the_other_side_to_move_have_their_own_analysis():
    assert ttt.analyze("XX./OO./...")[0].plies == 1
    assert ttt.analyze("XX./OO./...", turn="O")[1].plies == 1
    assert ttt.analyze("XX./OO./...")[1].value == 0
