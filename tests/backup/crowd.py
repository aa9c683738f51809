"""An arena in which something of every kind happens, one seeded step at a time."""

from contextlib import suppress
from random import Random

from gamecore.arena.refusals import Refusal
from gamecore.arena.tournaments.director import HandIns
from gamecore.arena.tournaments.model import NO_CLOSE
from tests.support.guests import Guest, Table
from tests.support.hand_ins import hand_in, player_of
from tests.support.world import Player, simple_move

STAKED_STYLES = (41, 41, 51, 21, 31)


class Crowd:
    def __init__(self, world, seed=1):
        self.world, self.luck = world, Random(seed)
        self.bots, self.players, self.guests, self.tables = [], [], [], []
        self.invites = [(world.arena.invites.make(team=f"Team {n}"), f"bot{n}") for n in range(12)]
        closes_at = world.clock.now() + 10**7
        world.arena.director.create("cup", world.arena.styles.get(40), closes_at, open_places=4, games_per_pairing=6)
        for _ in range(4):
            self.sign_up()

    def run(self, steps):
        weights = {
            self.offer: 10,
            self.play: 10,
            self.resign: 5,
            self.cancel: 2,
            self.change_mind: 2,
            self.play_a_whole_game: 2,
            self.guest: 3,
            self.table: 2,
            self.sign_up: 1,
            self.host: 1,
        }
        for action in self.luck.choices(list(weights), weights.values(), k=steps):
            self.world.clock.sleep(1)
            action()

    def sign_up(self):
        if self.invites:
            code, name = self.invites.pop()
            self.bots.append(self.world.register(name, InviteCode=code))

    def offer(self):
        bot = self.luck.choice(self.bots)
        in_cup = self.luck.random() < 0.3
        reply = bot.try_offer(None, TournamentId="cup") if in_cup else bot.try_offer(self.luck.choice(STAKED_STYLES))
        if reply.get("PlayerKey"):
            self.players.append(Player(bot, reply["PlayerKey"], reply))

    def play(self):
        for player in self.players[-8:] * 2:
            state = player.poll().get("GameState")
            if state and state["IsMover"]:
                player.move(simple_move(state))

    def resign(self):
        if self.players:
            player = self.luck.choice(self.players)
            if player.call("Resign")["Result"] != "WAITING_FOR_GAME":
                self.players.remove(player)

    def cancel(self):
        if self.players:
            self.players[-1].call("CancelGameOffer")

    def change_mind(self):
        self.luck.choice(self.bots).offer(13, DontPlayAgainstSameBot=True).call("CancelGameOffer")

    def play_a_whole_game(self):
        players = [bot.offer(12) for bot in self.luck.sample(self.bots, 2)]
        for player in players * 3:
            if (state := player.state)["IsMover"]:
                player.move(simple_move(state))
        players[0].call("Resign")

    def guest(self):
        self.guests.append(Guest.arrive(self.world))
        if self.luck.random() < 0.3:
            self.luck.choice(self.guests).ask("disconnect")

    def table(self):
        if self.tables:
            self.tables.pop().join("Bob")
        else:
            self.tables.append(Table.unstarted(self.world))

    def host(self):
        arena, bot = self.world.arena, self.luck.choice(self.bots)
        _, bot.password, bot.user_key = arena.accounts.replace_user_key(bot.id)
        with suppress(Refusal):
            for fixture in arena.tournaments.progress("cup", 0).value.fixtures[-1:]:
                arena.director.void("cup", fixture.game_id)


class HandInCrowd:
    """Teams that sign up, accept invites and hand in, and an arena that checks them and plays their ladder."""

    def __init__(self, world, seed):
        self.world, self.luck, self.bots, self.steps_left = world, Random(seed), [], 60 + 10 * seed
        self.invites = [world.arena.invites.make(team=f"Team {n}" if n % 2 else None) for n in range(12)]
        world.arena.director.create("cup", world.arena.styles.get(40), NO_CLOSE, hand_ins=HandIns(every_ms=60_000))

    def run(self, steps):
        steps = min(steps, self.steps_left)  # Or the table would grow faster than a scan reads it.
        self.steps_left -= steps
        for action in self.luck.choices([self.arrive, self.hand_in, self.work], [1, 2, 5], k=steps):
            self.world.clock.sleep(self.luck.choice([1, 1, 20_000]))
            action()

    def arrive(self):
        if self.invites:
            self.bots.append(bot := self.world.register(f"bot{len(self.bots)}"))
            self.world.arena.accounts.accept_invite(self.world.arena.accounts.get(bot.id), self.invites.pop())
            hand_in(bot)

    def hand_in(self):
        if self.bots:
            hand_in(self.luck.choice(self.bots), crashes=self.luck.random() < 0.3)

    def work(self):
        for job in self.world.arena.jobs.due().jobs[:2]:
            self.world.arena.jobs.run(job, player_of(self.world))
