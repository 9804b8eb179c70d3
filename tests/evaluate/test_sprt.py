"""The sequential test, and a match that ends by it."""

import json
import math
import pickle
import random
from collections import Counter
from itertools import product

import pytest

import tictactoe_rs as ttt
from helpers import assert_refused, first_free, sized, tictactoe
from tictactoe_rs import bots
from tictactoe_rs._evaluate.sprt import BOUND, log_likelihood_ratio


def score_of(elo):
    return 1 / (1 + 10 ** (-elo / 400))


def test_with_only_whole_pairs_won_and_lost_it_is_wald_s_ratio():
    low, high = score_of(-10), score_of(30)
    wald = 60 * math.log(high / low) + 40 * math.log((1 - high) / (1 - low))
    assert log_likelihood_ratio({1.0: 60, 0.0: 40}, -10, 30) == pytest.approx(wald)


def test_it_agrees_with_a_plain_search_for_the_likeliest_chances():
    def likeliest(score):
        splits = (step / 10_000 for step in range(1, 8000))
        chances = ((1 - score - split / 2, split, score - split / 2) for split in splits)
        return max(
            sum(count * math.log(chance) for count, chance in zip((20, 45, 35), each, strict=True))
            for each in chances
        )

    plain = likeliest(score_of(40)) - likeliest(score_of(0))
    assert log_likelihood_ratio({0: 20, 0.5: 45, 1: 35}, 0, 40) == pytest.approx(plain, abs=1e-4)


@pytest.mark.parametrize(("draws", "bias"), [(0, 0), (0.3, 0.15)])
@pytest.mark.parametrize("elo", [0, 100])
def test_it_errs_about_once_in_twenty(elo, draws, bias):
    """An opening's `bias` helps in one game of a pair, and hurts as much in the other."""
    games = [
        {1: score - draws / 2, 0.5: draws, 0: 1 - score - draws / 2}.items()
        for score in (score_of(elo) + bias, score_of(elo) - bias)
    ]
    outcomes = [((a + b) / 2, p * q) for (a, p), (b, q) in product(*games)]
    shares, chances = zip(*outcomes, strict=True)
    rng, errors, runs = random.Random(1), 0, sized(250, 4000)
    for _ in range(runs):
        pairs = Counter()
        while abs(llr := log_likelihood_ratio(pairs, 0, 100)) < BOUND:
            pairs.update(rng.choices(shares, chances))
        errors += (llr > 0) != (elo > 0)
    assert 0.01 < errors / runs < 0.05 + 2 * math.sqrt(0.05 * 0.95 / runs)


@pytest.mark.parametrize(
    ("a", "b", "accepted"),
    [
        (bots.Tricky, bots.Random, "H1"),
        (bots.Random, bots.Tricky, "H0"),
        (bots.Perfect, bots.Perfect, "H0"),
    ],
)
def test_a_match_ends_with_the_first_pair_that_passes_a_bound(a, b, accepted):
    ratios = []
    result = ttt.match(a(), b(), sprt=(0, 40), seed=1, progress=lambda r: ratios.append(r.llr))
    *earlier, last = map(abs, ratios[1::2])
    assert max(earlier) < BOUND <= last
    assert 2 * sum(result.pairs) == len(result.games)
    assert pickle.loads(pickle.dumps(result)).accepted == accepted


def test_replays_decide_nothing():
    result = ttt.match(ttt.best_move, first_free, 400, sprt=(0, 40))
    assert (len(result.games), result.score, result.accepted) == (400, 1, None)
    assert "undecided" in str(result)


def test_without_the_test_a_result_has_no_ratio():
    result = ttt.match(bots.Tricky(), bots.Random(), 2)
    assert (result.llr, result.accepted, "sprt" in result.to_dict()) == (None, None, False)


@pytest.mark.parametrize("sprt", [True, "0,20", (), (5,), (20, 0), (0, math.nan), (0, 1e9)])
def test_bad_hypotheses_are_refused(sprt):
    with pytest.raises((TypeError, ValueError), match="two Elo differences"):
        ttt.match(first_free, first_free, sprt=sprt)


@pytest.mark.parametrize(("given", "elos"), [([], [0, 20]), ([-30, 30], [-30, 30])])
def test_the_command(given, elos):
    done = tictactoe("match", "tricky", "random", "--sprt", *given, "--json", "--verbose")
    test = json.loads(done.stdout)["sprt"]
    assert ([test["elo0"], test["elo1"]], test["accepted"]) == (elos, "H1")
    assert "LLR +" in done.stderr
    assert_refused(tictactoe("match", "easy", "easy", "--sprt", 5), "--sprt takes two")
