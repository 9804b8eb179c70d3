"""Estimates in neighbouring cells."""

from tictactoe_rs import Board
from tictactoe_rs._game.advice import MoveValue
from tictactoe_rs._game.moves import Numbering
from tictactoe_rs.cli.game.screen.board_view import drawn
from tictactoe_rs.cli.game.screen.canvas import Scale
from tictactoe_rs.cli.game.screen.messages import value_label


def test_they_do_not_run_together():
    labels = {n: value_label(MoveValue(None, None, each)) for n, each in enumerate([-0.64, -0.85])}
    for is_ruled, shown in [(False, "-6 -8"), (True, "-64│-85")]:
        scale = Scale(3, 1, is_ruled)
        rows = drawn(Board.empty(15), scale, Numbering(), last=None, cursor=None, labels=labels)
        assert any(shown in row.plain for row in rows)
