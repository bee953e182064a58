"""Storing what a reaudit's draft has otherwise than the database, and nothing else."""

from typing import Final

import polars as pl

from warehouse.database import Connection
from warehouse.evidence import chain
from warehouse.frames import fetch
from warehouse.load import derive
from warehouse.load.findings import with_lasting_ids
from warehouse.load.results import nets, withdrawals
from warehouse.load.rollups import tallies
from warehouse.load.texts import last_key

DRAFT: Final = "draft"

_KEYS: Final = 40_000  # compared at a time
_DERIVED: Final = derive.BY_HAND
_RESULTS: Final = ("hands", "findings", "settlements", "set_aside")
# These say when a row was stored or how it is found, and are no part of the result.
_NOT_COMPARED: Final = [
    "batch_id",
    "edition",
    "run_id",
    "identity",
    "play",
    "finding_id",
    "actions",
]


def store_changes(connection: Connection, run_id: int) -> None:
    """The draft must be attached. The changes take effect with the run's end, as its edition."""
    counts = f"SELECT {run_id} AS run_id, imported, duplicates, set_aside FROM ("
    counts += "SELECT coalesce(sum(COLUMNS(*)), 0)::BIGINT FROM draft.stored_counts)"
    gate = fetch(connection, "FROM draft.gate_results")
    chain.append(
        connection, {"stored_counts": fetch(connection, counts), "stored_gate_results": gate}
    )
    for first in range(1, last_key(connection) + 1, _KEYS):
        _store_stretch(connection, f"hand_key BETWEEN {first} AND {first + _KEYS - 1}", run_id)


def _store_stretch(connection: Connection, stretch: str, run_id: int) -> None:
    changed = {table: _differing(connection, table, stretch, ["batch_id"]) for table in _DERIVED}
    judged = [_differing(connection, f"standing_{one}", stretch, _NOT_COMPARED) for one in _RESULTS]
    keys = pl.concat([*judged, changed[derive.SEATS], changed[derive.ACTIONS]]).unique()

    def rows(source: str, keys: pl.Series) -> pl.DataFrame:
        sql = f"FROM {source} WHERE {stretch} AND hand_key IN (FROM asked)"
        return fetch(connection, sql, asked=keys.to_frame())

    old = {one: rows(f"standing_{one}", keys) for one in _RESULTS}
    tables = {table: rows(f"draft.{table}", changed[table]).drop("batch_id") for table in _DERIVED}
    for one in _RESULTS:
        new = rows(f"draft.standing_{one}", keys).drop("batch_id")
        tables[f"stored_{one}"] = new.with_columns(edition=run_id)
    findings = with_lasting_ids(connection, tables["stored_findings"], old["findings"])
    seats = tables[derive.SEATS].sort("hand_key", "seat_index")
    derive.remove(connection, changed)
    tables |= derive.by_player(connection, seats, findings) | {
        "stored_findings": findings,
        "stored_nets": nets(seats),
        "stored_withdrawals": pl.concat([withdrawals(old["hands"]), withdrawals(old["set_aside"])]),
        "derived_tallies": tallies(tables["stored_hands"], old["hands"]),
    }
    chain.append(connection, tables)


def _differing(connection: Connection, table: str, stretch: str, ignored: list[str]) -> pl.Series:
    """The keys of the hands whose rows are not the same in the draft."""
    mark = f"hash(*COLUMNS(lambda name: NOT list_contains({ignored}, name)))::HUGEINT"
    sql = f"""SELECT hand_key FROM (
            SELECT hand_key, {mark} AS mark FROM {table} WHERE {stretch}
            UNION ALL SELECT hand_key, -{mark} FROM draft.{table} WHERE {stretch}
        ) GROUP BY hand_key HAVING sum(mark) <> 0"""
    return fetch(connection, sql)["hand_key"]
