"""A person plays in Chromium."""

import re
import threading

import pytest
from playwright.sync_api import expect

from tests.support.browser import (
    STYLE_IDS,
    against_a_bot,
    button,
    card_name,
    hosting,
    labels,
    let_the_person_move,
    own_moves,
    own_seat,
    play_to_the_end,
    record,
    resign,
    seated,
    shortcut,
    sit_down,
)
from tests.support.world import simple_move

pytestmark = pytest.mark.slow

# In each game, the keys of the buttons to press: the first that is there.
PREFERENCES = {"holdem": "NC", "blackjack": "NBS", "four_in_a_row": "1234567", "liars_dice": "NCB"}


def tab_to(page, target):
    expect(target).to_be_visible()
    for _ in range(40):
        page.keyboard.press("Tab")
        if target.evaluate("element => element === document.activeElement"):
            return page.keyboard.press("Enter")
    pytest.fail("Tab never reached it")


def expect_the_true_result(page, server, game_id):
    ended = record(server, game_id)
    assert (ended["Status"], ended["Reason"]) == ("ENDED", "FINISHED")
    words = {None: "Drawn.", own_seat(page, ended): "You won."}.get(ended["Winner"], "You lost.")
    expect(page.locator(".final")).to_have_text(words)


@pytest.mark.parametrize("game", STYLE_IDS)
def test_a_whole_game_by_mouse_alone(page, server, game):
    game_id = sit_down(page, game)
    pressed = play_to_the_end(page, PREFERENCES[game], lambda key: shortcut(page, key).click())
    expect_the_true_result(page, server, game_id)
    assert len(own_moves(page, server, game_id)) == len(pressed) - pressed.count("N")
    page.get_by_role("link", name="Watch the replay").click()
    expect(page.locator(".move-link")).to_contain_text("Move 0 of")


@pytest.mark.parametrize("game", STYLE_IDS)
def test_a_whole_game_by_keyboard_alone(page, server, game):
    page.goto("/")
    tab_to(page, page.locator(f'a[href="#/play/{game}"]'))
    tab_to(page, button(page, "Play housebot-competition"))
    expect(page.get_by_label("Name", exact=True)).to_be_focused()
    page.keyboard.type(f" Typist.{game} \n")
    game_id = seated(page)
    play_to_the_end(page, PREFERENCES[game], lambda key: page.keyboard.press(key.lower()))
    expect_the_true_result(page, server, game_id)
    assert f"Typist.{game}" in record(server, game_id)["Players"]
    tab_to(page, page.get_by_role("link", name="Play again"))
    expect(button(page, "Play housebot-practise")).to_be_visible()


def test_a_whole_game_against_a_waiting_bot_on_its_own_clock(page, server, new_bot):
    bot = new_bot()
    rival = bot.offer(37)

    def keep_playing():
        while (state := rival.poll(1000)["GameState"])["GameStatus"] == "RUNNING":
            if state["IsMover"]:
                rival.move(simple_move(state))

    page.goto("/#/play/holdem")
    expect(page.locator(".row", has_text=bot.id)).to_contain_text("only 30 s a move")
    game_id = sit_down(page, "holdem", bot.id)
    thread = threading.Thread(target=keep_playing, daemon=True)
    thread.start()
    pressed = play_to_the_end(page, PREFERENCES["holdem"], page.keyboard.press)
    thread.join()
    expect_the_true_result(page, server, game_id)
    assert record(server, game_id)["GameStyleId"] == 37
    assert pressed.count("N") == 9, "each showdown but the last waits to be read"


def test_a_challenge_to_a_bot_that_has_gone_leaves_no_offer(page, server, new_bot):
    bot = new_bot()
    offer = bot.offer(40)
    page.goto("/#/play/four_in_a_row")
    button(page, f"Play {bot.id}").click()
    offer.call("CancelGameOffer")
    button(page, "Start").click()
    expect(page.get_by_role("alert")).to_contain_text(f"{bot.id} is no longer waiting")
    login = page.evaluate("JSON.parse(localStorage['croupier.login'])")
    assert server.call("GetMyGames", **login)["Games"] == []


def test_the_keyboard_keeps_its_place_in_the_lobby_when_a_bot_arrives(page, new_bot):
    page.clock.install()
    page.goto("/#/play/blackjack")
    button(page, "Play housebot-competition").focus()
    bot = new_bot()
    offer = bot.offer(30)
    page.clock.fast_forward(60_000)
    expect(button(page, f"Play {bot.id}")).to_be_visible()
    offer.call("CancelGameOffer")
    expect(button(page, "Play housebot-competition")).to_be_focused()


def test_a_reload_resumes_the_game_and_so_does_the_lobby(page, new_bot):
    game_id, rival = against_a_bot(page, new_bot, "liars_dice")
    let_the_person_move(page, rival)
    dice = labels(page, ".near .die")
    page.reload()
    expect(page.get_by_role("timer")).to_have_text(re.compile(r"\d+:\d\d"))
    assert (labels(page, ".near .die"), len(dice)) == (dice, 2)
    page.goto("/#/play")
    page.get_by_role("link", name="Resume your game").click()
    assert seated(page) == game_id
    resign(page)
    assert rival.state["GameStatus"] == "WON"


