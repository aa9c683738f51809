import pytest

from gamecore.arena.refusals import OverLimit, UnknownTicket
from gamecore.arena.storage import keys


def counts(bot, style_id, game_type=3):
    styles = bot.call("GetListOfGameStyles", GameTypeId=game_type)["GameStyles"]
    return next((style["Playing"], style["Waiting"]) for style in styles if style["GameStyleId"] == style_id)


def opponent(player):
    state = player.state
    return state and state["OpponentId"]


def test_the_stake_is_taken_at_the_offer_and_returned_on_cancel(world):
    player = world.register("ann").offer(12)
    assert player.offered["Balance"] == player.bot.balance == 19_900
    assert player.call("CancelGameOffer") == {"Result": "SUCCESS", "GameState": None, "Balance": 20_000}
    assert player.call("CancelGameOffer")["Result"] == player.poll()["Result"] == "INVALID_PLAYER_KEY"
    assert opponent(world.register("bob").offer(12)) is None


def test_playing_and_waiting_are_live_counts(world):
    ann, bob = world.register("ann"), world.register("bob")
    player = ann.offer(9)
    assert (counts(ann, 9), counts(ann, 10)) == ((0, 1), (0, 0))
    bob.offer(9)
    assert counts(ann, 9) == (2, 0)
    player.call("Resign")
    assert counts(ann, 9) == (0, 0)


def test_an_offer_expires_three_minutes_after_it_was_last_asked_about(world):
    player = world.register("ann").offer(12)
    for pause in (4000, 179_900, 179_900):
        world.clock.sleep(pause)
        assert player.poll()["Result"] == "WAITING_FOR_GAME"
    world.clock.sleep(185_000)
    assert player.poll()["Result"] == "INVALID_PLAYER_KEY"
    assert player.bot.balance == 20_000


@pytest.mark.parametrize("first_to_notice", ["owner", "rival"])
def test_an_expired_offer_is_refunded_once_and_never_matched(world, first_to_notice):
    ann, bob = world.register("ann"), world.register("bob")
    ann.offer(12)
    world.clock.sleep(185_000)
    if first_to_notice == "owner":
        assert ann.balance == 20_000
    assert bob.try_offer(12)["Result"] == "WAITING_FOR_GAME"
    assert (ann.balance, ann.call("GetMyGames")["Games"]) == (20_000, [])


def test_the_oldest_offer_that_agrees_is_taken(world):
    ann, bob = world.register("ann"), world.register("bob")
    players = []
    for _ in range(3):
        players.append(ann.offer(9, DontPlayAgainstSameBot=True))
        world.clock.sleep(1)
    bob.offer(9)
    assert [opponent(player) for player in players] == ["bob", None, None]


@pytest.mark.parametrize("filtered_first", [True, False])
@pytest.mark.parametrize(
    ("filters", "refused", "accepted"),
    [
        ({"DontPlayAgainstSameBot": True}, "ann", "ann2"),
        ({"DontPlayAgainstSameUser": True}, "ann2", "bob"),
        ({"OpponentId": "BOB"}, "ann2", "bob"),
    ],
)
def test_both_offers_filters_must_agree(world, filters, refused, accepted, filtered_first):
    bots = {"ann": world.register("ann"), "bob": world.register("bob")}
    bots["ann2"] = world.register("ann2", UserKey=bots["ann"].user_key)
    if filtered_first:
        picky, other = bots["ann"].offer(9, **filters), bots[refused].offer(9)
    else:
        other, picky = bots[refused].offer(9), bots["ann"].offer(9, **filters)
    assert opponent(picky) is None
    other.call("CancelGameOffer")
    bots[accepted].offer(9)
    assert opponent(picky) == accepted


def test_a_bot_may_play_itself_for_a_stake(world):
    ann = world.register("ann")
    one, other = ann.offer(12), ann.offer(12)
    assert (opponent(one), ann.balance, len(ann.call("GetMyGames")["Games"])) == ("ann", 19_800, 2)
    other.call("Resign")
    assert (ann.balance, ann.call("GetMyGames")["Games"]) == (20_000, [])


def test_who_sits_first_is_random(sqlite_world):
    ann, bob = sqlite_world.register("ann"), sqlite_world.register("bob")
    firsts = 0
    for _ in range(40):
        ann.offer(40)
        firsts += bob.offer(40).offered["GameState"]["IsMover"]
    assert 10 < firsts < 30


def test_a_held_offer_returns_when_an_opponent_arrives(world):
    ann, bob = world.register("ann"), world.register("bob")
    started = world.clock.now()
    world.clock.later(1400, lambda: bob.offer(9))
    assert ann.try_offer(9, MaximumWaitTime=5000)["GameState"]["OpponentId"] == "bob"
    assert world.clock.now() - started == 1500


def test_two_offers_that_each_find_the_queue_empty_still_meet(world):
    ann, bob = world.register("ann"), world.register("bob")
    world.store.before_next_commit(lambda: bob.offer(9))
    assert ann.try_offer(9)["GameState"]["OpponentId"] == "bob"


def test_two_offers_that_race_for_one_opponent_make_one_game(world):
    ann, bob, cat = (world.register(name) for name in ("ann", "bob", "cat"))
    waiting = ann.offer(12)
    world.store.before_next_commit(lambda: bob.offer(12))
    assert cat.try_offer(12)["Result"] == "WAITING_FOR_GAME"
    assert (opponent(waiting), counts(ann, 12), cat.balance) == ("bob", (2, 1), 19_900)


