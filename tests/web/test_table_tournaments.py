"""A tournament at tables of four: its standings, a team's tables, a ladder and the show."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from croupier.server.data_folder import open_store
from gamecore.arena.context import DAY_MS
from gamecore.arena.tournaments.director import HandIns
from gamecore.arena.tournaments.model import NO_CLOSE
from gamecore.clock import SystemClock
from tests.support.browser import PHONE, button, misplaced, plain, press, record, table_style, visit
from tests.support.clock import FakeClock
from tests.support.hand_ins import hand_in, player_of, run_all
from tests.support.server import Server
from tests.support.world import World

pytestmark = pytest.mark.slow

STYLES = table_style(60, "holdem", 4, 'deals = 2, betting = "standard"') + table_style(
    61, "holdem", 6, 'deals = 2, betting = "standard", reset_stacks = true'
)
TEAMS = ["Aces", "<b>Bishops</b>", "Clubs", "Wednesday Morning Group 05", "Crasher"]


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    """Every team but the last plays alike. The arena is left paused, so that `begun` stays at its first game."""
    folder = tmp_path_factory.mktemp("tables")
    (folder / "data").mkdir()
    with closing(open_store(folder / "data")) as store:
        world = World(store, FakeClock(SystemClock().now()))
        world.load_styles(STYLES)
        arena = world.arena
        for number, team in enumerate(TEAMS):
            bot = world.register(f"bot-{number}", InviteCode=arena.invites.make(team=team))
            hand_in(bot, "holdem", crashes=team == "Crasher")
        for check in arena.jobs.checks():
            arena.versions.conclude(check, None)

        def create(cup, every_ms=None, style=60, **terms):
            arena.director.create(
                cup, arena.styles.get(style), NO_CLOSE, teams=TEAMS, hand_ins=HandIns(every_ms), **terms
            )

        create("cup", baselines=["housebot-practise"])
        create("ruled", rank_by="chips")
        create("nightly", DAY_MS)
        run_all(world)
        arena.director.set_close("nightly", 0)
        arena.director.set_disqualified("ruled", "Clubs", True)
        run_all(world)
        create("six", style=61)
        arena.jobs.run(arena.jobs.due().jobs[0], player_of(world))
        arena.director.set_close("six", 0)
        create("begun")
        arena.jobs.run(arena.jobs.due().jobs[0], player_of(world))
        arena.capacity.set_paused(True)
    with closing(Server(folder)) as started:
        yield started


def served(server, cup):
    return server.http.get(f"/arena/tournaments/{cup}").json()


def texts(page, selector):
    return list(map(plain, page.locator(selector).all_text_contents()))


def in_decimals(points):
    return f"{round(points, 2):g}"


def test_the_cross_table_says_how_often_each_team_finished_ahead_of_each_other(page, server):
    visit(page, "tournaments/cup")
    expect(page.locator(".progress")).to_contain_text("at tables of 4 · 40 of 40 games")
    rows = served(server, "cup")["Standings"]
    assert any(row["Points"] % 0.5 for row in rows)
    assert texts(page, "tbody .score") == [in_decimals(row["Points"]) for row in rows]
    assert texts(page, "tbody tr:nth-child(1) .cell")[4] == "100"
    assert texts(page, "tbody tr:nth-child(5) .cell") == ["0", "0", "0", "0", "#5", "0"]
    assert texts(page, "tbody .record")[4] == "0\u20130\u201316"
    page.locator("tbody tr:nth-child(5) .cell a").first.click()
    expect(page.locator(".result")).to_have_text(["4th"] * 12)
    page.locator(".result").first.click()
    expect(page.locator(".stage")).to_be_visible()


def test_a_team_and_a_baseline_list_their_tables_on_a_phone(open_page, server):
    page = open_page(server, PHONE)
    visit(page, "tournaments/cup/4")
    expect(page.locator(".result")).to_have_text(["4th"] * 16 + ["0 pt"] * 4)
    expect(page.locator(".row").last).to_contain_text("housebot-practise (baseline)")
    assert sum("<b>Bishops</b>" in each for each in texts(page, ".row")) == 3
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE[0]
    visit(page, "tournaments/cup/5")
    expect(page.locator(".row").last.locator(".result")).to_have_text(["1 pt"] * 4)


def test_a_disqualified_teams_games_are_shown_as_set_aside(page):
    visit(page, "tournaments/ruled/2")
    expect(page.locator(".row small a")).to_have_count(16)
    expect(page.locator(".result")).to_have_count(0)
    visit(page, "tournaments/ruled/0")
    expect(page.locator(".row", has_text="a stand-in")).to_have_count(3)
    expect(page.locator("a.result")).to_have_count(16)


def test_a_game_that_is_set_aside_is_awarded_to_nobody_and_keeps_its_order(page, server):
    for game_id in next(table["SetAside"] for table in served(server, "ruled")["Tables"] if table["SetAside"]):
        visit(page, f"games/{game_id}/end")
        expect(page.locator(".outcome")).to_have_text("Set aside: \u2068Clubs\u2069 was disqualified")
        game = record(server, game_id)
        assert texts(page, ".finish li:has-text('disqualified') .rank") == [str(game["Ranks"][game["Disqualified"][0]])]
    visit(page, "bots/bot-2")
    expect(page.locator(".row:has-text('Set aside')").first).to_be_visible()
    expect(page.locator(".row:has-text('Set aside') .won")).to_have_count(0)


@pytest.mark.parametrize("size", [PHONE, (375, 667)])
def test_nothing_overlaps_in_a_show_of_six_on_a_phone(open_page, server, size):
    page, movers = open_page(server, size), set()
    visit(page, "show/six")
    press(page, "PageDown", "PageDown")
    for _ in range(12):
        movers.update(texts(page, ".plate.moving .name"))
        assert misplaced(page) == []
        press(page, "ArrowRight")
    assert len(movers) == 6


def test_games_that_are_yet_to_be_played_have_no_score(page):
    visit(page, "tournaments/begun")
    expect(page.locator(".progress")).to_contain_text("1 of 20 games")
    assert len([each for each in texts(page, "td.cell a") if each]) == 4 * 3
    visit(page, "tournaments/begun/0")
    expect(page.locator(".result", has_text="To play")).to_have_count(15)


def test_a_ladder_does_not_round_thirds_to_halves(page, server):
    visit(page, "ladders/nightly")
    expected = [f"{in_decimals(row['Points'])} pt · v1" for row in served(server, "nightly")["Standings"]]
    assert texts(page, "tbody small") == expected


@pytest.mark.parametrize(("cup", "score"), [("cup", "Points"), ("ruled", "Chips")])
def test_the_show_goes_table_by_table_to_the_standings(page, server, cup, score):
    tournament = served(server, cup)
    seated = [team for team in tournament["Tables"][0]["Games"][0]["Teams"] if team is not None]
    visit(page, f"show/{cup}")
    assert set(texts(page, ".so-far b")) <= {"0", "±0"}
    assert texts(page, ".tie .entrant") == [TEAMS[team] for team in seated]
    press(page, "PageDown")
    expect(page.locator(".title-card")).to_have_text("Game 1 of 4")
    press(page, "PageDown")
    expect(page.locator(".scene")).to_be_visible()
    assert len(texts(page, ".table-scores b")) == len(seated)
    assert set(texts(page, ".table-scores b")) <= {"0", "±0"}
    press(page, "t")
    expect(page.locator(".title-card")).to_contain_text("the table")
    games = tournament["Tables"][0]["Games"]
    totals = [sum(game[score][game["Teams"].index(team)] for game in games) for team in seated]
    shown = [float(each.translate(str.maketrans("\u2212", "-", "±,"))) for each in texts(page, ".table-scores b")]
    assert shown == pytest.approx(totals, abs=0.005)
    press(page, "PageDown", *"rrrr")
    expect(page.locator(".cross")).to_be_visible()
    expect(button(page, "Next")).to_be_disabled()


def test_the_show_waits_at_a_game_that_has_not_been_played(page):
    visit(page, "show/begun")
    press(page, "PageDown", "g", "PageDown")
    expect(page.locator(".caption")).to_contain_text("It has not started yet")
