"""A seat's view as the bot API sends it."""

from dataclasses import fields

COMMON = {
    "game_id": 7,
    "game_status": "RUNNING",
    "end_reason": None,
    "is_mover": True,
    "mandatory_response": True,
    "response_deadline": "2027-01-05T17:03:19.412Z",
    "time_left_ms": 10_000,
    "move_number": 2,
    "opponent_id": "rival",
    "seed_hash": "ab",
}


def state_of(wire, view):
    return wire.state.model_validate(COMMON | {field.name: getattr(view, field.name) for field in fields(view)})


def own_fields(wire, view):
    """The JSON of the fields that this game adds to those of every game."""
    return state_of(wire, view).model_dump(mode="json", exclude=set(COMMON))
