"""The requests on the bot API's page and the guest protocols' work as written, and get the replies shown."""

from contextlib import closing

import pytest

from tests.support.doc_commands import ADDRESS, run_page
from tests.support.server import Server


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    with closing(Server(tmp_path_factory.mktemp("game-pages"))) as server:
        yield server.url


@pytest.mark.parametrize(
    ("page", "varying"),
    [
        ("bots/bot-api", set()),
        ("games/four-in-a-row", {"game_id", "color"}),
        ("games/liars-dice", {"game_id"}),
    ],
)
def test_a_pages_requests(url, page, varying):
    assert any(run_page(f"docs/{page}.md", url, varying))


@pytest.mark.parametrize(
    ("commands", "shown", "complaint"),
    [
        (f"curl -s {ADDRESS}/play/game_list?player_name=Nobody", '{"game_ids": [1]}', "and not"),
        (f"curl -s {ADDRESS}/play/game_list?player_name=Nobody", '{"games": []}', "and not"),
        (f"curl -sf {ADDRESS}/play/game_list", "{}", "A command failed"),
    ],
)
def test_a_page_that_is_wrong_fails(url, tmp_path, commands, shown, complaint):
    (tmp_path / "page.md").write_text(f"```sh\n{commands}\n```\n\n```json\n{shown}\n```\n")
    with pytest.raises(AssertionError, match=complaint):
        run_page(tmp_path / "page.md", url)
