"""Users and their bots: signing up, logging in, and what owners and the host can change."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from gamecore.arena.context import DAY_MS, Context
from gamecore.arena.refusals import BadInvite, BadLogin, BotIdTaken, OverLimit, Suspended, UnknownBot
from gamecore.arena.storage import keys
from gamecore.arena.storage.database import Stored, create
from gamecore.referee import house
from gamecore.store.base import Delete, Put, Unavailable, Write

from .invites import Invites
from .names import same_team_form
from .secrets import derived_secret, digest, matches, new_secret
from .wallets import OPENING_BALANCE, Wallet, wallet_of

BOT_ID = re.compile(r"[A-Za-z0-9._-]{1,40}")
MAX_BOTS_PER_USER = 100
REPEAT_MS = 600_000
_HOUR_MS = 3_600_000


@dataclass(frozen=True)
class Repeatable:
    """A sign-up whose reply may have been lost. Its secrets come from this salt and the unstored RequestId."""

    salt: str = field(repr=False)
    until: int


@dataclass(frozen=True)
class Bot:
    id: str  # As it was registered. Ids match in any case.
    user_id: str = field(repr=False)  # The digest of the user's first key.
    password_digest: str = field(repr=False)
    team: str | None = None
    active: bool = True
    suspended: bool = False
    sign_up: Repeatable | None = None  # Gone with the bot's first call, or any change to it.


@dataclass(frozen=True)
class User:
    bots: int
    team: str | None = None
    key_digest: str | None = field(default=None, repr=False)  # Once the host has replaced the first key.
    used_invite: bool = False

    @property
    def is_invited(self) -> bool:
        return self.used_invite or self.team is not None


@dataclass(frozen=True)
class ReplacedKey:
    """Leads from a key that the host made to its user."""

    user_id: str = field(repr=False)


@dataclass(frozen=True)
class SignUps:
    count: int


@dataclass(frozen=True)
class Registration:
    bot_id: str
    password: str = field(repr=False)
    user_key: str = field(repr=False)
    balance: int


class _Owner(NamedTuple):
    id: str
    user: Stored[User]


class Accounts:
    def __init__(self, context: Context, invites: Invites) -> None:
        self._context = context
        self._db = context.db
        self._invites = invites
        self._cache: dict[str, tuple[Bot, int]] = {}

    def register(
        self, bot_id: str, user_key: str | None = None, invite_code: str | None = None, request_id: str | None = None
    ) -> Registration:
        """`bot_id` matches BOT_ID. With a `request_id`, the same request again gets the same answer, for a while."""
        if bot_id in (".", ".."):
            raise BotIdTaken("In an address, . and .. name folders, so no bot can have them. Choose another id.")
        if bot_id.lower().startswith(house.PREFIX):
            raise BotIdTaken(f"Ids that start with {house.PREFIX} belong to the house. Choose another.")

        self._require_whole_arena()

        def secrets_from(salt: str) -> tuple[str, str]:
            request = request_id, bot_id.lower(), user_key or None, invite_code or None
            return derived_secret(salt, "password", *request), user_key or derived_secret(salt, "user key", *request)

        salt = new_secret(self._context.entropy)
        password, key = secrets_from(salt)

        def attempt() -> None:
            user_id, user, writes = (self._existing_user if user_key else self._new_user)(key, bot_id, invite_code)
            if self.find(bot_id):
                raise BotIdTaken(f"There is already a bot called {bot_id}. Choose another id.")
            sign_up = Repeatable(salt, self._context.clock.now() + REPEAT_MS) if request_id else None
            bot = Bot(bot_id, user_id, digest(password), user.team, sign_up=sign_up)
            wallet = create(keys.wallet(bot_id), Wallet(OPENING_BALANCE))
            self._db.commit([create(keys.account(bot_id), bot), wallet, self._count_sign_up(), *writes])

        try:
            self._db.retry(attempt)
        except (BotIdTaken, BadInvite, OverLimit):
            # An earlier copy may be what took the id, the invite or the last place, even between this one's reads.
            bot = self.find(bot_id) if request_id else None
            if not (bot and bot.sign_up and self._context.clock.now() <= bot.sign_up.until):
                raise
            password, key = secrets_from(bot.sign_up.salt)
            if not (matches(password, bot.password_digest) and self._user_with(key)):
                raise
            return Registration(bot.id, password, key, wallet_of(self._db, bot.id).value.balance)
        return Registration(bot_id, password, key, OPENING_BALANCE)

    def log_in(self, bot_id: str, password: str) -> Bot:
        now = self._context.clock.now()
        bot, fresh_until = self._cache.get(bot_id.lower(), (None, 0))
        # Only a success comes from the cache, so a new password works at once.
        if bot and now < fresh_until and matches(password, bot.password_digest):
            return bot
        bot = self.find(bot_id)
        if bot is None or not matches(password, bot.password_digest):
            self._require_whole_arena()
            raise BadLogin("No bot has that BotId and BotPassword.")
        _refuse_if_suspended(bot)
        if bot.sign_up:  # The password has arrived, so the RequestId must stop giving it out.
            bot = self._change(bot_id, lambda bot: bot)
        if self._context.settings.account_cache_ms:
            self._cache[bot_id.lower()] = bot, now + self._context.settings.account_cache_ms
        return bot

    def find(self, bot_id: str) -> Bot | None:
        stored = self._stored(bot_id)
        return stored.value if stored else None

    def get(self, bot_id: str) -> Bot:
        bot = self.find(bot_id)
        if bot is None:
            raise UnknownBot("There is no bot with that id.")
        return bot

    def user(self, user_id: str) -> User:
        return self._stored_user(user_id).value

    def accept_invite(self, bot: Bot, invite_code: str) -> None:
        """For a user who signed up without one. One who is invited already uses it only to become its team."""

        def attempt() -> None:
            user = self._stored_user(bot.user_id)
            team = self._invites.get(invite_code).value.team
            joins = team and same_team_form(team) != same_team_form(user.value.team or "")
            if joins or not user.value.is_invited:
                invited = replace(user.value, team=team or user.value.team, used_invite=True)
                self._db.commit([*self._invites.use(invite_code, bot.id)[1], user.put(invited)])

        self._db.retry(attempt)

    def all(self) -> list[Bot]:
        return [stored.value for stored in self._db.query(Bot, keys.account())]

    def update(self, user_key: str, bot_id: str, active: bool | None, new_password: bool) -> tuple[Bot, str | None]:
        """The bot as it now is, and its new password if one was asked for."""
        not_owned = BadLogin("That UserKey does not own a bot with that BotId.")
        if self.find(bot_id) is None:
            self._require_whole_arena()
            raise not_owned
        password = new_secret(self._context.entropy) if new_password else None

        def change(bot: Bot) -> Bot:
            owner = self._user_with(user_key)
            if owner is None or owner.id != bot.user_id:
                raise not_owned
            _refuse_if_suspended(bot)
            return replace(
                bot,
                active=bot.active if active is None else active,
                password_digest=digest(password) if password else bot.password_digest,
            )

        return self._change(bot_id, change), password

    def replace_password(self, bot_id: str) -> tuple[Bot, str]:
        """By the host, for an owner who has lost the UserKey too."""
        password = new_secret(self._context.entropy)
        return self._change(bot_id, lambda bot: replace(bot, password_digest=digest(password))), password

    def replace_user_key(self, bot_id: str) -> tuple[Bot, str, str]:
        """By the host. The bot, its new password and its user's new key. The user keeps its id, and so all it has."""
        password, key = new_secret(self._context.entropy), new_secret(self._context.entropy)

        def key_writes(bot: Bot) -> list[Write]:
            user = self._stored_user(bot.user_id)
            return [
                user.put(replace(user.value, key_digest=digest(key))),
                create(keys.replaced_key(digest(key)), ReplacedKey(bot.user_id)),
                *([Delete(keys.replaced_key(user.value.key_digest))] if user.value.key_digest else []),
            ]

        bot = self._change(bot_id, lambda bot: replace(bot, password_digest=digest(password)), key_writes)
        return bot, password, key

    def set_suspended(self, bot_id: str, suspended: bool) -> Bot:
        return self._change(bot_id, lambda bot: replace(bot, suspended=suspended))

    def _change(
        self, bot_id: str, change: Callable[[Bot], Bot], alongside: Callable[[Bot], list[Write]] = lambda bot: []
    ) -> Bot:
        def attempt() -> Bot:
            stored = self._stored(bot_id)
            if stored is None:
                raise UnknownBot("There is no bot with that id.")
            bot = replace(change(stored.value), sign_up=None)
            self._db.commit([stored.put(bot), *alongside(bot)])
            return bot

        bot = self._db.retry(attempt)
        self._cache.pop(bot_id.lower(), None)
        return bot

    def _require_whole_arena(self) -> None:
        """During a restore, an account that is missing may be yet to come."""
        if self._db.get(bool, keys.RESTORING):
            raise Unavailable("The host is restoring the arena.")

    def _stored(self, bot_id: str) -> Stored[Bot] | None:
        return self._db.get(Bot, keys.account(bot_id)) if BOT_ID.fullmatch(bot_id) else None

    def _stored_user(self, user_id: str) -> Stored[User]:
        user = self._db.get(User, keys.user(user_id))
        assert user
        return user

    def _user_with(self, key: str) -> _Owner | None:
        replaced = self._db.get(ReplacedKey, keys.replaced_key(digest(key)))
        user_id = replaced.value.user_id if replaced else digest(key)
        user = self._db.get(User, keys.user(user_id))
        return _Owner(user_id, user) if user and matches(key, user.value.key_digest or user_id) else None

    def _existing_user(self, key: str, bot_id: str, invite_code: str | None) -> tuple[str, User, list[Put]]:
        owner = self._user_with(key)
        if owner is None:
            raise BadLogin("No user has that UserKey. Leave it out to sign up as a new user.")
        user = owner.user
        if user.value.bots >= MAX_BOTS_PER_USER:
            raise OverLimit(f"A user may have at most {MAX_BOTS_PER_USER} bots.")
        # An existing user needs no invite, except to become a team.
        team = self._invites.get(invite_code).value.team if invite_code else None
        joins = team and same_team_form(team) != same_team_form(user.value.team or "")
        writes = self._invites.use(invite_code, bot_id)[1] if invite_code and joins else []
        updated = replace(user.value, bots=user.value.bots + 1, team=team if joins else user.value.team)
        return owner.id, updated, [*writes, user.put(updated)]

    def _new_user(self, key: str, bot_id: str, invite_code: str | None) -> tuple[str, User, list[Put]]:
        if not invite_code and self._context.settings.registration == "invite":
            raise BadInvite("This arena takes new users by invitation. Ask the host for an InviteCode.")
        invite, writes = self._invites.use(invite_code, bot_id) if invite_code else (None, [])
        user = User(bots=1, team=invite.team if invite else None, used_invite=bool(invite))
        return digest(key), user, [*writes, create(keys.user(digest(key)), user)]

    def _count_sign_up(self) -> Put:
        now = self._context.clock.now()
        sign_ups = self._db.get_or(SignUps(0), keys.sign_ups(now // _HOUR_MS))
        if sign_ups.value.count >= self._context.settings.max_sign_ups_per_hour:
            raise OverLimit("This arena has had all the sign-ups that it takes in one hour. Try again next hour.")
        return sign_ups.put(SignUps(sign_ups.value.count + 1), keep_until=now + DAY_MS)


def _refuse_if_suspended(bot: Bot) -> None:
    if bot.suspended:
        raise Suspended(f"The host has suspended {bot.id}.")
