"""A folder of CSV, TSV, Parquet or JSON Lines files as tables, read by DuckDB."""

import os
import re
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Final

import duckdb

from ingest.sources import is_litter
from mappings.mapping import MappingError
from mappings.saved_text import copy_as_utf8, ragged_row
from mappings.tables import FETCH, Row

MEMORY: Final = "400MB"  # beyond this, DuckDB sorts on disk
_MOST_THREADS: Final = 4  # each needs its share of that

_TABLE_FILE: Final = re.compile(
    r"(.+)\.(csv|tsv|parquet|jsonl|ndjson|json)(?:\.gz)?", re.IGNORECASE
)
# Types rest on every row, or a late 1.5 among whole numbers would be rounded. With the formats
# fixed, 01/02/2026 stays text, and is not guessed to be in one month or another.
_TYPING: Final = "sample_size = -1, dateformat = 'iso', timestampformat = 'iso'"
_CSV: Final = "header = true, quote = '\"', escape = '\"', comment = ''"
# As text, a single-precision float keeps only its real digits, and a zoned time needs no library.
_AS_TEXT: Final = ("FLOAT", "TIMESTAMP WITH TIME ZONE")
_KEYWORDS: Final = (
    "SELECT keyword_name FROM duckdb_keywords() WHERE keyword_category <> 'unreserved'"
)


@contextmanager
def open_folder(path: str, timezone: str) -> Iterator["Folder"]:
    with tempfile.TemporaryDirectory() as scratch, duckdb.connect() as connection:
        folder = Path(path).resolve()
        files = _table_files(folder)
        if not files:
            raise MappingError("it holds no CSV, TSV, Parquet or JSON Lines file")
        settings = {
            "autoinstall_known_extensions": False,
            "enable_progress_bar": False,
            "memory_limit": MEMORY,
            "threads": min(os.cpu_count() or 1, _MOST_THREADS),
            "temp_directory": scratch,
            "TimeZone": timezone,
            "allowed_directories": [str(folder), scratch],
            "allowed_paths": [str(file) for some in files.values() for file in some],
            "enable_external_access": False,
        }
        for name, value in settings.items():
            connection.execute(f"SET {name} = ?", [value])
        yield Folder(connection, files, Path(scratch))


def _table_files(folder: Path) -> dict[str, list[Path]]:
    tables = defaultdict(list)
    for entry in sorted(folder.iterdir()):
        for file in sorted(entry.rglob("*")) if entry.is_dir() else [entry]:
            named = _TABLE_FILE.fullmatch(file.name)
            if named and file.is_file() and not is_litter(os.path.relpath(file, folder)):
                tables[(named[1] if file is entry else entry.name).lower()].append(file.resolve())
    return dict(tables)


class Folder:
    def __init__(
        self, connection: duckdb.DuckDBPyConnection, files: dict[str, list[Path]], scratch: Path
    ) -> None:
        self._connection = connection
        self._files = files
        self._unread = set(files)
        self._scratch = scratch
        self._keywords = {word for (word,) in connection.execute(_KEYWORDS).fetchall()}
        self._copies: dict[str, Path] = {}  # the file behind each copy

    def names(self) -> list[str]:
        return list(self._files)

    def quoted(self, name: str) -> str:
        plain = re.fullmatch(r"[a-z_][a-z0-9_]*", name) and name not in self._keywords
        return name if plain else '"' + name.replace('"', '""') + '"'

    def columns(self, source: str) -> list[str]:
        with self._explained():
            return self._select(f"SELECT * FROM {source}").columns

    def rows(self, sql: str) -> Iterator[Row]:
        with self._explained():
            cells = [
                f"#{place}::VARCHAR" if str(kind) in _AS_TEXT else f"#{place}"
                for place, kind in enumerate(self._select(sql).types, 1)
            ]
            self._connection.execute(f"SELECT {', '.join(cells)} FROM ({sql})")
            while some := self._connection.fetchmany(FETCH):
                yield from some

    def rows_by(
        self, source: str, column: str, wanted: Callable[[object], bool] | None = None
    ) -> Iterator[Row]:
        return self.rows(f"SELECT * FROM {source} ORDER BY {self.quoted(column)}")

    def _select(self, sql: str) -> duckdb.DuckDBPyRelation:
        if len(duckdb.extract_statements(sql)) != 1:
            raise MappingError("it must be a single SELECT")
        # Only the tables that are named get read, so that other files can lie in the folder.
        for name in sorted(self._unread):
            if re.search(rf"(?<!\w){re.escape(name)}(?!\w)", sql, re.IGNORECASE):
                self._load(name)
                self._unread.remove(name)
        return self._connection.sql(sql)

    def _load(self, name: str) -> None:
        by_reader = defaultdict(list)
        for file in self._files[name]:
            reader, path = self._reader_of(file)
            by_reader[reader].append("'" + path.replace("'", "''") + "'")
        union = " UNION ALL BY NAME ".join(
            "FROM " + reader.format(f"[{', '.join(paths)}], union_by_name = {len(paths) > 1}")
            for reader, paths in by_reader.items()
        )
        # A copy, since a view of files would have their types worked out afresh for every query.
        table = self.quoted(f"rows of {name}")
        self._connection.execute(f"CREATE TEMP TABLE {table} AS {union}")
        loaded = self._connection.sql(f"FROM {table}")
        columns = list(map(self.quoted, loaded.columns))
        cells = ", ".join(
            f"nullif(trim({column}), '') AS {column}" if str(kind) == "VARCHAR" else column
            for column, kind in zip(columns, loaded.types, strict=True)
        )
        filled = " OR ".join(f"{column} IS NOT NULL" for column in columns)
        view = f"SELECT {cells} FROM {table} WHERE {filled}"
        self._connection.execute(f"CREATE TEMP VIEW {self.quoted(name)} AS {view}")

    def _reader_of(self, file: Path) -> tuple[str, str]:
        """The call that reads such files, and the path to give it."""
        name = file.name.lower().removesuffix(".gz")
        if name.endswith(".parquet"):
            return "read_parquet({})", str(file)
        copy = str(self._scratch / f"{len(self._copies)}.txt")
        self._copies[copy] = file
        marks = copy_as_utf8(file, copy)
        if name.endswith(("csv", "tsv")):
            return f"read_csv({{}}, {_TYPING}, {_CSV}, {marks})", copy
        return f"read_json({{}}, {_TYPING})", copy

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except duckdb.Error as error:
            message = " ".join(str(error).partition("\n\n")[0].split())
            for copy, file in self._copies.items():
                if copy in message and "sniffing" in message:
                    message = f"{file}:{ragged_row(copy)}"
                message = message.replace(copy, str(file))
            if isinstance(error, duckdb.CatalogException) and "Table with" in message:
                message = f"{message.partition('!')[0]}; the folder has {', '.join(self._files)}"
            raise MappingError(message) from None
