"""Which items the arena's transactions write together. A new kind of transaction needs its place here.

Every transaction changes one of a few short lists, and the change leads to the transaction's other items.
"""

from collections.abc import Iterator

from gamecore.arena.accounts.bots import Bot, ReplacedKey, User
from gamecore.arena.accounts.invites import Invite, TeamClaim
from gamecore.arena.accounts.names import name_digest
from gamecore.arena.hand_ins.versions import DueCheck, Entrant
from gamecore.arena.lobby.capacity import UnstartedGame
from gamecore.arena.lobby.guest_games import GuestGame
from gamecore.arena.lobby.offers import Offer
from gamecore.arena.storage import keys
from gamecore.arena.storage.codec import decode
from gamecore.arena.tournaments.model import Progress, Tournament
from gamecore.referee.game import Game
from gamecore.referee.listing import Listing
from gamecore.store.base import Key

from .mirror import Mirror
from .rows import Row
from .table import Span

# With the latest of the ended games, which is a long list.
LISTS = [
    Span(key.partition)
    for key in (
        keys.CONTROLS,
        keys.due_check(),
        keys.entrant(),
        keys.live_games(),
        keys.queue(),
        keys.replaced_key(),
        keys.sign_ups(0),
        keys.style(),
        keys.tournament(),
        keys.unstarted_game(None, 0, 0),
    )
]


def shared_part(row: Row | None) -> object:
    """What other items must agree with. The rest is an item's own progress, which is right at any age."""
    if row is None:
        return None
    match row.kind, row.key.sort:
        case "game", "game":
            game = decode(Game, row.data)
            return game.ending, game.settled
        case "game", "table":
            return decode(GuestGame, row.data).started
        case "game", _:
            return None
        case "cards", _:
            return decode(Progress, row.data).fixtures
        case "queue", _:
            return True
    return row.version


def span_of(row: Row) -> Span:
    # A game's partition is read whole and in order, so its older moves are never behind its own item.
    return Span(row.key.partition) if row.kind == "game" else Span(*row.key)


def written_with(row: Row, mirror: Mirror) -> Iterator[Span]:
    """Where the transaction that made, changed or deleted this item may also have written."""
    return (Span(*key) for key in _keys_written_with(row, mirror))


def _keys_written_with(row: Row, mirror: Mirror) -> Iterator[Key]:
    match row.key:
        case "queue", _:
            offer = decode(Offer, row.data)
            yield keys.ticket(offer.ticket_key)
            if offer.bot_id:
                yield from (keys.wallet(offer.bot_id), keys.open_offer(offer.bot_id))
        case "live" | "ended", _:
            yield from _of_listing(decode(Listing, row.data))
        case _, "game" if row.kind == "game":
            game = decode(Game, row.data)
            if game.terms.tournament_id:
                yield keys.progress(game.terms.tournament_id)
                yield keys.rating_changes(game.terms.tournament_id, game.id)
            if game.ending:  # Perhaps too long ago to be among the latest.
                yield keys.ended_game(None, game.ending.at, game.id)
        case "tables", _:
            yield _whole(keys.game(decode(UnstartedGame, row.data).game_id))
        case _, "table" if row.kind == "game":
            guest_game = decode(GuestGame, row.data)
            for guest in guest_game.guests:
                yield keys.unstarted_game(name_digest(guest.name), guest_game.expires_at, guest_game.game_id)
        case "tournaments", _:
            tournament = decode(Tournament, row.data)
            yield keys.progress(tournament.id)
            if contest := tournament.contest:
                yield from (keys.master_seed(tournament.id), keys.unended_contest(tournament.id))
                if contest.round:
                    yield keys.ladder_round(contest.round.ladder_id)
            if not tournament.contest:  # A ruling changes its teams' ratings.
                yield from (keys.rating_changes(tournament.id), keys.leaderboard(tournament.style.game))
                yield from (keys.rating(team.bot_id) for team in tournament.teams if team.bot_id)
            for game_id in tournament.voided:
                yield _whole(keys.game(game_id))
                if (found := mirror.get(keys.game(game_id))) and (ending := decode(Game, found.data).ending):
                    yield keys.ended_game(None, ending.at, game_id)
        case _, _ if row.kind == "cards":
            # A hand-ins' game is never live, and may be stored too long after its end to be among the latest.
            games = (keys.game(fixture.game_id) for fixture in decode(Progress, row.data).fixtures)
            yield from (_whole(game) for game in games if not mirror.get(game))
        case "due-checks", _:
            yield _whole(keys.version(decode(DueCheck, row.data).check.user_id))
        case "entrants", _:
            user_id = decode(Entrant, row.data).user_id
            yield from (_whole(keys.version(user_id)), keys.user(user_id))
        case "sign-ups", _:
            yield keys.account()
            yield from _unused_invites(mirror)
        # A user who accepts an invite after signing up changes no list, but can't hand in until then.
        case _, "user":
            if (user := decode(User, row.data)).used_invite:
                yield from _unused_invites(mirror)
            if user.team:
                yield keys.team(name_digest(user.team))
        case _, "invite":
            if team := decode(Invite, row.data).team:
                yield keys.team(name_digest(team))
            else:
                yield from (each.key for each in mirror.rows("user#") if not decode(User, each.data).is_invited)
        case _, "team":
            if account := mirror.get(keys.account(decode(TeamClaim, row.data).first_bot_id)):
                yield keys.user(decode(Bot, account.data).user_id)
        case "user-keys", _:
            yield from (keys.account(), keys.user(decode(ReplacedKey, row.data).user_id))
        case "accounts", _:
            bot = decode(Bot, row.data)
            yield from (keys.wallet(bot.id), keys.user(bot.user_id))
            if bot.team:
                yield keys.team(name_digest(bot.team))


def _unused_invites(mirror: Mirror) -> Iterator[Key]:
    """Nothing says which invite was used."""
    return (each.key for each in mirror.rows("invite#") if decode(Invite, each.data).uses_left)


def _of_listing(listing: Listing) -> Iterator[Key]:
    yield _whole(keys.game(listing.game_id))
    for name, kind in listing.players:
        if kind == "bot":
            yield from (keys.wallet(name), keys.open_games(name))
            if listing.ending:
                yield from (keys.rating(name), keys.leaderboard(listing.game))
                yield keys.ended_game(name, listing.ending.at, listing.game_id)


def _whole(key: Key) -> Key:
    return key._replace(sort="")
