"""What must hold whatever goes wrong. Each is judged from the ledger and from the calls, never by asking the arena."""

import re
from collections import Counter, defaultdict
from functools import cache
from itertools import combinations

from pydantic.alias_generators import to_pascal

from gamecore.referee.wire import read_move
from tests.simulation.seating import objection

OPENING_BALANCE = 20_000
GRACE_MS = 250
GUEST_PATIENCE_MS = 30_000
BOT_PATIENCE_MS = 180_000


class Invariant:
    def __init__(self, sim):
        self.sim, self.ledger = sim, sim.ledger

    def after_commit(self, changes):
        """The ledger already has the changes."""

    def after_call(self, call):
        """Every run of a handler: also those that crashed, were repeats, or whose replies were lost."""

    def at_rest(self):
        """Every actor and timer has stopped, and nobody has tidied up."""

    def at_end(self):
        """Offers have had time to expire, and each bot has asked for its balance."""


class BalancesAddUp(Invariant):
    """Each bot's balance and the stakes held for it are what it began with, plus the net of its settled games."""

    def after_commit(self, changes):
        if not any(change.kind in ("wallet", "queue", "live") for change in changes):
            return
        due = {account.id: OPENING_BALANCE for account in self.sim.accounts}
        for offer in self.ledger.items["queue"].values():
            if "bot_id" in offer and "entry" not in offer:  # A tournament has no stakes.
                due[offer["bot_id"]] -= self.sim.style(offer["style"]["id"]).stake
        for game in self.ledger.games.values():
            for seat, name in enumerate(game.names):
                if game.kinds[seat] == "bot" and not game.in_tournament:
                    style = self.sim.style(game.style_id)
                    paid = _paid(style, game.outcome.ranks, seat) if game.settled else 0
                    due[name] += paid - style.stake
        for bot_id, balance in due.items():
            assert self._balance(bot_id) == balance, f"{bot_id} has {self._balance(bot_id)}, and should have {balance}."

    def at_end(self):
        for bot_id, balance in self.sim.reported_balances.items():
            assert balance == self._balance(bot_id), f"{bot_id} was told the wrong balance."

    def _balance(self, bot_id):
        return self.ledger.items["wallet"][f"wallet#{bot_id}", "wallet"]["balance"]


class AnOfferEndsOnce(Invariant):
    """An offer becomes one seat in one game, or one refund. `BalancesAddUp` follows the money."""

    def __init__(self, sim):
        super().__init__(sim)
        self._fates = {}  # By ticket: its place, or None for a refund.
        self._keys = {}  # By RequestId.

    def after_commit(self, changes):
        left = {change.before["ticket_key"] for change in changes if change.kind == "queue" and _deleted(change)}
        seated = []
        for change in changes:
            if change.kind == "queue" and change.after:
                assert change.after["ticket_key"] not in self._fates, "An offer came back after it had ended."
            if change.kind == "ticket" and "offer" not in change.after:
                key, place = change.after["key"], change.after.get("place")
                assert key not in self._fates, "An offer ended twice."
                assert bool(change.before) == (key in left), "An offer ended, and stayed in the queue."
                left.discard(key)
                self._fates[key] = place
                seated += [(*place[:2], change.after["bot_id"])] if place else []
                self.sim.seen["seated" if place else "refunded"] += 1
        assert not left, "An offer left the queue with neither a game nor a refund."
        seats = [
            (game.id, seat, name if kind == "bot" else None)
            for game in games_in(changes, self.ledger, new=True)
            for seat, (name, kind) in enumerate(zip(game.names, game.kinds, strict=True))
            if game.style_id is not None and kind != "house"
        ]
        assert Counter(seated) == Counter(seats), "A game's seats are not its offers'."

    def after_call(self, call):
        reply = call.reply or {}
        if call.function == "bot_api.offer_game" and reply.get("PlayerKey"):
            key = self._keys.setdefault(call.sent["RequestId"], reply["PlayerKey"])
            assert key == reply["PlayerKey"], "One RequestId made two offers."
            assert self.ledger.ticket(key), "An acknowledged offer was not stored."
        if call.function == "bot_api.cancel_game_offer" and reply.get("Result") == "SUCCESS":
            assert self._fates.get(call.sent["PlayerKey"], "waiting") is None, "A cancelled offer was not refunded."
            self.sim.seen["cancelled"] += 1

    def at_end(self):
        assert not any("bot_id" in offer for offer in self.ledger.items["queue"].values()), "A stake is still held."
        tickets = {ticket["key"] for ticket in self.ledger.items["ticket"].values() if ticket["bot_id"]}
        assert len(tickets) <= self.sim.seen["offered"], "A resent offer was made twice."


