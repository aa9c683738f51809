from pathlib import Path

import pytest

from gamecore.clock import timestamp
from gamecore.errors import CroupierError
from tests.support.admin import admin, csv_rows, typed

HOUR = 3_600_000


@pytest.fixture
def bots(hosted):
    Path("roster.csv").write_text("Team\nAces\nKings\nQueens\n")
    typed("tournament create Cup --game four-in-a-row --roster roster.csv --games-per-pairing 1 --close 2h")
    invites = csv_rows(admin("invite", "--roster", "roster.csv"))
    return [hosted.register(row["Team"][0].lower(), InviteCode=row["Invite code"]) for row in invites]


def join(bot):
    return bot.offer(None, TournamentId="cup")


def beats(winner, loser):
    waiting = join(winner)
    join(loser).call("Resign")
    return waiting.state["GameId"]


def points():
    return {row["Team"]: row["Points"] for row in csv_rows(admin("tournament", "standings", "cup", "--csv"))}


def test_a_tournament_is_made_as_asked_and_says_so(hosted):
    printed = typed("tournament create cup --style 21 --open-places 4 --time-bank 30s --close 90m --name 'Le Cup'")
    cup = hosted.arena.tournaments.get("cup")
    assert (cup.name, cup.style.id, cup.style.stake, cup.open_places, cup.time_bank_ms) == ("Le Cup", 21, 0, 4, 30_000)
    assert cup.closes_at == hosted.clock.now() + 1.5 * HOUR
    for words in ("a time bank of 30 s", "2 games a pairing, 12 in all", "in 1 h 30 min"):
        assert words in printed


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("create plate --close 1h --game holdem", "Say who plays"),
        ("create plate --close 1h --open-places 2", "Say which game"),
        ("create plate --close 1h --open-places 2 --game chess", "no game called"),
        ("create plate --close 1h --open-places 2 --style 99", "croupier admin styles"),
        ("create plate --close 1h --open-places 2 --style 40 --game holdem", "style 40 is for four_in_a_row"),
        ("create plate --close 1h --open-places 2 --style 40 --time-bank 30", "with its unit"),
        ("create cup --close 1h --open-places 2 --style 40", "already a tournament"),
        ("standings plate", "tournament list"),
        ("add-team cup ACES", "twice"),
        ("void cup 5", "no game"),
        ("disqualify cup Jacks", "No team or bot"),
    ],
)
def test_a_slip_gets_one_line(bots, line, cause):
    with pytest.raises(CroupierError, match=cause):
        typed(f"tournament {line}")


def test_show_says_who_is_there(bots):
    aces, kings, _ = bots
    beats(aces, kings)
    join(aces)
    typed("tournament add-team cup Jacks")
    printed = typed("tournament show cup")
    assert "Games: 1 played, 0 awarded, 0 running, 5 unplayed." in printed
    assert [line.split("  ")[-1].strip() for line in printed.splitlines()[-4:]] == [
        "waiting",
        "away",
        "signed up, has not played",
        "has not signed up",
    ]


def test_a_late_team_gets_a_code_and_plays(hosted, bots):
    code = typed("tournament add-team cup Jacks").split()[-1]
    beats(hosted.register("j", InviteCode=code), bots[0])
    assert points()["Jacks"] == "1"


def test_a_listed_game_can_be_voided_and_played_again(bots):
    aces, kings, _ = bots
    game_id = beats(aces, kings)
    assert typed("tournament show cup --games").splitlines()[1].split() == [
        str(game_id),
        "Aces",
        "1",
        "Kings",
        "played",
    ]
    typed(f"tournament void cup {game_id}")
    beats(kings, aces)
    assert points() == {"Kings": "1", "Aces": "0", "Queens": "0"}


def test_a_disqualification_can_be_undone(bots):
    beats(bots[0], bots[1])
    typed("tournament disqualify cup aces")
    assert points() == {"Kings": "1", "Queens": "1", "Aces": "0"}
    typed("tournament disqualify cup a --undo")
    assert points() == {"Aces": "1", "Kings": "0", "Queens": "0"}


def test_the_host_sees_how_long_each_team_was_available_and_an_early_close_goes_by_it(hosted, bots):
    aces, kings, _ = bots
    join(kings)  # And is never heard from again.
    hosted.clock.sleep(61_000)
    waiting = join(aces)
    hosted.clock.sleep(10_000)
    waiting.poll()
    assert typed("tournament show cup").splitlines()[-3].split()[-3:] == ["10", "s", "waiting"]
    assert "Not final" in typed("tournament standings cup")
    typed("tournament close cup")
    assert points() == {"Aces": "2", "Kings": "1", "Queens": "0"}
    assert "Final. Games: 0 played, 3 awarded" in typed("tournament standings cup")


