import re
from dataclasses import fields

import pytest

from gamecore import wiring
from gamecore.arena.settings import Settings
from tests.support.deployed import PARAMETERS, VARIABLES, deployed_settings, deployed_value
from tests.support.outside import CHECKOUT
from tests.support.stack import FUNCTIONS, RESOURCES, route_keys

POLLS_A_SECOND = 20
DICE_SEATS = 6


def test_the_template_sets_every_setting():
    assert {f"CROUPIER_{setting.name.upper()}" for setting in fields(Settings)} <= set(VARIABLES)


def test_a_stack_is_by_invite_and_capped_by_default():
    settings = deployed_settings()
    assert (settings.registration, settings.max_live_games, settings.guest_cap) == ("invite", 200, 80)
    assert (settings.timer_min_sleep_seconds, settings.account_cache_ms) == (60, 3000)


def test_the_guests_cap_follows_the_live_games_unless_it_is_set():
    assert deployed_settings(MaxLiveGames="20").guest_cap == 8
    assert deployed_settings(MaxGuestGames="0").guest_cap == 0


def test_settings_are_read_from_their_text():
    environment = {"CROUPIER_MAX_GUEST_GAMES": "0", "CROUPIER_REQUIRE_DICE_SECRETS": "true"}
    assert wiring.read_settings(environment) == Settings(max_guest_games=0, require_dice_secrets=True)


@pytest.mark.parametrize("endpoint", [{}, {"CROUPIER_ENDPOINT": ""}])
def test_under_sam_local_a_function_refuses_to_run_without_an_endpoint(endpoint, monkeypatch):
    monkeypatch.setattr("gamecore.aws.client", lambda *_: pytest.fail("It made a client for AWS."))
    with pytest.raises(RuntimeError, match="real AWS"):
        wiring.aws_arena({"AWS_SAM_LOCAL": "true", "CROUPIER_TABLE": "t", **endpoint})


def test_every_throttled_route_exists():
    routes = {key for function in FUNCTIONS for key in route_keys(function)}
    assert set(RESOURCES["Api"]["Properties"]["RouteSettings"]) <= routes


def test_only_routes_that_the_protocols_fix_for_good_have_throttles_of_their_own():
    """API Gateway fails an update, or a rollback, that takes away a route with a throttle. So none may join."""
    four_in_a_row = ("check_pairing", "place_token", "whose_turn", "disconnect", "request_board_state", "game_state")
    assert set(RESOURCES["Api"]["Properties"]["RouteSettings"]) == {
        *(f"POST /Api/{call}" for call in ("PollForGameState", "PollforGameState", "MakeMove", "Resign")),
        *("GET /api", "POST /api", *(f"POST /api/{call}" for call in four_in_a_row)),
        *(
            "GET /play/game_status",
            *(f"POST /play/{call}" for call in ("roll_dice", "game_status", "bid", "challenge")),
        ),
    }


def test_no_function_can_make_the_log_group_again_as_the_stack_is_deleted():
    [statement] = RESOURCES["MayNotMakeLogGroup"]["Properties"]["PolicyDocument"]["Statement"]
    assert (statement["Effect"], statement["Action"]) == ("Deny", "logs:CreateLogGroup")
    undenied = [
        name for name, each in FUNCTIONS.items() if {"Ref": "MayNotMakeLogGroup"} not in each.get("Policies", [])
    ]
    assert undenied == ["Runner"]  # Its own role allows no logs at all.


def test_a_full_arena_never_meets_the_throttle_on_polls_and_moves():
    settings, throttles = deployed_settings(), RESOURCES["Api"]["Properties"]["RouteSettings"]
    seats = max(2 * settings.max_live_games, DICE_SEATS * settings.guest_cap)  # That one route can have.
    in_play = ["PollForGameState", "MakeMove", "Resign", "DiceRollDice", "DiceGameStatus", "DiceBid", "DiceChallenge"]
    in_play += [name for name in FUNCTIONS if name.startswith("FourInARow") and name != "FourInARowPairingRequest"]
    for key in (key for function in in_play for key in route_keys(function)):
        assert deployed_value(throttles[key]["ThrottlingRateLimit"]) >= seats * POLLS_A_SECOND, key
        assert throttles[key]["ThrottlingBurstLimit"] >= seats, key


def test_with_guests_off_only_the_bot_api_has_the_wide_throttle():
    for key, throttle in RESOURCES["Api"]["Properties"]["RouteSettings"].items():
        rate = deployed_value(throttle["ThrottlingRateLimit"], MaxGuestGames="0")
        assert rate == (10_000 if "/Api/" in key else 100), key


def test_a_greedy_path_parameter_has_the_one_name_that_sam_lets_invoke_a_function():
    keys = [key for function in FUNCTIONS for key in route_keys(function)]
    assert set(re.findall(r"\{(\w+)\+\}", " ".join(keys))) == {"proxy"}


def test_the_deployment_guide_has_every_parameter_with_its_default():
    guide = (CHECKOUT / "docs/hosts/deploy.md").read_text(encoding="utf-8")
    documented = dict(re.findall(r"^\| `(\w+)` \| (\S+) \|", guide, re.MULTILINE))
    assert documented == {name: str(parameter["Default"]) or "none" for name, parameter in PARAMETERS.items()}
