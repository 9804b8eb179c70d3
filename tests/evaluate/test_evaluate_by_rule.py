"""The bots, `match`, `audit` and `gauge` under the other rules."""

import csv
import json
import pickle

import pytest

import tictactoe_rs as ttt
from helpers import assert_refused, first_free, tictactoe
from rule_helpers import DOUBLE_THREE, RULES, by_reference, small
from tictactoe_rs import Board, BoardError, bots

MISERE = Board(rule="misere")
LATE = MISERE.play(4).play(0).notation


@pytest.mark.parametrize("rule", RULES[1:])
@pytest.mark.parametrize("level", range(1, 7))
def test_every_level_plays_legally(rule, level):
    bot = bots.Level(level, time_limit=0.01)
    result = ttt.match(bot, bots.Random(), 2, small(rule), seed=level)
    assert result.forfeits == {}
    for game in result.games:
        assert game.result == (by_reference("winner", game.board) or "draw")


@pytest.mark.parametrize("bot", [bots.RuleBased, bots.Tricky, bots.Proven])
@pytest.mark.parametrize("size", [3, 15])
def test_a_bot_of_freestyle_says_so(bot, size):
    with pytest.raises(BoardError, match="plays freestyle only, not standard"):
        bot()(Board.empty(size, rule="standard"))


@pytest.mark.parametrize("command", [["match", "random"], ["audit"], ["gauge"]])
@pytest.mark.parametrize("name", ["rules", "tricky", "proven"])
def test_the_commands_refuse_a_bot_of_freestyle(command, name):
    done = tictactoe(*command, name, "--size", 3, "--rule", "misere")
    assert_refused(done, f"{name} plays freestyle only, not misere")


@pytest.mark.parametrize("answer", [112, "h8", {112, 1}])
def test_a_bot_s_foul_is_named(answer):
    with pytest.warns(RuntimeWarning, match=r"is a foul \(double three\)"):
        result = ttt.match(lambda board: answer, first_free, 1, DOUBLE_THREE)
    assert result.total == (0, 0, 1)


def test_a_foul_in_a_file_of_openings_is_named(tmp_path):
    (file := tmp_path / "openings.txt").write_text("h8\nf8 a1 g8 c1 h6 e1 h7 o15 h8\n")
    with pytest.raises(ValueError, match=r"line 2: h8 is a foul \(double three\)"):
        ttt.match(first_free, first_free, start=Board.empty(15, rule="renju"), openings=file)


def test_a_bot_in_its_own_process_is_given_the_rule(in_tmp):
    bot = "def move(board):\n    assert board.rule == 'renju'\n    return 112\n"
    (in_tmp / "bot.py").write_text(bot)
    done = tictactoe("gauge", "bot.py:move", "--start", DOUBLE_THREE.notation, "--games", 1)
    assert "answered 112, which counted from 0 is a foul (double three)" in done.stdout


@pytest.mark.parametrize("bot", [bots.Perfect(), bots.Timed()])
def test_an_exact_bot_is_unbeatable_at_misere(bot):
    report = ttt.audit(bot, start=MISERE.play(4), sample_time=0)
    assert (report.unbeatable, report.optimal) == (True, report.positions)


def test_a_freestyle_player_loses_at_misere_by_its_own_line():
    report = ttt.audit(lambda board: ttt.best_move(board.to_rows()), start=MISERE, sample_time=0)
    game = report.losing_game()
    loser = "X" if game.x == "the bot" else "O"
    assert (report.unbeatable, game.boards[-2].turn, game.board.turn) == (False, loser, game.result)
    # Random play is its own mirror: the side that makes a line now loses.
    plain, misere = (ttt.audit(bots.Random(), start=start).as_x for start in (Board(), MISERE))
    assert misere.vs_random == pytest.approx(plain.vs_random[::-1])


def test_the_gauge_judges_by_the_rule_and_its_opponent_avoids_a_line():
    assert ttt.gauge(bots.Perfect(), start=MISERE, games=4, time_limit=60).share == 1
    report = ttt.gauge(bots.Random(), start=MISERE, games=12, time_limit=60)
    assert report.blunders
    for _, board, move in report.blunders:
        scores = by_reference("scores", board)
        assert scores[move] <= 0 <= max(scores.values()) != scores[move]
    for game in report.games:
        board = game.boards[-2]
        if game.board.winner and (game.x if board.turn == "X" else game.o) == "its opponent":
            assert all(board.play(cell).winner for cell in board.legal_moves)


@pytest.mark.parametrize(
    "command",
    [
        ["match", "easy", "perfect", "--games", 2],
        ["audit", "random", "--moves", "5 1 2"],
        ["gauge", "easy", "--games", 2],
    ],
)
def test_a_report_names_any_rule_but_freestyle(command):
    command = [*command, "--size", 3]
    assert "under misere" in tictactoe(*command, "--rule", "misere").stdout.splitlines()[0]
    assert json.loads(tictactoe(*command, "--rule", "misere", "--json").stdout)["rule"] == "misere"
    assert "rule" not in json.loads(tictactoe(*command, "--json").stdout)


def test_a_table_of_audits_names_the_rule(in_tmp):
    done = tictactoe("audit", "perfect", "random", "--start", LATE, "--out", "marks.csv")
    assert done.stdout.startswith("Bot under misere")
    rows = csv.DictReader((in_tmp / "marks.csv").read_text(encoding="utf-8-sig").splitlines())
    assert [(row["rule"], row["verdict"]) for row in rows] == [
        ("misere", "unbeatable"),
        ("misere", "can lose"),
    ]


def test_a_result_keeps_its_rule_in_a_pickle():
    result = ttt.match(first_free, first_free, 2, small("caro"))
    assert pickle.loads(pickle.dumps(result)).to_dict()["rule"] == "caro"
