"""What must hold for ratings and leaderboards, worked out from the offers, the games and openskill."""

from collections import Counter
from statistics import mean

import pytest
from openskill.models import PlackettLuce

from tests.simulation.attendance import REAL_MOVES
from tests.simulation.invariants import Invariant, games_in, settled_in
from tests.simulation.seating import is_rated
from tests.simulation.table_invariants import note

_RESULTS = ("wins", "draws", "losses")


class RatingsMoveOnce(Invariant):
    """A rated game moves its ratings in the commit that settles it, and only a ruling moves them back."""

    def __init__(self, sim):
        super().__init__(sim)
        self._model = PlackettLuce()
        self._rated = set()  # Games.
        self._due = {}  # By bot and game: openskill's rating, and a count of results.
        self._moved = {}  # By rated game, for each bot that it moved: its ratings before and after, and its result.
        self._ruled_out = set()

    def after_commit(self, changes):
        for game in games_in(changes, self.ledger, new=True):
            offers = self.ledger.offers_in(game, self.sim.accounts)
            if offers and is_rated(offers, self.sim.style(game.style_id)):
                self._rated.add(game.id)
        settled = settled_in(changes, self.ledger)
        for game in settled:
            stopped = any(reason in ("void", "disqualified") for _, _, reason in game.forfeits)
            if game.id in self._rated and not stopped:
                self._rate(game)
        for change in changes:
            if change.kind == "rated" and change.before:
                self._follow_ruling(self.ledger.games[int(change.key.sort)])
        if settled or any(change.kind == "ratings" for change in changes):
            stored = {(item["bot_id"], key.sort): _record(item) for key, item in self.ledger.items["ratings"].items()}
            due = {key: (rating.mu, rating.sigma, results) for key, (rating, results) in self._due.items()}
            due = {key: pytest.approx(record, abs=1e-9) for key, record in _flat(due).items() if any(record[2:])}
            assert _flat(stored) == due, "The ratings are not what the rated games give."

    def at_rest(self):
        ruled_out = {game_id for game_id in self._moved if self._is_ruled_out(self.ledger.games[game_id])}
        assert self._ruled_out == ruled_out, "The ratings are not what the host's rulings give."

    def _is_ruled_out(self, game):
        if not game.in_tournament:
            return False
        cup = self.ledger.tournament
        teams = [cup["teams"][team] for team in self.ledger.teams_in(game)]
        return game.id in cup.get("voided", ()) or any(team.get("disqualified") for team in teams)

    def _follow_ruling(self, game):
        """Divides each rating's distribution by what the game multiplied it by, or multiplies it again."""
        is_out = self._is_ruled_out(game)
        assert is_out != (game.id in self._ruled_out), "The ratings are not what the host's rulings give."
        self._ruled_out ^= {game.id}
        sign = -1 if is_out else 1
        for name, old, new, result in self._moved[game.id]:
            rating, results = self._due[name, game.name]
            terms = [(each.mu, weight / each.sigma**2) for each, weight in ((rating, 1), (new, sign), (old, -sign))]
            precision = sum(weight for _, weight in terms)
            mu = sum(mu * weight for mu, weight in terms) / precision
            results = results + Counter({result: sign})
            self._due[name, game.name] = self._model.rating(mu, precision**-0.5), results
        self.sim.seen["rating_ruled_on"] += 1

    def _rate(self, game):
        """By the whole order of finish. A seat that left without playing loses to all others, who gain nothing."""
        ranks, seats = game.outcome.ranks, range(len(game.names))
        before = [self._due.get((name, game.name)) or (self._model.rating(), Counter()) for name in game.names]

        def rated_among(seats, last=None):
            teams = [[before[seat][0]] for seat in seats]
            scores = [-99 if seat == last else -ranks[seat] for seat in seats]
            after = self._model.rate(teams, scores=scores) if len(seats) > 1 else ()
            return {seat: rating for seat, [rating] in zip(seats, after, strict=False)}

        absent = [seat for seat in seats if _left_without_playing(game, seat)]
        due = rated_among([seat for seat in seats if seat not in absent])
        due |= {seat: self._model.rating(rated_among(seats, seat)[seat].mu, before[seat][0].sigma) for seat in absent}
        for seat, rating in () if absent and set(ranks) == {1} else due.items():
            name, (old, results) = game.names[seat], before[seat]
            result = "losses" if ranks[seat] > 1 else "wins" if ranks.count(1) == 1 else "draws"
            self._due[name, game.name] = rating, results + Counter([result])
            self._moved.setdefault(game.id, []).append((name, old, rating, result))
        self.sim.seen["left_without_playing" if absent else "rated"] += 1
        note(self.sim, game, "rated_without_a_leaver" if absent else "rated_in_full")


class LeaderboardsListEachRatingOnce(Invariant):
    def after_commit(self, changes):
        if not any(change.kind in ("ratings", "leaderboard") for change in changes):
            return
        listed = [
            (key.partition.partition("#")[2], item["bot_id"], _record(item))
            for key, item in sorted(self.ledger.items["leaderboard"].items())
        ]
        ratings = [(key.sort, item["bot_id"], _record(item)) for key, item in self.ledger.items["ratings"].items()]
        ratings.sort(key=lambda row: (row[0], round(3 * row[2][1] - row[2][0], 6), row[1]))
        assert listed == ratings, "A leaderboard does not list each rating once, best first."


def _left_without_playing(game, seat):
    moves = len(game.moves_by_seat[seat])
    has_left = seat in game.left and game.left[seat].reason in ("timeout", "resigned")
    return has_left and moves < REAL_MOVES and not (moves and _had_lost(game, seat))


def _had_lost(game, seat):
    """With at most half of what the others have: the most dice, or the mean of the chips that are still in play."""
    state = game.left[seat].before
    if game.name == "four_in_a_row":
        return _is_beaten_within(4, state, seat)
    if game.name == "holdem" and state.rules.reset_stacks:
        return state.view(seat).bankroll <= -state.rules.stack
    held = {each: _holding(game.name, state.view(each)) for each in range(len(game.names)) if not state.is_out(each)}
    own = held.pop(seat)
    return own <= (max if game.name == "liars_dice" else mean)(held.values()) / 2


def _holding(name, view):
    if name == "holdem":
        return view.player_stack + view.seats[view.seat].deal_bet_total
    return view.player_stack + view.player_bet if name == "blackjack" else len(view.dice)


def _is_beaten_within(moves, state, seat):
    if state.outcome:
        return state.outcome.winner == 1 - seat
    [mover] = state.movers
    for column in state.view(mover).legal_columns if moves else ():
        beaten = _is_beaten_within(moves - 1, state.after(mover, state.move_type(column)), seat)
        if beaten != (mover == seat):  # The mover has found what it wants.
            return beaten
    return bool(moves) and mover == seat


def _flat(records):
    return {key: (mu, sigma, *(results[name] for name in _RESULTS)) for key, (mu, sigma, results) in records.items()}


def _record(item):
    """A stored item leaves out the fields that have their first values."""
    return item.get("mu", 25), item.get("sigma", 25 / 3), +Counter({name: item.get(name, 0) for name in _RESULTS})
