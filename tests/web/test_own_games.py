"""A host's own games on the page: with no module, with one, with a broken one, and uninstalled."""

import re
import subprocess
import sys
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.support.browser import (
    STYLES,
    Bot,
    button,
    caption,
    finished_game,
    log_in,
    own_moves,
    plain,
    press,
    sit_down,
    start_game,
    table_of,
    visit,
)
from tests.support.server import Server
from tests.web import hot_seat_game
from tests.web.pile_game import MARKUP, install

pytestmark = pytest.mark.slow

DRAWN = {
    "page.js": """\ufeffimport { h } from "croupier/dom.js";\r
import { words } from "./words.js";\r
export const page = { blurb: "</script><!--<script>", table: (view) => h("p.board", words(view)) };""",
    "words.js": b"// Caf\xe9\nexport const words = (view) => `${view.StonesLeft} stones`;",
    "unused.js": "module.exports = await ( not for the page",
    "page.css": ".board, h1 { color: rgb(1, 2, 3); }\n.unclosed {",
}
ODDS = """from gamecore.kit.odds import Odds
def odds(view, rules):
    return Odds("Stones", [view.stones_left / 10, None])"""
TABLE = "export const page = { table: () => 'drawn' };"
BROKEN = {
    "throws": f'throw new Error("Oops");\n{TABLE}',
    "mistyped": f"const = ;\n{TABLE}",
    "awaits": f"await 1;\n{TABLE}",
    "exports_nothing": "",
    "reaches_out": f'import {{ words }} from "../drawn/words.js";\n{TABLE}',
    "throws_later": "const fail = () => null.oops;\nexport const page = { table: fail, art: fail, emblem: fail };",
}


def take_one(state):
    return {"Take": 1}


def serve(folder, patch):
    patch.setenv("PYTHONPATH", str(folder))
    return closing(Server(folder, styles=STYLES))


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("own-games")
    install(folder, "pile2", 1000, {"odds.py": ODDS})
    install(folder, "typed", 1001, {}, lists_moves=False)
    install(folder, "drawn", 1002, DRAWN)
    install(folder, "hot_seat", 1003, hot_seat_game.FILES)
    with pytest.MonkeyPatch.context() as patch, serve(folder, patch) as started:
        yield started


def drawing(page):
    return page.locator(".felt pre")


def test_a_game_with_no_module_is_listed_watched_replayed_and_rated_as_text(page, new_bot):
    game_id, players = start_game([new_bot(), new_bot()], 1000)
    first, second = sorted(players, key=lambda player: not player.state["IsMover"])
    visit(page, "")
    page.locator(".row", has_text="Pile2").click()
    expect(drawing(page)).to_contain_text("7 left")
    assert (drawing(page).inner_text(), page.locator("main img").count()) == (f"7 left\n  {MARKUP}", 0)
    first.move({"Take": 2})
    expect(drawing(page)).to_contain_text("5 left")
    for player in second, first, second, first, second:
        player.move({"Take": 1})
    expect(page.locator(".outcome")).to_contain_text(second.bot.id)
    visit(page, f"games/{game_id}/1")
    expect(drawing(page)).to_contain_text("5 left")
    assert plain(page.locator(".caption").inner_text()) == f"{first.bot.id} played Take 2."
    visit(page, "leaderboards/pile2")
    page.locator("tbody a").first.click()
    expect(page.locator("h1")).to_have_text(second.bot.id)
    expect(page.locator("h2").first).to_have_text("Pile2")


def test_a_person_plays_it_with_a_button_for_each_legal_move(page, server):
    game_id = sit_down(page, "pile2")
    expect(page.locator(".controls button")).to_have_text(["Take 1", "Take 2"])
    expect(page.locator(".fields dt")).to_have_text(["Stones left"])
    stones = int(page.locator(".fields dd").inner_text())
    for left in stones, stones - 3:  # The house takes one each time.
        expect(page.locator(".fields dd")).to_have_text(str(left))
        button(page, "Take 2").click()
    if stones == 7:
        button(page, "Take 1").click()
    expect(page.locator(".final")).to_have_text("You won." if stones == 7 else "You lost.")
    expect(drawing(page)).to_contain_text("0 left")
    assert own_moves(page, server, game_id)[:2] == [{"Take": 2}] * 2


def test_without_legal_moves_a_person_types_json_and_can_mend_it(open_page, server):
    page = open_page(server, failing_requests=True)
    sit_down(page, "typed")
    field = page.get_by_label("Your move, as JSON")
    stones = int(page.locator(".fields dd").inner_text())
    for typed, answer in [("{", "JSON object"), ("[]", "braces"), ('{"Take": "x"}', "Take"), ('{"Take": 3}', "or two")]:
        field.fill(typed)
        button(page, "Send move").click()
        expect(page.locator(".caption, .problem", has_text=answer)).to_be_visible()
        expect(field).to_have_value(typed)
    field.fill('{"Take": 2}')
    button(page, "Send move").click()
    expect(page.locator(".fields dd")).to_have_text(str(stones - 3))


def test_a_larger_table_with_no_module_is_watched_and_replayed(page, new_bot):
    game_id, players = table_of([new_bot() for _ in range(3)], 1004)
    names = [player.bot.id for player in players]
    players[0].call("Resign")
    visit(page, f"games/{game_id}")
    expect(page.locator(".plate .name")).to_have_text(names)
    expect(page.locator(".plate.moving .name")).to_have_text(names[1])
    for player in players[1:] * 2:
        player.move({"Take": 1})
    expect(page.locator(".finish a")).to_have_text(names[::-1])
    assert caption(page) == f"{names[2]} played Take 1. {names[2]} won the game."
    visit(page, f"games/{game_id}/1")
    assert caption(page) == f"{names[0]} resigned."


