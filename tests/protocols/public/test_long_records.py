"""A page of a stored game is right, and costs about as much as it holds however long the game is."""

import json
from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from gamecore.arena.play.history import CHUNK_MOVES
from gamecore.arena.results import spectators
from gamecore.arena.results.spectators import FRAMES_PER_PAGE
from gamecore.games.holdem.betting import HoldemMove
from gamecore.games.holdem.state import Holdem
from gamecore.kit.replay import ended_deals
from gamecore.referee.house import house_move
from gamecore.referee.record import record_of
from gamecore.referee.replaying import steps_of
from gamecore.store.base import Unavailable
from tests.support.format_1 import rewrite_in_format_1
from tests.support.records import NAMES, new_game
from tests.support.world import event


def get(world, function, game, **query):
    sent = event(method="GET", query={name: str(value) for name, value in query.items()})
    reply = world.invoke(f"public.{function}", sent | {"pathParameters": {"id": str(game.id)}})
    assert reply.status == 200, reply
    return reply


def played_and_stored(world, game, advance):
    """The ended game, and its moves as they were played. `advance` takes a game, and returns the next."""
    games, moves = world.arena.games, []
    games.create(game, [])
    stored = games.get(game.id)
    while not stored.value.ending:
        game = advance(stored.value)
        moves += game.recent_moves[len(stored.value.recent_moves) :]
        for seat in range(len(game.seats)):
            while game.seats[seat].interludes_due:
                game, _ = game.shown_to(seat, 0)
        stored = games.save(stored, game)
    return games.commit(stored, replace(stored.value, settled=True)).value, moves


def at_random(forfeit_chance, seed=1):
    luck = Random(seed)

    def advance(game):
        seat = luck.choice(sorted(game.state.movers))
        if luck.random() < forfeit_chance:
            return game.after_forfeit(frozenset({seat}), "resigned", 0)
        move = house_move("housebot-practise", game.state, seat, game.move_count)
        if isinstance(game.state, Holdem) and not move.fold:
            move = HoldemMove(False, min(move.bet_size, game.state.bet_sizes(seat).call + 1))
        elif game.state.game == "blackjack" and move.bet_size:
            move = move._replace(bet_size=1)
        return game.after_move(seat, move, 0, 0)

    return advance


def raising_war(moves_a_deal):
    def advance(game):
        state = game.state
        [seat] = state.movers
        fold = (game.move_count + 1) % moves_a_deal == 0
        return game.after_move(seat, HoldemMove(fold, state.bet_sizes(seat).call + 1), 0, 0)

    return advance


def assert_pages_are_right(world, game, moves):
    """Against a replay of the whole game from its start."""
    steps = list(steps_of(game, moves))
    for first in sorted({*range(0, len(steps) + 1, 61), *range(63, 70), len(steps) - 1, len(steps)}):
        page, expected = world.arena.games.history(game).steps(first, 70), steps[first : first + 70]
        assert page == (expected, len(steps))
    last = get(world, "frames", game, **{"from": len(steps) - 1})
    whole = json.loads(record_of(game, moves).model_dump_json())
    assert (last["Total"], last["Next"], last["Frames"][0]["View"]) == (len(steps), None, whole["View"])
    for first in 0, 1, 16, 47, game.archived_moves, len(moves) - 1, len(moves), 10**30:
        assert get(world, "game", game, moves_from=first) == whole | {"Moves": whole["Moves"][first:][:150]}
    sealed_deals = world.arena.games.history(game).ended_deals(revealed=False)
    assert list(sealed_deals) == list(ended_deals(steps, revealed=False))


GAMES = {
    "holdem": (new_game("holdem", deals=60, stack=10_000), 0),
    "long_deals": (new_game("holdem", deals=3, stack=10**6), None),
    "blackjack": (new_game("blackjack"), 0),
    "dice_with_forfeits": (new_game("liars_dice", names=NAMES, dice_per_player=6), 0.02),
}


def stored_game(world, name):
    game, forfeit_chance = GAMES[name]
    advance = raising_war(200) if forfeit_chance is None else at_random(forfeit_chance)
    game, moves = played_and_stored(world, game, advance)
    assert game.archived_moves > 64
    assert bool(game.forfeits) == bool(forfeit_chance)
    return game, moves


@pytest.fixture(autouse=True)
def short_replies(monkeypatch):
    monkeypatch.setattr(spectators, "MOVES_PER_REPLY", 150)


