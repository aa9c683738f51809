import pytest

from croupier.records.master_seeds import check_against_tournament
from gamecore.arena.tournaments.director import HandIns
from gamecore.arena.tournaments.model import NO_CLOSE
from gamecore.errors import CroupierError
from gamecore.protocols.public.tournaments import standings_of
from tests.support.hand_ins import run_all, teams


def published(world):
    return standings_of(world.arena, "Cup")


@pytest.fixture
def ended(sqlite_world):
    arena = sqlite_world.arena
    teams(sqlite_world, "Ann", "Bob", "Cy")
    arena.director.create("Cup", arena.styles.get(40), NO_CLOSE, games_per_pairing=4, hand_ins=HandIns())
    with pytest.raises(CroupierError, match="when it ends"):
        check_against_tournament(None, published(sqlite_world))
    run_all(sqlite_world)
    arena.director.void("Cup", arena.listings.ended(None, 1)[0][0].game_id)
    run_all(sqlite_world)
    return published(sqlite_world), [
        arena.spectators.record(each.game_id) for each in arena.listings.ended(None, 99)[0]
    ]


def test_a_game_passes_only_with_its_own_seed_versions_and_result(ended):
    tournament, records = ended
    assert [record.voided for record in records].count(True) == 1
    for record in records:
        check_against_tournament(record, tournament)
    record = next(each for each in records if not each.voided)
    changes = [({"seed": seed}, "Its Seed") for seed in {each.seed for each in records} - {record.seed}]
    changes += [({"versions": record.versions[::-1]}, "Versions"), ({"ranks": record.ranks[::-1]}, "wrong points")]
    for change, cause in changes:
        with pytest.raises(CroupierError, match=cause):
            check_against_tournament(record.model_copy(update=change), tournament)


def test_a_master_seed_must_be_the_one_that_was_announced(ended):
    tournament, records = ended
    other = tournament.hand_ins.model_copy(update={"master_seed_hash": "00" * 32})
    with pytest.raises(CroupierError, match="not its MasterSeedHash"):
        check_against_tournament(records[0], tournament.model_copy(update={"hand_ins": other}))
