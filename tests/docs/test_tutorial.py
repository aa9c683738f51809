"""The tutorial, followed as written in a copy of the checkout. Only the server's port differs."""

import os
import re
from contextlib import ExitStack

import pytest

from tests.support.outside import CHECKOUT
from tests.support.terminal import BLOCK, Terminal, copy_checkout

PAGE = (CHECKOUT / "docs/bots/tutorial.md").read_text(encoding="utf-8")


@pytest.mark.slow
def test_the_tutorial_works_as_written(tmp_path):
    copy_checkout(tmp_path / "clone")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(("CROUPIER_", "PYTHON"))}
    terminal = Terminal(tmp_path / "clone", inherited | {"CROUPIER_CONFIG_DIR": str(tmp_path / "config")})
    printed = played = ""
    with ExitStack() as running:
        for file, language, text in BLOCK.findall(PAGE):
            if language == "python":
                (tmp_path / terminal.folder / file).write_text(text, encoding="utf-8")
            elif language == "text":
                assert [line for line in printed.splitlines() if line in text.splitlines()] == text.splitlines(), (
                    printed
                )
            elif text.startswith("croupier serve"):
                terminal.serve(text, running)
            else:
                assert "croupier register" not in text or "CROUPIER_SERVER" in terminal.environment
                printed = terminal.run(text)
                played = printed if "croupier play" in text else played
    assert re.search(r"^Game \d+ against housebot-practise: (won|lost|drawn), [\d,]+ chips", played, re.MULTILINE)
    assert float(re.search(r"^A's score: .* interval ([\d.]+)%", printed, re.MULTILINE)[1]) > 50
    assert terminal.run("command -v croupier\n").startswith(str(tmp_path))
