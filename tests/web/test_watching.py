"""A spectator in Chromium: live games, replays, ratings and standings."""

import json
import re
from itertools import pairwise
from random import Random

import pytest
from playwright.sync_api import expect
from treys import Card, Evaluator

from functions.web.bundle import bundle
from gamecore.catalog import GAMES
from gamecore.kit.cards import PACK
from tests.support.browser import (
    LONG_HOLDEM,
    PHONE,
    PROJECTOR,
    STYLE_IDS,
    card_name,
    dice_table,
    finished_game,
    garbled_frames,
    hosting,
    labels,
    make_tournament,
    plain,
    record,
    start_game,
    visit,
)
from tests.support.outside import CHECKOUT
from tests.support.world import play_out, simple_move

MARKUP = "<img src=x onerror=alert(1)>"
slow = pytest.mark.slow


@slow
def test_a_first_visit_to_any_view_is_five_requests_at_most(open_page, server, new_bot):
    bots = [new_bot(), new_bot()]
    make_tournament(server, "visited", 42, teams=["Aces", "Kings"])
    ended, (live, _) = finished_game(bots, LONG_HOLDEM), start_game(bots, 42)
    addresses = ["", "games", "play", "write", "leaderboards", f"bots/{bots[0].id}", "tournaments/visited"]
    for address in [*addresses, f"games/{live}", f"games/{ended}/100", f"games/{ended}/end", f"play/{ended}"]:
        page, asked = open_page(server), []
        page.clock.install(time=0)
        page.clock.pause_at(1)
        page.on("request", lambda request, asked=asked: asked.append(request.url))
        page.goto(f"/#/{address}")
        expect(page.locator("h1")).to_be_visible()
        expect(page.locator(".loading, .failure")).to_have_count(0)
        assert 2 <= len(asked) <= 5, asked
        # A browser fetches an icon out of the page's sight, and /favicon.ico if the page names none.
        assert page.locator("link[rel=icon]").get_attribute("href").startswith("data:")
        assert page.locator(".brand img").evaluate("image => image.naturalWidth") > 0
        page.close()


@pytest.mark.slow
def test_a_second_visit_downloads_neither_the_page_nor_its_script(page):
    sizes = """() => performance.getEntries().filter((each) => "transferSize" in each)
        .map((each) => each.transferSize)"""
    page.goto("/#/write")
    assert min(page.evaluate(sizes)) > 10_000
    page.goto("about:blank")
    page.goto("/#/write")
    expect(page.locator(".view")).to_have_css("display", "grid")
    assert sum(page.evaluate(sizes)) < 1000


def test_a_name_that_looks_like_markup_is_text(page, server):
    game_id = dice_table(server, [MARKUP, "bob", "cat", "dan", "eve", "fay"])
    visit(page, "")
    page.get_by_role("link", name=MARKUP).click()
    expect(page).to_have_url(re.compile(f"#/games/{game_id}$"))
    expect(page.locator(".dice-seat")).to_have_count(6)
    expect(page.locator(".dice-seat", has_text=MARKUP).locator(".die.hidden")).to_have_count(4)
    assert f"{MARKUP} lost a die." in plain(page.locator(".recap").inner_text())
    assert MARKUP in page.title()
    expect(page.locator("main img")).to_have_count(0)


@pytest.mark.slow
def test_a_replay_steps_and_links_to_a_move(page, new_bot):
    game_id = finished_game([new_bot(), new_bot()], 42)
    tokens = page.locator(".board .token")
    visit(page, f"games/{game_id}")
    expect(tokens).to_have_count(0)
    for _ in range(3):
        page.get_by_role("button", name="Forward").click()
    page.keyboard.press("ArrowLeft")
    expect(tokens).to_have_count(2)
    expect(page).to_have_url(re.compile(f"#/games/{game_id}/2$"))
    page.reload()
    expect(page.get_by_role("link", name="Move 2 of 25")).to_have_attribute("href", f"#/games/{game_id}/2")
    expect(tokens).to_have_count(2)
    page.keyboard.press("End")
    expect(page.locator(".token.winning")).to_have_count(4)

    visit(page, f"games/{game_id}/23")
    page.get_by_role("button", name="Play").click()
    expect(page).to_have_url(re.compile(f"#/games/{game_id}/25$"))
    expect(page.get_by_role("button", name="Play")).to_be_visible()


