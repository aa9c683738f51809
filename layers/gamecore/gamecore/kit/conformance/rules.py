"""Promises about the rules."""

from collections.abc import Sequence
from itertools import groupby
from math import isfinite
from random import Random

from gamecore.kit.outcome import Outcome, ranks_by
from gamecore.kit.state import ranks_if_all_left

from .keeping import stored
from .trial import Trial, answer, require

_SAMPLED_MOVES = 20


def games_end(trial: Trial) -> None:
    require(trial.games, "No game was played.")


def outcomes_rank_every_seat(trial: Trial) -> None:
    for game in trial.each_game():
        outcome = game.last.outcome
        require(isinstance(outcome, Outcome), f"outcome is {outcome!r}, not an Outcome.")
        ranks, payoffs = outcome.ranks, outcome.payoffs
        require(len(ranks) == len(payoffs) == game.seats, f"{outcome} is not for {game.seats} seats.")
        require(ranks == ranks_by([-rank for rank in ranks]), f"In {ranks}, a rank is not 1 + the seats ahead of it.")
        require(all(map(isfinite, payoffs)), f"The payoffs are {payoffs}.")
        by_rank = [payoff for _, payoff in sorted(zip(ranks, payoffs, strict=True), key=lambda e: (e[0], -e[1]))]
        require(by_rank == sorted(payoffs, reverse=True), f"In {outcome}, a better rank has a smaller payoff.")


def leavers_are_out(trial: Trial) -> None:
    for game in trial.each_game():
        gone: set[int] = set()
        for before, action, after in trial.each_transition(game):
            gone |= action.leaving
            require(not gone & after.movers, "A seat that has left is among the movers.")
            require(not any(map(after.is_out, after.movers)), "A seat that is_out is among the movers.")
            # A bot that leaves is told its rank at once, as it would be if the rest left too.
            for seat in action.leaving if after.outcome is None else ():
                told, final = ranks_if_all_left(after, game.seats)[seat], game.last.outcome.ranks[seat]
                require(
                    before.is_out(seat) or told == final, f"Seat {seat} left with rank {told}, and ends with {final}."
                )
        require(game.last.outcome.winner not in gone, "A seat that has left is the winner.")
    for game in trial.moments():
        state = game.last
        require(state.without(frozenset()) == state, "state.without(frozenset()) changes the state.")
        for seat in range(game.seats):
            call, after = f"state.without(frozenset({{{seat}}}))", state.without(frozenset({seat}))
            require(state.outcome is None or after == state, f"{call} changes a game that has ended.")
            require(seat not in after.movers, f"After {call}, that seat is among the movers.")
            if state.movers and game.seats == 2:
                winner = after.outcome and after.outcome.winner
                require(winner != seat, f"After {call}, that seat is the winner.")
            require(isinstance(state.is_lost(seat), bool), "is_lost must give True or False.")


def check_agrees_with_after(trial: Trial) -> None:
    for game in trial.moments():
        state, as_stored = game.last, stored(game.last)
        for seat in range(game.seats):
            for move in trial.moves_to_try:
                checked, played = answer(state.check, seat, move), answer(state.after, seat, move)
                call = f"({seat}, {move!r})"
                if isinstance(checked, str):
                    require(played == checked, f"check{call} refuses the move, and after{call} does not do the same.")
                    require(checked.endswith("."), f"The refusal of check{call} is not a sentence: {checked}")
                else:
                    require(seat in state.movers, f"check{call} allows a move by a seat that is not a mover.")
                    require(answer(state.check, seat, checked) == checked, f"check changes what check{call} gave.")
                    require(played == answer(state.after, seat, checked), f"after{call} does not play what check gave.")
                    require(played != state, f"after{call} changes nothing.")
        require(stored(state) == as_stored, "check or after changed the state that it was called on.")


def legal_moves_agree_with_check(trial: Trial) -> None:
    luck = Random(1)
    for game in trial.moments():
        state = game.last
        for seat in range(game.seats):
            moves, call = state.legal_moves(seat), f"legal_moves({seat})"
            require(isinstance(moves, Sequence), f"{call} is a {type(moves).__name__}, not a tuple or other Sequence.")
            require(bool(moves) == (seat in state.movers), f"{call} must have moves if and only if that seat may move.")
            sample = [moves[0], moves[-1], *luck.choices(moves, k=_SAMPLED_MOVES)] if moves else []
            for move in sample:
                require(
                    answer(state.check, seat, move) == move, f"{call} has {move!r}, which check does not give back."
                )
                require(move in moves, f"{call} gives {move!r}, but `in` does not find it.")
            first = list(moves[:1000])
            require(len(set(first)) == len(first), f"{call} has a move twice.")
            for move in trial.moves_to_try:
                checked = answer(state.check, seat, move)
                require(isinstance(checked, str) or checked in moves, f"{call} lacks {checked!r}, which check allows.")


def own_assertions_hold(trial: Trial) -> None:
    for game in trial.each_game():
        for transition in trial.each_transition(game):
            trial.checks.assert_conserved(*transition)


def deals_can_be_collected(trial: Trial) -> None:
    for game in trial.each_game():
        seen = groupby(state.spectator_view(revealed=True).previous for state in game.states)
        ended = [previous for previous, _ in seen if previous is not None]
        require(len(set(map(repr, ended))) == len(ended), "Two of a game's ended deals or rounds are equal.")
        numbers = [trial.checks.number_of(previous) for previous in ended]
        in_order = all(number in (None, place) for place, number in enumerate(numbers, 1))
        require(in_order, f"The spectator's `previous` went through the numbers {numbers}.")
