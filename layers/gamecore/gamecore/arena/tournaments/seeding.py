"""A knock-out's teams, from the standings of another tournament."""

from collections.abc import Sequence

from gamecore.arena.refusals import BadTournament

from .model import Team, Tournament
from .standings import Standing, are_final


def seeded_teams(source: Tournament, rows: Sequence[Standing], top: int | None, now: int) -> tuple[Team, ...]:
    """Best first, without baselines or the disqualified. Each enters a bot, or has a version frozen, afresh."""
    if not are_final(source, rows, now):
        raise BadTournament(f"The standings of {source.id} are not final yet, so they can't give the seeds.")
    rows = [row for row in rows if row.rank and not source.teams[row.team].disqualified]
    if top is not None and top < 2:
        raise BadTournament(f"A knock-out needs 2 teams, so it can't take the top {top}.")
    if top is not None and top > len(rows):
        raise BadTournament(f"There is no top {top}, as {source.id} can seed {len(rows)}.")
    if top is not None and top < len(rows) and rows[top - 1].rank == rows[top].rank:
        level = [place for place, row in enumerate(rows) if row.rank == rows[top].rank]
        last_in, first_out = (source.teams[row.team].name for row in rows[top - 1 : top + 1])
        counts = " or ".join(str(count) for count in (level[0], level[-1] + 1) if count >= 2)
        raise BadTournament(
            f"The top {top} would part {last_in!r} from {first_out!r}, who share a rank in {source.id}. "
            f"Take the top {counts}, or list the seeds in a roster."
        )
    return tuple(Team(source.teams[row.team].name, user_id=source.teams[row.team].user_id) for row in rows[:top])
