"""What must hold in a tournament, by the rules in docs/hosting.md."""

import re
from collections import Counter, defaultdict
from itertools import permutations

from tests.simulation.attendance import Attendance, effort
from tests.simulation.invariants import GRACE_MS, Invariant, games_in

FRESH_MS = 15_000


class PairingsKeepTheirTerms(Invariant):
    """No more games than asked for, in alternate seats, and both cards say so. A replay takes the same turn."""

    extra_games = 0

    def __init__(self, sim):
        super().__init__(sim)
        self._turns = defaultdict(dict)  # By pairing: the game in each turn that is taken.
        self._opener = {}  # By pairing: the team that sat first in its first game.

    def after_commit(self, changes):
        if not any(change.kind in ("cards", "tournaments", "live") for change in changes):
            return
        cup = self.ledger.tournament
        for turns in self._turns.values():
            for turn in [turn for turn, game in turns.items() if game.id in cup.get("voided", ())]:
                del turns[turn]
        for game in games_in(changes, self.ledger, new=True):
            offers = [change.after for change in changes if change.kind == "ticket"]
            assert all(("tournament_id" in offer) == game.in_tournament for offer in offers), "An outsider was seated."
            if game.in_tournament:
                self._take_turn(game)
        due = Counter(
            (teams[seat], teams[1 - seat], turn, game.id, game.points(seat), effort(game, seat), _timed_out(game, seat))
            for turns in self._turns.values()
            for turn, game in turns.items()
            for teams in [self.ledger.teams_in(game)]
            for seat in (0, 1)
        )
        cards = self.ledger.items["cards"].values()
        # Without its chips and its seating, which a cup of two seats that ranks by points doesn't keep.
        written = Counter((card["team"], *fixture[:-2]) for card in cards for fixture in card.get("fixtures", ()))
        assert written == due, "Each team's progress does not agree with the games."

    def _take_turn(self, game):
        teams = self.ledger.teams_in(game)
        pairing = frozenset(teams)
        most = self.sim.cup.games_per_pairing + self.extra_games
        free = [turn for turn in range(most) if turn not in self._turns[pairing]]
        assert len(pairing) == 2, "A team met itself."
        assert free, "A pairing started a game too many."
        assert teams[free[0] % 2] == self._opener.setdefault(pairing, teams[0]), "The seats did not alternate."
        self._turns[pairing][free[0]] = game
        self.sim.seen["tournament_games"] += 1


class OnlyFreshOffersMeet(Invariant):
    """Measured from the arrival of the call that makes the match, as the store may stall after that."""

    def __init__(self, sim):
        super().__init__(sim)
        self._asked_at = {}  # By ticket: when a call of its owner's last wrote its offer.

    def after_commit(self, changes):
        call = self.ledger.call
        for change in changes:
            if change.kind == "queue" and change.after and "entry" in change.after:
                key = change.after["ticket_key"]
                assert call.sent.get("BotId") == change.after["bot_id"], "Another's call kept an offer fresh."
                self._asked_at[key] = self.sim.clock.now()
        for game in games_in(changes, self.ledger, new=True):
            for offer in (change.before for change in changes if change.kind == "queue" and game.in_tournament):
                if offer["bot_id"] != call.sent["BotId"]:
                    age = call.arrived_at - self._asked_at[offer["ticket_key"]]
                    assert age <= FRESH_MS, f"An offer was matched {age} ms after its last poll."


class TeamsAreToldTheTruth(Invariant):
    """Nobody waits beside a fresh offer of a team that it has yet to meet, or is sent away with games to start."""

    def after_call(self, call):
        ledger, result = self.ledger, (call.reply or {}).get("Result")
        if result not in ("WAITING_FOR_GAME", "NO_GAMES_LEFT") or call.met_outage:
            return
        team, cup, now = ledger.team_of(call.sent["BotId"]), ledger.tournament, self.sim.clock.now()
        if team is None or ledger.tournament_changed_at >= call.arrived_at or now >= cup["closes_at"]:
            return
        if result == "NO_GAMES_LEFT":
            waits = self._has_games_left(team)
            assert is_disqualified(cup, team) or not waits, "A bot with games left was told that it has none."
            return
        offers = {key: offer for key, offer in ledger.items["queue"].items() if "entry" in offer}
        if any(offer["ticket_key"] == (call.sent | call.reply).get("PlayerKey") for offer in offers.values()):
            for key, offer in offers.items():
                if ledger.written_at[key] < call.arrived_at and now - offer["asked_at"] <= FRESH_MS:
                    assert offer["entry"][1] not in self._left_to_meet(team), "Two teams were not paired."

    def _has_games_left(self, team):
        return self._left_to_meet(team) or self.ledger.tournament.get("open_places")

    def _left_to_meet(self, team):
        cup, games = self.ledger.tournament, self.ledger.games_by_pairing()
        return {
            other
            for other in range(len(cup["teams"]))
            if other != team
            and not is_disqualified(cup, other)
            and len(games[team, other]) < self.sim.cup.games_per_pairing
        }


