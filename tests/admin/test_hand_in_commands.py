import re

import pytest

from gamecore.arena.hand_ins.policy import Policy
from gamecore.errors import CroupierError
from gamecore.runner.limits import Limits
from tests.support.admin import typed
from tests.support.hand_ins import hand_in, invited, run_all, teams


def test_a_limit_that_is_not_named_stays_as_it_was(hosted):
    typed("hand-ins --zip-mb 5 --game-time '1m 30s'")
    assert re.search(r"--game-time +1 min 30 s", typed("hand-ins --from Anyone --memory-mb 256"))
    assert hosted.arena.versions.policy == Policy("anyone", zip_mb=5, limits=Limits(memory_mb=256, game_time_s=90))


def test_the_host_sees_who_is_ready_before_the_start(hosted, tmp_path):
    teams(hosted, "Ann")
    hand_in(invited(hosted, "Bob"), crashes=True)
    run_all(hosted)
    (tmp_path / "roster.csv").write_text("Team\nAnn\nBob\nCy\n")
    made = typed("tournament create cup --hand-ins --roster roster.csv --start 2h")
    assert hosted.arena.tournaments.get("cup").contest.master_seed_hash in made
    shown = typed("tournament show cup")
    assert re.search(r"Ann +ann-bot +1 +ready\nBob +has no good version\nCy +has not signed up\n", shown)
    hosted.clock.sleep(2 * 3_600_000)
    run_all(hosted)
    assert re.search(r"Bob .* has no good version", typed("tournament standings cup"))
    with pytest.raises(CroupierError, match="has started"):
        typed("tournament add-team cup Dee")


def test_closing_a_ladder_by_its_own_id_stops_its_next_round(hosted):
    teams(hosted, "Ann", "Bob")
    typed("tournament create night --hand-ins --every 1d")
    run_all(hosted)
    assert hosted.arena.contests.unended() == ["night-2"]
    assert "Ended" in typed("tournament close night")
    assert hosted.arena.contests.unended() == []


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("tournament create cup --game holdem --open-places 2", "--close WHEN"),
        ("tournament create cup --game holdem --open-places 2 --close 1h --every 1d", "Add --hand-ins"),
        ("tournament create cup --hand-ins", "Say which game"),
        ("tournament create cup --hand-ins --game holdem", "Fewer than two teams"),
        ("tournament create cup --hand-ins --game holdem --every 1", "with its unit"),
        ("tournament create cup --hand-ins --game holdem --start '2001-01-01 10:00'", "start must be in the future"),
        ("tournament create cup --hand-ins --game holdem --start 2h --close 1h", "after the start"),
        ("hand-ins --zip-mb 1 --game-time 300", "with its unit"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(hosted, line, cause):
    with pytest.raises(CroupierError, match=cause):
        typed(line)
    assert (hosted.arena.tournaments.page(1)[0], hosted.arena.versions.policy) == ([], Policy())
