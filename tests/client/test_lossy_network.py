from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing

import pytest

from croupier import BlackjackMove
from croupier.client.api import Api
from croupier.client.credentials import Credentials
from croupier.client.run import Plan, Run
from croupier.client.transport import HttpTransport
from dev.local_bots import load_local, local_bots
from gamecore.clock import SystemClock
from tests.support.client import write_bot
from tests.support.lossy_proxy import LossyProxy

# In blackjack a repeated HIT is a legal move, so a doubled move would be played.
STYLE = """
[[style]]
id = 60
game = "blackjack"
stake = 10
prize = 20
move_time_ms = {move_time_ms}
rules = {{ packs = 1 }}
"""

NOTING_BOT = """
    from collections import defaultdict
    from gamecore.games.blackjack import starter
    GAME = "blackjack"
    moves = defaultdict(list)
    def move(view):
        moves[view.game_id].append(starter.move(view))
        return moves[view.game_id][-1]
"""


@pytest.mark.parametrize(
    ("silent", "move_time_ms"), [(False, 10_000), pytest.param(True, 15_000, marks=pytest.mark.slow)]
)
def test_two_clients_finish_twenty_games_when_a_tenth_of_requests_and_replies_are_lost(
    start_server, tmp_path, silent, move_time_ms
):
    server = start_server(styles=STYLE.format(move_time_ms=move_time_ms))
    logins = {name: Credentials.model_validate(server.call("RegisterBot", BotId=name)) for name in ("ann", "bob")}
    files = {name: load_local(write_bot(tmp_path, NOTING_BOT, f"{name}.py")) for name in logins}

    plan = Plan(games=20, parallel=20 if silent else 5, style_id=60)
    played = {name: [] for name in logins}

    with closing(LossyProxy(server.port, 0.1, silent=silent)) as proxy, closing(HttpTransport(proxy.url)) as transport:
        runs = {
            name: Run(Api(proxy.url, logins[name], transport, SystemClock()), local_bots(files[name]), plan)
            for name in logins
        }
        with ThreadPoolExecutor() as pool:
            try:
                for done in as_completed(
                    pool.submit(run.play, played[name].append, print) for name, run in runs.items()
                ):
                    done.result()
            finally:
                for run in runs.values():  # If one gives up, the other would wait for it for ever.
                    run.stop()

    assert min(proxy.counts["MakeMove", "request"], proxy.counts["MakeMove", "reply"]) > 20
    for name, games in played.items():
        assert len({game.view.game_id for game in games}) == 20
        for game in games:
            record = server.http.get(f"/arena/games/{game.view.game_id}").json()
            assert (record["Reason"], game.error) == ("FINISHED", None)
            seat = record["Players"].index(name)
            recorded = [BlackjackMove(**played["Move"]) for played in record["Moves"] if played["Seat"] == seat]
            assert recorded == files[name].new_bot().moves[game.view.game_id]
        # A doubled offer would have taken a stake that no game accounts for.
        statuses = [game.view.game_status for game in games]
        reply = server.call("GetListOfGameStyles", BotId=name, BotPassword=logins[name].bot_password, GameTypeId=6)
        assert reply["Balance"] == 20_000 + 10 * (statuses.count("WON") - statuses.count("LOST"))
