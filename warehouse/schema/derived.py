"""The derived tables and the views, and the version by which a database knows that it has them."""

import hashlib
from functools import cache
from typing import Final

from duckdb import DuckDBPyConnection

from ingest.events import KIND_NAMES
from warehouse.load.packing import STREETS
from warehouse.schema import script

# Raise this when the same columns are to hold other values, as when a statistic is corrected.
REVISION: Final = 1

_VIEWS: Final = (
    script("views").replace("{streets}", str([*STREETS])).replace("{kinds}", str([*KIND_NAMES]))
)


@cache
def _tables() -> tuple[str, str]:
    """Their SQL, and the version."""
    from audit.facts.record import COLUMNS
    from warehouse.stats.summaries import COUNTS, MONEY  # whose package opens databases

    sql = script("derived").format(
        facts=", ".join(f'"{name}" {kind} NOT NULL' for name, kind in COLUMNS),
        sums=", ".join(f'"{name}" BIGINT NOT NULL' for name in (*MONEY, *COUNTS)),
    )
    return sql, hashlib.sha256(f"{REVISION}{sql}{_VIEWS}{COUNTS}".encode()).hexdigest()[:16]


def is_current(connection: DuckDBPyConnection, prefix: str = "") -> bool:
    return connection.execute(f"FROM {prefix}handaudit_derived").fetchall() == [_tables()[1:]]


def create(connection: DuckDBPyConnection) -> None:
    """Put empty derived tables in place of any that there are, and make the views afresh."""
    for (table,) in connection.execute(
        "SELECT table_name FROM duckdb_tables() WHERE database_name = current_database()"
        " AND schema_name = 'main' AND regexp_full_match(table_name, 'derived_[a-z_]+')"
    ).fetchall():
        connection.execute(f"DROP TABLE {table}")
    sql, version = _tables()
    connection.execute(f"{sql} DELETE FROM handaudit_derived")
    connection.execute("INSERT INTO handaudit_derived VALUES (?)", [version])
    create_views(connection)


def create_views(connection: DuckDBPyConnection) -> None:
    connection.execute(_VIEWS)
