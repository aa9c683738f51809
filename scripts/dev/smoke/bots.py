"""Two bots of one user. They play only each other and the house, so they take nobody's opponent and are unrated."""

from contextlib import suppress
from secrets import token_hex
from typing import Any
from uuid import uuid4

from gamecore.catalog import GAMES

from .checks import Failed, Skipped, expect
from .deployment import Deployment, Reply


class Bot:
    def __init__(self, deployment: Deployment, bot_id: str, password: str) -> None:
        self.id = bot_id
        self._deployment = deployment
        self._login = {"BotId": bot_id, "BotPassword": password}
        self.player_keys: list[str] = []

    def call(self, name: str, *results: str, **fields: Any) -> Reply:
        """Fails unless the Result is one of these, or SUCCESS if none is given."""
        return _call(self._deployment, name, *results, **self._login, **fields)

    def offer(self, style: Reply, opponent_id: str, *results: str) -> str:
        terms = {"GameStyleId": style["GameStyleId"], "OpponentId": opponent_id, "RequestId": str(uuid4())}
        self.player_keys.append(self.call("OfferGame", *results, MaximumWaitTime=0, **terms)["PlayerKey"])
        return self.player_keys[-1]

    def styles(self, game: str, *, larger: bool = False) -> list[Reply]:
        """Those for two or, if `larger`, for more. A host's own game may list both under one type."""
        listed = self.call("GetListOfGameStyles", GameTypeId=GAMES[game].type_ids[-1 if larger else 0])["GameStyles"]
        return [style for style in listed if (style["Seats"] > 2) == larger]

    def balance(self) -> int:
        balance: int = self.call("GetListOfGameStyles", GameTypeId=GAMES["holdem"].type_id)["Balance"]
        return balance

    def leave_games(self) -> None:
        """What a failed check left open would be settled during a later one, and spoil its sums."""
        while self.player_keys:
            key = self.player_keys.pop()
            for name in ("CancelGameOffer", "Resign"):
                with suppress(Failed):
                    self.call(name, PlayerKey=key)


class Pair:
    def __init__(self, deployment: Deployment) -> None:
        self._deployment = deployment
        self._user_key: str | None = None
        self._bots: list[Bot] = []

    @property
    def bots(self) -> list[Bot]:
        if len(self._bots) < 2:
            raise Skipped("It needs the bots that could not sign up.")
        return self._bots

    def sign_up(self, invite: str | None) -> str:
        stem = f"smoke-{token_hex(4)}"
        for bot_id in (f"{stem}-a", f"{stem}-b"):
            # The second bot joins the first one's user, which takes no invite.
            entry = {"UserKey": self._user_key} if self._user_key else {"InviteCode": invite}
            reply = _call(self._deployment, "RegisterBot", "SUCCESS", "INVALID_INVITE_CODE", BotId=bot_id, **entry)
            if reply["Result"] != "SUCCESS":
                fault = "That invite is unknown or used up" if invite else "This arena needs an invite"
                raise Failed(f"{fault}. Make one with `croupier admin invite`, and give it with --invite CODE.")
            self._user_key = reply["UserKey"]
            self._bots.append(Bot(self._deployment, bot_id, reply["BotPassword"]))
        return f"{self._names()} belong to one new user."

    def leave_games(self) -> None:
        for bot in self._bots:
            bot.leave_games()

    def retire(self) -> str:
        if not self._bots:
            raise Skipped("No bot signed up.")
        for bot in self._bots:
            with suppress(Failed):  # Ctrl-C may have come before an offer's key did.
                bot.player_keys += [entry["PlayerKey"] for entry in bot.call("GetMyGames")["Games"]]
            bot.leave_games()
            reply = _call(self._deployment, "UpdateBot", UserKey=self._user_key, BotId=bot.id, Active=False)
            expect("UpdateBot's Active", reply["Active"], False)
        return f"{self._names()} are retired."

    def _names(self) -> str:
        return " and ".join(bot.id for bot in self._bots)


def _call(deployment: Deployment, name: str, *results: str, **fields: Any) -> Reply:
    reply, results = deployment.post(f"/Api/{name}", **fields), results or ("SUCCESS",)
    if reply.get("Result") not in results:
        answer = f"POST /Api/{name} answered {reply.get('Result')}, not {' or '.join(results)}."
        raise Failed(f"{answer} {reply.get('ErrorMessage', '')}".rstrip())
    return reply
