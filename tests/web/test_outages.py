"""The page while the arena is away, slow or losing replies."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import (
    LONG_HOLDEM,
    STYLES,
    button,
    finished_game,
    hosting,
    make_tournament,
    own_moves,
    record,
    resign,
    seated,
    shortcut,
    sit_down,
    start_game,
)

pytestmark = pytest.mark.slow


@pytest.fixture
def page(open_page, server):
    page = open_page(server, failing_requests=True)
    page.clock.install()
    return page


def spoil(page, pattern, treat):
    """Returns the list to which each request that matches is added, once it has been treated."""
    routes = []
    page.route(pattern, lambda route: (treat(route), routes.append(route)))
    return routes


def refuse(route):
    route.abort()


def hold(route):
    """Leaves the request unanswered."""


def lose_reply(route):
    route.fetch()
    route.abort()


def wait_for(page, routes, count, step_ms=0):
    """Moves the page's clock on until there have been so many requests."""
    for _ in range(2000):
        if len(routes) >= count:
            return
        page.clock.run_for(step_ms)
        page.wait_for_timeout(5)
    pytest.fail(f"The page stopped after {len(routes)} requests")


def expect_own_token(page, column):
    expect(shortcut(page, column)).to_have_attribute("aria-label", re.compile("You"))


def test_a_pressed_move_outlasts_a_long_outage(open_page, start_server):
    server = start_server(styles=STYLES)
    page = open_page(server, failing_requests=True)
    page.clock.install()
    game_id = sit_down(page, "four_in_a_row")
    expect(shortcut(page, 4)).to_be_visible()
    sent = []
    page.on("requestfailed", lambda request: sent.append(request.post_data_json["MoveNumber"]))
    server.kill()
    shortcut(page, 4).click()
    wait_for(page, sent, 60, 2000)
    expect(page.locator(".caption")).to_contain_text("Your move is kept")
    expect(page.get_by_role("alert")).to_contain_text("Trying again")
    expect(page.get_by_role("timer")).to_be_hidden()
    server.restart()
    expect_own_token(page, 4)
    expect(page.get_by_role("alert")).to_have_count(0)
    resign(page)
    assert (set(sent), own_moves(page, server, game_id)) == ({1}, [{"Column": 3}])


@pytest.mark.parametrize(
    "answer",
    [
        {"status": 429, "json": {"message": "Too Many Requests"}},
        {"status": 429, "json": {"Result": "TOO_MANY_REQUESTS"}},
        {"status": 503, "json": {"Result": "TRY_AGAIN"}},
        {"status": 404, "json": {"error": "No route has this method and path."}},
        {"status": 200, "body": "<h1>Sign in to this network</h1>"},
        {"status": 200, "body": "null"},
    ],
)
def test_nothing_but_the_games_own_answer_ends_the_resending(page, answer):
    sit_down(page, "four_in_a_row")
    page.route("**/Api/MakeMove", lambda route: route.fulfill(**answer), times=2)
    shortcut(page, 4).click()
    expect_own_token(page, 4)


def test_a_move_is_still_sent_after_the_person_turns_to_another_view(page, server):
    game_id = sit_down(page, "four_in_a_row")
    sent = spoil(page, "**/Api/MakeMove", refuse)
    shortcut(page, 4).click()
    page.get_by_role("link", name="Leaderboards").click()
    wait_for(page, sent, len(sent) + 2, 500)
    with page.expect_response("**/Api/MakeMove"):
        page.unroute_all()
    page.go_back()
    resign(page)
    assert own_moves(page, server, game_id) == [{"Column": 3}]


@pytest.mark.parametrize("treat", [refuse, lose_reply])
def test_a_pressed_move_is_played_once_after_a_reload(page, server, treat):
    game_id = sit_down(page, "four_in_a_row")
    sent = spoil(page, "**/Api/MakeMove", treat)
    shortcut(page, 4).click()
    wait_for(page, sent, 1)
    page.goto("about:blank")
    page.unroute_all(behavior="ignoreErrors")
    page.goto(f"/#/play/{game_id}")
    expect_own_token(page, 4)
    resign(page)
    assert own_moves(page, server, game_id) == [{"Column": 3}]
    assert page.evaluate("Object.keys(localStorage)") == ["croupier.login"]


@pytest.mark.parametrize("answered", [0, 1], ids=["a slow server", "a dead connection"])
def test_a_slow_move_is_left_open_and_gets_one_more_copy(page, server, answered):
    game_id = sit_down(page, "four_in_a_row")
    held = spoil(page, "**/Api/MakeMove", hold)
    shortcut(page, 4).click()
    wait_for(page, held, 1)
    for _ in range(20):
        page.clock.run_for(1000)
    expect(page.get_by_role("alert")).to_contain_text("slow to answer")
    assert len(held) == 2
    held[answered].continue_()
    expect_own_token(page, 4)
    resign(page)
    assert own_moves(page, server, game_id) == [{"Column": 3}]


