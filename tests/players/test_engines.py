"""Outside engines, spoken to in the Gomocup protocol."""

from pathlib import Path

import pytest

from engine_helpers import assert_no_engine_is_left, fake
from helpers import first_free, last_free, linux_only
from tictactoe_rs import Board, Engine, match

EIGHT = Board.empty(8)


@pytest.mark.usefixtures("in_tmp")
class TestEngines:
    @pytest.mark.parametrize("quirk", ["plain", "drop", "minimal", "suggest"])
    def test_an_engine_plays_the_moves_that_it_means(self, quirk):
        openings = [[], [2, 9, 20]]
        with Engine(fake(quirk)) as engine:
            played = match(engine, last_free, start=EIGHT, openings=openings)
        expected = match(first_free, last_free, start=EIGHT, openings=openings)
        assert played.forfeits == {}
        assert [game.moves for game in played.games] == [game.moves for game in expected.games]

    def test_what_an_engine_is_sent(self):
        with Engine(fake("plain"), 0.25) as engine:
            board = EIGHT.play(17).play(3).play(10)
            engine(board.play(engine(board)).play(62))
        heard = Path("heard.txt").read_bytes().decode().split("\r\n")
        assert [line for line in heard if line != "ABOUT"] == [
            "START 8",
            *["INFO timeout_turn 250", "INFO timeout_match 0", "INFO rule 0"],
            *["INFO time_left 2147483647", "BOARD", "2,1,2", "3,0,1", "1,2,2", "DONE"],
            *["INFO time_left 2147483647", "TURN 6,7", "END", ""],
        ]

    @linux_only
    @pytest.mark.parametrize(
        ("quirk", "cause"),
        [
            ("crash", "exited with status 7"),
            ("hang", "gave no answer within 0.1 s"),
            ("flood", "gave no answer within 0.1 s"),
            ("repeat", "answered 0,0, which is taken"),
            ("outside", "answered 8,0, which is off the board"),
            ("error", "answered 'ERROR no'"),
        ],
    )
    def test_a_faulty_engine_forfeits_and_leaves_no_process(
        self, quirk, cause, only_a_hang_times_out
    ):
        engine = Engine(fake(quirk), move_time=0.1 if "within" in cause else 30)
        result = match(engine, last_free, 2, EIGHT)
        assert result.total == (0, 0, 2)
        assert all(cause in forfeit for forfeit in result.forfeits.values())
        assert_no_engine_is_left()
