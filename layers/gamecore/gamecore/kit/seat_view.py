"""A seat's view as the bot API would send it, for a game that has no referee and no clock."""

from collections.abc import Mapping, Sequence
from typing import Any

from .game_wire import TableState, named_seats, status_of
from .spec import GameSpec
from .state import AnyState

# The fields of a GameState that the rules don't decide.
STAND_INS: Mapping[str, Any] = {
    "game_id": 1,
    "mandatory_response": True,
    "response_deadline": "2100-01-01T00:00:00.000Z",
    "time_left_ms": 10_000,
    "opponent_id": "opponent",
    "seed_hash": "0" * 64,
}


def seat_view(
    spec: GameSpec,
    state: AnyState,
    seat: int,
    move_number: int = 1,
    stand_ins: Mapping[str, Any] = STAND_INS,
    ids: Sequence[str] = (),
) -> Any:
    """`ids` are by seat, for a TableState."""
    view, outcome = state.view(seat), state.outcome
    fields = {name: getattr(view, name) for name in view.__dataclass_fields__}
    fields.update(
        stand_ins,
        game_status=status_of(outcome.ranks, seat) if outcome else "RUNNING",
        end_reason="FINISHED" if outcome else None,
        is_mover=seat in state.movers,
        move_number=move_number,
    )
    if issubclass(spec.wire.state, TableState):
        ids = ids or [f"player_{each}" for each in range(len(view.seats))]
        fields.update(
            opponent_id=ids[view.opponent], rank=outcome and outcome.ranks[seat], seats=named_seats(view, ids)
        )
    return spec.wire.state.model_validate(fields)
