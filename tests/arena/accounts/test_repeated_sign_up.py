"""RegisterBot's RequestId."""

import pytest

from gamecore.arena.accounts.bots import REPEAT_MS
from gamecore.arena.storage import keys
from gamecore.arena.storage.codec import decode

REQUEST_ID = "0123456789abcdef" * 2


@pytest.fixture(params=["new user", "invite", "team's invite", "user key", "user key and team's invite"])
def sign_up(request, world):
    fields = {"BotId": "ann", "RequestId": REQUEST_ID}
    if "user key" in request.param:
        fields["UserKey"] = world.register("older").user_key
    if "invite" in request.param:
        fields["InviteCode"] = world.arena.invites.make(team="Aces" if "team" in request.param else None)
    return lambda **changes: world.call("RegisterBot", **fields | changes)


def first_call(world, reply):
    return world.call("GetMyGames", BotId="ann", BotPassword=reply["BotPassword"])["Result"]


def test_the_same_request_gets_the_same_working_credentials_and_writes_nothing(world, sign_up):
    first = sign_up()
    world.store.commits.clear()
    world.clock.sleep(REPEAT_MS)
    again = sign_up()
    assert (again, world.store.commits) == (first, [])
    assert first_call(world, again) == "SUCCESS"
    assert world.call("UpdateBot", BotId="ann", UserKey=again["UserKey"])["Result"] == "SUCCESS"


def test_two_copies_that_race_get_the_same_credentials(world, sign_up):
    replies = []
    world.store.before_next_commit(lambda: replies.append(sign_up()))
    assert [sign_up()] == replies
    assert first_call(world, replies[0]) == "SUCCESS"


def test_a_repeat_is_not_held_to_the_hourly_limit(world):
    world.configure(max_sign_ups_per_hour=1)
    assert world.register("ann", RequestId=REQUEST_ID) == world.register("ann", RequestId=REQUEST_ID)


@pytest.mark.parametrize("ending", ["ten minutes", "first call", "UpdateBot", "the host's new password"])
def test_the_request_id_stops_working(world, sign_up, ending):
    first = sign_up()
    {
        "ten minutes": lambda: world.clock.sleep(REPEAT_MS + 1),
        "first call": lambda: first_call(world, first),
        "UpdateBot": lambda: world.call("UpdateBot", BotId="ann", UserKey=first["UserKey"]),
        "the host's new password": lambda: world.arena.accounts.replace_password("ann"),
    }[ending]()
    assert sign_up()["Result"] in ("BOT_ID_TAKEN", "INVALID_INVITE_CODE")


def test_another_request_gets_nothing(world, sign_up):
    first, other_user = sign_up(), world.register("bob").user_key
    for change in ({"RequestId": REQUEST_ID[::-1]}, {"RequestId": None}, {"UserKey": other_user}):
        assert sign_up(**change)["Result"] in ("BOT_ID_TAKEN", "INVALID_INVITE_CODE")
    world.call("GetMyGames", BotId="ann", BotPassword="a wrong password is no first call")
    assert sign_up() == first


def test_one_request_id_gives_two_bots_different_secrets_and_none_is_stored(world):
    ann, bob = (world.register(name, RequestId=REQUEST_ID) for name in ("ann", "bob"))
    secrets = {ann.password, ann.user_key, bob.password, bob.user_key, REQUEST_ID}
    stored = str([(write.key, decode(dict, write.data)) for commit in world.store.commits for write in commit])
    assert len(secrets) == 5
    assert not [secret for secret in secrets if secret in stored]


def test_only_the_first_call_of_a_bot_with_a_request_id_writes(world):
    ann, bob = world.register("ann", RequestId=REQUEST_ID), world.register("bob")
    world.store.commits.clear()
    for bot in (ann, bob, ann, bob):
        bot.call("GetMyGames")
    assert [write.key for commit in world.store.commits for write in commit] == [keys.account("ann")]


def test_a_short_request_id_is_refused(sqlite_world):
    reply = sqlite_world.call("RegisterBot", BotId="ann", RequestId=REQUEST_ID[1:])
    assert (reply.status, reply["ErrorMessage"].split(":")[0]) == (400, "RequestId")


def test_a_repeat_does_not_return_a_user_key_that_the_host_has_replaced(world):
    world.register("ann2", UserKey=world.register("ann", RequestId=REQUEST_ID).user_key)
    world.arena.accounts.replace_user_key("ann2")
    assert world.call("RegisterBot", BotId="ann", RequestId=REQUEST_ID)["Result"] == "BOT_ID_TAKEN"
