"""A DynamoDB client that takes time over each request, and counts its units as DynamoDB would."""

from collections.abc import Callable
from math import ceil
from typing import Any

from gamecore.clock import Clock

from .prices import Usage

READ_MS = 5
WRITE_MS = 10

Json = dict[str, Any]


def item_bytes(item: Json) -> int:
    return sum(len(name) + _value_bytes(value) for name, value in item.items())


def write_units(size: int) -> int:
    return max(1, ceil(size / 1024))


def _read_units(size: int) -> int:
    """Every read of the store's is strongly consistent."""
    return max(1, ceil(size / 4096))


def _value_bytes(value: Json) -> int:
    if "N" in value:
        return 1 + ceil(len(value["N"]) / 2)
    return len(value["B"] if "B" in value else value["S"].encode())


def _key(attributes: Json) -> tuple[str, str]:
    return attributes["pk"]["S"], attributes["sk"]["S"]


class MeteredTable:
    def __init__(self, client: Any, clock: Clock, usage: Usage) -> None:
        self._client = client
        self._clock = clock
        self._usage = usage
        self._sizes: dict[tuple[str, str], int] = {}
        self._unchanged: dict[tuple[str, str], Json] = {}  # moto is slow, and most reads repeat the one before.
        self.largest_game_bytes = 0

    def get_item(self, **request: Any) -> Json:
        key = _key(request["Key"])

        def read() -> Json:
            if key not in self._unchanged:
                self._unchanged[key] = self._client.get_item(**request)
            return self._unchanged[key]

        reply = self._timed(READ_MS, read)
        self._usage["read_units"] += _read_units(item_bytes(reply.get("Item", {})))
        return reply

    def query(self, **request: Any) -> Json:
        reply = self._timed(READ_MS, lambda: self._client.query(**request))
        if "Items" in reply:
            size = sum(map(item_bytes, reply["Items"]))
        else:  # A count is billed for all that it counts.
            values = {name: value["S"] for name, value in request["ExpressionAttributeValues"].items()}
            partition, prefix = values[":pk"], values.get(":prefix", "")
            size = sum(size for (pk, sk), size in self._sizes.items() if pk == partition and sk.startswith(prefix))
        self._usage["read_units"] += _read_units(size)
        return reply

    def put_item(self, **request: Any) -> Json:
        return self._write([request], lambda: self._client.put_item(**request))

    def delete_item(self, **request: Any) -> Json:
        return self._write([request], lambda: self._client.delete_item(**request))

    def transact_write_items(self, **request: Any) -> Json:
        writes = [write for action in request["TransactItems"] for write in action.values()]
        return self._write(writes, lambda: self._client.transact_write_items(**request), times=2)

    def _write(self, writes: list[Json], send: Callable[[], Json], times: int = 1) -> Json:
        sizes = {_key(write.get("Item") or write["Key"]): item_bytes(write.get("Item", {})) for write in writes}

        def apply() -> Json:
            # Billed for the larger of the old item and the new, whether or not its condition holds.
            for key, size in sizes.items():
                self._usage["write_units"] += times * write_units(max(size, self._sizes.get(key, 0)))
                self._unchanged.pop(key, None)
            reply = send()
            self._sizes |= sizes
            games = [size for (_, sort), size in sizes.items() if sort == "game"]
            self.largest_game_bytes = max([self.largest_game_bytes, *games])
            return reply

        return self._timed(WRITE_MS, apply)

    def _timed(self, ms: int, send: Callable[[], Json]) -> Json:
        self._clock.sleep(ms / 2)
        try:
            return send()
        finally:
            self._clock.sleep(ms / 2)
