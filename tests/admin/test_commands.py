import json
import re
from pathlib import Path

import pytest
from typer.testing import CliRunner

from croupier.admin.roster import teams_in
from croupier.cli import app
from gamecore.errors import CroupierError
from tests.support.admin import admin, csv_rows, typed


def sign_up(world, bot_id, *flags):
    return world.register(bot_id, InviteCode=admin("invite", *flags).stdout.strip())


def result_of_signing_up(world, bot_id, code):
    return world.call("RegisterBot", BotId=bot_id, InviteCode=code)["Result"]


def test_a_mistyped_folder_does_not_become_an_arena():
    for line in ("invite", "--data contset invite"):
        with pytest.raises(CroupierError, match=r"There is no arena in .*croupier admin init"):
            typed(line)
    assert list(Path().iterdir()) == []
    assert typed("init --data contest").startswith("Made")
    typed("--data contest pause")
    assert typed("init --data contest").startswith("There is already")
    assert "New games: paused" in typed("status --data=contest")


def test_the_target_may_come_anywhere():
    typed("--data contest init")
    typed("tournament --data contest create cup --game holdem --open-places 2 --close 1h")
    assert "cup" in typed("tournament list --data contest")
    assert "requires an argument" in CliRunner().invoke(app, ["admin", "status", "--data"]).output


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("status --data croupier-data --stack arena", "only one of"),
        ("status --region eu-west-1", "Add --stack"),
        ("invite --team Aces --uses 2", "one single-use code"),
        ("invite --team ' '", "A name has"),
        ("invite --column Team", "Add --roster"),
        ("suspend nobody", "croupier admin bots"),
        ("grant nobody 5", "croupier admin bots"),
        ("new-password nobody", "croupier admin bots"),
        ("new-user-key nobody", "croupier admin bots"),
        ("grant nobody 1.000", "whole number"),
        ("styles absent.toml", "Can't read absent.toml"),
    ],
)
def test_a_slip_gets_one_line(hosted, line, cause):
    with pytest.raises(CroupierError, match=cause):
        typed(line)


def test_each_code_lets_in_as_many_users_as_asked(hosted):
    first, second = typed("invite --count 2 --uses 2").split()
    results = [result_of_signing_up(hosted, f"bot{n}", code) for n, code in enumerate([first] * 3 + [second])]
    assert results == ["SUCCESS", "SUCCESS", "INVALID_INVITE_CODE", "SUCCESS"]


def test_a_roster_gets_a_code_for_each_team_that_has_not_signed_up(hosted):
    sign_up(hosted, "ann", "--team", "ACES")
    Path("roster.csv").write_text("Team\nAces\nÉclair\n", encoding="utf-8")
    result = admin("invite", "--roster", "roster.csv")
    aces, eclair = csv_rows(result)
    assert aces == {"Team": "Aces", "Invite code": "", "Status": "signed up as ann"}
    assert result.stdout_bytes.startswith(b"\xef\xbb\xbfTeam,")
    assert [result_of_signing_up(hosted, bot, eclair["Invite code"]) for bot in ("bob", "cat")] == [
        "SUCCESS",
        "INVALID_INVITE_CODE",
    ]
    assert hosted.arena.accounts.get("bob").team == "Éclair"
    with pytest.raises(CroupierError, match="has signed up as ann"):
        typed("invite --team aces")


def test_a_bad_roster_makes_no_invite(hosted):
    Path("roster.csv").write_text(f"Team\nAces\n{'x' * 61}\n")
    stored = Path("croupier-data/croupier.sqlite3-wal")
    before = stored.read_bytes()
    with pytest.raises(CroupierError, match="Line 3"):
        typed("invite --roster roster.csv")
    assert stored.read_bytes() == before
    typed("invite")
    assert stored.read_bytes() != before


def test_a_name_that_looks_like_a_formula_stays_text_in_every_export(hosted):
    names = ["=SUM(A1)", "+1", "-ish", "@home", "'=quoted", "a;=1+1", "'Tis fine"]
    guarded = ["'=SUM(A1)", "'+1", "'-ish", "'@home", "''=quoted", "a;'=1+1", "'Tis fine"]
    Path("roster.csv").write_text("\n".join(["Team", *names[:4], *guarded[4:]]))
    for number, name in enumerate(names):
        sign_up(hosted, f"-{number}", f"--team={name}")
    typed("tournament create cup --game holdem --roster roster.csv --close 1h")
    for line in ("invite --roster roster.csv", "tournament standings cup --csv", "bots --csv"):
        result = admin(*line.split())
        assert [row["Team"] for row in csv_rows(result)] == guarded
        Path("export.csv").write_bytes(result.stdout_bytes)
        assert teams_in(Path("export.csv"), None) == names
    assert csv_rows(result)[0]["Bot"] == "'-0"


def test_markup_and_escapes_stay_text_in_the_terminal(hosted):
    name = "[bold]:smile:[/x]\x1b[2J"
    ann = hosted.register("ann", InviteCode=hosted.arena.invites.make(team=name))
    style, close = hosted.arena.styles.get(9), hosted.clock.now() + 1000
    hosted.arena.director.create("cup", style, close, name=name, teams=[name, "Kings"])
    ann.offer(None, TournamentId="cup")
    for line in ("bots", "tournament list", "tournament show cup", "tournament standings cup"):
        assert "[bold]:smile:[/x]\\x1b[2J" in typed(line)
    assert "\\x1b" in typed("tournament disqualify cup ann")


