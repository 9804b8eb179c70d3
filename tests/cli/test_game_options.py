"""The rule, the swap2 opening and the club look, in both games."""

import re
from threading import Event

import pytest

from helpers import assert_refused, tictactoe
from screen_helpers import played
from tictactoe_rs import Board, Game
from tictactoe_rs._game.moves import OFF_BOARD, Numbering
from tictactoe_rs._io import InputError
from tictactoe_rs._native import RULES
from tictactoe_rs.cli.game import players, preferences, unfinished, wording
from tictactoe_rs.cli.game.screen import board_view, controller
from tictactoe_rs.cli.game.session import Session
from tictactoe_rs.cli.game.setup import Setup

TWO_PEOPLE = ["play", "--x", "human", "--o", "human"]
RENJU, BEFORE_A_FOUL = Board.empty(15, rule="renju"), "f8 a1 g8 c1 h9 e1 h10 g1"


@pytest.fixture(autouse=True)
def quick(monkeypatch, in_tmp):
    monkeypatch.setattr(controller, "_PACE", {1: 0, 2: 0})


@pytest.fixture
def at_a_terminal(monkeypatch):
    monkeypatch.setattr(preferences, "is_at_terminal", lambda: True)


def typed(*arguments, lines):
    done = tictactoe(*arguments, stdin="".join(f"{line}\n" for line in lines))
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def test_every_rule_is_offered():
    assert tuple(wording.RULES) == RULES


def test_in_misere_a_line_loses():
    text = typed(*TWO_PEOPLE, "--rule", "misere", lines=[1, 4, 2, 5, 3])
    assert "3 in a row loses" in text
    assert text.endswith("O wins: X made 3 in a row\n")


def test_the_line_game_lists_and_names_a_foul():
    arguments = ["--size", 15, "--rule", "renju", "--moves", BEFORE_A_FOUL]
    text = typed(*TWO_PEOPLE, *arguments, lines=["h8"])
    assert "Fouls for X: h8 (double three).\nX to move: h8\nh8 is a foul (double three)" in text


@played(RENJU, BEFORE_A_FOUL)
async def test_the_screen_marks_and_explains_a_foul(you):
    await you.press(*"h8", "enter")
    await you.sees(r"renju(?s:.*) 8 .* X  X  ! (?s:.*)h8 is a foul \(double three\): X may not")
    assert len(you.game.moves) == 8


def test_the_menu_takes_options_and_a_rematch_keeps_the_rule():
    options = ["options", "five", "renju", "free", "classic"]
    text = typed(lines=[*options, 1, 1, "computer", "resign", "rematch"])
    assert re.findall(r"X: (\w+) +O: (\w+) .*renju", text) == [
        ("level1", "human"),
        ("human", "level1"),
    ]


def test_a_choice_that_begins_another_can_be_made():
    assert "15x15, caro. " in typed(lines=["options", "five", "caro", "", ""])


def test_the_set_up_drops_what_no_longer_applies_and_every_offer_starts():
    for game in Setup(Numbering()).rows()["Game"].values:
        for rule in RULES:
            setup = Setup(Numbering())
            for choice in [("Opponent", "tricky"), ("Game", "Five in a row"), ("Level", "proven")]:
                setup.choose(*choice)
            for choice in [("Rule", rule), ("Opening", "swap2"), ("Game", game)]:
                setup.choose(*choice)
            assert all(setup.chosen[label] in row.values for label, row in setup.rows().items())
            assert setup.session().game.start.rule == setup.chosen["Rule"]


def test_the_set_up_is_remembered_but_not_for_a_script(at_a_terminal, monkeypatch):
    setup = Setup(Numbering())
    for choice in [("Game", "Five in a row"), ("Rule", "renju"), ("Opening", "swap2")]:
        setup.choose(*choice)
    setup.session()
    assert Setup(Numbering()).summary() == "Five in a row, 15x15, renju, swap2"
    monkeypatch.setattr(preferences, "is_at_terminal", lambda: False)
    assert Setup(Numbering()).summary() == "Tic-tac-toe"


@pytest.mark.parametrize("text", ["", "[1]", '{"Rule": "renju", "Game": [], "Level": 9}'])
def test_damaged_preferences_are_ignored(at_a_terminal, text):
    unfinished.state_folder().mkdir()
    (unfinished.state_folder() / "preferences.json").write_text(text)
    assert Setup(Numbering()).summary() == "Tic-tac-toe"


