"""The simulation would notice a fault in ratings or tournaments."""

from dataclasses import replace

import pytest

from gamecore.arena.results.ratings import Ratings
from gamecore.arena.results.spectators import Spectators
from gamecore.arena.tournaments import availability, tournaments
from gamecore.arena.tournaments.director import Director
from gamecore.arena.tournaments.formats import round_robin
from gamecore.arena.tournaments.pairing import Opponents, Pairing
from gamecore.catalog import GAMES
from gamecore.referee.game import Game
from gamecore.store.base import Delete
from tests.simulation.mutations import CONTEST_SEEDS, assert_some_seed_fails, ignore_versions
from tests.simulation.simulation import simulate

pytestmark = pytest.mark.slow

updates, deadline, results = Ratings.updates, Game.deadline, Pairing.results
opponents_left = Pairing.opponents_left
WRONG_RATINGS, WRONG_STANDINGS = "ratings are not what", "not the recount"
WRONG_TIME = "was available for"


def _with_an_extra_game(cup):
    return replace(cup, value=replace(cup.value, games_per_pairing=cup.value.games_per_pairing + 1))


# What is replaced, by what, and the complaint that must follow.
MUTATIONS = {
    "a stopped game is rated": (
        (Ratings, "updates", lambda self, game, ending: updates(self, game, ending._replace(reason="finished"))),
        WRONG_RATINGS,
    ),
    "one side is rated": ((Ratings, "updates", lambda *args: updates(*args)[:2]), WRONG_RATINGS),
    "an old place stays on the leaderboard": (
        (Ratings, "updates", lambda *args: [write for write in updates(*args) if not isinstance(write, Delete)]),
        "each rating once",
    ),
    "a pairing has an extra game": (
        (tournaments, "_known", lambda *args, real=tournaments._known: _with_an_extra_game(real(*args))),
        "too many",
    ),
    "one team always sits first": (
        (round_robin, "_seat_order", lambda one, other, number: tuple(sorted((one, other)))),
        "did not alternate",
    ),
    "one team gets the result": ((Pairing, "results", lambda *args: results(*args)[:1]), "progress does not agree"),
    "offers stay fresh for longer": (
        ("gamecore.arena.lobby.matching.TOURNAMENT_FRESHNESS_MS", 25_000),
        "after its last poll",
    ),
    "one team is never an opponent": (
        (Pairing, "opponents_left", lambda *args: Opponents(opponents_left(*args).teams - {0})),
        "were not paired",
    ),
    "a disqualified team plays on": ((Director, "_put_out", lambda *args: None), "still playing"),
    "the bank is ignored": (
        (Game, "deadline", lambda game, seat: deadline(game, seat) - game.seats[seat].bank_ms),
        "time in the bank",
    ),
    "waiting is not noted": ((availability, "is_note_due", lambda *args: False), WRONG_TIME),
    "time away counts": ((availability, "LONGEST_GAP_MS", 600_000), WRONG_TIME),
    "playing does not count": ((availability, "_counted_and_slow_ms", lambda *args: (0, 0)), WRONG_TIME),
    "a game that was left counts": ((availability, "effort_of", lambda *args: "played"), WRONG_TIME),
    "parallel time counts twice": (
        (
            availability,
            "_with_span",
            lambda progress, *span: replace(progress, spans=(*progress.spans, (min(span), span[1]))),
        ),
        WRONG_TIME,
    ),
    "unplayed games are always shared": ((availability, "_MARGIN_MS", 600_000), WRONG_STANDINGS),
    "a team that only leaves is awarded games": (
        (
            availability,
            "claim_of",
            lambda cup, progress, real=availability.claim_of: real(cup, replace(progress, fixtures=())),
        ),
        WRONG_STANDINGS,
    ),
    "an empty game lifts its winner": (
        ("gamecore.arena.results.ratings.left_without_playing", lambda *args: False),
        WRONG_RATINGS,
    ),
    "one move makes a game real": (("gamecore.arena.play.effort.FEWEST_REAL_MOVES", 1), WRONG_RATINGS),
    "there is no head to head": (
        (round_robin, "_tie_breaks", lambda *args, real=round_robin._tie_breaks: (0, real(*args)[1])),
        WRONG_STANDINGS,
    ),
    "nothing is sealed": ((Spectators, "_is_sealed", lambda *args: False), "gave away its seed"),
    "nothing is unsealed": ((Spectators, "_is_sealed", lambda *args: True), "still sealed"),
}


@pytest.mark.parametrize("name", MUTATIONS)
def test_it_fails_if(monkeypatch, name):
    patch, complaint = MUTATIONS[name]
    monkeypatch.setattr(*patch)
    assert_some_seed_fails(complaint, CONTEST_SEEDS)


def test_it_fails_without_the_version_condition_on_progress(monkeypatch):
    ignore_versions(monkeypatch, "cards#")
    assert_some_seed_fails("progress does not agree", CONTEST_SEEDS)


def test_it_fails_without_the_version_condition_on_ratings(monkeypatch):
    def stalled_updates(self, game, ending):
        """Two of one bot's rated games are seldom settled at once by chance."""
        writes = updates(self, game, ending)
        self._db._clock.sleep(1500 if writes else 0)
        return writes

    monkeypatch.setattr(Ratings, "updates", stalled_updates)
    with monkeypatch.context() as broken:
        ignore_versions(broken, "ratings#")
        seed = assert_some_seed_fails(WRONG_RATINGS, CONTEST_SEEDS)
    simulate(seed)  # The stall alone does no harm.


@pytest.mark.parametrize(
    "how_arranged",
    [
        lambda offers: "one_user" if len({offer.user_id for offer in offers}) < len(offers) else None,
        lambda offers: "named_opponent" if any(offer.filters.opponent_id for offer in offers) else None,
    ],
    ids=["named opponent", "same user"],
)
def test_it_fails_if_an_arranged_game_is_rated(monkeypatch, how_arranged):
    monkeypatch.setattr("gamecore.arena.lobby.matching._how_arranged", how_arranged)
    assert_some_seed_fails(WRONG_RATINGS)


@pytest.mark.parametrize(("game", "complaint"), [("holdem", "hidden cards"), ("liars_dice", "hidden dice")])
def test_it_fails_if_a_sealed_record_shows_the_whole_table(monkeypatch, game, complaint):
    table = GAMES[game].state_type.spectator_view
    monkeypatch.setattr(
        GAMES[game].state_type, "spectator_view", lambda state, revealed: table(state, revealed=bool(state.outcome))
    )
    assert_some_seed_fails(f"sealed record shows {complaint}", CONTEST_SEEDS)
