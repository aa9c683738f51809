"""What the page tells a newcomer to do, and whether its lists and tables can be read."""

import os
import re
import shlex
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.support.browser import STYLES, Bot, button, hosting, make_tournament, plain, sit_down, start_game, visit

pytestmark = pytest.mark.slow


def follow(lines, folder):
    """Types the commands as a student would, with this checkout's `croupier` for its `scripts/run`."""
    folder.mkdir(exist_ok=True)
    script = "\n".join(lines).replace("scripts/run", f"{shlex.quote(sys.executable)} -m croupier")
    environment = os.environ | {"CROUPIER_CONFIG_DIR": str(folder / "config")}
    return subprocess.run(
        ["sh", "-ec", script], cwd=folder, env=environment, capture_output=True, text=True, check=False
    )


def python_commands(page):
    return [line.strip() for line in page.locator(".shell").first.locator("code").all_text_contents()]


def test_two_students_follow_write_a_bot_to_the_letter_and_one_gets_an_invite_later(open_page, start_server, tmp_path):
    server = start_server("--registration", "open")
    for student in "ada", "bob":
        page = open_page(server)
        visit(page, "write/four_in_a_row")
        done = follow(python_commands(page), tmp_path / student)
        assert done.returncode == 0, done.stderr
    assert len(server.http.get("/arena/games").json()["Games"]) == 2

    with hosting(server) as arena:
        page.get_by_label("Invite code").fill(f" {arena.invites.make(team='Kings')} ")
    export, _, register, _ = python_commands(page)
    assert "register another name" in follow([export, register], tmp_path / "bob").stderr
    page.get_by_label("Your bot's name").fill("bob; echo")
    expect(page.get_by_role("alert")).to_contain_text("only letters")
    assert python_commands(page)[2] == register
    page.get_by_label("Your bot's name").fill("kings-bot")
    page.get_by_label("Tournament id").fill("cup")
    export, _, register, play, in_the_cup = python_commands(page)
    assert follow([export, register, play], tmp_path / "bob").returncode == 0
    assert server.http.get("/arena/bots/kings-bot").json()["Team"] == "Kings"
    assert in_the_cup.endswith("--as kings-bot --tournament cup")


def test_twelve_teams_fit_a_projector_and_a_tie_break_is_explained(open_page, server, new_bot):
    long_names = [f"Wednesday Morning Group {number:02}" for number in range(9)]
    make_tournament(server, "twelve", 42, teams=long_names, open_places=3)
    first, second, third = (new_bot() for _ in range(3))
    for winner, loser in (first, second), (second, third):
        voided, players = start_game([winner, loser], None, TournamentId="twelve")
        players[1].call("Resign")
    with hosting(server) as arena:
        arena.director.void("twelve", voided)
    start_game([second, third], None, TournamentId="twelve")[1][1].call("Resign")
    for size in (1280, 720), (1024, 768):
        page = open_page(server, size)
        visit(page, "tournaments/twelve")
        assert page.locator(".scroll").evaluate("(table) => table.scrollWidth - table.clientWidth") == 0
        expect(page.get_by_text("up 08")).to_be_in_viewport(ratio=0.9)
    expect(page.get_by_role("link", name=f"game {voided}")).to_have_attribute("href", f"#/games/{voided}/end")
    page.get_by_role("link", name=second.id, exact=True).click()
    assert (
        plain(page.locator(".tie-break").inner_text()) == f"Level on 1 with {first.id}, behind on head to head, 0 to 1."
    )


def test_equal_ratings_share_a_rank_across_pages_and_a_bots_page_keeps_up(open_page, start_server):
    server = start_server(styles=STYLES)
    bots, page = [Bot(server, f"bot-{number}") for number in range(6)], open_page(server)
    page.clock.install()
    visit(page, "bots/bot-0")
    for pair in zip(bots[::2], bots[1::2], strict=True):
        players = start_game(pair, 42)[1]
        for _ in range(4):
            for column, player in enumerate(sorted(players, key=lambda each: not each.state["IsMover"])):
                player.move({"Column": column})
    page.clock.fast_forward(21_000)
    expect(page.locator(".figures")).to_be_visible()
    ranks, query = [], {"limit": 2}
    while query.get("after", True):
        reply = server.http.get("/arena/leaderboards/four_in_a_row", params=query).json()
        ranks += [bot["Rank"] for bot in reply["Bots"]]
        query["after"] = reply["Next"]
    assert ranks == [1, 1, 1, 4, 4, 4]
    assert [server.call("RegisterBot", BotId=name)["Result"] for name in (".", "..")] == ["BOT_ID_TAKEN"] * 2


def test_back_returns_to_the_same_place_in_a_list(open_page, server, new_bot):
    bots = [new_bot(), new_bot()]
    for _ in range(12):
        start_game(bots, 42)[1][0].call("Resign")
    page = open_page(server, (375, 400))
    visit(page, f"bots/{bots[0].id}")
    page.locator(".row").last.scroll_into_view_if_needed()
    place = page.evaluate("scrollY")
    page.locator(".row").last.click()
    expect(page.locator(".board")).to_be_visible()
    page.go_back()
    expect(page.locator(".row").nth(9)).to_be_in_viewport()
    assert page.evaluate("scrollY") == place > 0
    page.get_by_role("link", name="Next page").click()
    expect(page.locator(".row")).to_have_count(2)
    expect(page.locator(".row").first).to_be_in_viewport()


def test_a_small_screen_shows_the_clock_the_table_and_the_moves_together(page):
    for number, game in enumerate(["holdem", "blackjack", "liars_dice", "four_in_a_row"]):
        sit_down(page, game, "housebot-competition", signed_up=number > 0)
        expect(page.locator(".caption")).to_contain_text("Your move")
        for width, height in (375, 553), (844, 340):
            page.set_viewport_size({"width": width, "height": height})
            for part in page.locator(".clock, .felt, .controls button").all():
                expect(part).to_be_in_viewport(ratio=0.99)
    page.keyboard.press("Tab")
    page.locator("button.column").nth(3).press("Enter")
    expect(page.locator("button.column:has(.token)").first).to_be_visible()
    expect(page.locator("button.column").nth(3)).to_be_focused()


def test_under_a_proxys_path_a_person_plays_the_bot_that_waits_for_them(page, server, new_bot):
    def proxy(route):
        path = route.request.url.removeprefix(server.url)
        if path.startswith("/class"):
            route.fulfill(response=route.fetch(url=server.url + re.sub("^/class/?", "/", path)))
        else:
            assert re.fullmatch(r"/page/\w+/page.js", path)  # Chromium's guess, before the page mends its address.
            route.fulfill(body="")

    person, own = new_bot(), new_bot()
    own.offer(42, OpponentId=person.id.upper())
    page.route("**/*", proxy)
    page.goto("/class#/write")
    assert python_commands(page)[0] == f"export CROUPIER_SERVER={server.url}/class"
    login = {"BotId": person.id, "BotPassword": person.password}
    page.evaluate("(login) => localStorage['croupier.login'] = JSON.stringify(login)", login)
    assert own.id not in server.http.get("/arena/styles").text
    page.goto("/class/#/play/four_in_a_row")
    button(page, f"Play {own.id}").click()
    expect(page).to_have_url(re.compile(r"/class/#/play/\d+$"))
    expect(page.locator(".rated")).to_have_text("Unrated: one side named its opponent")
    expect(page.locator(".board")).to_be_visible()
    page.goto("about:blank")  # Or the game's next poll could go out with no proxy.
    page.unroute_all(behavior="ignoreErrors")
