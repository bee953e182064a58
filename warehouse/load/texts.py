"""The stored texts, and the rulebooks that judged them, for reading again."""

import json
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from functools import lru_cache
from typing import Any, Final

from audit.rulebooks import Rulebooks
from warehouse.database import Connection, scalar

_PAGE_TEXT: Final = 16 << 20  # characters fetched at a time
_PAGE_ROWS: Final = 20_000


def last_key(connection: Connection) -> int:
    return int(scalar(connection, "SELECT coalesce(max(hand_key), 0) FROM stored_texts"))


def in_pages(
    connect: Callable[[], AbstractContextManager[Connection]], sql: str, after: int, last: int
) -> Iterator[tuple[Any, ...]]:
    """The rows of a query for keys from $1 to $2, which begin with the key, file, line and text."""
    while after < last:
        until = min(after + _PAGE_ROWS, last)
        page: list[tuple[Any, ...]] = []
        with connect() as connection:
            connection.execute(f"{sql} ORDER BY 1", [after + 1, until])
            size = 0
            while size < _PAGE_TEXT and (rows := connection.fetchmany(100)):
                page += rows
                size += sum(len(row[3]) for row in rows)
        after = page[-1][0] if size >= _PAGE_TEXT else until
        yield from page


def rulebooks_of(connection: Connection, run_id: int) -> Rulebooks:
    sql = "SELECT rulebooks FROM stored_runs WHERE run_id = ?"
    return _restored(scalar(connection, sql, [run_id]))


@lru_cache(maxsize=16)
def _restored(resolved: str) -> Rulebooks:
    return Rulebooks.from_resolved(json.loads(resolved))
