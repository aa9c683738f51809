"""What must hold for ratings and leaderboards, worked out from the offers, the games and openskill."""

from collections import Counter

import pytest
from openskill.models import PlackettLuce

from tests.simulation.attendance import REAL_MOVES, effort
from tests.simulation.invariants import Invariant, games_in, settled_in

_RESULTS = ("wins", "draws", "losses")


class RatingsMoveOnce(Invariant):
    """A rated game moves its ratings in the commit that settles it, and only a ruling moves them back."""

    def __init__(self, sim):
        super().__init__(sim)
        self._model = PlackettLuce()
        self._users = {account.id: account.user_key for account in sim.accounts}
        self._rated = set()  # Games.
        self._due = {}  # By bot and game: openskill's rating, and a count of results.
        self._moved = {}  # By rated game, for each bot that it moved: its ratings before and after, and its result.
        self._ruled_out = set()

    def after_commit(self, changes):
        for game in games_in(changes, self.ledger, new=True):
            offers = [change.before for change in changes if change.kind == "queue"]
            named = self.ledger.call.sent.get("OpponentId") or any(
                "opponent_id" in o.get("filters", {}) for o in offers
            )
            if set(game.kinds) == {"bot"} and len({self._users[name] for name in game.names}) == 2 and not named:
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
        before = [self._due.get((name, game.name)) or (self._model.rating(), Counter()) for name in game.names]
        points = [game.points(seat) for seat in (0, 1)]
        after = self._model.rate([[rating] for rating, _ in before], scores=points)
        empty = any(_left_without_playing(game, seat) for seat in (0, 1))
        for name, (old, results), [rating], taken in zip(game.names, before, after, points, strict=True):
            if not (empty and taken):
                due = self._model.rating(rating.mu, old.sigma if empty else rating.sigma)
                result = _RESULTS[int(2 - 2 * taken)]
                self._due[name, game.name] = due, results + Counter([result])
                self._moved.setdefault(game.id, []).append((name, old, due, result))
        self.sim.seen["left_without_playing" if empty else "rated"] += 1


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
    return effort(game, seat) == "left" and moves < REAL_MOVES and not (moves and _had_lost(game, seat))


def _had_lost(game, seat):
    state = game.states[-2]  # Before the forfeit.
    if game.name == "four_in_a_row":
        return _is_beaten_within(4, state, seat)
    own, other = (_holding(game.name, state.view(each)) for each in (seat, 1 - seat))
    return own <= other / 2


def _holding(name, view):
    if name == "holdem":
        return view.player_stack + view.player_round_bet_total + view.pot_after_previous_round / 2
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
