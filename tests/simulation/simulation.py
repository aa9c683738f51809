"""One seed's run of the real arena under faults.

To cover something new, add to ACTORS a function that spawns its tasks, and to INVARIANTS what must hold for it.
Every third seed holds a tournament, with CONTEST_ACTORS in place of ACTORS and CONTEST_INVARIANTS as well.
The seed before each of those has more users, with TABLE_ACTORS and TABLE_INVARIANTS as well as the usual ones.
Any seed can hold a knock-out instead, which has KNOCKOUT_INVARIANTS.
"""

from dataclasses import replace

from gamecore.arena.settings import Settings
from gamecore.catalog import GAMES
from gamecore.kit.style_file import parse_styles
from gamecore.store.base import Outage, Unavailable
from tests.simulation import (
    bots,
    clock_invariants,
    contest,
    guests,
    invariants,
    knockout_invariants,
    onlookers,
    rating_invariants,
    table_invariants,
    tables,
    tournament_invariants,
)
from tests.simulation.cloud import Cloud, Conditions
from tests.simulation.ledger import Ledger

ACTORS = (
    bots.rivals,
    bots.self_play,
    bots.house_game,
    bots.second_thoughts,
    guests.four_in_a_row_guests,
    guests.dice_table,
    onlookers.spectator,
    onlookers.wrong_key,
)
INVARIANTS = (
    invariants.BalancesAddUp,
    invariants.AnOfferEndsOnce,
    invariants.AgreeingOffersMeet,
    invariants.MovesLandOnce,
    invariants.GamesEndAndSettleOnce,
    clock_invariants.NobodyTimesOutEarly,
    clock_invariants.ATurnHasItsOwnClock,
    clock_invariants.ATimelyMoveNeverTimesOut,
    clock_invariants.ALateMoveNeverCounts,
    invariants.NothingLeaks,
    rating_invariants.RatingsMoveOnce,
    rating_invariants.LeaderboardsListEachRatingOnce,
)
TABLE_ACTORS = (tables.strangers, tables.crowd, tables.house_table, tables.second_thoughts, onlookers.spectator)
TABLE_INVARIANTS = (
    table_invariants.TablesSuitTheirOffers,
    table_invariants.HiddenStaysHidden,
    table_invariants.ChipsAddUp,
    table_invariants.RanksAreFinal,
    table_invariants.ShowdownsAreSeenOnce,
    table_invariants.MoversHaveAllTheNews,
    table_invariants.TheHousePlaysOn,
)
CONTEST_ACTORS = (contest.teams, contest.outsider, contest.host, contest.audience)
CONTEST_INVARIANTS = (
    tournament_invariants.PairingsKeepTheirTerms,
    tournament_invariants.OnlyFreshOffersMeet,
    tournament_invariants.TeamsAreToldTheTruth,
    tournament_invariants.TheHostIsObeyed,
    tournament_invariants.TimeBanksAbsorbSlowMoves,
    tournament_invariants.StandingsEqualARecount,
    tournament_invariants.RecordsStaySealed,
)
KNOCKOUT_INVARIANTS = (
    knockout_invariants.TiesKeepTheirTerms,
    knockout_invariants.OnlyTheBracketsGamesStart,
    knockout_invariants.TeamsWaitUntilTheyAreOut,
    knockout_invariants.TheBracketEqualsARecount,
    tournament_invariants.OnlyFreshOffersMeet,
    tournament_invariants.TheHostIsObeyed,
    tournament_invariants.RecordsStaySealed,
)
CONTEST_EVERY = 3
# Each seed scales every one of these by a factor of its own, so that runs differ in kind and not only in order.
FAULTS = {
    "dropped_request": 0.03,
    "repeated_request": 0.04,
    "lost_reply": 0.04,
    "cold_start": 0.01,
    "stall": 0.002,
    "outage": 0.0002,
    "failed_read": 0.003,
    "failed_write": 0.015,
    "failure_after_write": 0.02,
    "crash_before_write": 0.02,
    "crash_after_write": 0.02,
    "early_timer": 0.15,
    "late_timer": 0.15,
    "doubled_timer": 0.15,
}
STYLES = parse_styles(
    b"""
style = [
    { id = 1, game = "holdem", stake = 0, move_time_ms = 3000, rules = { stack = 100, deals = 2 } },
    { id = 2, game = "holdem", stake = 100, move_time_ms = 3000, rules = { deals = 2, betting = "standard" } },
    { id = 3, game = "holdem", stake = 7, prize = 11, move_time_ms = 3000, rules = { deals = 7 } },
    { id = 30, game = "blackjack", stake = 0, move_time_ms = 3000, rules = { stack = 2, packs = 1 } },
    { id = 31, game = "blackjack", stake = 30, move_time_ms = 3000, rules = { stack = 3, packs = 1 } },
    { id = 41, game = "four_in_a_row", stake = 500, prize = 900, move_time_ms = 3000 },
    { id = 42, game = "four_in_a_row", stake = 0, move_time_ms = 3000 },
    { id = 50, game = "liars_dice", stake = 0, move_time_ms = 3000, rules = { dice_per_player = 1 } },
    { id = 51, game = "liars_dice", stake = 13, move_time_ms = 3000, rules = { dice_per_player = 2 } },
]
""",
    GAMES,
)
BOTS_BY_USER = (("ann", "ann2"), ("bob", "bob2"), ("cat",), ("dan",))
TABLE_STYLES = parse_styles(tables.styles_file(), GAMES)
MORE_BOTS_BY_USER = (("eve",), ("fay",), ("gus",))


