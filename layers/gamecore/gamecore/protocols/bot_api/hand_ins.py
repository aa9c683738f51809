"""The calls for handing in a bot, and their replies. A request's class has its call's name."""

from collections.abc import Sequence
from typing import Literal

from pydantic import Field

from gamecore.arena.hand_ins.versions import MAX_NUMBER, Version, Versions
from gamecore.clock import timestamp
from gamecore.kit.wire import Integer, PascalModel

from .replies import Reply
from .requests import BotCall

VERSIONS_PER_REPLY = 50


class Submission(PascalModel):
    version: int
    """Counted from 1 for each user, over all of its bots and games."""
    bot_id: str
    game: str
    sha256: str
    """Of the zip. Records name a version by it."""
    size: int
    """Of the zip, in bytes."""
    submitted_at: str
    status: Literal["CHECKING", "GOOD", "FAILED"]
    reason: str | None
    """Why its check failed."""
    in_use: bool
    """Whether it is the user's last good version for its game, which the next tournament would play."""


class UploadReply(Reply):
    upload_id: str | None = None
    upload_url: str | None = None
    """It may be relative to the arena's. POST a multipart form to it: UploadFields, and last the zip as `file`."""
    upload_fields: dict[str, str] = Field(default_factory=dict, repr=False)


class SubmissionReply(Reply):
    submission: Submission | None = None


class SubmissionsReply(Reply):
    submissions: list[Submission] = Field(default_factory=list)
    """Latest first, and 50 at most."""
    output: str | None = None
    """Only with Version: the end of what the bot printed during its check."""


class LogReply(Reply):
    seat: int | None = None
    sha256: str | None = None
    """Of the version that played."""
    output: str | None = None
    fault: str | None = None
    """What the bot did, if it crashed, moved illegally or passed a limit."""


class StartSubmission(BotCall):
    """Get a form with which to upload a bot's zip, within an hour."""

    reply = UploadReply

    game: str
    """Its name, such as holdem."""
    size: Integer = Field(default=0, ge=0, le=2**50)
    """Of the zip, in bytes, so that one that is too large is refused before it is sent."""
    invite_code: str | None = Field(default=None, repr=False)
    """For a user who signed up without one."""


class FinishSubmission(BotCall):
    """Make an uploaded zip the user's next version, and have it checked. The same call again gives the same version."""

    reply = SubmissionReply

    upload_id: str


class GetSubmissions(BotCall):
    """List the user's versions, or ask about one."""

    reply = SubmissionsReply

    version: Integer | None = None
    before: Integer | None = Field(default=None, ge=1, le=MAX_NUMBER)
    """List only the versions with lower numbers."""


class GetGameLog(BotCall):
    """Get what the user's own hand-in printed in a game."""

    reply = LogReply

    game_id: Integer


def submissions_of(found: Sequence[Version], user_id: str, versions: Versions) -> list[Submission]:
    in_use = [versions.in_use(user_id, game) for game in {each.game for each in found if each.status == "good"}]
    return [
        Submission.model_validate(
            {
                "version": each.number,
                "bot_id": each.bot_id,
                "game": each.game,
                "sha256": each.sha256,
                "size": each.size,
                "submitted_at": timestamp(each.handed_in_at),
                "status": each.status.upper(),
                "reason": each.reason,
                "in_use": each in in_use,
            }
        )
        for each in found
    ]
