"""Saying which rows broke a seal, in an auditor's words."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Final, NamedTuple

import duckdb
import polars as pl

from warehouse.database import Connection
from warehouse.evidence.seal import Seal, subject_column
from warehouse.frames import fetch

CHANGED: Final = "changed"
ADDED: Final = "added"
REMOVED: Final = "removed"

NAMED: Final = 20  # subjects named for each table in each batch

_NOUNS: Final = {
    "texts": "the text",
    "hands": "the result",
    "seats": "the seats",
    "nets": "the nets",
    "packed_actions": "the actions",
    "records": "what a text is known by",
    "findings": "the findings",
    "links": "the summary for rules that span hands",
    "withdrawals": "the withdrawal of a result",
    "set_aside": "the set-aside record",
    "files": "the record of a file",
    "runs": "the start of a run",
    "run_ends": "the end of a run",
    "counts": "the counts of a run",
    "gate_results": "a quality gate result",
    "tallies": "an hourly tally",
    "players": "a player's tally",
    "totals": "a player's totals",
    "sittings": "a player's sitting",
    "finding_seats": "the list of who may see the findings",
    "rebuilds": "the record of a rebuild",
    "withdrawn_runs": "the withdrawal of a run",
    "repeats": "the note of a repeated hand",
    "lists": "one of the room's lists",
    "triage": "a triage decision",
    "payments": "a payment",
    "settlement_decisions": "the decision of a settlement",
}
_HAND: Final = "'hand ' || site || ' ' || hand_id"
# Several tables can name a hand, which matters when its row has gone from one of them.
_NAMES: Final = {
    "hand_key": [
        f"SELECT {_HAND} FROM stored_hands WHERE hand_key = $subject",
        f"SELECT {_HAND} FROM derived_seats WHERE hand_key = $subject",
        "SELECT file || ':' || line FROM stored_set_aside WHERE hand_key = $subject",
        "SELECT file || ':' || line FROM stored_texts WHERE hand_key = $subject",
    ],
    "file_number": [
        "SELECT file FROM stored_files WHERE batch_id = $batch AND file_number = $subject"
    ],
}
_BATCH_NAMES: Final = [
    *(
        f"SELECT 'run ' || run_id FROM stored_{table} WHERE batch_id = $batch"
        for table in ("counts", "runs", "run_ends", "withdrawn_runs")
    ),
    "SELECT 'finding ' || string_agg(finding_id, ', ') FROM stored_triage WHERE batch_id = $batch",
]


class Problem(NamedTuple):
    change: str  # changed, added or removed
    table: str
    batch_id: int | None
    message: str


def stored_marks(connection: Connection, batch_id: int) -> defaultdict[str, pl.DataFrame]:
    """By table."""
    sql = f"SELECT table_name, subject, mark FROM chain_marks WHERE batch_id = {batch_id}"
    rows = fetch(connection, sql)
    parts = rows.partition_by("table_name", include_key=False, as_dict=True)
    marks = {str(table): part.sort("subject") for (table,), part in parts.items()}
    return defaultdict(rows.drop("table_name").clear, marks)


def differences(
    connection: Connection,
    batch_id: int,
    sealed: Seal | None,
    stored: pl.DataFrame,
    found: Seal,
    marks: pl.DataFrame,
) -> Iterator[Problem]:
    """At least one problem, given that `found` is not what was sealed."""
    table = found.table_name
    before = dict(stored.drop_nulls().iter_rows())
    after = dict(marks.iter_rows())
    subjects = sorted(
        key for key in before.keys() | after.keys() if before.get(key) != after.get(key)
    )
    column = subject_column(found.column_names.split(",")) or ""
    noun = _NOUNS.get(table.partition("_")[2], table)
    for subject in subjects[:NAMED]:
        change = ADDED if subject not in before else REMOVED if subject not in after else CHANGED
        queries = _NAMES.get(column, []) + ([] if column == "hand_key" else _BATCH_NAMES)
        name = _name(connection, queries, batch_id, subject)
        name = name or (f"hand key {subject}" if column == "hand_key" else f"batch {batch_id}")
        yield Problem(change, table, batch_id, f"{noun}, for {name}")
    if len(subjects) > NAMED:
        yield Problem(CHANGED, table, batch_id, f"{noun}, for {len(subjects) - NAMED:,} more")
    if not subjects:
        yield Problem(CHANGED, table, batch_id, f"{noun}, somewhere in batch {batch_id}")
    elif sealed and sealed.row_count != found.row_count and len(subjects) < sealed.row_count:
        more = found.row_count - sealed.row_count
        counts = f"{found.row_count:,} rows where {sealed.row_count:,} were stored"
        if any(key in before and key in after for key in subjects):
            yield Problem(ADDED if more > 0 else REMOVED, table, batch_id, f"{noun}: {counts}")


def _name(connection: Connection, queries: list[str], batch_id: int, subject: int) -> str:
    for query in queries:
        sql = query.replace("$batch", str(batch_id)).replace("$subject", str(subject))
        try:
            rows = connection.execute(sql + " LIMIT 1").fetchall()
        except (duckdb.CatalogException, duckdb.BinderException):
            continue  # that table has been tampered with too
        if rows and rows[0][0]:
            return str(rows[0][0])
    return ""
