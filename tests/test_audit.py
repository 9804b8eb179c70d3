import json
import random
from functools import reduce

import numpy as np
import pytest

import tictactoe_rs as ttt
from helpers import assert_refused, posix_only, terminal, textbook_bot, tictactoe
from tictactoe_rs import Board, bots


def replay(cells, start=None):
    return reduce(Board.play, cells, start or Board())


def test_the_textbook_bot_s_known_figures():
    report = ttt.audit(textbook_bot)
    assert (report.unbeatable, report.exact, report.positions, report.optimal) == (
        False,
        True,
        4520,
        4305,
    )
    assert report.as_x.shortest_loss is None
    assert report.as_x.vs_random == pytest.approx((185 / 192, 7 / 192, 0))
    assert report.as_o.vs_random.loss == pytest.approx(4 / 315)
    assert len(report.as_o.shortest_loss) == 7
    assert replay(report.as_o.shortest_loss).winner == "X"
    assert (len(report.mistakes), report.errors) == (215, ())
    for board, (played,), right in report.mistakes:
        assert played == textbook_bot(board)
        assert right == tuple(m for m in board.legal_moves if ttt.grade(board, m) != "mistake")
    assert str(replay(report.as_o.shortest_loss)).splitlines()[0] in str(report)
    assert "deterministic" in str(report)
    assert not report


@pytest.mark.parametrize(
    "bot",
    [
        ttt.best_move,
        lambda board: np.int64(ttt.best_move(board)),
        lambda board: divmod(ttt.best_move(board), 3),
        lambda board: set(ttt.best_moves(board)),
        lambda board: {divmod(move, 3) for move in ttt.best_moves(board)},
        lambda board: {cell: float(cell == ttt.best_move(board)) for cell in range(9)},
        bots.Perfect(),
    ],
)
def test_every_form_of_answer(bot):
    report = ttt.audit(bot)
    assert (report.unbeatable, report.exact, report.optimal, report.best) == (
        True,
        True,
        4520,
        4520,
    )


def test_random_play_has_its_known_chances():
    report = ttt.audit(bots.Random())
    assert report.as_x.vs_random == pytest.approx((737 / 1260, 160 / 1260, 363 / 1260))
    assert "chances that it states" in str(report)


def test_a_bot_whose_answers_vary_is_never_called_unbeatable():
    rng = random.Random(1)
    report = ttt.audit(lambda board: rng.choice(ttt.best_moves(board)))
    assert (report.unbeatable, report.exact) == (None, False)
    assert "sampled" in str(report)
    report = ttt.audit(lambda board: rng.choice(board.legal_moves))
    assert (report.unbeatable, report.exact) == (False, False)


def test_an_error_that_the_bot_cannot_reach_forfeits_nothing():
    def bot(board):
        if board == Board("...XX.OO."):
            raise KeyError("unseen")
        return ttt.best_move(board)

    report = ttt.audit(bot)
    assert (report.unbeatable, report.optimal) == (True, 4519)
    assert report.errors == (ttt.BotError(Board("...XX.OO."), "raised KeyError: 'unseen'", (5, 8)),)


@pytest.mark.parametrize(
    ("answer", "fault"),
    [
        (4, "taken"),
        (9, "off the board"),
        (-1, "off the board"),
        ((0, 3), "off the board"),
        (None, "not a cell"),
        (True, "not a cell"),
        (1.0, "not a cell"),
        ([0, 1], "a list"),
        ((0, 1, 2), "as a set"),
        (set(), "no move"),
        ({0: 0.5}, "add up to 1"),
        ({0: 2, 1: -1}, "add up to 1"),
        ({0: float("nan")}, "add up to 1"),
        ({0: "much"}, "not numbers"),
    ],
)
def test_an_illegal_answer_that_it_can_reach_forfeits(answer, fault):
    report = ttt.audit(
        lambda board: answer if board == Board("....X....") else ttt.best_move(board)
    )
    assert (report.unbeatable, report.as_o.shortest_loss) == (False, (4,))
    assert report.as_o.vs_random.loss == pytest.approx(1 / 9)
    assert fault in report.errors[0].error


def test_a_partly_illegal_answer_forfeits_its_share():
    report = ttt.audit(
        lambda board: {0, 4} if board == Board("....X....") else ttt.best_move(board)
    )
    assert report.as_o.vs_random.loss == pytest.approx(1 / 18)


def test_a_forfeit_on_the_first_move_is_a_loss():
    report = ttt.audit(lambda board: ttt.best_move(board) if board != Board() else exit(1))
    assert (report.unbeatable, report.as_x.shortest_loss) == (False, ())


