"""`tictactoe review --html`."""

import json
from html.parser import HTMLParser

import pytest

from helpers import assert_refused, tictactoe
from tictactoe_rs import Game

MARKUP = "</script><!--<script><img src=x onerror=alert(1)> $data ${board} & é"


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.attributes, self.data = [], [], None
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes += attributes

    def handle_data(self, text):
        if self.data is None and self.attributes[-1:] == [("id", "data")]:
            self.data = json.loads(text)


def test_the_page_holds_the_board_and_the_review_and_needs_no_other_file(in_tmp):
    done = tictactoe("review", "--moves", "1 2 4 3 7", "--html", "a.html")
    assert "Turning point" in done.stdout
    page = Page(in_tmp / "a.html")
    names = [name for name, _ in page.attributes]
    assert names.count("data-cell") == 9
    assert not {"src", "href"} & set(names)
    assert (page.data["turningPoint"], page.data["winningLine"]) == (1, [0, 3, 6])
    assert page.data["moves"][1]["remarks"] == ["Better was 5.", "Refutation: 4 7 5 3 6."]


def test_names_stay_text(in_tmp):
    for name, player in [("plain", "Ann"), ("marked", MARKUP)]:
        game = Game(moves="b2", x=player)
        game.end("X", player)
        game.save("a.json")
        tictactoe("review", "a.json", "--html", name)
    plain, marked = Page(in_tmp / "plain"), Page(in_tmp / "marked")
    assert (marked.tags, marked.attributes) == (plain.tags, plain.attributes)
    assert marked.data["players"]["X"] == MARKUP


def test_a_record_s_comments_are_shown_as_text(in_tmp):
    (in_tmp / "a.sgf").write_text(f"(;GM[4]SZ[3]C[Cup];B[bb]C[{MARKUP}];W[aa])", "utf-8")
    tictactoe("review", "a.sgf", "--sgf", "a.sgf")
    tictactoe("review", "a.sgf", "--html", "a.html")
    page = Page(in_tmp / "a.html")
    assert page.data["comments"] == ["Cup", MARKUP, ""]
    assert "img" not in page.tags


def test_only_an_earlier_page_is_replaced(in_tmp):
    for moves in ("1", "1 2"):
        assert tictactoe("review", "--moves", moves, "--html", "a.html").returncode == 0
    assert len(Page(in_tmp / "a.html").data["moves"]) == 2
    (in_tmp / "index.html").write_text("<!doctype html>mine")
    assert_refused(tictactoe("review", "--moves", "1", "--html", "index.html"), "index.html")
    assert (in_tmp / "index.html").read_text() == "<!doctype html>mine"


@pytest.mark.parametrize("flag", ["--html", "--sgf"])
def test_a_bad_path_is_refused_before_the_work(in_tmp, monkeypatch, flag):
    monkeypatch.delattr(Game, "review")
    assert_refused(tictactoe("review", "--moves", "1", flag, "no/a.sgf"), "no/a.sgf")
