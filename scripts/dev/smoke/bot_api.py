"""Checks of the bot API. One thread plays both seats, so none of them depends on a wait being held."""

import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from croupier.bots.driver import Driver
from croupier.text import counted
from dev.local_bots import load_local
from gamecore.catalog import GAMES
from gamecore.kit.game_wire import GameState, TableState
from gamecore.referee.house import PRACTISE

from .bots import Bot, Pair
from .checks import BUSY_PATIENCE_S, Failed, Skipped, attempts, expect
from .deployment import Reply

TIMER_PATIENCE_S = 90  # A stack's timer sleeps for at least TimerMinSleepSeconds, which is 60 by default.
_ROOMY_MOVE_TIME_MS = 10_000  # Enough for several cold starts.
_HIGHEST_STAKE = 1000
_MOST_TURNS = 20_000
_ENDINGS = (["DRAWN", "DRAWN"], ["LOST", "WON"])


class Seat:
    def __init__(self, bot: Bot, player_key: str, game: str) -> None:
        self.bot = bot
        self._key = player_key
        self._state = GAMES[game].wire.state

    def poll(self) -> GameState:
        results = ("SUCCESS", "GAME_HAS_ENDED", "WAITING_FOR_GAME")
        for _ in attempts(BUSY_PATIENCE_S):  # A full arena matches offers only as its games end.
            reply = self.bot.call("PollForGameState", *results, PlayerKey=self._key, MaximumWaitTime=0)
            if reply["Result"] != "WAITING_FOR_GAME":
                return self._state.model_validate(reply["GameState"])
        raise Failed(f"Two offers that name each other were not matched within {BUSY_PATIENCE_S} s.")

    def move(self, view: GameState, driver: Driver) -> GameState:
        move = driver.move(view).model_dump(exclude_none=True)
        reply = self.bot.call("MakeMove", PlayerKey=self._key, Move=move, MoveNumber=view.move_number)
        after = self._state.model_validate(reply["GameState"])
        expect("MoveNumber after MakeMove", after.move_number, view.move_number + 1)
        return after

    def resign(self) -> GameState:
        return self._state.model_validate(self.bot.call("Resign", PlayerKey=self._key)["GameState"])


