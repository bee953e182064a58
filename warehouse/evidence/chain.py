"""The one way that anything is stored: as a batch, sealed and chained to the batch before."""

import hashlib
import json
from collections.abc import Iterable, Mapping

import polars as pl

from warehouse.database import Connection
from warehouse.evidence.seal import Seal, in_order, seal
from warehouse.frames import lent


def link_digest(previous: str, batch_id: int, seals: Iterable[Seal]) -> str:
    """Each digest vouches for its own batch and for every one before it."""
    return hashlib.sha256(json.dumps([previous, batch_id, sorted(seals)]).encode()).hexdigest()


def head(connection: Connection) -> tuple[int, str]:
    """The last batch's id and digest."""
    rows = connection.execute("FROM chain_batches ORDER BY batch_id DESC LIMIT 1").fetchall()
    return (rows[0][0], rows[0][1]) if rows else (0, "")


def append(connection: Connection, tables: Mapping[str, pl.DataFrame]) -> str:
    """Add rows to some tables, within the caller's transaction. Returns the new digest."""
    last, previous = head(connection)
    batch_id = last + 1
    seals, marks = [], []
    for name, rows in tables.items():
        if rows.is_empty():
            continue
        rows = in_order(rows)
        sealed, its_marks = seal(name, rows)
        seals.append(sealed)
        marks.append(its_marks.with_columns(table_name=pl.lit(name, pl.Enum(list(tables)))))
        _insert(connection, name, batch_id, rows)
    digest = link_digest(previous, batch_id, seals)
    _insert(connection, "chain_marks", batch_id, pl.concat(marks, rechunk=True))
    _insert(connection, "chain_seals", batch_id, pl.DataFrame(seals, Seal._fields, orient="row"))
    connection.execute("INSERT INTO chain_batches VALUES (?, ?)", [batch_id, digest])
    return digest


def _insert(connection: Connection, table: str, batch_id: int, rows: pl.DataFrame) -> None:
    with lent(connection, "arriving", rows):
        connection.execute(
            f"INSERT INTO {table} BY NAME SELECT {batch_id} AS batch_id, * FROM arriving"
        )
