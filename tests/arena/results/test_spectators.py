"""What a record says of a game's result, and the text that stands in for a game's own drawing."""

from dataclasses import replace

import pytest

from gamecore.referee import record as records
from tests.support.guests import Table
from tests.support.records import NAMES, new_game
from tests.support.world import event, play_out


def get(world, function, game_id):
    return world.invoke(f"public.{function}", event(method="GET", path_parameters={"id": str(game_id)}))


def test_a_record_ranks_every_seat(sqlite_world):
    game = new_game("liars_dice", names=NAMES[:3])
    for seat in 2, 0:
        game = game.after_forfeit(frozenset({seat}), "resigned", 0)
    sqlite_world.arena.games.create(game, [])
    found = get(sqlite_world, "game", game.id)
    assert (found["Winner"], found["Ranks"], found["Payoffs"]) == (1, [2, 1, 3], [0, 1, -1])


def test_a_game_that_is_struck_off_after_it_finished_says_so(sqlite_world):
    world, arena = sqlite_world, sqlite_world.arena
    arena.director.create("cup", arena.styles.get(40), world.clock.now() + 60_000, open_places=2)
    game_id = play_out([world.register(name).offer(None, TournamentId="cup") for name in NAMES[:2]])[0]["GameId"]
    before = get(world, "game", game_id)
    arena.director.void("cup", game_id)
    assert (before["Voided"], before["Reason"]) == (False, "FINISHED")
    assert get(world, "game", game_id) == before | {"Voided": True}
    for bot_id in None, *NAMES[:2]:
        [listed], _ = arena.spectators.ended(bot_id, 10)
        assert (listed.voided, listed.reason) == (True, "FINISHED")


@pytest.fixture
def drawn_as_text(monkeypatch):
    monkeypatch.setattr(records, "_text_drawing", lambda game: lambda view, names: f"{names} {view}")


def test_the_text_of_a_running_game_has_only_the_public_view_and_names(sqlite_world, drawn_as_text):
    game_id = Table.started(sqlite_world, ("Ann", "Bob"), secret="hush").id
    view = sqlite_world.arena.games.get(game_id).value.state.spectator_view(revealed=False)
    assert get(sqlite_world, "game", game_id)["Text"] == f"['Ann', '(guest)'] {view}"


@pytest.mark.parametrize("sealed", [True, False])
def test_the_text_of_an_ended_game_is_sealed_with_its_view(sqlite_world, drawn_as_text, sealed):
    world, arena = sqlite_world, sqlite_world.arena
    arena.director.create("cup", arena.styles.get(40), world.clock.now() + 1000, open_places=2)
    game = new_game("holdem").after_forfeit(frozenset({0}), "resigned", 0)
    arena.games.create(replace(game, terms=replace(game.terms, tournament_id="cup"), settled=True), [])
    world.clock.sleep(0 if sealed else 1000)
    shown, other = (game.state.spectator_view(revealed=revealed) for revealed in (not sealed, sealed))
    assert shown != other
    assert get(world, "game", game.id)["Text"] == f"['ann', 'bob'] {shown}"
    assert get(world, "frames", game.id)["Frames"][-1]["Text"] == f"['ann', 'bob'] {shown}"
