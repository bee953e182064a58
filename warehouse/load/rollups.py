"""Small sums appended with each batch, so that pages need not read every hand."""

from typing import Final

import polars as pl
import polars.selectors as cs

from audit.facts.record import DEALT_IN, SHOWDOWN
from warehouse.database import Connection
from warehouse.frames import fetch
from warehouse.stats.summaries import (
    GAP_SECONDS,
    MONEY,
    PART,
    PLACE,
    SITTING_HANDS,
    SITTINGS,
    TOTALS,
)

# Seats in a batch that earn a player summaries. This bounds their cost, however many play.
REGULAR: Final = 200
_LARGEST_SUM: Final = 2**63 - 1

_DEALT_IN: Final = pl.col("taken") & DEALT_IN
_GROUP: Final = (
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
    return hands.group_by(*_GROUP, hour=hour, maintain_order=True).agg(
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
    counted = seats.lazy().filter("played", (_DEALT_IN != 0) | (pl.col("net") != 0))
    if regulars.height < players.height:
        counted = counted.join(regulars.lazy(), on=["site", "player"], how="semi")
    for summary, lumps in ((TOTALS, _alike(counted)), (SITTINGS, _half_hours(counted))):
        rows = fetch(connection, summary.rows.format(lumps="lumps"), lumps=lumps.collect())
        rows = rows.cast({cs.decimal(): pl.Int64}).sort("site", "player", "started_at")
        tables[summary.table] = _numbered(rows)
    return tables


def _alike(seats: pl.LazyFrame) -> pl.LazyFrame:
    """The same as `TOTALS.lumps`."""
    won = pl.col("net") / pl.col("unit").clip(lower_bound=1)
    facts = ("chances", "taken", "tallies")
    ready = seats.with_columns(units=won, squares=won * won, hands=_DEALT_IN)
    lumps = ready.group_by(*PART, *facts, untimed=pl.col("started_at").is_null()).agg(
        pl.col("started_at").min(), pl.col("hands", *MONEY, "units", "squares").sum()
    )
    return lumps.cast(dict.fromkeys(facts, pl.Int64))


def _half_hours(seats: pl.LazyFrame) -> pl.LazyFrame:
    """The same as `SITTINGS.lumps`."""
    at, key, net = pl.col("started_at"), pl.col("hand_key"), pl.col("net")
    showed = (pl.col("taken").cast(pl.Int64) & SHOWDOWN) != 0
    ready = seats.with_columns(hands=_DEALT_IN, showdown=net * showed, swing=net.abs())
    half = (at.dt.epoch("s") // GAP_SECONDS).fill_null(key // SITTING_HANDS)
    return ready.group_by(*PLACE, half=half, untimed=at.is_null()).agg(
        pl.col("hands", "net", "all_in_net", "showdown").sum(),
        pl.col("swing").max(),
        first=at.min(),
        last=at.max(),
        first_key=key.min(),
        last_key=key.max(),
    )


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
