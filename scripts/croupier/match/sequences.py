"""Confidence sequences: intervals over pairs of games that hold however often they are looked at."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import exp, log, sqrt

from .intervals import Interval, rate_and_squares

_STAKES = (0.99, 0.8, 0.5, 0.25, 0.12, 0.05, 0.02)  # Shares of a gambler's wealth. Small ones find small edges.
_HALVINGS = 14
_PRIOR_PAIRS = 4  # The test of a rate is sharpest for an edge of 1 / sqrt of this, in standard deviations of a pair.


def score_sequence(scores: Sequence[float], distinct: int, risk: float) -> Interval:
    """For the mean of scores from 0 to 1, with no assumption about how they are spread.

    A mean is ruled out once betting against it would have made a gambler 2 / risk times richer, which by Ville's
    inequality happens to the true one with a chance of at most risk / 2 on each side.
    """
    weights = {score: count * distinct / len(scores) for score, count in Counter(scores).items()}
    mirrored = {1 - score: weight for score, weight in weights.items()}
    return Interval(_lowest_mean(weights, risk / 2), 1 - _lowest_mean(mirrored, risk / 2))


def _lowest_mean(weights: Mapping[float, float], risk: float) -> float:
    ruled_out, possible = 0.0, 1.0
    for _ in range(_HALVINGS):
        mean = (ruled_out + possible) / 2
        gains = [
            sum([weight * log(1 + stake * (score / mean - 1)) for score, weight in weights.items()])
            for stake in _STAKES
        ]
        most = max(gains)
        if most + log(sum([exp(gain - most) for gain in gains]) / len(gains)) >= -log(risk):
            ruled_out = mean
        else:
            possible = mean
    return ruled_out


def rate_sequence(amounts: Sequence[float], counts: Sequence[int], unseen: float, risk: float) -> Interval | None:
    """For sum(amounts) / sum(counts): Student's test, mixed over a normal prior on the edge. None while unbounded.

    Rare large pots make early pairs look steadier than they are, so the spread includes two more of size `unseen`.
    """
    pairs, total = len(amounts), sum(counts)
    if not total:
        return None
    weight = pairs + _PRIOR_PAIRS
    needed = weight * (1 - (risk**2 * _PRIOR_PAIRS / weight) ** (1 / pairs))
    if needed >= pairs:
        return None
    rate, squares = rate_and_squares(amounts, counts)
    margin = sqrt((squares + 2 * unseen**2) * pairs * needed / (pairs - needed)) / total
    return Interval(rate - margin, rate + margin)
