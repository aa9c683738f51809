"""Games played to make the game's item as large as it gets: the longest names, long wars of bids, and uneven times."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from random import Random
from string import ascii_letters, digits
from typing import Any

from croupier.client.api import Api
from gamecore.arena.context import DAY_MS
from gamecore.kit.style import Style
from gamecore.protocols.bot_api.requests import MAX_START_GRACE_MS
from gamecore.referee.house import PRACTISE

from .stack import Stack

Json = dict[str, Any]

_NAME_LENGTH = 40
_DEALS_OF_WAR = 3  # The item holds a deal, the one before, and a showdown that a seat has yet to see.
_ROUNDS_OF_WAR = 2


def _holdem(state: Json, luck: Random) -> Json:
    if state["DealNumber"] <= state["DealCount"] - _DEALS_OF_WAR:
        return {"Fold": True}
    at_war = state["MinRaiseSize"] and len(state["DealActions"]) < 50
    at_war = at_war and state["PlayerStack"] > state["OpponentStack"] / 8
    return {
        "BetSize": min(state["MinRaiseSize"] + luck.randrange(2), state["MaxBetSize"]) if at_war else state["CallSize"]
    }


def _holdem_at_a_table(state: Json, luck: Random) -> Json:
    """Calls among raises of uneven sizes, which compress worst. Nobody folds, so each of these deals has a showdown."""
    if state["DealNumber"] <= state["DealCount"] - _DEALS_OF_WAR:
        return {"Fold": True}
    at_war = state["MinRaiseSize"] and len(state["DealActions"]) < 50 and luck.random() < 0.6
    return {"BetSize": state["MinRaiseSize"] + luck.randrange(6) if at_war else state["CallSize"]}


def _blackjack(state: Json, luck: Random) -> Json:
    return {"BetSize": luck.randint(1, 9)} if state["Round"] == 1 else {"Action": luck.choice(("HIT", "STAND"))}


def _four_in_a_row(state: Json, luck: Random) -> Json:
    a_draw = "44264652452214602336400211510020034205533366654516115331"
    return {"Column": int(a_draw[len(a_draw) - list(state["Board"]).count("e")])}


def _liars_dice(state: Json, luck: Random) -> Json:
    count, face = divmod(len(state["Bids"]), 6)
    if count == len(state["Dice"]) + state["OpponentDiceCount"] or (count and state["RoundNumber"] > _ROUNDS_OF_WAR):
        return {"Challenge": True}
    return {"BidCount": count + 1, "BidDie": face + 1}


def _liars_dice_at_a_table(state: Json, luck: Random) -> Json:
    """Now and then it skips a bid, so that no two rounds compress into one."""
    last = state["Bids"][-1] if state["Bids"] else {"BidCount": 1, "BidDie": 0}
    count, face = divmod(6 * last["BidCount"] + last["BidDie"] + (luck.random() < 0.2), 6)
    is_peace = state["Bids"] and state["RoundNumber"] > _ROUNDS_OF_WAR
    if is_peace or count > sum(seat["DiceCount"] for seat in state["Seats"]):
        return {"Challenge": True}
    return {"BidCount": count, "BidDie": face + 1}


_MOVES: dict[str, Callable[[Json, Random], Json]] = {
    "holdem": _holdem,
    "blackjack": _blackjack,
    "four_in_a_row": _four_in_a_row,
    "liars_dice": _liars_dice,
}
_MOVES_AT_A_TABLE = {"holdem": _holdem_at_a_table, "liars_dice": _liars_dice_at_a_table}


def _name(luck: Random) -> str:
    return "".join(luck.choices(ascii_letters + digits, k=_NAME_LENGTH))


def two_seat_bytes(stack: Stack, style_id: int) -> int:
    """In a tournament, whose id and time bank add to the item."""
    luck = Random(style_id)
    bots, tournament_id = stack.sign_up([_name(luck), _name(luck)]), _name(luck)

    def play(first: Api, second: Api) -> None:
        style: Style = stack.arena.styles.get(style_id)
        closes_at = stack.clock.now() + DAY_MS
        stack.arena.director.create(tournament_id, style, closes_at, open_places=2, time_bank_ms=60_000)
        terms = {"TournamentId": tournament_id, "StartGraceMs": MAX_START_GRACE_MS}
        seats = [(api, {"PlayerKey": api.call("OfferGame", terms)["PlayerKey"]}) for api in (first, second)]
        while True:
            for api, key in seats:
                state = api.call("PollForGameState", key)["GameState"]
                while state["IsMover"]:
                    stack.clock.sleep(luck.randrange(2500))
                    reply = api.call("MakeMove", {**key, "Move": _MOVES[style.game](state, luck)})
                    assert reply["Result"] == "SUCCESS", reply
                    state = reply["GameState"]
                if state["GameStatus"] != "RUNNING":
                    return

    stack.run(partial(play, *bots))
    return stack.table.largest_game_bytes


def table_bytes(stack: Stack, style_id: int, *, seats: int, house: bool = False, **rules: int) -> int:
    """In this style, but with these seats and rules. A bot polls only on its turn, so showdowns wait in the item."""
    luck = Random(style_id)
    bots = stack.sign_up([_name(luck) for _ in range(1 if house else seats)])

    def play() -> None:
        style: Style = stack.arena.styles.get(style_id)
        stack.arena.host.load_styles([replace(style, seats=seats, rules=style.rules | rules)])
        terms = {"GameStyleId": style_id, "StartGraceMs": MAX_START_GRACE_MS, "OpponentId": PRACTISE if house else None}
        keys = {api.bot_id: (api, {"PlayerKey": api.call("OfferGame", terms)["PlayerKey"]}) for api in bots}
        api, key = keys[bots[0].bot_id]
        state = api.call("PollForGameState", key)["GameState"]
        while state["GameStatus"] == "RUNNING":
            if state["IsMover"]:
                stack.clock.sleep(luck.randrange(style.move_time_ms * 9 // 10))
                reply = api.call("MakeMove", {**key, "Move": _MOVES_AT_A_TABLE[style.game](state, luck)})
            else:
                if not house and state["Mover"] is not None:
                    api, key = keys[state["Seats"][state["Mover"]]["Id"]]
                reply = api.call("PollForGameState", key)
            assert reply["Result"] == "SUCCESS", reply
            state = reply["GameState"]
        assert state["EndReason"] == "FINISHED", state

    stack.run(play)
    return stack.table.largest_game_bytes


def dice_table_bytes(stack: Stack, players: int) -> int:
    """Of guests. Through the first rounds, which have the most dice and so the most bids."""
    luck = Random(players)
    names = [_name(luck) for _ in range(players)]

    def play() -> None:
        seats = {f"player{number}_name": name for number, name in enumerate(names, 1)}
        game_id = stack.ask("/play/create", player_count=players, **seats)["game_id"]
        ask = partial(stack.ask, game_id=game_id)
        for name in names[1:]:
            ask("/play/join_game", player_name=name)
        ask("/play/start_game", player_name=names[0])
        status = ask("/play/game_status", player_name=names[0])
        while status["round_number"] <= _ROUNDS_OF_WAR:
            stack.clock.sleep(luck.randrange(20_000))
            turn = {"player_name": status["current_player"], "round_number": status["round_number"]}
            count, face = divmod(len(status["bids"]), 6)
            if count == sum(player["dice_count"] for player in status["players"]):
                status = ask("/play/challenge", **turn)
            else:
                status = ask("/play/bid", **turn, bid_count=count + 1, bid_die=face + 1)

    stack.run(play)
    return stack.table.largest_game_bytes
