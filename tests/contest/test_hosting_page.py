"""The pages on hosting, followed from top to bottom by a host and three teams."""

import csv
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import httpx
import pytest

from croupier.server.child_server import ChildServer
from tests.support.outside import CHECKOUT, program
from tests.support.server import eventually

PAGE = (CHECKOUT / "docs/hosting.md").read_text(encoding="utf-8")
ONLINE_PAGE = (CHECKOUT / "docs/hosts/online.md").read_text(encoding="utf-8")
BOTS = ["aces", "eclairs", "kings"]
ADDRESS = "http://192.168.1.20:8000"


def blocks(language, page=PAGE):
    return re.findall(rf"^```{language}\n(.*?)^```$", page, re.MULTILINE | re.DOTALL)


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


@pytest.fixture
def server(tmp_path, monkeypatch):
    """After the first two steps."""
    monkeypatch.chdir(tmp_path)
    Path("roster.csv").write_text(*blocks("csv"), encoding="utf-8")
    _, invite, serve, *_ = blocks("sh")
    run(invite, tmp_path)
    flags = serve.replace("0.0.0.0", "127.0.0.1").removeprefix("croupier serve").split()
    with closing(ChildServer(tmp_path / "server.log", *flags, "--port", "0")) as started:
        yield started


def each_team(commands, server, tmp_path):
    def team(bot, row):
        own = commands.replace(ADDRESS, server.url).replace("aces", bot).replace("CODE", row["Invite code"])
        return run(own, tmp_path / bot)

    with ThreadPoolExecutor(3) as pool:
        return list(pool.map(team, BOTS, rows_of("invites.csv")))


@pytest.mark.slow
def test_a_folder_of_entries_leads_to_standings(tmp_path, monkeypatch):
    program("bwrap")
    monkeypatch.chdir(tmp_path)
    run("croupier new four_in_a_row; cp *.py 'Ada B.py'; echo oops > Broken.py", tmp_path / "entries")
    run(blocks("sh")[0], tmp_path)
    standings = rows_of("club-night.csv")
    assert (len(standings), standings[2]["Team"], standings[2]["Losses"]) == (3, "Broken", "4")
    assert sum(float(row["Played points"]) for row in standings) == 2


@pytest.mark.slow
def test_hand_ins_lead_from_a_roster_to_grades(server, tmp_path):
    program("bwrap")
    *_, hand_in, limits, ladder, create, publish, final, grades, _ = blocks("sh")

    def has_ended(tournament_id):
        return httpx.get(f"{server.url}/arena/tournaments/{tournament_id}", trust_env=False).json()["Final"]

    assert all("passed its check" in output for output in each_team(hand_in, server, tmp_path))
    assert "1024" in run(limits, tmp_path)
    run(ladder, tmp_path)
    eventually(lambda: has_ended("nightly"))
    assert len(re.findall("ready$", run(create.replace("spring", "later"), tmp_path), re.MULTILINE)) == 4
    run(create.replace("7d", "now"), tmp_path)
    eventually(lambda: has_ended("spring"))
    published = run(f"export CROUPIER_SERVER={server.url}\n{publish}", tmp_path)
    assert "The seeds of all 12 games come from" in published
    assert re.findall(r"^ +1  (\S+)", published, re.MULTILINE) == ["Aces", "Kings", "Éclairs"]  # All are the starter.
    assert len(Path("spring.jsonl").read_text(encoding="utf-8").splitlines()) == 12
    assert sum(float(row["Played points"]) for row in rows_of("standings.csv")) == 6
    assert "Semi-final" in run(final, tmp_path)
    eventually(lambda: has_ended("final"))
    run(f"export CROUPIER_SERVER={server.url}\n{publish.replace('spring', 'final')}", tmp_path)
    assert [row["Rank"] for row in rows_of("standings.csv")] == ["1", "2", "3"]
    run(grades, tmp_path)
    students = rows_of("grades.csv")
    assert [(row["Team"], row["Student"]) for row in students] == [tuple(row.values()) for row in rows_of("roster.csv")]
    assert {(row["Best rank"], row["Worst rank"], row["Games against housebot-competition"]) for row in students} == {
        ("1", "3", "2")
    }
    assert sum(float(row["Points"]) for row in students[1:]) == 6
    run("croupier admin tournament close nightly", tmp_path)
    assert has_ended("nightly-2")


@pytest.mark.slow
def test_an_online_tournament_leads_from_a_roster_to_standings(server, tmp_path):
    create, play, watch, mend, publish = blocks("sh", ONLINE_PAGE)
    shared_code = run(*re.findall(r"`(croupier admin invite --uses \d+)`", PAGE), tmp_path).strip()
    run(create, tmp_path)
    # As the page allows, the team may have an older bot on this server.
    older = f"croupier register old-aces --server {ADDRESS} --invite {shared_code}"
    outputs = each_team(f"{older}\n{play}", server, tmp_path)
    assert [len(re.findall("^Game ", output, re.MULTILINE)) for output in outputs] == [4, 4, 4]

    games = re.findall(r"^(\d+) .* played$", run(watch, tmp_path), re.MULTILINE)
    assert len(games) == 6
    run(mend.replace("GAME", games[0]), tmp_path)
    run(publish + blocks("sh")[-1], tmp_path)
    reply = httpx.post(f"{server.url}/Api/GetMyGames", content=Path("aces.json").read_bytes(), trust_env=False)
    assert reply.json()["Result"] == "SUCCESS"

    standings = rows_of("standings.csv")
    assert {row["Team"] for row in standings[:3]} == {"Aces", "Éclairs", "Kings"}
    assert (standings[3]["Team"], standings[3]["Points"], standings[3]["Losses"]) == ("Late Comers", "0", "6")
    # Every game gives one point, and only the late team's and the voided one were awarded.
    assert [sum(float(row[name]) for row in standings) for name in ("Points", "Awarded points")] == [12, 7]
