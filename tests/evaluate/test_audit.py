import math
import random
from functools import cache, reduce, wraps
from itertools import count
from types import SimpleNamespace

import numpy as np
import pytest

import tictactoe_rs as ttt
from helpers import linux_only, python_with_kib, sized, textbook_bot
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
        lambda board: board.cell_name(ttt.best_move(board)),
        lambda board: set(ttt.best_moves(board)),
        lambda board: {divmod(move, 3) for move in ttt.best_moves(board)},
        lambda board: {cell: float(cell == ttt.best_move(board)) for cell in range(9)},
        bots.Perfect(),
    ],
)
def test_every_form_of_answer(bot):
    start, count = sized(("X../.O./...", 467), (Board(), 4520))
    report = ttt.audit(bot, start=start, sample_time=0)
    assert (report.unbeatable, report.exact, report.optimal, report.best) == (
        True,
        True,
        count,
        count,
    )


def test_random_play_has_its_known_chances():
    report = ttt.audit(bots.Random())
    assert report.as_x.vs_random == pytest.approx((737 / 1260, 160 / 1260, 363 / 1260))
    assert "chances that it states" in str(report)


def test_a_bot_whose_answers_vary_is_never_called_unbeatable():
    rng = random.Random(1)
    report = ttt.audit(lambda board: rng.choice(ttt.best_moves(board)), start=LATER, sample_time=0)
    assert (report.unbeatable, report.exact) == (None, False)
    assert "sampled" in str(report)
    report = ttt.audit(lambda board: rng.choice(board.legal_moves), start=LATER, sample_time=0)
    assert (report.unbeatable, report.exact) == (False, False)


# Late enough to be quick to audit. O draws by b1, and loses by c1.
LATER = Board("X../.O./..X")


def slipping(has_slipped):
    """Loses from `LATER` whenever `has_slipped()`."""
    return lambda board: 2 if board == LATER and has_slipped() else ttt.best_move(board)


@pytest.mark.parametrize(
    "draw",
    [random.random, random.Random(1).random, np.random.rand, np.random.default_rng(1).random],
)
@pytest.mark.parametrize("bystanders", [0, 50])
def test_a_draw_is_noticed_even_if_it_never_changes_the_answer(draw, bystanders):
    _kept_alive = [random.Random(seed) for seed in range(bystanders)]
    report = ttt.audit(slipping(lambda: draw() < 1e-15), start=LATER, sample_time=0)
    assert (report.unbeatable, report.exact) == (None, False)


def test_a_rare_slip_from_an_unseen_source_is_found_by_asking_again():
    calls = count(1)
    report = ttt.audit(slipping(lambda: next(calls) % 900 == 0), start=LATER, sample_time=math.inf)
    assert (report.unbeatable, report.asks) == (False, 1000)
    assert report.as_o.shortest_loss[0] == 2
    assert "1,000 times" in str(report)


@pytest.mark.parametrize("seed", range(sized(3, 8)))
def test_a_coin_toss_never_passes_whether_or_not_it_is_a_policy(seed):
    rng = random.Random(seed)
    bot = slipping(lambda: rng.random() < 0.5)
    stating = SimpleNamespace(policy=lambda board: {bot(board)})
    for each in (bot, SimpleNamespace(policy=bot), stating):
        assert ttt.audit(each, start=LATER, sample_time=0).unbeatable is not True


def test_a_bot_that_seeds_itself_at_each_call_is_deterministic():
    rng = random.Random()

    def bot(board):
        rng.seed(1)
        return rng.choice(ttt.best_moves(board))

    report = ttt.audit(bot, start=LATER, sample_time=0)
    assert (report.unbeatable, report.exact) == (True, True)


@pytest.mark.parametrize("openings", [range(9), [0, 2, 6, 8], [4]])
def test_a_bot_that_is_random_only_where_it_is_safe_is_proven(openings):
    report = ttt.audit(
        lambda board: random.choice(openings) if board == Board() else ttt.best_move(board),
        sample_time=0,
    )
    assert (report.unbeatable, report.exact) == (True, False)


