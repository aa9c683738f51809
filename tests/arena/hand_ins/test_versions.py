from dataclasses import replace
from hashlib import sha256
from zipfile import ZipInfo

import pytest

from gamecore.arena.context import DAY_MS
from gamecore.arena.hand_ins.backend import NoBackend
from gamecore.arena.hand_ins.jobs import MAX_CHECK_TRIES
from gamecore.arena.hand_ins.uploads import MAX_UNFINISHED, UPLOAD_MS
from gamecore.arena.refusals import BadHandIn
from gamecore.arena.tournaments.director import HandIns
from gamecore.arena.tournaments.model import NO_CLOSE
from gamecore.catalog import GAMES
from gamecore.runner.faults import ArenaFault
from tests.support.hand_ins import hand_in, invited, player_of, run_all, upload, zip_of

BOT = zip_of({"bot.json": '{"says": "hello"}'})


@pytest.fixture
def world(sqlite_world):
    return sqlite_world


def set_policy(world, **changes):
    world.arena.versions.change_policy(lambda policy: replace(policy, **changes))


def listed(bot, **fields):
    return [
        (each["Version"], each["Status"], each["InUse"]) for each in bot.call("GetSubmissions", **fields)["Submissions"]
    ]


def test_a_failed_version_leaves_the_last_good_one_in_use(world):
    ann = invited(world, "Ann")
    assert hand_in(ann)["Status"] == "CHECKING"
    run_all(world)
    hand_in(ann, crashes=True, says="Traceback")
    assert listed(ann) == [(2, "CHECKING", False), (1, "GOOD", True)]
    run_all(world)
    assert listed(ann) == [(2, "FAILED", False), (1, "GOOD", True)]
    failed = ann.call("GetSubmissions", Version=2)
    assert (failed["Submissions"][0]["Reason"], failed["Output"]) == ("It crashed.", "Traceback")
    assert world.arena.jobs.due() == ([], None)


def test_teammates_share_one_list_and_nobody_else_sees_it(world):
    ann, bob = invited(world, "Ann"), invited(world, "Bob")
    mate = world.register("mate", UserKey=ann.user_key)
    for bot, game in (ann, "four_in_a_row"), (ann, "liars_dice"), (mate, "four_in_a_row"):
        hand_in(bot, game)
    run_all(world)
    assert listed(ann) == listed(mate) == [(3, "GOOD", True), (2, "GOOD", True), (1, "GOOD", False)]
    assert listed(ann, Before=2) == [(1, "GOOD", False)]
    assert listed(bob) == []
    assert bob.call("GetSubmissions", Version=1)["Result"] == "VERSION_NOT_FOUND"


def test_finishing_twice_makes_one_version_even_at_the_same_moment(world):
    ann = invited(world, "Ann")
    upload_id, replies = upload(ann, BOT)["UploadId"], []
    world.store.before_next_commit(lambda: replies.append(ann.call("FinishSubmission", UploadId=upload_id)))
    replies += [ann.call("FinishSubmission", UploadId=upload_id) for _ in range(2)]
    assert [reply["Submission"]["Sha256"] for reply in replies] == [sha256(BOT).hexdigest()] * 3
    assert listed(ann) == [(1, "CHECKING", False)]
    assert world.backend.uploads == {}


def test_an_upload_is_its_own_users_and_lasts_an_hour(world):
    ann, bob = invited(world, "Ann"), invited(world, "Bob")
    upload_id = upload(ann, BOT)["UploadId"]
    for bot, sent in (bob, upload_id), (ann, "../x"), (ann, "x" * 5000):
        assert bot.call("FinishSubmission", UploadId=sent)["Result"] == "INVALID_SUBMISSION"
    world.clock.sleep(UPLOAD_MS + 1)
    assert "over an hour ago" in ann.call("FinishSubmission", UploadId=upload_id)["ErrorMessage"]


def test_only_invited_users_hand_in_unless_the_host_says_otherwise(world):
    ann, bob = world.register("ann"), world.register("bob", InviteCode=world.arena.invites.make())
    assert [upload(bot, BOT)["Result"] for bot in (ann, bob)] == ["NOT_INVITED", "SUCCESS"]
    set_policy(world, senders="anyone")
    assert upload(ann, BOT)["Result"] == "SUCCESS"
    set_policy(world, senders="nobody")
    assert upload(bob, BOT)["Result"] == "HAND_INS_ARE_OFF"


def test_an_invite_can_come_with_a_hand_in_and_is_used_once(world):
    ann, bob, code = world.register("ann"), world.register("bob"), world.arena.invites.make(team="Aces")
    assert [upload(bot, BOT, InviteCode=code)["Result"] for bot in (ann, ann, bob)] == [
        *("SUCCESS", "SUCCESS", "INVALID_INVITE_CODE")
    ]
    assert world.arena.invites.first_bot_of("Aces") == "ann"


