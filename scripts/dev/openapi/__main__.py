from functions.public.openapi import DOCUMENT

from .document import document_text

DOCUMENT.write_text(document_text(), encoding="utf-8", newline="\n")
print(f"Wrote {DOCUMENT}")
