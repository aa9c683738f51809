import pytest

from croupier.http_client import http_client
from gamecore.errors import CroupierError


def test_a_proxy_that_cannot_be_used_is_named_and_is_no_obstacle_to_a_local_server(monkeypatch, shared_server):
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("all_proxy", "gopher://127.0.0.1:1")
    with http_client(shared_server.url) as client:
        assert client.get(f"{shared_server.url}/arena/styles").status_code == 200
    with pytest.raises(CroupierError, match="ALL_PROXY"):
        http_client("https://arena.example")  # It sends nothing.
