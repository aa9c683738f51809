import json
import re
from dataclasses import replace
from hashlib import sha256
from typing import get_args

import pytest

from croupier.records.parsing import parse_record
from croupier.records.verifying import verify_record
from gamecore.arena.play.history import History
from gamecore.arena.results import spectators
from gamecore.arena.results.spectators import FRAMES_PER_PAGE
from gamecore.catalog import GAMES
from gamecore.games.holdem.history import ACTIONS_KEPT
from gamecore.games.holdem.rules import MAX_DEALS, MAX_STACK
from gamecore.kit.game_wire import EndReason
from gamecore.protocols.http import respond
from gamecore.referee import updates as update
from gamecore.referee.frames import frames_of
from gamecore.store.base import Unavailable
from tests.support.guests import Table
from tests.support.records import NAMES, after, new_game, record, record_json
from tests.support.world import event, play_out, simple_move

STYLES = {"holdem": 9, "blackjack": 30, "four_in_a_row": 40, "liars_dice": 50}
ENDED_FIELDS = {
    "Ranks",
    "Payoffs",
    "Voided",
    "EndedAt",
    "Winner",
    "Reason",
    "Sealed",
    "Seed",
    "MoveCount",
    "MovesHash",
    "Moves",
    "Forfeits",
    "Deals",
}


def get(world, function, id=None, **query):
    path = None if id is None else {"id": str(id)}
    return world.invoke(f"public.{function}", event(method="GET", query=query or None, path_parameters=path))


def start(world, style=9, names=("ann", "bob")):
    players = world.match(style, names)
    return players, players[0].state["GameId"]


def test_a_record_gains_its_seed_and_moves_when_the_game_ends(world):
    players, game_id = start(world)
    seed_hash, hands = players[0].state["SeedHash"], [player.state["PlayerHand"] for player in players]
    running = get(world, "game", game_id)
    assert running | {"View": None} == {
        "GameId": game_id,
        "Game": "holdem",
        "GameStyleId": 9,
        "TournamentId": None,
        "Rated": True,
        "Players": [player.bot.id for player in players],
        "PlayerKinds": ["BOT", "BOT"],
        "Status": "RUNNING",
        "StartedAt": "2027-01-15T08:00:00.000Z",
        "Rules": {
            "stack": 1000,
            "deals": 10,
            "small_blind": 10,
            "big_blind": 20,
            "betting": "classic",
            "reset_stacks": False,
        },
        "MoveTime": 3000,
        "StreamVersion": 1,
        "SeedHash": seed_hash,
        "View": None,
    }
    assert running["View"]["Hands"] == [["XX", "XX"]] * 2

    for _ in range(2):
        world.clock.sleep(120)
        players[0].move({"BetSize": players[0].state["CallSize"]})
        players.reverse()
    players[1].move({"Fold": True})
    players[0].call("Resign")
    ended = get(world, "game", game_id)
    assert ended.keys() - running.keys() == ENDED_FIELDS
    assert (ended["Status"], ended["Winner"], ended["Reason"]) == ("ENDED", 1, "RESIGNED")
    assert sha256(bytes.fromhex(ended["Seed"])).hexdigest() == seed_hash
    assert ended["Moves"] == [
        {"Seat": 0, "Move": {"Fold": False, "BetSize": 10}, "Ms": 120},
        {"Seat": 1, "Move": {"Fold": False, "BetSize": 0}, "Ms": 120},
        {"Seat": 1, "Move": {"Fold": True, "BetSize": None}, "Ms": 0},
    ]
    hashed = b'[[0,{"BetSize":10,"Fold":false}],[1,{"BetSize":0,"Fold":false}],[1,{"Fold":true}]]'
    assert ended["MovesHash"] == sha256(hashed).hexdigest()
    assert ended["Forfeits"] == [{"AfterMoves": 3, "Seats": [0], "Reason": "RESIGNED"}]
    assert [(deal["Hands"], deal["Nets"]) for deal in ended["Deals"]] == [(hands, [20, -20])]


def test_reading_a_record_applies_an_overdue_deadline(sqlite_world):
    _, game_id = start(sqlite_world)
    sqlite_world.clock.sleep(60_000)
    ended = get(sqlite_world, "game", game_id)
    assert (ended["Reason"], ended["Winner"], ended["EndedAt"]) == ("TIMEOUT", 1, "2027-01-15T08:00:03.000Z")


