"""Intervals over pairs of games. The two games of a pair share their cards, so only whole pairs are independent."""

from collections.abc import Sequence
from math import sqrt
from statistics import NormalDist, fmean, pvariance
from typing import NamedTuple

RISK = 0.05  # That an interval misses the truth.
FEWEST_PAIRS = 5  # Below this, neither approximation holds its 95%.


class Interval(NamedTuple):
    low: float
    high: float


def score_interval(scores: Sequence[float], distinct: int | None = None, risk: float = RISK) -> Interval:
    """For the mean of the pairs' scores, each from 0 to 1. If pairs repeat, they weigh only as much as `distinct` do.

    This is Agresti and Coull's interval with the pairs' own variance: about two lost pairs and two won ones are added,
    so that a few pairs, or many with one result, never look certain.
    """
    weight = len(scores) if distinct is None else distinct
    if weight < FEWEST_PAIRS:
        return Interval(0.0, 1.0)
    z = _normal(risk)
    mean, added = fmean(scores), z**2 / 2
    total = weight + 2 * added
    center = (weight * mean + added) / total
    squares = weight * (pvariance(scores) + (mean - center) ** 2) + added * (center**2 + (1 - center) ** 2)
    margin = z * sqrt(squares) / total
    return Interval(max(0.0, center - margin), min(1.0, center + margin))


def rate_interval(
    amounts: Sequence[float], counts: Sequence[int], unseen: float = 0, risk: float = RISK
) -> Interval | None:
    """For sum(amounts) / sum(counts), by the delta method. None where the pairs can't show how much it varies.

    If they are all alike, it is as wide as if one had differed by `unseen`.
    """
    pairs, total = len(amounts), sum(counts)
    if pairs < FEWEST_PAIRS or not total:
        return None
    rate, squares = rate_and_squares(amounts, counts)
    spread = sqrt(squares) if sqrt(squares) > 1e-9 * total else unseen
    margin = _student(pairs - 1, risk) * spread * sqrt(pairs / (pairs - 1)) / total
    return Interval(rate - margin, rate + margin) if margin else None


def rate_and_squares(amounts: Sequence[float], counts: Sequence[int]) -> tuple[float, float]:
    """The squares are of how far each amount is from what the rate gives for its count."""
    rate = sum(amounts) / sum(counts)
    return rate, sum([(amount - rate * count) ** 2 for amount, count in zip(amounts, counts, strict=True)])


def _normal(risk: float) -> float:
    return NormalDist().inv_cdf(1 - risk / 2)


def _student(freedom: int, risk: float) -> float:
    """Student's t, by Fisher's expansion. From four degrees of freedom it is within 0.001 at a risk of 5%."""
    z = _normal(risk)
    terms = (
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return z + sum(term / float(freedom**power) for power, term in enumerate(terms, start=1))
