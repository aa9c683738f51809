"""Who may hand in, and how much. It is kept with the arena's data, and the host changes it."""

from dataclasses import dataclass, field
from typing import Literal

from gamecore.arena.storage import keys
from gamecore.arena.storage.database import Database
from gamecore.runner.limits import Limits

MB = 1024 * 1024

Senders = Literal["invited", "anyone", "nobody"]


@dataclass(frozen=True)
class Policy:
    senders: Senders = "invited"
    zip_mb: int = 50
    unpacked_mb: int = 200
    files: int = 2000
    versions_per_day: int = 20  # For a user, in any 24 hours.
    limits: Limits = field(default_factory=Limits)


def policy_in(db: Database) -> Policy:
    return db.get_or(Policy(), keys.HAND_IN_POLICY).value
