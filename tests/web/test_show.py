"""The show for a projector, which must never hold a result early."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import (
    DUPLICATE_HOLDEM,
    LONG_HOLDEM,
    PHONE,
    STYLE_IDS,
    Bot,
    button,
    card_name,
    finished_game,
    hosting,
    labels,
    make_tournament,
    plain,
    press,
    record,
    shortcut,
    start_game,
    visit,
)

pytestmark = pytest.mark.slow

TEAMS = ["Aces", "<b>Bishops</b>", "Clubs", "Dukes", "Wednesday Morning Group 05"]
SMALL_PROJECTOR = (1024, 768)
NO_SCORE = "0 : 0"


@pytest.fixture(scope="module")
def bots(server):
    with hosting(server) as arena:
        codes = [arena.invites.make(team=team) for team in TEAMS]
    return [Bot(server, f"team-{number}", InviteCode=code) for number, code in enumerate(codes)]


@pytest.fixture
def win(bots):
    def by_resignation(cup, winner, loser):
        game_id, players = start_game([bots[winner], bots[loser]], None, TournamentId=cup)
        players[1].call("Resign")
        return game_id

    return by_resignation


def knock_out(server, cup, teams, style_id=42, games=1, **terms):
    make_tournament(
        server, cup, style_id, teams=TEAMS[:teams], format_name="knockout", games_per_pairing=games, **terms
    )


def close(server, cup):
    with hosting(server) as arena:
        arena.director.set_close(cup, 0)


def text(page, selector):
    return plain(" ".join(page.locator(selector).all_text_contents()))


def steps(page):
    """Stops at each step, from the one on show to the last."""
    yield
    while button(page, "Next").is_enabled():
        press(page, "PageDown")
        yield


def whole_page(page):
    """The document holds its title."""
    return page.evaluate("document.documentElement.outerHTML")


def pages_of(page, cup):
    visit(page, f"show/{cup}")
    found = []
    for _ in steps(page):
        assert page.url.endswith(f"/#/show/{cup}")
        found.append((whole_page(page), text(page, ".progress, .title-card, .caption")))
    return found


def first_difference(page, one, other):
    """What each show says at the first step at which their pages differ at all."""
    pairs = zip(pages_of(page, one), pages_of(page, other), strict=False)
    return next((first[1], second[1]) for first, second in pairs if first[0] != second[0])


OPENING = [(3, 4), (3, 4), (1, 2), (2, 1), (1, 2), (1, 2)]


def test_two_knock_outs_look_the_same_until_the_game_in_which_they_part(page, server, win):
    """The second has other winners, deciders and a voided game to come, and no final yet."""
    for cup in "plain", "wild":
        knock_out(server, cup, 5, games=2, third_place=True, name="Cup")
        for game in OPENING:
            win(cup, *game)
    for game in [(0, 3), (0, 3), (2, 3), (2, 3), (0, 1), (0, 1)]:
        win("plain", *game)
    win("wild", 0, 3)
    with hosting(server) as arena:
        arena.director.void("wild", win("wild", 0, 3))
    for game in [(3, 0)] * 3:
        win("wild", *game)
    assert first_difference(page, "plain", "wild") == (
        "Semi-final · Game 2 of 2 · 0 of 56 cells Dukes resigned. Aces won by resignation.",
        "Semi-final · Game 2 of 2 · 0 of 56 cells Aces resigned. Dukes won by resignation.",
    )
    said = [words for _, words in pages_of(page, "plain")]
    assert "Semi-final <b>Bishops</b> wins the tie 3 to 1, after deciders." in said
    assert said[-2:] == ["Final Aces wins the final 2 to 0.", " Aces wins Cup"]


def test_a_disqualification_is_told_at_its_tie_and_no_sooner(page, server, win):
    for cup in "fair", "foul":
        knock_out(server, cup, 4, name="Cup")
        for game in (0, 3), (2, 1):
            win(cup, *game)
    with hosting(server) as arena:
        arena.director.set_disqualified("foul", "Clubs", True)
    assert first_difference(page, "fair", "foul") == (
        "Semi-final Game 1 ",
        "Semi-final <b>Bishops</b> wins the tie Clubs was disqualified.",
    )


def test_two_round_robins_look_the_same_until_the_game_in_which_they_part(page, server, win):
    for cup, later in ("league-a", [(0, 2), (1, 2)]), ("league-b", [(2, 0), (2, 1)]):
        make_tournament(server, cup, 42, teams=TEAMS[:3], games_per_pairing=1, name="League")
        for game in (1, 0), *later:
            win(cup, *game)
    first, second = first_difference(page, "league-a", "league-b")
    assert first.endswith("<b>Bishops</b> won by resignation.")
    assert second.endswith("Clubs won by resignation.")
    assert text(page, ".headline") == "Clubs wins League"
    press(page, "Home", "R", "R")
    assert page.locator(".so-far li").all_text_contents() == ["<b>Bishops</b>1", "Clubs1", "Aces0"]


def test_where_chips_rank_they_decide_a_tie_and_baselines_are_left_out(page, server, new_bot, win):
    terms = {"rank_by": "chips", "baselines": [new_bot().id], "games_per_pairing": 1, "name": "Chips"}
    make_tournament(server, "chips", DUPLICATE_HOLDEM, teams=TEAMS[:3], **terms)
    win("chips", 2, 1)
    won, _, lost, _ = (row["Chips"] for row in server.http.get("/arena/tournaments/chips").json()["Standings"])
    visit(page, "show/chips")
    press(page, "T")
    assert text(page, ".title-card, .caption") == f"Clubs wins the tie +{won} to \u2212{-lost}."
    press(page, "PageDown")
    expected = [f"Clubs+{won}", "Aces±0", f"<b>Bishops</b>\u2212{-lost}"]
    assert page.locator(".so-far li").all_text_contents() == expected


def test_holdem_shows_the_biggest_deals_and_no_card_or_chip_from_later(open_page, server, bots):
    def choose(state):
        if state["DealNumber"] == 14:
            return {"BetSize": state["MaxBetSize"]}
        bet = {3: 300, 9: 400}.get(state["DealNumber"], 0) * (state["Round"] == 1 and not state["CallSize"])
        return {"Fold": True} if state["DealNumber"] % 3 else {"BetSize": state["CallSize"] + bet}

    knock_out(server, "poker", 2, LONG_HOLDEM)
    game_id = finished_game(bots[:2], None, choose, TournamentId="poker")
    close(server, "poker")
    deals, page = record(server, game_id)["Deals"], open_page(server, SMALL_PROJECTOR)
    stacks = [
        deals[0]["StartingStacks"],
        *([s + n for s, n in zip(d["StartingStacks"], d["Nets"], strict=True)] for d in deals),
    ]
    visit(page, "show/poker")
    press(page, "PageDown", "PageDown")
    boards = {}
    for _ in steps(page):
        number = int(re.search(r"Deal (\d+) of 14", text(page, ".progress"))[1])
        has_ended = page.locator(".poker-seat .net").count() > 0
        known = stacks[: number + has_ended]
        assert len(page.locator(".graph polyline").first.get_attribute("points").split()) == len(known)
        assert page.locator(".graph > svg").get_attribute("viewBox") == f"0 0 {max(1, len(known) - 1)} 100"
        assert text(page, ".scale small") == f"{max(map(max, known)):,} {min(map(min, known)):,}"
        assert text(page, ".graph b") == "{:,} {:,}".format(*known[-1])
        board = labels(page, ".middle .card:not(.place)")
        assert board == list(map(card_name, deals[number - 1]["BoardCards"]))[: len(board)]
        boards.setdefault(number, []).append(len(board))
        assert page.locator(".chance").count() == (0 if has_ended else 2)
        assert page.evaluate("[document.documentElement.scrollWidth, document.documentElement.scrollHeight]") == [
            *SMALL_PROJECTOR
        ]
        if has_ended and number == 14:
            break
        assert text(page, ".scoreboard > b") == NO_SCORE
        assert has_ended or not re.search("won|winning|split", page.locator("main").inner_html())
    biggest = max(deals, key=lambda deal: abs(deal["Nets"][0]))
    assert biggest["DealNumber"] in boards
    assert len(boards) <= 5
    assert boards[14] == [0, 0, 0, 3, 4, 5]
    assert text(page, ".scoreboard > b") != NO_SCORE


def test_a_sealed_game_shows_no_hand_and_no_chance_until_an_all_in_is_called(page, server, bots):
    knock_out(server, "sealed", 2, 22)
    shove = {1: {"Fold": True}, 2: {"Fold": True}}
    finished_game(
        bots[:2], None, lambda s: shove.get(s["DealNumber"], {"BetSize": s["MaxBetSize"]}), TournamentId="sealed"
    )
    visit(page, "show/sealed")
    press(page, "PageDown", "PageDown")
    while "called" not in text(page, ".caption"):
        assert labels(page, ".poker-seat .card") == ["face-down card"] * 4
        assert page.locator(".odds").count() == 0
        press(page, "PageDown")
    assert sum(int(each.strip("%")) for each in page.locator(".chance b").all_inner_texts()) == 100
    assert page.locator(".turn, .middle .card:not(.place)").count() == 0


@pytest.mark.parametrize("game", STYLE_IDS)
@pytest.mark.parametrize("is_forfeited", [False, True])
def test_every_game_goes_forward_and_back_through_the_same_steps(open_page, server, bots, win, game, is_forfeited):
    cup = f"{game}-{is_forfeited}"
    make_tournament(server, cup, STYLE_IDS[game], teams=TEAMS[:2], games_per_pairing=1)
    if is_forfeited:
        win(cup, 1, 0)
    else:
        finished_game(bots[:2], None, TournamentId=cup)
        close(server, cup)
    page, forward, had_odds = open_page(server, PHONE if is_forfeited else SMALL_PROJECTOR), [], False
    visit(page, f"show/{cup}")
    for _ in steps(page):
        forward.append(page.locator(".picture, .caption").all_inner_texts())
        had_odds |= page.locator(".chance").count() > 0
        assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]
        expect(button(page, "Next")).to_be_in_viewport()
        if page.locator(".scene").count():
            assert page.locator(".graph").count() == (game != "four_in_a_row")
    assert had_odds or is_forfeited
    assert ("Aces resigned." in plain(forward[-3][1])) == is_forfeited
    for earlier in reversed(forward[:-1]):
        press(page, "PageUp")
        assert page.locator(".picture, .caption").all_inner_texts() == earlier
    expect(button(page, "Back")).to_be_disabled()


def test_a_reload_keeps_the_place_and_coming_afresh_starts_again_in_three_calls(page, server, bots):
    knock_out(server, "again", 2)
    finished_game(bots[:2], None, TournamentId="again")
    calls = []
    page.on("request", lambda request: calls.append(request.url))
    page.clock.install()
    visit(page, "show/again")
    assert len(calls) == 3
    beginning = whole_page(page)
    press(page, "Space", "ArrowRight", "PageDown", "PageDown")
    assert text(page, ".progress").endswith("2 of 56 cells")
    place = whole_page(page)
    page.reload()
    page.locator(".show:not([aria-busy])").wait_for()
    assert whole_page(page) == place
    for _ in range(3):
        page.keyboard.down("ArrowRight")
    assert text(page, ".progress").endswith("3 of 56 cells")
    press(page, "P")
    while button(page, "Pause").count():
        page.clock.run_for(1500)
    assert text(page, ".caption strong").endswith("won.")
    press(page, "T", "PageDown")
    assert " wins " in text(page, ".headline")
    page.get_by_role("link", name="Leave").click()
    page.get_by_role("link", name="The show of again").click()
    page.locator(".show:not([aria-busy])").wait_for()
    assert whole_page(page) == beginning


def test_a_running_tournament_is_waited_for_and_a_tie_that_changes_is_shown_again(page, server, bots, win):
    def catch_up():
        with page.expect_response("**/tournaments/live"):
            page.clock.fast_forward(20_000)

    knock_out(server, "live", 4)
    game_id, players = start_game([bots[0], bots[3]], None, TournamentId="live")
    page.clock.install()
    visit(page, "show/live")
    press(page, "PageDown", "PageDown")
    assert text(page, ".caption").startswith("It is being played.")
    players[1].call("Resign")
    catch_up()
    expect(button(page, "Next")).to_be_enabled()
    assert text(page, ".title-card, .scoreboard > b") == f"{NO_SCORE} Game 1"
    press(page, "G", "PageDown", "PageDown")
    assert text(page, ".winner bdi") == "Aces"

    with hosting(server) as arena:
        arena.director.void("live", game_id)
    win("live", 3, 0)
    page.reload()
    expect(page.locator(".headline")).to_contain_text("Aces")
    assert page.locator(".winner").count() == 0
    press(page, "O", "PageDown")
    assert text(page, ".caption").startswith("It has not started yet.")
    close(server, "live")
    catch_up()
    expect(shortcut(page, "G")).to_be_visible()
    press(page, "PageDown")
    assert text(page, ".caption").startswith("It was unplayed at the close, and is awarded.")


def test_space_is_the_next_step_even_after_a_click_on_another_button(page, server, win):
    knock_out(server, "clicked", 4)
    for game in (0, 3), (1, 2), (0, 1):
        win("clicked", *game)
    visit(page, "show/clicked")
    button(page, "Round's results").click()
    expect(page.locator(".winner")).to_have_count(2)
    press(page, "Space")
    assert text(page, ".progress, .title-card") == "Final Game 1"


def boxes(page, selector):
    return [each.bounding_box() for each in page.locator(selector).all()]


@pytest.mark.parametrize("size", [SMALL_PROJECTOR, (1280, 720), (375, 667)])
def test_long_names_keep_their_ends_and_cover_nothing(open_page, server, new_bot, size):
    cup = f"long-{size[0]}"
    teams = [f"Wednesday Morning {size[0]} Group {number}" for number in range(1, 17)]
    make_tournament(server, cup, 22, teams=teams, format_name="knockout", games_per_pairing=1)
    with hosting(server) as arena:
        pair = [new_bot(InviteCode=arena.invites.make(team=team)) for team in (teams[0], teams[-1])]
    finished_game(pair, None, TournamentId=cup)
    close(server, cup)
    page = open_page(server, size)
    visit(page, f"show/{cup}")
    press(page, "PageDown", "PageDown")
    is_whole = (
        "all => all.map((each) => each.scrollWidth <= each.clientWidth && each.scrollHeight < each.clientHeight + 5)"
    )
    assert page.locator(".plate .name, .graph .cut > :last-child").evaluate_all(is_whole) == [True] * 4
    [footer], chances = boxes(page, ".show > footer"), boxes(page, ".chance")
    assert [each["y"] + each["height"] <= footer["y"] for each in chances] == [True] * 2

    press(page, "T", "PageDown", "R")
    remarks, ties = (boxes(page, f".round:first-child {each}") for each in (".remark", ".tie"))
    for remark, below in zip(remarks[-7:-1], ties[2:], strict=True):
        assert remark["y"] + remark["height"] <= below["y"]
    press(page, "R", "R", "R")
    expect(page.locator(".round:last-child .winner")).to_be_in_viewport(ratio=0.99)
