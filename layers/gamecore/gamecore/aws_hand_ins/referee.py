"""Running one job, within one call of the referee function."""

from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import partial

from gamecore.arena.arena import Arena
from gamecore.arena.hand_ins.claims import Claim
from gamecore.arena.hand_ins.jobs import Order
from gamecore.catalog import GAMES
from gamecore.runner.faults import ArenaFault
from gamecore.runner.hand_in_game import name_the_limit
from gamecore.runner.limits import Limits
from gamecore.runner.remote.player import RemotePlayer, Tenants, Unsteady
from gamecore.runner.whole_game import Contestant, WholeGame, play_whole_game

from .backend import StackBackend
from .messages import PROBE, job_of
from .probe import objection_to
from .runners import Runners

# Whatever the host's limits are, every seat must fit in the referee's 900 s, and each bot on its runner.
MAX_GAME_TIME_S = 300  # For each of two seats.
MAX_SCRATCH_MB = 1024
RUNNERS_OWN_MB = 256
STORING_MS = 20_000
_PROBE_MS = 120_000
_BENEFITS_OF_THE_DOUBT = 2  # Times that a game is played again because of one seat's machines.


@dataclass(frozen=True)
class Referee:
    arena: Arena
    backend: StackBackend
    runners: Runners
    runner_memory_mb: int
    forbidden_urls: Mapping[str, str]  # For the probe.

    def run(self, message: str, time_left_ms: int) -> None:
        """It does nothing if another call has the job. If it raises, the sweep sends the job again later."""
        claims, clock = self.arena.claims, self.arena.clock
        ends_at = clock.now() + time_left_ms
        claim = claims.take(message, ends_at)
        if claim is None:
            return
        tenants = Tenants(self.runners.call, clock, ends_at - STORING_MS)
        try:
            if message == PROBE:
                self._probe(replace(tenants, give_up_at=clock.now() + _PROBE_MS))
            else:
                self.arena.jobs.run(job_of(message), partial(self._play, tenants, claim))
        except Exception as error:
            claims.put_off(message, claim, error.name if isinstance(error, Unsteady) else None)
            raise
        claims.drop(message)

    def _probe(self, tenants: Tenants) -> None:
        if self.backend.verdict.objection():
            objection = objection_to(tenants, self.forbidden_urls)
            self.backend.verdict.record(objection)
            if objection:
                raise ArenaFault(objection)

    def _play(self, tenants: Tenants, claim: Claim, order: Order) -> WholeGame:
        share = 2 / len(order.sides)  # A larger table shares the time that two seats have.
        limits = self._within_reach(order.limits, share)
        with ExitStack() as archives:

            def player_of(name: str, sha256: str) -> RemotePlayer:
                archive = archives.enter_context(self.backend.files.open(sha256))
                is_suspect = claim.unsteady.count(name) >= _BENEFITS_OF_THE_DOUBT
                return RemotePlayer(name, archive, limits, tenants, is_suspect=is_suspect, share=share)

            played = play_whole_game(
                order.game_id,
                [Contestant(name, player_of(name, sha256) if sha256 else None) for name, sha256 in order.sides],
                order.terms,
                GAMES[order.game],
                order.rules,
                order.seed,
                game_time_ms=1000 * limits.game_time_s,
                time_bank_ms=order.time_bank_ms,
            )
        for conduct in played.conduct:
            name_the_limit(conduct, limits)
        return played

    def _within_reach(self, limits: Limits, share: float) -> Limits:
        return replace(
            limits,
            memory_mb=min(limits.memory_mb, self.runner_memory_mb - RUNNERS_OWN_MB),
            scratch_mb=min(limits.scratch_mb, MAX_SCRATCH_MB),
            game_time_s=min(limits.game_time_s, round(share * MAX_GAME_TIME_S)),
        )
