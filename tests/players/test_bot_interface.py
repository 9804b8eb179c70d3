"""What counts as a bot: `(board, stop)`, a name, and a NumPy policy."""

import json
import math
import pickle
import threading
import time

import gymnasium
import numpy as np
import pytest

import tictactoe_rs as ttt
from helpers import tictactoe
from tictactoe_rs import Board, bots
from tictactoe_rs._players.registry import BOTS, named

ENV = "tictactoe_rs.gym:TicTacToe-v0"
OBLONG = Board.empty(4, 3)


def stopped():
    stop = threading.Event()
    stop.set()
    return stop


def first_free(board):
    return board.legal_moves[0]


def one_hot(board):
    return np.eye(len(board))[first_free(board)]


@pytest.mark.parametrize("name", BOTS)
def test_every_bundled_bot_takes_stop(name):
    board = Board.empty(15) if name == "proven" else Board("X...O....")
    plain, by_place, by_keyword = (named(name, board, seed=1) for _ in range(3))
    assert isinstance(plain, bots.Bot)
    assert plain(board) == by_place(board, None) == by_keyword(board, stop=threading.Event())
    assert plain(board, stopped()) in board.legal_moves


@pytest.mark.parametrize(
    "bot", [bots.Perfect(time_limit=math.inf), bots.Fallible(0.5, time_limit=math.inf)]
)
def test_stop_ends_an_exact_bot_s_search(bot):
    with pytest.raises(ttt.SearchTimeout):
        bot(Board.empty(15), stopped())


def test_a_subclass_s_policy_may_take_the_board_alone():
    class First(bots.Perfect):
        def policy(self, board):
            return {first_free(board): 1.0}

    assert First()(Board("X........"), stopped()) == 1
    assert ttt.match(First(), First(), 2, jobs=2).games[0].moves == tuple(range(7))


def test_a_match_that_ends_early_stops_a_bot_that_takes_stop():
    waiting, was_stopped = threading.Event(), []

    def patient(board, stop):
        if board[8]:
            waiting.set()
            deadline = time.monotonic() + 60
            while not stop.is_set() and time.monotonic() < deadline:
                time.sleep(0.001)
            was_stopped.append(stop.is_set())
        return first_free(board)

    def give_up(result):
        assert waiting.wait(60)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        ttt.match(patient, patient, openings=[[0], [8]], jobs=2, progress=give_up)
    assert was_stopped == [True]


@pytest.mark.parametrize(
    "bot",
    [
        lambda board, stop: first_free(board),
        lambda board, *, stop: first_free(board),
        lambda board, stop=None: first_free(board),
        lambda board, stop=1: board.legal_moves[:stop][-1],
        lambda board: list(divmod(first_free(board), board.width)),
        lambda board: one_hot(board).argmax(),
        lambda board: np.array(first_free(board)),
        one_hot,
        lambda board: one_hot(board).astype(np.float16)[None],
        lambda board: one_hot(board).reshape(board.height, board.width),
        lambda board: one_hot(board).reshape(1, board.height, board.width).astype(int),
        lambda board: np.asfortranarray(one_hot(board).reshape(board.height, board.width)),
    ],
)
def test_every_form_of_a_bot_plays_everywhere(bot):
    def uses(bot):
        env = gymnasium.make(ENV, size=(4, 3), opponent=bot, side="O")
        env.reset(seed=0)
        return (
            [game.moves for game in ttt.match(bot, first_free, 2, OBLONG, jobs=2).games],
            ttt.audit(bot, start="XO./.X./..O", sample_time=0).to_dict(),
            ttt.gauge(bot, start=OBLONG, games=2, time_limit=60).to_dict(),
            env.step(1)[0].tolist(),
        )

    assert uses(bot) == uses(first_free)


def test_an_array_s_chances_are_audited_as_stated():
    class Uniform:
        def policy(self, board):
            return np.isin(range(9), board.legal_moves) / len(board.legal_moves)

    report, expected = (ttt.audit(bot, start="X...O....") for bot in (Uniform(), "random"))
    assert report.exact
    assert (report.mistakes, report.asks) == (expected.mistakes, expected.asks)
    assert report.as_o.vs_random == pytest.approx(expected.as_o.vs_random)


