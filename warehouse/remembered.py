"""Answers that read much of the database, kept until it changes."""

import pickle
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, Final

from warehouse.database import Connection, records, scalar

MOST_KEPT: Final = 256
LONGEST_KEPT: Final = 200_000  # bytes
_HEAD: Final = "SELECT arg_max(digest, batch_id) FROM chain_batches"
_UNSEALED: Final = ("notes", "joined_names")  # these change while the head of the chain stays


def remembered(
    connection: Connection, sql: str, parameters: Sequence[Any] = ()
) -> list[dict[str, Any]]:
    """As `records`. A viewer's scope is part of the query, so none gets another's answer."""
    if any(table in sql for table in _UNSEALED):
        return records(connection, sql, parameters)
    kept = _place_for(scalar(connection, _HEAD), sql, repr(parameters))
    if kept:
        rows: list[dict[str, Any]] = pickle.loads(kept[0])  # a copy, which the caller may change
    else:
        rows = records(connection, sql, parameters)
        if len(packed := pickle.dumps(rows)) <= LONGEST_KEPT:
            kept[:] = [packed]
    return rows


@lru_cache(MOST_KEPT)
def _place_for(head: str | None, sql: str, parameters: str) -> list[bytes]:
    return []