class AgreeingOffersMeet(Invariant):
    """Nobody is told to wait while offers that make a game with theirs have been waiting all along, bar an outage."""

    def __init__(self, sim):
        super().__init__(sim)
        self._queued = {}  # By ticket: its place in the order of arrival, and the time.

    def after_commit(self, changes):
        for change in changes:
            if change.kind == "queue" and not change.before and change.after:
                self._queued[change.after["ticket_key"]] = len(self._queued), self.sim.clock.now()

    def after_call(self, call):
        reply = call.reply or {}
        told_to_wait = reply.get("Result") == "WAITING_FOR_GAME" or reply.get("status") == "waiting"
        if not told_to_wait or call.met_outage:
            return
        key = reply.get("PlayerKey") or reply.get("id") or call.sent.get("PlayerKey") or call.sent["id"]
        # A tournament has rules of its own for who may meet.
        queue = (offer for offer in self.ledger.items["queue"].values() if "entry" not in offer)
        fresh = {offer["ticket_key"]: self.sim.style(offer["style"]["id"]) for offer in queue if self._is_fresh(offer)}
        if style := fresh.pop(key, None):
            queued = self._queued
            came_later = {
                other for other in fresh if queued[other] > queued[key] and queued[other][1] >= call.arrived_at
            }
            others = [other for other in fresh if fresh[other] == style and other not in came_later]
            own, *others = (self.ledger.offer_of(each, self.sim.accounts) for each in (key, *others))
            for table in combinations(others, style.seats - 1):
                assert objection((own, *table), style), f"Offers that agree are all left waiting in style {style.id}."

    def _is_fresh(self, offer):
        return self.sim.clock.now() < offer["made_at"] + (BOT_PATIENCE_MS if "bot_id" in offer else GUEST_PATIENCE_MS)


class MovesLandOnce(Invariant):
    """A move in the record is one that its seat sent, in that place. One that was acknowledged is in the record.

    The ledger itself fails if a later write drops or changes it.
    """

    def after_call(self, call):
        landed = [played for played in call.moves if self.ledger.games[played.game_id].kinds[played.seat] != "house"]
        acknowledged = self._acknowledged(call)
        if acknowledged is None:
            assert not landed, f"{call.function} played a move."
            return
        assert len(landed) <= 1, "One request played two moves."
        refused = not acknowledged and call.status not in (None, 503)
        assert not (refused and landed), "A refused move was played."
        if not (landed or acknowledged):
            return
        game, seat = self.ledger.seat_of(call)
        if number := call.sent.get("MoveNumber"):
            recorded = [played for played in game.moves_by_seat[seat] if played.number == number]
            assert not landed or landed == recorded, f"A move in game {game.id} was played again as a later one."
            self.sim.seen["move_repeated"] += not landed
            landed = recorded
        assert landed, f"An acknowledged move is not in game {game.id}."
        [played] = landed
        sent = played.before.check(seat, self._move(call, game))
        assert (played.seat, played.move) == (seat, sent), f"Game {game.id} has another move than the one sent."
        self.sim.seen["moves"] += 1

    def at_rest(self):
        stored = defaultdict(list)
        for key, item in sorted(self.ledger.items["game"].items()):
            if key.sort.startswith("moves#"):
                stored[key.partition] += item["moves"]
                self.sim.seen["moves_archived"] += 1
        for game in self.ledger.games.values():
            moves = stored[f"game#{game.id}"][: game.item.get("archived_moves", 0)] + game.item.get("recent_moves", [])
            assert [move[:2] for move in moves] == game.history, f"Game {game.id} has not kept all its moves."

    @staticmethod
    def _acknowledged(call):
        """None for a call that is no move."""
        reply = call.reply or {}
        if call.function == "bot_api.make_move":
            return reply.get("Result") == "SUCCESS"
        if call.function in ("liars_dice.bid", "liars_dice.challenge"):
            return call.status == 200
        return reply.get("status") == "accepted" if call.sent.get("type") == "place_token" else None

    @staticmethod
    def _move(call, game):
        if "position" in call.sent:
            return read_move(game.name, {"Column": call.sent["position"] % 7})
        challenge = {"Challenge": True} if call.function == "liars_dice.challenge" else None
        return read_move(game.name, call.sent.get("Move") or challenge or call.sent)


