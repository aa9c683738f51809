"""Bots on Croupier's bot API, making one request a move."""

from typing import Any, Self

from gamecore.errors import CroupierError

from .connections import Http
from .tables import Play, together

FOUR_IN_A_ROW = 40
WAIT_MS = 5000


class Bot:
    def __init__(self, http: Http, bot_id: str, password: str) -> None:
        self.http = http
        self.id = bot_id
        self._password = password

    @classmethod
    async def register(cls, port: int, bot_id: str) -> Self:
        http = await Http.open(port)
        return cls(http, bot_id, (await http.post("/Api/RegisterBot", BotId=bot_id))["BotPassword"])

    async def call(self, name: str, **fields: object) -> Any:
        reply = await self.http.post(f"/Api/{name}", BotId=self.id, BotPassword=self._password, **fields)
        if reply["Result"] not in ("SUCCESS", "WAITING_FOR_GAME"):
            raise CroupierError(f"{name} got {reply['Result']}: {reply['ErrorMessage']}")
        return reply

    async def play_game(self, opponent: Self, play: Play) -> None:
        reply = await self.call("OfferGame", GameStyleId=FOUR_IN_A_ROW, OpponentId=opponent.id, MaximumWaitTime=WAIT_MS)
        seat = {"PlayerKey": reply["PlayerKey"], "MaximumWaitTime": WAIT_MS}
        while not (state := reply["GameState"]) or state["GameStatus"] == "RUNNING":
            if state and state["IsMover"]:
                move = {"Column": await play.choose(state["Board"])}
                reply = await self.call("MakeMove", Move=move, MoveNumber=state["MoveNumber"], **seat)
            else:
                reply = await self.call("PollForGameState", **seat)
        if state["GameStatus"] not in ("WON", "LOST", "DRAWN"):
            raise CroupierError(f"A game was forfeited: {state['GameStatus']}.")


class CroupierTable:
    def __init__(self, one: Bot, other: Bot) -> None:
        self._one, self._other = one, other

    @classmethod
    async def open(cls, port: int, name: str) -> Self:
        return cls(await Bot.register(port, f"{name}-a"), await Bot.register(port, f"{name}-b"))

    async def play_game(self, play: Play) -> None:
        await together([self._one.play_game(self._other, play), self._other.play_game(self._one, play)])

    def close(self) -> None:
        self._one.http.close()
        self._other.http.close()
