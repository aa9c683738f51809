"""What has been committed, read as plain JSON, with every game replayed by its rules. It uses none of the arena."""

import json
import zlib
from collections import defaultdict
from typing import NamedTuple

from gamecore.catalog import GAMES
from gamecore.store.base import Key, Put
from tests.simulation.seating import Sent


class Change(NamedTuple):
    kind: str  # The partition, up to its first "#".
    key: Key
    before: dict | None
    after: dict | None


class Played(NamedTuple):
    game_id: int
    seat: int
    number: int  # Its MoveNumber.
    move: tuple
    ms: int
    before: object  # The rules' state.


class Leaving(NamedTuple):
    reason: str
    before: object  # The rules' state.


class Replay:
    """One game. Its history only grows, so a write that loses or alters a move fails here."""

    def __init__(self, item):
        self.name, fields = item["state"]
        kind = GAMES[self.name].state_type
        self.id, self.seed, self.item = item["id"], fields["seed"], item
        self.style_id = item["terms"].get("style_id")
        self.in_tournament = "tournament_id" in item["terms"]
        self.names = [seat["name"] for seat in item["seats"]]
        self.kinds = [seat.get("kind", "bot") for seat in item["seats"]]
        self.states, self.moves, self.forfeits = [], [], []
        self.moves_by_seat = defaultdict(list)
        self.left = {}  # By seat.
        self.shown_down = {}  # By deal of Hold'em that ended in a showdown: the seats that had to show.
        self._folded = defaultdict(set)  # By deal.
        self._ended_deals = set()
        self._reach(kind.start(kind.rules_type(**fields["rules"]), self.seed, len(self.names)))

    @property
    def outcome(self):
        return self.states[-1].outcome

    @property
    def settled(self):
        return self.item.get("settled", False)

    @property
    def history(self):
        return [[played.seat, list(played.move)] for played in self.moves]

    @property
    def stage(self):
        return self.stage_of(self.states[-1])

    def stage_of(self, state):
        """The number of the deal, or of the round of dice. None in any other game."""
        if self.name == "liars_dice":
            return state.round.number
        return state.deal_number if self.name == "holdem" else None

    def next_number(self, seat):
        return len(self.moves_by_seat[seat]) + self.item["seats"][seat].get("skipped", 0) + 1

    def points(self, seat):
        """None until the game is settled."""
        return {None: 0.5, seat: 1}.get(self.outcome.winner, 0) if self.settled else None

    def follow(self, item):
        """Returns the moves that this write adds."""
        self.item, known = item, len(self.moves)
        archived, forfeits = item.get("archived_moves", 0), item.get("forfeits", [])
        recent = [[seat, move] for seat, move, _ in item.get("recent_moves", [])]
        assert archived <= known, f"Game {self.id} archived moves that it never had."
        assert recent[: known - archived] == self.history[archived:], f"Game {self.id} lost or changed a move."
        assert forfeits[: len(self.forfeits)] == self.forfeits, f"Game {self.id} lost or changed a forfeit."
        for seat, move, ms in item.get("recent_moves", [])[known - archived :]:
            self._forfeit(forfeits)
            state = self.states[-1]
            played = Played(self.id, seat, self.next_number(seat), state.move_type(*move), ms, state)
            self.moves.append(played)
            self.moves_by_seat[seat].append(played)
            if self.name == "holdem" and played.move.fold:
                self._folded[state.deal_number].add(seat)
            self._reach(state.after(seat, played.move))
        self._forfeit(forfeits)
        winners = [tuple(item["ending"][0])] if "ending" in item else []
        assert winners == ([self.outcome.ranks] if self.outcome else []), f"Game {self.id} has the wrong outcome."
        return self.moves[known:]

    def _forfeit(self, forfeits):
        for forfeit in forfeits[len(self.forfeits) :]:
            after_moves, seats, reason = forfeit
            if after_moves == len(self.moves):
                assert not self.outcome, f"Game {self.id} was forfeited after its end."
                self.forfeits.append(forfeit)
                self.left |= {seat: Leaving(reason, self.states[-1]) for seat in seats if seat not in self.left}
                self._reach(self.states[-1].without(frozenset(seats)))

    def _reach(self, state):
        while state is not None:
            self.states.append(state)
            if self.name == "holdem" and state.previous:
                self._follow_deal(state.previous)
            state = state.resume()

    def _follow_deal(self, deal):
        """As soon as it has ended. Who shows is worked out from the moves, so that a folded hand is never excused."""
        if deal.number not in self._ended_deals:
            self._ended_deals.add(deal.number)
            dealt_in = {seat for seat, stack in enumerate(deal.starting_stacks) if stack}
            contenders = dealt_in - self._folded[deal.number] - self.left.keys()
            if len(contenders) > 1:
                self.shown_down[deal.number] = contenders