class GamesEndAndSettleOnce(Invariant):
    def after_commit(self, changes):
        for change in changes:
            if change.kind == "game" and change.key.sort == "game":
                game, was_settled = self.ledger.games[change.after["id"]], (change.before or {}).get("settled", False)
                settles = game.settled and not was_settled
                assert game.settled or not was_settled, f"Game {game.id} was settled, and is open again."
                assert game.outcome or not game.settled, f"Game {game.id} was settled while it ran."
                listed = any(other.kind == "ended" for other in changes)
                assert settles == listed, f"Game {game.id} was settled twice, or was not listed as ended."

    def at_rest(self):
        for game in self.ledger.games.values():
            assert game.settled, f"Game {game.id} was never settled."
            ending = "drawn" if game.outcome.winner is None else game.item["ending"][1]
            party = (
                "self_play" if len(set(game.names)) == 1 and "bot" in game.kinds else "+".join(sorted(set(game.kinds)))
            )
            self.sim.seen.update(["games", game.name, ending, party])
        assert not self.ledger.items["live"], "An ended game is still listed as live."
        assert not any(key.sort.startswith("game#") for key in self.ledger.items["open"]), (
            "An ended game is still open."
        )


class NothingLeaks(Invariant):
    """A reply shows the caller's own view of a state that was committed, and nobody else's secret."""

    _SECRET = re.compile(r'"([0-9a-f-]{32,64})"')

    def after_call(self, call):
        if call.reply is None:
            return
        self._check_secrets(call)
        if state := call.reply.get("GameState"):
            _check_face_down(state)
            self._check_view(call, lambda view: all(state[name] == value for name, value in _plain(view, state)))
        elif call.reply.get("dice"):
            shown, number = tuple(call.reply["dice"]), call.reply.get("round_number")
            self._check_view(call, lambda view: view.dice == shown and number in (None, view.round_number))
        elif call.reply.get("Status") == "RUNNING":
            self._check_spectator(call.reply["View"])

    def _check_secrets(self, call):
        running = call.reply.get("Status") != "ENDED"
        seeds = {game.seed for game in self.ledger.games.values() if running or not game.outcome}
        logins = {secret for account in self.sim.accounts for secret in (account.password, account.user_key)}
        for found in self._SECRET.findall(call.text):
            assert found not in seeds, f"{call.function} gave away a seed."
            assert found not in logins, f"{call.function} gave away a password or a UserKey."
            if ticket := self.ledger.ticket(found):
                assert ticket["bot_id"] == call.sent.get("BotId"), f"{call.function} gave away another's key."

    def _check_view(self, call, matches):
        game, seat = self.ledger.seat_of(call)
        views = (state.view(seat) for state in reversed(game.states))
        assert any(map(matches, views)), f"{call.function} showed what seat {seat} of game {game.id} may not see."

    def _check_spectator(self, view):
        hidden = all(hand in ([], ["XX", "XX"]) for hand in view.get("Hands", [])) and view.get("Dice") is None
        assert hidden, "A spectator saw hidden cards or dice."
        self.sim.seen["watched"] += 1


def _check_face_down(state):
    """The rules' views are trusted for the rest: tests/games shows that they hold nothing hidden."""
    if "OpponentHand" in state:
        assert state["Round"] == 4 or state["OpponentHand"] == ["XX", "XX"], "A seat saw its opponent's hand."
        assert len(state["BoardCards"]) == (0, 3, 4, 5, 5)[state["Round"]], "A seat saw the board too soon."
    assert state.get("DealerCards", [])[1:] in ([], ["XX"]), "A seat saw the dealer's hole card."


_wire_name = cache(to_pascal)


def _plain(view, state):
    """The view's numbers, words, cards and dice, as they are on the wire."""
    for field in view.__dataclass_fields__:
        name, value = _wire_name(field), getattr(view, field)
        if name == "Board" or (type(value) is tuple and all(isinstance(part, str | int) for part in value)):
            value = list(value)
        if name in state and isinstance(value, str | int | list):
            yield name, value


def games_in(changes, ledger, new=False):
    games = (change for change in changes if change.kind == "game" and change.key.sort == "game")
    return [ledger.games[change.after["id"]] for change in games if not (new and change.before)]


def settled_in(changes, ledger):
    games = (change for change in changes if change.kind == "game" and change.key.sort == "game")
    unsettled = (ledger.games[change.after["id"]] for change in games if not (change.before or {}).get("settled"))
    return [game for game in unsettled if game.settled]


def _deleted(change):
    return change.before and not change.after


def _paid(style, ranks, seat):
    """Those who come first share the prize, and odd coins go to the earliest. If all do, the stakes go back."""
    if set(ranks) == {1}:
        return style.stake
    place, sharing = ranks[:seat].count(1), ranks.count(1)
    return len(range(place, style.prize, sharing)) if ranks[seat] == 1 else 0
