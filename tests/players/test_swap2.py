"""The swap2 opening: its steps, and bots and engines that play it in a match."""

import json
import random
from pathlib import Path
from unittest.mock import Mock

import pytest

from engine_helpers import fake
from helpers import assert_refused, last_free, tictactoe
from tictactoe_rs import Board, Engine, Game, bots, match
from tictactoe_rs._players.answers import Forfeit
from tictactoe_rs._players.player import Player
from tictactoe_rs._players.swap2 import Swap2

EIGHT = Board.empty(8, rule="standard")
THREE, TWO_MORE = "3,3 4,4 5,3", "1,1 2,2"


@pytest.mark.parametrize(
    ("choices", "actors", "x"),
    [
        (["O"], "XXXO", "opener"),
        (["X"], "XXXO", "other"),
        (["two", "X"], "XXXOOOX", "opener"),
        (["two", "O"], "XXXOOOX", "other"),
    ],
)
def test_who_acts_and_who_ends_up_as_x(choices, actors, x):
    game = Game(EIGHT, x="opener", o="other")
    opening, acted, choices = Swap2(game), "", iter(choices)
    while not opening.is_done:
        acted += opening.actor
        if opening.to_place:
            game.play(len(game.moves))
        else:
            opening.choose(next(choices))
    assert (acted, game.x, opening.is_swapped) == (actors, x, x == "other")
    assert (game.board.turn, opening.to_place, opening.choices) == ("O", 0, ())


def test_two_more_can_be_chosen_only_once():
    opening = Swap2(game := Game(EIGHT))
    for cells in (range(3), range(3, 5)):
        with pytest.raises(ValueError, match="the choices now are"):
            opening.choose("X")
        for cell in cells:
            game.play(cell)
        if len(game.moves) == 3:
            opening.choose("two")
    assert opening.choices == ("X", "O")


@pytest.mark.parametrize(
    ("start", "keywords", "cause"),
    [
        (Board(), {}, "k of 4 or more"),
        (EIGHT.play(0), {}, "empty board"),
        (Board.empty(8, turn="O"), {}, "X to move"),
        (EIGHT, {"openings": [[1]]}, "not both"),
        (EIGHT, {"opening": "pro"}, "must be 'swap2'"),
    ],
)
def test_a_match_refuses_what_swap2_cannot_open(start, keywords, cause):
    with pytest.raises(ValueError, match=cause):
        match(last_free, last_free, 2, start, **{"opening": "swap2", **keywords})


def test_each_bot_plays_the_side_that_it_is_named_and_counted_for():
    turns = []

    def spy(board):
        turns.append(board.turn)
        return board.legal_moves[0]

    def check(result):
        game = result.games[-1]
        assert set(turns) == {"X" if game.x == "spy" else "O"}
        turns.clear()

    result = match(spy, last_free, 4, EIGHT, opening="swap2", seed=1, progress=check)
    assert sum(result.as_x) == sum(game.x == "spy" for game in result.games)
    assert len({game.moves[:3] for game in result.games}) > 1


@pytest.mark.usefixtures("in_tmp")
class TestEnginesInSwap2:
    def play(self, a, b):
        with Engine(fake(a), move_time=60) as first, Engine(fake(b), move_time=60) as second:
            return match(first, second, 1, EIGHT, opening="swap2", names=("a", "b"))

    @pytest.mark.parametrize(
        ("after_three", "after_five", "x", "moves"),
        [
            ("SWAP", "", "b", (27, 36, 29, 0)),
            ("7,7", "", "a", (27, 36, 29, 63, 0)),
            (TWO_MORE, "swap", "a", (27, 36, 29, 9, 18, 0)),
            (TWO_MORE, "7, 7", "b", (27, 36, 29, 9, 18, 63, 0)),
        ],
    )
    def test_every_answer_is_followed(self, after_three, after_five, x, moves):
        result = self.play(f"swap2|{THREE}||{after_five}", f"swap2||{after_three}|")
        (game,) = result.games
        assert (result.forfeits, game.x, game.moves[: len(moves)]) == ({}, x, moves)
        assert sum(result.as_x) == (x == "a")
        heard = Path("heard.txt").read_text()
        assert "SWAP2BOARD\n3,3\n4,4\n5,3\n" in heard
        assert heard.splitlines().count("BOARD") == 2

    @pytest.mark.parametrize(
        ("a", "b", "fault"),
        [
            ("plain", "plain", "a answered 'UNKNOWN'"),
            ("swap2|3,3", "plain", "a answered '3,3', which is no choice after 0 marks"),
            ("swap2|3,3 3,3 1,1", "plain", "a answered 3,3, which is taken"),
            (f"swap2|{THREE}", "swap2||8,0", "b answered 8,0, which is off the board"),
            (f"swap2|{THREE}||0,0 0,1", f"swap2||{TWO_MORE}", "a answered '0,0 0,1', which is no"),
        ],
    )
    def test_a_bad_answer_forfeits(self, a, b, fault):
        with pytest.warns(RuntimeWarning, match=f"{fault}.* in the swap2 opening"):
            result = self.play(a, b)
        assert result.score == (fault[0] == "b")

    def test_a_player_s_forfeit_carries_its_name(self):
        player = Player("rival", Engine(fake("plain"), move_time=60), random.Random(1))
        with pytest.raises(Forfeit, match="rival answered 'UNKNOWN' in the swap2 opening"):
            player.swap2(Swap2(Game(EIGHT)))


def test_the_command(in_tmp):
    command = ["match", "level1", "random", "--size", 9, "--games", 2, "--rule", "renju"]
    report = json.loads(tictactoe(*command, "--opening", "swap2", "--json").stdout)
    assert (report["rule"], report["opening"], report["forfeits"]) == ("renju", "swap2", 0)
    assert_refused(tictactoe(*command, "--opening", "book.txt"), "a file goes after --openings")
    assert_refused(tictactoe(*command, "--openings", "swap2"), "give --opening swap2")
    assert_refused(tictactoe(*command, "--opening", "swap2", "--openings", "a"), "not allowed with")


def test_proven_cannot_open_by_swap2():
    with pytest.raises(ValueError, match="cannot open by swap2"):
        match(Mock(bots.Proven), last_free, 2, Board.empty(15), opening="swap2")
