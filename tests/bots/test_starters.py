from random import Random

import pytest

from croupier.bots.driver import Driver
from croupier.match.run import run_match
from dev.local_bots import load_local
from gamecore.catalog import GAMES
from gamecore.referee.game import Game, Seat, Terms
from gamecore.referee.wire import game_state
from tests.support.client import starter_path
from tests.support.clock import FakeClock


@pytest.mark.parametrize(
    ("name", "rules"),
    [
        ("holdem", {"betting": "classic"}),
        ("holdem", {"betting": "standard"}),
        ("holdem", {"betting": "standard", "stack": 45}),
        ("blackjack", {"packs": 1}),
        ("blackjack", {"stack": 15}),
        ("four_in_a_row", {}),
        ("liars_dice", {}),
        ("liars_dice", {"dice_per_player": 1, "ones_wild": True}),
    ],
)
def test_a_starters_moves_are_played_as_it_meant_them(name, rules):
    file, clock = load_local(starter_path(name)), FakeClock()
    for seed in range(12):
        state = GAMES[name].state_type.start(GAMES[name].rules_of(rules), Random(seed).randbytes(32).hex())
        seats = [Seat("housebot-practise", "house")]
        seats.insert(seat := seed % 2, Seat("starter"))
        game, driver = Game.start(1, Terms(3000), seats, state, clock.now()), Driver(file)
        while not (game := game.after_house_moves(clock)).ending:
            move = driver.move(game_state(game.update_for(seat, clock.now()))).to_move()
            assert game.state.check(seat, move) == move
            game = game.after_move(seat, move, clock.now(), clock.now())


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_a_default_match_shows_that_the_competition_bot_beats_the_starter(name):
    summary = run_match(starter_path(name), "housebot-competition", seed=1)
    assert (summary.verdict, summary.faults) == ("B", [])
