"""The docstring under a model's field. Pydantic can read them, but only at import, which slows every command."""

import ast
import inspect
from functools import cache
from itertools import pairwise
from textwrap import dedent


def field_docstring(model: type, name: str) -> str | None:
    """From the nearest class whose source declares the field."""
    declaring = (kind for kind in model.__mro__ if name in inspect.get_annotations(kind))
    return next((_docstrings(kind)[name] for kind in declaring if name in _docstrings(kind)), None)


@cache
def _docstrings(kind: type) -> dict[str, str | None]:
    try:
        [definition] = ast.parse(dedent(inspect.getsource(kind))).body
    except (OSError, TypeError, SyntaxError):  # Such as a class that was made at run time.
        return {}
    assert isinstance(definition, ast.ClassDef)
    found: dict[str, str | None] = {}
    for pair in pairwise([*definition.body, None]):
        match pair:
            case ast.AnnAssign(ast.Name(name)), ast.Expr(ast.Constant(str(text))):
                found[name] = inspect.cleandoc(text)
            case ast.AnnAssign(ast.Name(name)), _:
                found[name] = None
    return found
