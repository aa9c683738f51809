"""From the evidence to estimates, a ranking and a verdict."""

from dataclasses import dataclass
from functools import cached_property
from math import ceil, comb, inf, isfinite, log10
from statistics import fmean
from typing import NamedTuple

from gamecore.catalog import GAMES
from gamecore.errors import CroupierError
from gamecore.kit.style import Style

from .entrants import SIDES
from .intervals import FEWEST_PAIRS, RISK, rate_interval, score_interval
from .sequences import rate_sequence, score_sequence
from .tally import Evidence, Tally

MAX_GAMES = 1_000_000
TOO_CLOSE, NO_BETTER = "TOO_CLOSE", "NO_BETTER"
_EVEN = 0.5
_FOR_POWER = 2.8 / 1.96  # An edge of this many margins is found four times in five.


class Measured(NamedTuple):
    value: float
    low: float = -inf
    high: float = inf


@dataclass(frozen=True)
class Method:
    """How a match is judged."""

    on_chips: bool = False  # Or else on the score.
    large_pot: float = 0  # In big blinds.
    is_sequential: bool = False  # The match may stop whenever it is clear, so the intervals must be wider.
    margin: float | None = None  # In big blinds per 100, or as a share of the games.


def choose_method(style: Style, *, until_clear: bool = False, margin: str | None = None) -> Method:
    """Raises CroupierError."""
    spec = GAMES[style.game]
    on_chips, large_pot = False, 0.0
    if measuring := spec.measuring:
        rules = spec.rules_of(style.rules)
        on_chips, large_pot = measuring.is_judged_on_chips(rules), measuring.large_pot(rules)
    return Method(on_chips, large_pot, until_clear, None if margin is None else _read_margin(margin, on_chips))


def _read_margin(typed: str, on_chips: bool) -> float:
    text = typed.strip()
    try:
        number = float(text if on_chips else text.removesuffix("%"))
    except ValueError:
        number = 0
    if on_chips:
        if not 0 < number < inf:
            raise CroupierError(f"In this style --margin is big blinds per 100 hands, like 5, and not {typed!r}.")
        return number
    share = number / 100 if text.endswith("%") or number >= 1 else number
    if not 0 < share < _EVEN:
        raise CroupierError(f"In this style --margin is a score of under 50%, like 5% or 0.05, and not {typed!r}.")
    return share


