"""The examples in docs/bots/lab.md, run as written."""

import re

import numpy as np

from croupier import HoldemMove, new_game, rl
from tests.support.outside import CHECKOUT
from tests.support.terminal import BLOCK

PAGE = (CHECKOUT / "docs/bots/lab.md").read_text(encoding="utf-8")


def test_the_examples_print_what_their_comments_say(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    size = len(rl.env("holdem").last()[0]["observation"])
    np.save("weights.npy", np.outer([0, 1, 0, 0, 0, 0], np.ones(size)))
    for _, _, code in BLOCK.findall(PAGE):
        exec(code, names := {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"^print.*  # (.*)", PAGE, re.MULTILINE)
    assert names["move"](new_game("holdem").view(0)) == HoldemMove(bet_size=10)
