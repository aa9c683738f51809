"""For the layer's Makefile: checks the host's games, and writes what the catalog reads into the folder that is named.

Only the layer's libraries are on the path, so a game that needs any other fails here and not in the stack.
"""

import json
import sys
import tomllib
from importlib.metadata import entry_points
from pathlib import Path

from gamecore import catalog
from gamecore.kit.conformance import Trial, broken_promises

CHECKOUT = Path(__file__).resolve().parents[2]


def main(folder: Path) -> None:
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]
    built_in: dict[str, str] = project["entry-points"][catalog.ENTRY_POINT_GROUP]
    own = [(point.name, point.value) for point in entry_points(group=catalog.ENTRY_POINT_GROUP)]
    working, broken = catalog.sort_out([*built_in.items(), *own])
    if broken:
        sys.exit("\n".join(broken.values()))
    listed = folder / catalog.BUILT_LIST.name
    listed.write_text(json.dumps(built_in | dict(own)))
    catalog.BUILT_LIST = listed
    sys.path.append(str(CHECKOUT / "scripts"))  # Only now, and only for the starter bots, which import croupier.
    for name, _ in own:
        for promise, fault in broken_promises(Trial(working[name])).items():
            sys.exit(f"The game {name} breaks a promise: {promise}.\n{fault}")
    if own:
        from gamecore.protocols.openapi.document import document_text  # Importing it reads the catalog.

        (folder / catalog.BUILT_DESCRIPTION.name).write_text(document_text(), encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
