"""A seat pays for its own time, and for no other."""

from collections import Counter
from datetime import datetime

from gamecore.store.base import Unavailable
from tests.simulation.invariants import GRACE_MS, Invariant, games_in
from tests.simulation.table_invariants import note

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
                    deadline = self._deadlines.get((game.id, seat, game.next_number(seat)), 0)
                    assert self.sim.clock.now() > deadline + GRACE_MS, f"Game {game.id} timed a seat out early."


class ATurnHasItsOwnClock(Invariant):
    """Only a mover times out, and a whole move time begins with its turn, whoever moved or left to bring that."""

    def __init__(self, sim):
        super().__init__(sim)
        self._turns = {}  # By game, for each mover's turn: the soonest that it can have begun.
        self._forfeits = Counter()  # By game: how many have been checked.

    def after_commit(self, changes):
        for game in games_in(changes, self.ledger):
            move_ms = game.item["terms"]["move_time_ms"]
            for _, seats, reason in game.forfeits[self._forfeits[game.id] :]:
                for seat in seats:
                    on_turn = seat in game.left[seat].before.movers
                    assert on_turn or reason != "timeout", f"Game {game.id} timed a seat out on another's turn."
                    note(self.sim, game, f"{reason}_{'in' if on_turn else 'out_of'}_turn")
            self._forfeits[game.id] = len(game.forfeits)
            known = self._turns.pop(game.id, {})
            self._turns[game.id] = turns = {}
            for seat in game.states[-1].movers:
                turn = seat, len(game.moves_by_seat[seat]), game.stage
                turns[turn] = began = known.get(turn, self.ledger.call.arrived_at)
                is_whole = _last_instant(game.item, seat) >= began + move_ms + GRACE_MS
                assert is_whole, f"A seat of game {game.id} is on a clock that ran before its turn."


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
                    number = sum(before["seats"][seat].get(field, 0) for field in ("moves", "skipped")) + 1
                    is_this_move = call.sent.get("MoveNumber") in (None, number)
                    was_answered = call.ended_at < timed_out_at and call.status != 503
                    is_untraceable = call.status is None or call.failure is Unavailable
                    if is_this_move and not (was_answered or is_untraceable):
                        assert self.ledger.seat_of(call) != (game, seat), f"Game {game.id} timed out a timely move."


class ALateMoveNeverCounts(Invariant):
    """Nor does a clock start again, unless the arena really had trouble while it ran."""

    def after_commit(self, changes):
        call = self.ledger.call
        for before, after in _game_writes(changes):
            game = self.ledger.games[before["id"]]
            first = game.moves[_moves(before) : _moves(before) + 1]
            moved = [played.seat for played in first if game.kinds[played.seat] != "house"]
            late = [seat for seat in moved if call.arrived_at > _last_instant(before, seat)]
            if late or _without_clocks(before) == _without_clocks(after):
                started = min(before["seats"][seat]["since"] for seat in late or game.states[-1].movers)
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
