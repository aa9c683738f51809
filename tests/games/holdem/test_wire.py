from dataclasses import fields

import pytest

from gamecore.games.holdem import SPEC
from gamecore.games.holdem.betting import HoldemMove
from gamecore.games.holdem.rules import HoldemRules
from gamecore.games.holdem.wire import WIRE
from gamecore.kit.game_wire import named_seats
from gamecore.kit.wire import Unreadable, read
from tests.support.holdem import fix_cards, holdem, play

COMMON = {
    "GameId": 7,
    "GameStatus": "RUNNING",
    "EndReason": None,
    "IsMover": True,
    "MandatoryResponse": True,
    "ResponseDeadline": "2027-01-05T17:03:19.412Z",
    "TimeLeftMs": 3000,
    "MoveNumber": 3,
    "OpponentId": "rival",
    "SeedHash": "ab" * 32,
}
HIDDEN = ["XX", "XX"]


@pytest.fixture
def state(monkeypatch):
    fix_cards(monkeypatch, "KS KD", "AS AD", "2C 7D 9H JS 3C")
    return play(holdem(), "fold", 10, 0, 50)


def test_the_state_has_exactly_the_published_fields(state):
    view = state.view(1)
    own = {field.name: getattr(view, field.name) for field in fields(view)}
    sent = WIRE.state.model_validate(COMMON | own | {"seats": named_seats(view, ("rival", "me"))})
    facts = {"Folded": False, "Out": False, "Bankroll": None}
    assert sent.model_dump(mode="json") == COMMON | {
        "Seat": 1,
        "Rank": None,
        "Seats": [
            {"Id": "rival", "Stack": 920, "RoundBetTotal": 50, "DealBetTotal": 70, "Hand": HIDDEN, **facts},
            {"Id": "me", "Stack": 990, "RoundBetTotal": 0, "DealBetTotal": 20, "Hand": ["AS", "AD"], **facts},
        ],
        "Mover": 1,
        "Dealer": 1,
        "BigBlind": 20,
        "BoardCards": ["2C", "7D", "9H"],
        "CallSize": 50,
        "DealActions": [
            {"Round": 0, "IsPlayer": True, "Fold": False, "BetSize": 10, "Seat": 1},
            {"Round": 0, "IsPlayer": False, "Fold": False, "BetSize": 0, "Seat": 0},
            {"Round": 1, "IsPlayer": False, "Fold": False, "BetSize": 50, "Seat": 0},
        ],
        "DealCount": 10,
        "DealNumber": 2,
        "EndedDeals": [],
        "Bankroll": None,
        "IsDealer": True,
        "MaxBetSize": 990,
        "MinRaiseSize": 100,
        "OpponentHand": HIDDEN,
        "OpponentRoundBetTotal": 50,
        "OpponentStack": 920,
        "PlayerHand": ["AS", "AD"],
        "PlayerRoundBetTotal": 0,
        "PlayerStack": 990,
        "PotAfterPreviousRound": 40,
        "PreviousDeal": {
            "DealNumber": 1,
            "IsDealer": False,
            "Actions": [{"Round": 0, "IsPlayer": False, "Fold": True, "BetSize": 0, "Seat": 0}],
            "BoardCards": [],
            "PlayerHand": ["AS", "AD"],
            "OpponentHand": HIDDEN,
            "Net": 10,
            "Dealer": 0,
            "Hands": [HIDDEN, ["AS", "AD"]],
            "Folded": [True, False],
            "Nets": [-10, 10],
        },
        "Round": 1,
        "SmallBlind": 10,
    }


def test_the_table_has_exactly_the_published_fields(state):
    table = state.spectator_view(revealed=False)
    previous = {
        "DealNumber": 1,
        "Dealer": 0,
        "StartingStacks": [1000, 1000],
        "Hands": [HIDDEN, HIDDEN],
        "BoardCards": [],
        "Actions": [{"Round": 0, "Seat": 0, "Fold": True, "BetSize": 0}],
        "Showdown": False,
        "Nets": [-10, 10],
        "Folded": [True, False],
    }
    assert WIRE.deal.model_validate(table.previous).model_dump(mode="json") == previous
    assert WIRE.spectator_view.model_validate(table).model_dump(mode="json") == {
        "DealNumber": 2,
        "DealCount": 10,
        "Dealer": 1,
        "Round": 1,
        "BoardCards": ["2C", "7D", "9H"],
        "Hands": [HIDDEN, HIDDEN],
        "Stacks": [920, 990],
        "Bets": [50, 0],
        "Bankrolls": None,
        "Pot": 40,
        "Actions": [
            {"Round": 0, "Seat": 1, "Fold": False, "BetSize": 10},
            {"Round": 0, "Seat": 0, "Fold": False, "BetSize": 0},
            {"Round": 1, "Seat": 0, "Fold": False, "BetSize": 50},
        ],
        "Previous": previous,
        "Mover": 1,
        "Folded": [False, False],
        "Out": [False, False],
    }


@pytest.mark.parametrize(
    ("sent", "move"),
    [
        ({}, (False, None)),
        ({"Fold": None, "BetSize": None}, (False, None)),
        ({"BetSize": 0}, (False, 0)),
        ({"BetSize": -5}, (False, -5)),
        ({"betsize": "12", "FOLD": "false", "Note": "x"}, (False, 12)),
        ({"BetSize": 12.0}, (False, 12)),
        ({"Fold": True}, (True, None)),
        ({"IsFold": "true", "BetSize": 20}, (True, 20)),
        ({"IsFold": False, "BetSize": 20}, (False, 20)),
        ({"isfold": True, "Fold": False}, (True, None)),
    ],
)
def test_moves_are_read_as_clients_send_them(sent, move):
    assert read(WIRE.move, sent).to_move() == move


@pytest.mark.parametrize(
    ("name", "value"), [("BetSize", True), ("BetSize", 1.5), ("BetSize", "ten"), ("Fold", "maybe"), ("IsFold", [])]
)
def test_an_unreadable_move_names_the_field(name, value):
    with pytest.raises(Unreadable, match=rf"^Move\.{name}:"):
        read(WIRE.move, {name: value}, "Move")


@pytest.mark.parametrize("move", [HoldemMove(fold=True), HoldemMove(bet_size=0), HoldemMove(bet_size=30)])
def test_a_move_is_written_as_it_is_read(move):
    written = WIRE.move.from_move(move).model_dump()
    assert set(written) == {"Fold", "BetSize"}
    assert read(WIRE.move, written).to_move() == move


def test_the_parameters_are_the_stack_and_the_deals():
    assert (SPEC.type_id, WIRE.parameters(HoldemRules(stack=500, deals=30), 2)) == (3, (500, 30))
