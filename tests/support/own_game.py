"""The game that `croupier new-game` writes, installed as pip would leave it, in a folder for a process's path."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager

from croupier.game_template.package import package_files
from gamecore import catalog

FIRST_ID = 5000  # Of its type and its free style. The next style has a stake of 10.


def install_game(folder, name="high_card", edits=(), first_id=FIRST_ID):
    """Each edit is a file of the package, some text in it and what replaces that. Returns the package's folder."""
    package = folder / name
    package.mkdir(parents=True)
    for path, text in package_files(name, first_id).items():
        if path.parts[0] == "src":
            (package / path.name).write_text(text, encoding="utf-8")
    for file, old, new in edits:
        edit(package / file, old, new)
    add_entry_point(folder, name, f"{name}:SPEC")
    return package


def edit(file, old, new):
    file.touch()
    text = file.read_text(encoding="utf-8")
    assert old in text, f"{file.name} has no {old!r}"
    file.write_text(text.replace(old, new), encoding="utf-8")


def add_entry_point(folder, name, location):
    distribution = location.partition(":")[0]
    info = folder / f"{distribution}-1.dist-info"
    info.mkdir()
    (info / "METADATA").write_text(f"Name: {distribution}\nVersion: 1\n")
    (info / "entry_points.txt").write_text(f"[croupier.games]\n{name} = {location}\n")


def forget_games():
    """This process's catalog looks for them again."""
    for cached in catalog._found, catalog._locations, catalog._spec, catalog._checked, catalog.game_named:
        cached.cache_clear()


@contextmanager
def absent(folder, name):
    shutil.move(folder / f"{name}-1.dist-info", folder / "uninstalled")
    forget_games()
    yield
    shutil.move(folder / "uninstalled", folder / f"{name}-1.dist-info")
    forget_games()


@contextmanager
def changed(folder, name):
    """Its state gains a field with no default."""

    def reload_after(old, new):
        edit(folder / name / "state.py", old, new)
        for module in [module for module in sys.modules if module.partition(".")[0] == name]:
            del sys.modules[module]
        forget_games()

    old, new = "    rounds_played: int = 0", "    pot: int\n    rounds_played: int = 0"
    reload_after(old, new)
    yield
    reload_after(new, old)


def python_with(folder, *arguments):
    """Runs in `folder`, with the games that are installed there."""
    environment = os.environ | {"PYTHONPATH": str(folder), "CROUPIER_CONFIG_DIR": str(folder / "config")}
    command = [sys.executable, "-P", *map(str, arguments)]
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, timeout=300)
