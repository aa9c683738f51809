import pytest

from gamecore.catalog import GAMES
from gamecore.games.four_in_a_row.state import FourInARowMove
from gamecore.kit.replay import ended_deals, replay
from gamecore.kit.state import IllegalMove
from gamecore.referee.replaying import steps_of
from tests.support.records import NAMES, after, new_game, played_on


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("number", range(4))
def test_a_replay_ends_where_the_game_did(name, number):
    game = played_on(new_game(name, number), 9 if number % 2 else None)
    game = game if game.ending else game.after_timeout(0)
    steps = list(steps_of(game, game.recent_moves))
    assert steps[-1].state == game.state
    assert [(*step.seats, step.move) for step in steps if step.cause == "move"] == [
        (played.seat, played.move) for played in game.recent_moves
    ]
    numbers = [GAMES[name].part("checks").CHECKS.number_of(deal) for deal in ended_deals(steps, revealed=True)]
    assert numbers == list(range(1, len(numbers) + 1))


def test_a_showdown_is_a_step_of_its_own():
    game = after(new_game("holdem"), (False, 10), *[(False, 0)] * 7)
    *_, showdown, next_deal = steps_of(game, game.recent_moves)
    assert (showdown.cause, showdown.move_number, showdown.state.round) == ("move", 8, 4)
    assert (next_deal.cause, next_deal.move_number, next_deal.state.deal_number) == ("interlude", 8, 2)


def test_play_goes_on_after_forfeits():
    game = new_game("liars_dice", names=NAMES[:4]).after_timeout(0).after_timeout(0)
    game = after(game, (1, 2)).after_forfeit(frozenset({3}), "resigned", 0)
    assert [(step.cause, step.move_number, step.seats) for step in steps_of(game, game.recent_moves)] == [
        ("start", 0, ()),
        ("forfeit", 0, (0,)),
        ("forfeit", 0, (1,)),
        ("move", 1, (2,)),
        ("forfeit", 1, (3,)),
    ]


def test_an_illegal_move_stops_a_replay():
    with pytest.raises(IllegalMove, match="not your turn"):
        list(replay(new_game("four_in_a_row").state, [(0, FourInARowMove(3)), (0, FourInARowMove(3))]))
