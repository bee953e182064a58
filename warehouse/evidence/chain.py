"""The one way that anything is stored: as a batch, sealed and chained to the batch before.

Evidence is only appended. Derived rows may be taken out of a batch, and a later link then seals
what is left of them under the name `TABLE@BATCH`.
"""

import hashlib
import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Final, NamedTuple

import polars as pl

from warehouse.database import Connection, scalar
from warehouse.errors import DamagedDatabase
from warehouse.evidence.seal import Seal, in_order, seal
from warehouse.frames import fetch, lent

Tables = dict[str, pl.DataFrame]

LAST_REBUILD: Final = "SELECT coalesce(max(batch_id), 0) FROM stored_rebuilds"


class Sealed(NamedTuple):
    """Rows that are ready to be appended to a table."""

    rows: pl.DataFrame
    seal: Seal
    marks: pl.DataFrame


def link_digest(previous: str, batch_id: int, seals: Iterable[Seal]) -> str:
    """Each digest vouches for its own batch and for every one before it."""
    return hashlib.sha256(json.dumps([previous, batch_id, sorted(seals)]).encode()).hexdigest()


def head(connection: Connection) -> tuple[int, str]:
    """The last batch's id and digest."""
    rows = connection.execute("FROM chain_batches ORDER BY batch_id DESC LIMIT 1").fetchall()
    return (rows[0][0], rows[0][1]) if rows else (0, "")


def last_derived(connection: Connection) -> str:
    """The digest as of the last change to the hands, which no decision or token moves."""
    sql = """SELECT digest FROM chain_batches WHERE batch_id = (
        SELECT max(batch_id) FROM chain_seals WHERE starts_with(table_name, 'derived_'))"""
    return scalar(connection, sql) or ""


def sealed(tables: Mapping[str, pl.DataFrame]) -> list[Sealed]:
    """This needs no connection, so it can be done before anyone is made to wait."""
    return [_sealed(name, in_order(rows)) for name, rows in tables.items() if rows.height]


def append(
    connection: Connection, tables: Mapping[str, pl.DataFrame], ready: Sequence[Sealed] = ()
) -> None:
    """Add rows to some tables, and those that are `ready`, within the caller's transaction."""
    batch_id = head(connection)[0] + 1
    if parts := [*ready, *sealed(tables)]:
        for part in parts:
            _insert(connection, part.seal.table_name, batch_id, part.rows)
        _insert_marks(connection, batch_id, parts)
        _link(connection, [part.seal for part in parts])


def take_out(connection: Connection, table: str, batch_id: int, keys: pl.Series) -> pl.DataFrame:
    """Delete rows from one batch of a derived table, by the named keys. Gives those left."""
    last = seals_in_force(connection, batch_id, scalar(connection, LAST_REBUILD)).get(table)
    rows = sealed_rows(connection, table, batch_id, last.column_names if last else keys.name)
    if seal(table, rows)[0] != last:  # or sealing them again would hide the edit
        raise DamagedDatabase(
            f"the table {table} has been altered; `handaudit verify` says where,"
            " and `handaudit rebuild` mends it"
        )
    with lent(connection, "leaving", keys.to_frame()):
        connection.execute(
            f"DELETE FROM {table} WHERE batch_id = {batch_id} AND {keys.name} IN (FROM leaving)"
        )
    return rows.filter(~pl.col(keys.name).is_in(keys.implode()))


def reseal(connection: Connection, batch_id: int, left: Tables, remade: Tables) -> None:
    """Seal what `take_out` has left of a batch, and put its sums in place of the old ones."""
    for name, rows in remade.items():
        connection.execute(f"DELETE FROM {name} WHERE batch_id = {batch_id}")
        if rows.height:
            _insert(connection, name, batch_id, rows)
    tables = left | remade
    connection.execute(
        "DELETE FROM chain_marks WHERE batch_id = ? AND list_contains(?, table_name)",
        [batch_id, list(tables)],
    )
    parts = [_sealed(name, rows) for name, rows in tables.items()]
    _insert_marks(connection, batch_id, parts)
    seals = [part.seal for part in parts]
    _link(connection, [one._replace(table_name=f"{one.table_name}@{batch_id}") for one in seals])


def seals_in_force(connection: Connection, batch_id: int, rebuilt: int) -> dict[str, Seal]:
    """The last seal on each table's rows in a batch. `rebuilt` is the last rebuild's batch."""
    rows = connection.execute(
        """SELECT split_part(table_name, '@', 1) AS name, column_names, row_count, digest
        FROM chain_seals
        WHERE if(contains(table_name, '@'),
                starts_with(name, 'derived_') AND table_name = name || $again, batch_id = $batch)
            AND (batch_id > $rebuilt OR NOT starts_with(name, 'derived_'))
        ORDER BY batch_id""",
        {"batch": batch_id, "again": f"@{batch_id}", "rebuilt": rebuilt},
    ).fetchall()
    return {row[0]: Seal(*row) for row in rows if None not in row}


def sealed_rows(connection: Connection, table: str, batch_id: int, names: str) -> pl.DataFrame:
    """One batch's rows as a seal takes them, given its list of columns."""
    columns = ", ".join('"' + name.replace('"', '""') + '"' for name in names.split(","))
    return in_order(fetch(connection, f"SELECT {columns} FROM {table} WHERE batch_id = {batch_id}"))


def _sealed(table: str, rows: pl.DataFrame) -> Sealed:
    return Sealed(rows, *seal(table, rows))


def _insert_marks(connection: Connection, batch_id: int, parts: list[Sealed]) -> None:
    names = pl.Enum([part.seal.table_name for part in parts])
    marks = [one.marks.with_columns(table_name=pl.lit(one.seal.table_name, names)) for one in parts]
    _insert(connection, "chain_marks", batch_id, pl.concat(marks, rechunk=True))


def _link(connection: Connection, seals: list[Seal]) -> None:
    last, previous = head(connection)
    _insert(connection, "chain_seals", last + 1, pl.DataFrame(seals, Seal._fields, orient="row"))
    digest = link_digest(previous, last + 1, seals)
    connection.execute("INSERT INTO chain_batches VALUES (?, ?)", [last + 1, digest])


def _insert(connection: Connection, table: str, batch_id: int, rows: pl.DataFrame) -> None:
    with lent(connection, "arriving", rows):
        connection.execute(
            f"INSERT INTO {table} BY NAME SELECT {batch_id} AS batch_id, * FROM arriving"
        )
