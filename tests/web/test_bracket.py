"""A knock-out on the page."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, PROJECTOR, hosting, make_tournament, start_game, visit

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("size", [PHONE, PROJECTOR])
def test_the_bracket_has_every_tie_and_leads_to_its_games(open_page, server, new_bot, size):
    cup = f"final-{size[0]}"
    teams = [f"<b>{seed}</b> of {cup}" for seed in range(1, 6)]
    make_tournament(server, cup, 42, teams=teams, format_name="knockout", third_place=True, games_per_pairing=1)
    with hosting(server) as arena:
        bots = [new_bot(InviteCode=arena.invites.make(team=team)) for team in teams[3:]]
        arena.director.set_disqualified(cup, teams[2], True)
    game_id, players = start_game(bots, None, TournamentId=cup)
    players[0].call("Resign")
    page = open_page(server, size)
    visit(page, f"tournaments/{cup}")
    expect(page.locator(".round h2")).to_have_text(["Quarter-final", "Semi-final", "Final"])
    expect(page.locator(".round").nth(1).locator(".entrant > :is(a, span)")).to_have_text(
        [teams[0], teams[4], teams[1], "Bye"]
    )
    expect(page.locator(".tie.third")).to_contain_text("To be decided")
    assert page.evaluate("document.documentElement.scrollWidth") <= size[0]
    page.get_by_role("link", name=teams[4]).first.click()
    expect(page.locator(".result")).to_have_text(["To play", "Won"])
    expect(page.locator("a.result")).to_have_attribute("href", f"#/games/{game_id}")
