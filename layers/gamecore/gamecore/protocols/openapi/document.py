"""The routes as an OpenAPI 3.1 document."""

import json
from collections import defaultdict
from http import HTTPStatus
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import JsonSchemaMode, JsonSchemaValue, models_json_schema

from gamecore.catalog import GAMES

from .routes import ROUTES, TAGS, Route
from .schemas import WireSchemas, any_of, without_null

_INFO = {
    "title": "Croupier",
    "version": "1",  # Of the interface, which only ever gains routes and fields.
    "description": (
        f"An arena where programs play games: {', '.join(spec.title for spec in GAMES.values())}.\n\n"
        "The server takes more than these schemas say: keys in any letter case, null for an absent field, and numbers "
        "and booleans as strings. A client must ignore fields of a reply that it does not know."
    ),
}
# Not HTTPStatus's phrases, some of which differ between versions of Python.
_STATUSES = {
    HTTPStatus.OK: "The answer.",
    HTTPStatus.BAD_REQUEST: "The request can't be read, or is not allowed.",
    HTTPStatus.FORBIDDEN: "The caller does not hold that seat.",
    HTTPStatus.NOT_FOUND: "There is no such thing.",
    HTTPStatus.CONFLICT: "The game does not allow that now.",
    HTTPStatus.REQUEST_ENTITY_TOO_LARGE: "The body is over 16 KB.",
    HTTPStatus.TOO_MANY_REQUESTS: "A limit is reached. Try again after Retry-After.",
    HTTPStatus.INTERNAL_SERVER_ERROR: "The arena has a fault.",
    HTTPStatus.SERVICE_UNAVAILABLE: "The arena can't reach its storage. Try again after Retry-After.",
}

Use = tuple[type[BaseModel], JsonSchemaMode]


def document_text() -> str:
    uses = list(dict.fromkeys(use for route in ROUTES for use in _uses(route)))
    refs, schemas = models_json_schema(uses, ref_template="#/components/schemas/{model}", schema_generator=WireSchemas)
    paths: defaultdict[str, dict[str, object]] = defaultdict(dict)
    for route in ROUTES:
        paths[route.path][route.method] = _operation(route, refs)
        if route.method == "get" and route.takes_head:
            paths[route.path]["head"] = _head_operation(route)
    document = {
        "openapi": "3.1.0",
        "info": _INFO,
        "tags": [{"name": name, "description": description} for name, description in TAGS.items()],
        "paths": paths,
        "components": {"schemas": schemas["$defs"]},
    }
    return json.dumps(document, indent=1) + "\n"


def _uses(route: Route) -> list[Use]:
    bodies = route.requests if route.method == "post" else ()
    replies = [*route.replies, route.error] if route.error else route.replies
    return [*((model, "validation") for model in bodies), *((model, "serialization") for model in replies)]


def _operation(route: Route, refs: dict[Any, JsonSchemaValue]) -> dict[str, object]:
    operation: dict[str, object] = {"operationId": route.name, "tags": [route.tag], "summary": route.description}
    if route.method == "post":
        body = any_of([refs[model, "validation"] for model in route.requests])
        operation["requestBody"] = {"required": True, "content": _json(body)}
    elif route.requests:
        operation["parameters"] = _parameters(route)
    replies = {200: any_of([refs[model, "serialization"] for model in route.replies])}
    if route.error:
        replies |= dict.fromkeys(sorted(route.error_statuses), refs[route.error, "serialization"])
    operation["responses"] = {
        str(status): {"description": _STATUSES[HTTPStatus(status)], "content": _json(schema)}
        for status, schema in replies.items()
    }
    return operation


def _head_operation(route: Route) -> dict[str, object]:
    return {
        "operationId": f"{route.name}Head",
        "tags": [route.tag],
        "summary": "Answers as GET does, with no body.",
        "parameters": _parameters(route),
        "responses": {"default": {"description": "The status and headers that GET gives."}},
    }


def _parameters(route: Route) -> list[dict[str, object]]:
    """The fields of all the route's requests. One is required if they all require it."""
    requests = [model.model_json_schema(schema_generator=WireSchemas) for model in route.requests]
    options: defaultdict[str, list[JsonSchemaValue]] = defaultdict(list)
    for request in requests:
        for name, field in request["properties"].items():
            if without_null(field) not in options[name]:
                options[name].append(without_null(field))
    parameters = []
    for name, schemas in options.items():
        schema = any_of(schemas)
        parameter: dict[str, object] = {
            "name": name,
            "in": "path" if f"{{{name}}}" in route.path else "query",
            "required": all(name in request.get("required", ()) for request in requests),
        }
        if "description" in schema:
            parameter["description"] = schema.pop("description")
        parameters.append(parameter | {"schema": schema})
    return parameters


def _json(schema: JsonSchemaValue) -> dict[str, Any]:
    return {"application/json": {"schema": schema}}
