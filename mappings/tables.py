"""What a folder and a database both offer: tables, and the rows of a query over them."""

import os
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from typing import Any, Final, Protocol

from ingest.sources import is_url

Row = tuple[Any, ...]

FETCH: Final = 2_000  # rows at a time


class Tables(Protocol):
    """`source` is a quoted table, or a query in brackets. A failure is a MappingError."""

    def names(self) -> list[str]: ...

    def quoted(self, name: str) -> str: ...

    def columns(self, source: str) -> list[str]: ...

    def rows(self, sql: str) -> Iterator[Row]: ...

    def rows_by(
        self, source: str, column: str, wanted: Callable[[object], bool] | None = None
    ) -> Iterator[Row]:
        """Rows with the same value in the column come together. Unwanted ones may be left out."""


def is_database(path: str) -> bool:
    return is_url(path) or os.path.isfile(path)


def open_tables(path: str, timezone: str = "UTC") -> AbstractContextManager[Tables]:
    """Each kind brings a library that is slow to import."""
    if is_database(path):
        from mappings.database import open_database

        return open_database(path)
    from mappings.folder import open_folder

    return open_folder(path, timezone)