def fold_on_the_flop_of_the_first_deal(state):
    return {"Fold": True} if "CallSize" in state and state["DealNumber"] == state["Round"] == 1 else simple_move(state)


@slow
@pytest.mark.parametrize("style_id", [LONG_HOLDEM, 32, 52])
@pytest.mark.parametrize("sealed", [False, True])
def test_every_frame_of_a_replay_is_drawn_and_worded(page, server, new_bot, style_id, sealed):
    tournament_id = f"frames-{style_id}" if sealed else None
    if sealed:
        make_tournament(server, tournament_id, style_id, open_places=2)
    bots = [new_bot(), new_bot()]
    game_id = finished_game(bots, style_id, fold_on_the_flop_of_the_first_deal, TournamentId=tournament_id)
    total = server.http.get(f"/arena/games/{game_id}/frames").json()["Total"]
    assert total > 100 or style_id != LONG_HOLDEM, "one replay has a second page"
    visit(page, f"games/{game_id}")
    expect(page.get_by_text("Sealed", exact=True)).to_have_count(int(sealed))
    assert bool(page.locator(".felt :is(.back, .hidden)").count()) == sealed
    assert garbled_frames(page, total) == []
    ended = record(server, game_id)
    outcome, winner = "Drawn.", ended["Winner"]
    if winner is not None:
        held = ended["View"].get("DiceCounts") or [int(ended["Rules"]["stack"] + won) for won in ended["Payoffs"]]
        outcome = f"{ended['Players'][winner]} won the game, {held[winner]:,} to {held[1 - winner]:,}."
    assert plain(page.locator(".caption").inner_text()).endswith(outcome)


@slow
def test_a_live_game_follows_the_play_and_becomes_its_replay(page, new_bot):
    game_id, players = start_game([new_bot(), new_bot()], 42)
    visit(page, f"games/{game_id}")
    mover = next(player for player in players if player.state["IsMover"])
    mover.move({"Column": 5})
    expect(page.get_by_role("img", name=f"Column 6: {mover.bot.id}")).to_be_visible()
    mover.call("Resign")
    expect(page.locator(".outcome")).to_contain_text("won by resignation")
    assert f"{mover.bot.id} resigned." in plain(page.locator(".caption").inner_text())


@slow
@pytest.mark.parametrize("game", ["holdem", "blackjack", "liars_dice"])
def test_no_reply_to_a_spectator_holds_a_hidden_card(page, server, new_bot, game):
    """Neither while a tournament's game runs, nor once it has ended and is sealed."""
    make_tournament(server, f"secret-{game}", STYLE_IDS[game], open_places=2)
    game_id, players = start_game([new_bot(), new_bot()], None, TournamentId=f"secret-{game}")
    mover = next(player for player in players if player.state["IsMover"])
    mover.move(simple_move(mover.state))
    replies = []

    def keep(route):
        response = route.fetch()
        replies.append(response.text())
        route.fulfill(response=response)

    page.route("**/arena/**", keep)
    for address in ("", f"tournaments/secret-{game}", f"bots/{mover.bot.id}", f"games/{game_id}"):
        visit(page, address)
    expect(page.locator(".felt :is(.back, .hidden)")).to_have_count(4)
    mover.call("Resign")
    expect(page.get_by_text("Sealed", exact=True)).to_be_visible()
    expect(page.locator(".felt .card:not(.back, .place), .dice-seat .die:not(.hidden)")).to_have_count(0)
    page.unroute_all(behavior="wait")

    secret = re.compile(r'"[2-9TJQKA][SHDC]"|"Dice": ?\[|"Seed"')
    assert any('"Frames"' in reply for reply in replies)
    assert [reply for reply in replies if secret.search(reply)] == []
    with hosting(server) as arena:
        arena.director.set_close(f"secret-{game}", 0)
    assert secret.search(json.dumps(record(server, game_id)["View"])), "the search does find them once they are public"


