"""A room's database as tables, through SQLAlchemy. Everything is read in one snapshot."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Final

import sqlalchemy
from sqlalchemy import URL, Connection, bindparam, make_url, text
from sqlalchemy.exc import DBAPIError, NoSuchModuleError, SQLAlchemyError

from ingest.sources import is_url
from mappings.mapping import MappingError
from mappings.tables import FETCH, Row

_IDS: Final = "<list of ids>"
_IDS_AT_ONCE: Final = 10_000
_FEW_IDS: Final = 1_000  # what every other database allows in one list
_SNAPSHOT: Final = "ISOLATION LEVEL REPEATABLE READ, READ ONLY"
_READ_ONLY: Final = {
    "postgresql": f"SET TRANSACTION {_SNAPSHOT}",
    "mysql": f"SET TRANSACTION {_SNAPSHOT}",
    "mariadb": f"SET TRANSACTION {_SNAPSHOT}",
    "oracle": "SET TRANSACTION READ ONLY",
    "sqlite": "BEGIN",  # its file is opened read-only
}


@contextmanager
def open_database(path: str) -> Iterator["Database"]:
    """The transaction is never committed."""
    url = _url_of(path)
    try:
        engine = sqlalchemy.create_engine(url, poolclass=sqlalchemy.NullPool)
    except (ImportError, NoSuchModuleError) as error:
        raise MappingError(f"there is no driver for it ({error}); install one with pip") from None
    with _explained(url):
        connection = engine.connect()
    with connection:
        with _explained(url):
            if begin := _READ_ONLY.get(engine.dialect.name):
                connection.exec_driver_sql(begin)
        yield Database(connection, url)


def _url_of(path: str) -> URL:
    if not is_url(path):
        with open(path, "rb") as stream:
            if stream.read(6) != b"SQLite":
                raise MappingError("with a mapping, give the folder that holds the tables")
        url = URL.create("sqlite", database=path)
    else:
        try:
            url = make_url(path)
            readable = "@" not in f"{url.host}{url.database if url.host else ''}"
        except (SQLAlchemyError, ValueError):
            readable = False
        if not readable:  # so that no part of a password is taken for the host
            raise MappingError(
                "it is not a URL like postgresql://user:password@host:5432/database;"
                " in a password, write @ as %40"
            )
    if url.drivername == "postgres":
        return url.set(drivername="postgresql")
    if url.get_backend_name() == "sqlite":
        file = url.database or ""
        if not file.startswith("file:"):
            file = Path(file).resolve().as_uri()
        return url.set(database=file).update_query_dict({"mode": "ro", "uri": "true"})
    return url


@contextmanager
def _explained(url: URL) -> Iterator[None]:
    try:
        yield
    except SQLAlchemyError as error:
        cause = error.orig if isinstance(error, DBAPIError) else error
        lines = str(cause).splitlines()
        message = " ".join(line.strip() for line in lines if not line.startswith(("LINE ", "  ")))
        for password in (url.password, *url.normalized_query.get("password", ())):
            if password:
                message = message.replace(password, "***")
        raise MappingError(message) from None


class Database:
    def __init__(self, connection: Connection, url: URL) -> None:
        self._connection = connection
        self._url = url

    def names(self) -> list[str]:
        with _explained(self._url):
            inspector = sqlalchemy.inspect(self._connection)
            return sorted(inspector.get_table_names() + inspector.get_view_names())

    def quoted(self, name: str) -> str:
        return self._connection.dialect.identifier_preparer.quote(name)

    def columns(self, source: str) -> list[str]:
        with self._result(f"SELECT * FROM {source} q WHERE 1 = 0") as result:
            return list(result.keys())

    def rows(self, sql: str, ids: list[object] | None = None) -> Iterator[Row]:
        with self._result(sql, ids) as result:
            while some := result.fetchmany(FETCH):
                yield from map(tuple, some)

    def rows_by(
        self, source: str, column: str, wanted: Callable[[object], bool] | None = None
    ) -> Iterator[Row]:
        """The database is asked which values there are, and sends the rows of only those wanted."""
        column = self.quoted(column)
        select = f"SELECT * FROM {source} q"
        if wanted is None:
            yield from self.rows(f"{select} ORDER BY {column}")
            return
        values = self.rows(f"SELECT DISTINCT {column} FROM {source} q ORDER BY {column}")
        ids = (value for (value,) in values if wanted(value))
        roomy = self._connection.dialect.name in ("postgresql", "sqlite")
        while some := list(islice(ids, _IDS_AT_ONCE if roomy else _FEW_IDS)):
            if None in some:
                some.remove(None)
                yield from self.rows(f"{select} WHERE {column} IS NULL")
            if some:
                yield from self.rows(f"{select} WHERE {column} IN {_IDS} ORDER BY {column}", some)

    @contextmanager
    def _result(
        self, sql: str, ids: list[object] | None = None
    ) -> Iterator[sqlalchemy.CursorResult[tuple[object, ...]]]:
        """The cursor is the server's, which bounds memory and takes only a single statement."""
        statement = text(sql.replace(":", r"\:").replace(_IDS, ":ids"))
        if ids:
            statement = statement.bindparams(bindparam("ids", expanding=True))
        with (
            _explained(self._url),
            self._connection.execute(
                statement, {"ids": ids} if ids else {}, execution_options={"stream_results": True}
            ) as result,
        ):
            yield result