class Judgement:
    """Of the whole rounds so far, of which there must be one."""

    def __init__(self, tally: Tally, method: Method) -> None:
        lineup = tally.match.lineup
        self._method = method
        self._rounds, self._games_each = tally.rounds, lineup.games_each
        self._is_duel = len(lineup.entrants) == 2
        # A lone yardstick ranks at even. Several have no place on the scale of those who played them.
        self.yardstick = lineup.yardsticks[0] if len(lineup.yardsticks) == 1 else None
        sides = [
            each.side for each in lineup.entrants if each.side == self.yardstick or each.side not in lineup.yardsticks
        ]
        self.evidence = {side: tally.evidence(side) for side in sides}
        # Shared among all the comparisons, or the luckiest of many equals would look best.
        # Two that played the same yardsticks make one comparison, but have an interval each.
        self._risk = RISK / max(comb(len(sides), 2), 1 if self._is_duel else 2)
        edges = {side: 0 if side == self.yardstick else self._edge(self.evidence[side]).value for side in sides}
        self.ranking = sorted(sides, key=lambda side: -edges[side])

    def score(self, evidence: Evidence) -> Measured:
        interval = score_sequence if self._method.is_sequential else score_interval
        return Measured(fmean(evidence.scores), *interval(evidence.scores, evidence.distinct, self._risk))

    def won(self, evidence: Evidence) -> Measured | None:
        return self._rate(evidence.won, evidence.hands, 0) if any(evidence.hands) else None

    def adjusted(self, evidence: Evidence) -> Measured | None:
        return self._adjusted(evidence) if any(evidence.hands) else None

    @cached_property
    def leads(self) -> dict[int, Measured]:
        """The first in the ranking's, over each of the others."""
        leader, *others = self.ranking
        return {other: self._lead(leader, other) for other in others}

    @cached_property
    def verdict(self) -> str:
        """The best bot's letter, NO_BETTER or TOO_CLOSE."""
        if all(lead.low > 0 for lead in self.leads.values()):
            return SIDES[self.ranking[0]]
        margin = self._method.margin
        return NO_BETTER if margin and all(lead.high < margin for lead in self._challenges) else TOO_CLOSE

    @property
    def games_needed(self) -> int | None:
        """The `--games` to settle a match that is too close if the edges are as they look. None if none would."""
        if self.verdict != TOO_CLOSE or self.evidence[self.ranking[0]].distinct < self._rounds:
            return None
        growth = max(_growth(lead, lead.value) for lead in self.leads.values())
        if margin := self._method.margin:
            growth = min(growth, max(_growth(lead, margin - lead.value) for lead in self._challenges))
        games = self._games_each * max(self._rounds * growth, self._rounds + 1)
        if self._rounds < FEWEST_PAIRS or games > MAX_GAMES:
            return None
        step: int = 10 ** max(1, int(log10(games)) - 1)
        return self._games_each * ceil(step * ceil(games / step) / self._games_each)

    @property
    def _challenges(self) -> list[Measured]:
        """The leads that a margin limits: A's over B, or else each other bot's over the first in the ranking."""
        return [self._lead(0, 1)] if self._is_duel else list(map(_opposite, self.leads.values()))

    def _lead(self, side: int, other: int) -> Measured:
        mine, theirs = self.evidence[side], self.evidence[other]
        baseline = 1 if self._is_duel else self.yardstick
        if other == baseline:
            return self._edge(mine)
        if side == baseline:
            return _opposite(self._edge(theirs))
        # Round by round, since both had the same cards. Halved, so that the difference of two scores is a score.
        fewer = min(mine, theirs, key=lambda evidence: evidence.hands)  # One may have had more seats.
        ones, twos = (_scaled(evidence, fewer.hands) for evidence in (mine, theirs))
        halved = fewer._replace(
            scores=[_EVEN + (one - two) / 2 for one, two in zip(mine.scores, theirs.scores, strict=True)],
            adjusted=[(one - two) / 2 for one, two in zip(ones, twos, strict=True)],
            distinct=max(mine.distinct, theirs.distinct),
        )
        return Measured(*(2 * each for each in self._edge(halved)))

    def _edge(self, evidence: Evidence) -> Measured:
        """How far above even it is, by the measure that decides."""
        if self._method.on_chips:
            return self._adjusted(evidence)
        return Measured(*(each - _EVEN for each in self.score(evidence)))

    def _adjusted(self, evidence: Evidence) -> Measured:
        return self._rate(evidence.adjusted, evidence.hands, 100 * self._method.large_pot)

    def _rate(self, amounts: list[float], hands: list[int], unseen: float) -> Measured:
        if self._method.is_sequential:
            interval = rate_sequence(amounts, hands, 100 * self._method.large_pot, self._risk)
        else:
            interval = rate_interval(amounts, hands, unseen, self._risk)
        return Measured(sum(amounts) / sum(hands), *interval or ())


def _scaled(evidence: Evidence, hands: list[int]) -> list[float]:
    """Its adjusted chips, as if over that many hands in each round."""
    rounds = zip(evidence.adjusted, evidence.hands, hands, strict=True)
    return [amount * (wanted / had) if had else 0 for amount, had, wanted in rounds]


def _opposite(lead: Measured) -> Measured:
    return Measured(-lead.value, -lead.high, -lead.low)


def _growth(lead: Measured, distance: float) -> float:
    """How many times the games it takes for the interval to be well within that distance."""
    margin = (lead.high - lead.low) / 2
    return min(_FOR_POWER * margin / distance, MAX_GAMES) ** 2 if distance > 0 and isfinite(margin) else inf
