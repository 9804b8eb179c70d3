"""The rule in a record: stated, given, missing or contradicted; and a last move that is a foul."""

import json
import pickle
import random

import pytest

from tictactoe_rs import Board, BoardError, Game, RecordError
from tictactoe_rs._game.tree import Tree
from tictactoe_rs._native import RULES

FIVE, RENJU = Board.empty(15), Board.empty(15, rule="renju")
# X's next move, h8, would be a double three.
BEFORE_FOUL = "g8 a1 i8 a3 h7 a5 h9 a7"
OVERLINE = "a1 a3 b1 c3 c1 e3 e1 g3 f1 i3 d1 k3"


def psq(moves, trailer):
    lines = (f"{ord(move[0]) - ord('a') + 1},{move[1:]},9\n" for move in moves.split())
    return f"Piskvorky 15x15, 0:0, 0\n{''.join(lines)}{trailer}"


def sgf(moves, root):
    nodes = (
        f";{'BW'[ply % 2]}[{move[0]}{chr(ord('a') + int(move[1:]) - 1)}]"
        for ply, move in enumerate(moves.split())
    )
    return f"(;{root}{''.join(nodes)})"


@pytest.mark.parametrize("suffix", [".json", ".sgf", ".psq"])
@pytest.mark.parametrize("rule", RULES)
def test_every_format_keeps_the_rule(rule, suffix, tmp_path):
    rng = random.Random(rule)
    for size in (5, 7, 15):
        game = Game(Board.empty(size, rule=rule))
        while not game.result and rng.random() < 0.98:
            game.play(rng.choice(game.board.legal_moves))
        game.save(tmp_path / f"a{suffix}")
        assert Game.load(tmp_path / f"a{suffix}") == game == pickle.loads(pickle.dumps(game))
    assert game.to_dict()["version"] == (1 if rule == "freestyle" else 2)


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        (sgf("h8", "GM[4]RU[Standard Gomoku]"), "standard"),
        (sgf("h8", "GM[4]RU[Gomoku swap2]"), "freestyle"),
        (sgf("h8", "GM[4]RU[ renju ]"), "renju"),
        (sgf("h8", "GM[4]RU[Soosyrv-8]"), "renju"),
        (sgf("h8", "GM[1]RU[basicruleRENJUvcnruleNOVC]"), "renju"),
        (sgf("h8", "GM[4]RU[1]"), "standard"),
        (sgf("h8", "GM[4]RU[4]"), "renju"),
        (sgf("h8", "GM[4]RU[Misère]"), "misere"),
        (sgf("h8", "GM[4]RU[caro_long]"), "caro-long"),
        (sgf("h8", "GM[4]RU[Caro Long]"), "caro-long"),
        (sgf("h8", "GM[4]RU[Free-style gomoku]"), "freestyle"),
        (sgf("h8", "GM[4]RU[Standard Renju (RIF), Taraguchi10]"), "renju"),
        (psq("h8", "-1\n1,caro_long\n"), "caro-long"),
        (psq("h8", "-1\n1,Freestyle15_2\n"), "freestyle"),
        (psq("h8", "a\nb\n-1\n2,Renju1\n"), "renju"),
        (psq("h8", "a\nb\n-1\n1,Standard\n"), "standard"),
        (psq("h8", "-1\n1,Caro\n"), "caro"),
        (psq("h8", "renju.zip\nb\n-1\n1,Fastgame\n"), "freestyle"),
    ],
)
def test_the_rule_as_other_programs_state_it(text, rule, load):
    assert load(text).start.rule == load(text, start=FIVE).start.rule == rule


@pytest.mark.parametrize(
    "text",
    [
        OVERLINE,
        sgf(OVERLINE, "GM[4]"),
        sgf(OVERLINE, "GM[1]RU[Japanese]"),
        psq(OVERLINE, "-1\n"),
        json.dumps(Game(Board.empty(15)).to_dict() | {"moves": OVERLINE.split()}),
    ],
)
def test_a_game_under_another_rule_asks_for_it(text, load):
    with pytest.raises(RecordError, match="--rule, or rule="):
        load(text, start=FIVE)
    game = Game(Board.empty(15, rule="standard"), OVERLINE)
    assert load(text, start=FIVE, rule="Standard") == load(text, start=game.start) == game


@pytest.mark.parametrize(
    "text", [sgf("h8", "RU[Renju]"), psq("h8", "-1\n1,Renju\n"), json.dumps(Game(RENJU).to_dict())]
)
def test_a_given_rule_must_agree_with_the_stated_one(text, load):
    assert load(text, rule="renju").start == RENJU
    with pytest.raises(RecordError, match=r"renju.*caro|caro.*renju"):
        load(text, rule="caro")
    with pytest.raises(BoardError, match="the rules are freestyle"):
        load(text, rule="go")


