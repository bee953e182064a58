"""The derived tables' rows for some hands, and taking out those of hands that have changed."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Final

import numpy as np
import polars as pl

from audit.result import VOID
from warehouse.database import Connection
from warehouse.evidence import chain
from warehouse.evidence.chain import Tables
from warehouse.frames import fetch
from warehouse.load import rollups
from warehouse.load.batch import Batch
from warehouse.schema.actions import FIELDS

SEATS: Final = "derived_seats"
ACTIONS: Final = "derived_packed_actions"
LINKS: Final = "derived_links"
RECORDS: Final = "derived_records"
FINDING_SEATS: Final = "derived_finding_seats"
RESULTS: Final = "derived_results"
BY_HAND: Final = (RECORDS, SEATS, ACTIONS, LINKS, RESULTS)

_FROM_HAND: Final = (
    "hand_key", "site", "hand_id", "game", "started_at", "table_name", "limit_type", "stakes",
    "currency",
)  # fmt: skip
_FINDING_SEAT: Final = ("hand_key", "seat_index", "site", "player")


def by_hand(batch: Batch, hands: pl.DataFrame) -> Tables:
    """`hands` are those of the batch's items that are wanted, with their keys."""
    return {
        SEATS: with_hand(batch.seats, hands, on="item").drop("item"),
        ACTIONS: packed(keyed_actions(batch, hands)),
        LINKS: hands.filter(pl.col("link") != "").select(
            "hand_key", "table_key", "place", "reach", "link", own_unchecked="unchecked"
        ),
    }


def with_hand(seats: pl.DataFrame, hands: pl.DataFrame, on: str) -> pl.DataFrame:
    """A seat repeats its hand's columns, so that most questions need only one table."""
    copied = hands.select(*dict.fromkeys([on, *_FROM_HAND]), played=pl.col("verdict") != VOID)
    return _joined(seats, copied, on)


def keyed_actions(batch: Batch, hands: pl.DataFrame) -> pl.DataFrame:
    return _joined(batch.actions, hands.select("item", "hand_key"), "item").drop("item")


def _joined(rows: pl.DataFrame, hands: pl.DataFrame, on: str) -> pl.DataFrame:
    """An inner join. Nearly every row has its hand, and then none is copied."""
    if hands.is_empty() or rows.is_empty():
        return rows.clear().hstack(hands.drop(on).clear())
    wanted, held = rows[on].to_numpy(), hands[on].to_numpy()
    low = min(wanted.min(), held.min())
    places = np.full(max(wanted.max(), held.max()) - low + 1, -1, np.int32)
    places[held - low] = np.arange(len(held))
    found = places[wanted - low]
    if found.min() < 0:
        rows, found = rows.filter(found >= 0), found[found >= 0]
    return rows.hstack(hands.drop(on)[found.view(np.uint32)])


def packed(actions: pl.DataFrame) -> pl.DataFrame:
    bits = np.zeros(actions.height, np.int64)
    for name, shift, _, least in FIELDS:
        bits += np.left_shift(actions[name].to_numpy() - least, shift, dtype=np.int64)
    return actions.drop(field.name for field in FIELDS).with_columns(
        pl.when(pl.col("words") != "").then("words"), bits=bits
    )


def by_player(connection: Connection, seats: pl.DataFrame, findings: pl.DataFrame) -> Tables:
    """The sums of a batch's seats, and who sat in the hands, new or stored, of its findings."""
    tables = rollups.by_player(connection, seats)
    if findings.height:
        keys = findings.select("hand_key").unique()
        found = seats.select(_FINDING_SEAT).join(keys, on="hand_key", how="semi")
        stored = finding_seats(connection, keys.join(found, on="hand_key", how="anti"))
        tables[FINDING_SEATS] = pl.concat([found, stored[FINDING_SEATS]], how="vertical_relaxed")
    return tables


def finding_seats(connection: Connection, findings: pl.DataFrame) -> Tables:
    """Who sat in the stored hands of these findings."""
    sql = f"SELECT {', '.join(_FINDING_SEAT)} FROM {SEATS} WHERE hand_key IN (FROM asked)"
    return {FINDING_SEATS: fetch(connection, sql, asked=findings.select("hand_key"))}


def remove(connection: Connection, keys: Mapping[str, pl.Series]) -> None:
    """Take these hands out of these tables, and add up again each batch that loses seats."""
    keys = {**keys, FINDING_SEATS: keys[SEATS]}
    touched: dict[int, list[str]] = defaultdict(list)
    for table, leaving in keys.items():
        sql = f"SELECT DISTINCT batch_id FROM {table} WHERE hand_key IN (FROM asked)"
        for batch_id in fetch(connection, sql, asked=leaving.to_frame())["batch_id"]:
            touched[batch_id].append(table)
    for batch_id, tables in sorted(touched.items()):
        left = {name: chain.take_out(connection, name, batch_id, keys[name]) for name in tables}
        sums = rollups.by_player(connection, left[SEATS]) if SEATS in left else {}
        chain.reseal(connection, batch_id, left, sums)