class TheHostIsObeyed(Invariant):
    def after_commit(self, changes):
        cup = self.ledger.tournament
        for game in games_in(changes, self.ledger, new=True):
            if game.in_tournament:
                closed_at = max(cup["closes_at"], self.ledger.tournament_changed_at)
                assert self.ledger.call.arrived_at <= closed_at, "A game started after the close."
                teams = self.ledger.teams_in(game)
                assert not any(is_disqualified(cup, team) for team in teams), "A disqualified team started a game."
        for game_id in cup.get("voided", ()):
            assert self.ledger.games[game_id].outcome, "A voided game is still running, and could be rated."

    def after_call(self, call):
        if call.function == "host.disqualification" and is_disqualified(self.ledger.tournament, call.sent["team"]):
            running = (game for game in self.ledger.tournament_games() if not game.outcome)
            playing = {team for game in running for team in self.ledger.teams_in(game)}
            assert call.sent["team"] not in playing, "A disqualified team is still playing."


class TimeBanksAbsorbSlowMoves(Invariant):
    """A seat times out only once it has had the move time and what its earlier moves left of the bank."""

    def after_commit(self, changes):
        cup = self.sim.cup
        for change in changes:
            if change.kind != "game" or change.key.sort != "game" or "ending" in (change.before or {"ending"}):
                continue
            game = self.ledger.games[change.after["id"]]
            for _, seats, reason in game.forfeits if game.in_tournament else ():
                for seat in seats if reason == "timeout" else ():
                    used = sum(max(0, played.ms - cup.style.move_time_ms) for played in game.moves_by_seat[seat])
                    allowed = cup.style.move_time_ms + max(0, cup.time_bank_ms - used) + GRACE_MS
                    taken = self.sim.clock.now() - change.before["seats"][seat]["since"]
                    assert taken > allowed, f"Game {game.id} timed out a seat that had time in the bank."

    def at_rest(self):
        if self.sim.cup.time_bank_ms:
            moves = (played for game in self.ledger.tournament_games() for played in game.moves)
            self.sim.seen["slow_moves"] += sum(
                played.ms > self.sim.cup.style.move_time_ms + GRACE_MS for played in moves
            )


