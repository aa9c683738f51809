"""A person at tables of three to six."""

import re
from contextlib import closing
from random import Random

import pytest
from playwright.sync_api import expect

from tests.support.browser import (
    Bot,
    button,
    caption,
    card_name,
    log_in,
    own_moves,
    own_seat,
    play,
    play_to_the_end,
    reckless,
    record,
    seated,
    shortcut,
    table_of,
    table_style,
    visit,
)
from tests.support.server import Server, eventually
from tests.support.world import play_out

pytestmark = pytest.mark.slow

THREE, ONE_DIE, TWO_DICE, SHORT_STACKS = 60, 61, 62, 63
STYLES = (
    table_style(25, "holdem", 6, 'stack = 20000, deals = 3, betting = "standard"')
    + table_style(55, "liars_dice", 4, "dice_per_player = 2")
    + table_style(THREE, "holdem", 3, 'stack = 1000, deals = 3, betting = "standard"')
    + table_style(ONE_DIE, "liars_dice", 3, "dice_per_player = 1")
    + table_style(TWO_DICE, "liars_dice", 3, "dice_per_player = 2")
    + table_style(SHORT_STACKS, "holdem", 5, 'stack = 300, deals = 8, betting = "standard"')
)
FOLD, CHALLENGE = {"Fold": True}, {"Challenge": True}
TIMES = "\N{MULTIPLICATION SIGN}"


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    with closing(Server(tmp_path_factory.mktemp("tables"), styles=STYLES)) as started:
        yield started


@pytest.fixture
def table(new_bot):
    """Makes a game of three, and returns its players by seat."""

    return lambda style_id: table_of([new_bot() for _ in range(3)], style_id)[1]


def take_over(page, player):
    log_in(page, player.bot)
    game_id = player.state["GameId"]
    visit(page, f"play/{game_id}")
    return game_id


def bid(count, face):
    return {"BidCount": count, "BidDie": face}


def says(page, words):
    expect(page.locator(".caption")).to_contain_text(words)


@pytest.mark.parametrize(("game", "seats", "keys"), [("holdem", 6, "NC"), ("liars_dice", 4, "NCB")])
def test_a_whole_game_against_a_table_of_the_house(page, server, game, seats, keys):
    page.goto(f"/#/play/{game}")
    button(page, f"Sit down with {seats - 1} {TIMES} housebot-competition").click()
    button(page, "Start").click()
    game_id = seated(page)
    pressed = play_to_the_end(page, keys, page.keyboard.press)
    if button(page, "Keep watching").count():
        button(page, "Keep watching").click()
    expect(page.get_by_role("link", name="Play again")).to_be_visible()
    ended = record(server, game_id)
    rank, alone = ended["Ranks"][own_seat(page, ended)], ended["Winner"] == own_seat(page, ended)
    words = "You won" if alone else rf"You came (joint )?{rank}\w\w of {seats}"
    expect(page.locator(".final")).to_have_text(re.compile(words))
    assert (len(own_moves(page, server, game_id)), ended["Forfeits"]) == (len(pressed) - pressed.count("N"), [])


def test_the_lobby_counts_empty_seats_until_the_table_fills(page, server, new_bot):
    twice = new_bot()
    twice.offer(55), twice.offer(55)
    visit(page, "play/liars_dice")
    expect(page.locator(".row", has_text="Table 55")).to_contain_text(f"2 of 4 seats empty · waiting: {twice.id}")
    expect(button(page, f"Play {twice.id}")).to_have_count(0)
    button(page, "Sit down at Table 55").click()
    button(page, "Start").click()
    expect(page.locator("dialog")).to_contain_text("1 of 4 seats empty")
    last = new_bot().offer(55)
    assert seated(page) == last.state["GameId"]


def test_a_table_that_the_lobby_fills_is_rated_and_the_lobby_says_so(page, new_bot):
    for _ in range(2):
        new_bot().offer(THREE)
    visit(page, "play/holdem")
    expect(page.locator(".row", has_text="may be rated").locator("strong")).to_have_text(["Whoever is waiting"] * 3)
    button(page, f"Sit down at Table {THREE}").click()
    button(page, "Start").click()
    expect(page.locator(".rated")).to_have_text("Rated")


def test_a_move_that_falls_between_two_polls_is_shown_after_one_short_poll(page, table):
    players, held = table(THREE), []

    def move_first(route):
        held.append(route.request.post_data_json["MaximumWaitTime"])
        if len(held) == 2:
            play(players, (0, 60))
        route.continue_()

    page.route("**/Api/PollForGameState", move_first)
    take_over(page, players[2])
    says(page, f"Waiting for \u2068{players[1].bot.id}")
    expect(page.locator(".log")).to_contain_text("raised to 60")
    assert held[:2] == [0, 1000]
    page.unroute_all(behavior="wait")


