"""What must hold in a knock-out, by the rules in docs/hosts/knock-outs.md."""

from typing import NamedTuple

from tests.simulation import tournament_invariants as any_format
from tests.simulation.invariants import Invariant, games_in, settled_in

DECIDERS = 6
DRAWS = {3: [0, None, 1, 2], 4: [0, 3, 1, 2], 5: [0, None, 3, 4, 1, None, 2, None]}
PENDING = "pending"


class Tie(NamedTuple):
    teams: tuple
    points: list  # Of each game, by side. None until it is scored.
    unstarted: int
    winner: object
    loser: object


def recount(sim, claims=None, without_game=None):
    """Round by round, from the teams' progress, which PairingsKeepTheirTerms holds to the games."""
    cup = sim.ledger.tournament
    scores = {
        (card["team"], other, turn): points
        for card in sim.ledger.items["cards"].values()
        for other, turn, game_id, points, *_ in card.get("fixtures", ())
        if game_id != without_game
    }

    def tie(*teams):
        if PENDING in teams:
            return Tie(teams, [], 0, PENDING, PENDING)
        playing = [team for team in teams if team is not None and not any_format.is_disqualified(cup, team)]
        if len(playing) < 2:
            walkover = [] if None in teams else [[int(team in playing) for team in teams]] * sim.cup.games_per_pairing
            return Tie(teams, walkover, 0, playing[0] if playing else None, None)
        one, other = teams
        points, unstarted = [], 0
        for turn in range(sim.cup.games_per_pairing + DECIDERS):
            if (one, other, turn) in scores:
                pair = [scores[one, other, turn], scores[other, one, turn]]
            elif claims:
                pair = [any_format.award(claims[one], claims[other]), any_format.award(claims[other], claims[one])]
            else:
                pair, unstarted = [None], unstarted + 1
            points.append(None if None in pair else pair)
            beyond = len(points) - sim.cup.games_per_pairing
            if beyond >= 0 and beyond % 2 == 0:
                if None in points:
                    return Tie(teams, points, unstarted, PENDING, PENDING)
                if lead := sum(own - others for own, others in points):
                    return Tie(teams, points, 0, *(teams if lead > 0 else teams[::-1]))
        return Tie(teams, points, 0, *sorted(teams))

    ties, teams = [], DRAWS[len(cup["teams"])]
    while len(teams) > 2:
        latest = list(map(tie, teams[::2], teams[1::2]))
        ties, teams = ties + latest, [each.winner for each in latest]
    third = [tie(*(each.loser for each in ties[-2:]))] if sim.cup.third_place else []
    return [*ties, *third, tie(*teams)]


def _due(ties, team):
    return {other for tie in ties if tie.unstarted and team in tie.teams for other in tie.teams if other != team}


class TiesKeepTheirTerms(any_format.PairingsKeepTheirTerms):
    extra_games = DECIDERS


class OnlyTheBracketsGamesStart(Invariant):
    """One that races a ruling of the host's may start, and is then set aside."""

    def after_commit(self, changes):
        for game in games_in(changes, self.ledger, new=True):
            if game.in_tournament:
                assert self.sim.clock.now() >= self.sim.cup.starts_at, "A game began before the start."
                one, other = self.ledger.teams_in(game)
                is_due = other in _due(recount(self.sim, without_game=game.id), one)
                raced = self.ledger.tournament_changed_at >= self.ledger.call.arrived_at
                assert is_due or raced, "A game started that is in no open tie."


class TeamsWaitUntilTheyAreOut(any_format.TeamsAreToldTheTruth):
    def __init__(self, sim):
        super().__init__(sim)
        self._ties_opened_at = sim.cup.starts_at

    def after_commit(self, changes):
        if any(settled_in(changes, self.ledger)):
            self._ties_opened_at = max(self._ties_opened_at, self.sim.clock.now())

    def after_call(self, call):
        self._may_have_missed_a_tie = call.arrived_at <= self._ties_opened_at
        super().after_call(call)

    def _has_games_left(self, team):
        return any(team in tie.teams and tie.winner == PENDING for tie in recount(self.sim))

    def _left_to_meet(self, team):
        return set() if self._may_have_missed_a_tie else _due(recount(self.sim), team)


class TheBracketEqualsARecount(any_format.StandingsEqualARecount):
    def _check(self, reply, closed):
        claims = [self._claim(team) for team in range(len(self.ledger.tournament["teams"]))]
        ties, bracket = recount(self.sim, claims if closed else None), reply["Bracket"]
        shown = [
            (
                [side["Team"] for side in tie["Sides"]],
                [game["Points"] for game in tie["Games"]],
                tie["Winner"] if tie["Status"] == "DECIDED" else PENDING,
            )
            for tie in bracket["Ties"]
        ]
        due = [([None if team == PENDING else team for team in tie.teams], tie.points, tie.winner) for tie in ties]
        assert shown == due, "The bracket is not the recount."
        listed = [game["GameId"] for tie in bracket["Ties"] for game in tie["Games"] if game["GameId"]]
        listed += [game["GameId"] for game in bracket["SetAside"]] + reply["Voided"]
        assert sorted(listed) == sorted(game.id for game in self.ledger.tournament_games()), (
            "A game is not listed once."
        )
        assert reply["Final"] == all(tie.winner != PENDING for tie in ties), "Final is wrong."
        if reply["Final"] and ties[-1].winner is not None:
            assert [row["Number"] for row in reply["Standings"] if row["Rank"] == 1] == [ties[-1].winner]
        self._checked_final = reply["Final"]
        self.sim.seen.update(f"by_{tie['DecidedBy'].lower()}" for tie in bracket["Ties"] if tie["DecidedBy"])
        self.sim.seen["set_aside"] += len(bracket["SetAside"])
        self.sim.seen["final_played"] += any(game["Status"] == "PLAYED" for game in bracket["Ties"][-1]["Games"])
