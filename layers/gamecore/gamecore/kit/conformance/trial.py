"""The seeded games that every promise is tried on, and the place in them that is being looked at."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from itertools import product
from random import Random
from typing import Any, Literal, get_args, get_origin, get_type_hints

from gamecore.kit.spec import GameSpec
from gamecore.kit.state import IllegalMove

from .checks import Checks
from .playout import Action, Playout

GAME_COUNT = 40
MOST_ACTIONS = 10_000
_MOST_ODD_MOVES = 100
_MOST_PLAYED_MOVES = 20
_VALUES: dict[object, tuple[Any, ...]] = {
    type(None): (None,),
    bool: (False, True),
    int: (-1, 0, 1, 2, 3, 10**12),
    str: ("", "?"),
}


class Broken(Exception):
    """The message says how the game broke a promise."""


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise Broken(otherwise)


class Trial:
    def __init__(self, spec: GameSpec, numbers: range = range(GAME_COUNT)) -> None:
        self.spec = spec
        self.numbers = numbers
        self.place: tuple[Playout, int] | None = None  # A game and a count of its actions, for a fault's example.

    @cached_property
    def checks(self) -> Checks:
        checks = getattr(self.spec.optional_part("checks"), "CHECKS", None)
        if not isinstance(checks, Checks):
            raise Broken("The game needs a checks.py in which CHECKS is an instance of Checks.")
        return checks

    @cached_property
    def rules(self) -> list[Any]:
        styles = (self.spec.rules_of(style.rules) for style in self.spec.styles.values())
        every = [*self.checks.rules, *styles, self.spec.rules_of(self.spec.demo_rules)]
        return [rules for place, rules in enumerate(every) if rules not in every[:place]]

    @cached_property
    def tables(self) -> list[tuple[Any, int]]:
        """Each of the rules, with each seat count that they allow."""
        tables = []
        for rules, seats in product(self.rules, self.spec.seat_counts):
            with suppress(ValueError):
                self.spec.require_seats(rules, seats)
                tables.append((rules, seats))
        return tables

    @cached_property
    def odd_moves(self) -> list[Any]:
        """Whatever a bot might send, most of it illegal."""
        move_type = self.spec.state_type.move_type
        values = self.checks.field_values or [_values_of(kind) for kind in get_type_hints(move_type).values()]
        return _at_most(_MOST_ODD_MOVES, [move_type(*fields) for fields in product(*values)])

    @cached_property
    def moves_to_try(self) -> list[Any]:
        """With some that were legal at one time, and so may be refused for a deeper reason at another."""
        played = dict.fromkeys(action.move for game in self.games for action in game.actions if action.move is not None)
        return [*self.odd_moves, *_at_most(_MOST_PLAYED_MOVES, list(played))]

    @cached_property
    def games(self) -> list[Playout]:
        """More than were asked for, if it takes more to have each seat count with each of the rules."""
        count = max(len(self.numbers), len(self.tables))
        return [self.play(self.numbers.start + number) for number in range(count)]

    def start(self, rules: Any, seats: int, luck: Random) -> Playout:
        game = Playout(seats, [], [self.spec.state_type.start(rules, luck.randbytes(32).hex(), seats)])
        self.place = game, MOST_ACTIONS
        return game

    def play(self, number: int) -> Playout:
        """A game that depends only on its number. The numbers go round the seat counts and the rules."""
        luck = Random(number)
        game = self.start(*self.tables[number % len(self.tables)], luck)
        leaving_rate = luck.choice((0, 0, 0.05))
        while is_running(game):
            if luck.random() < leaving_rate:
                game.add(Action(leaving=frozenset(luck.sample(range(game.seats), luck.choice((1, 1, 2))))))
            elif movers := sorted(game.last.movers):
                seat = luck.choice(movers)
                game.add(Action(seat, game.last.check(seat, self._some_move(game.last, seat, luck))))
            else:
                game.add(Action())
        return game

    def house_move(self, bot: str, state: Any, seat: int, luck: Random) -> Any:
        return legal(state, seat, getattr(self.spec.part("house"), bot)(state.view(seat), luck), f"house.{bot}")

    def each_game(self) -> Iterator[Playout]:
        for game in self.games:
            self.place = game, len(game.actions)
            yield game

    def each_state(self, game: Playout) -> Iterator[Any]:
        for count, state in enumerate(game.states):
            self.place = game, count
            yield state

    def each_transition(self, game: Playout) -> Iterator[tuple[Any, Action, Any]]:
        for count, transition in enumerate(game.transitions(), 1):
            self.place = game, count
            yield transition

    def moments(self) -> Iterator[Playout]:
        """Each game up to its end, and to a few places on the way. Shortest first, which makes the best example."""
        luck = Random(1)
        cuts = [
            (count, game)
            for game in self.games
            for count in (*luck.sample(range(len(game.actions)), min(4, len(game.actions))), len(game.actions))
        ]
        for count, game in sorted(cuts, key=lambda cut: cut[0]):
            self.place = game, count
            yield game.up_to(count)

    def _some_move(self, state: Any, seat: int, luck: Random) -> Any:
        """Mostly the house's, which keep a game going. Some moves are legal though no house bot would make them."""
        chance = luck.random()
        if chance < 0.05:
            moves = state.legal_moves(seat)
            require(moves, f"Seat {seat} is a mover, and has no legal_moves.")
            return legal(state, seat, luck.choice(moves), "legal_moves")
        if chance < 0.35:
            with suppress(IllegalMove):
                return state.check(seat, luck.choice(self.odd_moves))
        return self.house_move("practise", state, seat, luck)


def is_running(game: Playout) -> bool:
    state = game.last
    if state.outcome is not None:
        require(not state.movers and state.resume() is None, "A game with an outcome has no movers, and can't resume.")
        return False
    require(len(game.actions) < MOST_ACTIONS, f"The game is still running after {MOST_ACTIONS:,} moves.")
    require(isinstance(state.movers, frozenset), "movers must be a frozenset.")
    require(state.movers <= set(range(game.seats)), f"movers is {set(state.movers)}, which are not all seats.")
    require(bool(state.movers) == (state.resume() is None), "A running game either has movers or can resume.")
    return True


def legal(state: Any, seat: int, move: Any, source: str) -> Any:
    require(isinstance(move, state.move_type), f"{source} gave {move!r}, not a {state.move_type.__name__}.")
    checked = answer(state.check, seat, move)
    require(not isinstance(checked, str), f"{source} gave seat {seat} {move!r}, which check refuses ({checked})")
    return move


def answer(ask: Any, seat: int, move: Any) -> Any:
    """What was asked for, or the refusal's kind and words."""
    try:
        return ask(seat, move)
    except IllegalMove as refusal:
        return f"{type(refusal).__name__}: {refusal}"
    except Exception as error:
        error.add_note(f"That was in state.{ask.__name__}({seat}, {move!r}), which may raise only IllegalMove.")
        raise


def _values_of(kind: Any) -> tuple[Any, ...]:
    if get_origin(kind) is Literal:
        return get_args(kind)
    if get_args(kind):
        return tuple(value for each in get_args(kind) for value in _values_of(each))
    require(kind in _VALUES, f"A move's fields are of int, str, bool and None, not {kind!r}.")
    return _VALUES[kind]


def _at_most(count: int, moves: list[Any]) -> list[Any]:
    return moves if len(moves) <= count else Random(1).sample(moves, count)
