"""The rules that span hands, for a batch's new hands and the stored ones that they affect.

This runs in the batch's own transaction, so no second pass is ever left owing.
"""

from typing import Final, NamedTuple

import polars as pl

from audit.result import Finding
from audit.rules.catalogue import EVERY_CHECK
from audit.spanning import MAX_REACH, Link, judge_links
from warehouse.database import Connection
from warehouse.frames import fetch, text_column
from warehouse.load.packing import pack_unchecked

# A link's place is its hand's number, or else its time, when its neighbours must be sought.
# `due` marks each link whose verdict a new one can change. The others are those that it rests on.
# Once two stored hands share a place, nothing changes their verdicts and no third is needed.
_NEIGHBOURS: Final = f"""
WITH stored AS NOT MATERIALIZED (
    SELECT hand_key, table_key, place, reach FROM derived_links
    ANTI JOIN arrivals USING (hand_key)
), spans AS (
    SELECT table_key, min(place) AS low, max(place) AS high, bool_and(numbered) AS numbered
    FROM arrivals GROUP BY ALL
), bounds AS (
    SELECT table_key, low - {MAX_REACH} AS low, high + {MAX_REACH} AS high FROM spans WHERE numbered
    UNION ALL
    SELECT table_key,
        coalesce(list_min(max(place, {2 * MAX_REACH}) FILTER (place < low)), low),
        coalesce(list_max(min(place, {2 * MAX_REACH}) FILTER (place > high)), high)
    FROM stored JOIN (FROM spans WHERE NOT numbered) USING (table_key)
    GROUP BY table_key, low, high
), nearby AS (
    SELECT stored.*, false AS arrived, count(*) OVER same AS sharing
    FROM stored JOIN bounds USING (table_key)
    WHERE place BETWEEN low AND high
    WINDOW same AS (PARTITION BY table_key, place)
    QUALIFY row_number() OVER (same ORDER BY hand_key) <= 2
    UNION ALL
    SELECT hand_key, table_key, place, reach, true, 0 FROM arrivals
), ranked AS (
    SELECT *, dense_rank() OVER (PARTITION BY table_key ORDER BY place) AS step FROM nearby
), marked AS (
    SELECT *, sharing < 2 AND coalesce(
        max(step) FILTER (arrived) OVER (PARTITION BY table_key ORDER BY step) >= step - reach,
        false
    ) AS due
    FROM ranked
)
SELECT hand_key, due FROM marked
QUALIFY NOT arrived
    AND min(step - reach) FILTER (due) OVER (PARTITION BY table_key ORDER BY step DESC) <= step
"""
LINK_COLUMNS: Final = ("hand_key", "table_key", "place", "reach", "own_unchecked", "link")


class Judged(NamedTuple):
    unchecked: pl.DataFrame  # `hand_key` and its whole `unchecked`, for every hand judged
    findings: list[tuple[int, Finding]]
    stored: list[int]  # the keys of those that were stored before this batch


def judge(connection: Connection, links: pl.DataFrame) -> Judged:
    stored = _neighbours(connection, links) if links.height else links.clear()
    rows = pl.concat([links.with_columns(due=True), stored], how="diagonal_relaxed")
    rows = rows.sort("table_key", "place", "hand_key")
    keys, unchecked = [], []
    findings: list[tuple[int, Finding]] = []
    verdicts = judge_links(map(Link.loads, rows["link"].to_list()), EVERY_CHECK)
    owners = rows.select("hand_key", "own_unchecked", "due").iter_rows()
    for (key, own, due), (_, found, gaps) in zip(owners, verdicts, strict=True):
        if not due:
            continue
        keys.append(key)
        if gaps:
            own += pack_unchecked(tuple(g for g in gaps if f"\n{g.rule}\t" not in f"\n{own}"))
        unchecked.append(own)
        if found:
            findings += [(key, finding) for finding in found]
    frame = pl.DataFrame(
        [pl.Series("hand_key", keys, pl.Int64), text_column("unchecked", unchecked)]
    )
    revisited = stored.filter("due")["hand_key"].to_list() if stored.height else []
    return Judged(frame, findings, revisited)


def _neighbours(connection: Connection, links: pl.DataFrame) -> pl.DataFrame:
    arrivals = links.select("hand_key", "table_key", "place", "reach", "numbered")
    near = fetch(connection, _NEIGHBOURS, arrivals=arrivals)
    if near.is_empty():
        return links.clear()
    return fetch(
        connection,
        f"SELECT {', '.join(LINK_COLUMNS)}, due FROM derived_links JOIN near USING (hand_key)",
        near=near,
    )