class BotApi:
    def __init__(self, pair: Pair) -> None:
        self._pair = pair
        self.ended: list[tuple[Bot, GameState]] = []  # Each game that was played out, as one of its bots last saw it.

    def play(self, game: str) -> str:
        style = self._short_style(game)
        starter = load_local(GAMES[game].file("starter.py"))
        with self._game(game, style) as (seats, balances):
            views = _play_out(seats, [Driver(starter) for _ in seats])
            statuses = [view.game_status for view in views]
            if sorted(statuses) not in _ENDINGS:
                raise Failed(f"Game {views[0].game_id} ended as {' and '.join(statuses)}.")
            self._expect_settled(style, statuses, balances)
        self.ended.append((seats[0].bot, views[0]))
        moves = counted(sum(view.move_number - 1 for view in views), "move")
        return f"Game {views[0].game_id}, in style {style['GameStyleId']}, took {moves} and was settled."

    def play_at_a_table(self) -> str:
        """With the house in the other seats, as the pair's offers could be seated with strangers'."""
        bot, game = self._pair.bots[0], "liars_dice"
        styles = [style for style in bot.styles(game, larger=True) if not style["Stake"]]
        if not styles:
            raise Skipped("It needs a free style of Liar's Dice for three or more.")
        style = min(
            styles, key=lambda style: (style["MoveTime"] < _ROOMY_MOVE_TIME_MS, style["Parameter1"] * style["Seats"])
        )
        try:
            seat = Seat(bot, bot.offer(style, PRACTISE, "SUCCESS", "WAITING_FOR_GAME"), game)
            [view] = _play_out([seat], [Driver(load_local(GAMES[game].file("starter.py")))])
        finally:
            self._pair.leave_games()
        assert isinstance(view, TableState)
        expect("The number of Seats", len(view.seats), style["Seats"])
        self.ended.append((bot, view))
        return (
            f"Game {view.game_id}, in style {style['GameStyleId']}, ended with Rank {view.rank} of {len(view.seats)}."
        )

    def cancel(self) -> str:
        (bot, other), style = self._pair.bots, self._short_style("four_in_a_row")
        balance = bot.balance()
        try:
            key = bot.offer(style, other.id, "WAITING_FOR_GAME")
            if key not in [entry["PlayerKey"] for entry in bot.call("GetMyGames")["Games"]]:
                raise Failed("GetMyGames does not list a waiting offer.")
            expect("The balance after CancelGameOffer", bot.call("CancelGameOffer", PlayerKey=key)["Balance"], balance)
        finally:
            self._pair.leave_games()
        return "A waiting offer was listed, cancelled and refunded."

    def resign(self) -> str:
        style = self._short_style("four_in_a_row")
        with self._game("four_in_a_row", style) as ((first, second), balances):
            first.poll()
            views = [first.resign(), second.poll()]
            statuses = [view.game_status for view in views]
            expect("GameStatus of each seat after Resign", statuses, ["LOST", "WON"])
            self._expect_settled(style, statuses, balances)
        return f"Game {views[0].game_id} was resigned and settled."

    def deadline(self) -> str:
        """Any look at an overdue game would end it. So only the balances are watched, and the timer must act."""
        styles = [style for style in self._styles("holdem") if style["Prize"]]
        if not styles:
            raise Skipped("It needs a style of Hold'em with a prize.")
        style = min(styles, key=lambda style: style["MoveTime"])
        move_time_s = style["MoveTime"] / 1000
        with self._game("holdem", style) as (seats, balances):
            game_id, started = seats[0].poll().game_id, time.monotonic()
            print(f"Leaving game {game_id} to the timer, which on AWS takes about a minute.", file=sys.stderr)
            unsettled = sum(balances) - 2 * style["Stake"]
            time.sleep(move_time_s)
            if all(sum(self._balances()) == unsettled for _ in attempts(TIMER_PATIENCE_S)):
                raise Failed(
                    f"The timer had not settled game {game_id} {TIMER_PATIENCE_S} s after its deadline. "
                    "Look at the state machine's executions, unless TimerMinSleepSeconds is longer than that."
                )
            waited_s = time.monotonic() - started
            statuses = [seat.poll().game_status for seat in seats]
            expect("GameStatus of each seat", sorted(statuses), ["LOST_BY_TIMEOUT", "WON_BY_TIMEOUT"])
            self._expect_settled(style, statuses, balances)
        return (
            f"Game {game_id}, with {move_time_s:g} s a move, was forfeited and settled unwatched in {waited_s:.0f} s."
        )

    @contextmanager
    def _game(self, game: str, style: Reply) -> Iterator[tuple[list[Seat], list[int]]]:
        """The seats, and the balances from before the stakes were taken."""
        (first, second), balances = self._pair.bots, self._balances()
        try:
            waiting = Seat(first, first.offer(style, second.id, "WAITING_FOR_GAME"), game)
            yield [waiting, Seat(second, second.offer(style, first.id, "SUCCESS", "WAITING_FOR_GAME"), game)], balances
        finally:
            self._pair.leave_games()

    def _styles(self, game: str) -> list[Reply]:
        return [style for style in self._pair.bots[0].styles(game) if style["Stake"] <= _HIGHEST_STAKE]

    def _short_style(self, game: str) -> Reply:
        """With a stake where that costs no time, so that there is something to settle."""
        styles = self._styles(game)
        if not styles:
            raise Skipped(f"The arena has no style of it with a stake of {_HIGHEST_STAKE:,} or less.")
        return min(
            styles,
            key=lambda style: (
                style["MoveTime"] < _ROOMY_MOVE_TIME_MS,
                style["Parameter2"] if game == "holdem" else 0,  # Its deals.
                not style["Stake"],
            ),
        )

    def _balances(self) -> list[int]:
        return [bot.balance() for bot in self._pair.bots]

    def _expect_settled(self, style: Reply, statuses: Sequence[str], before: Sequence[int]) -> None:
        paid = {"WON": style["Prize"], "WON_BY_TIMEOUT": style["Prize"], "DRAWN": style["Stake"]}
        wanted = [had - style["Stake"] + paid.get(status, 0) for had, status in zip(before, statuses, strict=True)]
        if all(self._balances() != wanted for _ in attempts(BUSY_PATIENCE_S)):
            expect("The pair of balances after the game", self._balances(), wanted)


def _play_out(seats: Sequence[Seat], drivers: Sequence[Driver]) -> list[GameState]:
    """Each seat's final state."""
    views = [seat.poll() for seat in seats]
    expect("The last seat's GameId", views[-1].game_id, views[0].game_id)
    for turn in range(_MOST_TURNS):
        if all(view.game_status != "RUNNING" for view in views):
            return views
        index = turn % len(seats)
        view = views[index] if views[index].is_mover else seats[index].poll()
        while view.is_mover:
            view = seats[index].move(view, drivers[index])
        views[index] = view
    raise Failed(f"Game {views[0].game_id} did not end.")
