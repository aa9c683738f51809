"""Chromium at the page of a real server. Any console error, which includes a CSP violation, fails its test."""

import itertools
from contextlib import ExitStack, closing

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.browser import STYLES, Bot
from tests.support.outside import program
from tests.support.server import Server

PATIENCE_MS = 30_000
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]

_bot_numbers = itertools.count(1)


# For a module at a time, as Playwright's event loop would otherwise be running under other folders' tests.
@pytest.fixture(scope="module")
def browser():
    path = program("chromium", "chromium-browser", "google-chrome")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=[*OFFLINE, "--disable-gpu"])


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    with closing(Server(tmp_path_factory.mktemp("web"), styles=STYLES)) as started:
        yield started


@pytest.fixture
def new_bot(server):
    return lambda stem="bot", **fields: Bot(server, f"{stem}-{next(_bot_numbers)}", **fields)


@pytest.fixture
def open_page(browser, start_server):
    """`failing_requests` is for tests that make requests fail, each of which Chromium logs.

    Asking for `start_server` makes the pages close before a test's own server stops and fails their requests.
    """
    problems = []

    def open_at(server, size=(1280, 720), *, failing_requests=False):
        viewport = dict(zip(("width", "height"), size, strict=True))
        context = browser.new_context(base_url=server.url, viewport=viewport, reduced_motion="reduce")
        contexts.enter_context(closing(context)).set_default_timeout(PATIENCE_MS)

        def note(message):
            if message.type == "error" and not (failing_requests and "Failed to load resource" in message.text):
                problems.append(f"{message.text} {message.location['url']}")

        page = context.new_page()
        page.on("console", note)
        page.on("pageerror", problems.append)
        page.on("dialog", lambda dialog: (problems.append("a script opened a dialog"), dialog.dismiss()))
        page.on("request", lambda request: request.url.startswith(server.url) or problems.append(request.url))
        return page

    with ExitStack() as contexts:
        yield open_at
    assert problems == []


@pytest.fixture
def page(open_page, server):
    return open_page(server)
