"""Checks of the two protocols that need no account. Their games are never rated."""

from contextlib import suppress
from secrets import token_hex
from typing import Any

from gamecore.protocols.guests.four_in_a_row.guests import GUEST_STYLE_ID

from .bots import Pair
from .checks import BUSY_PATIENCE_S, Failed, Skipped, attempts, expect
from .deployment import Deployment, GuestsOff, Reply

_OFF = "The host has turned guests off."


class Guests:
    def __init__(self, deployment: Deployment, pair: Pair) -> None:
        self._deployment = deployment
        self._pair = pair
        self._are_off = False  # Only /play says so: /api gives the same answer when the arena is full.

    def liars_dice(self) -> str:
        """With secrets, which some arenas demand and all accept."""
        secrets = {f"smoke-{token_hex(4)}": token_hex(16) for _ in range(2)}
        first, second = secrets
        table = {"player1_name": first, "player2_name": second, "player2_secret": secrets[second]}
        try:
            made = self._deployment.post(
                "/play/create", player_count=2, dice_per_player=2, secret=secrets[first], **table
            )
        except GuestsOff:
            self._are_off = True
            raise Skipped(_OFF) from None
        game_id = made["game_id"]

        def ask(call: str, name: str, **fields: Any) -> Reply:
            player = {"game_id": game_id, "player_name": name, "secret": secrets[name]}
            return self._deployment.post(f"/play/{call}", **player, **fields)

        try:
            listed = self._deployment.get("/play/game_list", player_name=second)["game_ids"]
        finally:
            joined = ask("join_game", second)  # A table that never started would hold a guest's place for an hour.
        expect("game_list's game_ids", listed, [game_id])
        expect("join_game's game_state", joined["game_state"], "playing")
        expect("start_game's game_state", ask("start_game", first)["game_state"], "playing")
        status = ask("game_status", first)
        expect("What roll_dice shows", ask("roll_dice", first)["dice"], status["dice"])
        for _ in range(3):  # Each round costs one of the four dice.
            opener, number = status["current_player"], status["round_number"]
            bid = ask("bid", opener, round_number=number, bid_count=1, bid_die=6)
            status = ask("challenge", bid["current_player"], round_number=number)
            shown = status["previous_round"]
            stands = any(6 in dice for dice in shown["dice"].values())
            expect("The loser of a challenge", shown["loser"], bid["current_player"] if stands else opener)
            if status["game_state"] == "ended":
                break
        expect("game_state after the last die", status["game_state"], "ended")
        expect("The winner", {status["winner"]}, {*secrets} - {shown["loser"]})
        return f"Game {game_id} took {number} rounds."

    def four_in_a_row(self) -> str:
        if self._are_off:
            raise Skipped(_OFF)
        held: list[str] = []
        try:
            first, second = self._pair_two_guests(held)
            ids = {first["color"]: held[0], second["color"]: held[1]}
            expect("The pair of colors", sorted(ids), ["cyan", "magenta"])
            for turn in range(7):  # Cyan fills the first column, and magenta the second.
                color = ("cyan", "magenta")[turn % 2]
                # Each request has a route of its own, beside /api.
                self._ask("whose_turn", color, id=ids[color], own_route=turn == 0)
                self._ask("place_token", "accepted", id=ids[color], position=turn % 2, own_route=turn == 0)
            board = self._ask("request_board_state", "game_ended", id=ids["cyan"], own_route=True)["board"]
            expect("The board's first column", "".join(board[::7]), "eeeecccc")
            self._ask("game_state", "cyan_won", id=ids["cyan"], own_route=True)
            self._ask("disconnect", "ok", id=ids["magenta"], own_route=True)
        finally:
            for guest_id in held:
                with suppress(Failed):
                    self._ask("disconnect", "ok", id=guest_id)
        return f"Game {first['game_id']} was won by cyan."

    def _pair_two_guests(self, held: list[str]) -> list[Reply]:
        """Guests can't choose their opponents, so these join the queue only when it is empty."""
        if all(self._is_anyone_waiting() for _ in attempts(BUSY_PATIENCE_S)):
            raise Skipped(f"Someone is waiting in style {GUEST_STYLE_ID}, and a guest would take that offer.")
        for statuses in (["waiting"], ["paired", "waiting"]):
            reply = self._request_pairing(own_route=bool(held))
            held.append(reply["id"])
            if reply["status"] not in statuses:
                raise _met_a_stranger()
        for _ in attempts(BUSY_PATIENCE_S):
            pairings = [self._ask("check_pairing", "paired", "waiting", id=each, own_route=True) for each in held]
            game_ids = {pairing.get("game_id") for pairing in pairings}
            if None not in game_ids:
                break
        if game_ids == {None}:
            raise Failed(f"Two guests were not paired within {BUSY_PATIENCE_S} s.")
        if len(game_ids) > 1:
            raise _met_a_stranger()
        return pairings

    def _is_anyone_waiting(self) -> bool:
        styles = self._pair.bots[0].styles("four_in_a_row")
        style = next((style for style in styles if style["GameStyleId"] == GUEST_STYLE_ID), None)
        if style is None or style["Stake"]:
            raise Skipped(f"The host has replaced style {GUEST_STYLE_ID} with one that guests can't play.")
        return bool(style["Waiting"])

    def _request_pairing(self, *, own_route: bool) -> Reply:
        for _ in attempts(BUSY_PATIENCE_S):
            reply = self._ask("pairing_request", "waiting", "paired", "too_many_players", own_route=own_route)
            if reply["status"] != "too_many_players":
                return reply
        raise Failed(f"pairing_request answered too_many_players for {BUSY_PATIENCE_S} s: the arena is full or paused.")

    def _ask(self, request: str, *statuses: str, own_route: bool = False, **fields: Any) -> Reply:
        path = f"/api/{request}" if own_route else "/api"
        reply = self._deployment.post(path, type=request, **fields)
        if reply.get("status") not in statuses:
            raise Failed(f"{request} at POST {path} answered {reply.get('status')}, not {' or '.join(statuses)}.")
        return reply


def _met_a_stranger() -> Skipped:
    return Skipped("Someone joined the queue at the same moment and met our guest, who left: an unrated win for them.")
