"""Checking a game's rules as a person gives them."""

from collections.abc import Mapping
from dataclasses import fields
from typing import Any

from pydantic import ValidationError

from .validation import adapter, first_fault


def checked_rules(game: str, rules_type: type[Any], values: Mapping[str, Any]) -> Any:
    """Raises ValueError, naming the rule."""
    known = fields(rules_type)
    if unknown := values.keys() - {rule.name for rule in known}:
        choices = ", ".join(rule.name for rule in known) or "none"
        raise ValueError(f"{game} has no rule {min(unknown)!r}; it has {choices}")
    refuse_booleans(values, allowed={rule.name for rule in known if isinstance(rule.default, bool)})
    chosen = {rule: value.strip().lower() if isinstance(value, str) else value for rule, value in values.items()}
    try:
        return adapter(rules_type).validate_python(chosen)
    except ValidationError as error:
        raise ValueError(str(first_fault(error))) from None


def refuse_booleans(values: Mapping[str, Any], allowed: set[str]) -> None:
    # Pydantic would take them for 0 and 1.
    for name, value in values.items():
        if isinstance(value, bool) and name not in allowed:
            raise ValueError(f"{name!r} can't be true or false")
