import pytest

from croupier.server_url import clean_url
from gamecore.errors import CroupierError


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        ("127.0.0.1:8000", "http://127.0.0.1:8000"),
        (" localhost:8000/ ", "http://localhost:8000"),
        ("[::1]:8000", "http://[::1]:8000"),
        ("laptop.local", "http://laptop.local"),
        ("arena.example", "https://arena.example"),
        ("arena.example:443", "https://arena.example"),
        ("HTTPS://Arena.Example/Api/", "https://arena.example"),
        ("https://arena.example/#/games/7", "https://arena.example"),
        ("http://arena.example:80/club//", "http://arena.example/club"),
    ],
)
def test_a_url_has_one_spelling(typed, url):
    assert clean_url(typed) == clean_url(url) == url


@pytest.mark.parametrize("typed", ["", "http://", "ftp://arena.example", "localhost:port", "a b", "[::1", "a:b@host"])
def test_what_is_no_url_is_refused(typed):
    with pytest.raises(CroupierError, match="is not a server's URL"):
        clean_url(typed)
