"""How every protocol reads fields: in any letter case, with null as absent, and numbers spelled as people send them."""

from collections.abc import Mapping
from functools import cache
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError, model_validator
from pydantic.alias_generators import to_pascal

from .validation import first_fault


class Unreadable(Exception):
    """A request that can't be read. The message names the field or the fault, and repeats no value."""

    def __init__(self, message: str, status: int = 400) -> None:
        super().__init__(message)
        self.status = status


def _not_a_boolean(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("Input should be an integer, not true or false")
    return value


Integer = Annotated[int, BeforeValidator(_not_a_boolean)]


class Model(BaseModel):
    """Anything on the wire."""

    # A Lambda function uses few of the models, and builds only those.
    model_config = ConfigDict(
        frozen=True,
        defer_build=True,
        validate_by_name=True,
        serialize_by_alias=True,
        hide_input_in_errors=True,
    )


class PascalModel(Model):
    """Has PascalCase names on the wire, and can be validated from a view with the same attributes."""

    model_config = ConfigDict(alias_generator=to_pascal, from_attributes=True)


class Request(Model):
    """Anything that a client sends."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _match_keys(cls, sent: object) -> object:
        if not isinstance(sent, Mapping):
            return sent
        names = _wire_names(cls)
        fields: dict[str, object] = {}
        for key, value in sent.items():
            name = names.get(key.lower())
            if name is not None and value is not None and fields.setdefault(name, value) != value:
                raise ValueError(f"{name} is given twice, with different values")
        return fields


class PascalRequest(Request):
    model_config = ConfigDict(alias_generator=to_pascal)


@cache
def _wire_names(model: type[Request]) -> dict[str, str]:
    return {
        spelling.lower(): field.alias or name
        for name, field in model.model_fields.items()
        for spelling in (name, field.alias or name)
    }


RequestT = TypeVar("RequestT", bound=Request)


def read(model: type[RequestT], fields: Mapping[str, Any], within: str = "") -> RequestT:
    """Raises Unreadable. `within` is the field that held these, for the message."""
    try:
        return model.model_validate(fields)
    except ValidationError as error:
        fault = first_fault(error, within)
        raise Unreadable(f"{fault.place} is required." if fault.kind == "missing" else f"{fault}.") from None
