"""A run of games: those left over from the last run, and then new ones, several at once."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from math import inf
from queue import SimpleQueue
from threading import Lock, Thread
from typing import Any

from croupier.text import counted, printable
from gamecore.catalog import GAMES
from gamecore.errors import CroupierError

from .api import Api
from .bots import Bots
from .caller import Reply
from .offers import Match, NoGamesLeft, Offers
from .seat import Finished, Seat

# A broken bot must not resign its way through a balance or a tournament.
_MOST_FAILURES_IN_A_ROW = 3


@dataclass(frozen=True)
class Plan:
    games: int | None = 1  # None plays until a tournament has no games left.
    parallel: int = 1
    style_id: int | None = None
    opponent_id: str | None = None
    tournament_id: str | None = None


class Run:
    def __init__(self, api: Api, bots: Bots, plan: Plan) -> None:
        self._api = api
        self._bots = bots
        self._tournament_id = plan.tournament_id
        free_style = GAMES[bots.game].free_style
        self._style_id = free_style if plan.style_id is None and not plan.tournament_id else plan.style_id
        self._plan = plan
        self._plays_itself = (plan.opponent_id or "").lower() == api.bot_id.lower()
        self._lock = Lock()
        self._finished: set[str] = set()
        self._resumed: list[str] = []
        self._failures_in_a_row = 0
        self._noticed: set[str] = set()
        # From the games' threads to the caller's: a game, a notice, a failure, or None as a thread ends.
        self._news: SimpleQueue[Finished | str | BaseException | None] = SimpleQueue()
        terms = {
            "GameStyleId": self._style_id,
            "TournamentId": plan.tournament_id,
            "OpponentId": plan.opponent_id,
            "DontPlayAgainstSameBot": not self._plays_itself,
        }
        self._offers = Offers(api, terms, self._notify_once)

    def play(self, on_game: Callable[[Finished], None], on_notice: Callable[[str], None]) -> None:
        """Both are called in this thread. A CroupierError ends the offers, and is raised once the games are over."""
        self._api.caller.notify = on_notice
        self._move_time_ms, self._offers.seats = self._look_up_move_time_and_seats()
        seats_a_game = self._offers.seats if self._plays_itself else 1
        seats_at_once = self._plan.parallel * seats_a_game
        self._seats_left = inf if self._plan.games is None else self._plan.games * seats_a_game
        self._resumed = self._games_to_resume()
        if self._resumed:
            on_notice(f"Resuming {counted(len(self._resumed), 'game')}.")
        self._api.caller.notify = self._news.put
        self._seats_left -= len(self._resumed)
        threads = max(seats_at_once, len(self._resumed))
        for index in range(threads):
            resumed = self._resumed[index] if index < len(self._resumed) else None
            # Daemons, so that Ctrl-C need not wait for a held poll or a bot that is thinking.
            Thread(target=self._work, args=(resumed, index < seats_at_once), daemon=True).start()

        failure: BaseException | None = None
        while threads:
            match self._news.get():
                case None:
                    threads -= 1
                case Finished() as game:
                    on_game(game)
                case str(notice):
                    on_notice(notice)
                case BaseException() as error if failure is None:
                    failure = error
                    self._offers.close()
        if failure:
            raise failure

    def stop(self) -> str:
        """Cancel the waiting offers, after `play` was interrupted. Returns what the user should know."""
        uncancelled = self._offers.close()
        running = len({*self._resumed, *self._offers.matched} - self._finished)
        words = "Stopped."
        if uncancelled:
            words += f" Could not cancel {counted(uncancelled, 'offer')}; an offer expires in 3 minutes."
        else:
            words += " No offer is left waiting."
        if running:
            words += f" {counted(running, 'game')} still running: run the same command to resume before the clock ends."
        return words

    def _look_up_move_time_and_seats(self) -> tuple[int, int]:
        """Refuses a style or tournament of another game now, before there is a game to forfeit."""
        spec = GAMES[self._bots.game]
        if self._tournament_id:
            terms = self._api.tournament(self._tournament_id)
            if terms["Game"] != spec.name:
                game = printable(str(terms["Game"]))
                raise CroupierError(
                    f"{self._bots.shown} plays {spec.name}, and this is a tournament of {game}. "
                    f"Choose another bot, or write one with `croupier new {game}`."
                )
            if terms.get("HasStarted") is False and terms["Status"] == "OPEN" and not terms["HandIns"]:
                start = datetime.fromisoformat(terms["StartsAt"]).astimezone()
                self._notify_once(f"The tournament starts at {start:%Y-%m-%d %H:%M:%S %Z}. Leave this running.")
            return int(terms["MoveTime"]), 2
        known: list[int] = []
        for type_id in spec.type_ids:
            for style in self._ask("GetListOfGameStyles", GameTypeId=type_id)["GameStyles"]:
                if style["GameStyleId"] == self._style_id:
                    return int(style["MoveTime"]), int(style.get("Seats", 2))
                known.append(style["GameStyleId"])
        raise CroupierError(
            f"{self._api.server} has no style {self._style_id} of {spec.title}. "
            f"Choose one with --style: {', '.join(map(str, sorted(known)))}."
        )

    def _games_to_resume(self) -> list[str]:
        """An old offer may have had other terms, so it is cancelled rather than followed."""
        return [
            entry["PlayerKey"]
            for entry in self._ask("GetMyGames")["Games"]
            if self._is_ours(entry) and (entry["GameId"] is not None or not self._offers.cancel(entry["PlayerKey"]))
        ]

    def _is_ours(self, entry: Reply) -> bool:
        """Another process may be playing the same bot in another style or tournament."""
        if (entry.get("TournamentId") or "").lower() != (self._tournament_id or "").lower():
            return False
        return self._style_id in (None, entry["GameStyleId"])

    def _ask(self, name: str, **fields: Any) -> Reply:
        reply = self._api.call(name, fields)
        if reply["Result"] != "SUCCESS":
            raise self._api.refusal(reply)
        return reply

    def _work(self, resumed: str | None, makes_offers: bool) -> None:
        try:
            if resumed:
                self._play_game(lambda: Match(resumed, None))
            while makes_offers and self._take_seat() and self._play_game(self._offers.find_game):
                pass
        except NoGamesLeft as ending:
            self._notify_once(str(ending))
        except BaseException as error:
            self._news.put(error)
        finally:
            self._news.put(None)

    def _notify_once(self, notice: str) -> None:
        with self._lock:
            if notice not in self._noticed:
                self._noticed.add(notice)
                self._news.put(notice)

    def _take_seat(self) -> bool:
        with self._lock:
            self._seats_left -= 1
            if self._seats_left >= 0 and self._failures_in_a_row >= _MOST_FAILURES_IN_A_ROW:
                raise CroupierError(
                    f"{self._bots.shown} failed in {self._failures_in_a_row} games in a row. Mend it, and play again."
                )
            return self._seats_left >= 0

    def _play_game(self, find_game: Callable[[], Match | None]) -> bool:
        """False if there was none to play."""
        player = self._bots.take()  # Before the offer, so that a bot sets itself up off the clock.
        try:
            if (found := find_game()) is None:
                player.stop()
                return False
            game = Seat(self._api, self._bots, player, found.player_key, self._move_time_ms).play(found.reply)
        except BaseException:
            player.stop()
            raise
        self._bots.give_back(player)
        with self._lock:
            self._finished.add(found.player_key)
            self._failures_in_a_row = self._failures_in_a_row + 1 if game.error else 0
        self._news.put(game)
        return True
