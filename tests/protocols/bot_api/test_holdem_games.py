"""Whole games of Hold'em through the handlers, and how showdowns are shown."""

import re

import pytest

from gamecore.kit.chance import seed_hash
from tests.support.world import play_out, simple_move

SHORT = """
[[style]]
id = 1
game = "holdem"
stake = 100
move_time_ms = 3000
rules = { deals = 2 }
"""


def check_down(dealer, big_blind):
    """Play a deal to its showdown, which the dealer's last check brings. Returns that move's reply."""
    dealer.move({"BetSize": 10})
    for player in (big_blind, big_blind, dealer, big_blind, dealer, big_blind):
        assert player.move({"BetSize": 0})["Result"] == "SUCCESS"
    return dealer.move({"BetSize": 0}, MaximumWaitTime=5000)


def test_a_whole_game_is_played_and_settled(world):
    players = world.match(10)
    finals = play_out(players)
    winner, loser = sorted((0, 1), key=lambda seat: -finals[seat]["PlayerStack"])
    assert (finals[winner]["GameStatus"], finals[loser]["GameStatus"]) == ("WON", "LOST")
    assert finals[0]["PlayerStack"] + finals[1]["PlayerStack"] == 2000
    assert (players[winner].bot.balance, players[loser].bot.balance) == (20_001, 19_999)
    game = world.arena.games.get(finals[0]["GameId"]).value
    assert finals[0]["SeedHash"] == seed_hash(game.state.seed)
    assert len(world.arena.games.moves(game)) == 80


def test_the_first_state_has_every_field(world):
    dealer, _ = world.match(9)
    state = dealer.state
    hand, opponent = state.pop("PlayerHand"), ({"ann", "bob"} - {dealer.bot.id}).pop()
    assert all(re.fullmatch("[2-9TJQKA][CDHS]", card) for card in hand)
    assert re.fullmatch("[0-9a-f]{64}", state.pop("SeedHash"))
    assert 0 < state.pop("GameId") < 2**31
    facts = {"Folded": False, "Out": False, "Bankroll": None}
    assert state == {
        "OpponentId": opponent,
        "Seat": 0,
        "Rank": None,
        "Seats": [
            {"Id": dealer.bot.id, "Stack": 990, "RoundBetTotal": 10, "DealBetTotal": 10, "Hand": hand, **facts},
            {"Id": opponent, "Stack": 980, "RoundBetTotal": 20, "DealBetTotal": 20, "Hand": ["XX", "XX"], **facts},
        ],
        "Mover": 0,
        "Dealer": 0,
        "Bankroll": None,
        "BigBlind": 20,
        "BoardCards": [],
        "CallSize": 10,
        "DealActions": [],
        "DealCount": 10,
        "DealNumber": 1,
        "EndReason": None,
        "EndedDeals": [],
        "GameStatus": "RUNNING",
        "IsDealer": True,
        "IsMover": True,
        "MandatoryResponse": True,
        "MaxBetSize": 990,
        "MinRaiseSize": 11,
        "MoveNumber": 1,
        "OpponentHand": ["XX", "XX"],
        "OpponentRoundBetTotal": 20,
        "OpponentStack": 980,
        "PlayerRoundBetTotal": 10,
        "PlayerStack": 990,
        "PotAfterPreviousRound": 0,
        "PreviousDeal": None,
        "ResponseDeadline": "2027-01-15T08:00:03.000Z",
        "Round": 0,
        "SmallBlind": 10,
        "TimeLeftMs": 3000,
    }


def test_a_draw_returns_both_stakes(world):
    world.load_styles(SHORT)
    players = world.match(1)
    finals = play_out(players, lambda state: {"IsFold": True})
    assert [state["GameStatus"] for state in finals] == ["DRAWN", "DRAWN"]
    assert [player.bot.balance for player in players] == [20_000, 20_000]


