"""Records from club players' programs and sites, which are read and never written."""

import json
from pathlib import Path

import pytest

from tictactoe_rs import Board, Game, RecordError
from tictactoe_rs._game import records

CASES = Path(__file__).parents[1] / "cases" / "records"
FIVE = Board.empty(15)
TAGS = '[Black "Ann"]\n[White "Bob"]\n[GameType "61,15"]\n\n'
RIF = """<?xml version="1.0"?>
<database version="1.0">
<rules>
<rule id="1" name="RIF" category="1"><info>Five wins.</info></rule>
<rule id="7" name="Gomoku" category="2" /><rule id="9" name="Pente" category="9" />
</rules>
<players><player id="1" name="Žofie" surname="A &amp; B" /><player id="2" surname="Bob" /></players>
<games>
<game id="5" rule="1" black="1" white="2" bresult="0"><move>h8 h9
j10</move><info>a1 was better</info></game>
<game id="20" rule="7" black="2" white="3" bresult="0.5"><move>a1</move></game>
<game id="21" rule="9" bresult="1"><move></move></game>
</games>
</database>
"""


@pytest.mark.parametrize(
    ("name", "moves", "result"),
    [
        ("gm1_gb2312_variations.sgf", "g7 j6 f5 i10 h9 j5 h8 i6 h11 f11 h7 e11 h10", "X"),
        ("gm5_renju_app.sgf", "j10 i6 f10 i11 f9 l4 k10 h8 i9 i7 k7 j6 e11 k5", "O"),
    ],
)
def test_sgf_that_claims_another_game_loads_with_a_rule(name, moves, result):
    with pytest.raises(RecordError, match="rule="):
        Game.load(CASES / name)
    game = Game.load(CASES / name, rule="renju")
    assert (game.move_string, game.result, game.reason) == (moves, result, None)


@pytest.mark.parametrize(
    ("name", "moves", "result"),
    [
        ("katagomo_freestyle.sgf", "i6 h5 k6 i10 g11 f11 g12 k8 g13 j5 g9 f9 g10", "X"),
        ("underscore_moves.txt", "e7 h11 f6 f7 f5 i7 j8 h7 g5 k7 k8 g7 k10 j7", "O"),
        ("playok.txt", "c12 f13 d14 e10 f9 g9", "X"),
    ],
)
def test_other_programs_files(name, moves, result):
    game = Game.load(CASES / name, start=FIVE)
    assert (game.move_string, game.result) == (moves, result)


@pytest.mark.parametrize(
    ("score", "result"),
    [
        ("1-0", "X"),
        ("0:1", "O"),
        ("1/2-1/2", "draw"),
        ("½–½", "draw"),
        ("0.5-0.5", "draw"),
        ("*", None),
    ],
)
def test_a_score_is_a_result(score, result, load):
    for text in (f"1. h8 i9 {score}\n", f"(;GM[4]RE[{score}];B[hh];W[ii])", f"{TAGS}h8 i9 {score}"):
        game = load(text, start=FIVE)
        assert (game.move_string, game.result) == ("h8 i9", result)


@pytest.mark.parametrize(
    ("turns", "x", "opening"),
    [
        ("1. a1 b2 2. c3 white 3. -- d4 4. e5 f6", "Ann", 3),
        ("1. a1 b2 2. c3 black 3. d4 e5 4. f6", "Bob", 3),
        ("1. a1 b2 2. c3 d4 3. e5 -- 4. white -- 5. f6", "Bob", 5),
        ("1. a1 b2 2. c3 d4 3. e5 f6", "Ann", 0),
    ],
)
def test_playok_s_names_and_score_follow_the_swap(turns, x, opening, load):
    game = load(f"My game\n\n{TAGS}{turns} 1-0")
    assert (game.move_string, game.x, game.opening) == ("a1 b2 c3 d4 e5 f6", x, opening)
    assert {"X": game.x, "O": game.o}[game.result] == "Ann"
    assert game.start.rule == "standard"


def test_one_of_playok_s_games_is_chosen_by_number(load):
    text = f'{TAGS}1. a1 1-0\n\n[Result "0-1"]\n{TAGS}1. b2'
    game = load(text, number=2, rule="renju")
    assert (game.move_string, game.result, game.start.rule) == ("b2", "O", "renju")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_game_of_the_rif_database_is_chosen_by_id(encoding, load):
    renju = Game(Board.empty(15, rule="renju"), "h8 h9 j10", "Žofie A & B", "Bob")
    renju.end("O", "decision")
    assert load(RIF.encode(encoding), number=5) == renju
    game = load(RIF.encode(encoding), number=20)
    assert (game.start.rule, game.x, game.o, game.result) == ("standard", "Bob", None, "draw")


def test_the_database_has_a_limit_of_its_own(load, monkeypatch):
    large = RIF.replace("<games>", "<games>" + " " * records.LARGEST_FILE)
    assert load(large, number=20).move_string == "a1"
    monkeypatch.setattr(records, "LARGEST_DATABASE", records.LARGEST_FILE)
    with pytest.raises(RecordError, match="over 1 MiB, the limit for a database"):
        load(large, number=20)


@pytest.mark.parametrize(
    "text", [json.dumps(Game(FIVE, "h8").to_dict()), "h8", "Piskvorky 15x15\n8,8,0"]
)
def test_a_record_in_a_markdown_code_block(text, load):
    block = f"```json\n{text}\n```\n"
    assert load(f"Here it is:\n\n{block}Enjoy.", start=FIVE) == Game(FIVE, "h8")
    with pytest.raises(RecordError, match="several Markdown code blocks"):
        load(block * 2)


@pytest.mark.parametrize(
    ("text", "number", "cause"),
    [
        (RIF, None, "holds 3 games; choose one by its id"),
        (RIF, 1, "none has the id 1"),
        (RIF, 21, "'Pente'.*--rule"),
        (RIF[:-100], 21, "line 11: bad XML"),
        (RIF.replace("h9", "z9"), 5, "move 2: .*--until 1"),
        ('<?xml version="1.0"?><svg/>', None, "XML, but has no game"),
        ('<?xml version="1.0"?><!DOCTYPE a [<!ENTITY b "c">]><a/>', None, "entities"),
        (TAGS.replace("61,15", "70,0"), None, "another game"),
        (f"{TAGS}a1\n{TAGS}b2", None, "holds 2 games"),
        (f"{TAGS}1. a1 resign", None, "move 2: 'resign' is not a move"),
        ('[Black "Ann"]\n1. h8', None, "--size"),
    ],
    ids=lambda value: ascii(value)[-20:],
)
def test_a_bad_record_names_the_cause(text, number, cause, load):
    with pytest.raises(RecordError, match=cause):
        load(text, number=number)
