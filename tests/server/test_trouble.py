"""A real server in trouble: frozen, on a full disk, out of files, or crowded."""

import resource
import signal
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, closing, contextmanager
from datetime import datetime

import httpx
import pytest

from croupier.server import data_folder
from gamecore.arena.host import HEARTBEAT_MS
from gamecore.arena.lobby.offers import Offer
from gamecore.arena.storage import keys
from gamecore.arena.storage.codec import decode
from tests.support.admin import typed
from tests.support.server import eventually, match, register

pytestmark = pytest.mark.slow
needs_prlimit = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux sets another process's limits.")

MOVE_TIME_S = 2
STYLES = f'[[style]]\nid = 71\ngame = "holdem"\nstake = 100\nmove_time_ms = {1000 * MOVE_TIME_S}'
BET = {"BetSize": 10}


@contextmanager
def limited(server, kind, limit):
    usual = resource.prlimit(server.process.pid, kind)
    resource.prlimit(server.process.pid, kind, (limit, usual[1]))
    yield
    resource.prlimit(server.process.pid, kind, usual)


@contextmanager
def frozen(server, _):
    server.process.send_signal(signal.SIGSTOP)
    yield
    server.process.send_signal(signal.SIGCONT)


@contextmanager
def disk_full(server, mover):
    with limited(server, resource.RLIMIT_FSIZE, 0):
        assert mover.move(BET)["Result"] == "TRY_AGAIN"
        yield


@contextmanager
def out_of_files(server, _):
    with limited(server, resource.RLIMIT_NOFILE, 3):
        with pytest.raises(httpx.TransportError):
            httpx.get(server.url, timeout=0.5, trust_env=False)
        yield


def workers_of(server):
    listed = subprocess.check_output(["ps", "-A", "-o", "ppid=", "-o", "pid="], text=True)
    return [int(pid) for parent, pid in map(str.split, listed.splitlines()) if int(parent) == server.process.pid]


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True).stdout.strip()
    return bool(state) and not state.startswith("Z")


@pytest.mark.parametrize(
    "trouble", [frozen, *(pytest.param(each, marks=needs_prlimit) for each in (disk_full, out_of_files))]
)
def test_an_outage_costs_no_game_and_no_offer_and_a_late_seat_still_loses(start_server, trouble):
    server = start_server(styles=STYLES)
    register(server, "cat").offer(12)
    mover, other = match(server, 71)
    with trouble(server, mover):
        time.sleep(MOVE_TIME_S + 1)
        ended_at = 1000 * time.time()

    def offer_is_renewed():
        with closing(data_folder.open_store(server.data)) as store:
            [item] = store.query(*keys.queue())
        return decode(Offer, item.data).asked_at > ended_at - 1000

    eventually(offer_is_renewed)
    assert mover.state["GameStatus"] == "RUNNING"
    assert mover.move(BET)["Result"] == "SUCCESS"
    # Nobody reads the game again, so it is the scheduler that ends it.
    eventually(lambda: mover.bot.balance == 20_100)
    assert other.bot.balance == 19_900


@pytest.mark.parametrize("how", ["frozen", "killed"])
def test_downtime_puts_off_the_close_of_a_tournament_that_is_under_way(start_server, how):
    server = start_server()
    typed(f"tournament create cup --game holdem --open-places 2 --close 1h --data {server.data}")
    register(server, "ann").offer(None, TournamentId="cup")

    def close():
        return datetime.fromisoformat(server.http.get("/arena/tournaments/cup").json()["ClosesAt"]).timestamp()

    before = close()
    if how == "frozen":
        with frozen(server, None):
            time.sleep(2)
    else:
        server.kill()
        time.sleep(HEARTBEAT_MS / 1000 + 2)
        server.restart()
    assert close() - before > 1.5


def test_short_freezes_are_given_back(start_server):
    server = start_server(styles=STYLES)
    mover, _ = match(server, 71)
    for _ in range(5):
        with frozen(server, mover):
            time.sleep(0.6)
        assert mover.state["GameStatus"] == "RUNNING"
    assert mover.move(BET)["Result"] == "SUCCESS"


@needs_prlimit
def test_a_client_that_hoards_connections_shuts_nobody_out(start_server):
    server = start_server(styles=STYLES.replace("2000", "60000"))
    mover, _ = match(server, 71)
    own_connection = server.http.get("/nowhere").extensions["network_stream"]
    with limited(server, resource.RLIMIT_NOFILE, 128), ExitStack() as hoard:
        for _ in range(200):
            hoard.enter_context(socket.create_connection(("127.0.0.1", server.port), source_address=("127.0.0.2", 0)))
        assert httpx.get(f"{server.url}/arena/games", timeout=30, trust_env=False).status_code == 200
        assert server.http.get("/nowhere").extensions["network_stream"] is own_connection
        assert mover.move(BET)["Result"] == "SUCCESS"


def test_moves_go_on_while_the_public_routes_are_stuck(start_server):
    server = start_server(styles=STYLES.replace("2000", "60000"))
    mover, other = match(server, 71)
    assert workers_of(server) == []
    assert server.http.get("/arena/games").status_code == 200
    [worker] = workers_of(server)
    subprocess.run(["kill", "-STOP", str(worker)], check=True)
    try:
        with pytest.raises(httpx.ReadTimeout):
            server.http.get("/arena/games", timeout=0.2)
        assert mover.move(BET)["Result"] == "SUCCESS"
    finally:
        subprocess.run(["kill", "-KILL", str(worker)], check=True)
    assert server.http.get(f"/arena/games/{other.state['GameId']}").status_code == 200


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGKILL])
def test_no_worker_outlives_the_server(start_server, stop):
    server = start_server()
    server.http.get("/arena/games")
    [worker] = workers_of(server)
    server.process.send_signal(stop)
    eventually(lambda: not is_running(worker))
