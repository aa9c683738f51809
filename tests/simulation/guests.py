"""Guests, through their own two protocols. Four in a Row's resent top cell may be played as the next move."""

from tests.simulation import bots

GUEST_STYLE = 42


def four_in_a_row_guests(sim):
    """A guest, and another guest or a bot."""
    at = sim.some_time()
    sim.clock.spawn(_play_four_in_a_row, sim, after_ms=at)
    if sim.luck.random() < 0.6:
        sim.clock.spawn(_play_four_in_a_row, sim, after_ms=at + sim.luck.choice((0, 300)))
    else:
        sim.clock.spawn(bots.sit, sim, sim.luck.choice(sim.accounts), GUEST_STYLE, {}, after_ms=at)


def dice_table(sim):
    cloud, luck = sim.cloud, sim.luck
    names = ["ada", "ben", "cy", "di"][: luck.randint(2, 4)]
    secrets = {name: luck.randbytes(16).hex() for name in names}

    def create():
        fields = {"player_count": len(names), "dice_per_player": luck.choice((1, 1, 2)), "move_time_ms": 3000}
        fields |= {f"player{number}_name": name for number, name in enumerate(names, start=1)}
        game_id = cloud.ask("liars_dice.create", fields | {"secret": secrets["ada"]})["game_id"]
        for name in names:
            if luck.random() < 0.9:
                sim.clock.spawn(_play_dice, sim, {"game_id": game_id, "player_name": name, "secret": secrets[name]})
        cloud.pause((50, 400))
        cloud.ask("liars_dice.start_game", {"game_id": game_id, "secret": secrets["ada"]})

    sim.clock.spawn(create, after_ms=sim.some_time())


def _play_four_in_a_row(sim):
    cloud, luck = sim.cloud, sim.luck
    reply = cloud.ask("four_in_a_row.dispatch", {"type": "pairing_request"})
    guest_id = reply["id"]

    def ask(kind, **fields):
        return cloud.ask("four_in_a_row.dispatch", {"type": kind, "id": guest_id, **fields})

    for _ in range(4):
        if reply["status"] == "waiting":
            cloud.pause((100, 500))
            reply = ask("check_pairing")
    color = reply.get("color")
    while color and luck.random() > 0.01:
        turn = ask("whose_turn")["status"]
        if turn == color:
            ask("place_token", position=luck.choice((0, 0, 0, 1) if color == "cyan" else (0, 5, 6)))
        elif turn not in ("cyan", "magenta"):
            ask("game_state")
            return
        cloud.pause((50, 400))
    if luck.random() < 0.5:
        ask("disconnect")


def _play_dice(sim, player):
    cloud, luck = sim.cloud, sim.luck
    cloud.pause((0, 300))
    cloud.ask("liars_dice.join_game", player)
    waits = 0
    while luck.random() > 0.01 and waits < 5:
        cloud.pause((100, 500))
        status = cloud.ask("liars_dice.game_status", player)
        if status.get("player_turn"):
            turn = player | {"round_number": status["round_number"]}
            if luck.random() < 0.2:
                cloud.ask("liars_dice.roll_dice", player)
            if status["bids"] and luck.random() < 0.7:
                cloud.ask("liars_dice.challenge", turn)
            else:
                cloud.ask(
                    "liars_dice.bid", turn | {"bid_count": len(status["bids"]) + 1, "bid_die": luck.randint(1, 6)}
                )
        elif status.get("game_state") == "ended" or (status.get("game_state") == "playing" and not status["dice"]):
            return
        elif status.get("game_state") != "playing":
            waits += 1
