"""How a request reaches a server."""

from collections.abc import Collection
from concurrent.futures import FIRST_COMPLETED, Future, wait
from threading import Thread
from typing import Protocol

import httpx

from croupier.http_client import http_client

# Ends with the HTTP status and body, or with NoAnswer.
Request = Future[tuple[int, bytes]]


class NoAnswer(Exception):
    """The arena did not answer, and may or may not have acted on the call. The message says what happened instead."""


class Transport(Protocol):
    """Several threads use it at once."""

    def start(self, path: str, body: bytes | None) -> Request:
        """A POST or, with no body, a GET."""

    def wait(self, requests: Collection[Request], ms: float) -> None:
        """Until one of them has ended, or the time is up."""


class HttpTransport:
    def __init__(self, server: str) -> None:
        self._server = server
        self._http = http_client(server)
        self._http.headers["Content-Type"] = "application/json"

    def start(self, path: str, body: bytes | None) -> Request:
        request = Request()
        # A daemon, so that a request that is never answered can't keep the program from ending.
        Thread(target=self._send, args=(request, path, body), daemon=True).start()
        return request

    def wait(self, requests: Collection[Request], ms: float) -> None:
        wait(requests, ms / 1000, FIRST_COMPLETED)

    def _send(self, request: Request, path: str, body: bytes | None) -> None:
        try:
            response = self._http.request("GET" if body is None else "POST", f"{self._server}{path}", content=body)
        except (httpx.RequestError, httpx.InvalidURL, UnicodeError) as error:
            request.set_exception(NoAnswer(str(error) or type(error).__name__))
        except Exception as error:
            request.set_exception(error)
        else:
            request.set_result((response.status_code, response.content))

    def close(self) -> None:
        self._http.close()
