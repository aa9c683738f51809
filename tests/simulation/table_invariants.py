"""What must hold at a table of any size. The rules' states give only the cards, the dice and the public facts."""

import re
from collections import Counter, defaultdict

from gamecore.games.holdem.hands import deal_cards
from tests.simulation.invariants import Invariant, games_in
from tests.simulation.seating import is_rated, objection

SHOWDOWN = 4
TABLE_GAMES = ("holdem", "liars_dice")


class TablesSuitTheirOffers(Invariant):
    """A game begins with all its style's seats, and with nobody that an offer or a stake rules out."""

    def after_commit(self, changes):
        for game in games_in(changes, self.ledger, new=True):
            if game.style_id is None or game.in_tournament:
                continue
            style, table = self.sim.style(game.style_id), self.ledger.offers_in(game, self.sim.accounts)
            assert len(game.names) == style.seats, f"Game {game.id} began with a seat empty."
            if house := [name for name, kind in zip(game.names, game.kinds, strict=True) if kind == "house"]:
                asked_for = [table[0].opponent_id] * (style.seats - 1)
                assert house == asked_for, f"Game {game.id} has a house bot that nobody asked for."
                assert not style.stake, f"A house bot plays game {game.id} for a stake."
            else:
                assert not (fault := objection(table, style)), f"Game {game.id} seats {fault}."
            rated = game.item["terms"].get("rated", False)
            assert rated == is_rated(table, style), f"Game {game.id} is {'' if rated else 'not '}rated, wrongly."
            if game.name in TABLE_GAMES and "guest" not in game.kinds:
                self._note(game, style, table, "house" if house else "rated" if rated else "unrated")

    def _note(self, game, style, table, kind):
        self.sim.seen.update(
            f"{style.seats} seats: {each}" for each in (game.name, kind, "staked" if style.stake else "free")
        )
        if kind != "house":
            met = {
                "named_opponent": any(offer.opponent_id for offer in table),
                "filtered": any(offer.not_same_bot or offer.not_same_user for offer in table),
                "one_user_twice": len({offer.user for offer in table}) < len(table),
            }
            note(self.sim, game, *filter(met.get, met))


class HiddenStaysHidden(Invariant):
    """Wherever in a reply a card or a die is, its reader may know it. A seat that has left is told no more."""

    _CARD = re.compile(r'"([2-9TJQKA][CDHS])"')

    def after_call(self, call):
        reply = call.reply or {}
        if reply.get("GameState"):
            game, seat = self.ledger.seat_of(call)
        elif reply.get("Status") == "RUNNING":
            game, seat = self.ledger.games[reply["GameId"]], None
            note(self.sim, game, "watched")
        else:
            return
        if game.name == "holdem":
            self._check_cards(call, game, seat)
        elif game.name == "liars_dice":
            self._check_dice(call, game, seat)

    def _check_cards(self, call, game, seat):
        checked = 0
        for deal in parts_with("DealNumber", call.reply):
            number = deal["DealNumber"]
            hands, board = deal_cards(game.seed, number, len(game.names))
            shown = game.shown_down.get(number, ())
            streets = max(state.round for state in game.states if state.deal_number == number)
            known = {card for each, hand in enumerate(hands) if each == seat or each in shown for card in hand}
            known.update(board[: (0, 3, 4, 5, 5)[streets]])
            cards = [value for _, value in _values(deal, "DealNumber") if self._CARD.fullmatch(f'"{value}"')]
            assert known.issuperset(cards), f"{_reader(seat)} saw a hidden card of deal {number} of game {game.id}."
            checked += len(cards)
            if 0 < len(shown) < len(hands):
                note(self.sim, game, "showdown_with_a_folded_hand")
        assert checked == len(self._CARD.findall(call.text)), f"{call.function} has a card outside any deal."

    def _check_dice(self, call, game, seat):
        challenged = {played.before.round.number for played in game.moves if played.move.challenge}
        for part in parts_with("RoundNumber", call.reply):
            number = part["RoundNumber"]
            dice = [value for name, value in _values(part, "RoundNumber") if name.endswith("Dice") and value]
            if dice and number not in challenged:
                rounds = (state.round for state in game.states if state.round.number == number and seat is not None)
                own = (list(each.dice(game.seed, seat)) for each in rounds)
                assert dice in own, f"{_reader(seat)} saw hidden dice of round {number} of game {game.id}."


