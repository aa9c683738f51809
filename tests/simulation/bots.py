"""Bots, through the bot API. Each function of a `Simulation` plans one party; `sit` follows one offer to its end."""

from typing import NamedTuple

from pydantic.alias_generators import to_snake

from gamecore.catalog import GAMES


class Account(NamedTuple):
    id: str
    password: str
    user_key: str
    team: str | None = None

    def ask(self, cloud, name, **fields):
        return cloud.ask(f"bot_api.{to_snake(name)}", {"BotId": self.id, "BotPassword": self.password, **fields})


def some_move(state, luck):
    """A legal move that tends to keep the game short."""
    if "CallSize" in state:
        if luck.random() < 0.1:
            return {"Fold": True}
        if _is_large(state) and state["MinRaiseSize"] and luck.random() < 0.1:  # For side pots and knock-outs.
            return {"BetSize": luck.randint(state["MinRaiseSize"], state["MaxBetSize"])}
        raises = state["MinRaiseSize"] and luck.random() < 0.15
        return {"BetSize": state["MinRaiseSize"] if raises else state["CallSize"]}
    if "PlayerCards" in state:
        if state["Round"] == 1:
            return {"BetSize": luck.choice((state["PlayerStack"], 1 + state["PlayerStack"] // 2))}
        return {"Action": luck.choice(("HIT", "HIT", "STAND", "DOUBLE"))}
    if "LegalColumns" in state:
        columns = state["LegalColumns"]
        return {"Column": columns[0 if state["Color"] == "cyan" and luck.random() < 0.7 else luck.randint(0, 1) * -1]}
    count = state["Bids"][-1]["BidCount"] if state["Bids"] else 0
    if count and (count >= sum(seat["DiceCount"] for seat in state["Seats"]) or luck.random() < 0.6):
        return {"Challenge": True}
    return {"BidCount": count + 1, "BidDie": luck.randint(1, 6)}


def rivals(sim):
    """In each game, two or three offers that arrive together or nearly so."""
    for game in GAMES:
        style, at = sim.luck.choice([style for style in sim.styles if style.game == game]), sim.some_time()
        spread = sim.luck.choice((0, 0, 50, 1500))
        for account in sim.luck.choices(sim.accounts, k=sim.luck.choice((2, 2, 3))):
            sim.clock.spawn(sit, sim, account, style.id, some_filters(sim), after_ms=at + sim.luck.uniform(0, spread))


def self_play(sim):
    account, style, at = sim.luck.choice(sim.accounts), sim.luck.choice(sim.styles), sim.some_time()
    for _ in range(2):
        sim.clock.spawn(sit, sim, account, style.id, {"OpponentId": account.id}, after_ms=at)


def house_game(sim):
    style = sim.luck.choice([style for style in sim.styles if not style.stake])
    filters = {"OpponentId": "housebot-practise"}
    sim.clock.spawn(sit, sim, sim.luck.choice(sim.accounts), style.id, filters, after_ms=sim.some_time())


def second_thoughts(sim):
    """An offer that is cancelled, or runs out, just as its partner arrives."""
    style, at = sim.luck.choice([style for style in sim.styles if style.stake]), sim.some_time()
    first, second = sim.luck.sample(sim.accounts, 2)

    def offer_and_regret():
        key = offer(sim, first, style.id, {"OpponentId": second.id}, wait=0)["PlayerKey"]
        sim.cloud.pause(sim.luck.choice(((0, 100), (0, 100), (184_800, 185_100))))
        sim.clock.spawn(sit, sim, second, style.id, {"OpponentId": first.id})
        sim.cloud.pause((0, 200))
        cancel_or_play(sim, first, key)

    sim.clock.spawn(offer_and_regret, after_ms=at)


def offer(sim, account, style_id, filters, wait):
    sim.seen["offered"] += 1
    fields = {"GameStyleId": style_id, "RequestId": sim.luck.randbytes(4).hex(), "MaximumWaitTime": wait, **filters}
    return account.ask(sim.cloud, "OfferGame", **fields)


def sit(sim, account, style_id, filters):
    cloud, luck = sim.cloud, sim.luck
    reply = offer(sim, account, style_id, filters, wait=luck.choice((0, 0, 500)))
    key = reply["PlayerKey"]
    if luck.random() < 0.05:
        return
    for _ in range(luck.randint(2, 4)):
        if reply["Result"] == "WAITING_FOR_GAME":
            reply = account.ask(cloud, "PollForGameState", PlayerKey=key, MaximumWaitTime=1000)
    if reply["Result"] != "WAITING_FOR_GAME":
        play(sim, account, key, reply["GameState"])
    elif luck.random() < 0.6:  # The rest are left to expire.
        cancel_or_play(sim, account, key)


def play(sim, account, key, state, dawdles=0):
    cloud, luck = sim.cloud, sim.luck

    def ask(name, **fields):
        return account.ask(cloud, name, PlayerKey=key, **fields)["GameState"]

    def move(state):
        wait = luck.choice((0, 2000, 2000))
        return ask("MakeMove", Move=some_move(state, luck), MoveNumber=state["MoveNumber"], MaximumWaitTime=wait)

    while state and state["GameStatus"] == "RUNNING":
        whim = luck.random()
        if whim < 0.01:
            return
        if whim < 0.02:
            state = ask("Resign")
        elif whim < 0.03:
            account.ask(cloud, "GetMyGames")
        elif not state["IsMover"]:
            if _is_large(state) and whim > 0.9:  # It falls behind.
                cloud.pause((0, 2500))
            state = ask("PollForGameState", MaximumWaitTime=2000)
        elif whim < 0.05:
            sim.clock.sleep(state["TimeLeftMs"] + luck.uniform(100, 300))  # To race the deadline.
            state = move(state)
        else:
            if whim < 0.1:  # A second copy of the bot, with a move of its own.
                sim.clock.spawn(move, state)
            cloud.pause((0, state["TimeLeftMs"] if whim > 1 - dawdles else 30))
            state = move(state)


def cancel_or_play(sim, account, key):
    play(sim, account, key, account.ask(sim.cloud, "CancelGameOffer", PlayerKey=key)["GameState"])


def _is_large(state):
    return len(state.get("Seats", ())) > 2


def some_filters(sim):
    return sim.luck.choice(({}, {}, {}, {}, {"DontPlayAgainstSameBot": True}, {"DontPlayAgainstSameUser": True}))
