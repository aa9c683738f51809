"""What must hold for ratings and leaderboards, worked out from the offers, the games and openskill."""

from collections import Counter

from openskill.models import PlackettLuce

from tests.simulation.attendance import REAL_MOVES, effort
from tests.simulation.invariants import Invariant, games_in, settled_in

_RESULTS = ("wins", "draws", "losses")


class RatingsMoveOnce(Invariant):
    """A rated game moves its ratings in the commit that settles it, and nothing else moves any."""

    def __init__(self, sim):
        super().__init__(sim)
        self._model = PlackettLuce()
        self._users = {account.id: account.user_key for account in sim.accounts}
        self._rated = set()  # Games.
        self._due = {}  # By bot and game: openskill's rating, and a count of results.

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
        if settled or any(change.kind == "ratings" for change in changes):
            stored = {(item["bot_id"], key.sort): _record(item) for key, item in self.ledger.items["ratings"].items()}
            due = {key: (rating.mu, rating.sigma, results) for key, (rating, results) in self._due.items()}
            assert stored == due, "The ratings are not what the rated games give."

    def _rate(self, game):
        before = [self._due.get((name, game.name)) or (self._model.rating(), Counter()) for name in game.names]
        points = [game.points(seat) for seat in (0, 1)]
        after = self._model.rate([[rating] for rating, _ in before], scores=points)
        empty = any(_left_without_playing(game, seat) for seat in (0, 1))
        for name, (old, results), [rating], taken in zip(game.names, before, after, points, strict=True):
            if not (empty and taken):
                due = self._model.rating(rating.mu, old.sigma if empty else rating.sigma)
                self._due[name, game.name] = due, results + Counter([_RESULTS[int(2 - 2 * taken)]])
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


def _record(item):
    """A stored item leaves out the fields that have their first values."""
    return item.get("mu", 25), item.get("sigma", 25 / 3), +Counter({name: item.get(name, 0) for name in _RESULTS})