def test_a_terminal_that_lacks_a_letter_gets_it_spelled_out(hosted):
    sign_up(hosted, "ann", "--team", "Éclair")
    assert "\\xc9clair" in CliRunner(charset="ascii").invoke(app, ["admin", "bots"]).stdout


def test_styles_are_loaded_and_listed(hosted):
    Path("styles.toml").write_text('[[style]]\nid = 60\ngame = "holdem"\nname = "Club night"\nstake = 25\n')
    assert "Loaded 1 style." in typed("styles styles.toml")
    assert hosted.arena.styles.get(60).prize == 50
    assert typed("styles").splitlines()[-1].split() == ["60", "holdem", "Club", "night", "2", "25", "50", "10", "s"]
    assert re.search(r"^24 .* 6 +0 +0 +10 s$", typed("styles"), re.MULTILINE)


def test_grants_and_suspensions_show_in_the_list_of_bots(hosted):
    ann = sign_up(hosted, "ann", "--team", "Aces")
    ann.offer(41)
    assert typed("grant ann 1,500") == "ann now has 21,490.\n"
    assert typed("grant ann -490") == "ann now has 21,000.\n"
    with pytest.raises(CroupierError, match="has only 21,000"):
        typed("grant ann -21001")
    typed("suspend ANN")
    assert ann.try_offer(40)["Result"] == "BOT_IS_SUSPENDED"
    assert typed("bots") == "Bot  Team  Balance  Status\nann  Aces   21,010  suspended\n"
    typed("unsuspend ann")
    assert ann.balance == 21_010


def test_a_pause_stops_new_games_and_not_running_ones(hosted):
    ann = sign_up(hosted, "ann")
    player = ann.offer(40, OpponentId="housebot-practise")
    assert "Still running: 1." in typed("pause")
    assert ann.try_offer(40)["Result"] == "TOO_MANY_REQUESTS"
    assert player.move({"Column": 0})["Result"] == "SUCCESS"
    typed("resume")
    ann.offer(40)
    assert typed("status").splitlines()[1:5] == [
        "New games: allowed",
        "Running games: 1",
        "Waiting offers: 1",
        "Bots: 1, of which 0 suspended",
    ]


def test_a_new_password_replaces_the_old(hosted):
    ann = sign_up(hosted, "Ann")
    credentials = json.loads(typed("new-password ann"))
    assert ann.call("GetMyGames")["Result"] == "INVALID_LOGIN_OR_PASSWORD"
    assert hosted.call("GetMyGames", **credentials)["Result"] == "SUCCESS"


def test_each_new_user_key_replaces_the_one_before(hosted):
    ann = sign_up(hosted, "Ann")
    second = hosted.register("ann2", UserKey=ann.user_key)
    earlier, latest = (json.loads(typed("new-user-key ann")) for _ in range(2))
    assert list(latest) == ["BotId", "BotPassword", "UserKey"]
    for key in (ann.user_key, earlier["UserKey"]):
        assert hosted.call("UpdateBot", BotId="ann2", UserKey=key)["Result"] == "INVALID_LOGIN_OR_PASSWORD"
        assert hosted.call("RegisterBot", BotId="ann3", UserKey=key)["Result"] == "INVALID_LOGIN_OR_PASSWORD"
    assert ann.call("GetMyGames")["Result"] == "INVALID_LOGIN_OR_PASSWORD"
    assert hosted.call("GetMyGames", **latest)["Result"] == second.call("GetMyGames")["Result"] == "SUCCESS"
    hosted.register("ann3", UserKey=latest["UserKey"])
    assert hosted.call("UpdateBot", BotId="ann2", UserKey=latest["UserKey"])["Result"] == "SUCCESS"
    sign_up(hosted, "bob")
    assert hosted.call("UpdateBot", BotId="bob", UserKey=latest["UserKey"])["Result"] == "INVALID_LOGIN_OR_PASSWORD"


def test_a_user_with_a_new_key_is_the_same_user(hosted):
    ann = sign_up(hosted, "ann", "--team", "Aces")
    typed("tournament create cup --game holdem --open-places 3 --close 1h")
    ann.offer(None, TournamentId="cup")
    ann.offer(40, DontPlayAgainstSameUser=True)
    later = hosted.register("ann2", UserKey=json.loads(typed("new-user-key ann"))["UserKey"])
    assert hosted.arena.accounts.get("ann2").team == "Aces"
    assert later.try_offer(40)["Result"] == "WAITING_FOR_GAME"
    assert "has entered ann" in later.try_offer(None, TournamentId="cup")["ErrorMessage"]


def test_the_hosts_tools_time_nobody_out(hosted):
    typed("tournament create cup --game holdem --open-places 2 --close 1h")
    player, _ = (sign_up(hosted, name).offer(None, TournamentId="cup") for name in ("ann", "bob"))
    game_id = player.state["GameId"]
    hosted.clock.sleep(600_000)
    for line in ("status", "bots", "tournament show cup --games", "tournament standings cup"):
        typed(line)
    assert hosted.arena.games.get(game_id).value.ending is None
