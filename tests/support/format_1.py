"""Games as format 1 held them, of kinds that its fixture lacks."""

from gamecore.arena.storage import keys
from gamecore.arena.storage.codec import decode, encode
from gamecore.kit.outcome import winner_of
from gamecore.store.base import Expect, Put


def rewrite_in_format_1(world, game_id):
    for item in world.store.query(keys.game(game_id).partition):
        fields = decode(dict, item.data)
        fields.pop("checkpoint", None)
        fields.pop("interludes_passed", None)
        if item.key == keys.game(game_id):
            state = fields["state"][1]
            state.pop("out", None)
            if ending := fields.get("ending"):
                ending[0] = winner_of(tuple(ending[0]))
            if "outcome" in state:
                state["outcome"] = {"winner": ending[0]}
        world.store.commit([Put(item.key, b"\x01" + encode(fields)[1:], Expect.ANYTHING)])
