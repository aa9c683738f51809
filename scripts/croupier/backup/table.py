"""Reading a DynamoDB table in bulk."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

from gamecore.aws import retrying
from gamecore.clock import Clock
from gamecore.store.base import Key
from gamecore.store.dynamodb import DynamoDbStore

from .rows import Row


class Span(NamedTuple):
    """The items of a partition whose sort keys begin with `prefix`, or else come after `after`."""

    partition: str
    prefix: str = ""
    after: str = ""


class Table:
    def __init__(self, store: DynamoDbStore, clock: Clock) -> None:
        self._store = store
        self._clock = clock

    def scan(self) -> Iterator[Row]:
        """Each item as it is when the scan reaches it. A partition's items come in order."""
        return self._rows(self._store.client.scan)

    def read(self, spans: Sequence[Span]) -> Iterator[list[Row]]:
        """Each span's items, read side by side."""
        pool = ThreadPoolExecutor(self._store.client.meta.config.max_pool_connections)
        try:
            yield from pool.map(self._read_one, spans)
        finally:
            pool.shutdown(cancel_futures=True)

    def _read_one(self, span: Span) -> list[Row]:
        condition, values = "pk = :pk", {":pk": {"S": span.partition}}
        if span.prefix or span.after:
            condition += " AND begins_with(sk, :sk)" if span.prefix else " AND sk > :sk"
            values[":sk"] = {"S": span.prefix or span.after}
        return list(
            self._rows(self._store.client.query, KeyConditionExpression=condition, ExpressionAttributeValues=values)
        )

    def _rows(self, call: Any, **request: Any) -> Iterator[Row]:
        request |= {"TableName": self._store.table_name, "ConsistentRead": True}
        while True:
            page = retrying(self._clock, "DynamoDB", lambda _: call(**request))
            for item in page["Items"]:
                keep_until = 1000 * int(item["ttl"]["N"]) if "ttl" in item else None
                yield Row(Key(item["pk"]["S"], item["sk"]["S"]), item["d"]["B"], keep_until, item["v"]["B"])
            if "LastEvaluatedKey" not in page:
                return
            request["ExclusiveStartKey"] = page["LastEvaluatedKey"]
