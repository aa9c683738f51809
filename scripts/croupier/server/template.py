"""template.yaml, read so that a laptop and the tests use the stack's own definitions."""

from functools import cache
from pathlib import Path
from typing import Any

import yaml


class _Loader(yaml.SafeLoader):
    """Reads CloudFormation's short tags into their long forms: `!Sub x` is `{"Fn::Sub": "x"}`."""


def _long_form(loader: _Loader, tag: str, node: yaml.Node) -> dict[str, Any]:
    value: Any
    if isinstance(node, yaml.ScalarNode):
        value = node.value.split(".", 1) if tag == "GetAtt" else node.value
    elif isinstance(node, yaml.MappingNode):
        value = loader.construct_mapping(node, deep=True)
    else:
        assert isinstance(node, yaml.SequenceNode)
        value = loader.construct_sequence(node, deep=True)
    return {tag if tag in ("Ref", "Condition") else f"Fn::{tag}": value}


_Loader.add_multi_constructor("!", _long_form)


def template_path() -> Path:
    """The copy that a wheel carries inside the package, or else the checkout's."""
    package = Path(__file__).resolve().parents[1]
    packaged = package / "template.yaml"
    return packaged if packaged.exists() else package.parents[1] / "template.yaml"


def parse_template(text: str) -> dict[str, Any]:
    template: dict[str, Any] = yaml.load(text, _Loader)
    return template


@cache
def load_template() -> dict[str, Any]:
    """Callers share the result, and must not change it."""
    return parse_template(template_path().read_text(encoding="utf-8"))


def create_table(client: Any, name: str) -> None:
    """Make the template's `Table` on an emulator. Backups and other settings that only AWS acts on are left out."""
    table = load_template()["Resources"]["Table"]["Properties"]
    client.create_table(
        TableName=name, **{key: table[key] for key in ("AttributeDefinitions", "KeySchema", "BillingMode")}
    )
    client.get_waiter("table_exists").wait(TableName=name, WaiterConfig={"Delay": 1})
    client.update_time_to_live(TableName=name, TimeToLiveSpecification=table["TimeToLiveSpecification"])
