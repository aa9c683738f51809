"""A state's JSON, written straight from the view, is what its model would write."""

from collections import namedtuple
from random import Random
from typing import Annotated

import pytest
from pydantic import Field, ValidationError, computed_field, field_serializer

from gamecore.catalog import GAMES
from gamecore.kit.wire import PascalModel
from gamecore.referee import wire
from gamecore.referee.game import Game, Seat, Terms
from gamecore.referee.json_writer import TEXTS_KEPT, NotPlain, json_writer


def updates_of(spec, seed):
    """Of a random game, which ends in a timeout if it is long."""
    random, seats = Random(seed), [Seat('a "%b" é'), Seat("b")]
    state = spec.state_type.start(spec.rules_of(spec.styles[spec.free_style].rules), f"{seed:064x}")
    game, now = Game.start(seed, Terms(3000), seats, state, 0), 0
    while True:
        for index in 0, 1:
            for _ in range(game.seats[index].interludes_due + 1):
                game, update = game.shown_to(index, now)
                yield update
        if game.ending:
            return
        now, mover = now + random.randrange(2000), min(game.state.movers)
        move = random.choice(game.state.legal_moves(mover))
        game = game.after_move(mover, move, now, now) if game.move_count < 20 + seed else game.after_timeout(now)


@pytest.mark.parametrize("game", ["holdem", "blackjack", "four_in_a_row"])
def test_a_game_with_a_plain_model_is_written_alike_without_its_model(game, monkeypatch):
    updates = [update for seed in range(12) for update in updates_of(GAMES[game], seed)]
    expected = [wire.game_state(update).model_dump_json().encode() for update in updates]
    monkeypatch.delattr(wire, "game_state")
    assert list(map(wire.game_state_json, updates)) == expected


def test_a_view_that_holds_a_list_is_written_by_its_model():
    update = next(updates_of(GAMES["holdem"], 1))
    expected = wire.game_state_json(update)
    update.view.player_hand = list(update.view.player_hand)
    assert wire.game_state_json(update) == expected


class Pile(PascalModel):
    size: Annotated[int, Field(ge=0)]
    top_card: str | None


class Piles(PascalModel):
    turn: int
    piles: list[Pile]


def test_values_are_still_checked_once_old_texts_have_been_forgotten():
    write, pile = json_writer(Piles), namedtuple("pile", "size top_card")
    for turn in range(TEXTS_KEPT + 2):
        text = b'{"Turn":%d,"Piles":[{"Size":%d,"TopCard":null}]}' % (turn, turn)
        assert write((turn, (pile(turn, None),))) == text
    for values in ("many", ()), (1, (pile(-1, None),)), (1, (pile(1, 7),)):
        with pytest.raises(ValidationError):
            write(values)


class Hiding(Pile):
    secret: int = Field(exclude=True)


class Masking(Pile):
    @field_serializer("top_card")
    def _face_down(self, card):
        return "XX"


class Computing(Pile):
    @computed_field
    def is_empty(self) -> bool:
        return not self.size


class Ambiguous(Pile):
    bid: int | bool


class Holding(PascalModel):
    piles: list[Masking]


@pytest.mark.parametrize("model", [Hiding, Masking, Computing, Ambiguous, Holding])
def test_a_model_that_does_more_than_name_its_fields_is_left_to_pydantic(model):
    with pytest.raises(NotPlain):
        json_writer(model)