class ChipsAddUp(Invariant):
    """In all that anyone is told of a game of Hold'em."""

    def after_call(self, call):
        reply = call.reply or {}
        view = reply.get("GameState") or reply.get("View")
        game = view and self.ledger.games[view.get("GameId") or reply["GameId"]]
        if game and game.name == "holdem":
            assert not any(sum(deal["Nets"]) for deal in parts_with("Nets", reply)), "A deal made or lost chips."
            if seats := view.get("Seats"):
                chips = view["PotAfterPreviousRound"] + sum(each["Stack"] + each["RoundBetTotal"] for each in seats)
                bankrolls = [each["Bankroll"] or 0 for each in seats]
            else:
                chips, bankrolls = view["Pot"] + sum(view["Stacks"] + view["Bets"]), view["Bankrolls"] or []
            assert chips == len(game.names) * game.states[0].rules.stack, f"Game {game.id} made or lost chips."
            assert sum(bankrolls) == 0, f"The bankrolls of game {game.id} made or lost chips."
            assert abs(sum(reply.get("Payoffs", ()))) < 1e-9, f"The payoffs of game {game.id} made or lost chips."


class RanksAreFinal(Invariant):
    """The record has the order of finish, and a seat is told its place in that, even while the others play on."""

    def __init__(self, sim):
        super().__init__(sim)
        self._told = defaultdict(set)  # By game: (seat, Rank, GameStatus).
        self._recorded = {}

    def after_call(self, call):
        reply = call.reply or {}
        if "Ranks" in reply:
            self._recorded[reply["GameId"]] = reply["Ranks"]
        if "Rank" in (state := reply.get("GameState") or {}):
            game, seat = self.ledger.seat_of(call)
            assert (state["Seat"], [each["Id"] for each in state["Seats"]]) == (seat, game.names), "Wrong Seats."
            assert (state["Rank"] is None) == (state["GameStatus"] == "RUNNING"), "A Rank belongs in a final state."
            if state["Rank"]:
                assert game.outcome or seat in game.left, f"Game {game.id} ended early for a seat that had not left."
                self._told[game.id].add((seat, state["Rank"], state["GameStatus"]))
                note(self.sim, game, "ranked" if game.outcome else "ranked_early")

    def at_end(self):
        for game in self.ledger.games.values():
            if game.name in TABLE_GAMES:
                ranks = self._recorded[game.id]
                assert ranks == _order_of_finish(game), f"The record of game {game.id} has the wrong order of finish."
                for seat, rank, status in self._told[game.id]:
                    assert rank == ranks[seat], f"A seat of game {game.id} was told a Rank that is not the record's."
                    assert status in _statuses(game, ranks, seat), f"A seat of game {game.id} was wrongly {status}."
                if len(set(ranks)) < len(ranks):
                    note(self.sim, game, "shared_rank")


class ShowdownsAreSeenOnce(Invariant):
    """A seat in play gets each before a poll shows it anything later, unless a call of its own died with one."""

    def __init__(self, sim):
        super().__init__(sim)
        self._shown = defaultdict(dict)  # By game and seat, then by deal: the call.
        self._passed = {}  # By game and seat: the deal that a poll last showed in play.

    def after_call(self, call):
        state = (call.reply or {}).get("GameState") or {}
        if "EndedDeals" not in state:
            return
        game, seat = self.ledger.seat_of(call)
        number, shown = state["DealNumber"], self._shown[game, seat]
        if state["Round"] == SHOWDOWN and state["GameStatus"] == "RUNNING":
            assert number not in shown, f"A seat of game {game.id} was shown a showdown twice."
            later = (other for deal, other in shown.items() if deal > number)
            assert all(other.ended_at >= call.arrived_at for other in later), "Showdowns came out of order."
            shown[number] = call
            note(self.sim, game, "showdown_seen")
        elif call.function == "bot_api.poll_for_game_state" and not state["Seats"][seat]["Out"]:
            self._passed[game, seat] = max(number, self._passed.get((game, seat), 0))

    def at_rest(self):
        died = Counter(
            self.ledger.seat_of(call)
            for call in self.sim.cloud.calls
            if call.function.startswith("bot_api") and call.has_written and (call.status is None or call.met_outage)
        )
        for (game, seat), passed in self._passed.items():
            missed = [number for number in game.shown_down if number < passed and number not in self._shown[game, seat]]
            assert len(missed) <= died[game, seat], f"Seat {seat} of game {game.id} missed a showdown."


