"""Short connections to the database file.

DuckDB lets one process write or several read, so nobody keeps the file open: each request or
batch takes a connection and gives it back. Never take a second one while holding the first.
"""

import logging
import os
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, Final

import duckdb

from ingest.sources import printable
from warehouse import schema
from warehouse.connections import (
    ATTACHED,
    BULK,
    CONFIG,
    PIECEMEAL,
    Attacher,
    Layout,
    attacher,
    into_file,
)
from warehouse.connections import Connection as Connection
from warehouse.errors import (
    DamagedDatabase,
    DatabaseBusy,
    ForeignDatabase,
    MissingDatabase,
    WarehouseError,
    first_line,
)
from warehouse.locks import POLL, Locks, lock_wait
from warehouse.schema import derived

if TYPE_CHECKING:
    from warehouse.rebuild import Rebuilt

_IN_FILE: Final = f"{ATTACHED}.main."
WRITER_PATIENCE: Final = 6  # times as long for our own writers, which always let go

# How DuckDB says that another process, or another thread of this one, has the file.
_BUSY: Final = ("set lock", "different configuration", "already open", "file handle conflict")
_NOT_DUCKDB: Final = "not a valid DuckDB database"
_DAMAGED: Final = "Corrupt database file"
_NEWER_DUCKDB: Final = "newer version of DuckDB"


