"""A spectator at tables of three to six."""

import re
from contextlib import closing
from random import Random

import pytest
from playwright.sync_api import expect

from croupier.server.data_folder import open_store
from gamecore.clock import SystemClock
from gamecore.games.holdem.hands import hand_rank
from tests.support.browser import (
    Bot,
    caption,
    finished_game,
    garbled_frames,
    labels,
    misplaced,
    plain,
    play,
    reckless,
    record,
    table_of,
    table_style,
    visit,
)
from tests.support.clock import FakeClock
from tests.support.server import Server
from tests.support.world import World, play_out, simple_move

pytestmark = pytest.mark.slow

SIX, THREE, SHORT_STACKS, DICE = 60, 61, 62, 63
STYLES = (
    table_style(SIX, "holdem", 6, 'stack = 2000, deals = 3, betting = "standard"')
    + table_style(THREE, "holdem", 3, 'stack = 1000, deals = 3, betting = "standard"')
    + table_style(SHORT_STACKS, "holdem", 6, 'stack = 205, deals = 30, betting = "standard"')
    + "".join(
        table_style(
            70 + seats, "holdem", seats, f'stack = 300, deals = 6, betting = "standard", reset_stacks = {reset}'
        )
        for seats, reset in [(3, "false"), (4, "true"), (5, "false"), (6, "true")]
    )
    + table_style(DICE, "liars_dice", 6, "dice_per_player = 2")
)
FOLD = {"Fold": True}


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    with closing(Server(tmp_path_factory.mktemp("tables"), styles=STYLES)) as started:
        yield started


def asides(page):
    return page.locator(".ring-seat .beside")


def test_a_live_table_shows_the_blinds_the_turn_and_what_each_seat_did(page, new_bot):
    game_id, players = table_of([new_bot() for _ in range(6)], SIX)
    play(players, (3, 60), (4, FOLD), (5, 2000))
    players[1].call("Resign")
    visit(page, f"games/{game_id}")
    expect(asides(page)).to_have_text(["", "left", "Blind 20", "Raised to 60", "folded", "All-in 2,000"])
    badges = [labels(page, f".chair-{seat} .holding [role=img]") for seat in range(4)]
    assert badges == [["dealer"], ["small blind"], ["big blind"], []]
    expect(page.locator(".plate.moving .name")).to_have_text([players[0].bot.id])
    expect(page.locator(".pot .chips")).to_have_text("2,090")
    assert set(labels(page, ".ring-seat .card")) == {"face-down card"}
    assert caption(page) == f"{players[5].bot.id} raised to 2,000, all-in"


def test_a_side_pot_is_shown_while_it_is_played_for(page, new_bot):
    game_id, players = table_of([new_bot() for _ in range(3)], THREE)
    play(players, (0, 700), (1, 690), (2, FOLD), (1, FOLD))  # Seat 1 is left with 300.
    play(players, (1, 300), (2, 290), (0, 280), (2, 100), (0, 100))
    visit(page, f"games/{game_id}")
    expect(page.locator(".side-pots")).to_have_text("Main 900 · side 200")
    expect(page.locator(".chair-2 .beside")).to_have_text("All-in")


def stakes_of(deal):
    order = [seat % 6 for seat in range(deal["Dealer"] + 1, deal["Dealer"] + 7) if deal["Hands"][seat % 6]]
    blinds = dict(zip(order[:2] if len(order) > 2 else order[::-1], (10, 20), strict=True))
    stakes = [min(blinds.get(seat, 0), stack) for seat, stack in enumerate(deal["StartingStacks"])]
    for action in deal["Actions"]:
        stakes[action["Seat"]] += action["BetSize"]
    return stakes


def test_every_verdict_agrees_with_the_chips_that_the_server_paid(page, server):
    luck = Random(1)

    def choose(state):
        """The first deal leaves the stacks uneven, and then most go all-in."""
        if state["CallSize"] and luck.random() < 0.2:
            return FOLD
        if state["DealNumber"] > 1:
            return {"BetSize": state["MaxBetSize"]}
        return {"BetSize": state["CallSize"] or state["MinRaiseSize"] or 0}

    with closing(open_store(server.data)) as store:  # The server's own cards can't be seeded.
        world = World(store, FakeClock(SystemClock().now()))
        bots = [world.register(f"paid-{number}") for number in range(6)]
        game_ids = [finished_game(bots, SHORT_STACKS, choose) for _ in range(10)]
    side_pots = splits = 0
    for game in (record(server, game_id) for game_id in game_ids):
        visit(page, f"games/{game['GameId']}")
        expect(page.locator(".deal")).to_have_count(len(game["Deals"]))
        for deal, text in zip(game["Deals"], page.locator(".deal .note").all_inner_texts(), strict=True):
            stakes, verdict = stakes_of(deal), plain(text).removeprefix("A blind was all-in. ")
            taken = [net + min(stake, sorted(stakes)[-2]) for net, stake in zip(deal["Nets"], stakes, strict=True)]
            told = [0] * 6
            for names, chips in re.findall(r"([^.]+) (?:took|split) [^:]*?(?:of |, )([\d,]+)(?: in all)?:", verdict):
                seats = [game["Players"].index(name) for name in re.findall(r"paid-\d", names)]
                for seat in seats:
                    told[seat] += int(chips.replace(",", "")) / len(seats)
            if any(told):
                assert told == pytest.approx(taken, abs=2), (deal, verdict)  # Odd chips.
            else:
                named = re.findall(r"paid-\d", verdict.split(" folded. ")[-1])
                assert named == [name for name, chips in zip(game["Players"], taken, strict=True) if chips], deal
            side_pots += any(told)
            splits += " split " in verdict
    assert side_pots >= 10
    assert splits >= 2


