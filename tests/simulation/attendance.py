"""Bounds on how long each team was available, from the calls and games alone, by the rules in docs/hosts/online.md."""

from collections import Counter, defaultdict
from itertools import pairwise
from math import inf

from tests.simulation.invariants import games_in, settled_in

REAL_MOVES = 4
STEADY_MS = 15_000  # Polls this close together always count...
LONGEST_GAP_MS = 30_000  # ...and those further apart than this never do.


def effort(game, seat):
    if not (game.settled and game.forfeits):
        return "played"
    [(_, seats, reason)] = game.forfeits
    if seat in seats and reason in ("timeout", "resigned"):
        return "left"
    return "played" if len(game.moves_by_seat[seat]) >= REAL_MOVES else "untested"


class Attendance:
    """Nobody sees the instant within a call at which the arena read its clock, so each is a range."""

    def __init__(self, sim):
        self._clock, self._ledger, self._move_ms = sim.clock, sim.ledger, sim.cup.style.move_time_ms
        self._seated_at = {}  # By ticket.
        # The rest are by bot, and hold (from, to).
        self._maybe_asked = defaultdict(list)
        self._surely_waited = defaultdict(list)
        self._surely_played, self._maybe_played = defaultdict(list), defaultdict(list)
        self._endings = defaultdict(list)  # From the end of a game to its settlement.
        self._moved_closes = []
        self.most_slow = Counter()  # By bot: the time in its games when both seats were slow.

    def after_commit(self, changes):
        now, call = self._clock.now(), self._ledger.call
        if self._asks_for_a_game(call):  # It may not have returned by the time of a recount.
            self._maybe_asked[call.sent["BotId"]].append((call.arrived_at, now))
        for change in changes:
            if change.kind == "ticket" and "place" in change.after:
                self._seated_at[change.after["key"]] = now
            if change.kind == "tournaments" and change.before["closes_at"] != change.after["closes_at"]:
                self._moved_closes.append((call.arrived_at, now))
        for game in games_in(changes, self._ledger, new=True):
            for name in game.names if game.in_tournament else ():
                self._maybe_asked[name].append((call.arrived_at, now))
        for game in settled_in(changes, self._ledger):
            for seat in (0, 1) if game.in_tournament else ():
                self._note_game(game, seat, call)

    def after_call(self, call):
        if self._asks_for_a_game(call):
            bot_id, during = call.sent["BotId"], (call.arrived_at, self._clock.now())
            self._maybe_asked[bot_id].append(during)
            waited = (call.reply or {}).get("Result") == "WAITING_FOR_GAME" and not call.met_outage
            cup = self._ledger.tournament
            if waited and cup["starts_at"] <= during[0] and during[1] < cup["closes_at"]:
                self._surely_waited[bot_id].append(during)

    def bounds(self, bot_id):
        asked, marks = self._maybe_asked[bot_id], self._maybe_asked[bot_id] + self._endings[bot_id]
        bridges = [(mark[0], ask[1]) for mark in marks for ask in asked if ask[0] - mark[1] <= LONGEST_GAP_MS]
        most = _length(bridges + self._maybe_played[bot_id])
        unnoted = min(max(most // 5, 2000), 15_000)
        steady = [(first[1], last[0] - unnoted) for first, last in self._steady_runs(bot_id)]
        return _length(steady + self._surely_played[bot_id]), most

    def _steady_runs(self, bot_id):
        """The first and last of each run of polls that no pause, game's end or change of the close interrupts."""
        polls, breaks, runs = sorted(self._surely_waited[bot_id]), self._endings[bot_id] + self._moved_closes, []
        for before, poll in pairwise([(-inf, -inf), *polls]):
            until = max(before[1], poll[1])
            if until - before[0] > STEADY_MS or any(before[0] <= end and start <= until for start, end in breaks):
                runs.append([poll, poll])
            runs[-1][1] = poll
        return runs

    def _note_game(self, game, seat, call):
        name, started_at, ended_at = game.names[seat], game.item["started_at"], game.item["ending"][2]
        self._endings[name].append((ended_at, self._clock.now()))
        if effort(game, seat) == "left":
            return
        own, other = (sum(played.ms for played in game.moves_by_seat[each]) for each in (seat, 1 - seat))
        brisk, other_brisk = (1000 * len(game.moves_by_seat[each]) for each in (seat, 1 - seat))
        counted = other + min(own, brisk + max(0, other - other_brisk))
        self.most_slow[name] += 2 * max(0, min(own - brisk, other - other_brisk))
        known_close = self._ledger.tournament_changed_at < call.arrived_at
        until = min(ended_at, self._ledger.tournament["closes_at"]) if known_close else ended_at
        # A forfeit ends a turn of at least the move time.
        self._maybe_played[name].append((started_at, until if game.forfeits else min(started_at + counted, until)))
        if known_close:
            end = started_at + counted + self._move_ms * len(game.forfeits)
            self._surely_played[name].append((started_at, min(end, until)))

    def _asks_for_a_game(self, call):
        if call.function != "bot_api.poll_for_game_state":
            return "TournamentId" in call.sent
        key = call.sent["PlayerKey"]
        seated_at = self._seated_at.get(key, call.arrived_at)
        return "tournament_id" in self._ledger.ticket(key) and seated_at >= call.arrived_at


def _length(spans):
    """Of their union."""
    total, reached = 0, -inf
    for start, end in sorted(spans):
        total += max(0, end - max(start, reached))
        reached = max(reached, end)
    return total