def test_a_server_that_is_slower_than_the_first_time_limit_is_waited_for_longer(page):
    held = spoil(page, "**/arena/**", hold)
    page.goto("/#/leaderboards")
    wait_for(page, held, 2, 1000)
    page.clock.run_for(50_000)
    held[1].continue_()
    expect(page.locator(".panel .state:not(.loading), .ranking")).to_be_visible()
    assert len(held) == 2


def test_resends_wait_as_long_as_the_server_asks(page):
    busy = {"status": 503, "headers": {"Retry-After": "600"}, "json": {"Result": "TRY_AGAIN"}}
    sent = spoil(page, "**/arena/**", lambda route: route.fulfill(**busy))
    page.goto("/#/leaderboards")
    expect(page.get_by_role("alert")).to_contain_text("having trouble")
    for _ in range(10):
        page.clock.run_for(50_000)
    assert len(sent) == 1
    wait_for(page, sent, 2, 50_000)


def test_every_view_recovers_when_each_of_its_requests_fails_at_first(page, server, new_bot):
    bots = [new_bot(), new_bot()]
    make_tournament(server, "patchy", 42, teams=["Aces", "Kings"])
    ended, (live, _) = finished_game(bots, LONG_HOLDEM), start_game(bots, 42)
    own = sit_down(page, "four_in_a_row")
    failed = set()

    def fail_once(route):
        is_new = route.request.url not in failed
        failed.add(route.request.url)
        route.abort() if is_new else route.continue_()

    page.route(re.compile("/arena/|/Api/"), fail_once)
    for address, content in [
        (f"games/{ended}/end", ".outcome"),
        (f"games/{live}", ".board"),
        (f"bots/{bots[0].id}", ".figures"),
        ("tournaments/patchy", ".cross"),
        ("tournaments", ".row"),
        ("games", ".row"),
        ("leaderboards", ".ranking"),
        ("play", f'a[href="#/play/{own}"]'),
        (f"play/{own}", ".clock"),
    ]:
        page.goto("about:blank")
        failed.clear()
        page.goto(f"/#/{address}")
        expect(page.locator(content).first).to_be_visible()
        expect(page.locator(".loading, .failure, .stale")).to_have_count(0)
        assert failed, address


def test_an_offer_is_not_sent_again_once_the_person_has_left(page):
    sent = spoil(page, "**/Api/OfferGame", refuse)
    page.goto("/#/play")
    button(page, "Play housebot-practise").click()
    button(page, "Start").click()
    expect(page.locator(".stale")).to_be_visible()
    page.get_by_role("link", name="Write a bot").click()
    expect(page.locator(".stale")).to_have_count(0)
    before = len(sent)
    for _ in range(10):
        page.clock.run_for(2000)
    assert len(sent) == before


@pytest.mark.parametrize("then", ["wait", "reload", "cancel"])
def test_a_sign_up_whose_reply_is_lost_keeps_its_name_and_its_invite(open_page, start_server, then):
    server = start_server("--registration", "invite")
    with hosting(server) as arena:
        code = arena.invites.make(uses=1)
    page = open_page(server, failing_requests=True)
    page.add_init_script("delete Crypto.prototype.randomUUID; delete Crypto.prototype.subtle")  # As over plain HTTP.
    page.goto("/#/play")
    button(page, "Play housebot-practise").click()
    page.get_by_label("Name", exact=True).fill("Ada")
    button(page, "Start").click()
    page.get_by_label("Invite code").fill(code)
    lost = spoil(page, "**/Api/RegisterBot", lose_reply)
    button(page, "Start").click()
    expect(page.locator("dialog .problem")).to_contain_text("Trying again")
    assert re.fullmatch("[0-9a-f]{32}", lost[0].request.post_data_json["RequestId"])
    if then == "cancel":
        button(page, "Cancel").click()
        expect(page.locator("dialog, .stale")).to_have_count(0)
    if then != "wait":
        page.goto("about:blank")
    page.unroute_all(behavior="ignoreErrors")
    if then != "wait":
        page.goto("/#/play")
        expect(page.get_by_text("You play as Ada")).to_have_count(int(then == "reload"))
        button(page, "Play housebot-practise").click()
    if then == "cancel":
        button(page, "Start").click()
    assert "Ada" in record(server, seated(page))["Players"]
    assert page.evaluate("Object.keys(localStorage)") == ["croupier.login"]