def has_tables(seed):
    return (seed + 1) % CONTEST_EVERY == 0


class Simulation:
    styles, table_styles = STYLES, TABLE_STYLES

    def __init__(self, seed, knockout=False):
        self._is_knockout = knockout
        settings = Settings(account_cache_ms=5000, timeout_allowance_ms=5000, timer_min_sleep_seconds=60 * (seed % 2))
        self.cloud = Cloud(seed, Conditions(), settings)
        self.clock, self.luck, self.seen = self.cloud.clock, self.cloud.luck, self.cloud.seen
        self.ledger, self.cup, self._has_contest = Ledger(self.clock), None, seed % CONTEST_EVERY == 0
        self._has_tables = has_tables(seed) and not knockout
        self.accounts, self.reported_balances, self._invariants = [], {}, []
        self.cloud.on_commit, self.cloud.on_call = self._after_commit, self._after_call

    def style(self, style_id):
        return next(style for style in STYLES + TABLE_STYLES if style.id == style_id)

    def some_time(self):
        """When a party arrives. Most overlap."""
        return self.luck.uniform(0, 2000)

    def run(self):
        calm = self.cloud.conditions
        self._phase(self._set_up)
        of_the_cup = KNOCKOUT_INVARIANTS if self._is_knockout else CONTEST_INVARIANTS if self.cup else ()
        of_tables, at_tables = (TABLE_INVARIANTS, TABLE_ACTORS) if self._has_tables else ((), ())
        self._invariants = [invariant(self) for invariant in of_tables + INVARIANTS + of_the_cup]
        faults = {fault: chance * self.luck.choice((0, 1, 1, 3)) for fault, chance in FAULTS.items()}
        self.cloud.conditions = replace(calm, failure=self.luck.choice((Outage, Unavailable)), **faults)
        self._phase(lambda: [actor(self) for actor in (CONTEST_ACTORS if self.cup else ACTORS + at_tables)])
        for invariant in self._invariants:
            invariant.at_rest()
        self.cloud.conditions = calm
        self._phase(self._ask_for_balances)
        if self.cup:
            self._phase(lambda: contest.read_standings(self))
        if self._has_tables:
            self._phase(lambda: tables.read_records(self))
        for invariant in self._invariants:
            invariant.at_end()

    def _phase(self, task):
        self.clock.spawn(task)
        self.cloud.run()

    def _set_up(self):
        arena = self.cloud.new_arena()
        arena.host.load_styles(STYLES + TABLE_STYLES * self._has_tables)
        for bot_ids in BOTS_BY_USER + MORE_BOTS_BY_USER * self._has_tables:
            user_key, team = None, f"Team {bot_ids[0]}"
            invite = arena.invites.make(team=team)
            for bot_id in bot_ids:
                new = arena.accounts.register(bot_id, user_key, None if user_key else invite)
                user_key = new.user_key
                self.accounts.append(bots.Account(bot_id, new.password, user_key, team))
        if self._is_knockout:
            self.cup = contest.create_knockout(self, arena)
        elif self._has_contest:
            self.cup = contest.create(self, arena)

    def _ask_for_balances(self):
        self.clock.sleep(2 * invariants.BOT_PATIENCE_MS)
        refunded = self.seen["refunded"]
        for account in self.accounts:
            self.reported_balances[account.id] = account.ask(self.cloud, "GetListOfGameStyles", GameTypeId=0)["Balance"]
        self.seen["expired"] += self.seen["refunded"] - refunded

    def _after_commit(self, writes, call):
        changes = self.ledger.record(writes, call)
        for invariant in self._invariants:
            invariant.after_commit(changes)

    def _after_call(self, call):
        for invariant in self._invariants:
            invariant.after_call(call)


class Failed(Exception):
    pass


def simulate(seed, knockout=False):
    """Returns a count of what happened. Raises Failed."""
    simulation = Simulation(seed, knockout)
    try:
        simulation.run()
    except Exception as error:
        command = f"scripts/simulate {'--knockout ' * knockout}--seed {seed}"
        raise Failed(f"Seed {seed} failed: {error!r}\nReplay it with: {command}") from error
    return simulation.seen