def test_a_request_id_makes_one_offer_however_often_it_is_sent(world):
    ann, bob = world.register("ann"), world.register("bob")
    world.store.before_next_commit(lambda: ann.offer(12, RequestId="one"))
    first = ann.offer(12, RequestId="one")
    assert (ann.offer(12, RequestId="one").key, ann.balance) == (first.key, 19_900)
    assert bob.offer(12, RequestId="one").key != first.key
    again = ann.offer(12, RequestId="one")
    assert (again.key, again.offered["Result"], ann.balance) == (first.key, "SUCCESS", 19_900)


def test_a_copy_of_an_offer_that_takes_the_last_place_gets_the_same_key(world, monkeypatch):
    world.configure(max_live_games=1)
    ann, terms, copies = world.register("ann"), {"RequestId": "one", "OpponentId": "housebot-practise"}, []
    get_style = world.arena.styles.get

    def once_the_copy_has_overtaken(style_id):
        monkeypatch.undo()
        copies.append(ann.offer(20, **terms))
        return get_style(style_id)

    monkeypatch.setattr(world.arena.styles, "get", once_the_copy_has_overtaken)
    assert ann.offer(20, **terms).key == copies[0].key


@pytest.mark.parametrize("call", ["PollForGameState", "GetMyGames"])
@pytest.mark.parametrize(("hidden_ms", "expected"), [(250, (200, "SUCCESS")), (5000, (503, "TRY_AGAIN"))])
def test_a_ticket_can_be_seen_before_its_game(sqlite_world, call, hidden_ms, expected):
    world, store = sqlite_world, sqlite_world.store.inner
    player, _ = world.match(20)
    game, appears_at = keys.game(player.state["GameId"]), world.clock.now() + hidden_ms
    world.store.get = lambda key: None if key == game and world.clock.now() < appears_at else store.get(key)
    reply = player.call(call)
    assert (reply.status, reply["Result"]) == expected


def test_a_late_copy_of_a_cancelled_offer_does_not_make_it_again(world):
    ann = world.register("ann")
    ann.offer(12, RequestId="one").call("CancelGameOffer")
    assert (ann.try_offer(12, RequestId="one")["Result"], ann.balance) == ("INVALID_PLAYER_KEY", 20_000)


def test_a_restarted_bot_finds_its_offers_and_running_games(world):
    playing, _ = world.match(9)
    waiting = playing.bot.offer(40)
    assert playing.bot.call("GetMyGames")["Games"] == [
        {"PlayerKey": waiting.key, "GameStyleId": 40, "GameId": None},
        {"PlayerKey": playing.key, "GameStyleId": 9, "GameId": playing.state["GameId"]},
    ]
    world.clock.sleep(4000)
    assert [game["PlayerKey"] for game in playing.bot.call("GetMyGames")["Games"]] == [waiting.key]


def test_start_grace_lengthens_only_the_first_clock(world):
    ann = world.register("ann").offer(30, StartGraceMs=15_000)
    bob = world.register("bob").offer(30)
    assert (ann.state["TimeLeftMs"], bob.state["TimeLeftMs"]) == (25_000, 10_000)
    assert ann.move({"BetSize": 1})["GameState"]["TimeLeftMs"] == 10_000


def test_a_host_can_give_every_bot_a_least_start_grace(world):
    world.configure(min_start_grace_ms=5000)
    ann = world.register("ann").offer(30, StartGraceMs=15_000)
    bob = world.register("bob").offer(30)
    assert (ann.state["TimeLeftMs"], bob.state["TimeLeftMs"]) == (25_000, 15_000)
    assert bob.move({"BetSize": 1})["GameState"]["TimeLeftMs"] == 10_000


def test_a_full_arena_refuses_offers_until_a_game_ends(world):
    world.configure(max_live_games=1)
    player, _ = world.match(9)
    reply = player.bot.try_offer(12)
    assert (reply.status, reply["Result"], player.bot.balance) == (429, "TOO_MANY_REQUESTS", 20_000)
    player.call("Resign")
    assert player.bot.try_offer(12)["Result"] == "WAITING_FOR_GAME"


def test_a_pause_stops_new_games_and_lets_running_ones_finish(world):
    dealer, _ = world.match(9)
    world.arena.capacity.set_paused(True)
    assert "paused" in dealer.bot.try_offer(9)["ErrorMessage"]
    assert dealer.move({"BetSize": 10})["Result"] == "SUCCESS"
    world.arena.capacity.set_paused(False)
    assert dealer.bot.try_offer(9)["Result"] == "WAITING_FOR_GAME"


def test_guests_cannot_crowd_out_bots(world):
    world.configure(max_live_games=5, max_guest_games=1)
    for _ in range(2):
        world.arena.lobby.offer_as_guest(42, "four_in_a_row")
    with pytest.raises(OverLimit):
        world.arena.lobby.offer_as_guest(42, "four_in_a_row")
    assert opponent(world.match(42)[0])


def test_a_guests_ticket_and_a_bots_are_not_interchangeable(world):
    guest = world.arena.lobby.offer_as_guest(42, "four_in_a_row")
    player = world.register("ann").offer(42)
    assert opponent(player) == "(guest)"
    assert player.bot.call("PollForGameState", PlayerKey=guest.key)["Result"] == "INVALID_PLAYER_KEY"
    with pytest.raises(UnknownTicket):
        world.arena.lobby.ticket(None, player.key)


def test_suspending_a_bot_refunds_its_offers(world):
    world.register("ann").offer(12)
    world.arena.host.set_suspended("ann", True)
    assert (world.arena.lobby.balance("ann"), world.arena.queues.stored()) == (20_000, [])
