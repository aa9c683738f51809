import pytest

from gamecore.games.blackjack import SPEC
from gamecore.games.blackjack.state import Blackjack, BlackjackMove, BlackjackRules
from gamecore.games.blackjack.wire import WIRE
from gamecore.kit.state import IllegalMove
from gamecore.kit.wire import Unreadable, read
from tests.support.wire import own_fields

# This seed's shoe begins KH 4C KD 8D 9D 8H.
START = Blackjack.start(BlackjackRules(), "00" * 32)
BET = START.after(0, BlackjackMove(10))


def test_the_game_type_and_its_parameters():
    assert (SPEC.name, SPEC.type_id) == ("blackjack", 6)
    assert WIRE.parameters(BlackjackRules(stack=500, packs=2), 2) == (500, 2)


def test_every_field_of_the_state():
    assert own_fields(WIRE, BET.view(0)) == {
        "AllCardsSeen": ["KH", "4C", "KD"],
        "CardsRemaining": 204,
        "DealNumber": 1,
        "DealerCards": ["4C", "XX"],
        "OpponentStack": 1000,
        "PlayerBet": 10,
        "PlayerCards": ["KH", "KD"],
        "PlayerStack": 990,
        "PreviousDealDealerCards": [],
        "PreviousDealPlayerCards": [],
        "PreviousDealResult": "N/A",
        "Round": 2,
    }


def test_the_previous_deal_in_the_state():
    state = own_fields(WIRE, BET.after(0, BlackjackMove(action="STAND")).view(0))
    assert state["PreviousDealPlayerCards"] == ["KH", "KD"]
    assert state["PreviousDealDealerCards"] == ["4C", "8D", "9D"]
    assert state["PreviousDealResult"] == "LOST_BY_SHOWDOWN"


@pytest.mark.parametrize(
    ("sent", "move"),
    [
        ({"BetSize": 10}, (10, None)),
        ({"betsize": "10", "Action": None}, (10, None)),
        ({"BetSize": 10.0, "Extra": 1}, (10, None)),
        ({"Action": "HIT"}, (None, "HIT")),
        ({"action": " Stand\r\n", "BetSize": 0}, (0, "STAND")),
        ({"ACTION": "\u00a0double"}, (None, "DOUBLE")),
        ({}, (None, None)),
    ],
)
def test_a_move_as_clients_send_it(sent, move):
    assert read(WIRE.move, sent).to_move() == move


@pytest.mark.parametrize("action", ["split", "", 1])
def test_an_unknown_action_is_left_for_the_rules_to_refuse(action):
    move = read(WIRE.move, {"Action": action}).to_move()
    with pytest.raises(IllegalMove, match="HIT, STAND or DOUBLE"):
        BET.check(0, move)


@pytest.mark.parametrize("sent", [{"BetSize": True}, {"BetSize": 1.5}, {"BetSize": "ten"}, {"Action": ["HIT"]}])
def test_an_unreadable_move_names_its_field(sent):
    with pytest.raises(Unreadable, match=f"^Move.{next(iter(sent))}: "):
        read(WIRE.move, sent, within="Move")


@pytest.mark.parametrize(
    ("move", "sent"), [(BlackjackMove(10), {"BetSize": 10}), (BlackjackMove(action="HIT"), {"Action": "HIT"})]
)
def test_a_played_move_on_the_wire(move, sent):
    assert WIRE.move.from_move(move).model_dump(exclude_none=True) == sent


def test_the_table_kept_back_and_revealed():
    game = BET.after(0, BlackjackMove(action="STAND")).after(1, BlackjackMove(25))
    game = game.after(1, BlackjackMove(action="DOUBLE"))
    assert WIRE.spectator_view.model_validate(game.spectator_view(revealed=False)).model_dump(mode="json") == {
        "DealNumber": 2,
        "CardsRemaining": 203,
        "Stacks": [990, 950],
        "Hands": [],
        "Previous": {
            "DealNumber": 1,
            "PlayerOpeningCards": ["KH", "KD"],
            "DealerOpeningCards": ["4C", "8D"],
            "Nets": [-10, -50],
            "Hands": [],
        },
    }
    revealed = game.spectator_view(revealed=True)
    assert [hand.result for hand in WIRE.spectator_view.model_validate(revealed).hands] == [None, None]
    assert WIRE.deal.model_validate(revealed.previous).model_dump(mode="json")["Hands"][1] == {
        "Bet": 50,
        "Doubled": True,
        "PlayerCards": ["KH", "KD", "9D"],
        "PlayerTotal": 29,
        "DealerCards": ["4C", "8D"],
        "DealerTotal": 12,
        "Result": "LOST_BY_BUSTING",
        "Net": -50,
    }
