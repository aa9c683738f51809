import pytest

from functions.timer.check_deadline import handler as check_deadline
from tests.support.admin import typed
from tests.support.own_game import FIRST_ID, absent, changed, install_game
from tests.support.world import Player, TestedBot


@pytest.mark.parametrize("trouble", [absent, changed])
@pytest.mark.parametrize("kind", ["folder", pytest.param("stack", marks=pytest.mark.slow)])
def test_a_game_that_no_package_reads_is_backed_up_restored_and_waited_for(site, place, clock, kind, trouble):
    name = f"{trouble.__name__}_in_{kind}"
    install_game(site, name)
    old, new = place(kind, "old"), place(kind, "new")
    player = old.open().match(FIRST_ID + 1)[0]
    state = player.move({"Action": "DARE"})["GameState"]
    player.bot.offer(FIRST_ID)
    if kind == "stack":  # A folder that is open can't be replaced.
        new.open().match(FIRST_ID)

    with trouble(site, name):
        typed(f"backup saved.backup {old.flags}")
        typed(f"restore saved.backup --replace {new.flags}")
        timer = {"GameId": state["GameId"], "StartedAt": "2027-01-15T08:00:00.000Z"}
        assert check_deadline(timer, None, new.open().arena)["WakeAt"] == "2027-01-15T09:00:00Z"
        clock.sleep(48 * 3_600_000)

    bot = TestedBot(new.open(), player.bot.id, player.bot.password, player.bot.user_key)
    restored = Player(bot, player.key, {}).state
    assert (restored["Text"], restored["EndReason"]) == (state["Text"], None)
