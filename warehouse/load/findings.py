"""Findings as rows, and their lasting ids."""

import hashlib
import json
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any, Final

import polars as pl

from audit.result import NO_EVENT, Finding
from ingest.model import HERO
from warehouse.database import Connection
from warehouse.frames import fetch, text_column
from warehouse.load.packing import pack_owed

# Where a finding came from. A hand's findings are numbered in this order.
REPLAY: Final = "replay"
SPAN: Final = "span"
CONFLICT: Final = "conflict"
QUERY: Final = "query"  # one of the room's own rules
PRIVATE_QUERY: Final = "private-query"  # last, so that a player sees no gap in the numbers

_TEXTS: Final = (
    "rule",
    "severity",
    "street",
    "player",
    "expected",
    "actual",
    "message",
    "setting",
    "row_id",
    "remedy",
    "doubt",
)
_SUBSTANCE: Final = ("finding_id", "severity", "expected", "actual", "amount")
_FROM_HAND: Final = (
    "edition", "site", "hand_id", "game", "started_at", "table_name", "stakes", "currency",
    "rulebook",
)  # fmt: skip


def finding_id(site: str, hand_id: str, rule: str, event: int | None, player: str, nth: int) -> str:
    """`nth` tells apart findings that agree in all else, such as two wrong settlements."""
    parts = json.dumps([site, hand_id, rule, event, player, nth])
    return hashlib.sha256(parts.encode()).hexdigest()[:16]


def bare_rows(
    found: Sequence[tuple[int, Finding]], origin: str, files: Sequence[str] = ()
) -> pl.DataFrame:
    """Rows for findings given with their hands' keys. With no `files`, each is in its hand's."""
    findings = [finding for _, finding in found]
    events = [None if one.event == NO_EVENT else one.event for one in findings]
    return pl.DataFrame(
        [
            pl.Series("hand_key", [key for key, _ in found], pl.Int64),
            pl.Series("origin", [origin] * len(found), pl.String),
            pl.Series("file", files or [None] * len(found), pl.String),
            pl.Series("line", [one.line for one in findings], pl.Int64),
            pl.Series("event", events, pl.Int64),
            pl.Series("amount", [one.amount for one in findings], pl.Int64),
            text_column("owed", [pack_owed(one.owed) for one in findings]),
            text_column("claim", [pack_owed(one.claim) for one in findings]),
            *(text_column(name, [getattr(one, name) for one in findings]) for name in _TEXTS),
        ]
    )


def full_rows(bare: pl.DataFrame, hands: pl.DataFrame, run_id: int | None) -> pl.DataFrame:
    """Number and name them. With no `run_id`, each belongs to its hand's run."""
    order = pl.col("origin").cast(pl.Enum([REPLAY, SPAN, CONFLICT, QUERY, PRIVATE_QUERY]))
    rows = (
        bare.join(
            hands.select("hand_key", *_FROM_HAND, "run_id", hand_file="file"),
            on="hand_key",
            maintain_order="left",
        )
        .sort("hand_key", order, maintain_order=True)
        .with_columns(
            file=pl.coalesce("file", "hand_file"), ordinal=pl.int_range(pl.len()).over("hand_key")
        )
        .drop("hand_file")
    )
    seen: Counter[tuple[object, ...]] = Counter()
    ids = []
    for key in rows.select("site", "hand_id", "rule", "event", "player").iter_rows():
        site, hand_id, rule, event, player = key
        ids.append(finding_id(site, hand_id, rule, event, player, seen[key]))
        seen[key] += 1
    return rows.with_columns(finding_id=pl.Series(ids, dtype=pl.String), run_id=run_id or "run_id")


def with_lasting_ids(
    connection: Connection, rows: pl.DataFrame, before: pl.DataFrame
) -> pl.DataFrame:
    """Findings of stored hands keep their ids, and so their decisions, whatever has been renamed.

    One that stood `before` just as it is still belongs to the run that found it.
    """
    if rows.is_empty():
        return rows
    sql = "FROM stored_findings WHERE hand_key IN (FROM asked) ORDER BY batch_id DESC, ordinal"
    earlier = defaultdict(list)
    for one in fetch(connection, sql, asked=rows.select("hand_key")).iter_rows(named=True):
        earlier[one["hand_key"], one["rule"]].append(one)
    if not earlier:
        return rows
    finders = {tuple(key): run for *key, run in before.select(*_SUBSTANCE, "run_id").iter_rows()}
    taken = set(rows["finding_id"])
    ids, runs = [], []
    for row in rows.iter_rows(named=True):
        alike = [
            one["finding_id"] for one in earlier[row["hand_key"], row["rule"]] if _is(row, one)
        ]
        if row["finding_id"] not in alike:
            row["finding_id"] = next((one for one in alike if one not in taken), row["finding_id"])
            taken.add(row["finding_id"])
        ids.append(row["finding_id"])
        runs.append(finders.get(tuple(row[name] for name in _SUBSTANCE), row["run_id"]))
    return rows.with_columns(finding_id=pl.Series(ids), run_id=pl.Series(runs))


def _is(row: dict[str, Any], earlier: dict[str, Any]) -> bool:
    """Another copy of the hand may have moved its line, or its event, or named its hero."""
    same_place = row["event"] == earlier["event"] or row["line"] == earlier["line"]
    return same_place and earlier["player"] in (row["player"], HERO)