class Database:
    """A handle that holds nothing open. It may be shared between threads."""

    def __init__(self, path: Path | str, steps: Sequence[schema.Step] = schema.STEPS) -> None:
        self.path = Path(os.path.realpath(path))
        self.name = str(path)
        if printable(str(self.path)) != str(self.path):
            raise WarehouseError(
                f"DuckDB cannot open {self.path}, whose path is not UTF-8; rename or move it"
            )
        self.locks = Locks(self.path)
        self.steps = steps
        self._wait = lock_wait()
        self._checked = False
        self._reading = attacher(self.path, read_only=True)
        self._writing = attacher(self.path, read_only=False)

    def exists(self) -> bool:
        return self.path.exists() and self.path.stat().st_size > 0

    def create(self) -> None:
        """Make the database if there is none, and refuse a file that is not ours."""
        if not self.path.parent.is_dir():
            raise WarehouseError(f"there is no folder {self.path.parent} to keep the database in")
        if "?" in str(self.path):
            raise WarehouseError(f"DuckDB cannot write to {self.path}, which has a ? in its path")
        if not self.exists():
            with self._explained(), self._entry():
                if not self.exists():
                    self._create()
        self._check()

    @contextmanager
    def read(self) -> Iterator[Connection]:
        """A read-only connection. While it is open, nothing changes and writers wait."""
        self._check()
        with self._damage_named(), ExitStack() as stack:
            with self._explained(), self._entry(optional=True):
                connection = stack.enter_context(self._session(self._reading))
            yield connection

    @contextmanager
    def write(self, bulk: bool = False) -> Iterator[Connection]:
        """The only connection, in one transaction that commits if the block ends well.

        `bulk` says that it may add thousands of hands' rows.
        """
        self._check()
        layout = BULK if bulk else PIECEMEAL
        with self._explained(), self._entry(), self._session(self._writing, layout) as connection:
            connection.begin()
            yield connection
            connection.commit()

    @contextmanager
    def attached(self) -> Iterator[tuple[Connection, int]]:
        """The file just as it is, and its version. It is ATTACHED beside an empty database."""
        self._require()
        with self._damage_named(), ExitStack() as stack:
            with self._explained(), ExitStack() as entry:
                # No lock folder is made beside a file until it is known to be ours.
                if self.locks.folder.is_dir():
                    entry.enter_context(self._entry(optional=True))
                connection = self._connect(stack, self._reading)
            yield connection, self._version(connection, _IN_FILE)

    def rebuild(self, jobs: int = 0) -> "Rebuilt":
        """Apply any steps that are due, and make the derived tables afresh, all or nothing."""
        from warehouse.rebuild import rebuild  # it needs Polars, which most commands do not

        self._is_current()  # which refuses a file that is not ours
        with self._migrated() as connection:
            return rebuild(connection, jobs)

    def owns(self, real: str) -> bool:
        """Whether this real path is that of one of the database's own files."""
        own = str(self.path)
        return real in (own, own + ".wal") or real.startswith(f"{own}.locks{os.sep}")

    def _create(self) -> None:
        """Build it under another name, so that a crash leaves no half-made database."""
        draft = self.locks.folder / "new"
        for stale in (draft, f"{draft}.wal", f"{self.path}.wal"):
            Path(stale).unlink(missing_ok=True)
        with closing(duckdb.connect(draft, config=CONFIG)) as connection:
            connection.begin()
            schema.migrate(connection, self.steps)
            derived.create(connection)
            connection.commit()
            connection.execute("CHECKPOINT")
        draft.replace(self.path)

    def _require(self) -> None:
        if not self.exists():
            raise MissingDatabase(
                f"there is no database at {self.name}; make one with `handaudit audit PATH`,"
                " or name another with --db"
            )

    def _check(self) -> None:
        """Look before the first write, and bring an older database up to date."""
        self._require()
        if self._checked:
            return
        if not self._is_current():
            with self._migrated() as connection:
                self._catch_up(connection)
        self._checked = True

    def _is_current(self) -> bool:
        with self.attached() as (connection, version):
            return version == len(self.steps) and derived.is_current(connection, _IN_FILE)

    def _catch_up(self, connection: Connection) -> None:
        from warehouse.rebuild import rebuild

        if derived.is_current(connection):
            derived.create_views(connection)
        else:
            notice = "handaudit: bringing %s up to date, which reads its hands once more"
            logging.getLogger(__name__).warning(notice, self.name)
            rebuild(connection, jobs=1)  # the caller may be a script that cannot start workers

    @contextmanager
    def _migrated(self) -> Iterator[Connection]:
        with self._explained(), self._entry(), ExitStack() as stack:
            connection = into_file(self._connect(stack, self._writing, BULK))
            connection.begin()
            schema.migrate(connection, self.steps)
            yield connection
            connection.commit()

    def _version(self, connection: Connection, prefix: str = "") -> int:
        version = schema.version_of(connection, prefix)
        if version is None:
            raise self._foreign()
        if version > len(self.steps):
            raise ForeignDatabase(
                f"{self.name} is from a newer handaudit (schema {version}; this one knows"
                f" {len(self.steps)}) and was left untouched; upgrade handaudit"
            )
        return version

    def _foreign(self) -> ForeignDatabase:
        return ForeignDatabase(
            f"{self.name} is not a handaudit database and was left untouched;"
            " name another file with --db"
        )

    @contextmanager
    def _entry(self, optional: bool = False) -> Iterator[None]:
        with self.locks.entry(self._wait * WRITER_PATIENCE, optional):
            yield

    @contextmanager
    def _session(self, through: Attacher, layout: Layout = PIECEMEAL) -> Iterator[Connection]:
        with ExitStack() as stack:
            connection = into_file(self._connect(stack, through, layout))
            connection.execute(f"SET VARIABLE live_runs = {self.locks.live_runs()}::INTEGER[]")
            self._version(connection)  # a long-lived server may outlast an upgrade
            if not derived.is_current(connection):
                raise ForeignDatabase(
                    f"another version of handaudit has rebuilt {self.name}; start this one again"
                )
            yield connection

    def _connect(
        self, stack: ExitStack, through: Attacher, layout: Layout = PIECEMEAL
    ) -> Connection:
        if self.path.is_dir():
            raise WarehouseError(f"{self.name} is a folder; --db names a file")
        deadline = time.monotonic() + self._wait
        while True:
            try:
                return stack.enter_context(through.connection(layout))
            except duckdb.Error as error:
                if _NOT_DUCKDB in str(error):
                    raise self._foreign() from None
                if _NEWER_DUCKDB in str(error):
                    raise ForeignDatabase(
                        f"{self.name} was written by a newer DuckDB and was left untouched;"
                        " upgrade handaudit"
                    ) from None
                if not _may_be_locked(error):
                    raise
                if time.monotonic() > deadline:
                    raise DatabaseBusy(
                        f"{self.name} is locked by another program, still after {self._wait:g}"
                        f" seconds; close it there and try again ({first_line(error)})"
                    ) from None
            time.sleep(2 * POLL)

    @contextmanager
    def _damage_named(self) -> Iterator[None]:
        try:
            yield
        except (duckdb.Error, OSError) as error:
            if _DAMAGED not in str(error):
                raise
            raise DamagedDatabase(
                f"{self.name} is damaged ({first_line(error)}); restore it from a backup"
            ) from error

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            with self._damage_named():
                yield
        except (duckdb.OperationalError, duckdb.FatalException, OSError) as error:
            raise WarehouseError(
                f"cannot use {self.name}: {first_line(error)}. What was committed is safe;"
                " check the disk's free space and permissions, then run the command again"
            ) from error


def _may_be_locked(error: duckdb.Error) -> bool:
    """Windows gives the cause only in the user's language, so any failure to open may be a lock."""
    if sys.platform == "win32" and "Cannot open file" in str(error):
        return True
    return any(sign in str(error) for sign in _BUSY)


def records(
    connection: Connection, sql: str, parameters: Sequence[Any] | dict[str, Any] = ()
) -> list[dict[str, Any]]:
    """The rows of a query, each by column name."""
    rows = connection.execute(sql, parameters).fetchall()
    names = [column[0] for column in connection.description]
    return [dict(zip(names, row, strict=True)) for row in rows]


def scalar(
    connection: Connection, sql: str, parameters: Sequence[Any] | dict[str, Any] = ()
) -> Any:
    """The first value of a query, or None if it has no rows."""
    rows = connection.execute(sql, parameters).fetchall()
    return rows[0][0] if rows else None