def test_a_replay_names_only_unfolded_hands_and_ends_in_the_order_of_finish(page, server, new_bot):
    game_id, players = table_of([new_bot() for _ in range(6)], SIX)
    names = [player.bot.id for player in players]
    players[5].call("Resign")
    play(players, (3, FOLD))
    play_out(players)
    game = record(server, game_id)
    visit(page, f"games/{game_id}/1")
    assert caption(page) == f"{names[5]} resigned."
    page.keyboard.press("ArrowRight")
    expect(page.locator(".caption")).to_contain_text("folded.")
    page.locator(".deal").first.click()
    expect(page.locator(".pot")).to_have_text("Showdown")
    hands = page.locator(".hand-name").all_text_contents()
    assert [hand == "folded" for hand in hands] == [False, False, False, True, False, True]
    deal = game["Deals"][0]
    best = min((0, 1, 2, 4), key=lambda seat: hand_rank((*deal["Hands"][seat], *deal["BoardCards"])))
    assert hands[best] in caption(page)

    page.keyboard.press("End")
    expect(asides(page).last).to_have_text("left")
    order = sorted(range(6), key=game["Ranks"].__getitem__)
    expect(page.locator(".finish a")).to_have_text([names[seat] for seat in order])
    expect(page.locator(".finish .rank")).to_have_text([str(rank) for rank in sorted(game["Ranks"])])
    expect(page.locator(".finish li").last).to_contain_text("resigned")
    expect(page.locator(".graph b")).to_have_text([f"{stack:,}" for stack in game["View"]["Stacks"]])
    visit(page, f"bots/{names[5]}")
    expect(page.locator(".row .at-table").last).to_have_text(f"6th {names[5]}")


@pytest.mark.parametrize("style_id", [73, 74, 75, 76, DICE])
def test_every_frame_is_drawn_and_worded_as_seats_leave(page, server, new_bot, style_id):
    luck = Random(style_id)
    game_id, players = table_of([new_bot() for _ in range(6 if style_id == DICE else style_id - 70)], style_id)
    choose, leavers = simple_move if style_id == DICE else reckless(luck), luck.sample(players, len(players) // 2)

    def leave_or_choose(state):
        others = [each for each in leavers if each is not players[state["Seat"]]]
        if others and luck.random() < 0.15:
            leavers.remove(others[0])
            others[0].call("Resign")
            return None
        return choose(state)

    while running := [each for each in players if each.state["GameStatus"] == "RUNNING"]:
        for player in running:
            if (state := player.state)["IsMover"] and (move := leave_or_choose(state)):
                player.move(move)
    visit(page, f"games/{game_id}")
    assert garbled_frames(page, server.http.get(f"/arena/games/{game_id}/frames").json()["Total"]) == []
    expect(page.locator(".finish .rank")).to_have_text([str(rank) for rank in sorted(record(server, game_id)["Ranks"])])


def test_a_game_that_the_last_rival_resigns_is_not_called_won_by_resignation(page, new_bot):
    game_id, players = table_of([new_bot() for _ in range(3)], THREE)
    play(players, (0, FOLD))
    players[1].call("Resign")
    players[0].call("Resign")
    visit(page, f"games/{game_id}/2")
    _, second, third = (player.bot.id for player in players)
    assert caption(page).startswith(f"{second} resigned. ")
    assert caption(page).endswith(f"{third} won 10.")
    expect(page.locator(".outcome")).to_have_text(re.compile("won the game$"))


def test_copies_of_a_house_bot_are_numbered_at_the_table_and_counted_in_lists(page, new_bot):
    bot = new_bot()
    game_id = bot.offer(SIX, OpponentId="housebot-practise").state["GameId"]
    visit(page, f"bots/{bot.id}")
    expect(page.locator(".row .players")).to_contain_text("housebot-practise \N{MULTIPLICATION SIGN}5")
    visit(page, f"games/{game_id}")
    names = page.locator(".plate .name").all_text_contents()
    assert [name for name in names if name != bot.id] == [f"housebot-practise #{copy}" for copy in range(1, 6)]


def test_a_dice_table_keeps_its_graph_when_a_seat_leaves(page, server, new_bot):
    game_id, players = table_of([new_bot() for _ in range(6)], DICE)
    play(players, (0, {"BidCount": 1, "BidDie": 2}), (1, {"BidCount": 2, "BidDie": 6}))
    visit(page, f"games/{game_id}")
    expect(page.locator(".said:not(:empty)")).to_have_text(["bid 2 sixes", "bid 1 two"])
    players[4].call("Resign")
    play_out(players)
    expect(page.locator(".finish li").last).to_contain_text(f"{players[4].bot.id}resigned")
    expect(page.locator(".graph b")).to_have_text([str(dice) for dice in record(server, game_id)["View"]["DiceCounts"]])


@pytest.mark.parametrize("size", [(1280, 720), (1024, 768), (375, 667)])
def test_six_long_names_neither_overlap_nor_stick_out(open_page, server, size):
    bots = [Bot(server, f"{size[0]}-{number}".rjust(40, "W")) for number in range(6)]
    games = [finished_game(bots, SHORT_STACKS, reckless(Random(2))), finished_game(bots, DICE)]
    page = open_page(server, size)
    for address in [f"games/{game_id}/{step}" for game_id in games for step in (2, 8, 20, "end")]:
        visit(page, address)
        assert (misplaced(page), page.evaluate("document.body.scrollWidth")) == ([], size[0]), address
    visit(page, f"bots/{bots[0].id}")
    assert page.evaluate("document.body.scrollWidth") == size[0]