class MoversHaveAllTheNews(Invariant):
    """Whatever replies were lost, a mover is told of each deal and challenge since its last move, in order."""

    def after_call(self, call):
        state = (call.reply or {}).get("GameState") or {}
        if not (state.get("IsMover") and "Seats" in state):
            return
        game, seat = self.ledger.seat_of(call)
        moved = [played for played in game.moves_by_seat[seat] if played.number < state["MoveNumber"]]
        first = game.stage_of(moved[-1].before) if moved else 1
        if game.name == "holdem":
            told, due = [deal["DealNumber"] for deal in state["EndedDeals"]], range(first, state["DealNumber"])
        else:
            challenged = (played.before.round.number for played in game.moves if played.move.challenge)
            told = [each["RoundNumber"] for each in state["EndedRounds"]]
            due = [number for number in challenged if first <= number < state["RoundNumber"]]
        assert told == list(due), f"A mover in game {game.id} heard of {told}, and not of {list(due)}."


class TheHousePlaysOn(Invariant):
    """It never forfeits. `GamesEndAndSettleOnce` sees that a game ends when only the house is left in it."""

    def at_rest(self):
        for game in self.ledger.games.values():
            assert all(game.kinds[seat] != "house" for seat in game.left), f"The house forfeited game {game.id}."
            if "house" in game.kinds and game.forfeits and game.forfeits[-1][0] < len(game.moves):
                note(self.sim, game, "left_to_the_house")


def note(sim, game, *events):
    """Counts what happened at a table of three or more."""
    if len(game.names) > 2 and "guest" not in game.kinds:
        sim.seen.update(f"table: {event}" for event in events)


def parts_with(name, value):
    """Every object in a reply that has this field."""
    if isinstance(value, dict):
        if name in value:
            yield value
        value = list(value.values())
    for each in value if isinstance(value, list) else ():
        if isinstance(each, dict | list):
            yield from parts_with(name, each)


def _values(part, boundary):
    """With their fields' names, and without those of any object inside that has a `boundary` field of its own."""
    pending = list(part.items())
    for name, value in pending:
        if isinstance(value, list):
            pending += [(name, each) for each in value]
        elif not isinstance(value, dict):
            yield name, value
        elif boundary not in value:
            pending += value.items()


def _reader(seat):
    return "A spectator" if seat is None else f"Seat {seat}"


def _order_of_finish(game):
    seats = range(len(game.names))
    merits = [(_holdem_merit if game.name == "holdem" else _dice_merit)(game, seat) for seat in seats]
    return [1 + sum(other > merit for other in merits) for merit in merits]


def _holdem_merit(game, seat):
    """Last are those that left, then those with no chips, each the later the better. Of two in a deal, the richer."""
    if seat in game.left:
        return 0, game.states.index(game.left[seat].before)
    deals = {state.previous.number: state.previous for state in game.states if state.previous}.values()
    for deal in () if game.states[0].rules.reset_stacks else deals:
        if deal.starting_stacks[seat] + deal.nets[seat] == 0:
            return 1, deal.number, deal.starting_stacks[seat]
    return 2, sum(deal.nets[seat] for deal in deals)


def _dice_merit(game, seat):
    """How long it had dice."""
    return sum(state.round.dice_counts[seat] > 0 for state in game.states)


def _statuses(game, ranks, seat):
    if ranks[seat] > 1:
        return ["LOST_BY_TIMEOUT" if seat in game.left and game.left[seat].reason == "timeout" else "LOST"]
    return ["DRAWN"] if ranks.count(1) > 1 else ["WON", "WON_BY_TIMEOUT"]