def test_a_person_who_is_knocked_out_of_it_follows_it_to_their_place(page, new_bot):
    game_id, (person, second, third) = table_of([new_bot() for _ in range(3)], 1004)
    log_in(page, person.bot)
    visit(page, f"play/{game_id}")
    button(page, "Take 0").click()
    expect(page.locator(".fields")).to_contain_text(f"(Id {person.bot.id}, Out)")
    expect(page.locator(".final")).to_have_text("You are out.")
    button(page, "Keep watching").click()
    for player in second, third, second, third:
        expect(page.locator(".plate.moving .name")).to_have_text(player.bot.id)
        player.move({"Take": 1})
    expect(page.locator(".final")).to_have_text("You came 3rd of 3.")


def test_a_module_draws_its_own_game_and_styles_no_other(page, new_bot):
    bots, own_colour = [new_bot(), new_bot()], "rgb(1, 2, 3)"
    visit(page, "")
    expect(page.locator(".tile", has_text="Drawn").locator("p")).to_have_text("</script><!--<script>")
    expect(page.locator("h1")).not_to_have_css("color", own_colour)
    visit(page, f"games/{finished_game(bots, 1002, take_one)}/2")
    expect(page.locator(".board")).to_have_text("5 stones")
    expect(page.locator(".board")).to_have_css("color", own_colour)
    expect(page.locator(".board")).to_have_css("display", "block")
    visit(page, f"games/{finished_game(bots, 42)}")
    expect(page.locator(".board")).to_have_css("display", "flex")
    expect(page.locator(".board")).not_to_have_css("color", own_colour)
    sit_down(page, "drawn")
    expect(page.locator(".fields dt")).to_have_text(["Stones left"])


def test_a_broken_module_is_named_and_falls_back_to_text_and_stops_no_other(browser, tmp_path, monkeypatch):
    install(tmp_path, "drawn", 2000, DRAWN)
    for number, (name, source) in enumerate(BROKEN.items(), 1000):
        install(tmp_path, name, number, {"page.js": source})
    with serve(tmp_path, monkeypatch) as server, closing(browser.new_page(base_url=server.url)) as page:
        errors = []
        page.on("console", lambda message: errors.append(message.text))
        bots = [Bot(server, "ann"), Bot(server, "bob")]
        game_ids = [finished_game(bots, number, take_one) for number, _ in enumerate(BROKEN, 1000)]
        visit(page, "")
        expect(page.locator(".tile")).to_have_count(5 + len(BROKEN))
        expect(page.locator(".tile .card")).to_have_count(7)
        for game_id in game_ids:
            visit(page, f"games/{game_id}/1")
            expect(drawing(page)).to_contain_text("6 left")
        visit(page, f"games/{finished_game(bots, 2000, take_one)}")
        expect(page.locator(".board")).to_have_text("7 stones")
    assert set(re.findall(r"(\w+)/page.js failed", " ".join(errors))) == set(BROKEN)


def test_its_tournament_is_followed_and_no_list_breaks_once_it_is_uninstalled(open_page, tmp_path, monkeypatch):
    install(tmp_path, "pile", 1000, {})
    with serve(tmp_path, monkeypatch) as server:
        create = ["tournament", "create", "cup", "--style", "1000", "--open-places", "2", "--close", "1h"]
        subprocess.run([sys.executable, "-m", "croupier", "admin", "--data", server.data, *create], check=True)
        bots = [Bot(server, "ann"), Bot(server, "bob")]
        finished_game(bots, 1000, take_one)
        game_id = finished_game(bots, None, take_one, TournamentId="cup")
        _, [stranded, _] = start_game(bots, 1000)
        other_id, _ = start_game(bots, 42)
        page = open_page(server, failing_requests=True)
        visit(page, "tournaments/cup")
        page.locator("td.ahead a").click()
        page.get_by_role("link", name="Won").click()
        expect(drawing(page)).to_contain_text("7 left")

        page.goto("about:blank")
        monkeypatch.delenv("PYTHONPATH")
        server.restart()
        assert [game["GameId"] for game in bots[0].call("GetMyGames")["Games"]] == [other_id]
        refusal = stranded.call("Resign")
        assert (refusal["Result"], "pile is not installed" in refusal["ErrorMessage"]) == ("TRY_AGAIN", True)
        for address in "", "games", "bots/ann":
            visit(page, address)
            expect(page.locator(f'.row[href="#/games/{game_id}"]')).to_contain_text("pile")
        for address in "tournaments", "tournaments/cup":
            visit(page, address)
            expect(page.locator("main")).to_contain_text("pile")
        page.goto(f"/#/games/{game_id}")
        expect(page.locator(".failure")).to_contain_text("pile is not installed")


def test_the_show_has_every_move_of_a_game_with_no_module_and_its_odds(page, server, new_bot):
    create = "tournament create stones --style 1000 --open-places 2 --games-per-pairing 1 --close 1h"
    subprocess.run([sys.executable, "-m", "croupier", "admin", "--data", server.data, *create.split()], check=True)
    finished_game([new_bot(), new_bot()], None, take_one, TournamentId="stones")
    visit(page, "show/stones")
    press(page, "PageDown")
    for left in range(7, 0, -1):
        press(page, "PageDown")
        assert page.locator(".felt pre").inner_text() == f"{left} left\n  {MARKUP}"
        assert page.locator(".chance b").all_inner_texts() == [f"{left}0%"]
        assert "won" not in page.locator("main").inner_text()
    press(page, "PageDown")
    expect(page.locator(".caption strong")).to_contain_text("won")
