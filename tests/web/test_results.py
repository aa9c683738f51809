"""What a person is told of each deal and of the game's end."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import (
    DUPLICATE_HOLDEM,
    finished_game,
    hosting,
    log_in,
    make_tournament,
    plain,
    shortcut,
    sit_down,
    start_game,
    visit,
)

pytestmark = pytest.mark.slow

FOLD = {"Fold": True}


def read_result(page, progress, caption):
    """Returns the person's stack as the table shows it, and presses Next."""
    expect(page.locator(".progress")).to_contain_text(progress)
    expect(shortcut(page, "N")).to_be_visible()
    assert plain(page.locator(".caption").inner_text()) == caption
    stack = page.locator(".poker-seat:last-child .plate .chips").inner_text()
    shortcut(page, "N").click()
    return int(stack.replace(",", ""))


def move_as_the_page_is_cut_off(page, press, *rival_moves):
    """The page hears nothing of the person's move until the rival has made these."""
    held = []
    page.route("**/Api/MakeMove", lambda route: (route.fetch(), held.append(route)), times=1)
    press()
    while not held:
        page.wait_for_timeout(10)
    for move in rival_moves:
        assert move()["Result"] == "SUCCESS"
    held[0].abort()


def raise_to_100(page):
    page.get_by_label("Chips", exact=True).fill("100")
    page.keyboard.press("Enter")


@pytest.fixture
def page(open_page, server):
    page = open_page(server, failing_requests=True)
    page.clock.install()
    return page


@pytest.fixture
def rival(page, new_bot):
    """The rival in a game of three deals. The person deals first, and is to move."""
    bot = new_bot()
    log_in(page, new_bot())
    while True:
        rival = bot.offer(22)
        sit_down(page, "holdem", bot.id, signed_up=True)
        if not rival.state["IsMover"]:
            expect(page.locator(".caption")).to_contain_text("Your move")
            return rival
        page.goto("about:blank")
        rival.call("Resign")


def test_two_deals_that_end_between_turns_are_each_reported_once_even_across_reloads(page, rival):
    folded = f"{rival.bot.id} folded."
    move_as_the_page_is_cut_off(page, lambda: raise_to_100(page), *[lambda: rival.move(FOLD)] * 2)
    assert read_result(page, "Deal 1 of", f"{folded} You won 20.") == 2020
    expect(page.locator(".progress")).to_contain_text("Deal 2 of")
    page.reload()
    assert read_result(page, "Deal 2 of", f"{folded} You won 10.") == 2030
    expect(page.locator(".caption")).to_contain_text("Your move")
    page.reload()
    page.locator(".controls button").first.wait_for()
    assert (shortcut(page, "N").count(), shortcut(page, "C").count()) == (0, 1)


def test_the_persons_own_fold_is_reported_when_another_deal_has_ended_since(page, rival):
    move_as_the_page_is_cut_off(page, shortcut(page, "F").click, lambda: rival.move(FOLD))
    assert read_result(page, "Deal 1 of", f"You folded. {rival.bot.id} won 10.") == 1990
    assert read_result(page, "Deal 2 of", f"{rival.bot.id} folded. You won 10.") == 2000


def test_a_deal_that_ends_just_before_the_game_does_is_reported(page, rival):
    move_as_the_page_is_cut_off(
        page, lambda: raise_to_100(page), lambda: rival.move(FOLD), lambda: rival.call("Resign")
    )
    assert read_result(page, "Deal 1 of", f"{rival.bot.id} folded. You won 20.") == 2020
    expect(page.locator(".final")).to_have_text("You won by resignation.")


def test_with_stacks_reset_a_seat_and_a_spectator_see_the_bankrolls(page, new_bot):
    players = start_game([new_bot(), new_bot()], DUPLICATE_HOLDEM)[1]
    person, rival = players if players[0].state["IsMover"] else players[::-1]
    game_id, near = person.state["GameId"], page.locator(".poker-seat:last-child .bankroll .net")
    log_in(page, person.bot)
    page.goto(f"/#/play/{game_id}")
    expect(near).to_have_text("±0")
    move_as_the_page_is_cut_off(page, lambda: raise_to_100(page), *[lambda: rival.move(FOLD)] * 2)
    for deal, won, bankroll in (1, 20, "+20"), (2, 10, "+30"):
        expect(near).to_have_text(bankroll)
        assert read_result(page, f"Deal {deal} of", f"{rival.bot.id} folded. You won {won}.") == 2000 + won
    expect(page.locator(".poker-seat:last-child .plate .chips")).to_have_text("1,990")
    assert person.move(FOLD)["GameState"]["GameStatus"] == "WON"
    visit(page, f"games/{game_id}/end")
    expect(near).to_have_text("+20")
    expect(page.locator("main")).to_contain_text("stacks reset each deal")


def test_a_voided_game_is_never_called_a_draw(page, server, new_bot):
    bots = [new_bot(), new_bot()]
    make_tournament(server, "voided", 32, open_places=2)
    game_id, _ = start_game(bots, None, TournamentId="voided")
    log_in(page, bots[0])
    page.goto(f"/#/play/{game_id}")
    expect(shortcut(page, "B")).to_be_visible()
    with hosting(server) as arena:
        arena.director.void("voided", game_id)
    shortcut(page, "B").click()
    expect(page.locator(".final")).to_have_text("Voided by the host.")
    page.get_by_role("link", name="Watch the replay").click()
    expect(page.locator(".outcome")).to_have_text("Voided by the host")
    page.get_by_role("link", name="Games", exact=True).click()
    expect(page.locator(f'.row[href="#/games/{game_id}"] .tag')).to_have_text("Voided by the host")


def test_a_game_that_is_voided_once_it_was_won_is_no_longer_called_won(page, server, new_bot):
    make_tournament(server, "struck-off", 42, open_places=2)
    game_id = finished_game([new_bot(), new_bot()], None, TournamentId="struck-off")
    with hosting(server) as arena:
        arena.director.void("struck-off", game_id)
    visit(page, f"games/{game_id}/end")
    expect(page.locator(".outcome, .caption strong")).to_have_text(["Voided by the host.", "Voided by the host"])
    visit(page, "games")
    expect(page.locator(f'.row[href="#/games/{game_id}"] .tag')).to_have_text(["Voided by the host"])
