"""Knock-outs in the arena, online and of hand-ins."""

import pytest

from croupier.records.master_seeds import check_against_tournament
from croupier.records.sources import game_ids_of
from gamecore.arena.refusals import BadTournament
from gamecore.arena.tournaments.director import HandIns, SeedsFrom
from gamecore.arena.tournaments.model import KNOCKOUT, NO_CLOSE
from gamecore.errors import CroupierError
from gamecore.protocols.public.tournaments import standings_of
from tests.arena.hand_ins.test_contests import column, create, get
from tests.arena.tournaments.test_tournaments import beats, join, result_of_joining, table, tournament
from tests.support.hand_ins import hand_in, run_all, teams


@pytest.fixture
def local(sqlite_world):
    return sqlite_world


def knockout(world, names=("ann", "bob", "cat", "dan"), **terms):
    return tournament(world, names, format_name=KNOCKOUT, games_per_pairing=1, **terms)


def ranks(world):
    return [(rank, name) for rank, name, _ in table(world)]


def test_a_bot_waits_for_its_next_tie_and_is_sent_away_when_it_is_out(world):
    ann, bob, cat = knockout(world, ("ann", "bob", "cat"))
    with_a_bye = join(ann)
    beats(cat, bob)
    assert (with_a_bye.state, result_of_joining(bob)) == (None, "NO_GAMES_LEFT")
    assert not get(world, "tournament")["Final"]
    assert join(cat).state["OpponentId"] == "ann"
    with_a_bye.call("Resign")
    assert ranks(world) == [(1, "cat"), (2, "ann"), (3, "bob")]
    assert (get(world, "tournament")["Final"], result_of_joining(cat)) == (True, "NO_GAMES_LEFT")


def test_an_export_takes_a_game_that_is_set_aside_once_it_has_ended(local):
    ann, bob, cat, dan = knockout(local)
    first, second = beats(ann, dan), beats(bob, cat)
    _, seat = join(ann), join(bob)
    final = seat.state["GameId"]
    local.arena.director.void("cup", first)
    assert game_ids_of(standings_of(local.arena, "cup"), running=False) == [str(second)]
    seat.call("Resign")
    assert game_ids_of(standings_of(local.arena, "cup"), running=False) == [str(second), str(final)]


@pytest.mark.parametrize("is_overturned", [False, True])
def test_the_final_stands_after_a_void_only_if_the_same_team_wins_again(local, is_overturned):
    ann, bob, cat, dan = knockout(local)
    first, _, final = beats(ann, dan), beats(bob, cat), beats(ann, bob)
    local.arena.director.void("cup", first)
    assert [game["GameId"] for game in get(local, "tournament")["Bracket"]["SetAside"]] == [final]
    if is_overturned:
        beats(dan, ann), beats(bob, dan)
    else:
        beats(ann, dan)
    assert ranks(local)[:2] == ([(1, "bob"), (2, "dan")] if is_overturned else [(1, "ann"), (2, "bob")])
    assert get(local, "tournament")["Final"]


def test_the_close_awards_every_round_to_those_who_came(local):
    *_, dan = knockout(local, third_place=True)
    join(dan)
    local.arena.director.set_close("cup", 0)
    assert ranks(local) == [(1, "dan"), (2, "bob"), (3, "ann"), (4, "cat")]
    assert get(local, "tournament")["Final"]


def test_the_draw_changes_until_the_first_game(local):
    _, _, cat, dan = knockout(local)
    local.arena.director.remove_team("cup", "Team ann")
    beats(cat, dan)
    for change, team in (local.arena.director.add_team, "Late"), (local.arena.director.remove_team, "Team bob"):
        with pytest.raises(BadTournament, match="draw is fixed"):
            change("cup", team)


def test_a_final_of_hand_ins_plays_new_versions_and_every_game_can_be_verified(local):
    arena = local.arena
    ann, bob, *_ = teams(local, "Ann", "Bob", "Cy", "Dee")
    hand_in(ann, crashes_against="dee-bot")
    create(local)
    run_all(local)
    hand_in(ann), hand_in(bob, crashes_against="dee-bot")
    terms = {"format_name": KNOCKOUT, "seeds_from": SeedsFrom("cup"), "third_place": True, "hand_ins": HandIns()}
    arena.director.create("Final", arena.styles.get(40), NO_CLOSE, **terms)
    run_all(local)
    assert column(local, "Number", "Final") == {"Dee": 0, "Bob": 1, "Cy": 2, "Ann": 3}
    assert column(local, "Rank", "Final") == {"Dee": 1, "Bob": 2, "Cy": 3, "Ann": 4}
    arena.director.void("Final", standings_of(arena, "Final").bracket.ties[0].games[-1].game_id)
    arena.director.set_disqualified("Final", "Dee", True)
    run_all(local)
    final = standings_of(arena, "Final")
    assert (final.final, final.standings[0].team) == (True, "Bob")

    records = [arena.spectators.record(each.game_id) for each in arena.listings.ended(None, 99)[0]]
    records = {record.game_id: record for record in records if record.tournament_id == "Final"}
    assert sorted(map(int, game_ids_of(final))) == sorted(each for each in records if not records[each].voided)
    for record in records.values():
        check_against_tournament(record, final)
    games = [records[game.game_id] for game in final.bracket.ties[-1].games]
    assert len({game.seed for game in games}) == len(games) / 2 == 4
    for one, other in zip(games[::2], games[1::2], strict=True):
        assert (one.seed, one.players) == (other.seed, other.players[::-1])
    for record in games[-1], records[final.bracket.set_aside[0].game_id]:
        with pytest.raises(CroupierError, match="Its Seed"):
            check_against_tournament(record.model_copy(update={"seed": games[0].seed}), final)
