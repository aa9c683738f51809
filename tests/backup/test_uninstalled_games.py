import shutil

import pytest

from functions.timer.check_deadline import handler as check_deadline
from tests.support.admin import typed
from tests.support.own_game import FIRST_ID, forget_games, install_game
from tests.support.world import Player, TestedBot


@pytest.mark.parametrize("kind", ["folder", pytest.param("stack", marks=pytest.mark.slow)])
def test_a_game_whose_package_is_absent_is_backed_up_restored_and_waited_for(site, place, kind):
    name = f"kept_in_{kind}"
    install_game(site, name)
    old, new = place(kind, "old"), place(kind, "new")
    player = old.open().match(FIRST_ID + 1)[0]
    state = player.move({"Action": "DARE"})["GameState"]

    shutil.move(site / f"{name}-1.dist-info", site / "uninstalled")
    forget_games()
    typed(f"backup saved.backup {old.flags}")
    typed(f"restore saved.backup {new.flags}")
    world = new.open()
    timer = {"GameId": state["GameId"], "StartedAt": "2027-01-15T08:00:00.000Z"}
    assert check_deadline(timer, None, world.arena)["WakeAt"] == "2027-01-15T09:00:00Z"

    shutil.move(site / "uninstalled", site / f"{name}-1.dist-info")
    forget_games()
    bot = TestedBot(new.open(), player.bot.id, player.bot.password, player.bot.user_key)
    assert Player(bot, player.key, {}).state["Text"] == state["Text"]
