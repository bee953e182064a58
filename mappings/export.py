"""A room's tables, read through a mapping, as a stream of table log.

The hands and seats wait on disk by hand id. The events then flow past them, a hand at a time.
"""

import hashlib
import io
import marshal
import sqlite3
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, contextmanager
from itertools import chain, groupby, islice
from operator import itemgetter
from typing import Any, Final

from ingest.limits import MAX_EVENTS
from ingest.sources import Pipe, Source, printable, require
from mappings import cells
from mappings.columns import Layout, layout_of
from mappings.mapping import QUERIES, Mapping, MappingError
from mappings.restate import Fields, Restater, RowReader
from mappings.tables import Row, Tables, is_database, open_tables

_SCHEMA: Final = """
    PRAGMA journal_mode = OFF;
    PRAGMA synchronous = OFF;
    CREATE TABLE stored (mark TEXT PRIMARY KEY) WITHOUT ROWID;
    CREATE TABLE waiting (hand_id TEXT, query TEXT, rows BLOB);
    CREATE INDEX by_hand ON waiting (hand_id);
"""
_BLOCK: Final = 200  # hands


class Export:
    """One folder or database.

    Hands that are stored already can be left out. A database is spared sending them, so they are
    known by id. Files must be read anyway, so their hands are known by the MD5 of their text.
    """

    def __init__(self, path: str, mapping: Mapping, warn: Callable[[str], None]) -> None:
        self.name = printable(path)
        self.known_by_id = is_database(path)
        self.left_out = 0
        self._path = path
        self._mapping = mapping
        self._warn = warn
        self._open: Generator[bytes, None, None] | None = None
        if not self.known_by_id:
            require(path)

    def sources(self, stored: Iterable[str] = ()) -> list[Source]:
        """Its hands as one source, or as none if it has none. Raises MappingError at once."""
        lines = self._open = self._lines(stored)
        first = list(islice(lines, 1))
        stream = io.BufferedReader(_Stream(chain(first, lines)))
        return [Pipe(self.name, "", stream)] if first else []

    def close(self) -> None:
        """Let go of the tables and the temporary files, if the hands were not read to the end."""
        if self._open is not None:
            self._open.close()

    def _lines(self, stored: Iterable[str]) -> Generator[bytes, None, None]:
        try:
            with (
                closing(sqlite3.connect("", check_same_thread=False)) as disk,
                open_tables(self._path, self._mapping.timezone) as tables,
            ):
                disk.executescript(_SCHEMA)
                disk.executemany("INSERT OR IGNORE INTO stored VALUES (?)", zip(stored))
                nightly = disk.total_changes > 0
                for line in self._restated(tables, disk, nightly and self.known_by_id):
                    if nightly and not self.known_by_id and _is_stored(disk, _digest(line)):
                        self.left_out += 1
                    else:
                        yield line
        except MappingError as error:
            raise MappingError(f"{self.name}: {error}") from None
        except OSError as error:
            raise MappingError(f"{error.filename or self.name}: {error.strerror}") from None
        except sqlite3.OperationalError as error:
            raise MappingError(f"temporary space: {error}; set TMPDIR to a roomy folder") from None

    def _restated(
        self, tables: Tables, disk: sqlite3.Connection, only_new: bool
    ) -> Iterator[bytes]:
        names = {query: self._columns(tables, query) for query in QUERIES}
        layouts = {query: layout_of(self._mapping, query, names[query]) for query in QUERIES}
        for layout in layouts.values():
            for note in layout.notes:
                self._warn(note)

        def by_hand(query: str) -> Iterator[tuple[str, list[Row]]]:
            def is_new(hand_id: object) -> bool:
                known = _is_stored(disk, cells.text(hand_id))
                self.left_out += known and query == "hands"
                return not known

            at = layouts[query].places["hand_id"]
            sql = self._mapping.sql(query)
            with _in_query(query):
                rows = tables.rows_by(sql, names[query][at], is_new if only_new else None)
                for hand_id, some in groupby(rows, itemgetter(at)):
                    yield cells.text(hand_id), list(islice(some, MAX_EVENTS + 1))

        for query in ("hands", "seats"):
            _put(disk, query, layouts[query], by_hand(query))
        restater = Restater(self._mapping, layouts["events"])
        for hand_id, rows in by_hand("events"):
            yield restater.line(hand_id, *_take(disk, hand_id), rows)
        while eventless := disk.execute("SELECT hand_id FROM waiting LIMIT 1").fetchone():
            yield restater.line(eventless[0], *_take(disk, eventless[0]), [])

    def _columns(self, tables: Tables, query: str) -> list[str]:
        with _in_query(query):
            return tables.columns(self._mapping.sql(query))


@contextmanager
def _in_query(query: str) -> Iterator[None]:
    try:
        yield
    except MappingError as error:
        raise MappingError(f"the {query} query failed: {error}") from None


def _digest(line: bytes) -> str:
    return hashlib.md5(line, usedforsecurity=False).hexdigest()


def _is_stored(disk: sqlite3.Connection, mark: str) -> bool:
    return disk.execute("SELECT 1 FROM stored WHERE mark = ?", [mark]).fetchone() is not None


def _put(
    disk: sqlite3.Connection, query: str, layout: Layout, hands: Iterator[tuple[str, list[Row]]]
) -> None:
    fields = RowReader(layout).fields
    for hand_id, rows in hands:
        packed = marshal.dumps(list(map(fields, rows)))
        disk.execute("INSERT INTO waiting VALUES (?, ?, ?)", [hand_id, query, packed])


def _take(disk: sqlite3.Connection, hand_id: str) -> tuple[list[Fields], list[Fields]]:
    """A hand's rows of hands and of seats. What is never taken has no events."""
    found: dict[str, list[Fields]] = {"hands": [], "seats": []}
    for query, rows in disk.execute("SELECT query, rows FROM waiting WHERE hand_id = ?", [hand_id]):
        found[query] += marshal.loads(rows)
    disk.execute("DELETE FROM waiting WHERE hand_id = ?", [hand_id])
    return found["hands"], found["seats"]


class _Stream(io.RawIOBase):
    """Lines as a file that can be read once."""

    def __init__(self, lines: Iterator[bytes]) -> None:
        self._lines = lines
        self._block = io.BytesIO()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if size := self._block.readinto(buffer):
            return size
        self._block = io.BytesIO(b"".join([line + b"\n" for line in islice(self._lines, _BLOCK)]))
        return self._block.readinto(buffer)
