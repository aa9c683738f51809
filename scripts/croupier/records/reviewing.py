"""Adding up where one bot won and lost, over any number of records of one game."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from types import ModuleType
from typing import NamedTuple

from gamecore.kit.replay import Step
from gamecore.kit.review import DealReview, Turn
from gamecore.kit.spec import GameSpec
from gamecore.referee.record import EndedRecord

from .replaying import replay_record

_FORFEITS = {"TIMEOUT": "ran out of time", "RESIGNED": "resigned, crashed or moved illegally"}


@dataclass
class Tally:
    deals: int = 0
    net: float = 0


class Loss(NamedTuple):
    """The worst sorts first."""

    net: float
    excuse: float
    place: str
    story: str
    replay: tuple[str, ...]  # The arguments of `croupier replay`.


class Review:
    """It keeps only the worst `most` losses of each kind, so any number of records fits."""

    def __init__(self, spec: GameSpec, most: int) -> None:
        self.spec = spec
        self.part: ModuleType | None = spec.optional_part("review")
        self.results: defaultdict[str, Counter[str]] = defaultdict(Counter)  # By opponent: a win is finishing ahead.
        self.games = 0
        self.places: Counter[int] = Counter()  # At tables of three or more.
        self.total = Tally()
        self.tables: defaultdict[str, defaultdict[str, Tally]] = defaultdict(lambda: defaultdict(Tally))
        self.forfeit_count = 0
        self.forfeits: list[Loss] = []
        self.losses: list[Loss] = []  # Deals or, in a game that has none, whole games.
        self._most = most

    def add(self, record: EndedRecord, seat: int, replay: tuple[str, ...]) -> None:
        """Raises Mismatch."""
        steps = list(replay_record(record))
        outcome = steps[-1].state.outcome
        ranks = outcome.ranks if outcome else (1,) * len(record.players)
        others = [
            (name, rank) for other, (name, rank) in enumerate(zip(record.players, ranks, strict=True)) if other != seat
        ]
        for name, rank in others:
            self.results[name]["won" if ranks[seat] < rank else "lost" if ranks[seat] > rank else "drawn"] += 1
        self.games += 1
        if len(ranks) > 2:
            self.places[ranks[seat]] += 1
        game, losses = f"Game {record.game_id}", []
        for forfeit in record.forfeits:
            if seat in forfeit.seats and (cause := _FORFEITS.get(forfeit.reason)):
                self.forfeit_count += 1
                if len(self.forfeits) < self._most:
                    self.forfeits.append(Loss(0, 0, game, f"{cause} after move {forfeit.after_moves}", replay))
        if self.part:
            for number, deal in enumerate(_reviewed_deals(self.part, steps, seat), 1):
                for tally in self.total, *(self.tables[heading][row] for heading, row in deal.kinds.items()):
                    tally.deals += 1
                    tally.net += deal.net
                if deal.net < 0:
                    place, word = f"{game}, {self.part.DEAL} {number}", "round" if self.part.DEAL == "round" else "deal"
                    losses.append(Loss(deal.net, -deal.blame, place, deal.story, (*replay, f"--{word}", str(number))))
        elif ahead := ", ".join(name for name, rank in others if rank < ranks[seat]):
            story = f"lost to {ahead} in {record.move_count} moves, from seat {seat}"
            losses.append(Loss(0, record.move_count, game, story, replay))
        self.losses = heapq.nsmallest(self._most, self.losses + losses)


def _reviewed_deals(part: ModuleType, steps: list[Step], seat: int) -> Iterator[DealReview]:
    before, last_deal, last_turn = None, None, None
    for step in steps:
        if step.cause == "move" and seat in step.seats:
            last_turn = Turn(before, step.move)
        if (deal := step.state.spectator_view(revealed=True).previous) != last_deal:
            yield part.review_deal(deal, step.state.rules, seat, last_turn)
            if step.state.is_out(seat):
                return
            last_deal, last_turn = deal, None
        before = step.state
