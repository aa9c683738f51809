"""The figures that the benchmark reports, and what each should be."""

from typing import NamedTuple


class Target(NamedTuple):
    part: str  # The module that measures it.
    at_least: float | None = None
    at_most: float | None = None

    def verdict(self, figure: float) -> str:
        if self.at_least is not None:
            return f"{'meets' if figure >= self.at_least else 'MISSES'} {self.at_least:g} or more"
        if self.at_most is not None:
            return f"{'meets' if figure <= self.at_most else 'MISSES'} {self.at_most:g} or less"
        return ""


TARGETS = {
    "moves_per_second": Target("speed"),
    "throughput_vs_polling": Target("speed", at_least=0.8),
    "throughput_vs_websocket": Target("speed"),
    "latency_vs_polling": Target("speed"),
    "engine_vs_pokerkit": Target("engine", at_least=20),
    "match_vs_pettingzoo_holdem": Target("match", at_least=1.5),
    "match_vs_pettingzoo_four": Target("match", at_least=1),
    "match_start_cpu_seconds": Target("match"),
    "env_vs_pettingzoo": Target("lab", at_least=2),
    "env_vs_pettingzoo_holdem": Target("lab", at_least=2),
    "env_vs_pettingzoo_four": Target("lab", at_least=2),
    "contest_vs_match": Target("contest", at_least=0.5),
    "contest_minutes": Target("contest"),
    "latency_during_contest": Target("contest"),
    "hands_saved": Target("verdicts", at_least=10),
    "hands_saved_after_flop": Target("verdicts"),
    "dollars_per_million_moves": Target("costs", at_most=4.5),
    "dollars_per_million_moves_seed_calls": Target("costs", at_most=6.5),
    "dollars_per_million_six_seat_moves": Target("costs"),
    "dollars_for_a_hand_in_contest": Target("costs"),
    "write_units_per_move": Target("costs", at_most=1),
    "write_units_per_six_seat_move": Target("costs", at_most=2),
    "cold_start_vs_boto3": Target("cold_start", at_most=1.6),
    "megabytes_at_500_games": Target("memory", at_most=500),
    "growth_at_100x": Target("growth", at_most=1.2),
}
PARTS = list(dict.fromkeys(target.part for target in TARGETS.values()))
