import pickle
import random
from collections import Counter

import numpy as np
import pytest

import tictactoe_rs as ttt
from helpers import colours_swapped, drawn_out, played, sized
from tictactoe_rs import Board, bots

MAKERS = [
    bots.Random,
    bots.RuleBased,
    bots.Perfect,
    bots.Tricky,
    lambda **seed: bots.Fallible(0.5, **seed),
]
EMPTY = Board.empty(15)


@pytest.mark.parametrize(
    ("board", "rule", "cells"),
    [
        (".../.../...", "take a corner", (0, 2, 6, 8)),
        ("X../.../...", "take the centre", (4,)),
        (".../.X./...", "take a corner", (0, 2, 6, 8)),
        ("..X/.O./...", "take the opposite corner", (6,)),
        ("X../.../..O", "take a corner", (2, 6)),
        ("O../X../...", "take a corner", (2, 6, 8)),
        ("XX./.O./...", "block a threat", (2,)),
        ("X../.O./..X", "take an edge", (1, 3, 5, 7)),
        ("XX./OO./...", "complete a line", (2,)),
        ("XX./OO./X..", "complete a line", (5,)),
        ("XO./.O./..X", "block a threat", (7,)),
        ("XOX/.O./.X.", "take any free cell", (3, 5, 6, 8)),
    ],
)
def test_each_row_of_the_rule_table(board, rule, cells):
    for position in (Board(board), colours_swapped(Board(board))):
        assert bots.RuleBased().rule(position) == (rule, cells)
        assert bots.RuleBased().policy(position) == dict.fromkeys(cells, 1 / len(cells))


def test_the_rule_based_bot_s_exact_chances():
    report = ttt.audit(bots.RuleBased())
    assert report.optimal == 4088
    assert report.as_x.vs_random.loss == pytest.approx(1 / 1920)
    assert report.as_o.vs_random.loss == pytest.approx(29 / 1134)
    assert (len(report.as_x.shortest_loss), len(report.as_o.shortest_loss)) == (8, 7)


def test_the_tricky_bot_s_exact_chances():
    report = ttt.audit(bots.Tricky())
    assert report.as_x.vs_random == pytest.approx((191 / 192, 1 / 192, 0))
    assert report.as_o.vs_random == pytest.approx((866 / 945, 79 / 945, 0))
    assert report.best == 4520


def test_perfect_plays_every_best_move_but_blocks_when_lost(unfinished):
    for board in unfinished:
        played, best = set(bots.Perfect().policy(board)), set(ttt.best_moves(board))
        assert played == best or (ttt.solve(board) == -1 and played < best)
    assert ttt.best_moves("XX./X.O/.O.") == (2, 4, 6, 8)
    assert bots.Perfect().policy(Board("XX./X.O/.O.")) == {2: 0.5, 6: 0.5}


def test_fallible_mixes_random_and_perfect():
    board = Board("XX./OO./...")
    assert bots.Fallible(0.5).policy(board) == pytest.approx(
        {2: 0.6, 5: 0.1, 6: 0.1, 7: 0.1, 8: 0.1}
    )
    assert bots.Fallible(0).policy(board) == {2: 1}
    assert bots.Fallible(1).policy(board) == bots.Random().policy(board)


@pytest.mark.parametrize("make", MAKERS)
class TestPolicyBots:
    def test_plays_by_its_policy(self, make):
        bot, board = make(seed=1), Board("X../.O./...")
        counts = Counter(bot(board) for _ in range(4000))
        assert {cell: n / 4000 for cell, n in counts.items()} == pytest.approx(
            bot.policy(board), abs=0.03
        )

    def test_a_seed_and_a_pickle_repeat_its_moves(self, make, unfinished):
        before = random.getstate()
        bot = make(seed=7)
        moves = [
            list(map(b, unfinished[:200]))
            for b in (pickle.loads(pickle.dumps(bot)), make(seed=np.int64(7)), bot)
        ]
        assert moves[0] == moves[1] == moves[2] != list(map(make(seed=8), unfinished[:200]))
        assert random.getstate() == before


@pytest.mark.parametrize("make", [*MAKERS, bots.Timed])
def test_no_bot_moves_in_a_finished_game(make):
    with pytest.raises(ttt.GameOverError):
        make(seed=1)(Board("XXXOO...."))


@pytest.mark.parametrize("bot", [bots.RuleBased(), bots.Tricky()])
def test_some_bots_play_3x3_only(bot):
    with pytest.raises(ttt.BoardError, match="3x3 only"):
        bot(Board.empty(4))


def test_exact_bots_are_exact_or_time_out_past_3x3():
    assert set(bots.Perfect().policy(Board.empty(4, k=3))) == {5, 6, 9, 10}
    for bot in (bots.Perfect(time_limit=0.01), bots.Fallible(0.1, time_limit=0.01)):
        with pytest.raises(ttt.SearchTimeout):
            bot(Board.empty(8))


def test_timed_is_unbeatable_on_3x3_however_short_the_limit():
    start, count = sized(("X../.O./...", 467), (Board(), 4520))
    assert ttt.audit(bots.Timed(0), start=start).best == count


@pytest.mark.parametrize(
    "make",
    [
        lambda: bots.Fallible(1.5),
        lambda: bots.Fallible(float("nan")),
        lambda: bots.Timed(-1),
        lambda: bots.Perfect(time_limit=-1),
    ],
)
def test_bad_settings_are_refused_at_once(make):
    with pytest.raises(ValueError, match=r"slip|time_limit"):
        make()


def test_the_bots_and_the_audit_take_large_boards():
    board = played(EMPTY, ["g8", "a1", "h8", "c1", "i8", "o15"])
    assert board.cell_name(bots.Perfect(seed=1)(board)) in ("f8", "j8")
    assert bots.Fallible(0.5, seed=1)(board) in board.legal_moves
    assert len(bots.Random().policy(board)) == 219
    assert ttt.audit(bots.Perfect(), start=Board(drawn_out(12, 4))).unbeatable
    with pytest.raises(ValueError, match="more than 1,000 positions"):
        ttt.audit(bots.Random(), start=EMPTY, max_positions=1000)
