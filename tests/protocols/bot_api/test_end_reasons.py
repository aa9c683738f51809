import pytest


@pytest.mark.parametrize("style_id", [9, 30, 40, 50])
@pytest.mark.parametrize("reason", ["TIMEOUT", "RESIGNED"])
def test_a_final_state_says_why_the_game_ended(sqlite_world, style_id, reason):
    players = sqlite_world.match(style_id)
    assert players[0].state["EndReason"] is None
    if reason == "TIMEOUT":
        sqlite_world.clock.sleep(20_000)
    else:
        players[0].call("Resign")
    assert [player.state["EndReason"] for player in players] == [reason] * 2
