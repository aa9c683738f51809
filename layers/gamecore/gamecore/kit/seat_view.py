"""A seat's view as the bot API would send it, for a game that has no referee and no clock."""

from collections.abc import Mapping
from typing import Any

from .outcome import winner_of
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
    spec: GameSpec, state: AnyState, seat: int, move_number: int = 1, stand_ins: Mapping[str, Any] = STAND_INS
) -> Any:
    view, outcome = state.view(seat), state.outcome
    fields = {name: getattr(view, name) for name in view.__dataclass_fields__}
    status = "RUNNING"
    if outcome:
        status = "LOST" if outcome.ranks[seat] > 1 else "DRAWN" if winner_of(outcome.ranks) is None else "WON"
    fields.update(
        stand_ins,
        game_status=status,
        end_reason="FINISHED" if outcome else None,
        is_mover=seat in state.movers,
        move_number=move_number,
    )
    return spec.wire.state.model_validate(fields)
