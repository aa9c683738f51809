"""The settings that protect an arena. They stay with its data until a flag changes them."""

from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any, Literal

from gamecore.arena.settings import Settings
from gamecore.arena.storage.codec import decode, encode
from gamecore.store.base import Expect, Key, Put, Store

KEY = Key("controls", "settings")


@dataclass(frozen=True)
class KeptSettings:
    """None leaves a setting at its default."""

    registration: Literal["open", "invite"] | None = None
    max_sign_ups_per_hour: int | None = None
    max_live_games: int | None = None
    max_guest_games: int | None = None
    require_dice_secrets: bool | None = None


def update(store: Store, changes: Mapping[str, Any], has_invites: Callable[[], bool]) -> Settings:
    """Stores the changes, and returns the settings that are then in force."""
    item = store.get(KEY)
    # Data with no settings may be that of a server that was started with `--registration invite` each time.
    before = decode(KeptSettings, item.data) if item else KeptSettings("invite" if has_invites() else None)
    kept = replace(before, **changes)
    if item is None or kept != before:
        store.commit([Put(KEY, encode(kept), Expect.ANYTHING)])
    return Settings(**{name: value for name, value in asdict(kept).items() if value is not None})


def as_flags(settings: Settings) -> str:
    guests = "auto" if settings.max_guest_games is None else settings.max_guest_games
    return (
        f"--registration {settings.registration} --max-sign-ups-per-hour {settings.max_sign_ups_per_hour}"
        f" --max-live-games {settings.max_live_games} --max-guest-games {guests}"
        f" --{'' if settings.require_dice_secrets else 'no-'}require-dice-secrets"
    )
