import hashlib
import json
from base64 import b64decode

import pytest

from gamecore.store.base import Unavailable
from tests.support.hand_in_stack import hand_in_stack, stacker
from tests.support.hand_ins import invited


def keys(stack):
    return [each["Key"] for each in stack.s3.list_objects_v2(Bucket="bucket").get("Contents", [])]


def test_a_form_allows_one_key_up_to_the_limit_at_the_buckets_own_address(stack):
    started = invited(stack, "Ann").call("StartSubmission", Game="holdem")
    conditions = json.loads(b64decode(started["UploadFields"]["policy"]))["conditions"]
    assert conditions[:3] == [
        ["content-length-range", 0, 50 << 20],
        {"bucket": "bucket"},
        {"key": f"uploads/{started['UploadId']}"},
    ]
    assert started["UploadFields"]["x-amz-algorithm"] == "AWS4-HMAC-SHA256"
    assert started["UploadUrl"] == "https://bucket.s3.us-east-1.amazonaws.com/"


def test_the_bytes_that_are_hashed_are_kept_though_the_form_is_sent_again_meanwhile(stack):
    bot, first = invited(stack, "Ann"), stacker(0)
    started = stack.upload(bot, first)
    s3 = stack.arena.backend.files._client()
    s3.meta.events.register("after-call.s3.GetObject", lambda **_: stack.send_form(started, stacker(1)))
    sha256 = bot.call("FinishSubmission", UploadId=started["UploadId"])["Submission"]["Sha256"]

    assert sha256 == hashlib.sha256(first).hexdigest()
    assert keys(stack) == [f"versions/{sha256}.zip"]
    with stack.arena.backend.files.open(sha256) as kept:
        assert kept.read() == first


def test_a_zip_that_has_not_arrived_or_is_no_zip_is_refused_and_not_kept(stack):
    bot = invited(stack, "Ann")
    started = bot.call("StartSubmission", Game="holdem")
    assert "No zip has arrived" in bot.call("FinishSubmission", UploadId=started["UploadId"])["ErrorMessage"]
    stack.send_form(started, b"print('hello')")
    assert "not a zip" in bot.call("FinishSubmission", UploadId=started["UploadId"])["ErrorMessage"]
    assert (keys(stack), stack.planned()) == ([], [])


def test_a_version_that_has_changed_in_the_bucket_is_not_played(stack):
    sha256 = stack.hand_in("Ann", stacker(0)).call("GetSubmissions")["Submissions"][0]["Sha256"]
    stack.s3.put_object(Bucket="bucket", Key=f"versions/{sha256}.zip", Body=stacker(1))
    stack.sweep()
    with pytest.raises(Unavailable, match="missing or damaged"):
        stack.deliver()
    assert stack.runner_calls == []


def test_a_stack_with_hand_ins_off_says_how_to_turn_them_on(tmp_path):
    with hand_in_stack(tmp_path, HandIns="off") as stack:
        refusal = invited(stack, "Ann").call("StartSubmission", Game="holdem")
        assert (refusal["Result"], stack.planned()) == ("HAND_INS_ARE_OFF", [])
        assert "HandIns=on" in refusal["ErrorMessage"]
