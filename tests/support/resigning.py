"""Games that end by resignation, after as much play as a test needs."""

from tests.support.world import simple_move


def resign_after(moves, loser, winner):
    """The loser resigns once it has made this many moves. Returns its final state."""
    while loser.state["MoveNumber"] <= moves:
        mover = next(player for player in (loser, winner) if player.state["IsMover"])
        assert mover.move(_slow_move(mover.state))["Result"] == "SUCCESS"
    return loser.call("Resign")["GameState"]


def _slow_move(state):
    """One that puts neither seat far ahead."""
    if "Bids" in state:
        return {"BidCount": len(state["Bids"]) + 1, "BidDie": 6}
    return simple_move(state)
