"""What keeps a hand-in in, and what keeps the stack deployable, as far as the template can show."""

import json
import re
from graphlib import TopologicalSorter
from types import SimpleNamespace

import pytest

from croupier.server.template import load_template
from functions.web import serve_page
from gamecore.aws_hand_ins import referee
from gamecore.aws_hand_ins.files import MAX_ZIP_BYTES
from gamecore.aws_hand_ins.sweep import checks_at_once
from gamecore.runner.limits import Limits
from gamecore.runner.players import LOAD_TIME_S
from gamecore.runner.remote import player
from tests.support.deployed import PARAMETERS, deployed_settings, deployed_value
from tests.support.stack import FUNCTIONS, RESOURCES, handler_of, sample_event

RUNNER = FUNCTIONS["Runner"]


def properties(logical_id):
    return RESOURCES[logical_id]["Properties"]


@pytest.fixture(scope="module")
def deployed():
    """The template as CloudFormation has it, once SAM has expanded it."""
    from samtranslator.translator.transform import transform

    template = json.loads(json.dumps(load_template()))
    template["Globals"]["Function"]["CodeUri"] = uploaded = f"s3://{'b' * 63}/croupier/{'0' * 32}"
    for resource in template["Resources"].values():
        for name in resource["Properties"].keys() & {"ContentUri", "DefinitionUri"} if "Properties" in resource else ():
            resource["Properties"][name] = uploaded
    return transform(template, {}, SimpleNamespace(load=dict))


def test_the_runner_is_a_tenant_in_a_network_that_leads_nowhere():
    assert RUNNER["TenancyConfig"] == {"TenantIsolationMode": "PER_TENANT"}
    assert RUNNER["VpcConfig"] == {"SubnetIds": [{"Ref": "RunnerSubnet"}], "SecurityGroupIds": [{"Ref": "RunnerGroup"}]}
    network = {name for name, each in RESOURCES.items() if each["Type"].startswith("AWS::EC2::")}
    assert network == {"RunnerNetwork", "RunnerSubnet", "RunnerGroup"}
    assert properties("RunnerNetwork")["EnableDnsSupport"] is False
    assert properties("RunnerGroup")["SecurityGroupEgress"] == [{"IpProtocol": "-1", "CidrIp": "127.0.0.1/32"}]
    assert "SecurityGroupIngress" not in properties("RunnerGroup")


def test_the_runners_code_may_do_nothing():
    assert RUNNER["Role"] == {"Fn::GetAtt": ["RunnerRole", "Arn"]}
    assert properties("RunnerRole").keys() == {"AssumeRolePolicyDocument", "Policies"}
    [policy] = properties("RunnerRole")["Policies"]
    allowed, denied = policy["PolicyDocument"]["Statement"]
    assert all(
        re.fullmatch(r"ec2:\w+(NetworkInterfaces?|Subnets|PrivateIpAddresses)", each) for each in allowed["Action"]
    )
    from_code = {"Null": {"lambda:SourceFunctionArn": "false"}}
    assert denied == {"Effect": "Deny", "Action": "*", "Resource": "*", "Condition": from_code}


def test_two_slow_and_unlucky_seats_fit_in_the_referees_call():
    seat_s = LOAD_TIME_S + referee.MAX_GAME_TIME_S + player.MAX_SETBACK_S + player.FINISH_S
    timeout_s = FUNCTIONS["Referee"]["Timeout"]
    assert 2 * seat_s + referee.STORING_MS / 1000 < timeout_s < properties("Games")["VisibilityTimeout"]
    assert RUNNER["Timeout"] > referee.MAX_GAME_TIME_S + 5
    assert RUNNER["EphemeralStorage"]["Size"] >= 2 * referee.MAX_SCRATCH_MB
    assert PARAMETERS["RunnerMemoryMb"]["MinValue"] - referee.RUNNERS_OWN_MB >= Limits().memory_mb


def test_the_referee_has_room_for_a_full_tables_zips():
    assert FUNCTIONS["Referee"]["EphemeralStorage"]["Size"] << 20 > 6 * MAX_ZIP_BYTES


def test_a_contest_leaves_a_full_arena_its_concurrency():
    trigger = properties("GamesTrigger")
    games = deployed_value(trigger["ScalingConfig"]["MaximumConcurrency"])
    assert (trigger["BatchSize"], trigger["Enabled"]) == (1, False)
    assert 3 * deployed_settings().max_live_games + 2 * (games + checks_at_once(games)) + 1 <= 1000


def test_the_page_may_send_a_zip_to_the_bucket(monkeypatch):
    assert FUNCTIONS["WebPage"]["Environment"]["Variables"] == {
        "CROUPIER_UPLOAD_ORIGIN": {"Fn::Sub": "https://${Bucket.RegionalDomainName}"}
    }
    assert properties("Bucket")["CorsConfiguration"]["CorsRules"][0]["AllowedMethods"] == ["POST"]
    monkeypatch.setenv("CROUPIER_UPLOAD_ORIGIN", "https://bucket.test")
    monkeypatch.setattr(serve_page, "_site", serve_page._site.__wrapped__)
    policy = handler_of("WebPage")(sample_event("WebPage"))["headers"]["Content-Security-Policy"]
    assert "connect-src 'self' https://bucket.test;" in policy


def test_only_uploads_expire():
    assert [rule["Prefix"] for rule in properties("Bucket")["LifecycleConfiguration"]["Rules"]] == ["uploads/"]


@pytest.mark.slow
def test_the_expanded_template_is_within_cloudformations_limits(deployed):
    assert len(deployed["Resources"]) <= 500
    assert len(json.dumps(deployed, indent=2)) <= 1_000_000
    roles = [each["Properties"] for each in deployed["Resources"].values() if each["Type"] == "AWS::IAM::Role"]
    assert max(len(role.get("ManagedPolicyArns", ())) for role in roles) <= 10


@pytest.mark.slow
def test_no_resource_needs_itself(deployed):
    """The linter misses a cycle that goes through the API's routes."""
    resources = deployed["Resources"]
    reference = re.compile(r'(?:"Ref": "|"Fn::GetAtt": \["|\$\{)(\w+)')
    needs = {name: resources.keys() & reference.findall(json.dumps(each)) for name, each in resources.items()}
    assert "StartSubmission" in needs["Api"]
    TopologicalSorter(needs).prepare()


@pytest.mark.slow
def test_the_runner_gets_none_of_the_other_functions_settings(deployed):
    runner = deployed["Resources"]["Runner"]["Properties"]
    assert ("Environment" not in runner, runner["Architectures"], len(runner["Layers"])) == (True, ["x86_64"], 2)
