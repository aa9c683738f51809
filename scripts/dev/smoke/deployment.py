"""Requests to the arena under test. Unlike a bot's client, this hides no fault: only a busy arena is asked again."""

from typing import Any

import httpx

from croupier.http_client import http_client

from .checks import BUSY_PATIENCE_S, Failed, attempts

Reply = dict[str, Any]

_BUSY = (429, 503)
_GUESTS_OFF = "does not take guests"


class GuestsOff(Failed):
    pass


class Deployment:
    def __init__(self, url: str) -> None:
        self.url = url
        self.http = http_client(url)

    def get(self, path: str, **query: Any) -> Reply:
        return self._ask("GET", path, params=query)

    def post(self, path: str, **fields: Any) -> Reply:
        return self._ask("POST", path, json=fields)

    def get_text(self, path: str) -> str:
        response = self._send("GET", path)
        if response.status_code != 200:
            raise Failed(f"GET {path} answered HTTP {response.status_code}.")
        return response.text

    def _send(self, method: str, path: str, **content: Any) -> httpx.Response:
        for _ in attempts(BUSY_PATIENCE_S):
            try:
                response = self.http.request(method, self.url + path, **content)
            except (httpx.HTTPError, UnicodeError) as error:
                cause = str(error) or type(error).__name__
                raise Failed(f"{method} {self.url}{path} got no answer ({cause}).") from None
            if response.status_code == 429 and _GUESTS_OFF in response.text:
                raise GuestsOff(f"{method} {path}: the arena {_GUESTS_OFF}.")
            if response.status_code not in _BUSY:
                break
        return response

    def _ask(self, method: str, path: str, **content: Any) -> Reply:
        response = self._send(method, path, **content)
        try:
            reply = response.json()
        except ValueError:
            reply = None
        if not isinstance(reply, dict):
            raise Failed(f"{method} {path} answered HTTP {response.status_code} with {response.text[:100]!r}.")
        if response.status_code != 200:
            cause = reply.get("ErrorMessage") or reply.get("error") or reply.get("message") or "no reason given"
            raise Failed(f"{method} {path} answered HTTP {response.status_code}: {cause!s:.300}")
        return reply
