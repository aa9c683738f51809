"""A seat pays for its own time, and for no other."""

from datetime import datetime

from gamecore.store.base import Unavailable
from tests.simulation.invariants import GRACE_MS, Invariant, games_in

NOTING_MS = 100  # For a function to note an outage that it has met.


class NobodyTimesOutEarly(Invariant):
    """Not before the deadline that the seat was given for that move, and its grace."""

    def __init__(self, sim):
        super().__init__(sim)
        self._deadlines = {}

    def after_call(self, call):
        state = (call.reply or {}).get("GameState")
        if state and state["IsMover"]:
            game, seat = self.ledger.seat_of(call)
            deadline = round(datetime.fromisoformat(state["ResponseDeadline"]).timestamp() * 1000)
            self._deadlines[game.id, seat, state["MoveNumber"]] = deadline

    def after_commit(self, changes):
        for game in games_in(changes, self.ledger):
            for _, seats, reason in game.forfeits[-1:]:
                for seat in seats if reason == "timeout" else ():
                    deadline = self._deadlines.get((game.id, seat, len(game.moves_by_seat[seat]) + 1), 0)
                    assert self.sim.clock.now() > deadline + GRACE_MS, f"Game {game.id} timed a seat out early."


class ATimelyMoveNeverTimesOut(Invariant):
    """Whatever cold starts, stalls and outages it meets, unless its function dies or loses every race."""

    def __init__(self, sim):
        super().__init__(sim)
        self._timeouts = []

    def after_commit(self, changes):
        for before, after in _game_writes(changes):
            for _, seats, reason in after.get("forfeits", [])[len(before.get("forfeits", [])) :]:
                self._timeouts += [(before, seat, self.sim.clock.now()) for seat in seats if reason == "timeout"]
            self.sim.seen["clocks_restarted"] += _without_clocks(before) == _without_clocks(after)

    def at_rest(self):
        for before, seat, timed_out_at in self._timeouts:
            game, since = self.ledger.games[before["id"]], before["seats"][seat]["since"]
            for call in self.sim.cloud.calls:
                if _is_a_move(call) and since <= call.arrived_at <= _last_instant(before, seat):
                    is_this_move = call.sent.get("MoveNumber") in (None, before["seats"][seat].get("moves", 0) + 1)
                    was_answered = call.ended_at < timed_out_at and call.status != 503
                    is_untraceable = call.status is None or call.failure is Unavailable
                    if is_this_move and not (was_answered or is_untraceable):
                        assert self.ledger.seat_of(call) != (game, seat), f"Game {game.id} timed out a timely move."


class ALateMoveNeverCounts(Invariant):
    """Nor does a clock start again, unless the arena really had trouble while it ran."""

    def after_commit(self, changes):
        call = self.ledger.call
        for before, after in _game_writes(changes):
            moved = [played.seat for played in call.moves[:1] if _moves(after) > _moves(before)]
            late = [seat for seat in moved if call.arrived_at > _last_instant(before, seat)]
            if late or _without_clocks(before) == _without_clocks(after):
                started = min(seat["since"] for seat in before["seats"])
                assert self.sim.cloud.troubled_at + NOTING_MS >= started, (
                    f"A seat of game {before['id']} was given more time."
                )


def _game_writes(changes):
    games = (change for change in changes if change.kind == "game" and change.key.sort == "game")
    return [(change.before, change.after) for change in games if change.before and change.before != change.after]


def _is_a_move(call):
    is_token = call.sent.get("type") == "place_token"
    return is_token or call.function in ("bot_api.make_move", "liars_dice.bid", "liars_dice.challenge")


def _last_instant(item, index):
    seat = item["seats"][index]
    return seat["since"] + item["terms"]["move_time_ms"] + seat.get("extra_ms", 0) + seat.get("bank_ms", 0) + GRACE_MS


def _moves(item):
    return sum(seat.get("moves", 0) for seat in item["seats"])


def _without_clocks(item):
    return item | {"seats": [seat | {"since": None} for seat in item["seats"]]}