def test_a_move_whose_reply_is_lost_is_played_once(open_page, server):
    page = open_page(server, failing_requests=True)
    game_id = sit_down(page, "four_in_a_row")
    sent = []

    def lose_the_first_reply(route):
        sent.append(route.request.post_data_json["MoveNumber"])
        response = route.fetch()
        route.fulfill(response=response) if len(sent) > 1 else route.abort()

    page.route("**/Api/MakeMove", lose_the_first_reply)
    shortcut(page, 4).click()
    expect(shortcut(page, 4)).to_have_attribute("aria-label", re.compile("You"))
    resign(page)
    assert (sent, own_moves(page, server, game_id)) == ([1, 1], [{"Column": 3}])


def test_a_raise_is_typed_as_a_total_and_a_showdown_waits_to_be_read(page, server, new_bot):
    game_id, rival = against_a_bot(page, new_bot, "holdem")
    let_the_person_move(page, rival)
    hand = labels(page, ".poker-seat:last-child .card")
    assert labels(page, ".poker-seat:first-child .card") == ["face-down card"] * 2
    chips = page.get_by_label("Chips", exact=True)
    chips.fill("2001")
    chips.press("Enter")
    chips.fill("100")
    chips.press("Enter")
    expect(page.locator(".log")).to_contain_text("You raised to 100")
    assert rival.state["OpponentRoundBetTotal"] == 100

    while (state := rival.poll(100)["GameState"])["Round"] < 4:
        if state["IsMover"]:
            if (state := rival.move(simple_move(state))["GameState"])["Round"] == 4:
                break
        elif shortcut(page, "C").count():
            page.keyboard.press("c")
    shown = page.wait_for_function("""() => document.querySelector('[aria-keyshortcuts="N"]')
        && [...document.querySelectorAll(".poker-seat:first-child .card")].map((card) => card.ariaLabel)""")
    assert shown.json_value() == [card_name(code) for code in state["PlayerHand"]]
    assert hand == [card_name(code) for code in state["OpponentHand"]]
    # Left alone, the game moves on, and the deal stays in view beside the next.
    expect(page.locator(".recap .card")).to_have_count(9)
    resign(page)
    assert abs(record(server, game_id)["Deals"][0]["Nets"][0]) in (0, 100)


def test_a_bid_is_built_from_keys_and_never_falls_below_the_last(page, new_bot):
    _, rival = against_a_bot(page, new_bot, "liars_dice")
    if not rival.state["IsMover"]:
        shortcut(page, "B").click()
        expect(page.locator(".log")).to_contain_text("You bid 1 one")
    let_the_person_move(page, rival, lambda state: {"BidCount": 2, "BidDie": 4})
    for key, bid in [("6", "2 sixes"), ("4", "3 fours"), ("ArrowDown", "3 fours"), *[("ArrowUp", "4 fours")] * 2]:
        page.keyboard.press(key)
        expect(button(page, f"Bid {bid}")).to_be_visible()
    page.keyboard.press("b")
    expect(page.locator(".log")).to_contain_text("You bid 4 fours")
    dice = rival.move({"Challenge": True})["GameState"]["PreviousRound"]
    expect(page.locator(".found")).to_have_text(f"{(dice['Dice'] + dice['OpponentDice']).count(4)} on the table")


def test_a_double_click_is_one_move(page, server):
    game_id = sit_down(page, "four_in_a_row")
    shortcut(page, 1).click()
    expect(shortcut(page, 1)).to_have_attribute("aria-label", re.compile("You"))
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    shortcut(page, 7).click()
    expect(shortcut(page, 7)).to_have_attribute("aria-label", re.compile("You"))
    resign(page)
    assert own_moves(page, server, game_id) == [{"Column": 0}, {"Column": 6}]


def test_running_out_of_time_is_shown_without_a_click(open_page, start_server):
    style = '[[style]]\nid = 42\ngame = "four_in_a_row"\nstake = 0\nprize = 0\nmove_time_ms = 1000'
    page = open_page(start_server(styles=style))
    sit_down(page, "four_in_a_row")
    expect(page.locator(".final")).to_have_text("You lost on time.")


def test_signing_up_explains_each_refusal_and_asks_for_an_invite_only_when_needed(open_page, start_server):
    server = start_server("--registration", "invite")
    with hosting(server) as arena:
        code = arena.invites.make(uses=2)
    server.call("RegisterBot", BotId="taken", InviteCode=code)
    page = open_page(server)
    page.goto("/#/play")
    page.evaluate("""localStorage["croupier.login"] = JSON.stringify({ BotId: "from-before", BotPassword: "old" })""")
    button(page, "Play housebot-practise").click()
    expect(page.get_by_role("alert")).to_contain_text("no longer knows from-before")

    button(page, "Play housebot-practise").click()
    name, invite = page.get_by_label("Name", exact=True), page.get_by_label("Invite code")
    expect(name).to_be_visible()
    expect(invite).to_be_hidden()
    for field, text, answer in [
        (name, "Ada Lovelace", "with no spaces"),
        (name, "Ada", "needs an invite code. Ask the host for one, and keep your team's own code"),
        (invite, "wrong", "not known here"),
    ]:
        field.fill(text)
        field.press("Enter")
        expect(page.locator("dialog .problem")).to_contain_text(answer)
    invite.fill(f" {code.upper()} ")
    name.fill("TAKEN")
    name.press("Enter")
    expect(page.locator("dialog .problem")).to_contain_text("is taken")
    name.fill("Ada")
    name.press("Enter")
    assert "Ada" in record(server, seated(page))["Players"]
