"""Small sums appended with each batch, so that pages need not read every hand."""

from typing import Final

import polars as pl
import polars.selectors as cs

from audit.facts.record import PACKED
from warehouse.counts import COUNTED, MONEY
from warehouse.database import Connection
from warehouse.frames import fetch
from warehouse.stats.summaries import SITTINGS, TOTALS

# Seats in a batch that earn a player summaries. This bounds their cost, however many play.
REGULAR: Final = 200
_LARGEST_SUM: Final = 2**63 - 1

TALLIED_BY: Final = (
    "site", "game", "table_name", "stakes", "currency", "hero", "rulebook",
    "named_rulebook", "verdict", "unchecked",
)  # fmt: skip


def tallies(added: pl.DataFrame, withdrawn: pl.DataFrame) -> pl.DataFrame:
    parts = [_counted(added, 1)]
    if withdrawn.height:
        parts.append(_counted(withdrawn, -1))
    return _numbered(pl.concat(parts, how="vertical_relaxed"))


def _counted(hands: pl.DataFrame, sign: int) -> pl.DataFrame:
    hour = pl.col("started_at").dt.truncate("1h")
    return hands.group_by(*TALLIED_BY, hour=hour, maintain_order=True).agg(
        hands=pl.len().cast(pl.Int64) * sign, rake=pl.col("rake").sum() * sign
    )


def by_player(connection: Connection, seats: pl.DataFrame) -> dict[str, pl.DataFrame]:
    """Of one batch's seats. These cannot be taken back, so they are made again if it loses any."""
    players = _players(seats)
    none = players.select("ordinal").clear()
    tables = {"derived_players": players, TOTALS.table: none, SITTINGS.table: none}
    regulars = players.filter("summed")
    if regulars.is_empty():
        return tables
    if regulars.height < players.height:
        seats = seats.join(regulars, on=["site", "player"], how="semi")
    seats = seats.cast(dict.fromkeys([*PACKED, *MONEY], pl.Int64))  # small numbers arrive as bytes
    for summary in (TOTALS, SITTINGS):
        rows = fetch(connection, summary.of(f"(FROM batch WHERE {COUNTED})"), batch=seats)
        rows = rows.cast({cs.decimal(): pl.Int64}).sort("site", "player", "started_at")
        tables[summary.table] = _numbered(rows)
    return tables


def _players(seats: pl.DataFrame) -> pl.DataFrame:
    """A regular whose sums might not fit their columns goes without summaries."""
    ends = (*seats.select(MONEY).min().row(0), *seats.select(MONEY).max().row(0))
    most_seats = _LARGEST_SUM // max(*(abs(end or 0) for end in ends), 1)
    counted = seats.lazy().filter("played", pl.col("dealt_in") | (pl.col("net") != 0))
    sums = counted.group_by("site", "player").agg(
        is_person=pl.col("is_person").all(),
        hands=pl.col("dealt_in").sum().cast(pl.Int64),
        hero_hands=(pl.col("is_hero") & pl.col("dealt_in")).sum().cast(pl.Int64),
        first_at=pl.col("started_at").min(),
        last_at=pl.col("started_at").max(),
        summed=pl.len().cast(pl.Int64).is_between(REGULAR, most_seats),
    )
    return _numbered(sums.sort("site", "player").collect())


def _numbered(rows: pl.DataFrame) -> pl.DataFrame:
    return rows.with_columns(ordinal=pl.int_range(pl.len()))
