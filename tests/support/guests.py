"""Clients of the two guest protocols. `site` is a World, reached through the handlers, or a Server, over HTTP."""

from dataclasses import dataclass
from typing import Any

from tests.support.world import Answer, World, event


def _post(site, path, function, fields, address=None):
    if isinstance(site, World):
        sent = event(fields)
        if address:
            sent["requestContext"]["http"]["sourceIp"] = address
        return site.invoke(function, sent)
    response = site.http.post(path, json=fields)
    return Answer({"body": response.text, "statusCode": response.status_code, "headers": response.headers})


def api(site, request_type, **fields):
    return _post(site, "/api", "four_in_a_row.dispatch", {"type": request_type, **fields})


def play(site, call, address=None, **fields):
    """Only a World's callers can choose their address."""
    return _post(site, f"/play/{call}", f"liars_dice.{call}", fields, address)


@dataclass
class Guest:
    """A player of Four in a Row."""

    site: Any
    id: str

    @classmethod
    def arrive(cls, site):
        return cls(site, api(site, "pairing_request")["id"])

    def ask(self, request_type, **fields):
        return api(self.site, request_type, id=self.id, **fields)

    def status(self, request_type, **fields):
        reply = self.ask(request_type, **fields)
        assert reply.status == 200, reply
        return reply["status"]

    def place(self, position):
        return self.status("place_token", position=position)

    @property
    def board(self):
        return "".join(self.ask("request_board_state")["board"])


def pair(site):
    """Cyan and magenta."""
    guests = [Guest.arrive(site), Guest.arrive(site)]
    return sorted(guests, key=lambda guest: guest.ask("check_pairing")["color"])


def drop(guests, columns):
    """Take turns, cyan first. A column's number is also its top cell's."""
    for turn, column in enumerate(columns):
        assert guests[turn % 2].place(int(column)) == "accepted"


def create(site, names=("Ann", "Bob"), **fields):
    named = {f"player{number}_name": name for number, name in enumerate(names, 1)}
    return play(site, "create", **{"player_count": len(names), **named, **fields})


@dataclass
class Table:
    """A game of Liar's Dice."""

    site: Any
    id: int
    names: tuple

    @classmethod
    def unstarted(cls, site, names=("Ann", "Bob"), **fields):
        reply = create(site, names, **fields)
        assert reply.status == 200, reply
        return cls(site, reply["game_id"], tuple(names))

    @classmethod
    def started(cls, site, names=("Ann", "Bob"), **fields):
        table = cls.unstarted(site, names, **fields)
        for name in names[1:]:
            assert table.join(name).status == 200
        return table

    def call(self, call, name, **fields):
        return play(self.site, call, **{"game_id": self.id, "player_name": name, **fields})

    def join(self, name, **fields):
        return self.call("join_game", name, **fields)

    def start(self, **fields):
        return play(self.site, "start_game", game_id=self.id, **fields)

    def status(self, name=None, **fields):
        return self.call("game_status", name or self.names[0], **fields)

    def bid(self, name, count, die, round_number=1, **fields):
        return self.call("bid", name, round_number=round_number, bid_count=count, bid_die=die, **fields)

    def challenge(self, name, round_number=1, **fields):
        return self.call("challenge", name, round_number=round_number, **fields)

    def play_out(self):
        """Each round is one bid and a challenge. Returns the reply to each challenge."""
        status, rounds = self.status(), []
        while status["game_state"] == "playing":
            number = status["round_number"]
            status = self.bid(status["current_player"], 2, 4, number)
            status = self.challenge(status["current_player"], number)
            rounds.append(status)
        return rounds