def test_a_person_sees_no_hand_but_their_own_and_those_shown_down(page, server, new_bot):
    game_id, (person, *others) = table_of([new_bot() for _ in range(5)], SHORT_STACKS)
    choose = reckless(Random(3))
    page.add_init_script("""
        window.seen = new Set();
        new MutationObserver(() => {
            if (document.querySelector(".stage.over")) return;
            for (const [seat, chair] of document.querySelectorAll(".ring-seat").entries())
                for (const card of chair.querySelectorAll(".card:not(.back)"))
                    seen.add([document.querySelector(".progress").textContent, seat, card.ariaLabel].join("|"));
        }).observe(document, { subtree: true, childList: true });
    """)
    take_over(page, person)
    while not page.locator(".stage.over").count():
        for other in others:
            if (state := other.state)["IsMover"]:
                other.move(choose(state))
        page.evaluate("""document.querySelector(".controls :is([aria-keyshortcuts=N], [aria-keyshortcuts=C])")?.click();
            document.querySelector(".controls > button.primary")?.click()""")
    allowed = {
        f"Deal {deal['DealNumber']} of 8|{seat}|{card_name(code)}"
        for deal in record(server, game_id)["Deals"]
        for seat, hand in enumerate(deal["Hands"])
        for code in hand
        if seat == 0 or (deal["Showdown"] and not deal["Folded"][seat])
    }
    seen = set(page.evaluate("[...seen]"))
    assert seen <= allowed
    assert {each.split("|")[1] for each in seen} > {"0"}


@pytest.mark.parametrize("way", ["button", "another view", "another site"])
def test_a_person_who_stops_waiting_leaves_no_offer(page, new_bot, way):
    person = new_bot()
    log_in(page, person)
    visit(page, "play/holdem")
    button(page, "Sit down at Table 25").click()
    expect(page.locator("dialog")).to_contain_text("5 of 6 seats empty")
    assert len(person.call("GetMyGames")["Games"]) == 1
    if way == "button":
        button(page, "Stop waiting").click()
    else:
        page.goto("/#/games" if way == "another view" else "about:blank")
    eventually(lambda: page.wait_for_timeout(10) or not person.call("GetMyGames")["Games"])


def test_the_house_of_the_two_seat_lobby_is_never_a_larger_table(open_page, start_server):
    server = start_server(styles=table_style(22, "holdem", 3, 'betting = "standard"'))
    page = open_page(server)
    visit(page, "play/holdem")
    button(page, "Play housebot-practise").click()
    button(page, "Start").click()
    assert len(record(server, seated(page))["Players"]) == 2


def test_the_pot_shortcut_counts_every_bet(page, table):
    players = table(THREE)
    take_over(page, players[2])
    says(page, f"Waiting for \u2068{players[0].bot.id}")
    play(players, (0, 60), (1, 50))
    says(page, "Your move")
    expect(page.locator(".ring-seat .beside")).to_have_text(["Raised to 60", "Called to 60", "Blind 20"])
    expect(page.locator(".chair-0 .name")).to_have_text("You")
    page.keyboard.press("p")
    button(page, "Raise to 240").click()
    expect(page.locator(".log")).to_contain_text("You raised to 240")
    assert players[0].state["CallSize"] == 180


def test_a_short_all_in_closes_the_raise_and_says_why(page, table):
    players = table(THREE)
    play(players, (0, 700), (1, 690), (2, FOLD), (1, FOLD))  # Seat 1 is left with 300.
    play(players, (1, 20), (2, 240), (0, 230), (1, 280))
    take_over(page, players[2])
    expect(page.locator(".controls button")).to_have_text([re.compile("^Fold"), re.compile("^Call 50")])
    expect(page.locator(".controls")).to_contain_text("less than a full raise")


def test_a_person_who_folded_is_shown_how_the_deal_ended(page, table):
    players = table(THREE)
    take_over(page, players[0])
    shortcut(page, "F").click()
    says(page, f"Waiting for \u2068{players[1].bot.id}")
    play(players, (1, 90), (2, FOLD))
    expect(shortcut(page, "N")).to_be_visible()
    assert caption(page) == f"{players[2].bot.id} folded. {players[1].bot.id} won 20."
    expect(page.locator(".plate .chips")).to_have_text(["1,000", "1,020", "980"])