class Ledger:
    def __init__(self, clock):
        self._clock = clock
        self.commits, self.call = 0, None  # How many there have been, and who made the latest.
        self.written_at = {}  # By key.
        self.items = defaultdict(dict)  # By kind, then by key.
        self.games = {}
        self._requests = {}  # By ticket: the fields of the call that made it.

    def record(self, writes, call):
        self.commits, self.call, changes = self.commits + 1, call, []
        if call:
            call.has_written = True
        for write in writes:
            kind = write.key.partition.partition("#")[0]
            after = json.loads(zlib.decompress(write.data[1:], -15)) if isinstance(write, Put) else None
            changes.append(Change(kind, write.key, self.items[kind].pop(write.key, None), after))
            if after is not None:
                self.items[kind][write.key], self.written_at[write.key] = after, self._clock.now()
            if kind == "ticket":
                self._requests.setdefault(after["key"], call.sent)
            if kind == "game" and write.key.sort == "game":
                if after["id"] not in self.games:
                    self.games[after["id"]] = Replay(after)
                call.moves += self.games[after["id"]].follow(after)
        return changes

    @property
    def tournament(self):
        """A run has at most one."""
        [tournament] = self.items["tournaments"].values()
        return tournament

    @property
    def tournament_changed_at(self):
        [key] = self.items["tournaments"]
        return self.written_at[key]

    def tournament_games(self):
        return [game for game in self.games.values() if game.in_tournament]

    def team_of(self, bot_id):
        entered = [team.get("bot_id") for team in self.tournament["teams"]]
        return entered.index(bot_id) if bot_id in entered else None

    def teams_in(self, game):
        """By seat."""
        teams = [self.team_of(name) for name in game.names]
        assert None not in teams, f"A bot in game {game.id} is no team's entry."
        return teams

    def games_by_pairing(self):
        """Those that are not void, under their two teams in either order."""
        games = defaultdict(list)
        for game in self.tournament_games():
            if game.id not in self.tournament.get("voided", ()):
                one, other = self.teams_in(game)
                games[one, other].append(game)
                games[other, one].append(game)
        return games

    def ticket(self, key):
        return self.items["ticket"].get((f"ticket#{key}", "ticket"))

    def offer_of(self, key, accounts):
        return Sent.of(self._requests[key], accounts)

    def offers_in(self, game, accounts):
        tickets = (ticket for ticket in self.items["ticket"].values() if ticket.get("place", [0])[0] == game.id)
        return [self.offer_of(ticket["key"], accounts) for ticket in tickets]

    def seat_of(self, call):
        """The game and the seat that a call speaks for, in any protocol, or None."""
        fields = call.sent | (call.reply or {})
        if key := fields.get("PlayerKey") or call.sent.get("PlayerKey") or fields.get("id"):
            place = (self.ticket(key) or {}).get("place")
            return place and (self.games[place[0]], place[1])
        game, name = self.games.get(call.sent.get("game_id")), call.sent.get("player_name")
        return (game, game.names.index(name)) if game and name in game.names else None
