"""Findings as rows, and their lasting ids."""

import hashlib
import json
from collections import Counter
from collections.abc import Sequence
from typing import Final

import polars as pl

from audit.result import NO_EVENT, Finding
from warehouse.frames import text_column
from warehouse.load.packing import pack_owed

# Where a finding came from. A hand's findings are numbered in this order.
REPLAY: Final = "replay"
SPAN: Final = "span"
CONFLICT: Final = "conflict"

_TEXTS: Final = ("rule", "severity", "street", "player", "expected", "actual", "message", "setting")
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
            *(text_column(name, [getattr(one, name) for one in findings]) for name in _TEXTS),
        ]
    )


def full_rows(
    bare: pl.DataFrame, hands: pl.DataFrame, before: pl.DataFrame, run_id: int
) -> pl.DataFrame:
    """Number and name them. One that was in `before` still belongs to the run that found it."""
    order = pl.col("origin").cast(pl.Enum([REPLAY, SPAN, CONFLICT]))
    rows = (
        bare.join(
            hands.select("hand_key", *_FROM_HAND, hand_file="file"),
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
    finders = dict(before.select("finding_id", "run_id").iter_rows()) if before.height else {}
    return rows.with_columns(
        finding_id=pl.Series(ids, dtype=pl.String),
        run_id=pl.Series([finders.get(one, run_id) for one in ids], dtype=pl.Int64),
    )