@slow
def test_a_replay_shows_the_cards_of_the_record(page, server, new_bot):
    game_id = finished_game([new_bot(), new_bot()], 22)
    deal = record(server, game_id)["Deals"][-1]
    visit(page, f"games/{game_id}/end")
    codes = [*deal["Hands"][1], *deal["BoardCards"], *deal["Hands"][0]]
    assert labels(page, ".felt .card") == [card_name(code) for code in codes]


@slow
def test_hands_are_named_as_treys_names_them(page):
    luck, evaluator = Random(1), Evaluator()
    # Packs with few ranks or few suits make the rare hands common.
    packs = [PACK, [code for code in PACK if code[0] in "A2345K"], [code for code in PACK if code[1] in "SH"]]
    hands = [luck.sample(pack, 7) for pack in packs for _ in range(500)]
    ranks = [evaluator.evaluate([Card.new(rank + suit.lower()) for rank, suit in hand], []) for hand in hands]
    names = [evaluator.class_to_string(evaluator.get_rank_class(rank)).lower() for rank in ranks]
    probe = """import { bestOf, handName } from "./hands.js";
        window.handName = (...Hands) => handName({ Hands, BoardCards: [] }, 0, [...Hands.keys()]);
        window.bestOf = (...Hands) => bestOf({ Hands, BoardCards: [] }, [...Hands.keys()]);"""
    source = GAMES["holdem"].file("hands.js").read_text().replace("croupier/", "./")
    kit_words = (CHECKOUT / "functions/web/page/lib/words.js").read_text(encoding="utf-8")
    script = bundle({"hands.js": source, "words.js": kit_words, "probe.js": probe})
    page.evaluate(f"() => {{ {script} }}")
    named = page.evaluate("(hands) => hands.map((hand) => handName(hand, hand))", hands)
    assert [re.split(",|(?<=pair) of", name)[0] for name in named] == [
        name.replace("royal", "straight") for name in names
    ]
    # Neighbours in strength are the hardest to tell apart. They get the same words only if they tie.
    pairs = list(pairwise(sorted(zip(ranks, hands, strict=True))))
    words = page.evaluate("(pairs) => pairs.map(([[, a], [, b]]) => [handName(a, b), handName(b, a)])", pairs)
    assert [one == other for one, other in words] == [one[0] == other[0] for one, other in pairs]
    best = page.evaluate("(pairs) => pairs.map(([[, a], [, b]]) => bestOf(a, b))", pairs)
    assert best == [[0, 1] if one[0] == other[0] else [0] for one, other in pairs]
    queens = [[*held, "QS", "QH", "QD", "7C", "2D"] for held in (["AS", "9C"], ["AH", "KC"])]
    assert page.evaluate("(hands) => handName(...hands)", queens) == "three of a kind, queens, nine kicker"
    assert len(set(names)) >= 9


