"""A replay says why a game was lost, and who it counts for."""

import re
from random import Random

import pytest
from playwright.sync_api import expect

from tests.support.browser import (
    Bot,
    button,
    caption,
    finished_game,
    hosting,
    make_tournament,
    record,
    start_game,
    visit,
)

pytestmark = pytest.mark.slow

STYLE = '[[style]]\nid = 60\ngame = "holdem"\nstake = 0\nprize = 0\nmove_time_ms = 600000\nrules = {{ {} }}\n'


def holdem_game(start_server, rules, choose):
    server = start_server(styles=STYLE.format(rules))
    return server, record(server, finished_game([Bot(server, "ada"), Bot(server, "bob")], 60, choose))


def test_the_costliest_of_a_hundred_deals_is_one_click_from_the_start(open_page, start_server):
    luck = Random(1)

    def choose(state):
        if state["CallSize"] and luck.random() < 0.2:
            return {"Fold": True}
        return {"BetSize": state["CallSize"] + (luck.random() < 0.3) * luck.randrange(20, 200)}

    server, game = holdem_game(start_server, "stack = 50000, deals = 100", choose)
    deals, loser = game["Deals"], int(game["Winner"] == 0)
    worst = min(deals, key=lambda deal: deal["Nets"][loser])
    number, page = worst["DealNumber"], open_page(server, (1024, 768))
    visit(page, f"games/{game['GameId']}")
    expect(page.get_by_role("img", name="Chips over 100 deals")).to_be_in_viewport()
    expect(page.locator(".costliest button").first).to_be_in_viewport()
    page.locator(".costliest button").first.click()
    expect(page.locator(".progress")).to_have_text(f"Deal {number} of 100")
    assert f"{game['Players'][1 - loser]} won {-worst['Nets'][loser]:,}" in caption(page)
    expect(page.locator(".log li:not(.street)")).to_have_count(len(worst["Actions"]))
    expect(page.locator(".log .street")).to_have_count(len({action["Round"] for action in worst["Actions"]}))
    stacks = [start + net for start, net in zip(worst["StartingStacks"], worst["Nets"], strict=True)]
    expect(page.locator(".graph b")).to_have_text([f"{stack:,}" for stack in stacks])

    page.locator(".deal").nth(49).click()
    for name, reached in ("Next deal", 51), ("Next deal", 52), ("Forward", 53), ("Previous deal", 52):
        button(page, name).click()
        expect(page.locator(".deal[aria-current] > b")).to_have_text(f"Deal {reached}")
    button(page, "Biggest first").click()
    biggest = max(deals, key=lambda deal: abs(deal["Nets"][0]))
    expect(page.locator(".deal > b").first).to_have_text(f"Deal {biggest['DealNumber']}")
    page.locator(".graph > svg").click(position={"x": 1, "y": 20})
    expect(page.locator(".progress")).to_have_text("Deal 1 of 100")


def test_the_last_step_rings_the_games_winner_and_not_the_last_deals(open_page, start_server):
    def the_first_dealer_wins_much_and_then_loses_little(state):
        if state["DealNumber"] == 3:
            return {"Fold": True}
        if state["DealNumber"] == 1 and not state["IsDealer"]:
            return {"Fold": True}
        return {"Fold": True} if state["DealNumber"] == 2 else {"BetSize": 100}

    server, game = holdem_game(
        start_server, "stack = 2000, deals = 3", the_first_dealer_wins_much_and_then_loses_little
    )
    assert game["Deals"][-1]["Nets"][game["Winner"]] < 0
    page, winner = open_page(server), game["Players"][game["Winner"]]
    visit(page, f"games/{game['GameId']}/end")
    expect(page.locator(".plate.winning .name")).to_have_text([winner])
    assert caption(page).endswith(f"{winner} won the game, 2,020 to 1,980.")
    expect(page.locator(".rated")).to_have_text("Rated")


def test_a_showdown_that_a_blind_forces_is_called_one(open_page, start_server):
    def choose(state):
        return {"Fold": True} if state["DealNumber"] == 1 else {"BetSize": state["CallSize"]}

    rules = "stack = 30, deals = 2, small_blind = 20, big_blind = 20"
    server, game = holdem_game(start_server, rules, choose)
    assert game["Deals"][1]["Actions"] == []
    page = open_page(server)
    visit(page, f"games/{game['GameId']}/end")
    assert caption(page).startswith("A blind was all-in.")


def test_an_open_replay_follows_a_disqualification_and_the_close(page, server, new_bot):
    with hosting(server) as arena:
        codes = [arena.invites.make(team=team) for team in ("Aces", "Kings")]
    make_tournament(server, "ruled", 42, teams=["Aces", "Kings"])
    game_id, players = start_game([new_bot(InviteCode=code) for code in codes], None, TournamentId="ruled")
    players[1].call("Resign")
    page.clock.install()
    visit(page, f"games/{game_id}/end")
    assert caption(page).endswith("Aces won by resignation.")
    with hosting(server) as arena:
        arena.director.set_disqualified("ruled", "Aces", True)
        arena.director.set_close("ruled", 0)
    page.clock.fast_forward(31_000)
    expect(page.get_by_text("Sealed", exact=True)).to_have_count(0)
    assert caption(page).endswith("Awarded to Kings: Aces was disqualified.")
    expect(page.locator(".plate.winning .name")).to_have_text(["Kings"])
    expect(page.locator(".rated")).to_have_text(re.compile("Unrated"))
    visit(page, "games")
    row = page.locator(f'.row[href="#/games/{game_id}"]')
    expect(row.locator(".players bdi")).to_have_text(record(server, game_id)["Teams"])
    expect(row.locator("strong, .tag")).to_have_text(["Kings", "won by award"])


def test_a_game_between_one_users_bots_says_that_this_is_why_it_is_unrated(page, new_bot):
    first = new_bot()
    game_id, players = start_game([first, new_bot(UserKey=first.user_key)], 42)
    players[0].call("Resign")
    visit(page, f"games/{game_id}")
    expect(page.locator(".rated")).to_have_text("Unrated: one user has both bots")
