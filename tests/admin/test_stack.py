"""--stack and --dynamodb-endpoint, on moto."""

import json

import boto3
import pytest

from croupier.server import dynamodb_endpoint
from croupier.server.template import create_table, load_template
from dev.emulator.credentials import mocked_aws
from dev.emulator.state_machine import create_state_machine
from gamecore.clock import SystemClock
from gamecore.errors import CroupierError
from gamecore.store.dynamodb import DynamoDbStore
from tests.support.admin import typed
from tests.support.aws import moto_server
from tests.support.clock import FakeClock
from tests.support.hand_in_stack import MACHINES, VERDICT, hand_in_stack
from tests.support.world import World

pytestmark = pytest.mark.slow  # moto takes seconds to import its CloudFormation.

REGION = "eu-west-1"


def deploy(name, outputs, region=REGION):
    template = {"Resources": {}, "Outputs": {key: {"Value": value} for key, value in outputs.items()}}
    boto3.client("cloudformation", region).create_stack(StackName=name, TemplateBody=json.dumps(template))


@pytest.fixture
def deployed():
    """A stack with the real template's outputs, and its table."""
    with mocked_aws():
        client = boto3.client("dynamodb", REGION)
        create_table(client, "arena-table")
        values = {"TableName": "arena-table", "ApiUrl": "https://arena.test"}
        deploy("arena", {key: values.get(key, "unused") for key in load_template()["Outputs"]})
        yield World(DynamoDbStore(client, "arena-table", SystemClock()), FakeClock(), registration="invite")


def test_the_commands_work_on_a_stack(deployed):
    target = f"--stack arena --region {REGION}"
    ann = deployed.register("ann", InviteCode=typed(f"{target} invite").strip())
    typed(f"grant ann -500 {target}")
    assert ann.balance == 19_500
    assert "19,500" in typed(f"bots {target}")
    typed(f"tournament create cup --game holdem --open-places 2 --close 1h {target}")
    assert deployed.arena.tournaments.get("cup").open_places == 2
    assert "Arena: the stack arena at https://arena.test" in typed(f"status {target}")


def test_the_region_may_come_from_a_profile_or_the_environment(deployed, tmp_path):
    (tmp_path / "config").write_text(f"[profile club]\nregion={REGION}\naws_access_key_id=a\naws_secret_access_key=b\n")
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("AWS_DEFAULT_REGION")
        patch.setenv("AWS_CONFIG_FILE", str(tmp_path / "config"))
        with pytest.raises(CroupierError, match="No AWS region is set"):
            typed("status --stack arena")
        assert "arena.test" in typed("status --stack arena --profile club")
        patch.setenv("AWS_REGION", REGION)
        assert "arena.test" in typed("status --stack arena")


def test_what_is_missing_gets_one_line(deployed):
    deploy("other", {"ApiUrl": "https://other.test"})
    boto3.client("dynamodb", REGION).delete_table(TableName="arena-table")
    for flags, cause in {
        "--stack arena": "no stack called 'arena' in us-east-1",
        "--stack arena --profile absent": r"\(absent\) could not be found",
        f"--stack other --region {REGION}": "not Croupier's",
        f"--stack arena --region {REGION}": "Can't use the stack arena.*ResourceNotFoundException",
        "--stack arena --region 'eu west'": "Can't reach the stack",
    }.items():
        with pytest.raises(CroupierError, match=cause) as refused:
            typed(f"status {flags}")
        assert "\n" not in str(refused.value)


def test_missing_credentials_get_one_line(deployed):
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("AWS_ACCESS_KEY_ID")
        patch.delenv("AWS_SECRET_ACCESS_KEY")
        with pytest.raises(CroupierError, match="No AWS credentials"):
            typed(f"status --stack arena --region {REGION}")


def test_the_commands_work_on_a_stand_in_for_dynamodb():
    with moto_server() as url:
        code = typed(f"invite --team Aces --dynamodb-endpoint {url}").strip()
        world = World(dynamodb_endpoint.open_store(url, SystemClock()), FakeClock())
        world.register("ann", InviteCode=code)
        assert "Aces" in typed(f"bots --dynamodb-endpoint {url}")


def test_a_tournament_of_hand_ins_and_a_restore_each_wake_the_stack(tmp_path):
    with hand_in_stack(tmp_path) as stack:
        outputs = {"TableName": "table", "BucketName": "bucket", "VerdictName": VERDICT, "ApiUrl": "https://arena.test"}
        outputs["StateMachineArn"] = create_state_machine(stack.step_functions, "timer")
        deploy("off", outputs, "us-east-1")
        deploy("on", outputs | {"SweepsArn": f"{MACHINES}:arena-sweeps"}, "us-east-1")
        create = "tournament create cup --game holdem --hand-ins --start 1h"
        with pytest.raises(CroupierError, match="HandIns=on"):
            typed(f"{create} --stack off")
        typed(f"{create} --stack on")
        starts_at = stack.arena.tournaments.get("cup").starts_at
        assert starts_at < stack.planned()[0][0] <= starts_at + 6000

        stack.arena.claims.take("a job", starts_at)
        typed(f"backup {tmp_path / 'backup.zip'} --stack on")
        typed(f"restore {tmp_path / 'backup.zip'} --replace --stack off")
        assert stack.planned()[0][0] > starts_at
        typed(f"restore {tmp_path / 'backup.zip'} --replace --stack on")
        assert stack.planned()[0][0] < starts_at
        assert (stack.arena.contests.unended(), stack.arena.claims.all()) == (["cup"], {})
