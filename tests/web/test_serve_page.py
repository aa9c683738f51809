"""The handler that serves the page, and what holds for all of the page's files."""

import base64
import hashlib
import re
import subprocess
import sys

import pytest

from functions.web import serve_page
from gamecore.catalog import GAMES
from tests.support.world import event

FILES = {path.relative_to(serve_page.PAGE).as_posix(): path for path in serve_page.PAGE.rglob("*") if path.is_file()}


def get(file=None, **headers):
    request = event(method="GET", path_parameters=None if file is None else {"proxy": file})
    return serve_page.handler(request | {"headers": headers})


def version():
    [only] = set(re.findall(r'"page/([^/]+)/', get()["body"]))
    return only


@pytest.fixture
def page_folder(tmp_path, monkeypatch):
    def deploy():
        serve_page._site.cache_clear()

    folder = tmp_path / "page"
    folder.mkdir()
    (folder / "index.html").write_text('{inline}<script src="{script}"></script>')
    (folder / "icon.svg").write_text("<svg/>")
    monkeypatch.setattr(serve_page, "PAGE", folder)
    yield folder, deploy
    deploy()


@pytest.mark.parametrize("function", ["web.serve_page", "not_found", "public.openapi"])
def test_a_function_that_needs_no_arena_loads_none(function):
    code = f"""
import sys
from functions.{function} import handler
assert handler({event(method="GET")!r})["body"]
print([name for name in sys.modules if name.startswith(("gamecore.wiring", "gamecore.arena", "boto", "pydantic"))])
"""
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout == "[]\n"


def test_the_policy_allows_only_this_servers_script_and_the_pages_own_styles():
    page = get()
    headers = page["headers"]
    policy = dict(directive.split(" ", 1) for directive in headers["Content-Security-Policy"].split("; "))

    def hashes(tag):
        texts = re.findall(f"<{tag}>(.*?)</{tag}>", page["body"], re.DOTALL)
        return [f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'" for text in texts]

    assert policy.pop("style-src").split() == hashes("style")
    assert policy.pop("script-src").split() == ["'self'", *hashes("script")]
    assert (policy.pop("require-trusted-types-for"), policy.pop("img-src")) == ("'script'", "data:")
    assert (policy["default-src"], set(policy.values())) == ("'none'", {"'none'", "'self'"})
    assert (headers["Content-Type"], headers["X-Content-Type-Options"]) == ("text/html; charset=utf-8", "nosniff")


def test_a_style_sheet_cannot_close_its_element(page_folder):
    folder, deploy = page_folder
    (folder / "odd.css").write_text('p::after { content: "</STYLE>"; }')
    deploy()
    assert get()["body"].lower().count("</style") == get()["body"].count("<style>")


@pytest.mark.parametrize("changed", ["app.js", "base.css"])
def test_the_page_is_sent_again_only_once_it_has_changed(page_folder, changed):
    folder, deploy = page_folder
    deploy()
    kept = {"if-none-match": get()["headers"]["ETag"]}
    assert (get(**kept)["statusCode"], get(**kept)["body"]) == (304, "")
    (folder / changed).write_text("new")
    deploy()
    assert get(**kept)["statusCode"] == 200


def test_no_script_turns_text_into_markup():
    sinks = re.compile(r"innerHTML|outerHTML|insertAdjacentHTML|document\.write|DOMParser")
    paths = [*FILES.values(), *(path for spec in GAMES.values() for path in spec.file("").glob("*.js"))]
    assert [path for path in paths if sinks.search(path.read_text(encoding="utf-8"))] == []


def test_no_shared_file_names_a_game():
    words = [re.sub("[^a-z]", ".?", word.lower()) for spec in GAMES.values() for word in (spec.name, spec.title)]
    names = re.compile("|".join([*words, "poker"]), re.IGNORECASE)
    assert [name for name, path in FILES.items() if names.search(name + path.read_text(encoding="utf-8"))] == []


def test_the_script_is_kept_for_ever_under_a_name_that_changes_with_it(page_folder):
    folder, deploy = page_folder
    versions = []
    for text in ("one", "two"):
        (folder / "app.js").write_text(text)
        deploy()
        versions.append(version())
    old, new = (get(f"{each}/page.js")["headers"]["Cache-Control"] for each in versions)
    assert (get()["headers"]["Cache-Control"], old) == ("no-cache", "no-store")
    assert new == "public, max-age=31536000, immutable"


@pytest.mark.parametrize(
    "name",
    ["", "lib", "index.html", "notes.txt", "../beside.js", "lib/../../beside.js", "%2e%2e/beside.js", "{beside}", "\0"],
)
def test_nothing_but_the_script_is_served(page_folder, name):
    folder, deploy = page_folder
    (folder / "lib").mkdir()
    for path in (folder / "lib" / "own.js", folder / "notes.txt", folder.parent / "beside.js"):
        path.write_text("text")
    deploy()
    name = name.format(beside=folder.parent / "beside.js")
    assert get(f"{version()}/page.js")["statusCode"] == 200
    assert [get(path)["statusCode"] for path in (name, f"{version()}/{name}")] == [404, 404]
