"""A game's variations and comments, and the SGF that keeps them."""

import random

import pytest
from sgfmill import sgf

from tictactoe_rs import Board, Game, IllegalMoveError, RecordError
from tictactoe_rs._game.tree import Tree

FIVE = Board.empty(15)
STUDY = (
    b"(;GM[4]PB[Ann]RE[W+R]EV[Cup]C[A game];B[hh]TR[aa];C[Two\r\nlines \\]]"
    b"(;W[ig];B[gg])(;W[aa]C[far])(;W[];B[bb])(;AB[cc];W[dd])(;W[hh]))"
)


@pytest.fixture
def tree_of(tmp_path):
    def tree_of(data, **keywords):
        (tmp_path / "a.sgf").write_bytes(data)
        return Tree(Game.load(tmp_path / "a.sgf", **keywords))

    return tree_of


def outline(node):
    return node.move, node.comment, [outline(child) for child in node.children]


def test_variations_and_comments_load_and_what_is_not_shown_is_kept(tree_of):
    tree = tree_of(STUDY)
    after_h8 = [(98, "", [(96, "", [])]), (0, "far", [])]
    assert outline(tree.root) == (None, "A game", [(112, "Two\nlines ]", after_h8)])
    assert tree.to_sgf().replace(b"\n(", b"(") == STUDY


def test_the_result_belongs_to_the_line_that_was_played(tree_of):
    tree = tree_of(STUDY)
    *_, h8, _, last = tree.main_line()
    h8.add("a1").add("b2").make_main()
    assert tree.game == Game(FIVE, "h8 a1 b2", "Ann")
    assert tree_of(tree.to_sgf()).root.comment == "A game\nBefore: result W+R."
    last.make_main()
    assert (tree.game.move_string, tree.game.reason) == ("h8 i7 g7", "resignation")
    assert tree_of(tree.to_sgf()).game == tree.game


def test_a_move_is_added_once_and_only_if_it_is_legal():
    tree = Tree(Game(moves="b2"))
    assert tree.root.add((1, 1)) is tree.main_line()[1]
    with pytest.raises(IllegalMoveError):
        tree.root.add("b2").add("b2")
    corner = tree.root.add("a1")
    tree.root.add("b2").remove()
    assert tree.main_line() == [tree.root, corner]


@pytest.mark.parametrize(
    "data",
    [
        STUDY,
        b"(;GM[4]SZ[5]B[aa]W[bb];B[cc];)",
        b"(;GM[4]SZ[5];AB[aa]AW[bb];C[go];B[cc])",
        "(;GM[4]SZ[5]CA[KOI8-R]PB[Иван];B[cc])".encode("koi8-r"),
        "(;GM[4]SZ[5]PB[Bé];B[cc])".encode("utf-16"),
    ],
    ids=range(5),
)
def test_random_edits_are_read_back(data, tree_of):
    rng, tree = random.Random(data), tree_of(data)
    for _ in range(60):
        node = tree.root
        while node.children and rng.random() < 0.7:
            node = rng.choice(node.children)
        if (edit := rng.random()) < 0.5 and not node.board.is_over:
            node.add(rng.choice(node.board.legal_moves))
        elif edit < 0.7:
            node.comment = rng.choice(["", "五]\\", f"{node.comment}a\nb"])
        elif edit < 0.9:
            node.make_main()
        elif node.parent and len(node.parent.children) > 1 and node not in tree.main_line():
            node.remove()
        again = tree_of(tree.to_sgf())
        assert (outline(again.root), again.game) == (outline(tree.root), tree.game)


def test_another_library_reads_the_variations_and_other_games_keep_each_byte(tree_of):
    other = b"(;GM[4]PB[B\xe9]  ;B[aa])\n"
    tree = tree_of(other + b"(;GM[4]SZ[15];B[hh])", number=2)
    tree.root.add("a2").comment = "Žofie]"
    data = tree.to_sgf()
    assert data.startswith(other)
    _, added = sgf.Sgf_game.from_bytes(data[len(other) :]).get_root()
    assert (added.get_move(), added.get("C")) == (("b", (13, 0)), "Žofie]")


def test_only_sgf_holds_variations(tree_of, tmp_path):
    assert Tree(Game(moves="b2")).encoded("a.json").startswith(b"{")
    with pytest.raises(RecordError, match=r"a\.json: only \.sgf"):
        tree_of(STUDY).encoded("a.json")
    with pytest.raises(RecordError, match="cannot hold 4 in a row"):
        Tree(Game(Board.empty(6, k=4))).to_sgf()
    tree = tree_of(STUDY)
    assert tree.came_from(tmp_path / "a.sgf")
    (tmp_path / "a.sgf").write_bytes(STUDY + b"(;GM[4])")
    assert not tree.came_from(tmp_path / "a.sgf")


def test_a_game_that_o_began_keeps_its_start_with_no_move_left(tree_of):
    tree = tree_of(b"(;GM[4];W[hh])")
    tree.root.children[0].remove()
    assert tree_of(tree.to_sgf()).game == Game(Board.empty(15, turn="O"))


def test_half_a_character_after_the_game_does_no_harm(tree_of):
    tree = tree_of("(;GM[4];B[hh])".encode("utf-16") + b"\n")
    assert tree_of(tree.to_sgf()).game == Game(FIVE, "h8")
