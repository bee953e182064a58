"""Small sums appended with each batch, so that pages need not read every hand."""

from typing import Final

import polars as pl
import polars.selectors as cs

from warehouse.database import Connection
from warehouse.frames import fetch
from warehouse.stats.filters import COUNTED
from warehouse.stats.summaries import MONEY, SITTINGS, TOTALS

# Seats in a batch that earn a player summaries. This bounds their cost, however many play.
REGULAR: Final = 200
_LARGEST_SUM: Final = 2**63 - 1

_WITNESS: Final = ("hand_key", "seat_index", "edition", "site", "player")
_GROUP: Final = (
    "edition", "site", "game", "table_name", "stakes", "currency", "hero", "rulebook",
    "named_rulebook", "verdict", "unchecked",
)  # fmt: skip


def tallies(added: pl.DataFrame, withdrawn: pl.DataFrame) -> pl.DataFrame:
    parts = [_counted(added, 1)]
    if withdrawn.height:
        parts.append(_counted(withdrawn, -1))
    return _numbered(pl.concat(parts, how="vertical_relaxed"))


def _counted(hands: pl.DataFrame, sign: int) -> pl.DataFrame:
    hour = pl.col("started_at").dt.truncate("1h")
    return hands.group_by(*_GROUP, hour=hour, maintain_order=True).agg(
        hands=pl.len().cast(pl.Int64) * sign, rake=pl.col("rake").sum() * sign
    )


def by_player(connection: Connection, seats: pl.DataFrame, edition: int) -> dict[str, pl.DataFrame]:
    """No correction changes a seat, so unlike tallies these are never taken back."""
    players = _players(seats)
    tables = {"stored_players": players}
    regulars = players.filter("summed")
    if regulars.is_empty():
        return tables
    if regulars.height < players.height:
        seats = seats.join(regulars, on=["site", "player"], how="semi")
    seats = seats.cast(dict.fromkeys(("chances", "taken", "tallies"), pl.Int64))
    for summary in (TOTALS, SITTINGS):
        sql = summary.sql.format(seats=f"(FROM arriving WHERE {COUNTED})")
        rows = fetch(connection, sql, arriving=seats).cast({cs.decimal(): pl.Int64})
        rows = rows.sort("site", "player", "started_at").with_columns(edition=edition)
        tables[summary.table] = _numbered(rows)
    return tables


def _players(seats: pl.DataFrame) -> pl.DataFrame:
    """A regular whose sums might not fit their columns goes without summaries."""
    ends = (*seats.select(MONEY).min().row(0), *seats.select(MONEY).max().row(0))
    most_seats = _LARGEST_SUM // max(*(abs(end or 0) for end in ends), 1)
    counted = seats.lazy().filter("played", pl.col("dealt_in") | (pl.col("net") != 0))
    sums = counted.group_by("edition", "site", "player").agg(
        hands=pl.col("dealt_in").sum().cast(pl.Int64),
        hero_hands=(pl.col("is_hero") & pl.col("dealt_in")).sum().cast(pl.Int64),
        first_at=pl.col("started_at").min(),
        last_at=pl.col("started_at").max(),
        summed=pl.len().cast(pl.Int64).is_between(REGULAR, most_seats),
    )
    return _numbered(sums.sort("site", "player").collect())


def witnesses(
    connection: Connection, findings: pl.DataFrame, seats: pl.DataFrame, edition: int
) -> pl.DataFrame:
    """Who sat in the hands that these findings are about, whether new or stored."""
    if findings.is_empty():
        return pl.DataFrame()
    keys = findings.select("hand_key").unique()
    found = seats.select(_WITNESS).join(keys, on="hand_key", how="semi")
    stored = keys.join(found, on="hand_key", how="anti")
    if stored.is_empty():
        return found
    sql = f"SELECT {', '.join(_WITNESS)} FROM stored_seats"
    sql += " WHERE edition = ? AND hand_key IN (FROM asked)"
    earlier = fetch(connection, sql, [edition], asked=stored)
    return pl.concat([found, earlier], how="vertical_relaxed")


def _numbered(rows: pl.DataFrame) -> pl.DataFrame:
    return rows.with_columns(ordinal=pl.int_range(pl.len()))
