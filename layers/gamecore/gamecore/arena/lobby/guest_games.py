"""Games among guests who are named in advance. The game starts when all have joined, or when someone starts it."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any, NamedTuple, Self

from gamecore.arena.accounts.names import name_digest, same_name_form
from gamecore.arena.accounts.secrets import digest, matches, new_secret
from gamecore.arena.context import Context
from gamecore.arena.play.game_store import MAX_GAME_ID, GameStore
from gamecore.arena.play.listings import OUTLAST_GAME_MS
from gamecore.arena.play.turns import Place
from gamecore.arena.refusals import NotAPlayer, TooFewPlayers, UnknownGame, WrongSecret
from gamecore.arena.storage import keys
from gamecore.arena.storage.database import Stored, create, overwrite
from gamecore.catalog import GAMES
from gamecore.referee.game import Seat, Terms
from gamecore.store.base import Conflict, Delete, Key

from .capacity import Capacity, UnstartedGame

START_PATIENCE_MS = 3_600_000


@dataclass(frozen=True)
class Caller:
    """What a call can show to prove that a seat is its own."""

    secret: str | None = field(repr=False)
    address: str = field(repr=False)


class AddressDigest(NamedTuple):
    """The salt keeps one address from being recognised across seats. It doesn't stop a search of all IPv4 addresses."""

    salt: str
    digest: str


@dataclass(frozen=True)
class Guest:
    name: str
    secret_digest: str | None = field(default=None, repr=False)
    joined: bool = False
    address: AddressDigest | None = field(default=None, repr=False)  # Only where there is no secret.

    @property
    def is_claimed(self) -> bool:
        return bool(self.secret_digest or self.address)


@dataclass(frozen=True)
class GuestGame:
    game_id: int
    game: str
    rules: dict[str, Any]
    move_time_ms: int
    expires_at: int
    guests: tuple[Guest, ...]  # Once it has started, the seats in order.
    started: bool = False

    def admits(self, guest: Guest, caller: Caller) -> bool:
        if guest.secret_digest:
            return matches(f"{self.game_id}/{caller.secret or ''}", guest.secret_digest)
        return guest.address is None or matches(f"{guest.address.salt}/{caller.address}", guest.address.digest)

    def index_of(self, name: str, caller: Caller) -> int:
        for index, guest in enumerate(self.guests):
            if same_name_form(guest.name) == same_name_form(name):
                if self.admits(guest, caller):
                    return index
                if guest.secret_digest:
                    raise WrongSecret("That player has a secret, and this call does not have it.")
                raise WrongSecret("That player joined from another address. A seat with a secret works from any.")
        raise NotAPlayer("That name is not one of this game's players.")

    def place_at(self, index: int) -> Place | None:
        """None until the game starts."""
        return Place(self.game_id, index, self.game) if self.started else None

    def with_guest(self, index: int, guest: Guest) -> Self:
        return replace(self, guests=(*self.guests[:index], guest, *self.guests[index + 1 :]))


