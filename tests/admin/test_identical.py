import pytest

from gamecore.errors import CroupierError
from tests.support.admin import admin, csv_rows, typed
from tests.support.hand_ins import invited, run_all, teams, upload, zip_of

BOT = '{"says":\n  "hello"}\n'


@pytest.fixture(autouse=True)
def the_host_reads_the_same_zips(hosted, monkeypatch):
    monkeypatch.setattr("croupier.admin.target.FolderBackend", lambda data: hosted.backend)


def hand_in(bot, files):
    bot.call("FinishSubmission", UploadId=upload(bot, zip_of(files))["UploadId"])


def groups():
    return [(row["Group"], row["Team"]) for row in csv_rows(admin("tournament", "identical", "cup", "--csv"))]


def test_copies_are_found_whatever_their_names_and_line_ends(hosted):
    ann, bob, cy = (invited(hosted, name) for name in ("Ann", "Bob", "Cy"))
    hand_in(ann, {"bot.json": BOT, "weights.txt": "1 2"})
    hand_in(bob, {"bot.json": "\ufeff" + BOT.replace("\n", "\r\n"), "data/": "", "data/w": "1 2\n", ".DS_Store": "x"})
    hand_in(cy, {"bot.json": BOT, "weights.txt": "1 3"})
    run_all(hosted)
    typed("tournament create cup --hand-ins --start 1h")
    assert groups() == [("1", "Ann"), ("1", "Bob")]
    hosted.clock.sleep(3_600_000)
    run_all(hosted)
    hand_in(bob, {"bot.json": BOT})
    run_all(hosted)
    assert groups() == [("1", "Ann"), ("1", "Bob")]


def test_the_host_is_told_if_there_are_none(hosted):
    teams(hosted, "Ann", "Bob")
    run_all(hosted)
    typed("tournament create cup --hand-ins")
    assert typed("tournament identical cup") == "No two teams' hand-ins are identical.\n"
    typed("tournament create online --game four_in_a_row --open-places 2 --close 1h")
    with pytest.raises(CroupierError, match="played online"):
        typed("tournament identical online")
