import re
from functools import cache

import pytest

import tictactoe_rs as ttt
from helpers import first_free
from tictactoe_rs import Board, bots


def test_a_perfect_bot_is_optimal_but_never_called_unbeatable():
    report = ttt.gauge(bots.Perfect(), games=20)
    assert (report.share, report.blunders, report.losing_game()) == (1, (), None)
    assert 0.8 < report.interval[0] < report.interval[1] == 1
    assert report.error == 1 - report.interval[0]
    assert str(report).startswith("Not proven: no loss was found in 20 games.")
    assert "unbeatable" not in f"{report} {report.to_dict()}".lower()


def test_the_summary_names_the_move_that_lost():
    report = ttt.gauge(first_free, start=Board(), games=20)
    place, name = re.search(r"last blunder there is move (\d+), (\w+)\.", str(report)).groups()
    boards = report.losing_game().boards[int(place) - 1 :]
    assert boards[0].play(name) == boards[1]
    assert ttt.solve(boards[0]) >= 0
    assert ttt.solve(boards[1]) == 1


@pytest.mark.parametrize("start", [Board.empty(4), Board.empty(5, 3, k=3), Board("X../.../...")])
def test_the_counts_are_those_of_grading_every_move(start):
    report, optimal, hopeless, blunders = ttt.gauge(bots.Random(), start=start, games=40), 0, 0, []
    for number, game in enumerate(report.games):
        for board, move in zip(game.boards, game.moves, strict=False):
            if board.turn != "XO"[number % 2]:
                continue
            if ttt.solve(board) == -1:
                hopeless += 1
            elif ttt.grade(board, move) == "mistake":
                blunders.append((number, board, move))
            else:
                optimal += 1
    assert (report.optimal, report.hopeless, [*report.blunders]) == (optimal, hopeless, blunders)
    assert (report.judged, report.unjudged) == (optimal + len(blunders), 0)
    fatal = {game for game, board, move in blunders if ttt.solve(board.play(move)) == 1}
    assert fatal
    assert all(report.games[game].result == "OX"[game % 2] for game in fatal)
    assert report.losing_game() in [report.games[game] for game in fatal]


def test_a_seed_repeats_the_sample():
    first, same, other = (ttt.gauge(bots.Random(), games=10, seed=seed) for seed in (1, 1, 2))
    assert first == same != other


def test_the_interval_covers_the_exact_share():
    """A random bot against a random opponent on 3x3, where every game can be followed."""

    @cache
    def expected(board, side):
        """The optimal and the judged moves to come. A blunder that loses ends the judging."""
        value, sums = ttt.solve(board), [0, 0]
        for child in map(board.play, board.legal_moves):
            is_judged = board.turn == side and value != -1
            is_fatal = is_judged and ttt.solve(child) == 1
            optimal, judged = (0, 0) if is_fatal else expected(child, side)
            sums[0] += (optimal + (is_judged and ttt.solve(child) == -value)) / len(
                board.legal_moves
            )
            sums[1] += (judged + is_judged) / len(board.legal_moves)
        return sums

    optimal, judged = map(sum, zip(expected(Board(), "X"), expected(Board(), "O"), strict=True))
    bot = bots.Random()
    intervals = [
        ttt.gauge(bot, start=Board(), games=30, seed=seed, opponent=bot).interval
        for seed in range(100)
    ]
    assert sum(low <= optimal / judged <= high for low, high in intervals) >= 90
    assert max(high - low for low, high in intervals) < 0.35


def test_moves_out_of_reach_are_counted_apart():
    report = ttt.gauge(
        first_free, start=Board.empty(15), games=2, time_limit=0, opponent=bots.Level(3)
    )
    assert report.unjudged > 0
    assert "Not judged in time" in str(report)
    moves = sum(len(game.moves[number::2]) for number, game in enumerate(report.games))
    assert report.judged + report.hopeless + report.unjudged == moves


def test_a_forfeit_is_a_loss_and_a_move_that_is_not_optimal():
    done = []
    report = ttt.gauge(lambda board: 99, games=3, progress=lambda *counts: done.append(counts))
    assert (report.share, report.judged, report.as_x.loss, report.as_o.loss) == (0, 3, 2, 1)
    assert "answered 99" in report.forfeits[0] in str(report)
    assert done == [(1, 3), (2, 3), (3, 3)]


def test_misuse_is_named():
    for keywords, error, cause in [
        ({"games": 0}, ValueError, "1 game or more"),
        ({"time_limit": -1}, ValueError, "time_limit"),
        ({"start": "XXXOO...."}, ttt.GameOverError, "over"),
        ({"opponent": lambda board: 99}, ValueError, "its opponent answered 99"),
    ]:
        with pytest.raises(error, match=cause):
            ttt.gauge(first_free, **keywords)


def test_replayed_games_do_not_narrow_the_interval():
    once, again = (
        ttt.gauge(first_free, start=Board(), games=games, opponent=ttt.best_move)
        for games in (2, 50)
    )
    assert again.interval == once.interval


def test_proven_keeps_its_side_and_is_judged_on_its_own_moves():
    report = ttt.gauge("proven", start=ttt.Board.empty(15), games=2, time_limit=0)
    assert (report.as_x.win, report.losing_game(), report.blunders) == (2, None, ())
    own_moves = sum(len(game.moves[::2]) for game in report.games)
    assert report.judged + report.unjudged == own_moves
