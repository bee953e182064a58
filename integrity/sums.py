"""The tests' sums over some hands, which add up with those over any others."""

from collections import defaultdict
from typing import Final

import numpy as np
import polars as pl
import polars.selectors as cs

from integrity.catalogue import CHECKS, TALLIES
from integrity.hands import Hands, by_site_and_game
from integrity.shared import once

DEALT: Final = "dealt"  # the sums' own tally, of the hands of each site and game
# Kept in place of a sum.
ENDS: Final = {"first_key": "min", "last_key": "max", "first_at": "min", "last_at": "max"}

Tables = dict[str, pl.DataFrame]  # by tally, with `site` and `game` among the columns


def observed(hands: Hands, name: str) -> pl.DataFrame | None:
    rows = TALLIES[name].observe(hands)
    return None if rows is None or rows.is_empty() else rows


def summed(seats: pl.DataFrame, events: pl.DataFrame) -> Tables:
    parts = defaultdict(list)
    for site, hands in by_site_and_game(seats, events):
        where = {"site": pl.lit(site), "game": pl.lit(hands.game.name)}
        at, count = pl.col("started_at"), pl.len().cast(pl.Float64)
        dealt = hands.heads.select(hands=count, first_at=at.min(), last_at=at.max(), **where)
        parts[DEALT].append(dealt)
        checks = [check for check in CHECKS.values() if hands.game.family in check.families]
        for name in dict.fromkeys(tally.name for check in checks for tally in check.tallies):
            if (rows := observed(hands, name)) is not None:
                rows = added(_worth_keeping(hands, rows)).with_columns(**where)
                people = [who for who in ("player", "other") if who in rows.columns]
                names = (hands.names.gather(rows[who]).alias(who) for who in people)
                parts[name].append(rows.with_columns(names))
    return {name: pl.concat(rows, how="diagonal_relaxed") for name, rows in parts.items()}


def added(rows: pl.DataFrame) -> pl.DataFrame:
    ends = [getattr(pl.col(end), how)() for end, how in ENDS.items() if end in rows.columns]
    keys = rows.select(~cs.float() - cs.by_name(*ENDS, require_all=False)).columns
    sums = cs.float().cast(pl.Float64).sum()
    return rows.group_by(keys).agg(sums, *ends) if keys else rows.select(sums)


def _worth_keeping(hands: Hands, rows: pl.DataFrame) -> pl.DataFrame:
    """In a large pool most pairs meet once, and their sums would outweigh all the rest."""
    rows = rows.drop("hand", strict=False)
    if "other" not in rows.columns:
        return rows
    pair = pl.col("player").cast(pl.Int64) * len(hands.names) + pl.col("other")
    return rows.filter(pair.is_in(_met_again(hands).implode()))


@once
def _met_again(hands: Hands) -> pl.Series:
    one, other = hands.who[:, :, None], hands.who[:, None]
    pairs = (one * len(hands.names) + other)[(one >= 0) & (other >= 0) & (one != other)]
    pairs, meetings = np.unique(pairs, return_counts=True)
    return pl.Series(pairs[meetings > 1])
