"""The web page at `/`, with its styles, icon and games, and the shared script at `/page/<version>/page.js`.

Each request costs a Lambda call. The version is the script's hash, so browsers may keep the script for ever.
Only the page at `/`, which names it, is checked again at each visit.
Each game has elements of its own in the page, so that its syntax error stops no other, at no cost in requests.
"""

import base64
import hashlib
import json
import os
import re
from functools import cache
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from gamecore.catalog import GAMES
from gamecore.protocols.responses import Event, Response, json_response

from .bundle import bundle
from .game_files import list_module, script_of, styles_of

PAGE = Path(__file__).with_name("page")
_SCRIPT = "page.js"
# Under a proxy's path, relative addresses need its last slash. This must run before the script is asked for.
_ADD_SLASH = 'history.replaceState(history.state, "", location.href.replace(/\\/?(?=[?#]|$)/, "/"));'
_POLICY = (
    "default-src 'none'; script-src 'self' {scripts}; style-src {styles}; img-src data:; connect-src {origins}; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)


class _Site(NamedTuple):
    html: str
    etag: str
    script: str
    version: str
    policy: str


def handler(event: Event, context: object = None, arena: object = None) -> Response:
    site = _site()
    path = (event.get("pathParameters") or {}).get("proxy")
    if path is None:
        page = _file(site.html, "text/html", "no-cache")
        page["headers"]["ETag"] = site.etag
        is_kept = site.etag in (event.get("headers") or {}).get("if-none-match", "")
        return page | {"statusCode": 304, "body": ""} if is_kept else page
    asked_version, _, name = path.partition("/")
    if name != _SCRIPT:
        return json_response(json.dumps({"error": "The web page has no such file.", "code": "unknown_file"}), 404)
    # During a deployment, a page of one version can ask a function of another. That answer must not be kept.
    caching = "public, max-age=31536000, immutable" if asked_version == site.version else "no-store"
    return _file(site.script, "text/javascript", caching)


def _file(text: str, content_type: str, caching: str) -> Response:
    headers = {
        "Content-Type": f"{content_type}; charset=utf-8",
        "Cache-Control": caching,
        "Content-Security-Policy": _site().policy,
        "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": "no-referrer",
    }
    return {"statusCode": 200, "headers": headers, "body": text}


def _sources(pattern: str) -> dict[str, str]:
    return {path.relative_to(PAGE).as_posix(): path.read_text(encoding="utf-8") for path in sorted(PAGE.rglob(pattern))}


@cache
def _site() -> _Site:
    specs = list(GAMES.values())
    script = bundle(_sources("*.js") | {"games/installed.js": list_module(specs)})
    version = _hash(script).hex()[:12]
    # To CSS, `\/` is a slash, and to JavaScript `\x3C` is "<". To HTML, neither can close its element.
    sheets = ["\n".join(_sources("*.css").values()), *filter(None, map(styles_of, specs))]
    sheets = [sheet.replace("</", r"<\/") for sheet in sheets]
    scripts = [re.sub("(?i)<(?=/?script|!--)", r"\\x3C", each) for each in filter(None, map(script_of, specs))]
    scripts.append(_ADD_SLASH)
    inline = [*(f"<style>{sheet}</style>" for sheet in sheets), *(f"<script>{each}</script>" for each in scripts)]
    html = (
        (PAGE / "index.html")
        .read_text(encoding="utf-8")
        .replace("{script}", f"page/{version}/{_SCRIPT}")
        .replace("{icon}", f"data:image/svg+xml,{quote((PAGE / 'icon.svg').read_bytes())}")
        .replace("{inline}", "\n".join(inline))
    )
    bucket = os.environ.get("CROUPIER_UPLOAD_ORIGIN", "")  # On a stack, a hand-in's zip goes straight to S3.
    policy = _POLICY.format(scripts=_allowed(scripts), styles=_allowed(sheets), origins=f"'self' {bucket}".strip())
    return _Site(html, f'"{_hash(html + policy).hex()[:12]}"', script, version, policy)


def _allowed(texts: list[str]) -> str:
    return " ".join(f"'sha256-{base64.b64encode(_hash(text)).decode()}'" for text in texts)


def _hash(text: str) -> bytes:
    return hashlib.sha256(text.encode()).digest()
