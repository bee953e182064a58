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
    entries = [[*one[:-1], hashlib.sha256(one.marks).hexdigest()] for one in sorted(seals)]
    return hashlib.sha256(json.dumps([previous, batch_id, entries]).encode()).hexdigest()


def head(connection: Connection) -> tuple[int, str]:
    """The last batch's id and digest."""
    rows = connection.execute("FROM chain_batches ORDER BY batch_id DESC LIMIT 1").fetchall()
    return (rows[0][0], rows[0][1]) if rows else (0, "")


def append(connection: Connection, tables: Mapping[str, pl.DataFrame]) -> str:
    """Add rows to some tables, within the caller's transaction. Returns the new digest."""
    last, previous = head(connection)
    batch_id = last + 1
    seals = []
    for name, rows in tables.items():
        if rows.is_empty():
            continue
        rows = in_order(rows)
        seals.append(seal(name, rows))
        with lent(connection, "arriving", rows):
            connection.execute(
                f"INSERT INTO {name} BY NAME SELECT {batch_id} AS batch_id, * FROM arriving"
            )
    values = ", ".join([f"({batch_id}, ?, ?, ?, ?, ?)"] * len(seals))
    connection.execute(f"INSERT INTO chain_seals VALUES {values}", [v for s in seals for v in s])
    digest = link_digest(previous, batch_id, seals)
    connection.execute("INSERT INTO chain_batches VALUES (?, ?)", [batch_id, digest])
    return digest