def test_a_missing_move_folds_in_classic_betting(world):
    dealer, _ = world.match(9)
    assert dealer.call("MakeMove")["GameState"]["PreviousDeal"]["Net"] == -10


def test_each_seat_is_shown_each_showdown_once(world):
    dealer, big_blind = world.match(9)
    started = world.clock.now()
    closing = check_down(dealer, big_blind)["GameState"]
    assert big_blind.move({"BetSize": 0}, MoveNumber=99)["Result"] == "NOT_YOUR_MOVE"
    assert big_blind.call("CancelGameOffer")["GameState"]["DealNumber"] == 2
    shown = big_blind.poll(5000)["GameState"]
    for state, other in ((closing, shown), (shown, closing)):
        assert (state["Round"], state["DealNumber"], state["IsMover"], len(state["BoardCards"])) == (4, 1, False, 5)
        assert state["OpponentHand"] == other["PlayerHand"]
        assert (state["PlayerStack"] + state["OpponentStack"], state["PlayerRoundBetTotal"]) == (2000, 0)
    for player in (dealer, big_blind):
        state = player.poll(5000)["GameState"]
        assert (state["Round"], state["DealNumber"]) == (0, 2)
    assert world.clock.now() == started


def test_a_showdown_adds_one_move_time_to_each_seats_next_clock_only(world):
    dealer, big_blind = world.match(9)
    check_down(dealer, big_blind)
    big_blind.poll()
    assert big_blind.state["TimeLeftMs"] == 6000
    big_blind.move({"BetSize": 10})
    assert dealer.state["TimeLeftMs"] == 6000
    assert dealer.move({"BetSize": 0})["GameState"]["TimeLeftMs"] == 3000


def test_a_showdown_that_is_still_due_comes_before_the_end(world):
    dealer, big_blind = world.match(9)
    check_down(dealer, big_blind)
    dealer.call("Resign")
    replies = [big_blind.poll() for _ in range(3)]
    assert [(reply["Result"], reply["GameState"]["GameStatus"], reply["GameState"]["Round"]) for reply in replies] == [
        ("SUCCESS", "RUNNING", 4),
        ("SUCCESS", "WON", 0),
        ("GAME_HAS_ENDED", "WON", 0),
    ]


def test_a_showdown_that_ends_the_game_is_its_final_state(world):
    world.load_styles(SHORT.replace("deals = 2", "deals = 1"))
    dealer, big_blind = world.match(1)
    reply = check_down(dealer, big_blind)
    assert (reply["Result"], reply["GameState"]["Round"]) == ("SUCCESS", 4)
    assert reply["GameState"]["GameStatus"] != "RUNNING"
    assert [dealer.poll()["Result"], big_blind.poll()["Result"]] == ["GAME_HAS_ENDED", "SUCCESS"]


@pytest.mark.parametrize("style", [9, 30, 40, 50])
def test_a_house_bot_starts_at_once_and_moves_within_its_opponents_write(world, style):
    player = world.register("ann").offer(style, OpponentId="HouseBot-Practise")
    state = player.offered["GameState"]
    assert (state["OpponentId"], state["IsMover"]) == ("housebot-practise", True)
    world.store.commits.clear()
    assert player.move(simple_move(state))["Result"] == "SUCCESS"
    assert [len(writes) for writes in world.store.commits] == [1]


def test_the_house_does_not_think_on_its_opponents_clock(sqlite_world, monkeypatch):
    from gamecore.games.blackjack import house as blackjack

    def slowly(view, luck, decide=blackjack.practise):
        sqlite_world.clock.sleep(700)
        return decide(view, luck)

    monkeypatch.setattr(blackjack, "practise", slowly)
    started = sqlite_world.clock.now()
    player = sqlite_world.register("ann").offer(30, OpponentId="housebot-practise")
    assert sqlite_world.clock.now() > started
    assert player.state["TimeLeftMs"] == 10_000