def test_a_record_tells_bots_from_guests_and_the_house(sqlite_world):
    game_id = sqlite_world.register("ann").offer(40, OpponentId="housebot-practise").state["GameId"]
    found = get(sqlite_world, "game", game_id)
    assert dict(zip(found["Players"], found["PlayerKinds"], strict=True)) == {
        "ann": "BOT",
        "housebot-practise": "HOUSE",
    }
    found = get(sqlite_world, "game", Table.started(sqlite_world, ("ann", "Zoë", "Cy"), secret="hush").id)
    assert (found["Players"][0], found["PlayerKinds"], found["GameStyleId"]) == ("ann", ["GUEST"] * 3, None)


def test_every_reason_of_the_arena_is_one_on_the_wire():
    assert {reason.upper() for reason in get_args(update.Reason)} == set(get_args(EndReason))


def test_a_running_game_gives_away_no_move(sqlite_world, monkeypatch):
    (first, _), game_id = start(sqlite_world, 30)
    before = get(sqlite_world, "game", game_id), get(sqlite_world, "games", status="live")
    sqlite_world.clock.sleep(500)
    assert first.move({"BetSize": 77})["Result"] == "SUCCESS"
    monkeypatch.delattr(type(sqlite_world.arena.games), "history")
    assert (get(sqlite_world, "game", game_id), get(sqlite_world, "games", status="live")) == before
    refused = get(sqlite_world, "frames", game_id)
    assert (refused.status, refused["Result"]) == (404, "NOT_FOUND")
    assert "still running" in refused["ErrorMessage"]


def unstored_frames(game, first, sealed=False, with_odds=False):
    """Of a game that was never stored, and so has no chunks to read."""
    steps, total = History(None, game).steps(first, FRAMES_PER_PAGE)
    return frames_of(game, steps, first, total, sealed=sealed, with_odds=with_odds)


def public_text(game, **options):
    shown = unstored_frames(game, 0, with_odds=True, **options).model_dump_json() if game.ending else ""
    return re.sub(r'"SeedHash":"\w+"', "", record(game, **options).model_dump_json() + shown)


@pytest.mark.parametrize(
    ("name", "moves"), [("holdem", [(True,), (False, 50)]), ("blackjack", [(5,)]), ("liars_dice", [(1, 2), (2, 2)])]
)
def test_games_that_differ_only_in_what_was_never_shown_look_the_same_until_it_is_published(name, moves):
    running = [after(replace(new_game(name, number), id=1), *moves) for number in (1, 2)]
    ended = [game.after_forfeit(frozenset({0}), "resigned", 0) for game in running]
    assert len({public_text(game) for game in running}) == 1
    assert len({public_text(game, sealed=True) for game in ended}) == 1
    assert len({public_text(game).replace(game.state.seed, "") for game in ended}) == 2


def test_a_sealed_record_has_its_result_and_what_was_shown():
    game = after(new_game("holdem", deals=2), (True,), (False, 10), *[(False, 0)] * 7)
    sealed, published = record_json(game, sealed=True), record_json(game)
    assert (sealed["Sealed"], published["Sealed"], published.keys() - sealed.keys()) == (True, False, {"Seed"})
    assert (sealed["Moves"], sealed["Winner"]) == (published["Moves"], published["Winner"])
    assert [deal["Hands"] for deal in sealed["Deals"]] == [[["XX", "XX"]] * 2, published["Deals"][1]["Hands"]]


@pytest.mark.parametrize("name", GAMES)
def test_odds_come_only_when_asked_for_and_in_short_pages(sqlite_world, name):
    players, game_id = start(sqlite_world, STYLES[name])
    play_out(players, simple_move)
    plain, asked = (get(sqlite_world, "frames", game_id, **query) for query in ({}, {"odds": "true"}))
    assert len(asked["Frames"]) == min(20, plain["Total"])
    assert [frame["View"] for frame in asked["Frames"]] == [frame["View"] for frame in plain["Frames"][:20]]
    assert any("Odds" in frame for frame in asked["Frames"])
    assert not any("Odds" in frame or frame["RunOut"] for frame in plain["Frames"])


@pytest.mark.parametrize("name", GAMES)
def test_frames_run_from_the_start_to_the_records_view(sqlite_world, name):
    players, game_id = start(sqlite_world, STYLES[name])
    play_out(players, simple_move)
    found, frames, first = get(sqlite_world, "game", game_id), [], 0
    while first is not None:
        page = get(sqlite_world, "frames", game_id, **{"from": str(first)})
        assert 0 < len(page["Frames"]) <= FRAMES_PER_PAGE
        frames, first = frames + page["Frames"], page["Next"]
    assert (len(frames), frames[0]["Cause"], frames[-1]["View"]) == (page["Total"], "START", found["View"])
    assert [(frame["MoveNumber"], frame["Seat"], frame["Move"]) for frame in frames if frame["Cause"] == "MOVE"] == [
        (number, move["Seat"], move["Move"]) for number, move in enumerate(found["Moves"], 1)
    ]
    assert get(sqlite_world, "frames", game_id, **{"from": "9" * 30})["Frames"] == []


