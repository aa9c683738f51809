"""Every promise in words, and what to tell an author whose game breaks one."""

from collections.abc import Callable, Iterator

from gamecore.kit.faults import in_one_line

from . import imagining, keeping, parts, rules, secrecy, sending
from .trial import Broken, Trial
from .watchdog import Stuck, watching

_PLAYABLE = "Random games end, at every seat count and in every style"
PROMISES: dict[str, Callable[[Trial], None]] = {
    _PLAYABLE: rules.games_end,
    "Every seat gets a rank and a payoff": rules.outcomes_rank_every_seat,
    "A seat that leaves neither moves again nor wins": rules.leavers_are_out,
    "check agrees with after, and neither changes the state": rules.check_agrees_with_after,
    "legal_moves agrees with check": rules.legal_moves_agree_with_check,
    "The game's own assertions hold": rules.own_assertions_hold,
    "A replay can collect every deal or round": rules.deals_can_be_collected,
    "The same seed and moves give the same game": keeping.games_replay,
    "A state survives storage": keeping.states_survive_storage,
    f"A stored state fits in {keeping.MOST_STORED_BYTES:,} bytes": keeping.states_are_small,
    "Moves and views survive the wire": sending.wire_round_trips,
    "The seed is never shown": secrecy.the_seed_is_never_printed,
    "Nobody sees what they may not know": secrecy.secrets_stay_secret,
    "The house bots move legally": parts.house_bots_move_legally,
    "The starter bot plays whole games": parts.the_starter_plays,
    "Every state can be drawn": parts.games_can_be_drawn,
    "With an odds.py, each seat has a chance from 0 to 1": parts.odds_are_chances,
    "With a lab.py, an imagined state gives back its view": imagining.imagined_states_agree,
    "With a lab.py, actions and observations keep their shape": imagining.actions_and_observations_fit,
}
_MOST_EXAMPLE_LINES = 300


def try_promise(trial: Trial, promise: str) -> str | None:
    """None if it is kept. Otherwise how it was broken, and Python that reaches the state."""
    trial.place = None
    try:
        with watching(trial.spec.package):
            PROMISES[promise](trial)
    except Broken as broken:
        lines = [str(broken)]
    except (Exception, SystemExit, Stuck) as error:
        lines = [f"{in_one_line(error)}.", *getattr(error, "__notes__", ())]
    else:
        return None
    return "\n".join([*lines, *_example(trial)])


def each_promise(trial: Trial) -> Iterator[tuple[str, str | None]]:
    """With what `try_promise` says of it. If games can't be played, no other promise can be tried."""
    for promise in PROMISES:
        fault = try_promise(trial, promise)
        yield promise, fault
        if fault and promise == _PLAYABLE:
            return


def broken_promises(trial: Trial) -> dict[str, str]:
    return {promise: fault for promise, fault in each_promise(trial) if fault}


def _example(trial: Trial) -> list[str]:
    if trial.place is None:
        return []
    game, count = trial.place
    code = game.up_to(count).as_code()
    if left_out := len(code[_MOST_EXAMPLE_LINES:]):
        code[_MOST_EXAMPLE_LINES:] = [
            f"# ...and {left_out:,} more. Rules that make a shorter game give a whole example."
        ]
    return ["To get there:", *(f"    {line}" for line in code)]
