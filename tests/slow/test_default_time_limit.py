"""The time limit that a large board gets when none is given."""

from helpers import python


def test_past_64_cells_the_default_limit_is_ten_seconds():
    """Sleeping in `is_set` lets the time pass without the work."""
    code = """
import time, tictactoe_rs as ttt
class Slow:
    calls = 0
    def is_set(self):
        self.calls += 1
        time.sleep(10 * (self.calls == 2))
try:
    ttt.solve(ttt.Board.empty(15), stop=Slow())
except ttt.SearchTimeout as error:
    print(error)
"""
    assert python(code).startswith("no exact answer within 10 s")