class GuestGames:
    def __init__(self, context: Context, games: GameStore, capacity: Capacity) -> None:
        self._context = context
        self._db = context.db
        self._games = games
        self._capacity = capacity

    def create(
        self, game: str, rules: Any, move_time_ms: int, players: Sequence[tuple[str, str | None]], creator: Caller
    ) -> GuestGame:
        """`players` are distinct names, each with its secret if it has one. The first is the creator's."""

        def attempt() -> GuestGame:
            self._capacity.require_room_for_unstarted()
            game_id, expires_at = self._games.new_id(for_guest_game=True), self._context.clock.now() + START_PATIENCE_MS
            if self._games.find(game_id):
                raise Conflict
            first, *others = (Guest(name, _secret_digest(game_id, secret)) for name, secret in players)
            guests = (self._joined(game_id, first, creator), *others)
            guest_game = GuestGame(game_id, game, asdict(rules), move_time_ms, expires_at, guests)
            listed = [overwrite(key, UnstartedGame(game_id), expires_at) for key in _listing_keys(guest_game)]
            self._db.commit([create(keys.guest_game(game_id), guest_game, expires_at), *listed])
            return guest_game

        return self._db.retry(attempt)

    def visit(self, game_id: int, name: str, caller: Caller) -> tuple[GuestGame, Place | None]:
        """The game, for a caller who may speak for this guest, and the guest's place once the game has started."""

        def attempt() -> tuple[GuestGame, Place | None]:
            stored = self._stored(game_id)
            guest_game = stored.value
            index = guest_game.index_of(name, caller)
            guest = guest_game.guests[index]
            # A seat that was stored with neither secret nor address goes to the first that calls for it.
            if guest.joined and not guest.is_claimed:
                guest_game = guest_game.with_guest(index, replace(guest, address=self._address_digest(caller)))
                self._db.commit([stored.put(guest_game, self._keep_until(guest_game))])
            return guest_game, guest_game.place_at(index)

        return self._db.retry(attempt)

    def unstarted_for(self, name: str) -> list[int]:
        return self._capacity.unstarted_games(name_digest(name))

    def join(self, game_id: int, name: str, caller: Caller) -> None:
        def attempt() -> None:
            stored = self._stored(game_id)
            index = stored.value.index_of(name, caller)
            guest = stored.value.guests[index]
            if guest.joined:
                return
            guest_game = stored.value.with_guest(index, self._joined(game_id, guest, caller))
            if all(guest.joined for guest in guest_game.guests):
                self._start(stored, guest_game)
            else:
                self._db.commit([stored.put(guest_game, self._keep_until(guest_game))])

        self._db.retry(attempt)

    def start(self, game_id: int, caller: Caller) -> Place:
        """Start without those who have not joined, and return the creator's place.

        It takes the creator's secret or, where there is none, anyone who has joined.
        """

        def attempt() -> Place:
            stored = self._stored(game_id)
            guest_game, creator = stored.value, stored.value.guests[0]
            if creator.secret_digest:
                guest_game.index_of(creator.name, caller)
            elif not any(guest.joined and guest_game.admits(guest, caller) for guest in guest_game.guests):
                raise WrongSecret("Only a player who has joined may start the game, and this call is from none.")
            if not guest_game.started:
                self._start(stored, guest_game)
            return Place(game_id, 0, guest_game.game)

        return self._db.retry(attempt)

    def _joined(self, game_id: int, guest: Guest, caller: Caller) -> Guest:
        if secret_digest := guest.secret_digest or _secret_digest(game_id, caller.secret):
            return Guest(guest.name, secret_digest, joined=True)
        return Guest(guest.name, joined=True, address=self._address_digest(caller))

    def _address_digest(self, caller: Caller) -> AddressDigest:
        salt = new_secret(self._context.entropy)
        return AddressDigest(salt, digest(f"{salt}/{caller.address}"))

    def _keep_until(self, guest_game: GuestGame) -> int:
        return self._context.clock.now() + OUTLAST_GAME_MS if guest_game.started else guest_game.expires_at

    def _start(self, stored: Stored[GuestGame], guest_game: GuestGame) -> None:
        started = replace(guest_game, guests=tuple(guest for guest in guest_game.guests if guest.joined), started=True)
        spec = GAMES[guest_game.game]
        if len(started.guests) not in spec.seat_counts:
            raise TooFewPlayers(f"The game needs at least {spec.seat_counts.start} players who have joined.")
        self._capacity.require_unpaused()
        seats = [Seat(guest.name, "guest", has_secret=bool(guest.secret_digest)) for guest in started.guests]
        rules, terms = spec.rules_of(guest_game.rules), Terms(guest_game.move_time_ms)
        game = self._games.begin(guest_game.game_id, guest_game.game, rules, terms, seats)
        self._games.create(
            game, [stored.put(started, self._keep_until(started)), *map(Delete, _listing_keys(guest_game))]
        )

    def _stored(self, game_id: int) -> Stored[GuestGame]:
        stored = self._db.get(GuestGame, keys.guest_game(game_id)) if 0 < game_id <= MAX_GAME_ID else None
        if stored is None or not (stored.value.started or self._context.clock.now() <= stored.value.expires_at):
            raise UnknownGame("There is no game with that id. One that has not started expires after an hour.")
        return stored


def _secret_digest(game_id: int, secret: str | None) -> str | None:
    # Guests choose their own secrets, so the same one must not give the same digest in two games.
    return digest(f"{game_id}/{secret}") if secret else None


def _listing_keys(guest_game: GuestGame) -> list[Key]:
    digests = [None, *(name_digest(guest.name) for guest in guest_game.guests)]
    return [keys.unstarted_game(each, guest_game.expires_at, guest_game.game_id) for each in digests]