class Polls:
    """Counts the page's requests on a clock that only the test moves."""

    def __init__(self, page):
        self._page, self._counted = page, 0
        page.clock.install(time=0)
        page.clock.pause_at(1)
        page.add_init_script("""
            const { fetch: send } = window;
            Object.assign(window, { started: 0, unread: 0 });
            window.fetch = async (...request) => {
                window.started++, window.unread++;
                const response = await send(...request);
                const reply = await response.json();
                return { ok: response.ok, status: response.status, json: async () => (window.unread--, reply) };
            };
        """)

    def within(self, seconds):
        """The requests since the last count, once this much more time has passed."""
        before = self._counted
        for _ in range(seconds // 2):
            self._page.clock.run_for(2000)
            while self._page.evaluate("unread"):
                pass
        self._counted = self._page.evaluate("started")
        return self._counted - before

    def hide_tab(self, hidden):
        """A headless browser has no other tab to turn to."""
        self._page.evaluate(
            """(value) => {
                Object.defineProperty(document, "hidden", { value, configurable: true });
                document.dispatchEvent(new Event("visibilitychange"));
            }""",
            hidden,
        )


@slow
def test_polling_slows_without_news_and_stops_in_a_hidden_tab_and_at_the_end(page, new_bot):
    game_id, players = start_game([new_bot(), new_bot()], 42)
    polls = Polls(page)
    for address, most in (("", 8), (f"games/{game_id}", 10)):
        page.goto(f"/#/{address}")
        expect(page.locator(".row, .board").first).to_be_visible()
        polls.within(2)
        assert 2 <= polls.within(60) <= most
        polls.hide_tab(True)
        assert polls.within(200) == 0
        polls.hide_tab(False)
        assert polls.within(14) > 0
    play_out(players)
    polls.within(14)
    expect(page.locator(".outcome")).to_be_visible()
    polls.within(2)
    assert polls.within(200) == 0


@slow
def test_a_leaderboard_leads_to_a_bots_record_curve_and_games(page, new_bot):
    strong, weak = new_bot("strong"), new_bot("weak")

    def only_strong_lines_up(state):
        return {"Column": 0 if state["OpponentId"] == weak.id else 1 + state["MoveNumber"] % 2}

    for _ in range(11):
        finished_game([strong, weak], 42, only_strong_lines_up)
    visit(page, "leaderboards/four_in_a_row")
    page.locator("tbody tr").first.get_by_role("link", name=strong.id).click()
    expect(page.locator(".figures dd")).to_have_text([re.compile(r"\d\.\d"), "11", "0", "0"])
    expect(page.locator(".curve")).to_have_attribute("aria-label", re.compile("over 11 games"))
    expect(page.locator(".row", has_text=f"{strong.id} won")).to_have_count(10)
    page.get_by_role("link", name="Next page").click()
    expect(page.locator(".row")).to_have_count(1)


@slow
def test_thirty_teams_fit_a_projector_and_a_cell_leads_to_its_games(open_page, server, new_bot):
    absent = [MARKUP, "W" * 60, *(f"Team {number}" for number in range(26))]
    make_tournament(server, "big", 42, teams=absent, open_places=2)
    winner, loser = new_bot(), new_bot()
    game_id, players = start_game([winner, loser], None, TournamentId="big")
    players[1].call("Resign")
    start_game([winner, loser], None, TournamentId="big")
    with hosting(server) as arena:
        arena.director.set_disqualified("big", "Team 0", True)  # Awards add two columns.
    for size, least_font_size in (((1280, 720), 11), (PROJECTOR, 17)):
        page = open_page(server, size)
        visit(page, "tournaments/big")
        expect(page.locator("tbody tr")).to_have_count(30)
        expect(page.locator("tbody tr").last.locator(".cell").last).to_be_in_viewport(ratio=0.95)
        assert (
            page.evaluate("parseFloat(getComputedStyle(document.querySelector('.cross')).fontSize)") >= least_font_size
        )
    expect(page.locator("tbody tr").first.locator(".team, .score, .record")).to_have_text(
        [winner.id, "3", "3\u20130\u20130"]
    )
    expect(page.get_by_role("link", name=MARKUP, exact=True)).to_be_visible()
    expect(page.locator("td.running")).to_have_count(2)
    page.locator("td.ahead:not(.awarded) a").click()
    expect(page.locator(".result")).to_have_text(["Won", "Playing"])
    page.get_by_role("link", name="Won").click()
    expect(page).to_have_url(re.compile(f"#/games/{game_id}$"))


@slow
def test_standings_tell_awarded_points_from_played_ones(page, server, new_bot):
    make_tournament(server, "awards", 42, teams=["Absent"], open_places=2)
    winner, loser = new_bot(), new_bot()
    for _ in range(2):
        start_game([winner, loser], None, TournamentId="awards")[1][1].call("Resign")
    with hosting(server) as arena:
        arena.director.set_disqualified("awards", "Absent", True)
    visit(page, "tournaments/awards")
    expect(page.locator("thead .part")).to_have_text(["Played", "Awarded"])
    expect(page.locator("tbody :is(.score, .part)")).to_have_text(["4", "2", "2", "2", "0", "2", "0", "0", "0"])
    page.get_by_role("link", name=winner.id, exact=True).click()
    expect(page.locator(".heading")).to_contain_text("points 4 (2 played, 2 awarded)")
    expect(page.locator(".panel .note")).to_contain_text("when each team was available")


@slow
def test_final_standings_on_a_screen_follow_the_hosts_changes(page, server):
    make_tournament(server, "appeal", 42, teams=["Aces", "Kings"])
    with hosting(server) as arena:
        arena.director.set_close("appeal", 0)
        page.clock.install()
        visit(page, "tournaments/appeal")
        expect(page.locator(".heading .tag")).to_have_text("Final")
        arena.director.set_disqualified("appeal", "Aces", True)
    page.clock.fast_forward(60_000)
    expect(page.locator("tr.disqualified .team a")).to_have_text("Aces")


@slow
@pytest.mark.parametrize("size", [PHONE, PROJECTOR])
def test_a_blackjack_hand_of_any_length_is_centred_on_its_side(open_page, server, new_bot, size):
    page = open_page(server, size)
    visit(page, f"games/{finished_game([new_bot(), new_bot()], 32)}/end")
    margins = """(hand, length) => {
        hand.replaceChildren(...Array.from({ length }, () => hand.firstChild.cloneNode(true)));
        const [side, first, last] = [hand.closest(".side"), hand.firstChild, hand.lastChild]
            .map((each) => each.getBoundingClientRect());
        return [(first.left - side.left) / first.width, (side.right - last.right) / first.width];
    }"""
    for length in range(2, 10):
        left, right = page.locator(".held .cards").first.evaluate(margins, length)
        assert min(left, right) >= 0
        assert left == pytest.approx(right, abs=0.15), length


@slow
def test_nothing_overflows_a_phone(open_page, server, new_bot):
    bots = [new_bot("W" * 36), new_bot("M" * 36)]
    make_tournament(server, "W" * 40, 22, name="W" * 60, teams=[f"{n:W<60}" for n in range(28)], open_places=2)
    ended = [finished_game(bots, style_id) for style_id in STYLE_IDS.values()]
    live = [start_game(bots, style_id)[0] for style_id in STYLE_IDS.values()]
    live += [dice_table(server, [f"{n:W<40}" for n in range(seats)]) for seats in (3, 6)]
    bots[0].offer(20)
    page = open_page(server, PHONE)
    sticking_out = """() => [...document.querySelectorAll("body *:not(.scroll *, .art *, svg *)")]
        .filter((each) => {
            const box = each.getBoundingClientRect();
            const frame = each.parentElement.closest(".felt, .panel, body").getBoundingClientRect();
            return box.width && (box.left < frame.left - 1 || box.right > frame.right + 1);
        })
        .map((each) => each.outerHTML.slice(0, 80))"""

    def check():
        assert (page.evaluate(sticking_out), page.evaluate("document.body.scrollWidth")) == ([], PHONE[0]), page.url

    addresses = ["", "games", "play", "write", "leaderboards", f"bots/{bots[0].id}", "tournaments"]
    addresses += [f"tournaments/{'W' * 40}", f"tournaments/{'W' * 40}/0", *(f"games/{each}" for each in live)]
    for address in addresses + [f"games/{each}/{step}" for each in ended for step in (3, "end")]:
        visit(page, address)
        check()
    for number, game in enumerate(STYLE_IDS):
        visit(page, f"play/{game}")
        page.get_by_role("button", name="Play housebot-competition").click()
        if number == 0:
            page.get_by_role("button", name="Start").click()
        expect(page.locator(".caption")).to_contain_text("Your move")
        check()


@slow
def test_an_empty_arena_an_outage_and_a_wrong_address_each_say_so(open_page, start_server):
    server = start_server()
    page = open_page(server, failing_requests=True)
    page.clock.install()
    visit(page, "")
    expect(page.locator(".shell")).to_contain_text(f"CROUPIER_SERVER={server.url}")
    expect(page.locator(".state")).to_have_text(
        [re.compile("No game is"), re.compile("No game has"), re.compile("not made")]
    )

    server.kill()
    page.clock.fast_forward(10_000)
    expect(page.locator(".stale")).to_be_visible()
    page.get_by_role("link", name="Leaderboards").click()
    expect(page.get_by_role("alert")).to_contain_text("can't be reached")
    server.restart()
    page.clock.fast_forward(200_000)
    expect(page.locator(".state")).to_contain_text("No rated game")
    expect(page.locator(".stale")).to_have_count(0)

    for address, words in [("games/1", "game"), ("bots/nobody", "bot"), ("tournaments/none", "tournament")]:
        page.goto(f"/#/{address}")
        expect(page.get_by_role("alert")).to_contain_text(words)
    page.goto("/#/elsewhere")
    expect(page.locator(".state")).to_contain_text("no such page")
