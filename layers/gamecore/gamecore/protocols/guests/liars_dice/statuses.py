"""Unstarted games and seats' views, with names in place of seats."""

from collections.abc import Sequence

from gamecore.arena.arena import Arena
from gamecore.arena.lobby.guest_games import Caller
from gamecore.games.liars_dice.state import EndedRound, LiarsDiceView, SeatBid
from gamecore.referee.updates import SeatUpdate

from .replies import GameSummary, Player, PlayerBid, PreviousRound, Status
from .requests import PlayerCall


def status_for(request: PlayerCall, caller: Caller, arena: Arena) -> Status:
    guest_game, place = arena.guest_games.visit(request.game_id, request.player_name, caller)
    if place:
        return status(arena.play.look(place))
    joined = [Player(player_name=guest.name, dice_count=0) for guest in guest_game.guests if guest.joined]
    return Status(game_id=guest_game.game_id, game_state="not_started", players=joined)


def summary(of: Status) -> GameSummary:
    return GameSummary(game_id=of.game_id, game_state=of.game_state, round_number=of.round_number)


def status(update: SeatUpdate) -> Status:
    view: LiarsDiceView = update.view
    names = update.names
    return Status(
        game_id=update.game_id,
        game_state="ended" if update.ending else "playing",
        round_number=view.round_number,
        player_turn=update.is_mover,
        dice=list(view.dice),
        bid=f"{view.bids[-1].bid_count} x {view.bids[-1].bid_die}'s" if view.bids else None,
        bids=_bids(view.bids, names),
        players=[Player(player_name=names[seat], dice_count=count) for seat, count in enumerate(view.dice_counts)],
        current_player=_name(view.mover, names),
        winner=_name(view.winner, names),
        previous_round=_previous_round(view.previous, names) if view.previous else None,
    )


def _previous_round(ended: EndedRound, names: Sequence[str]) -> PreviousRound:
    return PreviousRound(
        round_number=ended.round_number,
        dice={names[seat]: list(dice) for seat, dice in enumerate(ended.dice or ())},
        bids=_bids(ended.bids, names),
        challenger=_name(ended.challenger, names),
        loser=_name(ended.loser, names),
    )


def _bids(bids: Sequence[SeatBid], names: Sequence[str]) -> list[PlayerBid]:
    return [PlayerBid(player_name=names[bid.seat], bid_count=bid.bid_count, bid_die=bid.bid_die) for bid in bids]


def _name(seat: int | None, names: Sequence[str]) -> str | None:
    return None if seat is None else names[seat]
