"""Random hands of heads-up Hold'em a second, beside pokerkit."""

import secrets
import time
from collections.abc import Callable
from random import Random
from statistics import median

from pokerkit import Automation, NoLimitTexasHoldem

from gamecore.errors import CroupierError
from gamecore.games.holdem.betting import HoldemMove
from gamecore.games.holdem.hands import deal_cards
from gamecore.games.holdem.rules import HoldemRules
from gamecore.games.holdem.state import Holdem

from .progress import say

RULES = HoldemRules(stack=2000, deals=1, small_blind=10, big_blind=20, betting="standard")
ROUNDS = 9
HANDS = 400
FOLD_SHARE = 0.15
RAISE_SHARE = 0.3

Engine = Callable[[Random, int], int]  # Plays so many hands, and returns how many moves they took.


def _choose(random: Random, call: int, least: int | None, most: int | None) -> int | None:
    """The chips to add, or None to fold."""
    roll = random.random()
    if call and roll < FOLD_SHARE:
        return None
    if least and most and roll > 1 - RAISE_SHARE:
        return least + int(random.random() * (most - least + 1))
    return call


def _ours(random: Random, hands: int) -> int:
    moves = 0
    for _ in range(hands):
        state = Holdem.start(RULES, secrets.token_hex(32))
        deal_cards(state.seed, state.deal_number, 2)  # The rules alone would draw no cards for a hand that is folded.
        while (seat := state.mover) is not None:
            chips = _choose(random, *state.bet_sizes(seat))
            state = state.after(seat, HoldemMove(chips is None, chips))
            moves += 1
    return moves


def _pokerkit(random: Random, hands: int) -> int:
    game = NoLimitTexasHoldem(tuple(Automation), True, 0, (RULES.small_blind, RULES.big_blind), RULES.big_blind)
    moves = 0
    for _ in range(hands):
        state = game(RULES.stack, 2)
        while (seat := state.actor_index) is not None:
            bet, call = state.bets[seat], state.checking_or_calling_amount or 0
            least = state.min_completion_betting_or_raising_to_amount
            most = least and state.max_completion_betting_or_raising_to_amount
            chips = _choose(random, call, least and least - bet, most and most - bet)
            if chips is None:
                state.fold()
            elif chips == call:
                state.check_or_call()
            else:
                state.complete_bet_or_raise_to(bet + chips)
            moves += 1
    return moves


def measure(tiny: bool) -> dict[str, float]:
    rounds, hands = (1, 20) if tiny else (ROUNDS, HANDS)
    say(
        f"Each engine shuffles, deals, plays and pays {hands:,} hands with the same random bets, in each of {rounds}"
        " rounds. It is asked for the legal sizes before every move, and checks the move. CPU time is counted."
    )
    rates: dict[Engine, list[float]] = {_ours: [], _pokerkit: []}
    for seed in range(rounds):
        moves = set()
        for engine, found in rates.items():
            began = time.process_time()
            moves.add(engine(Random(seed), hands))
            found.append(hands / (time.process_time() - began))
        if len(moves) > 1:
            raise CroupierError("The engines took different numbers of moves over the same bets.")
    ours, theirs = median(rates[_ours]), median(rates[_pokerkit])
    say(f"Croupier {ours:,.0f} hands/s, pokerkit {theirs:,.0f} hands/s.")
    return {"engine_vs_pokerkit": ours / theirs}
