"""Taking a hand-in over the network: the zip goes straight to storage, between two calls."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from gamecore.arena.accounts.bots import Accounts, Bot
from gamecore.arena.accounts.secrets import new_secret
from gamecore.arena.context import DAY_MS, Context
from gamecore.arena.refusals import BadHandIn, HandInsOff, Inactive, NotInvited, OverLimit
from gamecore.arena.storage import keys
from gamecore.arena.storage.database import Stored, create
from gamecore.store.base import Unavailable, Write

from .backend import UploadForm
from .policy import MB
from .versions import Version, Versions, require_game, require_size

UPLOAD_MS = 3_600_000
# Each can fill storage up to the limit on a zip, and none counts as a version yet.
MAX_UNFINISHED = 20
_UPLOAD_ID = re.compile(r"\d{14}-[0-9a-f]{32}")


@dataclass(frozen=True)
class Upload:
    game: str
    expires_at: int
    number: int | None = None  # Of the version that it became.


class Started(NamedTuple):
    upload_id: str
    form: UploadForm


class _AlreadyFinished(Exception):
    pass


class Uploads:
    def __init__(self, context: Context, accounts: Accounts, versions: Versions) -> None:
        self._context = context
        self._db = context.db
        self._accounts = accounts
        self._versions = versions

    def start(self, bot: Bot, game: str, size: int = 0, invite_code: str | None = None) -> Started:
        """A `size` lets a zip that is too large be refused before it is sent."""
        self._context.backend.require_sandbox()
        require_game(game)
        policy, now = self._versions.policy, self._context.clock.now()
        require_size(size, policy)
        self._require_welcome(bot, has_invite=bool(invite_code))
        self._versions.require_room_for(bot.user_id)
        unexpired = self._db.query(Upload, keys.upload(bot.user_id), after=keys.upload(bot.user_id, f"{now:014}").sort)
        if sum(upload.value.number is None for upload in unexpired) >= MAX_UNFINISHED:
            raise OverLimit(f"{MAX_UNFINISHED} uploads in the last hour were refused or not finished. Try again later.")
        if invite_code:  # Last, as a refusal must not use it up.
            self._accounts.accept_invite(bot, invite_code)
        upload = Upload(game, now + UPLOAD_MS)
        upload_id = f"{upload.expires_at:014}-{new_secret(self._context.entropy)}"
        form = self._context.backend.files.upload_form(upload_id, policy.zip_mb * MB, upload.expires_at)
        self._db.commit([create(keys.upload(bot.user_id, upload_id), upload, upload.expires_at + DAY_MS)])
        return Started(upload_id, form)

    def finish(self, bot: Bot, upload_id: str) -> Version:
        """The same id again gives the same version."""
        if self._stored(bot, upload_id).value.number is None:
            try:
                self._take(bot, upload_id)
            except (_AlreadyFinished, BadHandIn):
                # A copy of this call may have taken the zip away.
                if self._stored(bot, upload_id).value.number is None:
                    raise
        number = self._stored(bot, upload_id).value.number
        assert number
        return self._versions.get(bot.user_id, number)

    def _take(self, bot: Bot, upload_id: str) -> None:
        def guard(version: Version) -> list[Write]:
            stored = self._stored(bot, upload_id)
            if stored.value.number:
                raise _AlreadyFinished
            self._versions.require_room_for(bot.user_id, version.number)
            return [stored.put(replace(stored.value, number=version.number), stored.value.expires_at + DAY_MS)]

        self._context.backend.require_sandbox()
        self._require_welcome(bot)
        files, upload = self._context.backend.files, self._stored(bot, upload_id).value
        if upload.expires_at < self._context.clock.now():
            raise BadHandIn("That upload began over an hour ago. Hand the bot in again.")
        with files.open_upload(upload_id) as archive:
            if archive is None:
                raise BadHandIn("No zip has arrived for that upload. Send its form first.")
            try:
                self._versions.add(bot, upload.game, archive, guard)
            except BadHandIn:
                self._discard(upload_id)
                raise
        self._discard(upload_id)

    def _discard(self, upload_id: str) -> None:
        with suppress(Unavailable):  # It expires anyway.
            self._context.backend.files.discard_upload(upload_id)

    def _stored(self, bot: Bot, upload_id: str) -> Stored[Upload]:
        known = _UPLOAD_ID.fullmatch(upload_id) and self._db.get(Upload, keys.upload(bot.user_id, upload_id))
        if not known:
            raise BadHandIn("This user has no upload with that id. StartSubmission gives one.")
        return known

    def _require_welcome(self, bot: Bot, *, has_invite: bool = False) -> None:
        senders = self._versions.policy.senders
        if senders == "nobody":
            raise HandInsOff("The host is not taking hand-ins at present.")
        if not bot.active:
            raise Inactive(f"{bot.id} is retired. Its owner can revive it with UpdateBot.")
        if senders == "invited" and not (has_invite or self._accounts.user(bot.user_id).is_invited):
            raise NotInvited("This arena takes hand-ins only from invited users. Ask the host for an invite code.")
