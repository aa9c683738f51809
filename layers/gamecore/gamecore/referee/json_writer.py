"""A wire model's JSON, straight from a view's values, without building the model.

Most of a view is as it was a move ago, so each value's text is remembered. Pydantic checks and writes each new one.
"""

from collections.abc import Callable, Sequence
from functools import cache
from operator import attrgetter, getitem
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel
from pydantic_core import to_json

from gamecore.kit.validation import adapter
from gamecore.kit.wire import PascalModel

TEXTS_KEPT = 512  # For each type.


class NotPlain(Exception):
    """The model does more than name typed fields, so only an instance of it can write its JSON."""


class _Texts(dict[Any, bytes]):
    def __init__(self, write: Callable[[Any], bytes]) -> None:
        self._write = write

    def __missing__(self, value: object) -> bytes:
        if len(self) >= TEXTS_KEPT:
            self.clear()
        text = self[value] = self._write(value)
        return text


def json_writer(model: type[BaseModel]) -> Callable[[Sequence[Any]], bytes]:
    """Raises NotPlain. The writer takes a value for each field in order, and raises TypeError if one has no hash."""
    hooks = model.__pydantic_decorators__
    if (
        any((hooks.field_validators, hooks.model_validators, hooks.field_serializers, hooks.model_serializers))
        or hooks.computed_fields
        or model.__pydantic_post_init__
        or model.model_config != PascalModel.model_config
        or any(field.exclude or field.exclude_if for field in model.model_fields.values())
    ):
        raise NotPlain
    fields = model.model_fields.values()
    template = b"{%b}" % b",".join(to_json(field.serialization_alias).replace(b"%", b"%%") + b":%b" for field in fields)
    texts = [_texts_of(field.rebuild_annotation()) for field in fields]
    return lambda values: template % tuple(map(getitem, texts, values))


@cache
def _texts_of(kind: Any) -> _Texts:
    if _is_simple(kind):
        validate, dump = adapter(kind).validator.validate_python, adapter(kind).serializer.to_json
        if kind in (
            int,
            str,
        ):  # Times and counts are new at nearly every move, and one of the right type needs no check.
            return _Texts(lambda value: to_json(value if type(value) is kind else validate(value)))
        return _Texts(lambda value: dump(validate(value)))
    origin, parts = get_origin(kind), get_args(kind)
    if origin is list:
        text_of = _texts_of(parts[0]).__getitem__
        return _Texts(lambda items: b"[%b]" % b",".join(map(text_of, items)))
    if origin in (Union, UnionType) and parts[1:] == (NoneType,):
        texts = _texts_of(parts[0])
        return _Texts(lambda value: b"null" if value is None else texts[value])
    if isinstance(kind, type) and issubclass(kind, BaseModel) and len(kind.model_fields) > 1:
        write, values_of = json_writer(kind), attrgetter(*kind.model_fields)
        return _Texts(lambda value: write(values_of(value)))
    raise NotPlain


def _is_simple(kind: Any) -> bool:
    """Whether it holds no model, and writes equal values alike: `int | bool` would not, as 1 equals True."""
    origin, parts = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        choices = [part for part in parts if part is not NoneType and get_origin(part) is not Literal]
        return len(choices) <= 1 and all(map(_is_simple, choices))
    if origin in (list, Annotated):
        return _is_simple(parts[0])
    return origin is Literal or kind in (int, bool, str)
