import pytest

from gamecore.arena.accounts import bots as accounts
from gamecore.arena.accounts.wallets import MAX_BALANCE
from gamecore.arena.refusals import InsufficientBalance, OverLimit, UnknownBot
from gamecore.arena.storage.codec import decode


def test_a_new_bot_gets_secrets_that_are_not_stored(world):
    reply = world.call("RegisterBot", BotId="Ann_1.x-y")
    assert list(reply) == ["Result", "BotId", "BotPassword", "UserKey", "Balance"]
    assert (reply["BotId"], reply["Balance"], len(reply["BotPassword"])) == ("Ann_1.x-y", 20_000, 32)
    stored = str([(write.key, decode(dict, write.data)) for write in world.store.commits[0]])
    assert reply["BotPassword"] not in stored
    assert reply["UserKey"] not in stored


@pytest.mark.parametrize("bot_id", ["", "a b", "ann\n", "é", "x" * 41, "a#b"])
def test_a_bad_id_is_refused(sqlite_world, bot_id):
    reply = sqlite_world.call("RegisterBot", BotId=bot_id)
    assert (reply.status, reply["ErrorMessage"].split(":")[0]) == (400, "BotId")


def test_a_user_adds_bots_with_its_key_and_no_invite(world):
    ann = world.register("ann")
    world.configure(registration="invite")
    assert world.register("ann2", UserKey=ann.user_key).user_key == ann.user_key
    assert world.call("RegisterBot", BotId="ann3", UserKey="guess")["Result"] == "INVALID_LOGIN_OR_PASSWORD"


def test_an_existing_user_becomes_a_team_with_its_invite(world):
    plain, team = world.arena.invites.make(), world.arena.invites.make(team="Aces")
    key = world.register("ann", InviteCode=plain).user_key
    assert world.call("RegisterBot", BotId="typo", UserKey=key, InviteCode="guess")["Result"] == "INVALID_INVITE_CODE"
    for bot_id, code in (("ann2", plain), ("ann3", team), ("ann4", team), ("ann5", None)):
        world.register(bot_id, UserKey=key, InviteCode=code)
    assert [bot.team for bot in world.arena.accounts.all()] == [None, None, "Aces", "Aces", "Aces"]
    assert world.call("RegisterBot", BotId="bob", InviteCode=team)["Result"] == "INVALID_INVITE_CODE"


def test_a_taken_id_does_not_use_up_an_invite(world):
    world.register("ann")
    code = world.arena.invites.make(team="Aces")
    assert world.call("RegisterBot", BotId="ann", InviteCode=code)["Result"] == "BOT_ID_TAKEN"
    world.register("bob", InviteCode=code)
    assert world.arena.accounts.get("bob").team == "Aces"


def test_two_users_who_race_for_one_id_or_one_invite_do_not_both_get_it(world):
    world.store.before_next_commit(lambda: world.register("ann"))
    assert world.call("RegisterBot", BotId="ann")["Result"] == "BOT_ID_TAKEN"
    code = world.arena.invites.make()
    world.store.before_next_commit(lambda: world.register("bob", InviteCode=code))
    assert world.call("RegisterBot", BotId="cat", InviteCode=code)["Result"] == "INVALID_INVITE_CODE"


def test_sign_ups_are_limited_by_the_hour(world):
    world.configure(max_sign_ups_per_hour=1)
    world.register("ann")
    reply = world.call("RegisterBot", BotId="bob")
    assert (reply.status, reply["Result"]) == (429, "TOO_MANY_REQUESTS")
    world.clock.sleep(3_600_000)
    world.register("bob")


def test_a_user_has_a_limited_number_of_bots(sqlite_world):
    key = sqlite_world.register("bot0").user_key
    for number in range(1, accounts.MAX_BOTS_PER_USER):
        sqlite_world.register(f"bot{number}", UserKey=key)
    assert sqlite_world.call("RegisterBot", BotId="more", UserKey=key).status == 429


def test_only_the_owner_can_change_a_password(world):
    ann, bob = world.register("ann"), world.register("bob")
    refused = world.call("UpdateBot", UserKey=bob.user_key, BotId="ann", NewPassword=True)
    assert refused["Result"] == "INVALID_LOGIN_OR_PASSWORD"
    reply = world.call("UpdateBot", UserKey=ann.user_key, BotId="ANN", NewPassword=True)
    assert (reply["BotId"], reply["Active"]) == ("ann", True)
    assert ann.call("GetMyGames")["Result"] == "INVALID_LOGIN_OR_PASSWORD"
    assert ann.call("GetMyGames", BotPassword=reply["BotPassword"]) == {"Result": "SUCCESS", "Games": []}


def test_a_cached_account_takes_a_new_password_at_once_and_a_suspension_soon(world):
    ann, elsewhere = world.register("ann"), world.arena
    world.configure(account_cache_ms=3000)
    ann.call("GetMyGames")
    _, ann.password = elsewhere.accounts.update(ann.user_key, "ann", None, new_password=True)
    assert ann.call("GetMyGames")["Result"] == "SUCCESS"
    elsewhere.host.set_suspended("ann", True)
    world.clock.sleep(3000)
    assert ann.call("GetMyGames")["Result"] == "BOT_IS_SUSPENDED"


def test_a_grant_keeps_the_balance_in_range(world):
    world.register("ann")
    assert world.arena.host.grant("ANN", 5) == 20_005
    for bot_id, amount, refusal in (
        ("ann", -20_006, InsufficientBalance),
        ("ann", MAX_BALANCE, OverLimit),
        ("bob", 1, UnknownBot),
    ):
        with pytest.raises(refusal):
            world.arena.host.grant(bot_id, amount)
    assert world.arena.lobby.balance("ann") == 20_005
