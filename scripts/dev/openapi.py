"""Writes the OpenAPI file of the built-in games: `python -m dev.openapi`, in a checkout."""

import sys

from functions.public.openapi import DOCUMENT
from gamecore.catalog import own_games
from gamecore.protocols.openapi.document import document_text

if own := own_games():
    sys.exit(f"The file describes only the built-in games. Uninstall {own[0].name} first.")
DOCUMENT.write_text(document_text(), encoding="utf-8", newline="\n")
print(f"Wrote {DOCUMENT}")