def test_two_people_open_by_swap2_with_two_more():
    lines = ["h8", "i9", "a1", "undo", "j8", "k9", "two", "undo", "g7", "g8", "two", "o", "k9"]
    arguments = ["--size", 15, "--opening", "swap2", "--save", "game.json"]
    text = typed(*TWO_PEOPLE, *arguments, lines=lines)
    assert re.findall("Choose a side first. (.*)", text) == ["Type x, o or two.", "Type x or o."]
    assert "There is no move to undo" in text
    assert "The opener takes O" in text
    assert Game.load("game.json").move_string == "h8 i9 j8 g7 g8 k9"


def test_swap2_is_refused_where_it_cannot_be_played():
    assert_refused(tictactoe("play", "--opening", "swap2"), "k of 4 or more")


def test_two_bots_open_by_swap2_and_finish():
    arguments = ["--x", "level1", "--o", "level2", "--size", 7, "-k", 4, "--seed", 1]
    text = typed("play", *arguments, "--opening", "swap2", lines=[])
    assert re.search(r"opener places \w+ \w+ \w+\.(?s:.*) takes [XO](?s:.*)(wins|Draw)\n$", text)


@pytest.mark.parametrize("side", ["X", "O"])
def test_after_swap2_each_player_keeps_their_score_and_the_other_opens(side):
    start = Board.empty(15)
    bots = players.load_bots({"X": "level1"}, start, seed=1)
    session = Session(Game(start), bots, Numbering(), swap2=True)
    session.play_for_bot(session.bot_task(0)(Event()))
    session.answer(side)
    (bot,) = session.bots
    assert bot != side
    assert (session.game.x if bot == "X" else session.game.o) == "level1"
    with pytest.raises(InputError, match="no move to undo"):
        session.undo()
    session.resign()
    session.rematch()
    assert (list(session.bots), session.game.o, session.opening.to_place) == (["O"], "level1", 3)
    assert (session.score["X"], session.score["O"]) == (0, 1)


@played(Board.empty(15), swap2=True, X="level1")
async def test_the_screen_offers_swap2_s_choices(you):
    await you.clicks("two place two")
    await you.sees("You place 2 marks, O next")
    await you.press(*"a1", "enter", *"a3", "enter")
    await you.sees("Your move")
    # O moves next, so the bot has played if it took O.
    assert len(you.game.moves) == (6 if you.game.o == "level1" else 5)


@pytest.mark.parametrize("size", [(3, 3), (4, 7), (15, 15)])
def test_club_names_count_from_the_bottom_and_read_back(size):
    board, club = Board.empty(*size), Numbering(club=True)
    assert club.read("a1", board) == club.read("1,1", board) == len(board) - board.width
    assert [club.read(club.name(cell, board), board) for cell in range(len(board))] == list(
        range(len(board))
    )
    assert club.read("a16", board) == OFF_BOARD


def test_the_look_is_remembered_and_changes_no_stored_form(at_a_terminal):
    arguments = [*TWO_PEOPLE, "--size", 15]
    typed(*arguments, "--look", "club", "--save", "game.json", lines=["a1"])
    assert Game.load("game.json").move_string == "a15"
    assert re.search(r"15 \|(?s:.*) 1 \| \(X\)", typed(*arguments, "--moves", "a1", lines=[]))
    typed(*arguments, "--look", "classic", lines=[])
    assert preferences.recall() == {"Look": "classic"}


@played(Board.empty(15), "h8", club=True)
async def test_the_screen_numbers_the_stones(you):
    await you.press(*"b1", "enter", *"o15", "enter")
    await you.sees(r"15  ·.* ·  3 (?s:.*)2\. b1(?s:.*) 1  ·  2  ·")
    assert you.game.move_string == "h8 b15 o1"


@pytest.mark.parametrize("room", [(34, 16), (53, 20), (70, 33), (250, 90)])
def test_stones_are_drawn_where_a_click_finds_them_at_every_scale(room):
    board = Board.empty(15).play(17)
    scale = board_view.largest_scale(board, *room)
    drawing = board_view.drawn(
        board, scale, Numbering(club=True), last=17, cursor=17, labels={}, moves=[0] * 76 + [17]
    )
    lines = [row.plain for row in drawing]
    assert {(len(line), len(lines)) for line in lines} == {scale.size(board)}
    places = [(line.index("77"), y) for y, line in enumerate(lines) if "77" in line]
    assert [scale.cell_at(board, *place) for place in places] == [17]


@played(Board(), "b2")
async def test_ctrl_u_clears_the_save_prompt(you):
    await you.press("ctrl+s", "ctrl+u", *"mine.json", "enter")
    assert Game.load("mine.json") == you.game


def test_a_hint_names_the_row_as_the_club_look_does():
    arguments = ["--size", 15, "--look", "club", "--moves", "a2 a9 b2 c9 c2 e9 d2"]
    assert "e2 blocks row 2" in typed(*TWO_PEOPLE, *arguments, lines=["hint"])
