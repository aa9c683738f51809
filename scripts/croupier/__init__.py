"""Write bots for Croupier. A bot file imports its game's view and move from here; `croupier new` writes one.

The classes come from the catalog, when they are first asked for. `__init__.pyi` has them for editors and type checkers.
"""


def __getattr__(name: str) -> object:
    if name == "__all__":
        return __dir__()
    if name == "option":
        from .bots.options import option

        return option
    if name == "poker":
        from importlib import import_module

        return import_module(f"{__name__}.{name}")
    if name[0].isupper():
        from .bots.models import class_named

        if found := class_named(name):
            return found
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    from gamecore.catalog import GAMES

    from .bots.models import classes_of

    return [*sorted(name for spec in GAMES.values() for name in classes_of(spec)), "option"]
