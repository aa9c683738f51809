"""Bots at tables of two to six. Each function of a `Simulation` plans one party."""

from gamecore.referee.house import HOUSE_BOTS
from tests.simulation import bots

SEAT_COUNTS = range(2, 7)
RULES = {
    "holdem": (
        'stack = 60, deals = 5, betting = "standard"',  # Seats are knocked out, and blinds put others all-in.
        'stack = 150, deals = 3, betting = "standard"',
        'stack = 100, deals = 4, betting = "standard", reset_stacks = true',
        # The big blind never moves, so showdowns pile up for it. Equal pots often make a shared first place.
        'stack = 20, deals = 2, betting = "standard", reset_stacks = true',
    ),
    "liars_dice": ("dice_per_player = 1", "dice_per_player = 2, ones_wild = true"),
}


def styles_file():
    """Each game's rules at each seat count, free and staked. The prize is a prime, so a shared one has odd coins."""
    kinds = [
        f'game = "{game}"\nseats = {seats}\n{money}\nmove_time_ms = 3000\nrules = {{ {rules} }}'
        for game in RULES
        for rules in RULES[game]
        for seats in SEAT_COUNTS
        for money in ("stake = 0", "stake = 20\nprize = 37")
    ]
    return "".join(f"[[style]]\nid = {id}\n{kind}\n" for id, kind in enumerate(kinds, 100)).encode()


def strangers(sim):
    """A bot of each of enough users, and perhaps one more, which make a rated game."""
    style = sim.luck.choice(sim.table_styles)
    by_user = {account.user_key: account for account in sim.luck.sample(sim.accounts, len(sim.accounts))}
    party = sim.luck.sample(list(by_user.values()), style.seats + sim.luck.choice((0, 0, 1)))
    _arrive(sim, style, [(account, bots.some_filters(sim)) for account in party])


def crowd(sim):
    """More offers than seats, several of them from one user or bot, and some that name an opponent."""
    style = sim.luck.choice(sim.table_styles)
    party = sim.luck.choices(sim.accounts, k=style.seats + sim.luck.randint(1, 4))

    def filters():
        named = {"OpponentId": sim.luck.choice(party + sim.accounts[:2]).id} if sim.luck.random() < 0.2 else {}
        return bots.some_filters(sim) | named

    _arrive(sim, style, [(account, filters()) for account in party])


def house_table(sim):
    """The bot may soon leave, or be knocked out, and then the house has the game to itself."""
    style = sim.luck.choice([style for style in sim.table_styles if not style.stake])
    account, filters = sim.luck.choice(sim.accounts), {"OpponentId": sim.luck.choices(HOUSE_BOTS, (5, 1))[0]}

    def leave_early():
        key = bots.offer(sim, account, style.id, filters, wait=0)["PlayerKey"]
        if sim.luck.random() < 0.5:
            account.ask(sim.cloud, "Resign", PlayerKey=key)

    if sim.luck.random() < 0.4:
        sim.clock.spawn(leave_early, after_ms=sim.some_time())
    else:
        _arrive(sim, style, [(account, filters)])


def second_thoughts(sim):
    """An offer that is cancelled just as the last seat is taken."""
    style, at = sim.luck.choice([style for style in sim.table_styles if style.stake]), sim.some_time()
    first, last, *others = sim.luck.sample(list({each.user_key: each for each in sim.accounts}.values()), style.seats)

    def offer_and_regret():
        key = bots.offer(sim, first, style.id, {}, wait=0)["PlayerKey"]
        for account in others:
            sim.clock.spawn(bots.sit, sim, account, style.id, {})
        sim.cloud.pause((200, 400))
        sim.clock.spawn(bots.sit, sim, last, style.id, {})
        sim.cloud.pause((0, 150))
        bots.cancel_or_play(sim, first, key)

    sim.clock.spawn(offer_and_regret, after_ms=at)


def read_records(sim):
    for game_id in sim.ledger.games:
        sim.cloud.ask("public.game", None, method="GET", path_parameters={"id": str(game_id)})


def _arrive(sim, style, offers):
    at, spread = sim.some_time(), sim.luck.choice((0, 0, 50, 1500))
    for account, filters in offers:
        sim.clock.spawn(bots.sit, sim, account, style.id, filters, after_ms=at + sim.luck.uniform(0, spread))
