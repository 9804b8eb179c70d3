"""A sequential test of the Elo difference, on pairs of games: a generalised SPRT."""

import math
from collections.abc import Mapping, Sequence

# Wald's bound on the log-likelihood ratio, for 5% of errors either way.
BOUND = math.log(0.95 / 0.05)
_WIDEST_ELO = 1000


def checked_hypotheses(elos: Sequence[float]) -> tuple[float, float]:
    """Raises ValueError unless they are H0's Elo difference and H1's greater one."""
    if not isinstance(elos, Sequence) or isinstance(elos, str):
        raise TypeError(f"sprt takes two Elo differences, such as (0, 20), not {elos!r}")
    if len(elos) != 2 or not -_WIDEST_ELO <= elos[0] < elos[1] <= _WIDEST_ELO:
        raise ValueError(
            f"sprt takes two Elo differences from -{_WIDEST_ELO} to {_WIDEST_ELO}, the lower first"
        )
    return float(elos[0]), float(elos[1])


def log_likelihood_ratio(pairs: Mapping[float, int], elo0: float, elo1: float) -> float:
    """For H1 against H0. `pairs` counts the pairs of games that gave each share of the points."""
    return _misfit(pairs, elo0) - _misfit(pairs, elo1)


def _misfit(pairs: Mapping[float, int], elo: float) -> float:
    """The log-likelihood that is lost by holding the outcomes' chances to the score of `elo`.

    The likeliest such chances are the observed ones, each divided by `1 + slope * (share - score)`.
    The right slope makes the loss greatest, and the loss is concave in it, so bisection finds it.
    """
    score = 1 / (1 + 10 ** (-elo / 400))
    gaps = [(share - score, count) for share, count in pairs.items() if count]
    low, high = -1 / (1 - score), 1 / score
    for _ in range(30):
        slope = (low + high) / 2
        if sum(count * gap / (1 + slope * gap) for gap, count in gaps) > 0:
            low = slope
        else:
            high = slope
    return sum(count * math.log1p(slope * gap) for gap, count in gaps)