def test_a_policy_is_a_3x3_opponent_that_pickles():
    env = pickle.loads(pickle.dumps(gymnasium.make(ENV, opponent=one_hot, side="O").unwrapped))
    env.reset(options={"board": "XO......."})
    assert env.board == Board("XOX......")


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (np.full(12, 1 / 12), "a chance for cell 5, which is taken"),
        (np.ones(12), "add up to 1"),
        (np.zeros(12), "add up to 1"),
        (np.full(12, np.nan), "add up to 1"),
        (np.array([2, -1] + [0] * 10), "0 or more"),
        (np.array([None] * 12), "not numbers"),
        (np.full((4, 3), 1 / 12), r"shape \(4, 3\), but .* \(12,\) or \(3, 4\)"),
        (np.array([0, 1]), r"shape \(2,\)"),
        (np.array([]), r"shape \(0,\)"),
        ([1 / 12] * 12, "chances as a NumPy array"),
    ],
)
def test_a_bad_policy_forfeits_and_is_told_why(answer, cause):
    with pytest.warns(RuntimeWarning, match=cause):
        result = ttt.match(first_free, lambda board: answer, 1, OBLONG.play(5))
    assert result.games[0].reason == "forfeit"


def test_the_command_takes_a_policy_that_needs_stop(in_tmp):
    (in_tmp / "net.py").write_text(
        "import numpy\ndef bot(board, stop): return numpy.eye(9)[board.legal_moves[0]]\n"
    )
    result = json.loads(
        tictactoe("match", "net.py:bot", "net.py:bot", "--games", "2", "--json").stdout
    )
    assert (result["forfeits"], result["as_x"]["win"]) == (0, 1)


@pytest.mark.parametrize("size", [3, 6])
def test_a_match_by_name_is_the_command_s(size):
    result = ttt.match("Level2", "easy", 20, Board.empty(size), seed=5)
    arguments = f"match Level2 easy --games 20 --size {size} --seed 5"
    assert tictactoe(*arguments.split()).stdout == f"{result}\n"
    again, other = (ttt.match("level2", "easy", 20, Board.empty(size), seed=s) for s in (5, 6))
    moves = [[game.moves for game in each.games] for each in (result, again, other)]
    assert moves[0] == moves[1] != moves[2]


def test_gauge_by_name_is_the_command_s():
    report = ttt.gauge("level1", start=Board(), opponent="LEVEL2", games=30, seed=2)
    arguments = "gauge level1 --opponent level2 --size 3 --games 30 --seed 2 --json"
    assert json.loads(tictactoe(*arguments.split()).stdout) == report.to_dict(first_cell=1)


def test_audit_and_the_environments_take_a_name_in_any_case():
    assert ttt.audit("Perfect", start="X...O....").unbeatable
    env = gymnasium.make(ENV, opponent="Perfect").unwrapped
    env.reset()
    env.step(0)
    assert env.board == Board("X...O....")


def test_past_3x3_perfect_by_name_warns_at_the_caller_s_line():
    with pytest.warns(UserWarning, match="timed search") as caught:
        ttt.match("perfect", "perfect", 1, Board("XX../OO../....", k=3))
    assert [each.filename for each in caught] == [__file__]


@pytest.mark.parametrize(
    "use",
    [
        ttt.audit,
        ttt.gauge,
        lambda name: ttt.gauge("random", opponent=name),
        lambda name: ttt.match("random", name),
        lambda name: gymnasium.make(ENV, opponent=name),
    ],
)
@pytest.mark.parametrize("name", ["level7", "", "net.py:bot", "pbrain:engine"])
def test_other_text_is_refused_with_the_choices(use, name):
    with pytest.raises(ValueError, match=r"no bot is named .*; choose from random, "):
        use(name)


@pytest.mark.parametrize("bot", ["tricky", bots.Tricky(), bots.RuleBased()])
@pytest.mark.parametrize(
    ("start", "cause"), [(OBLONG, "3x3 only"), (Board.empty(3, rule="misere"), "freestyle only")]
)
def test_a_bot_that_cannot_play_the_board_is_refused_and_not_scored(bot, start, cause):
    for use in (
        lambda: ttt.match("random", bot, start=start),
        lambda: ttt.audit(bot, start=start),
        lambda: ttt.gauge(bot, start=start),
        lambda: ttt.gauge("random", start=start, opponent=bot),
    ):
        with pytest.raises(ttt.BoardError, match=cause):
            use()


def test_a_subclass_may_play_a_board_that_its_base_cannot():
    class Anywhere(bots.RuleBased):
        def policy(self, board):
            return {first_free(board): 1.0}

    assert not ttt.match(Anywhere(), "random", 2, OBLONG).forfeits
