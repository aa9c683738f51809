from croupier.server import template
from croupier.server.template import load_template, parse_template, template_path


def test_short_tags_become_their_long_forms():
    assert parse_template("""
        a: !Ref Table
        b: !GetAtt Stack.Outputs.Url
        c: !If [Open, !Sub "${X}", !Condition Y]
        d: !Transform {Name: !Ref N}
    """) == {
        "a": {"Ref": "Table"},
        "b": {"Fn::GetAtt": ["Stack", "Outputs.Url"]},
        "c": {"Fn::If": ["Open", {"Fn::Sub": "${X}"}, {"Condition": "Y"}]},
        "d": {"Fn::Transform": {"Name": {"Ref": "N"}}},
    }


def test_a_checkout_uses_its_own_template(pytestconfig):
    assert template_path() == pytestconfig.rootpath.resolve() / "template.yaml"


def test_a_wheel_uses_the_packaged_template(tmp_path, monkeypatch):
    packaged = tmp_path / "croupier" / "template.yaml"
    packaged.parent.mkdir()
    packaged.touch()
    monkeypatch.setattr(template, "__file__", str(packaged.parent / "local" / "template.py"))
    assert template_path() == packaged.resolve()


def test_the_table_outlives_the_stack_and_can_be_restored():
    table = load_template()["Resources"]["Table"]
    assert (table["DeletionPolicy"], table["UpdateReplacePolicy"]) == ("RetainExceptOnCreate", "Retain")
    assert table["Properties"]["PointInTimeRecoverySpecification"]["PointInTimeRecoveryEnabled"] is True