class StandingsEqualARecount(Invariant):
    """Checked for each reader during whose call nothing changed.

    The recount takes only a team's available time from its card, and holds that between bounds of its own.
    """

    def __init__(self, sim):
        super().__init__(sim)
        self._changed_at = 0
        self._attendance = Attendance(sim)
        self._checked_final = False

    def after_commit(self, changes):
        self._attendance.after_commit(changes)
        if any(change.kind in ("cards", "tournaments", "live") for change in changes):
            self._changed_at = self.sim.clock.now()

    def after_call(self, call):
        now, closes_at = self.sim.clock.now(), self.ledger.tournament["closes_at"]
        self._attendance.after_call(call)
        steady = self._changed_at < call.arrived_at and not call.arrived_at <= closes_at <= now
        if call.function == "public.tournament" and call.status == 200 and steady:
            self._check(call.reply, closed=now >= closes_at)

    def at_end(self):
        assert self._checked_final, "The standings never became final."

    def _check(self, reply, closed):
        shown = {
            row["Number"]: (
                Counter((game["Opponent"], game["Status"], game["GameId"], game["Points"]) for game in row["Games"]),
                *(row[name] for name in ("Rank", "Points", "HeadToHead", "SonnebornBerger", "Wins", "Draws", "Losses")),
                row["PlayedPoints"],
                row["AwardedPoints"],
            )
            for row in reply["Standings"]
        }
        claims = [self._claim(team) for team in range(len(shown))]
        assert shown == self._recount(claims if closed else None), "The standings are not the recount."
        ranks = [row["Rank"] for row in reply["Standings"]]
        assert ranks == sorted(ranks), "The standings are out of order."
        self._checked_final = reply["Final"]
        self.sim.seen["recounted"] += 1
        self.sim.seen["awarded"] += any(status == "AWARDED" for row in shown.values() for _, status, _, _ in row[0])

    def _claim(self, team):
        """Its available time without and with the slow part, or None if it is to be awarded nothing."""
        bot_id = self.ledger.tournament["teams"][team].get("bot_id")
        card = next((card for card in self.ledger.items["cards"].values() if card["team"] == team), {})
        available = card.get("earlier_ms", 0) + sum(end - start for start, end in card.get("spans", ()))
        least, most = self._attendance.bounds(bot_id)
        assert least <= available <= most, f"{bot_id} was available for {least} to {most} ms, not {available}."
        slow = card.get("slow_ms", 0)
        assert slow <= self._attendance.most_slow[bot_id], f"{bot_id} was not slow for as long as {slow} ms."
        games = [game for (own, _), met in self.ledger.games_by_pairing().items() if own == team for game in met]
        efforts = {effort(game, game.names.index(bot_id)) for game in games if game.settled}
        return None if bot_id is None or efforts - {"untested"} == {"left"} else (available - slow, available)

    def _recount(self, claims):
        """`claims` is None before the close."""
        cup, games = self.ledger.tournament, self.ledger.games_by_pairing()
        teams = range(len(cup["teams"]))
        results = {team: [] for team in teams}
        for team, other in permutations(teams, 2):
            met = games[team, other]
            for game in [*met, *[None] * (self.sim.cup.games_per_pairing - len(met))]:
                if is_disqualified(cup, team) or is_disqualified(cup, other):
                    status, points = "AWARDED", 0 if is_disqualified(cup, team) else 1
                elif game:
                    status = "PLAYED" if game.settled else "RUNNING"
                    points = game.points(self.ledger.teams_in(game).index(team))
                elif claims:
                    status, points = "AWARDED", award(claims[team], claims[other])
                else:
                    status, points = "UNPLAYED", None
                results[team].append((other, status, game and game.id, points))
        scored = {team: [(other, points) for other, _, _, points in results[team] if points] for team in teams}
        totals = {team: sum(points for _, points in scored[team]) for team in teams}
        merits = {
            team: (
                not is_disqualified(cup, team),
                totals[team],
                sum(points for other, points in scored[team] if totals[other] == totals[team]),
                sum(points * totals[other] for other, points in scored[team]),
            )
            for team in teams
        }
        order = sorted(merits.values(), reverse=True)
        return {
            team: (
                Counter(results[team]),
                order.index(merits[team]) + 1,
                *merits[team][1:],
                *([points for *_, points in results[team]].count(each) for each in (1, 0.5, 0)),
                *(sum(points for _, how, _, points in results[team] if how == each) for each in ("PLAYED", "AWARDED")),
            )
            for team in teams
        }


class RecordsStaySealed(Invariant):
    """Until the close a record has no seed, and only the cards and dice that both seats were shown. Then it opens."""

    _CARD = re.compile(r"""['"]([2-9TJQKA][CDHS])['"]""")

    def after_call(self, call):
        if call.function != "public.game" or (call.reply or {}).get("Status") != "ENDED":
            return
        record, game = call.reply, self.ledger.games[int(call.sent["id"])]
        closes_at = self.ledger.tournament["closes_at"]
        if not game.in_tournament or self.ledger.tournament_changed_at >= call.arrived_at:
            return
        if call.arrived_at >= closes_at:
            assert record.get("Seed") == game.seed, "A record is still sealed after the close."
            self.sim.seen["unsealed"] += 1
        elif self.sim.clock.now() < closes_at:
            assert game.seed not in call.text, "A sealed record gave away its seed."
            seen = [set(self._CARD.findall(repr([state.view(seat) for state in game.states]))) for seat in (0, 1)]
            assert set(self._CARD.findall(call.text)) <= seen[0] & seen[1], "A sealed record shows hidden cards."
            for table in (record["View"], *record["Deals"]):
                assert not table.get("Dice") or table.get("Challenger") is not None, (
                    "A sealed record shows hidden dice."
                )
            self.sim.seen["sealed"] += 1


def award(own, other):
    def clearly_longer(one, another):
        return one[0] - another[1] > max(5000, another[1] / 4)

    if own is None or (other is not None and clearly_longer(other, own)):
        return 0
    return 1 if other is None or clearly_longer(own, other) else 0.5


def is_disqualified(cup, team):
    return cup["teams"][team].get("disqualified", False)


def _timed_out(game, seat):
    return game.settled and any(seat in seats and reason == "timeout" for _, seats, reason in game.forfeits)
