"""Pydantic's JSON Schemas, made to say what is really on the wire."""

import re
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import CoreModeRef, CoreRef, DefsRef, GenerateJsonSchema, JsonSchemaValue
from pydantic_core.core_schema import ModelSchema

from gamecore.catalog import GAMES, own_games
from gamecore.kit.game_wire import GameState
from gamecore.protocols.guests.four_in_a_row import replies as four_replies

from .docstrings import field_docstring

# The guest protocols' models have plain names, such as Error, and the description has one space for all.
_PREFIXES = {"four_in_a_row": "FourInARowGuest", "liars_dice": "LiarsDiceGuest"}
_GUEST_MODULE = re.compile(rf"gamecore\.protocols\.guests\.({'|'.join(_PREFIXES)})\.\w+\.")


class WireSchemas(GenerateJsonSchema):
    def get_defs_ref(self, core_mode_ref: CoreModeRef) -> DefsRef:
        ref, mode = core_mode_ref
        name = _GUEST_MODULE.sub(lambda found: _PREFIXES[found[1]], ref)
        for spec in own_games():
            # A clash of names would rename a built-in game's model, and with it a generated client's class.
            name = re.sub(rf"(?<![\w.]){re.escape(spec.package)}\.(\w+\.)*", spec.class_prefix, name)
        return super().get_defs_ref((CoreRef(name), mode))

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def model_schema(self, schema: ModelSchema) -> JsonSchemaValue:
        if schema["cls"] is GameState:
            return any_of([self.generate_inner(_core_schema(spec.wire.state)) for spec in GAMES.values()])
        described, model = super().model_schema(schema), schema["cls"]
        del described["title"]  # Generators of clients would prefer it to the schema's own, distinct name.
        for name, field in model.model_fields.items():
            if (key := field.alias or name) in described.get("properties", ()) and (
                text := field_docstring(model, name)
            ):
                described["properties"][key].setdefault("description", text)
        if self.mode == "serialization" and "properties" in described:
            # A reply has every field, default or not, except those that it leaves out rather than send null.
            described["required"] = []
            for name, field in model.model_fields.items():
                if field.exclude:
                    continue
                key = field.alias or name
                described["properties"][key].pop("default", None)
                if field.exclude_if or (issubclass(model, four_replies.Reply) and field.default is None):
                    described["properties"][key] = without_null(described["properties"][key])
                else:
                    described["required"].append(key)
        return described


def _core_schema(model: type[BaseModel]) -> Any:
    model.model_rebuild()
    return model.__pydantic_core_schema__


def any_of(schemas: list[JsonSchemaValue]) -> JsonSchemaValue:
    return schemas[0] if len(schemas) == 1 else {"anyOf": schemas}


def without_null(schema: JsonSchemaValue) -> JsonSchemaValue:
    rest = {key: value for key, value in schema.items() if key != "anyOf" and value is not None}
    options = [option for option in schema.get("anyOf", ()) if option != {"type": "null"}]
    return rest | any_of(options) if options else rest