def test_an_arena_with_no_sandbox_gives_its_reason(world):
    ann = invited(world, "Ann")
    world.backend = NoBackend("Install bubblewrap.")
    world.configure()
    reply = ann.call("StartSubmission", Game="holdem")
    assert (reply["Result"], reply["ErrorMessage"]) == ("HAND_INS_ARE_OFF", "Install bubblewrap.")


def link():
    entry = ZipInfo("data")
    entry.external_attr = 0o120777 << 16
    return entry


@pytest.mark.parametrize(
    ("archive", "cause"),
    [
        (zip_of({"../bot.py": ""}), "points outside"),
        (zip_of({link(): "elsewhere"}), "a link"),
        (zip_of({"data": bytes(2**20 + 1)}), "unpacks to over 1 MB"),
        (zip_of({f"{number}.py": "" for number in range(4)}), "over 3 files"),
        (bytes(2**20 + 1), "the limit is 1 MB"),
        (b"print('hello')", "not a zip"),
    ],
    ids=range(6),
)
def test_a_bad_archive_is_refused_and_writes_nothing(world, archive, cause):
    ann = invited(world, "Ann")
    set_policy(world, zip_mb=1, unpacked_mb=1, files=3)
    upload_id, commits = upload(ann, archive)["UploadId"], len(world.store.commits)
    assert cause in ann.call("FinishSubmission", UploadId=upload_id)["ErrorMessage"]
    assert (len(world.store.commits), world.backend.kept, world.backend.uploads) == (commits, {}, {})


def test_what_can_be_refused_before_the_upload_is(world):
    ann = invited(world, "Ann")
    assert "the limit is 50 MB" in upload(ann, BOT, Size=51 * 2**20)["ErrorMessage"]
    assert "no game of that name" in upload(ann, BOT, "chess")["ErrorMessage"]
    results = [upload(ann, BOT)["Result"] for _ in range(MAX_UNFINISHED + 1)]
    assert results == ["SUCCESS"] * MAX_UNFINISHED + ["TOO_MANY_REQUESTS"]
    world.clock.sleep(UPLOAD_MS + 1)
    assert upload(ann, BOT)["Result"] == "SUCCESS"


def test_the_limit_on_versions_holds_for_uploads_begun_together(world):
    ann = invited(world, "Ann")
    set_policy(world, versions_per_day=2)
    begun = [upload(ann, BOT)["UploadId"] for _ in range(3)]
    results = [ann.call("FinishSubmission", UploadId=each)["Result"] for each in begun]
    assert results == ["SUCCESS", "SUCCESS", "TOO_MANY_REQUESTS"]
    world.clock.sleep(DAY_MS - 60_000)
    assert "0 h 1 min" in upload(ann, BOT)["ErrorMessage"]
    world.clock.sleep(60_000)
    assert hand_in(ann)["Version"] == 3


def raising(error):
    def play(order):
        raise error

    return play


def test_a_zip_with_no_bot_fails_its_check_with_the_cause(world):
    ann = invited(world, "Ann")
    hand_in(ann)
    world.arena.jobs.run(*world.arena.jobs.checks(), raising(BadHandIn("It has no bot.py.")))
    assert ann.call("GetSubmissions")["Submissions"][0]["Reason"] == "It has no bot.py."


@pytest.mark.parametrize(("faults", "status"), [(MAX_CHECK_TRIES - 1, "GOOD"), (MAX_CHECK_TRIES, "FAILED")])
def test_the_arenas_own_fault_repeats_a_check_but_not_for_ever(world, faults, status):
    ann = invited(world, "Ann")
    hand_in(ann)
    [check] = world.arena.jobs.checks()
    for _ in range(faults):
        with pytest.raises(ArenaFault):
            world.arena.jobs.run(check, raising(ArenaFault("No room.")))
    world.arena.jobs.run(check, player_of(world))
    assert listed(ann) == [(1, status, status == "GOOD")]


def test_a_check_has_as_much_time_as_any_tournament_to_come(world):
    ann, arena, clocks = invited(world, "Ann"), world.arena, []

    def play(order):
        clocks.append((order.terms.move_time_ms, order.time_bank_ms))
        return player_of(world)(order)

    def announce(name, game, move_time_ms, time_bank_ms):
        style = replace(arena.styles.get(GAMES[game].free_style), move_time_ms=move_time_ms)
        terms = {"starts_at": world.clock.now() + DAY_MS, "time_bank_ms": time_bank_ms, "hand_ins": HandIns()}
        arena.director.create(name, style, NO_CLOSE, **terms)

    announce("other", "liars_dice", 90_000, 90_000)
    announce("quick", "four_in_a_row", 1000, 0)
    hand_in(ann)
    arena.jobs.run(*arena.jobs.checks(), play)
    announce("slow", "four_in_a_row", 30_000, 0)
    announce("banked", "four_in_a_row", 1000, 45_000)
    hand_in(ann)
    arena.jobs.run(*arena.jobs.checks(), play)
    assert clocks == [(10_000, 0)] * 2 + [(30_000, 45_000)] * 2
