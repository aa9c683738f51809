"""Saved passwords: a folder for each server and a file for each bot, so that saving one never rewrites another."""

import errno
import json
import os
from contextlib import suppress
from pathlib import Path
from tempfile import mkstemp
from urllib.parse import quote

import typer
from pydantic import Field, TypeAdapter

from gamecore.errors import CroupierError
from gamecore.kit.wire import PascalRequest


class Credentials(PascalRequest):
    bot_id: str
    bot_password: str = Field(repr=False)
    user_key: str | None = Field(default=None, repr=False)


class SignUp(PascalRequest):
    """A RegisterBot request. Sending it again gives the password, so it is as secret."""

    bot_id: str
    user_key: str | None = Field(default=None, repr=False)
    invite_code: str | None = Field(default=None, repr=False)
    request_id: str = Field(repr=False)


_SIGN_UPS = TypeAdapter(list[SignUp])


class Keyring:
    """The bots registered on one server."""

    def __init__(self, server: str) -> None:
        self._server = server
        config = Path(os.environ.get("CROUPIER_CONFIG_DIR") or typer.get_app_dir("croupier")).expanduser()
        address = server.replace("://localhost:", "://127.0.0.1:")
        self.folder = config / "bots" / quote(address.replace("://", "_").replace(":", "_"), safe="")

    def path(self, bot_id: str) -> Path:
        return self.folder / f"{quote(bot_id.strip().lower(), safe='')}.json"

    def user_keys(self) -> dict[str, str]:
        """Each with its latest bot's id, latest first. A damaged file is an error only if it may hold the only key."""
        keys: dict[str, str] = {}
        damage = None
        for path in sorted(self._paths(), key=lambda path: -path.lstat().st_mtime_ns):
            try:
                if (saved := _read(path)).user_key:
                    keys.setdefault(saved.user_key, saved.bot_id)
            except CroupierError as error:
                damage = damage or error
        if damage and not keys:
            raise damage
        return keys

    def unanswered(self, bot_id: str) -> list[SignUp]:
        """The sign-ups that may have made this bot, though its password was never saved."""
        path = self._unanswered_path(bot_id)
        try:
            return _SIGN_UPS.validate_json(path.read_bytes())
        except FileNotFoundError:
            return []
        except (OSError, ValueError):
            raise CroupierError(f"Can't read {path}, from an unfinished sign-up. Remove it to start afresh.") from None

    def keep_unanswered(self, bot_id: str, sign_ups: list[SignUp]) -> None:
        path = self._unanswered_path(bot_id)
        try:
            if sign_ups:
                _write_privately(path, _SIGN_UPS.dump_json(sign_ups))
            elif path.exists():
                path.unlink()
        except OSError as error:
            raise self._unusable(error.strerror) from None

    def choose(self, bot_id: str | None) -> Credentials:
        """The bot of that id, or else the only one."""
        paths = self._paths()
        if bot_id and self.path(bot_id) in paths:
            return _read(self.path(bot_id))
        if not paths:
            raise CroupierError(
                f"No bot is registered on {self._server}. Check --server, or run `croupier register NAME` for it."
            )
        if not bot_id and len(paths) == 1:
            return _read(paths[0])
        fault = f"{bot_id!r} is not among your bots" if bot_id else "You have several bots"
        raise CroupierError(f"{fault} on {self._server}. Choose one with --as: {', '.join(p.stem for p in paths)}.")

    def prepare(self) -> None:
        """Find out that saving would fail before there is a password to lose."""
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise self._unusable(error.strerror) from None
        if not os.access(self.folder, os.W_OK):
            raise self._unusable("It is read-only")

    def save(self, credentials: Credentials) -> Path:
        path, text = self.path(credentials.bot_id), credentials.model_dump_json()
        try:
            if path.exists():
                raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST))
            _write_privately(path, f"{text}\n".encode())
        except OSError as error:
            raise CroupierError(f"Can't write {path}: {error.strerror}. This is the only copy: {text}") from None
        return path

    def _unanswered_path(self, bot_id: str) -> Path:
        return self.path(bot_id).with_suffix(".unanswered")

    def _paths(self) -> list[Path]:
        return sorted(self.folder.glob("*.json"))

    def _unusable(self, cause: str | None) -> CroupierError:
        return CroupierError(f"Can't save in {self.folder}: {cause}. Set CROUPIER_CONFIG_DIR to another folder.")


def _write_privately(path: Path, content: bytes) -> None:
    """Whole or not at all, even in a power cut."""
    descriptor, draft = mkstemp(".draft", dir=path.parent)  # Which only its owner can read.
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(descriptor)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
    with suppress(OSError):  # Windows can't open a folder.
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _read(path: Path) -> Credentials:
    try:
        return Credentials.model_validate(json.loads(path.read_bytes()))
    except OSError as error:
        raise CroupierError(f"Can't read {path}: {error.strerror}. Check who owns it.") from None
    except ValueError:
        raise CroupierError(
            f"{path} is damaged: it should be JSON with BotId and BotPassword. Mend it, or move it out of its folder."
        ) from None
