"""Players on boardgame.io, speaking Socket.IO by hand. A player keeps its session from game to game."""

from collections import deque
from typing import Any, Self

from pydantic_core import from_json, to_json

from .connections import Http, WebSocket
from .tables import Play, together

_PATH = "/socket.io/?EIO=4&transport="
_LOBBY = "/games/four"
_PING, _PONG = b"2", b"3"
_JOIN = b"40/four,"
_EVENT = b"42/four,"
_SEPARATOR = b"\x1e"


class PollingSession:
    """A poll is sent only when the player wants news, so it may bring two packets: that spares the server."""

    def __init__(self, http: Http, session_id: str) -> None:
        self._http = http
        self._path = f"{_PATH}polling&sid={session_id}"
        self._packets: deque[bytes] = deque()

    @classmethod
    async def open(cls, port: int) -> Self:
        http = await Http.open(port)
        return cls(http, from_json((await http.request("GET", f"{_PATH}polling"))[1:])["sid"])

    async def send(self, packet: bytes) -> None:
        await self._http.request("POST", self._path, packet, "text/plain")

    async def receive(self) -> bytes:
        if not self._packets:
            self._packets.extend((await self._http.request("GET", self._path)).split(_SEPARATOR))
        return self._packets.popleft()

    def close(self) -> None:
        self._http.close()


class WebSocketSession:
    def __init__(self, socket: WebSocket) -> None:
        self._socket = socket

    @classmethod
    async def open(cls, port: int) -> Self:
        socket = await WebSocket.open(port)
        await socket.upgrade(f"{_PATH}websocket")
        await socket.receive()  # The session's id and timings.
        return cls(socket)

    async def send(self, packet: bytes) -> None:
        self._socket.send(packet)

    async def receive(self) -> bytes:
        return await self._socket.receive()

    def close(self) -> None:
        self._socket.close()


Session = PollingSession | WebSocketSession


class Player:
    def __init__(self, lobby: Http, session: Session, seat: str) -> None:
        self.lobby = lobby
        self._session = session
        self._seat = seat

    @classmethod
    async def open(cls, transport: type[Session], port: int, seat: str) -> Self:
        session = await transport.open(port)
        await session.send(_JOIN)
        await session.receive()
        return cls(await Http.open(port), session, seat)

    async def play_game(self, match_id: str, play: Play) -> None:
        joined = await self.lobby.post(f"{_LOBBY}/{match_id}/join", playerID=self._seat, playerName=self._seat)
        credentials = joined["playerCredentials"]
        await self._emit("sync", match_id, self._seat, credentials, 2)
        while "gameover" not in (state := await self._next_state())["ctx"]:
            if state["ctx"]["currentPlayer"] == self._seat:
                column = await play.choose(state["G"]["board"])
                move = {"type": "drop", "args": [column], "playerID": self._seat, "credentials": credentials}
                await self._emit(
                    "update", {"type": "MAKE_MOVE", "payload": move}, state["_stateID"], match_id, self._seat
                )

    def close(self) -> None:
        self.lobby.close()
        self._session.close()

    async def _emit(self, *event: object) -> None:
        await self._session.send(_EVENT + to_json(event))

    async def _next_state(self) -> Any:
        while True:
            packet = await self._session.receive()
            if packet == _PING:
                await self._session.send(_PONG)
                continue
            match from_json(packet.removeprefix(_EVENT)):
                case ["update", _, state, *_] | ["sync", _, {"state": state}]:
                    return state


class PeerTable:
    def __init__(self, players: list[Player]) -> None:
        self._players = players

    @classmethod
    async def open(cls, transport: type[Session], port: int) -> Self:
        return cls([await Player.open(transport, port, seat) for seat in "01"])

    async def play_game(self, play: Play) -> None:
        made = await self._players[0].lobby.post(f"{_LOBBY}/create", numPlayers=2)
        await together(player.play_game(made["matchID"], play) for player in self._players)

    def close(self) -> None:
        for player in self._players:
            player.close()
