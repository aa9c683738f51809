"""A whole match, from the command's options to its summary."""

import os
import secrets
from collections import Counter
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from math import ceil
from pathlib import Path

from croupier.text import counted
from gamecore.catalog import GAMES, game_named
from gamecore.errors import CroupierError
from gamecore.kit.style import Style

from .choosing import KnownStyles, choose_style
from .entrants import game_of
from .judging import TOO_CLOSE, Judgement, Method, choose_method
from .lineup import Lineup, read_lineup
from .pool import Pool
from .progress import Progress, note
from .results import Match, PlayedGame, play_game
from .saving import SavedGames, saved_games
from .seating import seating_of
from .summary import Summary, summarize
from .tally import Tally

MAX_DEFAULT_JOBS = 8
MAX_DEFAULT_PROCESSES = 64  # Each job keeps one for each bot, or each of its seats.
FEWEST_DEFAULT_ROUNDS = 10
TIMEOUTS_IN_A_ROW = 10
UNTIL_CLEAR_CAP = 25  # Times the usual number of games.
INTERRUPTED = "it was interrupted."
_GROWTH_BETWEEN_LOOKS = 1.03  # A look goes through every game, so a long match can't afford one for each round.


def run_match(
    *bots: str,
    sweeps: Sequence[str] = (),
    gauntlet: bool = False,
    game: str | None = None,
    style_id: int | None = None,
    styles_file: Path | None = None,
    seats: int | None = None,
    games: int | None = None,
    until_clear: bool = False,
    margin: str | None = None,
    jobs: int | None = None,
    seed: int | None = None,
    folder: Path | None = None,
    every_fault: bool = True,
) -> Summary:
    """`games` are for each pairing, or at larger tables for each bot.

    Without `every_fault`, only the first fault of each kind is given in full.
    """
    if os.name != "posix":
        raise CroupierError("A match needs Linux or macOS. On Windows, run it under WSL.")
    lineup = read_lineup(bots, sweeps, gauntlet=gauntlet)
    named_games = {} if game is None else {"--game": game_named(game).name}
    styles = KnownStyles(styles_file)
    most_jobs = jobs or min(os.cpu_count() or 1, MAX_DEFAULT_JOBS, MAX_DEFAULT_PROCESSES // len(lineup.entrants))
    with Pool(most_jobs) as pool:
        naming = [entrant for entrant in lineup.entrants if entrant.names_its_game]
        named_games |= zip((entrant.typed for entrant in naming), list(pool.map(game_of, naming)), strict=True)
        style = choose_style(styles, style_id, named_games, seats)
        method = choose_method(style, until_clear=until_clear, margin=margin)
        lineup = replace(lineup, seats=style.seats)
        total = _rounds(lineup, style, games, until_clear) * lineup.games_a_round
        pool.shrink_to(min(total, jobs or max(1, MAX_DEFAULT_PROCESSES // max(1, lineup.processes))))
        match = Match(lineup, style, secrets.randbelow(10**9) if seed is None else seed)
        with saved_games(folder, match, any_seed=seed is None) if folder else nullcontext() as saved:
            tally = Tally(saved.match if saved else match, every_fault)
            return _Run(tally, method, total).play(pool, saved)


def _rounds(lineup: Lineup, style: Style, games: int | None, until_clear: bool) -> int:
    each = lineup.games_each
    if games is None:
        usual = ceil(GAMES[style.game].match_games / each)
        return max(usual, FEWEST_DEFAULT_ROUNDS) * (UNTIL_CLEAR_CAP if until_clear else 1)
    rounds = ceil(games / each)
    if games % each and lineup.seats == 2:
        note(f"Games are played in pairs, so there will be {rounds * each}.")
    elif games % each:
        note(f"It takes {each} games for a bot to have its turn in every seat, so it will play {rounds * each}.")
    return rounds


class _Run:
    def __init__(self, tally: Tally, method: Method, games: int) -> None:
        self._tally = tally
        self._method = method
        self._games = games
        self._next_look = 1.0  # In rounds.
        self._timeouts_in_a_row: Counter[int] = Counter()  # In each side's games.

    def play(self, pool: Pool, saved: SavedGames | None) -> Summary:
        try:
            stopped = None if saved and self._resume(saved) else self._play_on(pool, saved)
        except KeyboardInterrupt:
            if not self._tally.rounds:
                raise
            stopped = INTERRUPTED
        return summarize(self._tally, self._method, stopped)

    def _resume(self, saved: SavedGames) -> bool:
        """Whether the saved games are enough."""
        for played in saved.earlier():
            self._tally.add(played)
            if played.result.game_id == self._games or self._is_clear():
                note(f"No game is played: the result is of the {played.result.game_id:,} saved in {saved.folder}.")
                return True
        if self._tally.scores:
            note(f"Resuming after the {counted(len(self._tally.scores), 'game')} saved in {saved.folder}.")
        return False

    def _play_on(self, pool: Pool, saved: SavedGames | None) -> str | None:
        """Returns why it gave up, if it did."""
        tally, match, games = self._tally, self._tally.match, self._games
        up_to = "up to " * self._method.is_sequential
        note(f"Playing {up_to}{games} games of style {match.style.id} with --seed {match.seed}.")
        if match.lineup.seats > 2:
            note(seating_of(match.lineup))
        with Progress(match, games, tally.scores) as progress:
            for played in pool.map(partial(play_game, match, bool(saved)), range(len(tally.scores) + 1, games + 1)):
                if saved:
                    saved.save(played)
                tally.add(played)
                progress.advance(played, tally.scores[-1])
                if self._is_clear():
                    break
                if self._keeps_timing_out(played) and self._is_between_rounds and played.result.game_id < games:
                    return f"a bot ran out of time in {TIMEOUTS_IN_A_ROW} games in a row."
        return None

    @property
    def _is_between_rounds(self) -> bool:
        return len(self._tally.scores) % self._tally.match.lineup.games_a_round == 0

    def _is_clear(self) -> bool:
        if not (self._method.is_sequential and self._is_between_rounds and self._tally.rounds >= self._next_look):
            return False
        self._next_look = self._tally.rounds * _GROWTH_BETWEEN_LOOKS
        return Judgement(self._tally, self._method).verdict != TOO_CLOSE

    def _keeps_timing_out(self, played: PlayedGame) -> bool:
        """The rest of the match would then be one long wait."""
        timed_out = any(incident.kind == "timeout" for incident in played.result.incidents)
        for side in set(self._tally.match.table_of(played.result.game_id)):
            self._timeouts_in_a_row[side] = self._timeouts_in_a_row[side] + 1 if timed_out else 0
        return max(self._timeouts_in_a_row.values()) >= TIMEOUTS_IN_A_ROW
