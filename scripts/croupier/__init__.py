"""Write bots for Croupier. A bot file imports its game's view and move from here; `croupier new` writes one.

The classes come from the catalog, when they are first asked for. `__init__.pyi` has them for editors and type checkers.
"""

# Each is imported when it is first asked for, so that a bot starts up with only what it uses.
_HOMES = {
    "IllegalMove": "gamecore.kit.state",
    "Position": "croupier.lab.position",
    "imagine": "croupier.lab.position",
    "new_game": "croupier.lab.position",
    "option": "croupier.bots.options",
}


def __getattr__(name: str) -> object:
    from importlib import import_module

    if name == "__all__":
        return __dir__()
    if name in _HOMES:
        globals()[name] = getattr(import_module(_HOMES[name]), name)
        return globals()[name]
    if name in ("poker", "rl"):
        return import_module(f"{__name__}.{name}")
    if name[0].isupper():
        from .bots.models import class_named

        if found := class_named(name):
            globals()[name] = found
            return found
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    from gamecore.catalog import GAMES

    from .bots.models import classes_of

    return [*sorted(name for spec in GAMES.values() for name in classes_of(spec)), *_HOMES]
