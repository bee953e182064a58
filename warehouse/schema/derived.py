"""The derived tables and the views, and the version by which a database knows that it has them."""

import hashlib
from typing import Final

from duckdb import DuckDBPyConnection

from audit.facts.record import COLUMNS, POSITIONS
from ingest.events import KIND_NAMES
from warehouse.counts import COUNTS, MONEY
from warehouse.load.packing import STREETS
from warehouse.schema import actions, ledger, reconciliation, script

# Raise this when the same columns are to hold other values, as when a statistic is corrected.
REVISION: Final = 4

_TABLES: Final = script("derived").format(
    facts=", ".join(f'"{name}" {kind} NOT NULL' for name, kind in COLUMNS),
    sums=", ".join(f'"{name}" BIGINT NOT NULL' for name in (*MONEY, *COUNTS)),
)
_VIEWS: Final = (
    actions.VIEW
    + (
        script("views")
        .replace("{streets}", str([*STREETS]))
        .replace("{kinds}", str([*KIND_NAMES]))
        .replace("{positions}", str([*POSITIONS]))
    )
    + ledger.VIEWS
    + reconciliation.VIEW
)
VERSION: Final = hashlib.sha256(f"{REVISION}{_TABLES}{_VIEWS}{COUNTS}".encode()).hexdigest()[:16]


def is_current(connection: DuckDBPyConnection, prefix: str = "") -> bool:
    return connection.execute(f"FROM {prefix}handaudit_derived").fetchall() == [(VERSION,)]


def create(connection: DuckDBPyConnection) -> None:
    """Put empty derived tables in place of any that there are, and make the views afresh."""
    for (table,) in connection.execute(
        "SELECT table_name FROM duckdb_tables() WHERE database_name = current_database()"
        " AND schema_name = 'main' AND regexp_full_match(table_name, 'derived_[a-z_]+')"
    ).fetchall():
        connection.execute(f"DROP TABLE {table}")
    connection.execute(f"{_TABLES} DELETE FROM handaudit_derived")
    connection.execute("INSERT INTO handaudit_derived VALUES (?)", [VERSION])
    create_views(connection)


def create_views(connection: DuckDBPyConnection) -> None:
    connection.execute(_VIEWS)