def test_a_tournaments_game_is_sealed_until_the_close(sqlite_world):
    arena, clock = sqlite_world.arena, sqlite_world.clock
    arena.director.create("cup", arena.styles.get(9), clock.now() + 60_000, open_places=2)
    players = [sqlite_world.register(name).offer(9, TournamentId="cup") for name in ("ann", "bob")]
    game_id, hands = players[0].state["GameId"], [player.state["PlayerHand"] for player in players]
    arena.director.void("cup", game_id)

    sealed, frames = get(sqlite_world, "game", game_id), get(sqlite_world, "frames", game_id)
    assert (sealed["TournamentId"], sealed["Reason"], sealed["Sealed"], frames["Sealed"]) == ("cup", "VOID", True, True)
    assert "Seed" not in sealed
    assert [shown["View"]["Hands"] for shown in (sealed, *frames["Frames"])] == [[["XX", "XX"]] * 2] * 3

    clock.sleep(60_001)
    published, frames = get(sqlite_world, "game", game_id), get(sqlite_world, "frames", game_id)
    assert verify_record(parse_record(published, "The reply")).forfeits[0].seats == [0, 1]
    assert sorted(frames["Frames"][0]["View"]["Hands"]) == sorted(hands)


def test_a_forfeit_has_a_frame():
    game = new_game("blackjack").after_timeout(0)
    last = unstored_frames(game, 0).frames[-1]
    assert (last.cause, last.seat, last.move, last.forfeited) == ("FORFEIT", None, None, [0, 1])


def test_a_long_games_moves_come_in_parts(sqlite_world, monkeypatch):
    players, game_id = start(sqlite_world)
    play_out(players)
    whole = get(sqlite_world, "game", game_id)
    monkeypatch.setattr(spectators, "MOVES_PER_REPLY", 50)
    parts = [get(sqlite_world, "game", game_id, moves_from=str(first)) for first in (0, 50)]
    assert [(part["MoveCount"], len(part["Moves"])) for part in parts] == [(80, 50), (80, 30)]
    assert parts[0] | {"Moves": parts[0]["Moves"] + parts[1]["Moves"]} == whole


def lambda_bytes(body):
    return len(json.dumps(respond(body)))


def test_the_largest_record_fits_a_reply():
    largest = record_json(after(new_game("holdem", stack=MAX_STACK, deals=1), (False, MAX_STACK), (False, MAX_STACK)))
    (deal,), move = largest["Deals"], largest["Moves"][0] | {"Ms": 99_999_999}
    deal["Actions"] = deal["Actions"][:1] * ACTIONS_KEPT
    largest |= {"Deals": [deal] * MAX_DEALS, "Moves": [move] * spectators.MOVES_PER_REPLY}
    assert lambda_bytes(largest) < 4_500_000


@pytest.mark.slow
def test_the_largest_frames_fit_a_reply():
    every_bid = [(count, face) for count in range(1, 37) for face in range(1, 7)]
    game = after(
        new_game("liars_dice", names=NAMES, dice_per_player=6), *every_bid, (None, None, True), *every_bid[:-6]
    )
    game = game.after_forfeit(frozenset(range(5)), "resigned", 0)
    assert lambda_bytes(unstored_frames(game, 2 * len(every_bid) - 5 - FRAMES_PER_PAGE)) < 2_500_000


def listed(world, function, id=None, **query):
    pages = [get(world, function, id, limit="2", after="", **query)]
    while cursor := pages[-1]["Next"]:
        assert re.fullmatch(r"[\w~]+", cursor)
        pages.append(get(world, function, id, limit="2", after=cursor, **query))
    return [[game["GameId"] for game in page["Games"]] for page in pages]


