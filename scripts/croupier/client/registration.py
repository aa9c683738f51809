"""Signing up a bot, so that neither a lost reply nor a killed command loses its password."""

from collections.abc import Callable
from pathlib import Path
from secrets import token_hex
from urllib.parse import quote

from gamecore.arena.accounts.bots import BOT_ID
from gamecore.clock import SystemClock
from gamecore.errors import CroupierError

from .caller import Call, Caller, Reply, Unreachable, reason
from .credentials import Credentials, Keyring, SignUp
from .pacing import Urgency
from .transport import Transport

_PATIENCE_MS = 120_000
# An older server ignores RequestId, and its refusal of a copy must not overtake its answer to a slow first request.
_URGENCY = Urgency(least_ms=10_000)


def new_sign_up(bot_id: str, user_key: str | None = None, invite_code: str | None = None) -> SignUp:
    return SignUp(bot_id=bot_id, user_key=user_key, invite_code=invite_code, request_id=token_hex(32))


def send_sign_up(caller: Caller, sign_up: SignUp) -> Reply:
    """Raises Unreachable."""
    return caller.ask(Call("/Api/RegisterBot", sign_up.model_dump(), urgency=_URGENCY, patience_ms=_PATIENCE_MS))


def register_bot(
    server: str,
    transport: Transport,
    bot_id: str,
    invite_code: str | None,
    notify: Callable[[str], None] = lambda notice: None,
) -> Path:
    """Returns the file that holds the new bot's password."""
    if not BOT_ID.fullmatch(bot_id):
        raise CroupierError("A bot's name is 1 to 40 ASCII letters, digits, '-', '_' and '.'. Choose another.")
    keyring = Keyring(server)
    if keyring.path(bot_id).exists():
        keyring.keep_unanswered(bot_id, [])
        if invite_code:
            raise CroupierError(
                f"You already have {bot_id} on {server}, and an invite is used only by a new bot. "
                "If this one is unused, register another name with it, and play with `--as` that name."
            )
        raise CroupierError(
            f"You already have {bot_id} on {server}: play it with `croupier play FILE`. {_if_reset(keyring)}"
        )
    keyring.prepare()
    caller = Caller(server, transport, SystemClock())
    caller.notify = notify
    unanswered = keyring.unanswered(bot_id)
    was_interrupted = bool(unanswered)

    def send(sign_up: SignUp) -> Reply:
        if sign_up not in unanswered:
            unanswered.append(sign_up)
            keyring.keep_unanswered(bot_id, unanswered)
        try:
            reply = send_sign_up(caller, sign_up)
        except Unreachable as error:
            raise CroupierError(
                f"{error} If it did sign you up, the same command gets the password for ten minutes."
            ) from error
        if reply["Result"] != "SUCCESS":
            unanswered.remove(sign_up)
            keyring.keep_unanswered(bot_id, unanswered)
        return reply

    saved = keyring.user_keys()
    user_keys: list[str | None] = [*saved]
    # Two teams that share a computer must not become one user, whose hand-ins would replace each other.
    if not saved or (invite_code and any(_team_of(caller, each) for each in saved.values())):
        user_keys.insert(0, None)
    for user_key in user_keys:
        same = (earlier for earlier in unanswered if (earlier.user_key, earlier.invite_code) == (user_key, invite_code))
        reply = send(next(same, new_sign_up(bot_id, user_key, invite_code)))
        # The host may have replaced a saved key, and the invite may be the team's own, which is used up.
        if reply["Result"] != ("INVALID_LOGIN_OR_PASSWORD" if user_key else "INVALID_INVITE_CODE"):
            break
    # What took the name may be an earlier command, with another invite or key.
    while reply["Result"] != "SUCCESS" and unanswered:
        if (repeated := send(unanswered[-1]))["Result"] == "SUCCESS":
            reply = repeated

    if reply["Result"] != "SUCCESS":
        raise _refusal(server, keyring, reply, was_interrupted=was_interrupted)
    path = keyring.save(Credentials.model_validate(reply))
    keyring.keep_unanswered(bot_id, [])
    return path


def _team_of(caller: Caller, bot_id: str) -> str | None:
    return caller.ask(Call(f"/arena/bots/{quote(bot_id)}", patience_ms=_PATIENCE_MS)).get("Team")


def _refusal(server: str, keyring: Keyring, reply: Reply, *, was_interrupted: bool) -> CroupierError:
    advice = ""
    match reply["Result"]:
        case "INVALID_LOGIN_OR_PASSWORD":
            return CroupierError(
                f"{server} does not know your saved UserKey. {_if_reset(keyring)} "
                "If the host has replaced the key, first save the line that they gave you as that bot's file there."
            )
        case "INVALID_INVITE_CODE":
            advice = " Give the code with --invite."
    if was_interrupted and reply["Result"] in ("BOT_ID_TAKEN", "INVALID_INVITE_CODE"):
        advice += " If your unfinished `croupier register` made this bot, the host can give you its password."
    return CroupierError(f"{server} refused: {reason(reply)}{advice}")


def _if_reset(keyring: Keyring) -> str:
    return f"If the server's data was reset, move {keyring.folder} aside and register again."
