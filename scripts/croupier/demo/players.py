"""The demo's two bots, which use the server as anyone's would."""

from collections.abc import Sequence
from pathlib import Path
from queue import SimpleQueue
from threading import Thread

from croupier.client.api import Api
from croupier.client.bots import Bots
from croupier.client.caller import Caller, reason
from croupier.client.credentials import Credentials
from croupier.client.registration import new_sign_up, send_sign_up
from croupier.client.run import Plan, Run
from croupier.client.seat import Finished
from croupier.client.transport import HttpTransport
from gamecore.catalog import GAMES
from gamecore.clock import SystemClock
from gamecore.errors import CroupierError
from gamecore.kit.spec import GameSpec
from gamecore.runner.programs import read_file

_PATIENCE_MS = 120_000  # Nobody restarts the demo's server.


class Player:
    """Signs up, and keeps its password only in memory."""

    def __init__(self, server: str, name: str, file: Path) -> None:
        self.name = name
        self._bots = Bots.of(read_file(file, file.name))
        transport = HttpTransport(server)
        reply = send_sign_up(Caller(server, transport, SystemClock()), new_sign_up(name))
        if reply["Result"] != "SUCCESS":
            raise CroupierError(f"{name} could not sign up: {reason(reply)}")
        self.opening_balance: int = reply["Balance"]
        self._api = Api(server, Credentials.model_validate(reply), transport, SystemClock(), _PATIENCE_MS)

    def balance(self) -> int:
        return int(self._api.call("GetListOfGameStyles", {"GameTypeId": GAMES[self._bots.game].type_id})["Balance"])

    def play(self, style_id: int, news: SimpleQueue[Finished | Exception]) -> None:
        try:
            Run(self._api, self._bots, Plan(style_id=style_id)).play(news.put, on_notice=lambda _: None)
        except Exception as error:
            news.put(error)
        finally:
            self._bots.close()


def sign_up(server: str, spec: GameSpec) -> list[Player]:
    starter, rival = spec.file("starter.py"), spec.file("rival.py")
    return [Player(server, "north", starter), Player(server, "south", rival if rival.exists() else starter)]


def play_game(players: Sequence[Player], style_id: int) -> int:
    """Returns the game's id once it has ended."""
    news: SimpleQueue[Finished | Exception] = SimpleQueue()
    for player in players:
        # Daemons, so that Ctrl-C or the other's failure need not wait for a held poll.
        Thread(target=player.play, args=(style_id, news), daemon=True).start()
    for _ in players:
        finished = news.get()
        if isinstance(finished, Exception):
            raise finished
        if finished.error:
            raise finished.error
    assert isinstance(finished, Finished)
    return finished.view.game_id
