"""Running games whose package goes, or can't read them, and comes back. As on a stack, nothing restarts."""

from contextlib import closing

import pytest

from croupier.server.data_folder import open_store
from functions.timer.check_deadline import handler as check_deadline
from tests.support.clock import FakeClock
from tests.support.own_game import FIRST_ID, absent, changed, install_game
from tests.support.world import World

HOUR = 3_600_000


@pytest.fixture
def world(tmp_path):
    with closing(open_store(tmp_path)) as store:
        yield World(store, FakeClock())


def timer(world, player, game_id):
    return check_deadline({"GameId": game_id, "StartedAt": "2027-01-15T08:00:00.000Z"}, None, world.arena)


def move(world, player, game_id):
    assert player.move({"Action": "DARE"})["Result"] == "TRY_AGAIN"


@pytest.mark.parametrize("trouble", [absent, changed])
@pytest.mark.parametrize("noticed_by", [timer, move])
def test_its_mover_gets_one_whole_clock_when_it_is_back(site, name, world, trouble, noticed_by):
    install_game(site, name)
    mover = world.match(FIRST_ID + 1)[0]
    game_id = mover.state["GameId"]
    with trouble(site, name):
        noticed_by(world, mover, game_id)
        assert world.arena.host.stranded_games() == {name: 1}
        world.arena.host.resume_after_downtime()
        world.clock.sleep(HOUR)

    assert not timer(world, mover, game_id)["Done"]
    world.clock.sleep(9000)
    assert mover.state["IsMover"]
    world.clock.sleep(9000)
    assert mover.state["EndReason"] == "TIMEOUT"
