"""One test that provokes each Result."""

from uuid import uuid4


def test_success_and_waiting_for_game(world):
    first = world.register("ann").offer(9)
    assert (first.offered["Result"], first.offered["GameState"]) == ("WAITING_FOR_GAME", None)
    assert first.poll() == {"Result": "WAITING_FOR_GAME", "GameState": None}
    assert first.move({"Fold": True})["Result"] == first.call("Resign")["Result"] == "WAITING_FOR_GAME"
    second = world.register("bob").offer(9)
    assert (second.offered["Result"], second.offered["GameState"]["OpponentId"]) == ("SUCCESS", "ann")
    assert list(first.poll()) == ["Result", "GameState"]
    assert first.state["GameId"] == second.state["GameId"]


def test_call_already_in_process(world):
    cyan, _ = world.match(40)
    world.store.before_next_commit(lambda: cyan.move({"Column": 0}))
    reply = cyan.move({"Column": 6})
    assert reply["Result"] == "CALL_ALREADY_IN_PROCESS"
    assert [cell for cell, token in enumerate(reply["GameState"]["Board"]) if token != "e"] == [49]


def test_game_already_started(world):
    player, _ = world.match(11)
    reply = player.call("CancelGameOffer")
    assert (reply["Result"], reply["Balance"]) == ("GAME_ALREADY_STARTED", None)
    assert reply["GameState"]["GameStatus"] == "RUNNING"
    assert player.bot.balance == 19_990


def test_game_has_ended(world):
    quitter, winner = world.match(9)
    quitter.call("Resign")
    late = winner.move({"Fold": True})
    assert (late["Result"], late["GameState"]["GameStatus"]) == ("GAME_HAS_ENDED", "WON")
    first, second = winner.poll(), winner.poll()
    assert (first["Result"], second["Result"]) == ("SUCCESS", "GAME_HAS_ENDED")
    assert first["GameState"] == second["GameState"]


def test_invalid_login_or_password(world):
    bot = world.register("ann")
    for wrong in ({"BotPassword": "guess"}, {"BotId": "nobody"}, {"BotId": ""}, {"BotId": "x" * 3000}):
        reply = bot.try_offer(9, **wrong)
        assert (reply.status, reply["Result"]) == (200, "INVALID_LOGIN_OR_PASSWORD")
        assert reply["ErrorMessage"]


def test_invalid_player_key(world):
    player, other = world.match(9)
    for call in ("PollForGameState", "MakeMove", "CancelGameOffer", "Resign"):
        for key in (str(uuid4()), other.key, "", "x" * 3000):
            assert player.bot.call(call, PlayerKey=key)["Result"] == "INVALID_PLAYER_KEY"
    assert player.bot.call("PollForGameState", PlayerKey=player.key.upper())["Result"] == "SUCCESS"


def test_bot_is_suspended(world):
    player, _ = world.match(9)
    bot = player.bot
    world.arena.host.set_suspended(bot.id, True)
    replies = [player.poll(), player.move({}), bot.try_offer(9), bot.call("GetMyGames")]
    replies.append(world.call("UpdateBot", UserKey=bot.user_key, BotId=bot.id, Active=True))
    assert {reply["Result"] for reply in replies} == {"BOT_IS_SUSPENDED"}
    world.arena.host.set_suspended(bot.id, False)
    assert player.poll()["Result"] == "SUCCESS"


def test_bot_is_inactive(world):
    player, _ = world.match(9)
    bot = player.bot
    reply = world.call("UpdateBot", UserKey=bot.user_key, BotId=bot.id, Active=False)
    assert reply == {"Result": "SUCCESS", "BotId": bot.id, "Active": False}
    assert bot.try_offer(9)["Result"] == "BOT_IS_INACTIVE"
    assert player.move({"BetSize": 10})["Result"] == "SUCCESS"
    world.call("UpdateBot", UserKey=bot.user_key, BotId=bot.id, Active=True)
    assert bot.try_offer(9)["Result"] == "WAITING_FOR_GAME"


def test_insufficient_balance(world):
    bot = world.register("ann")
    world.arena.host.grant("ann", -19_001)
    assert bot.try_offer(13)["Result"] == "INSUFFICIENT_BALANCE"
    world.arena.host.grant("ann", 1)
    assert bot.try_offer(13)["Balance"] == 0


def test_not_your_move(world):
    _, big_blind = world.match(9)
    before = big_blind.state
    reply = big_blind.move({"Fold": True})
    assert (reply["Result"], reply["GameState"]) == ("NOT_YOUR_MOVE", before)


def test_invalid_move(world):
    dealer, _ = world.match(20)
    before = dealer.state
    world.clock.sleep(1000)
    for move in ({"BetSize": 3}, {}, None):
        reply = dealer.move(move)
        assert (reply["Result"], reply["GameState"]) == ("INVALID_MOVE", before | {"TimeLeftMs": 9000})


def test_invalid_game_style(world):
    bot = world.register("ann")
    assert {bot.try_offer(style)["Result"] for style in (8, -1, 10**2000)} == {"INVALID_GAME_STYLE"}


def test_opponent_not_found(world):
    bot = world.register("ann")
    assert bot.try_offer(9, OpponentId="nobody")["Result"] == "OPPONENT_NOT_FOUND"
    assert bot.try_offer(10, OpponentId="housebot-practise")["Result"] == "OPPONENT_NOT_FOUND"
    assert bot.balance == 20_000


def test_bot_id_taken(world):
    world.register("Ann")
    for taken in ("ann", "ANN", "housebot-mine", "HouseBot-practise"):
        assert world.call("RegisterBot", BotId=taken)["Result"] == "BOT_ID_TAKEN"


def test_invalid_invite_code(world):
    world.configure(registration="invite")
    code = world.arena.invites.make()
    assert world.call("RegisterBot", BotId="ann")["Result"] == "INVALID_INVITE_CODE"
    assert world.call("RegisterBot", BotId="ann", InviteCode="guess")["Result"] == "INVALID_INVITE_CODE"
    world.register("ann", InviteCode=f" {code.upper()}\n")
    assert world.call("RegisterBot", BotId="bob", InviteCode=code)["Result"] == "INVALID_INVITE_CODE"


def test_too_many_requests(sqlite_world):
    bot = sqlite_world.register("ann")
    players = [bot.offer(10, DontPlayAgainstSameBot=True) for _ in range(20)]
    reply = bot.try_offer(10, DontPlayAgainstSameBot=True)
    assert (reply.status, reply["Result"], bot.balance) == (429, "TOO_MANY_REQUESTS", 19_980)
    players[0].call("CancelGameOffer")
    assert bot.try_offer(10, DontPlayAgainstSameBot=True)["Result"] == "WAITING_FOR_GAME"
