"""A whole match, from the command's options to its summary."""

import os
import secrets
from functools import partial
from pathlib import Path

from gamecore.catalog import GAMES, game_named
from gamecore.errors import CroupierError

from . import saving
from .choosing import KnownStyles, choose_style
from .entrants import game_of, read_entrant
from .pool import Pool
from .progress import Progress, note
from .results import Match, play_game
from .summary import Summary, Tally

MAX_DEFAULT_JOBS = 8
TIMEOUTS_IN_A_ROW = 10
INTERRUPTED = "it was interrupted."


def run_match(
    a: str,
    b: str,
    *,
    game: str | None = None,
    style_id: int | None = None,
    styles_file: Path | None = None,
    games: int | None = None,
    jobs: int | None = None,
    seed: int | None = None,
    folder: Path | None = None,
    every_fault: bool = True,
) -> Summary:
    """Without `every_fault`, the summary has only the first fault of each kind in full."""
    if os.name != "posix":
        raise CroupierError("A match needs Linux or macOS. On Windows, run it under WSL.")
    entrants = read_entrant(0, a), read_entrant(1, b)
    named_games = {} if game is None else {"--game": game_named(game).name}
    styles = KnownStyles(styles_file)
    if games and games % 2:
        games += 1
        note(f"Games are played in pairs, so there will be {games}.")
    jobs = jobs or min(os.cpu_count() or 1, MAX_DEFAULT_JOBS)
    with Pool(min(jobs, games or jobs)) as pool:
        naming = [entrant for entrant in entrants if entrant.names_its_game]
        named_games |= zip((entrant.typed for entrant in naming), list(pool.map(game_of, naming)), strict=True)
        style = choose_style(styles, style_id, named_games)
        if folder:
            saving.prepare(folder)
        match = Match(entrants, style, secrets.randbelow(10**9) if seed is None else seed)
        return _play(pool, Tally(match, every_fault), games or GAMES[style.game].match_games, folder)


def _play(pool: Pool, tally: Tally, games: int, folder: Path | None) -> Summary:
    match, timeouts_in_a_row = tally.match, 0
    note(f"Playing {games} games of style {match.style.id} with --seed {match.seed}.")
    try:
        with Progress(match, games) as progress:
            for played in pool.map(partial(play_game, match, folder is not None), range(1, games + 1)):
                tally.add(played)
                if folder:
                    saving.save(folder, played)
                progress.advance(played)
                timed_out = any(incident.kind == "timeout" for incident in played.result.incidents)
                timeouts_in_a_row = timeouts_in_a_row + 1 if timed_out else 0
                # The rest of the match would be one long wait.
                if timeouts_in_a_row >= TIMEOUTS_IN_A_ROW and tally.games < games and tally.games % 2 == 0:
                    return tally.summary(f"a bot ran out of time in {TIMEOUTS_IN_A_ROW} games in a row.")
    except KeyboardInterrupt:
        if tally.games < 2:
            raise
        return tally.summary(INTERRUPTED)
    return tally.summary()
