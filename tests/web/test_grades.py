"""Standings with baselines and chips."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import make_tournament, start_game, visit

pytestmark = pytest.mark.slow

DUPLICATE_HOLDEM = 23  # Of three deals here, whose blinds cost one seat 50 and the other 40.


def test_baselines_have_no_rank_and_chips_are_shown_where_they_rank(page, server, new_bot):
    winner, loser, reference = new_bot(), new_bot(), new_bot("reference")
    terms = {"open_places": 2, "games_per_pairing": 1, "rank_by": "chips"}
    make_tournament(server, "graded", DUPLICATE_HOLDEM, baselines=[reference.id, new_bot("idle").id], **terms)
    for pair in (winner, loser), (loser, reference):
        start_game(pair, None, TournamentId="graded")[1][1].call("Resign")
    visit(page, "tournaments/graded")
    expect(page.locator("tbody .place")).to_have_text(["1", "2", "\u2013", "\u2013"])
    expect(page.locator("tbody .score")).to_have_text(["+50", "\u221250", "", ""])
    expect(page.locator("tbody .team small")).to_have_text(["baseline"] * 2)
    page.get_by_role("link", name=loser.id, exact=True).click()
    expect(page.locator(".result")).to_have_text(["Lost \u221250", "Won +40", "To play"])
    visit(page, "tournaments/graded/0")
    expect(page.get_by_text("baseline, unranked")).to_be_visible()
