"""Telling new hands from texts that are stored already, and from further records of a hand."""

from typing import Final

import polars as pl

from warehouse.database import Connection
from warehouse.frames import fetch
from warehouse.load.batch import IS_HAND, IS_SUMMARY

BLOCKED: Final = "blocked"
RECORD: Final = ("identity", "play")


def known_records(connection: Connection, items: pl.DataFrame) -> pl.DataFrame:
    """What is stored under these items' identities."""
    # Mostly nothing is, and then only one column is read.
    sql = "FROM derived_records WHERE identity IN (FROM asked)"
    found = fetch(connection, f"SELECT identity {sql}", asked=items.select("identity"))
    return fetch(connection, f"{sql} AND {found.height > 0}", asked=found)


def without_repeats(items: pl.DataFrame, known: pl.DataFrame) -> pl.DataFrame:
    unseen = items.select("item", *RECORD).join(known, on=RECORD, how="anti")
    firsts = unseen.group_by(RECORD).agg(pl.col("item").min())
    if firsts.height == items.height:
        return items
    return items.filter(pl.col("item").is_in(firsts["item"].implode()))


def set_aside_again(items: pl.DataFrame, known: pl.DataFrame) -> list[int]:
    """The origin of each item that repeats something set aside before."""
    records = items.select("origin", "verdict", *RECORD).filter(~IS_SUMMARY)
    again = records.join(known.filter("is_aside"), on=RECORD, how="semi")
    return again["origin"].to_list()


def with_verdict(
    items: pl.DataFrame, by: str, verdict: str, reasons: dict[int, str]
) -> pl.DataFrame:
    """Set aside each item whose number in the column `by` has a reason."""
    if not reasons:
        return items
    reason = pl.col(by).replace_strict(reasons, default=None, return_dtype=pl.String)
    return items.with_columns(
        verdict=pl.when(reason.is_not_null()).then(pl.lit(verdict)).otherwise("verdict"),
        reason=pl.coalesce(reason, "reason"),
    )


def is_later_record(known: pl.DataFrame) -> pl.Expr:
    """Whether an item is of a hand that is stored, or that comes earlier in the batch."""
    stored = pl.col("identity").is_in(known.filter("is_hand")["identity"].implode())
    return IS_HAND & (stored | ~pl.when(IS_HAND).then("identity").is_first_distinct())
