"""Connections to a database file, through a DuckDB that holds it only while it is in use."""

import os
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, Final
from weakref import WeakValueDictionary

import duckdb

from warehouse.locks import Locks
from warehouse.sql import literal

Connection = duckdb.DuckDBPyConnection

ATTACHED: Final = "file"
CONFIG: Final[dict[str, Any]] = {
    "autoinstall_known_extensions": False,
    "storage_compatibility_version": "v1.4.0",
}
_SETTINGS: Final = f"USE {ATTACHED}; SET TimeZone = 'UTC'; SET enable_progress_bar = false"
# A room's own query runs with files forbidden, and that cannot be undone.
_MAY_OPEN_FILES: Final = "SELECT current_setting('enable_external_access')"
_READ: Final = {"memory_limit": "1GB"}
# Each thread wants memory of its own, and a batch has work for only a few.
_WRITE: Final = {"memory_limit": "400MB", "threads": min(os.cpu_count() or 1, 4)}
# A little over one batch. At DuckDB's own size it merges batches, and so compresses each thrice.
_ROW_GROUP: Final = 49_152


class Attacher:
    """An empty DuckDB, kept between uses because starting one costs thrice what attaching does."""

    def __init__(self, path: Path, read_only: bool) -> None:
        spill = Locks(path).folder / f"spill-{os.getpid()}"
        self._config = {**CONFIG, **(_READ if read_only else _WRITE), "temp_directory": str(spill)}
        mode = "READ_ONLY" if read_only else f"ROW_GROUP_SIZE {_ROW_GROUP}"
        # Naming the type stops DuckDB from taking a CSV or SQLite file for a database.
        self._attach = f"ATTACH {literal(str(path))} AS {ATTACHED} (TYPE duckdb, {mode})"
        self._empty: Connection | None = None
        self._users = 0
        self._turn = threading.Lock()

    @contextmanager
    def connection(self) -> Iterator[Connection]:
        """The file is ATTACHED beside the empty database, until the last such connection ends."""
        empty = self._enter()
        try:
            with closing(empty.cursor()) as connection:
                yield connection
        finally:
            self._leave(empty)

    def _enter(self) -> Connection:
        with self._turn:
            empty = self._empty or duckdb.connect(config=self._config)
            if not self._users:
                self._empty = None  # one that fails is not used again
                self._empty = empty.execute(self._attach)
            self._users += 1
            return empty

    def _leave(self, empty: Connection) -> None:
        with self._turn:
            self._users -= 1
            if self._users:
                return
            self._empty = None
            with suppress(duckdb.Error):  # after a full disk, say, it can only be closed
                if empty.execute(_MAY_OPEN_FILES).fetchall() == [(True,)]:
                    self._empty = empty.execute(f"DETACH {ATTACHED}")
            if self._empty is None:
                empty.close()


_shared: Final[WeakValueDictionary[tuple[Path, bool], Attacher]] = WeakValueDictionary()
_sharing: Final = threading.Lock()


def attacher(path: Path, read_only: bool) -> Attacher:
    """One for the whole process, which loses its lock on a file when it closes any handle to it."""
    with _sharing:
        return _shared.setdefault((path, read_only), Attacher(path, read_only))


def into_file(connection: Connection) -> Connection:
    """Make names mean the file's tables. A `cursor()` of a connection needs this too."""
    return connection.execute(_SETTINGS)