@pytest.mark.parametrize("name", GAMES)
def test_every_page_equals_a_replay_from_the_start(sqlite_world, name):
    assert_pages_are_right(sqlite_world, *stored_game(sqlite_world, name))


@pytest.mark.slow
def test_pages_are_the_same_on_dynamodb(dynamodb_world):
    assert_pages_are_right(dynamodb_world, *stored_game(dynamodb_world, "dice_with_forfeits"))


@pytest.mark.parametrize("name", GAMES)
def test_a_game_of_format_1_gets_checkpoints_once_and_has_the_same_pages(sqlite_world, name):
    game, moves = stored_game(sqlite_world, name)
    rewrite_in_format_1(sqlite_world, game.id)
    assert sqlite_world.arena.games.get(game.id).value == game
    commits = len(sqlite_world.store.commits)
    assert sqlite_world.arena.games.get(game.id).value == game
    assert len(sqlite_world.store.commits) == commits
    assert_pages_are_right(sqlite_world, game, moves)


@pytest.mark.parametrize("name", ["holdem", "dice_with_forfeits"])
@pytest.mark.parametrize("at_move", [63, 64, 65, 70])
def test_a_game_that_is_migrated_while_it_runs_has_the_same_pages(sqlite_world, monkeypatch, name, at_move):
    """At move 64 its chunk is written ahead of it, as by a move that then lost a race."""
    games = sqlite_world.arena.games
    save = games.save

    def save_and_migrate(stored, game):
        saved = save(stored, game)
        if game.move_count != at_move:
            return saved
        if len(saved.value.recent_moves) >= CHUNK_MOVES:
            games._archive(saved.value)
        rewrite_in_format_1(sqlite_world, game.id)
        return games.get(game.id)

    monkeypatch.setattr(games, "save", save_and_migrate)
    assert_pages_are_right(sqlite_world, *stored_game(sqlite_world, name))


@pytest.mark.parametrize("rules", [{"stack": 10}, {"stack": 20, "deals": 30}])
def test_deals_that_end_before_any_move_are_in_the_record(sqlite_world, rules):
    game, moves = played_and_stored(sqlite_world, new_game("holdem", **rules), at_random(0))
    assert get(sqlite_world, "game", game) == json.loads(record_of(game, moves).model_dump_json())
    assert get(sqlite_world, "frames", game)["Total"] == len(list(steps_of(game, moves)))


def test_a_record_is_read_even_if_its_hash_cannot_be_stored(sqlite_world):
    def fail():
        raise Unavailable

    game, moves = stored_game(sqlite_world, "holdem")
    sqlite_world.store.before_next_commit(fail)
    assert get(sqlite_world, "game", game)["MovesHash"] == record_of(game, moves).moves_hash


def counted(world, monkeypatch):
    cost, query, after = Counter(), world.store.query, Holdem.after

    def counting_query(*arguments, **options):
        items = query(*arguments, **options)
        cost.update(queries=1, items=len(items))
        return items

    def counting_after(state, seat, move):
        cost.update(moves=1)
        return after(state, seat, move)

    monkeypatch.setattr(world.store, "query", counting_query, raising=False)
    monkeypatch.setattr(Holdem, "after", counting_after)
    return cost


@pytest.mark.parametrize("moves_a_deal", [2500, 11_500])
@pytest.mark.slow
def test_a_page_costs_about_a_page_however_long_the_game(sqlite_world, monkeypatch, moves_a_deal):
    game, _ = played_and_stored(sqlite_world, new_game("holdem", deals=2, stack=10**6), raising_war(moves_a_deal))
    assert game.move_count == 2 * moves_a_deal
    assert max(len(write.data) for writes in sqlite_world.store.commits for write in writes) + 100 <= 1024
    cost = counted(sqlite_world, monkeypatch)
    for first in 0, moves_a_deal - 50, 2 * moves_a_deal - 100:
        cost.clear()
        assert len(get(sqlite_world, "frames", game, **{"from": first})["Frames"]) == FRAMES_PER_PAGE
        assert cost <= Counter(queries=10, items=21, moves=FRAMES_PER_PAGE + 65)

    cost.clear()
    get(sqlite_world, "game", game)  # The first reader hashes every move, and replays few.
    assert cost["moves"] <= 2 * 65
    for first in 0, moves_a_deal:
        cost.clear()
        page = get(sqlite_world, "game", game, moves_from=first)
        assert (len(page["Moves"]), len(page["Deals"])) == (150, 2)
        assert cost <= Counter(queries=12, items=150, moves=2 * 65)