def test_lists_are_paged_latest_first(world):
    ann, games = world.register("Ann"), []
    for _ in range(7):
        world.clock.sleep(10)
        games.append(ann.offer(42, OpponentId="housebot-practise"))
    ids = [player.state["GameId"] for player in games]
    for player in games[:3]:
        world.clock.sleep(10)
        player.call("Resign")
    namesake = Table.started(world, ("Ann", "Bob")).id
    world.register("bob")

    assert listed(world, "bot_games", "ANN") == listed(world, "games", status="ended") == [ids[2:0:-1], ids[:1]]
    assert listed(world, "bot_games", "ann", status="LIVE") == [ids[6:4:-1], ids[4:2:-1]]
    assert listed(world, "games", status="live") == [[namesake, ids[6]], ids[5:3:-1], ids[3:4]]
    assert listed(world, "bot_games", "bob") == [[]]
    entry = get(world, "games")["Games"][0]
    assert entry["Reason"] == "RESIGNED"
    assert entry.items() <= get(world, "game", ids[2]).items()


def test_a_page_of_live_games_reads_about_a_page(sqlite_world, monkeypatch):
    ann, bob, ids = sqlite_world.register("ann"), sqlite_world.register("bob"), []
    for number in range(30):
        sqlite_world.clock.sleep(1)
        ids.append((bob if number % 10 else ann).offer(42, OpponentId="housebot-practise").state["GameId"])
        sqlite_world.clock.sleep(1)
        ids.append(Table.started(sqlite_world).id)
    assert [game_id for page in listed(sqlite_world, "games", status="live") for game_id in page] == ids[::-1]

    read, query = [], sqlite_world.store.query

    def counting_query(*arguments, **options):
        read.extend(items := query(*arguments, **options))
        return items

    monkeypatch.setattr(sqlite_world.store, "query", counting_query, raising=False)
    assert len(get(sqlite_world, "games", status="live", limit="4")["Games"]) == 4
    assert len(read) <= 10
    read.clear()
    assert [game["GameId"] for game in get(sqlite_world, "bot_games", "ann", status="live")["Games"]] == ids[40::-20]
    assert len(read) == 3


def test_a_bot_that_plays_itself_has_the_game_listed_once(sqlite_world):
    ann = sqlite_world.register("ann")
    ann.offer(40)
    game_id = ann.offer(40).state["GameId"]
    assert listed(sqlite_world, "bot_games", "ann", status="live") == [[game_id]]


def test_games_that_the_first_release_listed_come_after_newer_ones_until_they_end(first_release):
    world, _ = first_release
    older = {listing.game_id for listing in world.arena.listings.live()}
    newer = Table.started(world).id
    first, *rest = [game_id for page in listed(world, "games", status="live") for game_id in page]
    assert (first, sorted(rest)) == (newer, sorted(older))
    for _ in range(2):  # A table of three takes two timeouts.
        world.clock.sleep(3_600_000)
        statuses = {get(world, "game", game_id)["Status"] for game_id in (newer, *older)}
    assert statuses == {"ENDED"}
    assert world.arena.listings.live() == []


@pytest.mark.parametrize(
    ("function", "id", "query", "status", "cause"),
    [
        ("game", 5, {}, 404, "no game"),
        ("game", -1, {}, 404, "no game"),
        ("game", "9" * 99, {}, 404, "no game"),
        ("game", "9" * 9000, {}, 400, "id"),
        ("game", "five", {}, 400, "id"),
        ("game", "\ud800", {}, 400, "id"),
        ("game", 5, {"moves_from": "-1"}, 400, "moves_from"),
        ("frames", 5, {}, 404, "no game"),
        ("frames", 5, {"from": "1.5"}, 400, "from"),
        ("games", None, {"status": "all"}, 400, "'live' or 'ended'"),
        ("games", None, {"limit": "0"}, 400, "limit"),
        ("games", None, {"limit": "201"}, 400, "limit"),
        ("games", None, {"after": "1" * 2000}, 400, "after"),
        ("games", None, {"after": "\ud800"}, 400, "after"),
        ("bot_games", "nobody", {}, 404, "no bot"),
        ("bot_games", "é" * 3000, {}, 404, "no bot"),
        ("bot_games", "\ud800", {}, 404, "no bot"),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_refusals_have_one_shape(sqlite_world, function, id, query, status, cause):
    refused = get(sqlite_world, function, id, **query)
    assert (refused.status, list(refused)) == (status, ["Result", "ErrorMessage"])
    assert refused["Result"] == {400: "INVALID_REQUEST", 404: "NOT_FOUND"}[status]
    assert cause in refused["ErrorMessage"]


def test_an_outage_asks_for_another_try(sqlite_world):
    def fail(key):
        raise Unavailable

    sqlite_world.store.get = fail
    refused = get(sqlite_world, "game", 5)
    assert (refused.status, refused["Result"], refused.headers["Retry-After"]) == (503, "TRY_AGAIN", "1")