@pytest.mark.parametrize(
    "text",
    [
        f"{BEFORE_FOUL} h8 0-1",
        sgf(f"{BEFORE_FOUL} h8", "GM[4]RE[W+]"),
        psq(f"{BEFORE_FOUL} h8", "0\n"),
    ],
)
def test_a_last_move_that_is_a_foul_loses(text, load, tmp_path):
    game = load(text, start=RENJU)
    assert (game.move_string, game.result, game.reason) == (BEFORE_FOUL, "O", "double three")
    assert load(text, start=RENJU, until=8).result is None
    for suffix, reason in [("json", "double three"), ("sgf", "forfeit"), ("psq", "forfeit")]:
        game.save(tmp_path / f"a.{suffix}")
        saved = Game.load(tmp_path / f"a.{suffix}")
        assert (saved.result, saved.reason) == ("O", reason)


def test_a_foul_cannot_be_played_on_from_or_win(load):
    with pytest.raises(RecordError, match=r"move 9: h8 is a foul .*double three.*--until 8"):
        load(f"{BEFORE_FOUL} h8 a9", start=RENJU)
    with pytest.raises(RecordError, match="given as a win for X, but the moves end in a win for O"):
        load(f"{BEFORE_FOUL} h8 1-0", start=RENJU)


def test_piskvork_s_foul_is_not_taken_for_a_loss_on_time(load, tmp_path):
    text = psq(f"{BEFORE_FOUL} h8", "0\n")
    with pytest.raises(RecordError, match=r"foul under renju.*--rule"):
        load(text)
    game = load(text, rule="freestyle")
    assert (game.result, game.reason) == ("X", "time")
    game.save(tmp_path / "a.psq")
    assert Game.load(tmp_path / "a.psq") == game


def test_an_sgf_file_that_is_saved_into_gains_its_rule_and_keeps_its_foul(load, tmp_path):
    game = load(sgf(f"{BEFORE_FOUL} h8", "GM[1]RU[Japanese]"), "a.sgf", rule="renju")
    game.save(tmp_path / "a.sgf")
    saved = Game.load(tmp_path / "a.sgf")
    assert saved == game == Tree(saved).game
    assert Tree(saved).root.comment == "Before: rules Japanese."


@pytest.mark.parametrize(
    "name", ["nonstandard", "non-standard", "Freestyle, not renju", "not renju", "caro or renju"]
)
def test_an_unclear_rule_is_asked_for(name, load):
    for text in (sgf("h8", f"GM[4]RU[{name}]"), psq("h8", f"-1\n1,{name}\n")):
        with pytest.raises(RecordError, match=f"{name}.*--rule"):
            load(text)
        assert load(text, rule="misere").start.rule == "misere"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.sgf", sgf(f"{BEFORE_FOUL} h8", "GM[4]RE[W+F]")),
        ("a.sgf", sgf(f"{BEFORE_FOUL} h8", "GM[4]RU[Gomoku]RE[W+]")),
        ("a.txt", f"{BEFORE_FOUL} h8 0-1"),
        ("a.txt", f'[Result "0-1"]\n{BEFORE_FOUL} h8'),
    ],
)
def test_a_loss_that_ends_on_a_foul_asks_for_its_rule(name, text, load, tmp_path):
    with pytest.raises(RecordError, match=r"foul under renju, X's h8.*--rule"):
        load(text, name, start=FIVE)
    assert load(text, name, start=RENJU).reason == "double three"
    game = load(text, name, start=FIVE, rule="freestyle")
    game.save(tmp_path / "a.sgf")
    assert (Game.load(tmp_path / "a.sgf"), len(game.moves)) == (game, 9)


@pytest.mark.parametrize(
    "text",
    [
        sgf(f"{BEFORE_FOUL} h8", "GM[4]"),
        sgf(f"{BEFORE_FOUL} h8", "GM[4]RE[B+R]"),
        # An earlier release writes these.
        sgf(f"{BEFORE_FOUL} h8", "GM[4]RU[Freestyle]RE[W+F]"),
        psq(f"{BEFORE_FOUL} h8", "a\nb\n15\n"),
        psq(f"{BEFORE_FOUL} h8", "a\nb\n-2\n"),
        json.dumps(
            Game(FIVE, f"{BEFORE_FOUL} h8").to_dict() | {"result": "O", "reason": "forfeit"}
        ),
    ],
)
def test_a_freestyle_game_may_end_on_a_double_three(text, load):
    assert load(text).board == Game(FIVE, f"{BEFORE_FOUL} h8").board