def test_a_start_on_a_larger_board():
    start = Board("XO../.XO./O..X k=4 turn=O")
    report = ttt.audit(ttt.best_move, start=start)
    assert report.positions == report.best > 100
    lost = ttt.audit(ttt.best_move, start="XO.......")
    assert replay(lost.as_o.shortest_loss, Board("XO.......")).winner == "X"


def test_too_many_positions_are_refused_before_the_bot_is_called():
    calls = []
    for start, most in [(Board(), 4519), (Board.empty(8), 1000)]:
        with pytest.raises(ValueError, match=f"more than {most:,} positions"):
            ttt.audit(calls.append, start=start, max_positions=most)
    assert calls == []
    assert ttt.audit(ttt.best_move, max_positions=4520).unbeatable


@pytest.mark.parametrize("bot", [bots.Perfect, "perfect", None])
def test_what_is_no_bot_is_refused(bot):
    with pytest.raises(TypeError, match=r"instance|callable"):
        ttt.audit(bot)


def test_the_command_prints_to_dict_counted_from_1():
    report = ttt.audit(bots.RuleBased())
    assert list(report.to_dict()) == [
        "unbeatable",
        "exact",
        "as_x",
        "as_o",
        "positions",
        "optimal",
        "best",
        "mistakes",
        "errors",
    ]
    assert (
        json.loads(tictactoe("audit", "rules", "--json", "--zero-based").stdout) == report.to_dict()
    )
    printed = json.loads(tictactoe("audit", "rules", "--json").stdout)
    assert printed["as_o"]["shortest_loss"] == [cell + 1 for cell in report.as_o.shortest_loss]
    assert printed["mistakes"][0]["right"] == [cell + 1 for cell in report.mistakes[0].right]


BOTS = """
import atexit, os, random, tictactoe_rs as ttt
atexit.register(print, "bye")
print("loading")
def minimax(rows):
    print("thinking")
    assert len(rows) == 3 and set(sum(rows, [])) <= {"X", "O", None}
    return divmod(ttt.best_move(rows), 3)
def first_free(text): return text.index(".")
def listed(cells): os.write(1, b"raw"); return cells.index(None)
def moody(board): return random.choice(ttt.best_moves(board))
def broken(board): raise RuntimeError("\\x1b[2J")
"""


@pytest.fixture
def my_bots(in_tmp):
    (in_tmp / "mine.py").write_text(BOTS)
    (in_tmp / "bad.py").write_text("def oops(:")


@pytest.mark.usefixtures("my_bots")
class TestUsersBots:
    @pytest.mark.parametrize(
        ("spec", "form", "status"),
        [
            ("perfect", "board", 0),
            ("mine.py:minimax", "rows", 0),
            ("mine:first_free", "string", 1),
            ("mine.py:listed", "list", 1),
            ("mine.py:moody", "board", 3),
        ],
    )
    def test_exit_status_and_clean_json(self, spec, form, status):
        done = tictactoe("audit", spec, "--board-as", form, "--json")
        assert (done.returncode, json.loads(done.stdout)["errors"]) == (status, [])

    @pytest.mark.parametrize(
        ("spec", "cause"),
        [
            ("nobody", "no bot is named"),
            ("gone.py:f", "gone.py"),
            ("bad.py:oops", "SyntaxError"),
            ("os:nothing", "nothing"),
            ("os:sep", "callable"),
        ],
    )
    def test_a_bad_spec(self, spec, cause):
        assert_refused(tictactoe("audit", spec), cause)

    def test_match_and_play_take_the_same_spec(self):
        done = tictactoe(
            "match", "mine.py:minimax", "perfect", "--board-as", "rows", "--games", 4, "--json"
        )
        assert json.loads(done.stdout)["as_o"] == {"win": 0, "draw": 2, "loss": 0}
        assert "\nDraw\n" in tictactoe("play", "--x", "mine:moody", "--o", "perfect").stdout

    def test_a_bot_that_always_fails_is_pointed_to_board_as(self):
        done = tictactoe("audit", "mine.py:first_free")
        assert "never gave a legal move" in done.stdout
        assert "--board-as" in done.stderr

    def test_a_broken_bot_forfeits_and_cannot_clear_the_screen(self):
        for command in (["audit"], ["match", "random"], ["play", "--o", "random", "--x"]):
            done = tictactoe(*command, "mine:broken")
            assert r"RuntimeError: \x1b[2J" in done.stdout + done.stderr


@posix_only
def test_it_shows_progress_on_a_terminal():
    assert "Auditing" in terminal("audit", "perfect").read()
