"""A model of the AWS bill: real games are played through the handlers, and what they use is priced."""

from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context

from croupier.server.template import load_template
from dev.benchmark.progress import say

from . import hand_ins, item_size, waiting
from .games import SIX_SEAT_STYLE_ID, TEAMS, Played, play, shorten_games
from .players import Client, our_client, plain_client
from .prices import idle_dollars_a_month
from .stack import HANDLER_MS, NETWORK_MS, new_stack
from .table import READ_MS, WRITE_MS, write_units

THINKING_MS = 50
# Each game's longest default styles. Hold'em has one for each kind of betting.
_LONGEST_STYLES = (13, 20, 30, 40, 50)
_DICE_TABLE_STYLE_ID = 54
_GAMES_PER_PAIRING = 2

Figures = dict[str, float]


def measure(tiny: bool) -> Figures:
    say(
        f"A model, not a bill. Assumed: {READ_MS} ms a read, {WRITE_MS} ms a write, {THINKING_MS} ms of thought a move,"
        f" {NETWORK_MS} ms of network each way, and {HANDLER_MS} ms of a whole processor a call."
        f" For hand-ins: {hand_ins.CALL_MS} ms to the runner and back, and {hand_ins.START_MS} ms to start a bot."
    )
    parts = (
        _our_client,
        _thinking_a_second,
        _other_ways_to_play,
        _waiting,
        _item_sizes,
        _hand_ins,
        _six_seats,
        _table_sizes,
    )
    # The clock is virtual, so sharing the machine changes no figure.
    with ProcessPoolExecutor(len(parts), get_context("spawn")) as pool:
        running = [pool.submit(part, tiny) for part in parts]
        return {key: figure for part in running for key, figure in part.result().items()}


def _played(
    tiny: bool, client: Client, thinking_ms: int = THINKING_MS, *, warm_caches: bool = True, in_contest: bool = False
) -> Played:
    with new_stack(warm_caches=warm_caches) as stack:
        if tiny:
            shorten_games(stack, deals=2)
        return play(stack, client, thinking_ms, in_contest=in_contest)


def _our_client(tiny: bool) -> Figures:
    game = _played(tiny, our_client)
    return {
        "dollars_per_million_moves": game.dollars_per_million_moves,
        "moves_per_game": game.moves,
        "seconds_a_game": game.seconds,
        **{f"{billed}_a_move": game.usage[billed] / game.moves for billed in game.dollars},
        **{f"{billed}_dollars_per_million_moves": cost / game.moves * 1e6 for billed, cost in game.dollars.items()},
    }


def _thinking_a_second(tiny: bool) -> Figures:
    game = _played(tiny, our_client, 1000)
    return {
        "dollars_per_million_moves_thinking_a_second": game.dollars_per_million_moves,
        "seconds_a_game_thinking_a_second": game.seconds,
        **{f"{billed}_a_move_thinking_a_second": game.usage[billed] / game.moves for billed in game.dollars},
    }


def _other_ways_to_play(tiny: bool) -> Figures:
    plain, uncached = _played(tiny, plain_client), _played(tiny, our_client, warm_caches=False)
    contest_games = TEAMS * (TEAMS - 1) // 2 * _GAMES_PER_PAIRING
    return {
        "dollars_per_million_moves_seed_calls": plain.dollars_per_million_moves,
        "dollars_per_million_moves_without_caches": uncached.dollars_per_million_moves,
        "dollars_for_contest_games": _played(tiny, our_client, in_contest=True).total * contest_games,
    }


def _six_seats(tiny: bool) -> Figures:
    """All that a game uses, over its moves: with every seat's polls, and its note of each showdown."""
    with new_stack() as stack:
        if tiny:
            shorten_games(stack, deals=2, style_id=SIX_SEAT_STYLE_ID)
        game = play(stack, our_client, THINKING_MS, style_id=SIX_SEAT_STYLE_ID)
    return {
        "dollars_per_million_six_seat_moves": game.dollars_per_million_moves,
        "moves_per_six_seat_game": game.moves,
        **{f"{billed}_a_six_seat_move": game.usage[billed] / game.moves for billed in game.dollars},
        **{
            f"{billed}_dollars_per_million_six_seat_moves": cost / game.moves * 1e6
            for billed, cost in game.dollars.items()
        },
    }


def _waiting(tiny: bool) -> Figures:
    def fortnight(*, holding_polls: bool) -> float:
        with new_stack() as stack:
            return waiting.dollars_a_fortnight(stack, 2 if tiny else TEAMS, holding_polls=holding_polls)

    resource_types = [resource["Type"] for resource in load_template()["Resources"].values()]
    return {
        "dollars_for_an_idle_month": idle_dollars_a_month(resource_types),
        "dollars_for_thirty_bots_waiting_a_fortnight": fortnight(holding_polls=False),
        "dollars_for_thirty_bots_holding_polls_a_fortnight": fortnight(holding_polls=True),
    }


def _hand_ins(tiny: bool) -> Figures:
    with new_stack() as stack:
        if tiny:
            shorten_games(stack, deals=2)
        contest = hand_ins.contest(stack, 3 if tiny else TEAMS, THINKING_MS)
    return {
        "dollars_for_a_hand_in_contest": sum(contest.dollars.values()),
        "minutes_for_a_hand_in_contest_on_aws": contest.minutes,
        **{f"hand_in_contest_{part}_dollars": cost for part, cost in contest.dollars.items()},
    }


def _item_sizes(tiny: bool) -> Figures:
    sizes = {}
    for style_id in (40,) if tiny else _LONGEST_STYLES:
        with new_stack() as stack:
            sizes[f"game_item_bytes_in_style_{style_id}"] = item_size.two_seat_bytes(stack, style_id)
    with new_stack() as stack:
        table_bytes = item_size.dice_table_bytes(stack, 2 if tiny else 6)
    return {
        "write_units_per_move": write_units(max(sizes.values())),
        "write_units_per_move_at_a_dice_table": write_units(table_bytes),
        "game_item_bytes_at_a_dice_table": table_bytes,
        **sizes,
    }


def _table_sizes(tiny: bool) -> Figures:
    holdem = partial(item_size.table_bytes, style_id=SIX_SEAT_STYLE_ID, seats=6)
    dice = partial(item_size.table_bytes, style_id=_DICE_TABLE_STYLE_ID)
    games = {
        "in_style_24": holdem,
        "in_style_24_with_the_house": partial(holdem, house=True),
        "in_style_54": partial(dice, seats=4),
        "with_six_seats_of_six_dice": partial(dice, seats=6, dice_per_player=6),
        "with_six_seats_of_six_dice_with_the_house": partial(dice, seats=6, dice_per_player=6, house=True),
    }
    sizes = {}
    for name, largest_item in ({"in_one_deal": partial(holdem, deals=1)} if tiny else games).items():
        with new_stack() as stack:
            sizes[f"game_item_bytes_{name}"] = largest_item(stack)
    return {"write_units_per_six_seat_move": write_units(max(sizes.values())), **sizes}
