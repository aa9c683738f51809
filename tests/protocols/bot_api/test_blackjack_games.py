"""Duplicate Blackjack through the handlers."""

from collections import defaultdict
from random import Random

from tests.support.world import play_out


def test_a_game_shows_every_result_and_both_seats_the_same_opening_cards(sqlite_world):
    chance, results, actions, openings = Random(1), set(), set(), defaultdict(list)

    def choose(state):
        results.add(state["PreviousDealResult"])
        if state["Round"] == 1:
            return {"BetSize": 2}
        if state["Round"] == 2:
            openings[state["DealNumber"]].append((state["PlayerCards"], state["DealerCards"]))
        action = chance.choice(["HIT", "STAND", "STAND", "DOUBLE"])
        actions.add(action)
        return {"Action": action}

    finals = play_out(sqlite_world.match(30), choose)
    assert results == {"N/A", "WON_BY_SHOWDOWN", "WON_BY_BUSTING", "LOST_BY_SHOWDOWN", "LOST_BY_BUSTING", "PUSH"}
    assert actions == {"HIT", "STAND", "DOUBLE"}
    assert len(openings) > 20
    assert all(one == other for one, other in openings.values())
    for final, other in finals, finals[::-1]:
        assert final["OpponentStack"] == other["PlayerStack"]
        assert len(final["AllCardsSeen"]) == 4 * 52 - final["CardsRemaining"] > 4 * 52 - 20