def test_a_loss_after_an_opening_that_was_never_seen_proves_nothing_either_way():
    def bot(board):
        if board == Board():
            return random.choice([0, 8])
        return None if board == Board("OX.......") else ttt.best_move(board)

    assert ttt.audit(bot, sample_time=0).unbeatable is None


def test_a_wrong_signature_is_refused_but_a_decorator_may_supply_arguments():
    def minimax(board, depth):
        return ttt.best_move(board)

    for bot in (minimax, cache(minimax)):
        with pytest.raises(TypeError, match=r"minimax takes \(board, depth\)"):
            ttt.audit(bot)
    with pytest.raises(TypeError, match=r"such as Perfect\(\).policy"):
        ttt.audit(bots.Perfect.policy)
    assert ttt.audit(wraps(minimax)(lambda board: minimax(board, 9)), start=LATER)


def test_a_lack_of_memory_is_no_verdict():
    with pytest.raises(MemoryError):
        ttt.audit(lambda board: bytearray(1 << 60))


def test_a_report_draws_as_its_losing_game():
    report = ttt.audit(textbook_bot)
    game = report.losing_game()
    assert (game.moves, game.result, game.o) == (report.as_o.shortest_loss, "X", "the bot")
    assert report._repr_html_().startswith(game._repr_svg_())
    forfeited = ttt.audit(lambda board: "<b>", start=LATER)
    assert (forfeited.losing_game().result, forfeited.losing_game().reason) == ("X", "forfeit")
    assert "<b>" not in forfeited._repr_html_()
    assert ttt.audit(bots.Perfect(), start=LATER)._repr_html_().startswith("<pre>Unbeatable")


def test_an_error_that_the_bot_cannot_reach_forfeits_nothing():
    def bot(board):
        if board == Board("...XX.OO."):
            raise KeyError("unseen")
        return ttt.best_move(board)

    report = ttt.audit(bot)
    assert (report.unbeatable, report.optimal) == (True, 4519)
    error = f"raised KeyError: 'unseen' (test_audit.py, line {bot.__code__.co_firstlineno + 2})"
    assert report.errors == (ttt.BotError(Board("...XX.OO."), error, (5, 8)),)


@pytest.mark.parametrize(
    ("answer", "fault"),
    [
        (4, "taken"),
        (9, "off the board"),
        (-1, "off the board"),
        ((0, 3), "off the board"),
        ("b2", "which is taken"),
        ("d1", "which is off the board"),
        ("5", "not a cell"),
        (None, "not a cell"),
        (True, "not a cell"),
        (1.0, "not a cell"),
        ([1, 1], "which counted from 0 is taken"),
        ([0, 1, 2], "as a set"),
        ((0, 1, 2), "as a set"),
        (set(), "no move"),
        ({0: 0.5}, "add up to 1"),
        ({0: 2, 1: -1}, "add up to 1"),
        ({0: float("nan")}, "add up to 1"),
        ({0: "much"}, "not numbers"),
    ],
)
def test_an_illegal_answer_that_it_can_reach_forfeits(answer, fault):
    start, loss, chance = sized(("....X....", (), 1), (Board(), (4,), 1 / 9))
    report = ttt.audit(
        lambda board: answer if board == Board("....X....") else ttt.best_move(board), start=start
    )
    assert (report.unbeatable, report.as_o.shortest_loss) == (False, loss)
    assert report.as_o.vs_random.loss == pytest.approx(chance)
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


@pytest.mark.parametrize("bot", [bots.Perfect, 4, None])
def test_what_is_no_bot_is_refused(bot):
    with pytest.raises(TypeError, match=r"instance|callable"):
        ttt.audit(bot)


@linux_only
def test_refusing_an_audit_takes_memory_for_max_positions_and_no_more():
    code = """
        from tictactoe_rs import Board, audit
        before = kib("VmHWM")
        try:
            audit(print, start=Board.empty(8), max_positions=100_000)
        except ValueError:
            print(kib("VmHWM") - before)
    """
    assert int(python_with_kib(code)) < 40 * 1024