def test_a_seat_that_leaves_mid_turn_makes_the_person_choose_again(page, server, table):
    players = table(TWO_DICE)
    play(players, (0, bid(1, 2)))
    game_id = take_over(page, players[1])
    says(page, "Your move")
    players[0].call("Resign")
    shortcut(page, "C").click()
    says(page, "Choose again")
    assert caption(page).startswith(f"{players[0].bot.id} is out of the game.")
    expect(button(page, "Challenge")).to_be_disabled()
    shortcut(page, "B").click()
    expect(page.locator(".log")).to_have_text("You bid 1 one")
    players[2].call("Resign")
    expect(page.locator(".final")).to_have_text("You won.")
    assert [move["BidDie"] for move in own_moves(page, server, game_id)] == [1]


def test_a_move_that_was_pressed_before_a_seat_left_is_not_sent_after_a_reload(open_page, server, table):
    players, page = table(TWO_DICE), open_page(server, failing_requests=True)
    play(players, (0, bid(3, 2)))
    take_over(page, players[1])
    page.route("**/Api/MakeMove", lambda route: route.abort())
    shortcut(page, "B").click()
    says(page, "Your move is kept")
    address = page.url
    page.goto("about:blank")
    page.unroute("**/Api/MakeMove")
    players[0].call("Resign")
    page.goto(address)
    expect(button(page, "Bid 1 one")).to_be_visible()


def test_a_person_who_is_knocked_out_may_watch_to_the_end(page, table):
    while True:  # Until the bid below is sure to be false.
        players = table(ONE_DIE)
        if players[0].state["Dice"] != [6]:
            break
    play(players, (0, bid(3, 6)))
    game_id = take_over(page, players[0])
    play(players, (1, CHALLENGE))
    expect(page.locator(".final")).to_have_text("You are out.")
    says(page, "You lost your last die.")
    page.get_by_role("link", name="Leave the table").click()
    expect(button(page, "Play housebot-practise")).to_be_visible()
    page.wait_for_load_state("networkidle")
    expect(page.get_by_role("link", name="Resume your game")).to_have_count(0)
    visit(page, f"play/{game_id}")
    button(page, "Keep watching").click()
    play(players, (1, bid(1, 4)))
    says(page, "bid 1 four")
    play_out(players[1:])
    expect(page.locator(".final")).to_have_text("You came 3rd of 3.")


def test_a_person_who_resigns_has_their_rank_while_the_rest_play_on(page, server, table):
    players = table(THREE)
    game_id = take_over(page, players[1])
    button(page, "Resign").click()
    button(page, "Yes, resign").click()
    expect(page.locator(".final")).to_have_text("You resigned, and came 3rd of 3.")
    expect(page.get_by_role("link", name="Leave the table")).to_be_visible()
    assert record(server, game_id)["Status"] == "RUNNING"
    play_out(players)
    expect(page.locator(".finish li").last).to_contain_text("resigned")
    expect(page.locator(".final")).to_have_text("You resigned, and came 3rd of 3.")


def test_running_out_of_time_gives_a_rank_without_a_click(open_page, start_server):
    server = start_server(styles=table_style(THREE, "holdem", 3, 'deals = 3, betting = "standard"', 1000))
    page, person = open_page(server), Bot(server, "slow")
    log_in(page, person)
    game_id = person.offer(THREE, OpponentId="housebot-competition", StartGraceMs=5000).state["GameId"]
    page.goto(f"/#/play/{game_id}")
    expect(page.locator(".final")).to_have_text("You ran out of time, and came 3rd of 3.")


def test_a_phone_shows_the_clock_the_table_and_the_buttons_together(open_page, server):
    page = open_page(server, (375, 667))
    page.goto("/#/play/holdem")
    button(page, f"Sit down with 5 {TIMES} housebot-competition").click()
    button(page, "Start").click()
    says(page, "Your move")
    for part in ".clock", ".felt", ".controls":
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    table_top = page.locator(".felt").bounding_box()["y"]
    button(page, "Resign").click()
    button(page, "Yes, resign").click()
    expect(page.locator(".final")).to_be_in_viewport(ratio=1)
    assert page.locator(".felt").bounding_box()["y"] == table_top, "with the clock and without it"


def test_a_person_who_loses_an_all_in_is_shown_the_showdown_that_put_them_out(page, table):
    while True:  # Until the pot is not split.
        players = table(THREE)
        play(players, (0, 1000), (1, 990), (2, FOLD))
        if losers := [each for each in players[:2] if not each.state["PlayerStack"]]:
            break
    take_over(page, losers[0])
    expect(page.locator(".final")).to_have_text("You are out.")
    says(page, "won 1,020: ")
    expect(page.locator(".chair-0 .holding")).to_contain_text("out")
    expect(page.locator(".ring-seat .card.back")).to_have_count(2)
    button(page, "Keep watching").click()
    expect(page.locator(".chair-0 .beside")).to_have_text("out")
    expect(page.locator(".ring-seat .card:not(.back)")).to_have_count(0)