def test_the_export_tells_awarded_points_from_played_ones_after_its_first_ten_columns(bots):
    beats(bots[0], bots[1])
    typed("tournament close cup")
    first = csv_rows(admin("tournament", "standings", "cup", "--csv"))[0]
    assert ",".join(first) == (
        "Rank,Team,Bot,Points,Wins,Draws,Losses,Head to head,Sonneborn-Berger,Note,Played points,Awarded points"
        ",Best rank,Worst rank"
    )
    assert [first[name] for name in ("Team", "Points", "Played points", "Awarded points")] == ["Aces", "2", "1", "1"]


def test_the_close_moves_both_ways(hosted, bots):
    def hours_left():
        return (hosted.arena.tournaments.get("cup").closes_at - hosted.clock.now()) / HOUR

    typed("tournament extend cup 30m")
    assert hours_left() == 2.5
    typed("tournament close cup --at 1h")
    assert hours_left() == 1
    typed("tournament extend cup 900d")
    with pytest.raises(CroupierError, match="sooner than its close"):
        typed(f"tournament extend cup {timestamp(hosted.clock.now() + HOUR)}")
    typed("tournament close cup")
    hosted.clock.sleep(HOUR)
    for line in ("add-team cup Jacks", "close cup --at 1h"):
        with pytest.raises(CroupierError, match="has closed"):
            typed(f"tournament {line}")
    assert "open again" in typed("tournament extend cup 15m")
    assert hours_left() == 0.25


def test_before_the_start_show_says_who_is_ready(hosted, bots):
    assert "Starts " in typed("tournament create plate --style 40 --roster roster.csv --start 3h --close 4h")
    assert hosted.arena.tournaments.get("plate").starts_at == hosted.clock.now() + 3 * HOUR
    bots[0].offer(None, TournamentId="plate")
    assert "Removed Queens from plate." in typed("tournament remove-team plate queens")
    lines = typed("tournament show plate").splitlines()
    assert "Ready: 1 of 2 teams." in lines
    assert [line.split("  ")[-1].strip() for line in lines[-2:]] == ["ready", "signed up, has not played"]


FINAL = "tournament create final --format Knock-Out --close 1h"


def test_a_final_takes_its_seeds_and_its_style_from_the_standings(hosted, bots):
    aces, kings, queens = bots
    beats(queens, aces), beats(queens, kings), beats(kings, aces)
    assert "A knock-out of 2 teams; 2 games a tie" in typed(f"{FINAL} --seeds-from CUP --top 2")
    assert hosted.arena.tournaments.get("final").style == hosted.arena.tournaments.get("cup").style
    assert typed("tournament show final").splitlines()[-1].split() == ["Final", "Queens", "(1)", "Kings", "(2)", "0-0"]
    results = [bot.try_offer(None, TournamentId="final")["Result"] for bot in bots]
    assert results == ["NOT_ENTERED", "WAITING_FOR_GAME", "SUCCESS"]


def test_a_bad_seed_list_gets_one_line_and_changes_nothing(hosted, bots):
    def refusal(flags):
        with pytest.raises(CroupierError) as refused:
            typed(f"{FINAL} {flags}")
        assert [each.id for each in hosted.arena.tournaments.page(9)[0]] == ["Cup"]
        [line] = str(refused.value).splitlines()
        return line

    assert "not final yet" in refusal("--seeds-from cup")
    aces, kings, queens = bots
    beats(aces, kings), beats(kings, queens), beats(queens, aces)
    Path("seeds.csv").write_text("Team\nAces\nKnigs\nQueens\n")
    for flags, cause in {
        "--roster seeds.csv --hand-ins --game holdem": "No team has signed up as 'Knigs',",
        "": "one list of seeds",
        "--seeds-from cup --roster roster.csv": "one list of seeds",
        "--seeds-from plate": "tournament list",
        "--seeds-from cup --top 8": "can seed 3",
        "--seeds-from cup --top 1": "needs 2 teams",
        "--seeds-from cup --top 2": "'Kings' from 'Queens', who share a rank in Cup. Take the top 3,",
        "--seeds-from cup --third-place": "needs 4 teams",
        "--seeds-from cup --open-places 1": "no open places",
        "--seeds-from cup --hand-ins --every 1d": "can't be repeated",
        "--seeds-from cup --format round-robin": "Add --format knockout",
        "--seeds-from cup --format swiss": "round-robin or knockout",
        "--roster roster.csv --top 2": "Add --seeds-from",
    }.items():
        assert cause in refusal(flags)
    typed("tournament disqualify cup Aces")
    assert "can seed 2" in refusal("--seeds-from cup --top 3")
    assert "Yet to sign up: 'Knigs'." in typed(f"{FINAL} --roster seeds.csv --hand-ins --game holdem --start 1m")
