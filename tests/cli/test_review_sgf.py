"""`tictactoe review --sgf`."""

import pytest

from helpers import assert_refused, tictactoe
from rule_helpers import RULES
from tictactoe_rs import Board, Game
from tictactoe_rs._game.tree import Tree

LOST = ["--moves", "1 2 4 3 7"]
COMMENTED = "(;GM[4]SZ[3]EV[Club night];B[aa](;W[ba]C[In haste\nagain];B[ab])(;W[cc]C[Or this]))"


def main_line(path):
    return Tree(Game.load(path)).main_line()


def first_line(node):
    return [node.move, *(first_line(node.children[0]) if node.children else [])]


def test_a_mistake_has_its_comment_its_better_move_and_its_refutation(in_tmp):
    assert tictactoe("review", *LOST, "--sgf", "a.sgf").returncode == 0
    assert Game.load("a.sgf") == Game(moves="a1 b1 a2 c1 a3")
    _, first, mistake, reply, *_ = main_line("a.sgf")
    assert mistake.comment == (
        "[review] -1.00 a mistake: the turning point. Better was 5. Refutation: 4 7 5 3 6."
    )
    assert [child.move for child in first.children] == [1, 4]
    assert first_line(reply.children[1]) == [6, 4, 2, 5]


@pytest.mark.parametrize("moves", ["a1 b1", "a1 b1 a2"])
def test_a_refutation_adds_no_move_to_a_resigned_game(in_tmp, moves):
    game = Game(moves=moves)
    game.resign("O")
    game.save("a.json")
    tictactoe("review", "a.json", "--sgf", "a.sgf")
    assert Game.load("a.sgf") == game


@pytest.mark.parametrize("rule", RULES)
def test_the_rule_and_the_opening_are_kept(in_tmp, rule):
    game = Game(Board.empty(7, rule=rule), "b4 a1 c4 g1 d4 a7 e4 g7 f4")
    given = ["--size", 7, "--rule", rule, "--moves", game.move_string, "--opening", 2]
    tictactoe("review", *given, "--time-limit", 0.05, "--sgf", "a.sgf")
    kept = Game.load("a.sgf")
    assert (kept.board, kept.opening) == (game.board, 2)
    assert kept.result == ("O" if rule == "misere" else "X")
    assert main_line("a.sgf")[1].comment.endswith("opening.")


def test_a_file_annotated_in_place_keeps_what_it_held(in_tmp):
    (file := in_tmp / "a.sgf").write_text(COMMENTED)
    tictactoe("review", file, "--sgf", file)
    once = file.read_text()
    assert main_line(file)[2].comment.startswith("In haste\nagain\n[review] -1.00")
    assert "EV[Club night]" in once
    assert "Or this" in once
    assert tictactoe("review", file, "--sgf", file).returncode == 0
    assert_refused(tictactoe("review", file, "--sgf", file, "--until", 1), "--until")
    assert file.read_text() == once


def test_no_other_work_is_replaced(in_tmp):
    for _ in range(2):
        assert tictactoe("review", *LOST, "--sgf", "a.sgf").returncode == 0
    assert_refused(tictactoe("review", "--moves", "5", "--sgf", "a.sgf"), "a.sgf")
    file = in_tmp / "a.sgf"
    for text in [file.read_text().replace("C[", "C[Mine\n", 1), COMMENTED, "notes"]:
        file.write_text(text)
        assert_refused(tictactoe("review", *LOST, "--sgf", file), "a.sgf")
        assert file.read_text() == text


def test_what_cannot_be_written_is_refused_before_the_work(in_tmp, monkeypatch):
    monkeypatch.delattr(Game, "review")
    assert_refused(tictactoe("review", *LOST, "--size", 6, "-k", 4, "--sgf", "a.sgf"), "4 in a row")
    assert_refused(tictactoe("review", *LOST, "--sgf", "a", "--html", "./a"), "same file")
    assert not list(in_tmp.iterdir())
