"""The template's values as a deployment has them, and the settings that a deployed function reads."""

from croupier.server.template import load_template
from gamecore import wiring

PARAMETERS = load_template()["Parameters"]
VARIABLES = load_template()["Globals"]["Function"]["Environment"]["Variables"]
_CONDITIONS = load_template()["Conditions"]


def deployed_value(given, **overrides):
    """As after `sam deploy --parameter-overrides`."""
    assert overrides.keys() <= PARAMETERS.keys()
    if isinstance(given, str):
        return given
    if "Fn::If" in given:
        condition, if_so, if_not = given["Fn::If"]
        left, right = (deployed_value(side, **overrides) for side in _CONDITIONS[condition]["Fn::Equals"])
        return deployed_value(if_so if left == right else if_not, **overrides)
    parameters = {name: parameter["Default"] for name, parameter in PARAMETERS.items()} | overrides
    return parameters.get(given.get("Ref"))


def deployed_settings(**overrides):
    return wiring.read_settings({name: deployed_value(given, **overrides) for name, given in VARIABLES.items()})
