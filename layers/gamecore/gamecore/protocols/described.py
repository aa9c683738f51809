"""A handler that names its models, for the OpenAPI description."""

from dataclasses import dataclass

from gamecore.arena.arena import Arena
from gamecore.kit.wire import Model, Request

from .http import Event, Handler, Response


@dataclass(frozen=True)
class DescribedHandler:
    request: type[Request]
    reply: type[Model]
    handle: Handler

    def __call__(self, event: Event, context: object = None, arena: Arena | None = None) -> Response:
        return self.handle(event, context, arena)
