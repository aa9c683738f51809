"""A seat's view as the bot API sends it."""

from dataclasses import fields

from gamecore.kit.game_wire import TableState, named_seats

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
    own = {field.name: getattr(view, field.name) for field in fields(view)}
    if issubclass(wire.state, TableState):
        own["seats"] = named_seats(view, ("ann", "bob", "cy", "di", "ed", "flo"))
    return wire.state.model_validate(COMMON | own)


def own_fields(wire, view):
    """The JSON of the fields that this game adds to those of every game."""
    return state_of(wire, view).model_dump(mode="json", exclude=set(COMMON))
