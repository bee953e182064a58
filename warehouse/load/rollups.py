"""Small sums appended with each batch, so that overviews need not read every hand."""

from typing import Final

import polars as pl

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


def players(seats: pl.DataFrame) -> pl.DataFrame:
    counted = seats.lazy().filter("played", "dealt_in")
    sums = counted.group_by("edition", "site", "player").agg(
        hands=pl.len().cast(pl.Int64),
        hero_hands=pl.col("is_hero").sum().cast(pl.Int64),
        first_at=pl.col("started_at").min(),
        last_at=pl.col("started_at").max(),
    )
    return _numbered(sums.sort("site", "player").collect())


def _numbered(rows: pl.DataFrame) -> pl.DataFrame:
    return rows.with_columns(ordinal=pl.int_range(pl.len()))
