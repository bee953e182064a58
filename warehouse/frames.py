"""Polars frames into and out of DuckDB, with no pyarrow."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import Any

import polars as pl

from warehouse.database import Connection


class _Stream:
    """DuckDB asks for pyarrow when it recognises a Polars frame, but not for a bare stream."""

    def __init__(self, frame: pl.DataFrame) -> None:
        self._frame = frame

    def __arrow_c_stream__(self, requested_schema: object | None = None) -> object:
        return self._frame.__arrow_c_stream__(requested_schema)


@contextmanager
def lent(connection: Connection, name: str, frame: pl.DataFrame) -> Iterator[None]:
    """Let SQL read a frame under this name."""
    connection.register(name, _Stream(frame))
    yield
    connection.unregister(name)  # not after an error, when the connection can only be closed


def fetch(
    connection: Connection, sql: str, parameters: Sequence[Any] = (), **frames: pl.DataFrame
) -> pl.DataFrame:
    """The result of a query, which may read the given frames by name."""
    for name, frame in frames.items():
        connection.register(name, _Stream(frame))
    result = pl.DataFrame(connection.sql(sql, params=list(parameters)))
    for name in frames:
        connection.unregister(name)
    return result


def storable(text: str) -> str:
    """JSON and file names can hold half a surrogate pair, which no UTF-8 column can."""
    return text.encode("utf-8", "backslashreplace").decode()


def text_column(name: str, texts: Sequence[str]) -> pl.Series:
    try:
        return pl.Series(name, texts, pl.String)
    except (UnicodeEncodeError, TypeError, ValueError):
        return pl.Series(name, [storable(text) for text in texts], pl.String)


def one_row(**values: object) -> pl.DataFrame:
    return pl.DataFrame(
        {name: [storable(v) if isinstance(v, str) else v] for name, v in values.items()}
    )


def now() -> datetime:
    """The time as it is stored: UTC, with no zone."""
    return datetime.now(UTC).replace(tzinfo=None)
