from dataclasses import replace

import pytest

from gamecore.errors import CroupierError
from tests.support.client import ClientRun, starter_path

FOUR = starter_path("four_in_a_row")
HOUR_MS = 3_600_000


@pytest.fixture
def bots(sqlite_world):
    """Two bots, and a tournament with two places."""
    arena = sqlite_world.arena
    arena.director.create("Cup", arena.styles.get(40), sqlite_world.clock.now() + HOUR_MS, open_places=2)
    return sqlite_world.register("ann"), sqlite_world.register("bob")


def test_a_bot_resumes_and_plays_until_it_has_no_games_left(bots):
    ann, bob = bots
    ann.offer(40, OpponentId="housebot-practise")  # Not the tournament's, though it is in the same style.
    for bot in bots:
        bot.offer(None, TournamentId="Cup")
    ann.world.clock.later(120_000, lambda: bob.offer(None, TournamentId="Cup"))
    client = ClientRun(ann, FOUR, games=None, tournament_id="cup").play()
    assert [(game.view.opponent_id, game.view.game_status) for game in client.games] == [("bob", "WON_BY_TIMEOUT")] * 2
    assert client.notices[0] == "Resuming 1 game."
    assert "no games left" in client.notices[-1]


def test_a_waiting_bot_stops_when_the_tournament_closes(bots):
    client = ClientRun(bots[0], FOUR, games=None, tournament_id="Cup").play()
    assert client.notices == [
        "Waiting for an opponent. Unplayed games go to the team that was available for clearly longer. Ctrl-C stops.",
        "The tournament has closed.",
    ]
    assert bots[0].call("GetMyGames")["Games"] == []


def test_a_voided_game_is_not_called_drawn(bots):
    ann, bob = bots
    bob.offer(None, TournamentId="Cup")

    def void(call, fields, deliver):
        if "PlayerKey" in fields:
            ann.world.arena.director.void("Cup", ann.call("GetMyGames")["Games"][0]["GameId"])

    (game,) = ClientRun(ann, FOUR, void, tournament_id="Cup").play().games
    assert (game.view.end_reason, game.summary.partition(": ")[2]) == ("VOID", "voided by the host")


def test_a_wrong_tournament_or_bot_names_the_flag(bots):
    ann, _ = bots
    for wrong, cause in ("Cpu", "There is no tournament"), ("Cup 26/27", "is not a tournament's id"):
        with pytest.raises(CroupierError, match=f"{cause}.*Check --tournament"):
            ClientRun(ann, FOUR, tournament_id=wrong).play()
    ann.offer(None, TournamentId="Cup")
    with pytest.raises(CroupierError, match=r"has entered ann.*Check --as"):
        ClientRun(ann.world.register("ann2", UserKey=ann.user_key), FOUR, tournament_id="Cup").play()


def test_a_file_for_another_game_is_refused_before_any_offer(bots):
    ann, bob = bots
    bob.offer(None, TournamentId="Cup")
    with pytest.raises(CroupierError, match="plays holdem, and this is a tournament of four_in_a_row"):
        ClientRun(ann, starter_path("holdem"), games=None, tournament_id="Cup").play()
    assert ann.call("GetMyGames")["Games"] == []


def test_holds_fit_the_tournaments_own_clock_even_if_its_terms_take_three_tries(bots):
    ann, bob = bots
    arena = ann.world.arena
    style = replace(arena.styles.get(40), move_time_ms=1500)
    arena.director.create("Blitz", style, ann.world.clock.now() + HOUR_MS, open_places=2)
    bob.offer(None, TournamentId="Blitz")
    troubles = [(502, b"Bad Gateway"), (503, b'{"Result": "TRY_AGAIN"}')]
    client = ClientRun(ann, FOUR, lambda *_: troubles and troubles.pop(), tournament_id="Blitz").play()
    assert len(client.transport.sent("/arena/tournaments/Blitz")) == 3
    calls = client.transport.sent("MakeMove") + client.transport.sent("PollForGameState")
    assert {call["MaximumWaitTime"] for call in calls} == {300}


def test_a_bot_that_comes_early_waits_for_the_start(bots):
    ann, bob = bots
    arena, start = ann.world.arena, ann.world.clock.now() + 300_000
    arena.director.create("Late", arena.styles.get(40), start + HOUR_MS, starts_at=start, open_places=2)
    ann.world.clock.later(299_000, lambda: bob.offer(None, TournamentId="Late"))
    client = ClientRun(ann, FOUR, tournament_id="Late").play()
    assert client.notices[0].startswith("The tournament starts at ")
    assert start <= arena.games.get(client.games[0].view.game_id).value.started_at <= start + 10_000
