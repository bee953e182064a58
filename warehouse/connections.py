"""Connections to a database file, through a DuckDB that holds it only while it is in use."""

import os
import threading
from collections.abc import Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, Final, NamedTuple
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
# A room's own query forbids files for good, and a reaudit leaves its draft attached.
_FIT_TO_KEEP: Final = """SELECT current_setting('enable_external_access') AND count(*) = 2
    FROM duckdb_databases() WHERE NOT internal"""
_READ: Final = {"memory_limit": "1GB"}
# Each thread wants memory of its own, and a batch has work for only a few.
_WRITE: Final = {"memory_limit": "400MB", "threads": min(os.cpu_count() or 1, 4)}


class Layout(NamedTuple):
    """How a writer's rows lie in the file. DuckDB merges row groups by compressing them again."""

    row_group: int
    merges: int  # at most, in each table at each checkpoint


# Many rows are compressed once, and left so. A few are merged, into groups too small to take those.
BULK: Final = Layout(122_880, 0)
PIECEMEAL: Final = Layout(8_192, 4)


class Attacher:
    """An empty DuckDB, kept between uses because starting one costs thrice what attaching does."""

    def __init__(self, path: Path, read_only: bool) -> None:
        spill = Locks(path).folder / f"spill-{os.getpid()}"
        self._config = {**CONFIG, **(_READ if read_only else _WRITE), "temp_directory": str(spill)}
        self._path, self._read_only = path, read_only
        self._empty: Connection | None = None
        self._users = 0
        self._turn = threading.Lock()

    @contextmanager
    def connection(self, layout: Layout = PIECEMEAL) -> Iterator[Connection]:
        """The file is ATTACHED beside the empty database, until the last such connection ends."""
        empty = self._enter(layout)
        try:
            with closing(empty.cursor()) as connection:
                yield connection
        finally:
            self._leave(empty)

    def _attach(self, layout: Layout) -> str:
        # Naming the type stops DuckDB from taking a CSV or SQLite file for a database.
        attach = f"ATTACH {literal(str(self._path))} AS {ATTACHED} (TYPE duckdb,"
        if self._read_only:
            return f"{attach} READ_ONLY)"
        return (
            f"SET max_vacuum_tasks = {layout.merges}; {attach} ROW_GROUP_SIZE {layout.row_group})"
        )

    def _enter(self, layout: Layout) -> Connection:
        with self._turn:
            empty = self._empty or duckdb.connect(config=self._config)
            if not self._users:
                self._empty = None  # one that fails is not used again
                self._empty = empty.execute(self._attach(layout))
            self._users += 1
            return empty

    def _leave(self, empty: Connection) -> None:
        with self._turn:
            self._users -= 1
            if self._users:
                return
            self._empty = None
            with suppress(duckdb.Error):  # after a full disk, say, it can only be closed
                if empty.execute(_FIT_TO_KEEP).fetchall() == [(True,)]:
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


@contextmanager
def side_by_side(connection: Connection) -> Iterator[tuple[Connection, Executor]]:
    """A second connection and its thread, for queries too small for DuckDB to spread over cores."""
    with into_file(connection.cursor()) as second, ThreadPoolExecutor(1) as beside:
        yield second, beside
