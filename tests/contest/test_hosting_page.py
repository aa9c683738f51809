"""docs/hosting.md, followed from top to bottom by a host and three teams."""

import csv
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path

import httpx
import pytest

from croupier.server.child_server import ChildServer
from tests.support.outside import CHECKOUT, program

PAGE = (CHECKOUT / "docs/hosting.md").read_text(encoding="utf-8")
ADDRESS = "http://192.168.1.20:8000"


def blocks(language):
    return re.findall(rf"^```{language}\n(.*?)^```$", PAGE, re.MULTILINE | re.DOTALL)


def run(commands, folder):
    assert set(re.findall(r"https?://([\w.]+)", commands)) <= {"127.0.0.1"}
    folder.mkdir(exist_ok=True)
    done = subprocess.run(
        [program("bash"), "-euc", f'croupier() {{ {shlex.quote(sys.executable)} -m croupier "$@"; }}\n{commands}'],
        cwd=folder,
        env={"PATH": os.environ["PATH"], "CROUPIER_CONFIG_DIR": str(folder / "config")},
        capture_output=True,
        encoding="utf-8",
        timeout=120,
    )
    assert done.returncode == 0, f"{commands}\n{done.stdout}\n{done.stderr}"
    return done.stdout


def rows_of(name):
    with Path(name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.slow
def test_the_page_leads_from_a_roster_to_standings(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("roster.csv").write_text(*blocks("csv"), encoding="utf-8")
    invite, serve, create, play, watch, mend, publish, new_password = blocks("sh")
    bots = ["aces", "eclairs", "kings"]

    run(invite, tmp_path)
    shared_code = run(*re.findall(r"`(croupier admin invite --uses \d+)`", PAGE), tmp_path).strip()
    with ExitStack() as running:
        flags = serve.replace("0.0.0.0", "127.0.0.1").removeprefix("croupier serve").split()
        server = running.enter_context(closing(ChildServer(tmp_path / "server.log", *flags, "--port", "0")))
        run(create, tmp_path)

        def team(bot, row):
            commands = play.replace(ADDRESS, server.url).replace("aces", bot).replace("CODE", row["Invite code"])
            # As the page allows, the team may have an older bot on this server.
            older = f"croupier register old-{bot} --server {server.url} --invite {shared_code}"
            return run(f"{older}\n{commands}", tmp_path / bot)

        with ThreadPoolExecutor(3) as pool:
            outputs = list(pool.map(team, bots, rows_of("invites.csv")))
        assert [len(re.findall("^Game ", output, re.MULTILINE)) for output in outputs] == [4, 4, 4]

        games = re.findall(r"^(\d+) .* played$", run(watch, tmp_path), re.MULTILINE)
        assert len(games) == 6
        run(mend.replace("GAME", games[0]), tmp_path)
        run(publish + new_password, tmp_path)
        reply = httpx.post(f"{server.url}/Api/GetMyGames", content=Path("aces.json").read_bytes(), trust_env=False)
        assert reply.json()["Result"] == "SUCCESS"

    standings = rows_of("standings.csv")
    assert {row["Team"] for row in standings[:3]} == {"Aces", "Éclairs", "Kings"}
    assert (standings[3]["Team"], standings[3]["Points"], standings[3]["Losses"]) == ("Late Comers", "0", "6")
    # Every game gives one point, and only the late team's and the voided one were awarded.
    assert [sum(float(row[name]) for row in standings) for name in ("Points", "Awarded points")] == [12, 7]
